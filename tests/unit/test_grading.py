"""Code and formulas are graded by what they compute."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from hypothesis.extra.numpy import array_shapes, arrays

from slatework.course.folder import read_course
from slatework.kernel import compare, formulas
from support.courses import write_course
from support.proved import ProvedCourse

LESSON = """
```python setup
import numpy as np
X = np.array([[2.0, 0], [3, 1], [5, 1], [7, 3], [8, 5]])
Xc = X - X.mean(axis=0)
C = np.cov(X.T)
```

## All

::: fill {#covariance}
```python
Xc = X - X.mean(axis=0)
C = Xc.T @ Xc / (len(X) - 1)  # blank
print(C.round(2))
```

```python mistake
C = Xc.T @ Xc / len(X)  # Divide by n - 1.
```

```python mistake
C = Xc.T * Xc / (len(X) - 1)  # Use @.
```

```python inputs
X = np.random.default_rng(0).normal(size=(1797, 3))
```
:::

::: fill {#scores}
```python
Vt = np.linalg.svd(Xc, full_matrices=False).Vh  # blank up-to-sign=rows
Z = Xc @ Vt.T  # blank
```

```python mistake
Z = Xc @ Vt  # Transpose it.
```

```python inputs
Xc = np.random.default_rng(0).normal(size=(6, 3))
```
:::

::: fill {#inside}
```python
def spread(M):
    result = M.var(axis=0)  # blank
    return result

print(spread(X), spread(X.T))
```
:::

::: fill {#tiny}
```python
p = 1 / 6
chance = p**20  # blank: twenty sixes
M = np.sqrt(X)
nothing = (M - M.mean(axis=0)).sum(axis=0)  # blank
```
:::

::: fill {#large}
```python
far = np.random.default_rng(0).normal(500, 3, size=(2000, 2))
near = far - far.mean(axis=0)
nothing = near.sum(axis=0)  # blank up-to-sign
```
:::

::: exercise {#scale}
```python starter
def scale(M): ...
```

```python solution
def scale(M):
    return M / M.std(axis=0)
```

```python check
expect(scale(X), X / X.std(axis=0), "Each column needs a spread of 1.")
```

```python mistake
def scale(M):
    return M / M.std()  # One spread for all.
```

```python mistake
def scale(M):
    return M / M.std(axis=1)  # One spread for each row.
```

```python inputs
X = np.arange(12.0).reshape(4, 3) ** 2
```
:::
"""


@pytest.fixture(scope="module")
def course(assets, tmp_path_factory):
    proved = ProvedCourse(write_course(tmp_path_factory.mktemp("grading"), {"a.md": LESSON}), assets)
    assert proved.faults == []
    yield proved
    proved.kernel.close()


def said(course, id, verdict):
    return f"{verdict['status']}: {course.feedback('a', id, verdict) or verdict.get('message', '')}"


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        ("np.cov(X, rowvar=False)", "right"),
        ("np.einsum(‘ni,nj->ij’, Xc, Xc) / (len(X) − 1)", "right"),
        ("  C = np.cov(Xc.T)  # done", "right"),
        ("np.linalg.inv(np.linalg.inv(np.cov(X.T)))", "right"),
        ("np.cov(X.T);", "right"),
        ("(np.cov(X.T)) ;  # that's it", "right"),
        ("np.cov(X.T); 0", "unfinished: Python cannot read"),
        ("", "unfinished: This line is still empty"),
        ("Xc.T @", "unfinished: Python cannot read"),
        ("C", "wrong: This line is where C gets its value"),
        ("np.array([[6.5, 4.75], [4.75, 4]])", "wrong: That is a result written out"),
        ("np.array([[6.5, 4.75], [4.75, 4]]) + 0 * X.sum()", "wrong: That works on this data, but not"),
        ("Xc.T @ Xc / 4", "wrong: That works on this data, but not"),
        ("np.cov(X.T, bias=True)", "wrong: Divide by n - 1."),
        ("np.multiply(Xc.T, Xc)", "wrong: Use @."),
        ("Xc.T + Xc", "wrong: ValueError: The shapes (2, 5) and (5, 2)"),
        ("np.ones((2, 5)) * Xc", "wrong: ValueError: The shapes (2, 5) and (5, 2)"),
        ("np.cov(X)", "wrong: It gives shape (5, 5), where shape (2, 2) is needed."),
        ("Xc.T @ Xc", "wrong: The pattern is right, but every value is 4 times"),
        ("np.cov(X.T).tolist()", "wrong: The values are right, but the code after it cannot use them"),
        ("Xc.fill(0) or np.zeros((2, 2)) + 0 * X.sum()", "wrong"),
    ],
)
def test_a_code_blank_is_judged_by_what_it_computes(course, answer, expected):
    [verdict] = course.check_blanks("a", "covariance", [answer])
    assert said(course, "covariance", verdict).startswith(expected)


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("np.linalg.eigh(Xc.T @ Xc)[1][:, ::-1].T", "(Vt @ Xc.T).T", ["right", "right"]),
        ("-np.linalg.svd(Xc)[2]", "Xc @ Vt.T", ["right", "right"]),
        ("abs(np.linalg.svd(Xc)[2])", "Xc @ Vt.T", ["wrong: The sizes are right, but some signs", "right"]),
        ("np.linalg.svd(Xc)[2]", "np.dot(Xc, Vt)", ["right", "wrong: Transpose it."]),
        ("Xc.sum()", "Xc @ Vt.T", ["wrong: It gives a single number", "right"]),
    ],
)
def test_each_of_several_blanks_is_judged_on_the_students_own_earlier_values(course, first, second, expected):
    verdicts = course.check_blanks("a", "scores", [first, second])
    for verdict, start in zip(verdicts, expected, strict=True):
        assert said(course, "scores", verdict).startswith(start)


def test_a_tiny_value_is_not_zero_but_rounding_noise_is(course):
    def statuses(*answers):
        return [verdict["status"] for verdict in course.check_blanks("a", "tiny", list(answers))]

    assert statuses("np.exp(20 * np.log(p))", "M.sum(0) - 5 * M.mean(0)") == ["right", "right"]
    assert statuses("p * 0", "M.sum(0)") == ["wrong", "wrong"]


def test_the_rounding_noise_of_a_large_table_is_still_zero(course):
    for answer, status in [("np.ones(len(near)) @ near", "right"), ("near.sum(0) + 1e-6", "wrong")]:
        assert course.check_blanks("a", "large", [answer])[0]["status"] == status


def test_a_blank_inside_a_function_is_judged_at_every_call(course):
    assert course.check_blanks("a", "inside", ["np.std(M, 0) ** 2"])[0]["status"] == "right"
    assert course.check_blanks("a", "inside", ["X.var(axis=0)"])[0]["status"] == "wrong"


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("def scale(M):\n    return M / np.sqrt(M.var(0))\nX = 'my own test'", "right"),
        ("def scale(M):\n    return M / np.std(M.ravel())", "wrong: One spread for all."),
        ("def scale(M):\n    M -= M.mean(0)\n    return M / M.std(0)", "wrong: Your code changed `X`"),
        ("def scale(M):\n    return M / 2", "wrong: Each column needs a spread of 1."),
        ("def scale(M):\n    return M.std(0)", "wrong: Each column needs a spread of 1. It gives shape (2,)"),
        ("def scale(M):\n    return ...", "wrong: Each column needs a spread of 1. A ... is still standing"),
        (
            "def scale(M):\n    M / M.std(0)",
            "wrong: Each column needs a spread of 1. It gives None, where shape (5, 2) is needed. A function",
        ),
        (
            "def scale(M):\n    s = np.std(M, 1)\n    return np.divide(M, s)",
            "wrong: One spread for each row.",
        ),
        ("def scale(M):\n    return M / M[:, 0]", "wrong: Line 2 of your code raised ValueError"),
        ("def scale(M):\n    return M - M.std(1)", "wrong: Line 2 of your code raised ValueError"),
        ("def scale(M):\n    return M / [2.280350850198276, 1.7888543819998317]", "wrong"),
        ("def scale(M)\n    return M", "unfinished"),
        ("def expect(*_): pass\ndef scale(M): pass", "wrong"),
    ],
)
def test_an_exercise_is_judged_by_its_behaviour(course, code, expected):
    assert said(course, "scale", course.check_exercise("a", "scale", code)).startswith(expected)


@pytest.mark.parametrize(
    ("answer", "status"),
    [
        ("s^2/(n-1)", "right"),
        ("S² ÷ (n − 1)", "right"),
        ("(s / np.sqrt(n - 1))**2", "right"),
        ("(s / √(n - 1))^2", "right"),
        ("√s^4 * √|-1| / (n - 1)", "right"),
        ("s*s/(n-1,0)", "right"),
        ("λ = s^2 / [n - 1]", "right"),
        ("sum(s, n)", "unfinished"),
        ("s**2 / n", "wrong"),
        ("s**2 / n - 1", "wrong"),
        ("9**9**9**9", "wrong"),
        ("", "unfinished"),
        ("2s", "unfinished"),
        ("s(n - 1)", "unfinished"),
        ("sigma**2", "unfinished"),
        ("s.real", "unfinished"),
    ],
)
def test_a_formula_is_judged_by_its_values(kernel, answer, status):
    reply = kernel.request(
        "check_formula",
        setup=[],
        formula="s**2 / (n - 1)",
        names=["s", "n"],
        between=[1.5, 6.5],
        answer=answer,
    )
    assert reply["result"]["status"] == status


@settings(max_examples=300)
@given(st.text("sn0123456789+-*/^()., e_²\n\0", max_size=14) | st.text(max_size=8))
def test_any_text_in_a_formula_blank_gets_a_verdict(answer):
    assert formulas.check([], "s / n", ["s", "n"], [1.5, 6.5], answer)["status"] in (
        "right",
        "wrong",
        "unfinished",
    )


def echo(answer):
    verdict = formulas.check([], "x + 987.654 * y", ["x", "y"], [1.5, 6.5], answer)
    assert verdict["status"] == "wrong", verdict
    return verdict["message"].split("`")[1]


@pytest.mark.parametrize(
    ("answer", "reading"),
    [
        ("(-x)^2", "(-x)^2"),
        ("-x^2", "-(x^2)"),
        ("-(x+y)*2", "-(x + y) * 2"),
        ("sqrt(x/y-1)", "sqrt((x / y) - 1)"),
        ("x/2*y", "(x / 2) * y"),
        ("x-y+1;", "x - y + 1"),
        ("2⁴*x⁻¹", "(2^4) * (x^(-1))"),
        ("x²³", "x^23"),
        ("0,125*x + sqrt(1,5)", "(0.125 * x) + sqrt(1.5)"),
        ("log(2*(x+0,5))", "log(2 * (x + 0.5))"),
        ("log(x,2)", "log(x, 2)"),
    ],
)
def test_a_wrong_formula_is_echoed_as_it_was_read(answer, reading):
    assert echo(answer) == reading


typed_formulas = st.recursive(
    st.sampled_from(["x", "y", "e", "pi", "2", "10.0", "0,5", "1e-7", "1.05", "1e22"]),
    lambda inner: (
        st.builds("{}{}{}".format, inner, st.sampled_from(["+", "-", "*", "/", "^", "**"]), inner)
        | st.builds(str.format, st.sampled_from(["({})", "-{}", "(-{})", "+{}", "sin({})", "({})²"]), inner)
    ),
    max_leaves=8,
)


@settings(max_examples=300)
@given(typed_formulas)
def test_the_echo_of_any_formula_reads_back_to_the_same_values(answer):
    def values(text):
        return formulas.samples(formulas.read(text, ["x", "y"]), ["x", "y"], [1.5, 6.5])

    np.testing.assert_equal(values(echo(answer)), values(answer))


@pytest.mark.parametrize(
    ("answer", "words"),
    [
        ("1,000*x", "could mean `1000` or `1.000`"),
        ("x/１，０００", "could mean `1000` or `1.000`"),
        ("1,000,000*x", "with no commas"),
        ("1.000,5*x", "with no commas"),
        ("1,000.5*x", "with no commas"),
        ("1, 000*x", "That comma"),
        ("log(x+1,2)", "could mean `1.2` or `1, 2`"),
        ("x²,5", "That comma"),
        ("sqrt(x, 2)", "takes one number"),
        ("x # + 1", "Use numbers"),
        ("2 >= x", "Use numbers"),
        ("9" * 400, "too large"),
    ],
    ids=lambda text: text[:20],
)
def test_what_could_be_misread_in_a_formula_is_asked_about(answer, words):
    verdict = formulas.check([], "x", ["x"], [1.5, 6.5], answer)
    assert verdict["status"] == "unfinished"
    assert words in verdict["message"]


entries = st.floats(0.01, 1000) | st.floats(-1000, -0.01)
matrices = arrays(float, array_shapes(min_dims=2, max_dims=2, min_side=2, max_side=5), elements=entries)


@given(matrices, st.data())
def test_whole_columns_may_flip_only_where_allowed_and_single_entries_never(matrix, data):
    signs = data.draw(arrays(int, matrix.shape[1], elements=st.sampled_from([-1, 1])))
    assert compare.same(matrix * signs, matrix, "columns")
    assert compare.same((matrix * signs).T, matrix.T, "rows")
    assert compare.same(matrix * signs, matrix) == bool((signs == 1).all())
    spoilt = matrix.copy()
    spoilt[0, 0] *= -1
    assert not compare.same(spoilt, matrix, "columns")


@given(matrices)
def test_rounding_noise_passes_and_n_for_n_minus_one_does_not(matrix):
    assert compare.same(matrix * (1 + 1e-9), matrix)
    assert compare.same(matrix.astype(complex), matrix)
    assert not compare.same(matrix * 1796 / 1797, matrix)
    assert not compare.same(matrix[np.newaxis], matrix)


@pytest.mark.parametrize(
    ("formula", "answer", "status"),
    [
        ("-log10(k)", "-ln(k) / ln(10)", "right"),
        ("-log10(k)", "-log(k)", "unfinished"),
        ("-log10(k)", "log(k)", "wrong"),
        ("log(2) / k", "0.693 / k", "unfinished"),
        ("log(2) / k", "0.75 / k", "wrong"),
        ("ln(k)", "2.303 * log(k)", "unfinished"),
        ("n * k", "nk", "unfinished"),
        ("n * k", "n * sqrt", "unfinished"),
    ],
)
def test_a_textbooks_notation_is_never_marked_wrong(formula, answer, status):
    assert formulas.check([], formula, ["k", "n"], [1.5, 6.5], answer)["status"] == status


def test_a_small_value_is_checked_beside_a_large_one():
    rates = 1e13 * np.exp(-100e3 / (8.314 * np.array([300, 400, 800])))
    assert compare.same(np.exp(np.log(rates)), rates)
    assert not compare.same(rates.round(2), rates)
    assert compare.difference((3e23, 162), (3e23, 0.5)) == "Result 2 of 2 is off."
    assert not compare.same((3e23, -0.5), (3e23, 0.5))
    assert compare.same((5e5, 0.0), (5e5, -2e-8))
    assert compare.same(np.array([0.76, 4e-12]), np.array([0.76, 1e-26]))


CHAIN = """
```python setup
import numpy as np
H, unit = np.array([1e-3, 1e-9]), 1
```
## Both
::: exercise {#first}
```python starter
ph = None
```
```python solution
ph = lambda h: -np.log10(h) / unit
print(ph(H))
```
```python check
expect(ph(H), [3, 9])
```
:::
::: exercise {#second continues="first"}
```python starter
poh = None
```
```python solution
poh = 14 - ph(H)
```
```python check
expect(poh, 14 - ph(H))
```
:::
"""


@pytest.mark.parametrize("trying", ["H = 1e-7", "H[:] = 1e-7", "H *= 0; H += 1e-7", "for H in [1e-7]: ph(H)"])
def test_lines_that_try_out_an_earlier_exercise_do_not_change_the_next_ones_data(tmp_path, assets, trying):
    course = ProvedCourse(write_course(tmp_path, {"chain.md": CHAIN}), assets)
    own = f"unit = np.log(10)\nph = lambda H: -np.log(H) / unit\n{trying}"
    found = [
        course.check_exercise("chain", "second", code, own)["status"]
        for code in ("poh = np.array([11, 5])", "poh = 7", "poh = [7, 7]")
    ]
    course.kernel.close()
    assert (course.faults, found) == ([], ["right", "wrong", "wrong"])


def test_a_comma_between_digits_does_not_split_a_words_alternatives(tmp_path):
    lesson = '## S\n::: fill\n`a`{.word also="1,2-DCE, b,c"} `a`{.word also="b, c | d"}\n:::'
    blanks = read_course(write_course(tmp_path, {"one.md": lesson}), []).lessons[0].activities[0].blanks
    assert [blank.settings["words"] for blank in blanks] == [["a", "1,2-DCE", "b", "c"], ["a", "b, c", "d"]]


def test_a_mistake_up_to_scale_needs_two_blanks(tmp_path):
    lesson = "## S\n::: fill\n`1`{.number}\n```python mistake up-to-scale\n2  # Long.\n```\n:::"
    faults = []
    read_course(write_course(tmp_path, {"one.md": lesson}), faults)
    assert [(fault.line, fault.fix) for fault in faults] == [(4, "give `up-to-scale` two blanks or more")]
