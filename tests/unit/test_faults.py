"""Every fault in a course is reported with its file and line, and how to fix it."""

import pytest

from slatework.course.folder import read_course
from slatework.engine import evaluate as evaluation
from slatework.engine.cache import Cache
from support.courses import write_course

SETUP = "```python setup\nimport numpy as np\nA = np.arange(6.0).reshape(3, 2)\n```\n"
BLANK = "::: fill\n```python\nm = A.mean(0)  # blank\n```\n\n"
NUMBER = "::: fill\n`a`{{.word}} `A.mean()`{{.number}}\n\n```python mistake {}\n{}\n```\n:::"
EXERCISE = """::: exercise
```python starter
{}
```
```python solution
{}
```
```python check
assert x == 1
```
"""

# What follows "## Slide" on line 1, the line of the fault, and words from its message.
CASES = [
    ("::: choice\n- [x] a\n- [ ] b\n\n## Next", 2, "`::: choice` is never closed; add a line `:::` before"),
    ("::: notes\nText", 2, "never closed"),
    ("::: notes\n::: notes\n:::", 2, "blocks do not nest"),
    ("Text\n:::", 3, "closes nothing"),
    ("::: choise\n:::", 2, "unknown kind `choise`; did you mean `choice`?"),
    ("::: notes {.optinal}\n:::", 2, "unknown attribute `optinal`"),
    ("```python rnu\n1\n```", 2, "unknown role `rnu`; did you mean `run`?"),
    ("```pyhton run\n1\n```", 2, "only Python fences have a role"),
    ("```python\n1\n\n## Next", 2, "fence is never closed"),
    ("```python solution\n1\n```", 2, "does nothing here"),
    ('```python run continues="nothing"\n1\n```', 2, "not an exercise above"),
    ("One\ntwo `1`{.valeu}", 3, "did you mean `value`?"),
    ('::: fill\n`1`{.number tl="1"}\n:::', 3, "did you mean `tol`?"),
    ('::: fill\n`1`{.number tol="wide"}\n:::', 3, "is not a number"),
    ("**1**{.value}", 2, "follow no code span"),
    ("`1`{.number}", 2, "nothing would check this blank"),
    ("```python\nx = 1  # blank\n```", 3, "nothing would check this blank"),
    ("::: fill\n$x = `1`{.number}$ and `2`{.number}\n:::", 3, "cannot stand inside maths"),
    ("::: fill\nNo gaps.\n:::", 2, "has no blanks"),
    ("::: fill\n`a`{.formula}\n:::", 3, "needs the names"),
    ('::: fill\n`a + b`{.formula names="a"}\n:::', 3, "b is not one of the names"),
    ("::: fill\n`A`{.number}\n:::", 3, "not one finite number"),
    ("::: notes {#a}\n:::\n::: notes {#a}\n:::", 4, "the id `a` is already used on line 6"),
    ("::: choice\n- [ ] a\n- [ ] b\n:::", 2, "no option is marked right"),
    ("::: choice\n- [x] a\n- b\n- [ ] c\n:::", 4, "has no box"),
    ("::: choice\n- [x] a\n- [ ] a\n:::", 2, "the same text"),
    ("::: predict\nWhat?\n:::", 2, "has no model answer"),
    ("::: discuss\nWhy?\n### Answer\nSo.\n### Hnit\n:::", 6, "did you mean `hint`?"),
    ("::: order\n1. Either\n  - a\n  - b\n2. B\n3. C\n:::", 4, "neither level with the others nor nested"),
    ("::: buckets\n- A\n - a\n- B\n  - b\n:::", 4, "neither level with the others nor nested"),
    ("::: choice\n- [ ] b\n- [x] a\n> Because\n:::", 5, "would show in the question"),
    ("::: fill\n`1`{.number}\n:::\n### Answer\nSecret", 5, "outside its activity"),
    (":: notes\nSecret", 2, "two colons"),
    ("Text <!-- old\n\nSecret -->", 2, "comment is not closed"),
    ("One\nand \\(\\alpha^2", 3, "this maths is not closed"),
    ("##Next", 2, "no space after"),
    ("A claim.[^1]", 2, "the footnote `[^1]` has no text"),
    ("::: fill\n`0.1 + 0.2 - 0.3`{.number}\n:::", 3, "may be only rounding noise"),
    ("`np.random.rand()`{.value}", 2, "different value each time"),
    ("::: fill\n```python\ny = print(1)  # blank\n```\n:::", 4, "gives None"),
    ("::: explore\nText\n```python\ndef view(a=toggle()): pass\n```\n:::", 5, "shows nothing"),
    ("::: explore\nText\n```python\ndef view(a=menu([1, 0])): return 1 / a\n```\n:::", 5, "ZeroDivision"),
    ("```python run\nimport plotly.graph_objects as go\ngo.Figure(go.Sankey())\n```", 2, "cannot be drawn"),
    ("::: order\n1. Only\n:::", 2, "nothing to put in order"),
    ("::: buckets\n- a\n- b\n:::", 2, "nothing to sort"),
    (
        "::: annotate\n$\\mark{1}{a} \\mark{2}{b}$\n\n1. One\n:::",
        2,
        "the marks are 1, 2, and the list explains 1",
    ),
    ("::: figure\n```python\n1\n```\nCaption\n:::", 4, "gives 0 figures"),
    ("Text\n\n$\\frac{1}$", 4, "the maths does not parse"),
    ("$$x\n\ny$$", 2, "has no partner"),
    ("| a |\n|---|\n| 1 |\n| `B`{.value} |", 5, "NameError: name 'B' is not defined"),
    ("$$\n1 +\n\\val{A[9]}\n$$", 4, "IndexError"),
    ('`A`{.value format="q"}', 2, 'format "q" does not suit'),
    ("[here](#slid)", 2, "did you mean `slide`?"),
    ("[there](other.md)", 2, "not a published lesson"),
    ("[up](./)", 2, "`./` is a folder"),
    (f"[far]({'a' * 300})", 2, "there is no file"),
    ("![x](missing.png)", 2, "there is no file `missing.png`"),
    ("![x](../outside.png)", 2, "outside the course folder"),
    ("![x](https://example.org/a.png)", 2, "load nothing from other hosts"),
    ("```python run\nx = 1\nA @ A\n```", 4, "the inner sizes must match"),
    ("```python run raises\n1\n```", 3, "runs without error"),
    ("```python setup\nr = np.random.default_rng().random(2)\n```", 3, "`r` a different value each time"),
    ("```python setup\nx = 1\ny = (\n```\n`x`{.value} `y`{.value}", 4, "SyntaxError"),
    ("```python run\nimport os\nos._exit(0)\n```", 2, "brought Python down"),
    ("::: fill\n```python\nprint(1)  # blank\n```\n:::", 4, "a whole assignment on one line"),
    (BLANK + "```python mistake\nm = A.sum(0) / 3  # Why\n```\n:::", 8, "this mistake passes"),
    (BLANK + "```python mistake\nm = A.mean(1)\n```\n:::", 7, "has no feedback"),
    (BLANK + "```python mistake\nk = 1  # Why\n```\n:::", 7, "which blank this mistake is for"),
    (BLANK + '```python mistake blanks="1"\nm = A  # Why\n```\n:::', 7, "only for number blanks"),
    (NUMBER.format("", "A.sum() / 6  # Why"), 6, "can be marked right"),
    (
        NUMBER.replace(".number", '.number tol="1" up-to-sign').format("", "-3  # Why"),
        6,
        "can be marked right",
    ),
    (NUMBER.format("", "1  # One\n2  # Two"), 6, "only a mistake's last line counts"),
    (NUMBER.format("", "2.501  # Why"), 6, "can be marked right"),
    (NUMBER.format("", "0.3, 4  # One\n```\n```python mistake\n0.1 * 3  # Two"), 8, "the same numbers"),
    (NUMBER.format("each", "1, 2  # Why"), 6, "numbers is 2, and of its blanks 1"),
    (NUMBER.format("", "3^2  # Why"), 6, "^ is not a power"),
    ("::: fill\n`20^2`{.number}\n:::", 3, "^ is not a power"),
    ("`20^2`{.value}", 2, "^ is not a power"),
    ("::: fill\n`1`{.number}\n### Hint\n```python mistake\n2  # Why\n```\n:::", 5, "above any `###`"),
    (NUMBER.format("", "x = 1  # Why"), 6, "does not give the numbers"),
    (NUMBER.format("", "1, np.nan  # Why"), 6, "does not give the numbers"),
    (NUMBER.format("", "# Why\nnothing"), 7, "NameError"),
    (NUMBER.format("", "1"), 5, "has no feedback"),
    (NUMBER.format('blanks="1"', "1  # Why"), 5, 'place of a number blank; choose from blanks="2"'),
    ("::: fill\n`a`{.word}\n```python mistake\n1  # Why\n```\n:::", 4, "no blank for this mistake"),
    (BLANK + "```python inputs\nA = nothing\n```\n:::", 8, "NameError"),
    (EXERCISE.format("x = 0", "x = 2") + ":::", 10, "the solution fails this check"),
    (EXERCISE.format("x = 1", "x = 1") + ":::", 4, "the starter already passes"),
    (
        EXERCISE.format("x = 0", "x = 1") + "```python mistake\ny = 2  # Why\n```\n:::",
        13,
        "this mistake passes",
    ),
]


def faults_of(folder, kernel):
    faults = []
    evaluation.evaluate(read_course(folder, faults), kernel, Cache(folder), faults, lambda: None)
    return sorted(set(faults))


@pytest.mark.parametrize(
    ("text", "line", "words"), CASES, ids=[f"{n} {c[2][:30]}" for n, c in enumerate(CASES)]
)
def test_a_fault_is_reported_at_its_line(tmp_path, kernel, text, line, words):
    fault, *others = faults_of(write_course(tmp_path, {"a.md": f"{SETUP}## Slide\n{text}\n"}), kernel)
    assert words in str(fault)
    assert fault.line == SETUP.count("\n") + line
    assert all(words in str(other) for other in others)


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (
            {"a.md": "---\ntitle: A\nsumary: B\n---\n## S"},
            "a.md:3: unknown setting `sumary`; did you mean `summary`?",
        ),
        ({"a.md": "---\nminutes: soon\n---\n## S"}, "a.md:2: `minutes` cannot be 'soon'"),
        ({"a.md": "---\ntitle: A: B\n---\n## S"}, "a.md:2: the front matter is not valid YAML; put quotes"),
        ({"a.md": "---\ntitle: A\n## S"}, "a.md:1: the front matter is never closed"),
        ({"a.md": "---\nrequires: [b]\n---\n## S"}, "a.md:2: `b.md` is not a published lesson"),
        ({"a.md": "## S", "python/signal.py": ""}, "signal.py:1: `import signal` finds Python's own module"),
        (
            {"a.md": "## S\n```python run\nimport u\n```\n", "python/u.py": "1\n1 / 0"},
            "(in python/u.py, line 2)",
        ),
        ({"a.md": "## S", "b.qmd": "## T"}, "b.qmd:1: this looks like a lesson, but would be left out"),
        ({"a.md": "## S", "a.Rmd": "## S", "b.md.txt": "## T"}, "b.md.txt:1: this looks like a lesson"),
        ({"a.md": "## S", "course.toml": "[macros]\nR2 = 'x'"}, "course.toml:1: `macros` cannot be 'R2'"),
        (
            {"a.md": "## S\n::: notes\n```python setup\nkey = 1\n```\n:::"},
            "a.md:3: students would get this code",
        ),
        (
            {"a.md": "## S\n::: fill\n```python\nx = 1  # blank\ny = 2  # blank this\n```\n:::"},
            "a.md:5: words after",
        ),
        ({"a.md": ""}, "a.md:1: this lesson has no slides"),
        ({"a.md": "## S\ncafé".encode("cp1252")}, "a.md:2: this file is not UTF-8"),
        ({"a.md": "## S".encode("utf-16")}, "a.md:1: this file is not UTF-8"),
        ({"a.md": "x" * 2_100_000}, "a.md:1: this file is 2.1 MB, and the limit is 2 MB"),
        ({"a.md": "## S\n" * 2001}, "a.md:2001: this lesson has 2,001 slides, and the limit is 2,000"),
        ({"1-a.md": "## S", "2-a.md": "## S"}, "2-a.md:1: the address `a/` is already used"),
        (
            {"a.md": "## S", "course.toml": b"\ntitel = 'A'\n"},
            "course.toml:2: unknown setting `titel`",
        ),
        ({"a.md": "## S", "course.toml": "title = A"}, "course.toml:1: this is not valid TOML"),
        ({"a.md": "## S".encode("utf-16-le")}, "a.md:1: this file holds a NUL"),
        ({"a.md": "## S", "course.toml": "language = 'French'"}, "`French` is not a language's code"),
        ({"a.md": "## S", "course.toml": "[macros]\nid = 'rain'"}, ":2: `id` stands under [macros]"),
        (
            {"a.md": "## S", "course.toml": '[macros]\nm = "\\bar x"'},
            ":2: the macro `m` has lost a backslash",
        ),
        (
            {"a.md": "## S", "course.toml": '[macros]\nm = "\\theta"'},
            ":2: the macro `m` has lost a backslash",
        ),
        ({"a.md": "## S", "course.toml": "title = 'A'\nTitle = 'B'"}, "`title` is set 2 times"),
        ({"a.md": "## S", "Course.TOML": "title = A"}, "Course.TOML:1: this is not valid TOML"),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_fault_in_a_file_as_a_whole_is_named(tmp_path, kernel, files, expected):
    [fault] = faults_of(write_course(tmp_path, files), kernel)
    assert expected in str(fault)


def test_an_endless_loop_fails_the_build_at_its_line(tmp_path, kernel, monkeypatch):
    monkeypatch.setattr(evaluation, "SECONDS", 1)
    [fault] = faults_of(
        write_course(tmp_path, {"a.md": "## S\n```python run\nx = 1\nwhile True: pass\n```\n"}), kernel
    )
    assert fault.line == 4 and "endless loop" in fault.fix
