"""The Markdown dialect: CommonMark with tables, `$` maths, `:::` markers and attributes on code spans."""

import re

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.token import Token
from mdit_py_plugins.dollarmath import dollarmath_plugin
from mdit_py_plugins.dollarmath.index import math_block_dollar

INTERRUPTS = ["paragraph", "reference", "blockquote", "list"]
SPAN_ATTRIBUTES = re.compile(
    r""" ?\{(\s*(?:\.|(?=(?:value|number|word|formula)\b))(?:"[^"\n]*"|[^}\n])*)\}"""
)
POWER = re.compile(r"(?<=[\w)\]])\*\*?(?=[\w(\[-])")
SPANS = re.compile(r"(`+)[^`\n]+\1|(?<!\\)\$(?=\S)[^$\n]+(?<=\S)\$(?!\d)")
HIDDEN_BAR = "\ue000"


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]]


def marker(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`::: kind {#id}` or `:::`. Pairing them up later lets an unclosed one be reported."""
    text = line_text(state, line)
    if not text.startswith(":::"):
        return False
    if not silent:
        token = state.push("marker", "", 0)
        token.info, token.map = text.strip(": "), [line, line + 1]
        state.line = line + 1
    return True


def comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`<!-- ... -->` on lines of its own is left out."""
    if not line_text(state, line).startswith("<!--"):
        return False
    last = next((n for n in range(line, end) if "-->" in line_text(state, n)), None)
    if last is None or not line_text(state, last).endswith("-->"):
        return False
    if not silent:
        state.line = last + 1
    return True


_display_maths = math_block_dollar(allow_labels=False)


def display_maths(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The plugin's `$$` rule, made able to start directly under a line of text."""
    before = (state.line, len(state.tokens))
    found = _display_maths(state, line, end, False)
    if silent:
        state.line = before[0]
        del state.tokens[before[1] :]
    return found


def span_attributes(state: StateInline, silent: bool) -> bool:
    """`{.class key="value"}` straight after a code span."""
    if state.pending or not state.tokens or state.tokens[-1].type != "code_inline":
        return False
    match = SPAN_ATTRIBUTES.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    if not silent:
        state.tokens[-1].info = match[1]
    state.pos = match.end()
    return True


def arithmetic(state: StateInline, silent: bool) -> bool:
    """The stars in `a**2 + b*c` stay stars, unless they close emphasis that is open."""
    match = POWER.match(state.src, state.pos, state.posMax)
    if not match:
        return False
    stars = [delimiter for delimiter in state.delimiters if delimiter.marker == ord("*")]
    if sum(d.open and not d.close for d in stars) > sum(d.close for d in stars):
        return False
    if not silent:
        state.pending += match[0]
    state.pos = match.end()
    return True


def dialect() -> MarkdownIt:
    # Indented code is off, so that the inside of an activity may be indented.
    md = MarkdownIt("commonmark", {"html": True, "typographer": True})
    md.enable(["table", "strikethrough", "smartquotes"])
    md.disable(["code", "html_block"])
    md.use(dollarmath_plugin, allow_space=False, allow_digits=False, double_inline=True)
    md.block.ruler.at("math_block", display_maths, {"alt": INTERRUPTS})
    md.block.ruler.before("table", "marker", marker, {"alt": INTERRUPTS})
    md.block.ruler.before("table", "comment", comment, {"alt": INTERRUPTS})
    md.inline.ruler.before("text", "span_attributes", span_attributes)
    md.inline.ruler.before("emphasis", "arithmetic", arithmetic)
    md.core.ruler.before("block", "hide_bars", lambda state: setattr(state, "src", hide_bars(state.src)))
    md.core.ruler.before("inline", "restore_bars", lambda state: restore_bars(state.tokens))
    return md


def hide_bars(text: str) -> str:
    """Keeps a `|` inside maths or a code span from ending a table cell."""

    def hide(match: re.Match[str]) -> str:
        # In a code span, an escaped bar is the table syntax for a plain one.
        return re.sub(r"(?<!\\)\|" if match[1] else r"\|", HIDDEN_BAR, match[0])

    return SPANS.sub(hide, text)


def restore_bars(tokens: list[Token]) -> None:
    for token in tokens:
        token.content = token.content.replace(HIDDEN_BAR, "|")
        token.info = token.info.replace(HIDDEN_BAR, "|")


MARKDOWN = dialect()
