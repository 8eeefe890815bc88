"""Markdown as people write it for GitHub and Jupyter: it works, or it is a fault that says what to do."""

import io
import itertools
import json
import re
import zipfile
from html import escape, unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import Markup

from slatework.builder import Builder
from slatework.course.fences import Fence
from slatework.course.lesson import read_lesson
from slatework.course.tree import Activity, Lesson, Maths
from slatework.render.prose import ProseRenderer
from slatework.render.site import Options
from support.courses import write_course


def parsed(text):
    lesson, faults = Lesson("a.md", "a"), []
    read_lesson(lesson, text, faults)
    return lesson, sorted(set(faults))


def draw(node):
    """Maths as ⟨inline⟩ or ⟪displayed⟫, which needs no KaTeX."""
    if isinstance(node, Fence):
        return Markup("<pre>{}</pre>").format(node.code.text)
    assert isinstance(node, Maths)
    return ("⟪{}⟫" if node.display else "⟨{}⟩").format(escape(" ".join("".join(node.pieces).split()), False))


def html_of(lesson):
    render = ProseRenderer(draw, lambda link: link.target)
    texts = [part.heading for part in lesson.parts]
    for slide in lesson.slides:
        texts += [slide.heading, *(i.question if isinstance(i, Activity) else i for i in slide.content)]
    return "\n".join(map(render, texts))


def shown(markdown):
    lesson, faults = parsed(f"## S\n\n{markdown}\n")
    assert faults == []
    return re.sub(r"(?<=>)\n+|\n+(?=<)", "", html_of(lesson).strip()).replace('<span class="held">', "")


@pytest.mark.parametrize(
    "text",
    [
        "Revenue ($) and cost ($)",
        "Sales ($m) and costs ($m)",
        "In 2020 $ (real $) terms",
        "GDP ($bn) and debt ($bn). Exchange €/$",
        "In (US$) or (CA$)",
        "Price [$] and cost [$]",
        "$5 and $10",
        "$5-$10, or $5/$10",
        "5$ and 6$, or 5$-10$",
        "5 $ + 10 $",
        "$ 5 and $ 10",
        "It is in $ or in $ per kg",
        "$5 + $10 = $15",
        "TR = 100×5 = $500 and MR = -$1",
        "df$height and df$weight",
        "$HOME/$USER and $PATH",
        "价格是$5，成本是$3",
        "a**2 + b**2",
        "x**n and y**m",
        "x**y**z",
        "width*height*depth",
        "长*宽*高",
        "f(**options) and g(**more)",
        "X@W.T and x[[1]] and [[1, 2], [3, 4]]",
        "a==b and c==d",
        "%%time and %%timeit",
        "List<int> and <your name>",
        "if a<b and c>d",
        "the <div> element, and the <s> token",
        "at 10:30:15, a:b:c",
    ],
)
def test_text_that_only_looks_like_markup_stays_as_it_is(text):
    assert shown(text) == f"S<p>{escape(text)}</p>"


@pytest.mark.parametrize(
    ("markdown", "html"),
    [
        ("<!-- a --> text <!-- b -->", "<p> text </p>"),
        ("<!-- a\n\nb --> text", "S<p>text</p>"),
        ("one <!-- a\n- b\n--> two", "<p>one  two</p>"),
        ("".join(f"{'  ' * n}- level{n}\n" for n in range(30)) + "\nAfter", "<p>After</p>"),
        ("> " * 30 + "deep\n\nAfter", "<p>After</p>"),
        ("```make\nall:\n\tcc a.c\n```", "<pre>all:\n\tcc a.c</pre>"),
        ("- a\n  ```tsv\n  \t1\t\n  ```", "<pre>\t1\t</pre>"),
        ("```python\nif a:\n\tb\n```", "<pre>if a:\n\tb</pre>"),
        ("```python\nif a:\n\tb\n    c\n```", "<pre>if a:\n    b\n    c</pre>"),
        ("Run:\n\n    # a comment\n    a = b * c * d", "<pre># a comment\na = b * c * d</pre>"),
        ("::: discuss\n\n    Why?\n### Answer\nSo.\n:::", "<p>Why?</p>"),
        # Tables
        ("| a | b |\n|---|---|\n| P(A|B) | kept |", "<td>P(A|B)</td><td>kept</td>"),
        ("P(A|B) | {x | x} \n--- | ---\n1 | 2", "<th>P(A|B)</th><th>{x | x}</th>"),
        ("| Cost ($) | Price ($) |\n|-|-|\n| $5 | $6 |", "<th>Cost ($)</th><th>Price ($)</th>"),
        (
            "| a | b |\n|-|-|\n| $ x | $ y |\n|$5|$6|",
            "<td>$ x</td><td>$ y</td></tr><tr><td>$5</td><td>$6</td>",
        ),
        ("| a | b |\n|-|-|\n| $ |x| $ | \\(a|b\\) |", "<td>⟨|x|⟩</td><td>⟨a|b⟩</td>"),
        ("| a | b |\n|-|-|\n| :( | :) |", "<td>:(</td><td>:)</td>"),
        (
            "|Item|US$|C$|\n|-|-|-|\n|pie|$5|$x$|",
            "<th>C$</th></tr></thead><tbody><tr><td>pie</td><td>$5</td><td>⟨x⟩",
        ),
        ("<table><tr><td>c1<td>c2</tr></table>", "<td>c1</td><td>c2</td>"),
        # Maths
        (r"Revenue ($) and cost ($). 2$\times$2", r"Revenue ($) and cost ($). 2⟨\times⟩2"),
        ("So $ P(A and B) $ is $ < $ that", "So ⟨P(A and B)⟩ is ⟨&lt;⟩ that"),
        (r"2$\times$2 and 10$^3$", r"2⟨\times⟩2 and 10⟨^3⟩"),
        (r"$ x + y $ and $ \alpha$ or $n = $ 5", r"⟨x + y⟩ and ⟨\alpha⟩ or ⟨n =⟩ 5"),
        ("It costs $5 when $x$ is ($y$)", "It costs $5 when ⟨x⟩ is (⟨y⟩"),
        (r"$`a^2`$ \(b\) \[ c^2 \] \\(d\\)", "⟨a^2⟩ ⟨b⟩ ⟪c^2⟫ ⟨d⟩"),
        (r"\[1\] and \(see above\)", "[1] and (see above)"),
        ("```math\na^2\n```", "⟪a^2⟫"),
        ("So\n\\[\na\n=\nb\n+ c\n\\]\nholds", "So\n⟪a = b + c⟫\nholds"),
        ("So $$\na\n- b\n$$ and\n$$\nc\n$$", "So ⟪a - b⟫ and</p>⟪c⟫"),
        ("$$\n\na\n\n$$", "S\n⟪a⟫"),
        ("> $$\n> a\n> $$", "<blockquote>⟪a⟫</blockquote>"),
        ("\\begin{align*}\na &= b\n\\end{align*}", r"⟪\begin{align*} a &amp;= b \end{align*}⟫"),
        (r"$\mbox{if $x$} 5% + 1$", r"⟨\text{if $x$} 5\% + 1⟩"),
        ("$$\na % why\n+ b\n$$", "⟪a + b⟫"),
        (r"\begin{align}a\\b\nonumber\\c\end{align}", r"⟪\begin{align*}a\tag{1}\\b\\c\tag{2}\end{align*}⟫"),
        (
            r"\eqref{b} $$a\label{a}$$ $$b\label{b}$$ $1+\ref{a}$",
            r'"#s">(2)</a> ⟪a\tag{1}⟫ ⟪b\tag{2}⟫ ⟨1+\text{1}⟩',
        ),
        (r"$$a \tag{A}\label{a}$$ $\eqref{a}$", '<a href="#s">(A)</a>'),
        # Emphasis
        ("un**believ**able", "un<strong>believ</strong>able"),
        ("believ**able** and **un**fair", "believ<strong>able</strong> and <strong>un</strong>fair"),
        (
            "これは**重要**です。**「分散」**が",
            "これは<strong>重要</strong>です。<strong>「分散」</strong>が",
        ),
        ("これは*強調*です", "これは<em>強調</em>です"),
        ("**주성분(PC)**은", "<strong>주성분(PC)</strong>은"),
        ("_**both**_ and coef_**2 + b_**2", "<em><strong>both</strong></em> and coef_**2 + b_**2"),
        ("**Note:**text", "<strong>Note:</strong>text"),
        # GitHub's additions
        ("See https://example.org/a_b.", '<a href="https://example.org/a_b">'),
        ("- [x] done", 'aria-label="Done:">☑ </span>done'),
        (
            "> [!TIP]\n> Try",
            'markdown-alert-tip"><p class="markdown-alert-title">Tip</p><p>Try</p></blockquote>',
        ),
        (
            "A[^n]\n\n## T\nB\n\n[^n]: Note",
            '1</sup></p><ol class="footnotes"><li value="1"><p>Note</p></li></ol>T',
        ),
        ("## T[^n]\nA\n\n[^n]: Note", '<p>A</p><ol class="footnotes">'),
        ("### Sub {#own}", "<h3>Sub</h3>"),
        # HTML
        (
            "<details>\n<summary>Q $x$</summary>\n\n- *a*\n</details>\nAfter",
            "⟨x⟩</summary><ul><li><em>a</em></li></ul></details>After",
        ),
        ("<table>\n  <tr>\n\n    <td colspan=2>a</td></tr></table>", '<tr><td colspan="2">a</td>'),
        ('</div></section><b class="blank" style="position:fixed">a', '<b style="">a</b>'),
        ('<font color="red">a</font>', '<span style="color:oklch(from red var(--legible, l) c h)">a</span>'),
        ("<pre>\n# a *b* &lt;\n\nc\n</pre>", "<pre># a *b* &lt;\n\nc</pre>"),
        ("<b>Left open, x<sup>2", "<b>Left open, x<sup>2</sup></b>"),
        ("<center>a", "<center>a</center>"),
        ('<a href="b.md#c">d</a>', '<a href="b.md#c">d</a>'),
        # Media
        ("![A](my plot (1).png)", '<img src="my plot (1).png" alt="A"'),
        ("[notes](week 1.pdf)", '<a href="week 1.pdf">notes</a>'),
        ("![A](a.png){width=50%}", 'style="width:50%"'),
        ("<img src=a.png width=400/>", 'style="width:400px"'),
        ("![A](a.png =200x100)", 'style="width:200px"'),
        ('<img src="a.png?raw=true" alt="A" height=80>', '<img src="a.png" style="height:80px" alt="A"'),
        ("![A](a.mp4)", '<video controls preload="metadata" playsinline  src="a.mp4" aria-label="A">'),
        (
            '<audio controls>\n<source src="a.ogg">\nNo audio.\n</audio>',
            '<audio controls preload="metadata" playsinline  src="a.ogg">',
        ),
        ('<video src="a.webm"><track src="a.vtt" srclang="en"></video>', '<track src="a.vtt" srclang="en">'),
        (
            "![A](https://youtu.be/abcdefghijk?t=1m5s)",
            "nocookie.com/embed/abcdefghijk?autoplay=1&amp;rel=0&amp;start=65",
        ),
        (
            '<iframe src="https://player.vimeo.com/video/12" allowfullscreen></iframe>',
            'href="https://vimeo.com/12"',
        ),
        (
            "[![A](https://img.youtube.com/0.jpg)](https://www.youtube.com/watch?v=abcdefghijk)",
            '<p><a class="hosted-video"',
        ),
        (
            "::: incremental\n- a\n\nb\n:::",
            '<li class="increment">a</li></ul><div class="increment"><p>b</p></div>',
        ),
        ("## T {.incremental}\nb\n\n- a", '<p>b</p><ul><li class="increment">a</li>'),
    ],
)
def test_markdown_means_what_it_does_on_github_or_in_jupyter(markdown, html):
    assert html in shown(markdown)


@pytest.mark.parametrize(
    ("markdown", "fix"),
    [
        ("```{python}\n1\n```", "```python run"),
        ("```{r echo=FALSE}\n1\n```", "```r to show it"),
        ("```{note}\nA\n```", "> [!NOTE]"),
        ("```mermaid\na --> b\n```", "![What it shows](diagram.svg)"),
        (":::note\nA\n:::", "> [!NOTE]"),
        ("!!! warning", "> [!NOTE]"),
        ("> [!example] Title", "> [!NOTE]"),
        ("![[plot.png]]", "![What it shows](file.png)"),
        ("See [[Other note]]", "[text](other-lesson.md)"),
        ("A %%private%% b", "<!-- a comment -->"),
        ("A ==key== idea", "<mark>"),
        ("{{< video a.mp4 >}}", "![What it shows](file or address)"),
        ("{% include a.html %}", "write its content here"),
        ("A{: .note}", "remove them"),
        ("See {ref}`a`", "[text](#heading)"),
        ("As [@knuth] says", "footnote"),
        ("Done :tada:", "type the emoji"),
        (r"\textbf{a}", "write the rest as Markdown"),
        (r"Let $\alpha be", "close the maths"),
        (r"See \eqref{a}", r"write \label{a}"),
        (r"$$a\label{x}$$ $$b\label{x}$$", "its own"),
        ("A\n[^a]: Never cited", "write [^a] in the text"),
        ("<details><summary>Q</summary>\n\n## Next\n\n</details>", "on one slide"),
        ("<style>\np { color: red }\n</style>", "remove it"),
        ('<script src="a.js"></script>', "remove it"),
        ('<b onclick="a()">b</b>', "remove it"),
        ('<a href="javascript:a()">b</a>', "a web address or a file"),
        ('<p style="display: none">Answer</p>', "<details>"),
        ('<iframe src="https://example.org"></iframe>', "link to this instead"),
        ('<img src="https://example.org/a.png">', "save the file in the course folder"),
        ('<video src="a.mp4" poster="//example.org/a.png"></video>', "in the course folder"),
        ("![A](a.avi)", "MP4"),
        ("![A](a.png){width=wide}", 'width="300"'),
        ("---\ndraft: true\n---", "at the very top"),
        ("*a " * 2000 + "b" + " c*" * 2000, "`backticks`"),
        ("*" * 4000 + "a" + "*" * 4000, "`backticks`"),
        ("![" * 40 + "a" + "](a.png)" * 40, "`backticks`"),
        ("> " * 2000 + "a", "at most 30 levels"),
        ("- " * 2000 + "a", "at most 30 levels"),
        ("<div>" * 2000 + "a" + "</div>" * 2000, "close each"),
    ],
    ids=lambda value: value[:30],
)
def test_what_does_not_work_is_a_fault_that_names_our_way(markdown, fix):
    fault = parsed(f"## S\n\n{markdown}\n")[1][0]
    assert fault.line in (3, 4) and fix in fault.fix


@pytest.mark.parametrize(
    ("table", "line"), [("| a |\n|---|\n| b | lost |", 3), ("| a | b | c |\n|---|---|\n| d | e |", 2)]
)
def test_a_cell_with_no_column_is_a_fault(table, line):
    [fault] = parsed(table)[1]
    assert fault.line == line and r"write \| for a bar" in fault.fix


@pytest.mark.parametrize("above", ["<!-- a -->\n", "<!--\na\n\nb\n-->\n\n<!-- c -->\n", "\ufeff", " "])
def test_a_draft_stays_a_draft_whatever_unseen_stands_above_its_front_matter(above):
    lesson, faults = parsed(f"{above}---\ndraft: true\n---\n## S\n")
    assert lesson.draft and faults == []


@pytest.mark.parametrize(
    ("top", "problem"),
    [
        ("---\ndraft: true\ndraft: false\n---", "set 2 times"),
        ("---\ntitle: Lecture #3\n---", "cut this title short"),
        ("+++\ntitle = 'A'\n+++", "shown as text"),
        ("title: A\ndraft: true", "shown as text"),
        ("# A\n---\ndraft: true\n---", "shown as text"),
    ],
)
def test_settings_that_would_be_misread_are_a_fault(top, problem):
    [fault] = parsed(f"{top}\n\n## S\n")[1]
    assert problem in fault.problem


def test_a_heading_between_two_rules_is_not_front_matter():
    assert parsed("---\n# Tides\n---\nText")[0].title == "Tides"


def test_a_part_with_no_slides_keeps_its_heading_and_one_over_footnotes_alone_is_left_out():
    lesson, faults = parsed("# Title\n# Empty\n# Full\n## S\nA[^a]\n## Footnotes\n[^a]: B\n\n# The end")
    assert [slide.id for slide in lesson.slides] == ["empty", "s", "the-end"] and faults == []


def test_a_footnote_in_an_answer_is_shown_only_with_the_answer():
    lesson, _ = parsed("## S\n::: discuss\nWhy?\n### Answer\nSo.[^a]\n:::\n\n[^a]: Secret")
    assert "Secret" not in html_of(lesson)
    assert "Secret" in ProseRenderer(draw, str)(lesson.activities[0].answer)


def test_a_callout_under_an_option_is_its_feedback():
    lesson, _ = parsed("## S\n::: choice\n- [x] a\n  > [!TIP]\n  > Because\n- [ ] b\n:::")
    card, render = lesson.activities[0].detail.cards[0], ProseRenderer(draw, str)
    assert "Because" in render(card.feedback) and "Because" not in render(card.text)


def test_questions_keep_the_fingerprints_under_which_students_have_stored_answers():
    question = "Is H<sub>2</sub>O <b>wet</b>? https://a.org\n\n- [x] a\n\n```math\nx\n```"
    text = f"## S\n::: discuss\n{question}\n### Answer\nA\n:::"
    assert parsed(text)[0].activities[0].fingerprint == "efe3912486"


def test_the_notebook_search_and_links_follow_the_new_constructs(tmp_path):
    lesson = r"""
        ## 1.2 What is it?
        From $5 to $6.[^a] [Up](#12-what-is-it), [down](#Deep-Down), [there](#spot), \eqref{e}.

        > [!NOTE]
        > Callout

        ## Next
        ### Deep down
        <details><summary>Fold</summary><a name="spot"></a>Inside</details>

        ![Clip](clip.mp4)

        \begin{eqnarray} a &=& b \label{e} \\ \mbox{c} &=& d \end{eqnarray}
        \begin{multline} a \\ b \end{multline}
        $$\begin{aligned} a &= b \label{f} \end{aligned}$$

        [^a]: Footnote
    """
    with Builder(write_course(tmp_path, {"a.md": lesson, "clip.mp4": b"clip"}), Options()) as builder:
        site = builder.build()
    files = {re.sub(r"-\w{12}\.", ".", name): site.read(name) for name in site.files if "pack" not in name}
    links = re.findall(r'href="../a/index.html#(.*?)"', files["a/index.html"].decode())
    assert links == ["1-2-what-is-it", "next", "next", "next"]
    found = json.dumps(json.loads(files["assets/search.json"]))
    assert all(words in found for words in ("Footnote", "Callout", "Fold Inside", "Clip"))
    book = zipfile.ZipFile(io.BytesIO(files["assets/a.zip"]))
    text = json.loads(book.read("a/a.ipynb"))["cells"][-1]["source"]
    assert r"From \$5 to \$6." in text and "<summary>Fold</summary>" in text and "Footnote" in text
    assert book.read("a/" + re.search(r'<video .*?src="(.*?)"', text)[1]) == b"clip"


# Each wraps a word, and hides none.
FORMS = [
    *("{}", "{}", "*{}*", "**{}**", "`{}`", "${}$", "$ {} $", "({})"),
    *("[{}]", "P({}|x)", "<b>{}</b>", "<!-- x -->{}", "$5 {}", "({} $)", "\\({}\\)", "[{}](#s)"),
    *("~~{}~~", "{} |", "a<b {}", "<td>{}", "</div>{}", "{}*2", "5% {}"),
]
STARTS = [
    *("", "", "\n", "- ", "  - ", "1. ", "> ", "### "),
    *("## ", "# ", "| ", "\t", "<p>", "|-|-|\n", "$$\n", "```\n", "- [ ] "),
]
lines = st.lists(
    st.tuples(st.sampled_from(STARTS), st.lists(st.sampled_from(FORMS), min_size=1, max_size=4)), max_size=8
)


@settings(max_examples=500)
@given(lines)
def test_no_word_is_lost_without_a_fault(written):
    words = (f"word{n}q" for n in itertools.count())
    text = "## S\n" + "\n".join(
        start + " ".join(f.format(next(words)) for f in forms) for start, forms in written
    )
    lesson, faults = parsed(text)
    if not faults:
        visible = unescape(re.sub(r"<[^<>]*>", " ", html_of(lesson))) + f" {lesson.title}"
        assert set(re.findall(r"word\d+q", text)) == set(re.findall(r"word\d+q", visible))


SCRAPS = [
    *"*_`$\\[]()<>{}|#!^%~=:-\n\n\t a1",
    *("$$", "```", "<!--", "-->", "[^a]", "[^a]: "),
    *("> ", "- ", "[x] ", "|-|", "![a](", "a.mp4)"),
    *("\\begin{align}", "\\end{align}", "\\label{a}", "\\ref{a}", "<details>", "</details>"),
    *("<pre>", "</pre>", "<img src=", "<video>", '<b title="', '">'),
    *("</b>", "<script>", '<data value="9"></data>', "[!NOTE]", "::: incremental\n", ":::"),
    *("重",),
]


@settings(max_examples=700)
@given(st.lists(st.sampled_from(SCRAPS), max_size=25).map("".join))
def test_any_text_gives_safe_html_or_faults_and_never_a_traceback(text):
    lesson, faults = parsed(f"## S\n{text}")
    assert all(1 <= fault.line <= text.count("\n") + 2 and fault.fix for fault in faults)
    if not faults:
        html = html_of(lesson)
        assert "<script" not in html and "\0" not in html
        assert html.count("<details") == html.count("</details>")
