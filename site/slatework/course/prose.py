"""Reads ordinary Markdown, attaching a tree node to each value, blank, formula, link, cell and figure."""

import re
from collections.abc import Iterable

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from .attributes import Attributes
from .fences import BLANK_MARK, Fence, read_fence
from .markdown import MARKDOWN
from .markdown.maths import REFERENCE
from .maths import read_maths
from .media import course_link, read_media, unwrap_thumbnails
from .nodes import key_of
from .reader import Reader
from .spans import read_span
from .tags import check_nesting, read_tag
from .tree import Blank, Cell, Code, Figure, Link, Prose

TASK = re.compile(r"\[([ xX])\](?:\s+|$)")
OWN_ID = re.compile(r"\s+\{#([\w:.-]+)\}$")


def read_prose(reader: Reader, nodes: Iterable[Node], blanks: list[Blank] | None = None) -> Prose:
    """Blanks are allowed only where the caller gives a list to collect them in."""
    tokens = [token for node in nodes for token in node.to_tokens()]
    return read_blocks(reader, tokens, blanks) + read_footnotes(reader)


def read_blocks(reader: Reader, tokens: list[Token], blanks: list[Blank] | None) -> Prose:
    line = 1
    for place, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else line
        if token.type == "inline":
            read_inline(reader, token, line, blanks)
        elif token.type == "math_block":
            read_formula(reader, token, line)
        elif token.type == "fence" and "node" not in token.meta:
            read_code(reader, token, line)
        elif token.type == "code_block":
            token.meta["node"] = Fence("", None, Attributes(), Code(token.content.rstrip("\n"), line))
        elif token.type == "heading_open":
            read_subheading(reader, tokens[place + 1])
        elif token.type == "list_item_open" and tokens[place + 1].type == "paragraph_open":
            read_task(token, tokens[place + 2])
        elif token.type == "marker":
            reader.fault(line, "`:::` is inside a list or a quote", "start it at the left margin")
    check_nesting(reader, tokens)
    return [token for token in tokens if token.type != "unshown"]


def read_footnotes(reader: Reader) -> Prose:
    """The notes that have been cited since the last were shown."""
    shown: dict[int, Prose] = {}
    while marks := reader.footnotes.waiting:
        reader.footnotes.waiting = []
        for mark in marks:
            note = reader.footnotes.notes[mark.meta["label"]]
            if not note.read:
                note.read, note.tokens = True, read_blocks(reader, note.tokens, None)
            shown[mark.meta["id"] + 1] = note.tokens
    if not shown:
        return []
    tokens = [Token("notes_open", "ol", 1, attrs={"class": "footnotes"}, block=True)]
    for number, text in sorted(shown.items()):
        tokens += [Token("note_open", "li", 1, attrs={"value": number}), *text, Token("note_close", "li", -1)]
    return [*tokens, Token("notes_close", "ol", -1, block=True)]


def read_subheading(reader: Reader, inline: Token) -> None:
    """A link to a `###` heading opens its slide."""
    last = (inline.children or [inline])[-1]
    if last.type == "text" and (match := OWN_ID.search(last.content)):
        last.content = last.content[: match.start()]
        reader.add_anchor(match[1])
    reader.add_anchor(inline)


def read_task(item: Token, inline: Token) -> None:
    """`- [x] done`. The parser leaves the box in the text, where a `choice` looks for it first."""
    children = inline.children or []
    if TASK.match(inline.content) and children and (match := TASK.match(children[0].content)):
        children[0].content = children[0].content[match.end() :]
        children.insert(0, Token("task_box", "", 0, meta={"done": match[1] != " "}))
        item.attrJoin("class", "task")


def read_text(reader: Reader, text: str, line: int) -> Prose:
    """Inline Markdown that comes from a heading, an attribute or a comment."""
    tokens = MARKDOWN.parseInline(text, reader.env)
    for token in tokens:
        read_inline(reader, token, line, None)
    return tokens if text else []


def read_formula(reader: Reader, token: Token, line: int) -> None:
    if REFERENCE.fullmatch(token.content.strip()) and token.type == "math_inline":
        token.type, token.meta["node"] = "equation_ref", Link("", line)
        reader.lesson.links.append(token.meta["node"])
        reader.equations.links.append((token, token.meta["node"]))
    elif maths := read_maths(reader, token.content, token.type != "math_inline", line):
        token.meta["node"] = maths
        if maths.display and token.type == "math_inline":
            token.type = "math_inline_double"
    else:
        token.type = "unshown"


def read_inline(reader: Reader, inline: Token, line: int, blanks: list[Blank] | None) -> None:
    unwrap_thumbnails(inline.children or [])
    for token in inline.children or []:
        if token.type == "fault":
            reader.fault(line, token.meta["problem"], token.meta["fix"])
        elif token.type.startswith("math_inline"):
            read_formula(reader, token, line)
        elif token.type == "image":
            read_media(reader, token, line)
        elif token.type == "link_open" and (link := course_link(reader, str(token.attrs["href"]), line)):
            token.meta["node"] = link
        elif token.type == "html_inline":
            read_tag(reader, token, line)
        elif token.type == "footnote_ref":
            reader.footnotes.waiting.append(token)
        elif token.type == "code_inline" and token.info:
            node = token.meta["node"] = read_span(reader, token.content, token.info, line)
            if isinstance(node, Blank) and blanks is not None:
                blanks.append(node)
            elif isinstance(node, Blank):
                fix = "put it in the question of a `fill`, `predict` or `steps`, or use {.value} to show it"
                reader.fault(line, "nothing would check this blank", fix)
        line += token.content.count("\n") + token.type.endswith("break")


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
