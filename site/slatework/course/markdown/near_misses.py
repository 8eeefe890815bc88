"""What other tools write, and slips that Markdown would print as they stand, with the fault and its fix."""

import re

from markdown_it.rules_inline import StateInline

from .state import refuse

LITERAL = ", or put it in `backticks` to show it"
CALLOUT = "write a quote whose first line is `> [!NOTE]`, or TIP, IMPORTANT, WARNING or CAUTION, alone"
# Each starts at the start of a line or with punctuation, since those are the places where rules are tried.
NEAR_MISSES = {
    r"\{\s*\.(?:value|number|word|formula)\b": (
        "these attributes follow no code span",
        "write `expression`{.value}",
    ),
    r"\$\$": ("this `$$` has no partner", "close it with $$ before the next empty line"),
    r"\$ ?\\[A-Za-z]+": ("this `$` has no partner", r"close the maths with $, or write \$ for a dollar"),
    r"\\\[$|\\\((?= ?\\[A-Za-z])|\\begin\{(?!itemize|enumerate|tab|figure|center|doc)[^{}\n]*\}": (
        "this maths is not closed in its paragraph",
        "put it between $$ and $$, with no empty line inside",
    ),
    r"(?<![\w:])\\(?!end\b)[A-Za-z]{2,}\{": (
        "this is LaTeX outside maths",
        "put maths between dollar signs, and write the rest as Markdown" + LITERAL,
    ),
    r"^::[^:]": ("this marker has two colons", "write three"),
    r"^#{1,2}[A-Z]|^#{2,6}(?=[^\W\d])": (
        "this heading has no space after its #",
        "add one, or write \\# if it is not a heading",
    ),
    r"^\|? *+:?-++:? *+(?:\| *+:?-++:? *+)++\|?$|^\| *+:?-++:? *+\|$": (
        "this line does not fit the table's header above it",
        r"give both the same number of cells, and write \| for a bar in the text",
    ),
    r"^\[![A-Za-z]+\]": ("this is not a callout that Slatework knows", CALLOUT),
    r"^(?:!!!|\?\?\?\+?) +[a-z]+": ("this is a MkDocs admonition", f"{CALLOUT}, or use <details>"),
    r'^=== +"|^--8<--': ("this is a MkDocs tab or snippet", "put its text here, under a ### heading"),
    r"!\[\[[^\[\]\n]+\]\]": ("this is an Obsidian embed", "write ![What it shows](file.png)"),
    r"(?<![\w\]])\[\[[^\W\d][^\[\],\n]{2,}\]\](?![(\[])": (
        "this is a wiki link",
        "write [text](other-lesson.md)" + LITERAL,
    ),
    r"%%[^%]+%%(?![A-Za-z])|^%%(?=\s)|%%$": (
        "this is an Obsidian comment, which everyone would see",
        "write <!-- a comment -->, or use `::: notes`",
    ),
    r"(?<![\w=)\]])==[^\s=][^=\n]*(?<=\S)==(?![\w=])": (
        "this is another tool's highlight",
        "write <mark>text</mark>",
    ),
    r"\{\{[<%][^{}\n]*": (
        "this is a Hugo or Quarto shortcode",
        "write its content here: an image or a video is ![What it shows](file or address)",
    ),
    r"^\{%[^{}\n]*|\{%-? *(?:include|link|cite|post_url|end)[^{}\n]*|\{\{ *(?:site|page)\.|\{\{#\w+": (
        "this is a template tag, and lessons are not templates",
        "write its content here" + LITERAL,
    ),
    r"\{:+ ?[.#a-z/][^{}\n]*\}": (
        "these are kramdown attributes",
        "remove them; a quote that starts with `> [!NOTE]` makes a callout",
    ),
    r"\{#eq[-:][^{}\n]*\}|(?<!\w)@eq-\w+": (
        "this is Quarto's way to label an equation",
        r"write \label{name} inside the maths, and \eqref{name} in the text",
    ),
    r"(?<=[)\]])\{(?:[.#][A-Za-z]|[\w-]+=)[^{}\n]*\}": (
        "links and bracketed text take no attributes",
        "remove them",
    ),
    r"(?:\{[a-z:]{2,}\}|(?<!\w):[a-z_]{2,}:)(?=`)|^\([\w:-]+\)=$": (
        "this is a MyST or Sphinx role or target",
        "write a link as [text](#heading), and maths between dollar signs",
    ),
    r"\[-?@[A-Za-z][^\[\]\n]*\](?![(\[])|(?<!\w)@(?:fig|tbl|sec)-\w+|\\@ref\(": (
        "this is a Pandoc citation or cross-reference",
        "write a link, or a footnote: [^name], and a line `[^name]: the source`",
    ),
    r"\^\[\w+ [^\[\]]*\]": ("this is a Pandoc note", "write [^name], and a line `[^name]: the note`"),
    r"^\[\[?_?(?:TOC|toc)_?\]\]?$": (
        "this asks for a table of contents",
        "remove it: each lesson has an outline",
    ),
    r"(?<![^\s*(]):(?:\+1|[a-z][a-z0-9_]{2,}):(?![\w/`])": (
        "a name between colons is no emoji here",
        "type the emoji itself" + LITERAL,
    ),
}
FAULTS = list(NEAR_MISSES.values())
ANY = re.compile("|".join(f"({pattern})" for pattern in NEAR_MISSES), re.MULTILINE)
UNDEFINED_NOTE = re.compile(r"\[\^(\w+)\](?![(+*])")


def near_miss(state: StateInline, silent: bool) -> bool:
    if silent:
        return False
    if match := ANY.match(state.src, state.pos, state.posMax):
        return refuse(state, match.end(), silent, *FAULTS[(match.lastindex or 1) - 1])
    match = UNDEFINED_NOTE.match(state.src, state.pos, state.posMax)
    if match and f":{match[1]}" not in state.env.get("footnotes", {}).get("refs", {}):
        fix = f"add a line `{match[0]}: the note`{LITERAL}"
        return refuse(state, match.end(), silent, f"the footnote `{match[0]}` has no text", fix)
    return False
