"""Rules for whole lines: `:::` markers, comments, indented code, and what a paragraph holds together."""

import re

from markdown_it.rules_block import StateBlock

from .state import CODE_SPAN, line_text

# Indenting leaves these what they are.
MARKUP = re.compile(r"```|~~~|:::|\$\$|\\\[|\\begin|[-*+>] |\d+[.)] |[<|]|!\[|\[\^")
OPENER = re.compile(rf"{CODE_SPAN}|(?P<open>\$\$|<!--|(?<!\\)\\\[|\\begin\{{[a-zA-Z]+\*?\}})|\\.")
CLOSERS = {"$$": "$$", "<!--": "-->", "\\[": "\\]"}
UNDERLINE = re.compile(r"=+|-+")
MAX_HELD_LINES = 100


def marker(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`::: kind {#id}` or `:::`. Pairing them up later lets an unclosed one be reported."""
    text = line_text(state, line)
    if not text.startswith(":::"):
        return False
    if not silent:
        token = state.push("marker", "", 0)
        token.info, token.map = text.strip(": \t"), [line, line + 1]
        state.env["in_block"] = bool(token.info)
        state.line = line + 1
    return True


def comment(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`<!-- ... -->` at the start of a line is left out, and may run over empty lines."""
    position, last = state.bMarks[line] + state.tShift[line], line
    while state.src.startswith("<!--", position) and position + 2 <= state.env["comments_end"]:
        position = state.src.index("-->", position + 2) + 3
        while last < end and state.eMarks[last] < position:
            last += 1
        if last == end:
            return False
        while state.src[position : position + 1] in (" ", "\t"):
            position += 1
    more = position < state.eMarks[last]
    if position == state.bMarks[line] + state.tShift[line] or (more and last == line):
        return False
    if not silent:
        state.line = last if more else last + 1
        if more:
            state.bMarks[last], state.tShift[last], state.sCount[last] = position, 0, state.blkIndent
    return True


def indented_code(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Four spaces make code, except in a `:::` block or in HTML, which people indent to show nesting."""
    indent = state.blkIndent + 4
    if state.sCount[line] < indent or state.env.get("in_block") or MARKUP.match(line_text(state, line)):
        return False
    above = next((text for n in range(line - 1, -1, -1) if (text := line_text(state, n))), "")
    if line == 0 or not state.isEmpty(line - 1) or not above or re.search(r"<[^<>]*>$", above):
        return False
    last = line
    for n in range(line, end):
        if not state.isEmpty(n):
            if state.sCount[n] < indent:
                break
            last = n
    token = state.push("code_block", "code", 0)
    token.content, token.map = state.getLines(line, last + 1, indent, True), [line, last + 1]
    state.line = last + 1
    return True


def closing_place(state: StateBlock, closer: str, line: int, column: int, end: int) -> tuple[int, int] | None:
    for n in range(line, min(end, line + MAX_HELD_LINES)):
        text = line_text(state, n)
        if not text or text.startswith((":::", "```")):
            break
        if (found := text.find(closer, column if n == line else 0)) >= 0:
            return n, found + len(closer)
    return None


def keep_together(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """Keeps a line of maths or of a comment, such as `+ b` or `=`, from ending the paragraph it is in.

    It makes no token. It counts such lines as deeply indented, which the paragraph rules read on past.
    """
    interrupters = state.md.block.ruler.getRules("paragraph")
    parent, state.parentType = state.parentType, "paragraph"
    column = 0
    while True:
        if not (match := OPENER.search(line_text(state, line), column)):
            line, column = line + 1, 0
            if line >= end or state.isEmpty(line) or UNDERLINE.fullmatch(line_text(state, line)):
                break
            ordinary = 0 <= state.sCount[line] < state.blkIndent + 4
            if ordinary and any(rule(state, line, end, True) for rule in interrupters):
                break
        elif opener := match["open"]:
            closer = CLOSERS.get(opener) or opener.replace("begin", "end")
            if not (place := closing_place(state, closer, line, match.end(), end)):
                break
            for held in range(line + 1, place[0] + 1):
                state.sCount[held] = state.blkIndent + 4
            line, column = place
        else:
            column = match.end()
    state.parentType = parent
    return False
