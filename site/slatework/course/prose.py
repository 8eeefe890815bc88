"""Reads ordinary Markdown, attaching a tree node to each value, blank, formula, link, cell and figure."""

import re
from collections.abc import Iterable
from urllib.parse import unquote

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from .fences import BLANK_MARK, read_fence
from .markdown import MARKDOWN
from .maths import read_maths
from .nodes import key_of
from .reader import Reader
from .spans import read_span
from .tree import Blank, Cell, Figure, Link, Prose

ELSEWHERE = re.compile(r"[a-z][a-z0-9+.-]*:|//", re.IGNORECASE)
# What other dialects write, and slips that Markdown would print as they stand, with the fault and its fix.
NEAR_MISSES = {
    r"\{\s*\.(value|number|word|formula)\b": (
        "these attributes follow no code span",
        "write `expression`{.value}",
    ),
    r"(?<!\\)\$\$": ("this `$$` has no partner", "close it with $$ before the next empty line"),
    r"^::[^:]": ("this marker has two colons", "write three"),
    r"^#{1,2}[A-Z]": (
        "this heading has no space after its #",
        "add one, or write \\# if it is not a heading",
    ),
    r"(?<!\\)<!--": ("this comment is not closed in its paragraph", "give a long comment lines of its own"),
    r"\\\(.*\\\)|\\\[(.*[\\^_=].*\\\]|$)|\\begin\{": (
        "this maths has no dollar signs",
        "put it between $ or $$",
    ),
    r"\)\{[^}]*=": ("images and links take no attributes", "remove them; an image is fitted to the slide"),
    r"\[\^\w+\]": ("there are no footnotes", "put the note in the text"),
}
ANY_NEAR_MISS = re.compile("|".join(NEAR_MISSES), re.MULTILINE)


def read_prose(reader: Reader, nodes: Iterable[Node], blanks: list[Blank] | None = None) -> Prose:
    """Blanks are allowed only where the caller gives a list to collect them in."""
    tokens = [token for node in nodes for token in node.to_tokens()]
    line = 1
    for token in tokens:
        line = token.map[0] + 1 if token.map else line
        if token.type == "inline":
            read_inline(reader, token, line, blanks)
        elif token.type == "math_block":
            token.meta["node"] = read_maths(reader, token.content, True, line)
        elif token.type == "fence" and "node" not in token.meta:
            read_code(reader, token, line)
        elif token.type == "marker":
            reader.fault(line, "`:::` is inside a list or a quote", "start it at the left margin")
    return [token for token in tokens if token.type != "unshown"]


def read_text(reader: Reader, text: str, line: int) -> Prose:
    """Inline Markdown that comes from an attribute or a comment."""
    tokens = MARKDOWN.parseInline(text)
    for token in tokens:
        read_inline(reader, token, line, None)
    return tokens if text else []


def read_inline(reader: Reader, inline: Token, line: int, blanks: list[Blank] | None) -> None:
    first_line = line
    for token in inline.children or []:
        if token.type in ("softbreak", "hardbreak"):
            line += 1
        elif token.type.startswith("math_inline"):
            token.meta["node"] = read_maths(reader, token.content, token.type.endswith("double"), line)
            line += token.content.count("\n")
        elif token.type in ("link_open", "image"):
            read_link(reader, token, line)
        elif token.type == "code_inline" and token.info:
            node = token.meta["node"] = read_span(reader, token.content, token.info, line)
            if isinstance(node, Blank) and blanks is not None:
                blanks.append(node)
            elif isinstance(node, Blank):
                fix = "put it in the question of a `fill`, `predict` or `steps`, or use {.value} to show it"
                reader.fault(line, "nothing would check this blank", fix)
    ordinary = ordinary_text(inline)
    for offset, text in enumerate(ordinary.split("\n") if ANY_NEAR_MISS.search(ordinary) else []):
        for pattern, fault in NEAR_MISSES.items():
            if re.search(pattern, text):
                reader.fault(first_line + offset, *fault)


def ordinary_text(inline: Token) -> str:
    """The source without its code, maths and comments, line for line."""
    text = inline.content
    for token in inline.children or []:
        if token.type.startswith(("code_inline", "math_inline", "html_inline")):
            source = token.markup + token.content + token.markup
            text = text.replace(f"{{{token.info}}}", "", 1) if token.info else text
            text = text.replace(source, "x" + "\n" * source.count("\n"), 1)
    return text


def read_link(reader: Reader, token: Token, line: int) -> None:
    target = str(token.attrs["src" if token.type == "image" else "href"])
    if target.startswith("attachment:"):
        reader.fault(
            line, "this image is still inside its notebook", "save it as a file in the course folder"
        )
    elif not ELSEWHERE.match(target):
        token.meta["node"] = Link(unquote(target), line)
        reader.lesson.links.append(token.meta["node"])
    elif token.type == "image" and not target.startswith("data:"):
        reader.fault(line, "pages load nothing from other hosts", "save the image in the course folder")


def read_code(reader: Reader, token: Token, line: int) -> None:
    fence = token.meta["node"] = read_fence(token, reader.at(line))
    code, attributes = fence.code, fence.attributes
    if fence.language == "python" and (mark := BLANK_MARK.search(code.text)):
        fix = "put it in a plain `python` fence inside `::: fill`"
        reader.fault(
            code.line + code.text.count("\n", 0, mark.start()), "nothing would check this blank", fix
        )
    if fence.role == "setup":
        (reader.scope.own_hidden if "hidden" in attributes.words else reader.scope.own).append(code)
        token.type = "unshown"
    elif fence.role == "assert":
        reader.job("prove_assumption", line, {"code": code}, code=code.text, earlier=[], raises=False)
        token.type = "unshown"
    elif fence.role == "run":
        earlier = reader.earlier(attributes.values.get("continues"), line)
        reader.job(
            "prove_cell",
            line,
            {"code": code},
            code=code.text,
            earlier=[{"solution": exercise.detail.solution} for exercise in earlier],
            raises="raises" in attributes.words,
        )
        reader.lesson.live_code.append(code.text)
        id = attributes.id or reader.new_id(f"{reader.slide_id}-code")
        token.meta["node"] = Cell(
            id, code.text, key_of("run", code.text), earlier, "raises" in attributes.words
        )
        reader.lesson.cells.append(token.meta["node"])
    elif fence.role == "figure":
        caption = read_text(reader, attributes.values.get("caption", ""), line)
        if not caption:
            reader.fault(line, "this figure has no description", 'add caption="What it shows"')
        token.meta["node"] = Figure(reader.job("figure", line, {"code": code}, code=code.text), caption)
    elif fence.role:
        others = {"inputs": " or a `fill` with code", "mistake": " or an activity with blanks"}
        home = "an `exercise`" + others.get(fence.role, "")
        reader.fault(
            line, f"a `{fence.role}` fence does nothing here", f"it belongs in {home}, above any `###`"
        )
