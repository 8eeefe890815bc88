"""Decides what each column holds."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .layout import Layout
from .numbers import Mark, is_missing, looks_numeric, marks_shown, readings, symbols_in
from .records import SAMPLE_ROWS, TableProblem

DATE = re.compile(
    r"\s*(\d{4}[-/.]\d\d?([-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?:\d\d|\d\d?[- ][A-Za-z]{3,9}[- ]\d)"
)
ID_NAME = re.compile(r"(?i:(.*[\W_])?id|index|row|no\.?|#|unnamed.*)|.*[a-z](Id|ID)")
DATE_NAME = re.compile(r"(.*[\W_])?(date|datetime|timestamp)", re.IGNORECASE)
ZERO_PADDED = re.compile(r"\s*0\d+\s*")
COUNTER_ROWS = 10


@dataclass
class Column:
    name: str
    # "number", or why it is not analysed unless the student asks: "id", "serial" (a date) or "sparse";
    # or why it cannot be: "text", "date", "constant" or "empty".
    kind: str
    cells: list[str]
    # Its numbers, with nan for a cell that is missing or unreadable.
    values: Any = None
    remarks: tuple[str, ...] = ()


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


def as_numbers(name: str, cells: list[str], lines: list[int], table_marks: set[Mark]) -> tuple[Any, str]:
    """The numbers, and a remark if they rest on a guess. A column's own cells outrank the table's."""
    text = "".join(cells)
    first = next(marks_shown(cells[:SAMPLE_ROWS]), None) if "." in text or "," in text else "."
    if first and (values := plain_numbers(cells, first)) is not None:
        return values, ""
    found = [readings(cell) for cell in cells]
    marks = {next(iter(each)) for each in found if len(each) == 1} or table_marks
    mark, remark = min(marks) if len(marks) == 1 else ".", ""
    unclear = [row for row, each in enumerate(found) if len(marks) != 1 and len(set(each.values())) > 1]
    for row in unclear:
        cell = cells[row].strip()
        if "," in cell or marks:
            raise TableProblem(
                f"Line {lines[row]} of “{name}” holds {cell}, "
                f"which could mean {found[row]['.']:g} or {found[row][',']:g}. "
                "Save the file with decimal points and without thousands separators."
            )
        remark = remark or f"Read the point in “{name}”, as in {cell}, as a decimal point."
    return np.array([each.get(mark, next(iter(each.values()), np.nan)) for each in found]), remark


def is_id(name: str, place: int, cells: list[str], known: Any) -> bool:
    if (known != known.round()).any():
        return False
    counts_rows = place == 0 and len(known) >= COUNTER_ROWS and bool((np.diff(known) == 1).all())
    zero_padded = any(map(ZERO_PADDED.fullmatch, cells[:SAMPLE_ROWS]))
    return bool(ID_NAME.fullmatch(name)) or counts_rows or zero_padded


def read_column(name: str, place: int, cells: list[str], lines: list[int], marks: set[Mark]) -> Column:
    present = [cell for cell in cells[:: max(1, len(cells) // SAMPLE_ROWS)] if not is_missing(cell)]
    present = present or [cell for cell in cells if not is_missing(cell)]
    if not present:
        return Column(name, "empty", cells)
    if 2 * sum(map(looks_numeric, present)) <= len(present):
        return Column(
            name, "date" if 2 * sum(bool(DATE.match(c)) for c in present) > len(present) else "text", cells
        )
    values, guess = as_numbers(name, cells, lines, marks)
    known = values[~np.isnan(values)]
    if not len(known) or known.min() == known.max():
        return Column(name, "constant", cells)
    if DATE_NAME.fullmatch(name):
        kind = "serial"
    elif is_id(name, place, cells, known):
        kind = "id"
    else:
        kind = "sparse" if 2 * len(known) < len(cells) else "number"
    symbols = " and ".join(sorted(symbols_in(cells)))
    stripped = symbols and f"Read “{name}” as plain numbers, without its {symbols}."
    return Column(name, kind, cells, values, tuple(filter(None, [guess, stripped])))


def read_columns(layout: Layout) -> list[Column]:
    lines = [line for line, _ in layout.rows]
    marks = set(marks_shown(cell for _, row in layout.rows[:30] for cell in row[:100]))
    by_column = zip(*(row for _, row in layout.rows), strict=True)
    columns = [
        read_column(name, place, list(cells), lines, marks)
        for place, (name, cells) in enumerate(zip(layout.names, by_column, strict=True))
    ]
    # A separator at the end of every line leaves a column with no name and nothing in it.
    return [c for place, c in enumerate(columns, start=1) if (c.kind, c.name) != ("empty", f"Column {place}")]
