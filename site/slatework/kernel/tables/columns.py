"""Reads each column's cells: whether they are numbers, and with which decimal mark."""

import re
from contextlib import suppress
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any

import numpy as np

from .choices import Question
from .layout import Layout
from .numbers import (
    MARKS,
    Mark,
    is_missing,
    looks_numeric,
    marks_shown,
    readings,
    reads_both_ways,
    symbols_in,
)
from .records import SAMPLE_ROWS
from .wording import quoted

DATE = re.compile(
    r"\s*(\d{4}[-/.]\d\d?([-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?:\d\d|\d\d?[- ][A-Za-z]{3,9}[- ]\d)"
)
YEAR, MONTH = r"(?:19|20)\d\d", r"(0[1-9]|1[0-2])"
# Dates that can be read as numbers: 20240301, 2024.03 and 3.2024. The group is the month.
NUMERIC_DATE = re.compile(rf"{YEAR}{MONTH}[0-3]\d|{YEAR}\.{MONTH}|(0?[1-9]|1[0-2])\.{YEAR}")
ID_NAME = re.compile(r"(?i:(.*[\W_])?id|index|level_\d|row|rownames|n[or]\.?|#|unnamed.*)|.*[a-z](Id|ID)")
DATE_NAME = re.compile(r"(.*[\W_])?(date|datetime|timestamp)", re.IGNORECASE)
ZERO_PADDED = re.compile(r"\s*0\d+\s*")


@dataclass
class Column:
    name: str
    place: int
    cells: list[str]
    # "number", or why it is not analysed unless the student asks. `account.LEFT_OUT` has the reasons.
    kind: str
    has_numbers: bool
    # The decimal marks that its own cells show, and the one by which to read those that show none.
    shown: frozenset[Mark] = frozenset()
    mark: Mark = "."
    # A cell whose value depends on that, unless the column's other cells leave no doubt.
    doubtful: str | None = None
    # Whether the student has yet to be asked which it is.
    is_open: bool = False

    @cached_property
    def values(self) -> Any:
        """Its numbers, with nan for a cell that is missing or unreadable."""
        if (plain := plain_numbers(self.cells, self.mark)) is not None:
            return plain
        found = map(readings, self.cells)
        return np.array([each.get(self.mark, next(iter(each.values()), np.nan)) for each in found])

    @cached_property
    def symbols(self) -> str:
        return " and ".join(sorted(symbols_in(self.cells)))

    @property
    def usable(self) -> bool:
        return self.has_numbers and self.kind != "constant"


def plain_numbers(cells: list[str], mark: Mark) -> Any:
    """The usual case, quickly: None unless every cell is missing or a bare number with this mark."""
    text = "".join(cells)
    if "_" in text or ("," if mark == "." else ".") in text:
        return None
    pointed = cells if mark == "." else [cell.replace(",", ".") for cell in cells]
    # Most columns have no gaps, and looking for them takes longer than reading the numbers.
    for attempt in (pointed, ("nan" if is_missing(cell) else cell for cell in pointed)):
        with suppress(ValueError):
            values = np.fromiter(map(float, attempt), float, len(cells))
            return np.where(np.isfinite(values), values, np.nan)
    return None


def are_dates(cells: list[str]) -> bool:
    """Prices such as 1.1985 and 1.2004 fit the pattern too, but their "month" never changes."""
    months = {match and match[match.lastindex or 0] for match in map(NUMERIC_DATE.fullmatch, cells[:12])}
    if None in months or (len(months) == 1 and "." in cells[0] and cells[0][0] != "0"):
        return False
    return all(map(NUMERIC_DATE.fullmatch, cells))


def kind_of(name: str, present: list[str], numbers: list[str]) -> str:
    if not present:
        return "empty"
    if 2 * len(numbers) <= len(present):
        return "date" if 2 * sum(bool(DATE.match(cell)) for cell in present) > len(present) else "text"
    if DATE_NAME.fullmatch(name) or are_dates(numbers):
        return "serial"
    whole = all(cell.strip().removesuffix(".0").isdecimal() for cell in numbers)
    return (
        "id" if whole and (ID_NAME.fullmatch(name) or any(map(ZERO_PADDED.fullmatch, numbers))) else "number"
    )


def read_column(name: str, place: int, cells: list[str]) -> Column:
    present = [cell for cell in cells[:: max(1, len(cells) // SAMPLE_ROWS)] if not is_missing(cell)]
    present = present or [cell for cell in cells if not is_missing(cell)]
    numbers = list(filter(looks_numeric, present))
    column = Column(name, place, cells, kind_of(name, present, numbers), bool(numbers))
    text = "".join(cells) if numbers else ""
    used = {mark for mark, wide in zip(MARKS, "．，", strict=True) if mark in text or wide in text}
    if used:
        # Where just one of the two characters occurs, the first cell that shows its meaning settles it.
        column.shown = frozenset(islice(marks_shown(cells), 1 if len(used) == 1 else None))
        if len(column.shown) == 1:
            (column.mark,) = column.shown
        if len(used) > 1 or not column.shown:
            column.doubtful = next(filter(reads_both_ways, cells), None)
    return column


def numbers_the_rows(cells: list[str]) -> bool:
    return all(map(str.isdecimal, cells)) and len(set(cells)) == len(cells)


def settled_mark(column: Column, table: set[Mark], separator: str) -> Mark | None:
    """How to read a cell such as 1,250, if the file shows it. A column's own cells outrank the table's."""
    if column.shown:
        return column.mark if len(column.shown) == 1 else None
    has_point = "." in (column.doubtful or "")
    # Semicolons go with decimal commas, so there a point in another column may be a date's or a version's.
    if len(table) == 1 and (has_point or table == {","} or separator != ";"):
        return next(iter(table))
    # Spreadsheets that write points between thousands separate their cells by semicolons or tabs.
    return "." if has_point and not table and separator in (",", "|", " ") else None


def question_of_mark(column: Column, cell: str) -> Question:
    found = readings(cell)
    answers = [(f"{'Decimals' if m in cell else 'Thousands'}: {found[m]:.12g}", {"mark": m}) for m in MARKS]
    return Question(f"What does {cell.strip()} mean in {quoted(column.name)}?", answers, column=column.name)


def read_columns(layout: Layout, separator: str, chosen: str | None) -> tuple[list[Column], list[Question]]:
    """The columns, and for each whose decimal mark is open, the question that settles it for them all."""
    by_column = list(zip(*(row for _, row in layout.rows), strict=True)) or [()] * len(layout.names)
    columns = [
        read_column(name, place, list(cells))
        for place, (name, cells) in enumerate(zip(layout.names, by_column, strict=True))
    ]
    # A separator at the end of every line leaves a column with no name and nothing in it.
    columns = [c for c in columns if (c.kind, c.name) != ("empty", f"Column {c.place + 1}")]
    for column in columns:
        unnamed = layout.has_header and column.name == f"Column {column.place + 1}"
        if column.place < layout.index or (unnamed and numbers_the_rows(column.cells)):
            column.kind = "index"
    table = {mark for column in columns if column.kind == "number" for mark in column.shown}
    questions = []
    for column in columns:
        if column.doubtful:
            mark = next((mark for mark in MARKS if mark == chosen), None) or settled_mark(
                column, table, separator
            )
            column.mark, column.is_open = mark or ".", not mark
            questions += [] if mark else [question_of_mark(column, column.doubtful)]
    return columns, questions
