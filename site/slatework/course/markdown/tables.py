"""Keeps a `|` in code, in maths or in `P(A|B)` from ending a table's cell, and finds cells with no column."""

import re
from collections.abc import Iterator

from markdown_it.rules_block.table import escapedSplit
from markdown_it.rules_core import StateCore

from .maths import maths_at
from .state import CODE_SPAN, refuse_line

# The parser has already replaced any that the author wrote.
HIDDEN_BAR = "\0"
RULE = re.compile(r"(?=.*\|)[\s>]*+\|?\s*+:?-++:?\s*+(?:\|\s*+:?-++:?\s*+)*+\|?\s*+")
SPAN = re.compile(rf"(?P<code>{CODE_SPAN})|\$|\\.")
BRACKETS = re.compile(r"\([^()]*\)|\[[^\[\]]*\]|\{[^{}]*\}")
PLAIN_BAR = re.compile(r"(?<!\\)\|")


def cells(row: str) -> list[str]:
    found = escapedSplit(row.lstrip("> \t").rstrip())
    return found[(found[0] == "") : len(found) - (found[-1] == "")]


def hidden_in_spans(row: str, maths: bool = True, spaced: bool = True) -> str:
    pieces, done, position = [], 0, 0
    while match := SPAN.search(row, position):
        start, position = match.span()
        if match["code"]:
            # In a code span, an escaped bar is the table syntax for a plain one.
            span = PLAIN_BAR.sub(HIDDEN_BAR, match[0])
        elif maths and (found := maths_at(row, start, len(row), spaced)):
            span, position = row[start : found.end].replace("|", HIDDEN_BAR), found.end
        else:
            continue
        pieces += [row[done:start], span]
        done = position
    return "".join([*pieces, row[done:]])


def readings(row: str) -> Iterator[str]:
    """The row with the bars hidden that may be text, likeliest first."""
    yield (usual := hidden_in_spans(row))
    yield BRACKETS.sub(lambda match: PLAIN_BAR.sub(HIDDEN_BAR, match[0]), usual)
    yield hidden_in_spans(row, spaced=False)
    yield hidden_in_spans(row, maths=False)


def hide_bars(state: StateCore) -> None:
    lines = state.src.split("\n")
    overfull = state.env["overfull_rows"] = {}

    def fit(n: int, columns: int) -> None:
        row = lines[n]
        lines[n] = next((each for each in readings(row) if len(cells(each)) == columns), next(readings(row)))
        if "".join((found := cells(lines[n]))[columns:]).strip():
            overfull[n] = (len(found), columns)

    columns = 0
    for n, line in enumerate(lines):
        if not line.strip("> \t"):
            columns = 0
        elif n and RULE.fullmatch(line):
            fit(n - 1, columns := len(cells(line)))
        elif columns:
            fit(n, columns)
    state.src = "\n".join(lines)


def restore_bars(state: StateCore) -> None:
    for token in state.tokens:
        token.content = token.content.replace(HIDDEN_BAR, "|")
        token.info = token.info.replace(HIDDEN_BAR, "|")
        if token.type == "tr_open" and token.map and (counts := state.env["overfull_rows"].get(token.map[0])):
            problem = "this row has {} cells, and the table has {} columns".format(*counts)
            refuse_line(state.env, token.map[0], problem, r"add a column, or write \| for a bar in the text")
