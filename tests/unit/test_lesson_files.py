"""Reading lessons: what the syntax means, and that files as people really type them mean the same."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from slatework.builder import Builder
from slatework.course.faults import CourseFaults
from slatework.course.kinds import KINDS
from slatework.course.lesson import read_lesson
from slatework.course.tree import Lesson
from slatework.render.site import Options
from support.courses import RAINFALL, ROOT, build, write_course

CLEAN = """---
title: Café
---

# Part

## Pick

Some text
on two lines.

::: choice {#pick}
Which?

- [x] This
  > Yes.
- [ ] That
:::

::: fill {#gap}
| a | b |
|---|---|
| 1 | `2`{.number tol="0.01"} |
:::

::: buckets {#sort}
- One
    - Item
- Two
:::
"""
SPELLINGS = {
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "a byte-order mark": lambda text: "\ufeff" + text,
    "tabs": lambda text: text.replace("    - ", "\t- ").replace("::: ", ":::\t"),
    "trailing spaces": lambda text: text.replace("\n", "  \n"),
    "capitals": lambda text: text.replace("choice", "Choice").replace("[x]", "[X]").replace("title", "Title"),
    "no space after the colons": lambda text: text.replace("::: ", ":::"),
    "more colons, Pandoc style": lambda text: text.replace("::: choice {", "::::: {.choice "),
    "an unquoted number": lambda text: text.replace('"0.01"', "0.01"),
    "curly quotes": lambda text: text.replace('"0.01"', "“0.01”"),
    "no-break spaces": lambda text: text.replace("# P", "#\u00a0P").replace("- [", "-\u00a0["),
    "a class without its dot": lambda text: text.replace("{.number", "{number"),
    "empty lines first": lambda text: "\n\n" + text,
    "no final line end": lambda text: text.rstrip(),
    "an empty line before each closing": lambda text: text.replace("\n:::\n", "\n\n:::\n"),
    "a comment": lambda text: text.replace("## Pick\n", "## Pick\n<!-- secret\n\n## Old -->\n"),
}


@pytest.fixture(scope="module")
def render(tmp_path_factory):
    """Builds one folder again and again, as `serve` does."""
    folder = tmp_path_factory.mktemp("course")
    with Builder(folder, Options()) as builder:

        def site_of(text, name="01-lesson.md"):
            for old in folder.glob("*.md"):
                old.unlink()
            write_course(
                folder, {name: text.encode(), "data/rain.csv": (RAINFALL / "data/rain.csv").read_bytes()}
            )
            return builder.build()

        yield site_of


def main_of(site):
    return re.search(r"<main.*</main>", site.read("lesson/index.html").decode(), re.S)[0]


def parsed(text):
    lesson, faults = Lesson("a.md", "a"), []
    read_lesson(lesson, text, faults)
    return lesson, faults


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_a_lesson_as_people_type_it_builds_the_same_site(render, spelling):
    assert render(SPELLINGS[spelling](CLEAN)).files == render(CLEAN).files


def test_accents_spaces_and_capitals_in_a_files_name_make_a_plain_address(render):
    site = render(CLEAN, "01 Première Leçon.md")
    assert "premiere-lecon/index.html" in site.files
    assert site.files == render(CLEAN, "premiere-lecon.md").files


@pytest.mark.parametrize(
    ("name", "address"), [("ベクトル", "ベクトル"), ("मुख्य घटक", "मुख्य-घटक"), ("⚠️ What’s new", "whats-new")]
)
def test_an_address_keeps_the_marks_that_spell_a_word(render, name, address):
    assert f"{address}/index.html" in render(CLEAN, f"{name}.md").files


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("a**2 + b**2 and x*y + z*w", "a**2 + b**2 and x*y + z*w"),
        ("**bold** and the *k*th", "<strong>bold</strong> and the <em>k</em>th"),
        ("<script>alert(1)</script> <kbd>K</kbd>", "&lt;script&gt;alert(1)&lt;/script&gt; <kbd>K</kbd>"),
        ("{{ course.title }} {% raw %}", "{{ course.title }} {% raw %}"),
        ("`'<b>' * 2`{.value}", "&lt;b&gt;&lt;b&gt;"),
        ("| a |\n|---|\n| `x | y` |", "<td><code>x | y</code></td>"),
        ("```\n::: choice\n## not a slide\n```", "::: choice\n## not a slide"),
    ],
)
def test_text_stays_what_the_author_wrote(render, markdown, html):
    assert html in main_of(render(f"## S\n\n{markdown}\n"))


def test_a_plain_markdown_file_is_a_course_titled_by_its_first_heading(render):
    site = render("# Tides\n\nThe sea rises.\n\n## Twice a day\n\nIt falls.\n")
    assert b"<title>Tides</title>" in site.read("index.html")
    assert re.findall(r'data-slide="(.*?)"', main_of(site)) == ["tides", "twice-a-day", "summary"]


def test_default_ids_come_from_the_heading_and_are_numbered_if_they_repeat():
    block = "::: fill\n`a`{.word}\n:::\n"
    lesson, faults = parsed(f"## Try it\n{block}{block}## Try it\n{block}## Summary\n")
    assert faults == []
    assert [activity.id for activity in lesson.activities] == ["try-it", "try-it-2", "try-it-3"]
    assert (lesson.slides[-1].id, lesson.summary_id) == ("summary", "summary-2")


def test_setup_above_the_first_heading_serves_every_part_and_any_other_its_own():
    setup = "```python setup\n{}\n```\n".format
    lesson, _ = parsed(f"{setup('a')}# One\n## S\n{setup('b')}# Two\n## T\n## U\n{setup('c')}")
    assert [[code.text for code in part.scope.setup] for part in lesson.parts] == [["a", "b"], ["a", "c"]]


def test_every_example_in_the_docs_builds(render):
    setup, *examples = re.findall(
        r"````markdown\n(.*?)````", (ROOT / "docs/activities.md").read_text("utf-8"), re.S
    )
    kinds = set(
        re.findall(r'data-kind="(\w+)"', main_of(render(setup + "".join(f"## S\n{e}" for e in examples))))
    )
    assert kinds == {*KINDS, "run"}


def test_the_tutorials_lesson_builds(render):
    [lesson] = re.findall(r"````markdown\n(.*?)````", (ROOT / "docs/tutorial.md").read_text("utf-8"), re.S)
    assert ">10.2<" in main_of(render(lesson))


LINES = (
    (RAINFALL / "01-questions.md").read_text("utf-8").replace("![A gauge](<rain gauge.svg>)", "").split("\n")
)
LINES = [line for line in LINES if "02-code.md" not in line]
SCRAPS = [
    ":::",
    "```",
    "$$",
    "$",
    "`",
    "{",
    "}",
    "|",
    "- [x]",
    "- ",
    "1.",
    "> ",
    "#",
    "### Answer",
    "\\val{",
    '"',
    "---",
]
places = st.integers(0, len(LINES) - 1)
edits = st.lists(
    st.tuples(
        st.sampled_from(["drop", "copy", "cut", "before", "after"]), places, places, st.sampled_from(SCRAPS)
    ),
    min_size=1,
    max_size=5,
)


def mutated(changes):
    lines = list(LINES)
    for edit, at, other, scrap in changes:
        line = lines[at]
        lines[at] = {
            "drop": "",
            "copy": LINES[other],
            "cut": line[: other % (len(line) + 1)],
            "before": scrap + line,
            "after": f"{line}\n{scrap}",
        }[edit]
    return "\n".join(lines)


@settings(max_examples=200)
@given(edits)
def test_a_mutated_lesson_is_read_or_refused_at_a_line_that_exists(changes):
    text = mutated(changes)
    assert all(1 <= fault.line <= text.count("\n") + 1 and fault.fix for fault in parsed(text)[1])


@settings(max_examples=60)
@given(edits)
def test_a_mutated_lesson_builds_or_gives_faults_and_never_a_traceback(render, changes):
    try:
        assert "data-slide" in main_of(render(mutated(changes)))
    except CourseFaults as refusal:
        assert all(re.fullmatch(r".*\.md:\d+: .+; .+", line) for line in str(refusal).split("\n"))


def test_hidden_setup_serves_values_but_no_cell_and_is_never_published(render):
    setup = "```python setup hidden\nsecret_sum = a + 2\n```\n```python setup\na = 40\n```\n## S\n"
    page = render(setup + "`secret_sum`{.value}\n```python run\na\n```").read("lesson/index.html")
    assert b">42<" in page and b"secret_sum" not in page
    assert render("```python setup hidden\nopen('data/rain.csv').read()\n```\n## S\n").data_files == []
    with pytest.raises(CourseFaults, match="NameError"):
        render(setup + "```python run\nsecret_sum\n```")


def test_accents_and_spaces_in_the_names_of_images_and_data_do_no_harm(tmp_path):
    lesson = "## S\n![A](<café noir.svg>)\n\n```python run\nopen('data/année 1.txt').read()\n```"
    files = {"a.md": lesson, "café noir.svg": "<svg/>", "data/année 1.txt": "1"}
    site = build(write_course(tmp_path / "course", files), tmp_path / "site")
    page = (site / "a/index.html").read_text("utf-8")
    assert (site / "a" / re.search(r'<img src="(.*?)"', page)[1]).read_text() == "<svg/>"
    assert (site / re.search(r'"data/année 1.txt":\["(.*?)"', page)[1]).is_file()


def test_a_comment_in_a_heading_is_published_nowhere(tmp_path):
    folder = write_course(
        tmp_path / "course", {"a.md": "# Tides <!-- secret -->\n## Which? <!-- secret -->\nText"}
    )
    assert "secret" not in (build(folder, tmp_path / "site") / "a/index.html").read_text("utf-8")


def test_a_courses_macros_serve_every_formula_and_may_use_each_other(tmp_path):
    macros = "[macros]\nR = '\\mathbb{R}'\n'\\space' = '\\R^{#1}'\nunused = '\\nonsense'"
    folder = write_course(tmp_path / "course", {"a.md": "## S\n$\\space{2}$", "course.toml": macros})
    page = (build(folder, tmp_path / "site") / "a/index.html").read_text("utf-8")
    assert '<msup><mi mathvariant="double-struck">R</mi><mn>2</mn></msup>' in page
    assert "nonsense" not in page


def test_a_formula_that_only_defines_macros_serves_the_rest_of_the_lesson(render):
    defining = r"$$\newcommand{\R}{\mathbb{R}} \DeclareMathOperator*{\best}{best}$$"
    page = main_of(render(f"{defining}\n\n## S\n$\\best \\R$"))
    assert '<mi mathvariant="double-struck">R</mi>' in page and '<mi mathvariant="normal">best</mi>' in page
    assert re.findall(r'data-slide="(.*?)"', page) == ["s", "summary"]
