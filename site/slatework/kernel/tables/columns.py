"""Decides what each column holds."""

import re
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

import numpy as np

from .layout import SAMPLE_ROWS, Layout, TableProblem
from .numbers import Mark, decimal_mark, is_missing, readings, symbols_in

DATE = re.compile(
    r"\s*(\d{4}[-/.]\d\d?([-/.]\d\d?)?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|\d\d?:\d\d|\d\d?[- ][A-Za-z]{3,9}[- ]\d)"
)
ID_NAME = re.compile(r"(?i:(.*[\W_])?id|index|row|no\.?|#|unnamed.*)|.*[a-z](Id|ID)")
COUNTER_ROWS = 10


@dataclass
class Column:
    name: str
    # "number", or why it is not analysed unless the student asks: "id" or "sparse"; or why it cannot be:
    # "text", "date", "constant" or "empty".
    kind: str
    cells: list[str]
    # Its numbers, with nan for a cell that is missing or unreadable.
    values: Any = None
    remark: str = ""


def as_numbers(name: str, cells: list[str], lines: list[int], table_mark: Mark | None) -> Any:
    mark = decimal_mark(cells[:SAMPLE_ROWS]) or table_mark
    if mark != "," and "_" not in "".join(cells):
        with suppress(ValueError):  # the usual case, at NumPy's speed
            values = np.array([cell or "nan" for cell in cells], dtype=float)
            return np.where(np.isfinite(values), values, np.nan)
    elif re.fullmatch(r"[-\d,;]*", joined := ";".join(cells)):
        with suppress(ValueError):
            return np.array([c or "nan" for c in joined.replace(",", ".").split(";")], float).reshape(
                len(cells)
            )
    mark = mark or decimal_mark(cells)
    numbers = []
    for line, cell in zip(lines, cells, strict=True):
        found = readings(cell)
        if len(set(found.values())) > 1 and mark is None and "," in cell:
            raise TableProblem(
                f"Line {line} of “{name}” holds {cell.strip()}, "
                f"which could mean {found['.']:g} or {found[',']:g}. "
                "Save the file with decimal points and without thousands separators."
            )
        numbers.append(found.get(mark or ".", next(iter(found.values()), np.nan)))
    return np.array(numbers)


def is_id(name: str, place: int, cells: list[str], known: Any) -> bool:
    counts_rows = place == 0 and len(known) >= COUNTER_ROWS and bool((np.diff(known) == 1).all())
    zero_padded = any(re.fullmatch(r"0\d+", cell.strip()) for cell in cells[:SAMPLE_ROWS])
    return bool((known == known.round()).all()) and bool(
        ID_NAME.fullmatch(name) or counts_rows or zero_padded
    )


def read_column(name: str, place: int, cells: list[str], lines: list[int], mark: Mark | None) -> Column:
    present = [cell for cell in cells[:: max(1, len(cells) // SAMPLE_ROWS)] if not is_missing(cell)]
    present = present or [cell for cell in cells if not is_missing(cell)]
    if not present:
        return Column(name, "empty", cells)
    if 2 * sum(bool(readings(cell)) for cell in present) <= len(present):
        return Column(
            name, "date" if 2 * sum(bool(DATE.match(c)) for c in present) > len(present) else "text", cells
        )
    values = as_numbers(name, cells, lines, mark)
    known = values[~np.isnan(values)]
    if not len(known) or known.min() == known.max():
        return Column(name, "constant", cells)
    kind = "id" if is_id(name, place, cells, known) else "sparse" if 2 * len(known) < len(cells) else "number"
    symbols = " and ".join(sorted(symbols_in(cells)))
    return Column(
        name, kind, cells, values, symbols and f"Read “{name}” as plain numbers, without its {symbols}."
    )


def read_columns(layout: Layout) -> list[Column]:
    lines = [line for line, _ in layout.rows]
    mark = decimal_mark([cell for _, row in layout.rows[:30] for cell in row[:100]])
    by_column = zip(*(row for _, row in layout.rows), strict=True)
    columns = [
        read_column(name, place, list(cells), lines, mark)
        for place, (name, cells) in enumerate(zip(layout.names, by_column, strict=True))
    ]
    # A separator at the end of every line leaves a column with no name and nothing in it.
    return [c for place, c in enumerate(columns, start=1) if (c.kind, c.name) != ("empty", f"Column {place}")]
