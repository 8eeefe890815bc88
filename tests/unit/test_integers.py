"""Whole numbers in the kernel, against desktop NumPy."""

import inspect
import json

import pytest

from slatework.engine.bundle.default_integer import MODULE, edited
from support import numpy_probe
from support.courses import write_course
from support.proved import ProvedCourse

PROBE = [inspect.getsource(numpy_probe)]
CASES = """
np.mean(price**2)
np.arange(100000).sum()
sum(many)
price * price, price << 20, -price * 100000, abs(price) * np.array(-1) * 10**6
price @ price, square @ square, np.linalg.matrix_power(square, 3)
np.dot([70000], [70000]), np.inner(price, price), np.einsum('i,i', price, price), np.convolve(price, price)
np.outer(price, price), np.kron(price, price), np.cross(price, price[::-1]), np.polyval([1, 0, 0], 100000)
np.cumprod(np.arange(1, 21)), np.prod(range(1, 21)), np.cumsum(many)[-1], np.vander(price)
np.power(10, 12), np.square(250000), np.multiply(70000, 70000), np.lcm(99991, 99989), 2 ** np.arange(30, 35)
np.square(narrow); np.square(250000), np.negative(-2**31), np.left_shift(1, 40), np.sqrt(4)
price *= price; price
price[0] = 10**12; price
total = np.zeros(2, dtype=int); total += 2**40; total
(reals * 1e12).astype(int), np.array(['5000000000']).astype('int'), np.int_(2**40), np.uint(2**40)
np.full(2, 70000) ** 2, np.ones(2, int) << 40, np.eye(2, dtype=int) * 10**10
np.linspace(0, 1e10, 2, dtype=int), np.random.choice(9)
np.loadtxt(['5000000000'], dtype=int), np.genfromtxt(['70000', '1'], dtype=None) ** 2
np.array([-1]) * 2**31 * 2, np.arange(np.int8(3)) * 10**10, np.indices((2,)) * 10**10, np.mgrid[:2] * 10**10
(small > 0) * 70000 * 70000, (many >= 0).sum() ** 2, np.where(small > 0, 70000, 0) ** 2
np.full(20_000_000, 255, np.uint8).sum(), np.full(3, 30000, np.int16).prod(), np.ones(2, np.uint32).sum()
many.argmax() ** 2, np.argmax(many) ** 2, (np.argsort(many) ** 2).sum(), np.searchsorted(many, 70000) ** 2
np.flatnonzero(many > 99998) ** 2, np.where(many > 99998)[0] ** 2, np.argwhere(many > 99998) ** 2
np.bincount(many // 50000) ** 2, np.histogram(many, 2)[0] ** 2, np.count_nonzero(many) ** 2
np.unique(many // 50000, return_index=True, return_counts=True), np.unique_all(narrow)
np.unique(square, axis=0, return_inverse=True), np.intersect1d(narrow, narrow, return_indices=True)
np.unravel_index(small, (2, 2)), np.ravel_multi_index((small, small), (3, 3)), np.lexsort((small, small))
reals[small], reals.take(small), reals.repeat(small), np.add.reduceat(reals, small), np.ldexp(reals, small)
reals[small[::-2]] = 7, 8; reals, reals[-small], reals[[3, -1]], reals[small[:1]], square[small[1:]]
reals[small + 2]
np.nanargmax(reals), np.nanargmin(square * 1.0, axis=1), np.argmax(square, axis=0, keepdims=True)
np.add.at(reals, small, 1); reals
found = np.zeros(2, int); square.argmax(axis=0, out=found) is found, found
np.array(['2026-01-01'], 'datetime64[s]').astype(int) * 1000
np.array([2**63]), np.array([math.factorial(25)]), np.array([2**62]) * 4
price, price[0], price.dtype, small.argsort(), np.array([], int), np.iinfo(int).max, np.dtype(int) == np.int64
narrow, narrow**2, narrow * 100000, narrow @ narrow, narrow.sum(), narrow.cumsum(), narrow * price
price.astype(np.int32) ** 2, np.array([250000], 'i4') ** 2, np.int32(250000) * np.int32(250000)
narrow *= narrow; narrow
np.where(narrow > 2, narrow, narrow), np.unique(narrow), np.histogram(narrow, narrow[:2][::-1])
narrow + 2**40
rng.integers(0, 100, 5), rng.integers(10**12), rng.permutation(6), rng.choice(9, 3, replace=False)
np.random.randint(70000, 90000, 3) ** 2, np.random.randint(9), np.random.randint(10**12), np.random.rand()
np.random.RandomState(1).randint(9, size=3), np.random.randint(9, size=2, dtype=np.int32)
np.random.choice(9, 3), np.random.choice(9, 2, replace=False), np.random.choice(narrow, 2)
np.random.permutation(5), np.random.poisson(70000, 2) ** 2, np.random.binomial(price, 0.5)
""".strip().splitlines()


def in_kernel(kernel, expression):
    code = f"import json\nopen('/tmp/outcomes', 'w').write(json.dumps({expression}))"
    assert kernel.request("run", 120, setup=PROBE, code=code)["result"]["error"] is None
    read = "open('/tmp/outcomes').read()"
    return json.loads(kernel.request("text", setup=[], code=read, spec=None, tex=False)["result"])


@pytest.mark.parametrize("code", CASES)
def test_whole_numbers_are_those_of_a_desktop(kernel, code):
    expected = numpy_probe.outcome(code)
    assert "raises" not in expected or code in ("narrow + 2**40", "reals[small + 2]")
    assert in_kernel(kernel, f"outcome({code!r})") == expected


@pytest.mark.full
@pytest.mark.parametrize(
    "owner", ["np", "square", "small", "np.add", "np.linalg", "np.random", "rng", "np.strings", "np.ma"]
)
def test_every_function_that_works_on_a_desktop_gives_the_same_integers(kernel, owner):
    # A price as a size, or as a count of repeats, would take gigabytes.
    calls = [f"price %= 7; square %= 7; narrow %= 7; {call}" for call in numpy_probe.calls(owner)]
    outcomes = {call: numpy_probe.outcome(call, numpy_probe.whole_numbers) for call in calls}
    expected = {call: found for call, found in outcomes.items() if "raises" not in found}
    found = in_kernel(kernel, f"[outcome(call, whole_numbers) for call in {list(expected)}]")
    pairs = zip(expected.items(), found, strict=True)
    assert not [(call, theirs, ours) for (call, theirs), ours in pairs if ours != theirs]


LESSON = """
```python setup
import numpy as np
import houses
price = np.array([250000, 310000, 420000])
```

## Prices

`np.mean(price**2)`{.value format=".2f"} and `houses.SQUARES.sum()`{.value}.

::: fill {#total}
`np.arange(100000).sum()`{.number}
:::

::: fill {#squares}
```python
squares = price.astype(float) ** 2  # blank
```
:::
"""


def test_values_keys_modules_and_answers_all_get_the_right_number(tmp_path, assets):
    module = "import numpy as np\nSQUARES = np.array([70000, 80000]) ** 2\n"
    course = ProvedCourse(write_course(tmp_path, {"a.md": LESSON, "python/houses.py": module}), assets)
    verdicts = course.check_blanks("a", "squares", ["price * price"])
    course.kernel.close()
    assert not course.faults
    assert course.shown_values("a") == ["111666666666.67", "11300000000"]
    (key,) = (value for job, value in course.results.values.items() if job.op == "number")
    assert key["text"] == "4999950000"
    assert verdicts == [{"status": "right"}]


def test_another_build_of_numpy_stops_the_set_up():
    with pytest.raises(ValueError, match="does not fit this build of NumPy"):
        edited(f"{MODULE}so", b"\0asm")


@pytest.mark.parametrize(
    "draw",
    [
        "geometric(1e-12, 3)",
        "negative_binomial(5, 1e-11)",
        "zipf(1.1)",
        "poisson(5e9)",
        "binomial(8 * 10**9, 0.5)",
    ],
)
def test_an_old_draw_that_needs_more_bits_is_an_error_that_names_the_fix(kernel, draw):
    reply = kernel.request("run", setup=["import numpy as np"], code=f"np.random.seed(0)\nnp.random.{draw}")
    assert "default_rng" in reply["result"]["error"]["message"]
