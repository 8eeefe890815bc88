"""`steps`: a table or a numbered list, revealed a row at a time after a guess."""

from dataclasses import dataclass

from ..block import Block
from ..nodes import source_texts
from ..prose import read_prose
from ..tree import Blank, Prose


@dataclass(frozen=True)
class Row:
    cells: list[Prose]
    # A row with blanks is guessed in them. Any other is guessed in free text.
    has_blanks: bool


@dataclass(frozen=True)
class Steps:
    header: list[Prose]
    rows: list[Row]
    # The columns that are visible before the guess, and the rows that are worked in advance.
    given: int
    shown: int


def parse(block: Block) -> Steps | None:
    node = block.take_last("table", "ordered_list")
    if node is None:
        block.fault("there is nothing to step through", "add a table or a numbered list")
        return None
    block.identity.append(" ".join(source_texts([node])))
    header, written = [], [[item.children] for item in node.children]
    if node.type == "table":
        head, *body = (row for section in node.children for row in section.children)
        header = [block.prose(cell.children) for cell in head.children]
        written = [[cell.children for cell in row.children] for row in body]
    given, shown = block.count("given", int(len(header) > 1)), block.count("shown", 0)
    if shown >= len(written) or given >= max(len(header), 1):
        block.fault("nothing is left to guess", "add rows, or lower `shown` or `given`")
    rows = []
    for place, cells in enumerate(written):
        blanks: list[Blank] = []
        prose = [read_prose(block.reader, cell, blanks if place >= shown else None) for cell in cells]
        rows.append(Row(prose, bool(blanks)))
        block.blanks += blanks
    return Steps(header, rows, given, shown)
