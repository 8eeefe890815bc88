"""Finds the table among a file's rows: its header, its index, and the lines around it that are not data."""

from dataclasses import dataclass, field
from itertools import pairwise, takewhile

from .choices import Json, Question, TableProblem, about_rows
from .header import (
    commonest,
    count_levels,
    find_start,
    is_remark,
    joined,
    names_only_the_index,
    signs_of_names,
    unique_names,
    width_of,
)
from .numbers import is_word, looks_numeric
from .records import SAMPLE_ROWS, Grid, Row, check_size, filled
from .wording import lines_named, quoted

MOST_OVERLONG = 200
NAMES = "the names of the columns"


@dataclass
class Layout:
    start: int
    has_header: bool
    # As the file has them, blank or repeated. The lowest level is the last row of a header that has several.
    written: list[str] = field(default_factory=list)
    lowest: list[str] = field(default_factory=list)
    names: list[str] = field(default_factory=list)
    # How many columns at the left are an index.
    index: int = 0
    # The rows of the table, all as wide as it is, and why some are not used unless the student says so.
    rows: list[Row] = field(default_factory=list)
    left_out: dict[int, str] = field(default_factory=dict)
    # By line, what each row that is no part of the table is instead, and its cells.
    aside: dict[int, tuple[str, list[str]]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)
    questions: list[Question] = field(default_factory=list)

    def set_aside(self, rows: list[Row], why: str) -> None:
        self.aside |= {line: (why, row) for line, row in rows}


def take_header(layout: Layout, rows: list[Row]) -> list[Row]:
    """Returns the rows below it."""
    count = count_levels(rows)
    levels = [row for _, row in rows[:count]]
    layout.written, layout.lowest = joined(levels), levels[-1]
    # Under a header of several rows, pandas names the index on a row of its own.
    if count > 1 and names_only_the_index(below := rows[count][1]):
        layout.index = filled(below)
        layout.written[: layout.index] = below[: layout.index]
        count += 1
    elif count > 1 and len({level[0].strip() for level in levels} - {""}) == count:
        # Where the index has no name, the names of the levels stand above it.
        layout.written[0] = ""
    layout.set_aside(rows[:count], NAMES)
    if count > 1:
        layout.notes.append(f"The names of the columns are put together from {count} lines.")
    elif any(map(looks_numeric, levels[0])):
        layout.notes.append(f"Line {layout.start} is read as {NAMES}, though it holds numbers.")
    return rows[count:]


def make_room_for_index(layout: Layout, body: list[Row], width: int, separator: str) -> None:
    """R's write.table gives its index no place in the header, which is therefore one cell short."""
    named, sample = len(layout.written), [row for _, row in body[:SAMPLE_ROWS]]
    if named >= width or all(width_of(row) <= named for row in sample):
        return
    firsts = [row[0] for row in sample]
    are_names = len(set(firsts)) == len(firsts) and all(c.isdecimal() or not looks_numeric(c) for c in firsts)
    # Numbers that were split at their decimal commas leave nothing but whole ones.
    may_be_split = separator == "," and all(cell.strip(" -").isdecimal() for row in sample for cell in row)
    if width > named + 1 or not are_names or may_be_split:
        raise TableProblem(
            f"The header has {named} names, and the rows have {width} cells. Name every column, or, "
            "if commas are both the separator and the decimal mark, save the file with semicolons."
        )
    layout.written, layout.lowest = ["", *layout.written], ["", *layout.lowest]


def ask_about_overlong(layout: Layout, overlong: list[Row], width: int) -> None:
    lines = [line for line, _ in overlong]
    fact = f"Line {lines[0]} has {width_of(overlong[0][1])} cells, where the other rows have {width}."
    if len(lines) > MOST_OVERLONG:
        raise TableProblem(f"{fact} A cell that holds the separator needs quotation marks around it.")
    layout.left_out |= dict.fromkeys(lines, "too many cells")
    more = f" Too many on {lines_named(lines[1:])} as well." if lines[1:] else ""
    text = f"{fact}{more} If a cell was split in two, those after it are in the wrong columns."
    leave = "Leave the row out" if len(lines) == 1 else "Leave those rows out"
    layout.questions.append(about_rows(text, lines, leave, "Ignore the extra cells"))


def ask_about_second_table(layout: Layout, last_line: int) -> None:
    """A second table begins after an empty line, with a row of words, and goes on with numbers."""
    for ((before, _), (line, row)), (_, after) in zip(pairwise(layout.rows), layout.rows[2:], strict=False):
        words = line > before + 1 and not any(map(looks_numeric, row)) and sum(map(is_word, row)) > 1
        if words and any(map(looks_numeric, after)):
            text = f"Line {line}, {quoted(', '.join(filter(None, row)))}, may be the start of another table."
            answers = [("It is all one table", last_line), (f"Stop at line {before}", before)]
            layout.questions.append(Question(text, [(label, {"end": end}) for label, end in answers]))
            return


def read_layout(grid: Grid, choices: Json) -> Layout:
    if not grid.rows:
        raise TableProblem("The file is empty.")
    if "start" in choices:
        start = min(sum(line < choices["start"] for line, _ in grid.rows), len(grid.rows) - 1)
    else:
        start = find_start(grid)
    end = max(start + 1, sum(line <= choices["end"] for line, _ in grid.rows)) if "end" in choices else None
    rows = grid.rows[start:end]
    line, first = rows[0]
    signs = signs_of_names(first, rows[1:])
    layout = Layout(line, choices.get("header", signs > 1))
    layout.set_aside(grid.rows[:start], "above the table")
    layout.set_aside(grid.rows[start + len(rows) :], "below the table")
    if signs == 1 and "header" not in choices:
        text = f"Is line {line}, {quoted(', '.join(first))}, a row of data or {NAMES}?"
        layout.questions.append(Question(text, [("Data", {"header": False}), ("Names", {"header": True})]))
    if layout.has_header:
        rows = take_header(layout, rows)
    else:
        layout.notes.append("The first row is read as data, so the columns are numbered.")

    body = []
    for line, row in rows:
        if is_remark(row):
            layout.aside[line] = ("a remark, not a row of data", row)
        elif layout.has_header and row == first:
            layout.aside[line] = ("the header again", row)
        else:
            body.append((line, row))
    named = width_of(layout.written if layout.has_header else first)
    width = max(named, commonest([len(row) for _, row in body[:SAMPLE_ROWS]]))
    check_size(len(body) * width, width)
    if layout.has_header:
        make_room_for_index(layout, body, width, grid.separator)
        unnamed = len(list(takewhile(lambda name: not name.strip(), layout.written)))
        layout.index = max(layout.index, unnamed)
    layout.names = unique_names(layout.written, width)
    layout.rows = [(line, row if len(row) == width else [*row, *[""] * width][:width]) for line, row in body]

    if overlong := [(line, row) for line, row in body if len(row) > width and width_of(row) > width]:
        ask_about_overlong(layout, overlong, width)
    if "end" not in choices:
        ask_about_second_table(layout, grid.rows[-1][0])
    if short := [line for line, row in body if len(row) < named]:
        layout.notes.append(f"Too few cells on {lines_named(short)}: the last ones are taken to be missing.")
    if grid.separator and (spread := [line for line, row in body if "\n" in "".join(row)]):
        layout.notes.append(f"Quotation marks join {lines_named(spread)} to what follows, as one row.")
    return layout
