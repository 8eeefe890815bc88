"""The part of a table that the student chose to analyse, and an account of the rest."""

import re
from dataclasses import dataclass
from typing import Any

import numpy as np

from .columns import Column, read_columns
from .layout import lines_named, listed, read_layout
from .numbers import is_missing
from .records import TableProblem

MIN_ROWS = 3
MIN_COLUMNS = 2
MAX_GROUPS = 10
# Sums of squares overflow or vanish not far beyond these.
SMALLEST, LARGEST = 1e-100, 1e100
LABEL_NAME = re.compile(r"label|class|target|group|category|cluster", re.IGNORECASE)
LEFT_OUT = {
    "text": "text, not numbers",
    "date": "dates or times",
    "id": "looks like an id or a row number; tick it to use it",
    "serial": "looks like a date written as a number; tick it to use it",
    "sparse": "more than half missing; tick it to use it",
    "constant": "never varies",
    "empty": "empty",
    "number": "not ticked",
}


@dataclass
class Table:
    """What a `table_file` control gives the lesson's function."""

    names: list[str]
    values: Any
    # The line of the file that each row came from.
    lines: Any
    label_name: str | None
    labels: list[str] | None


class Sheet:
    def __init__(self, text: str, header: bool | None = None) -> None:
        layout = read_layout(text, header)
        if len(layout.rows) < MIN_ROWS:
            raise TableProblem(
                f"Too few rows of data: it has {len(layout.rows)}, and needs at least {MIN_ROWS}."
            )
        self.has_header, self.notes = layout.has_header, layout.notes
        self.lines = np.array([line for line, _ in layout.rows])
        self.columns = {column.name: column for column in read_columns(layout)}

    def usual_label(self) -> str | None:
        for column in self.columns.values():
            fits = column.kind == "text" or LABEL_NAME.fullmatch(column.name)
            if fits and 1 < len({cell.strip() for cell in column.cells}) <= min(
                MAX_GROUPS, len(self.lines) - 1
            ):
                return column.name
        return None

    def usual_columns(self) -> list[str]:
        return [name for name, column in self.columns.items() if column.kind == "number"]

    def account(self, chosen: list[str], label: str | None) -> list[str]:
        notes = list(self.notes)
        for kind, why in LEFT_OUT.items():
            names = [
                f"“{c.name}”"
                for c in self.columns.values()
                if c.kind == kind and c.name not in (*chosen, label)
            ]
            if names:
                notes.append(f"Left out {listed(names, 12)}: {why}.")
        if label:
            notes.append(f"“{label}” is used only as the label.")
        for column in map(self.columns.__getitem__, chosen):
            notes += [*column.remarks, *self.gaps(column)]
        return notes

    def gaps(self, column: Column) -> list[str]:
        rows = np.flatnonzero(np.isnan(column.values))
        missing = [int(self.lines[row]) for row in rows if is_missing(column.cells[row])]
        odd = [row for row in rows if not is_missing(column.cells[row])]
        notes = [f"Left out {lines_named(missing)}: “{column.name}” is missing there."] if missing else []
        if odd:
            where, example = lines_named(self.lines[odd].tolist()), column.cells[odd[0]].strip()[:30]
            notes.append(f"Left out {where}: “{column.name}” is not a number there, as in “{example}”.")
        return notes

    def select(self, chosen: list[str], label: str | None) -> tuple[Table, list[str]]:
        """The complete rows of the chosen columns, and a note on any column that is constant in them."""
        if len(chosen) < MIN_COLUMNS:
            usable = sum(column.values is not None for column in self.columns.values())
            if usable < MIN_COLUMNS:
                raise TableProblem(
                    f"Too few columns of numbers: it has {usable}, and needs at least {MIN_COLUMNS}."
                )
            raise TableProblem(f"Tick at least {MIN_COLUMNS} columns, apart from the label.")
        values = np.column_stack([self.columns[name].values for name in chosen])
        complete = ~np.isnan(values).any(axis=1)
        if complete.sum() < MIN_ROWS:
            raise TableProblem(
                f"Too few complete rows: {complete.sum()} have a number in every ticked column, and at least "
                f"{MIN_ROWS} must. Untick the columns with gaps."
            )
        values = values[complete]
        varies = values.min(axis=0) < values.max(axis=0)
        names = [name for name, kept in zip(chosen, varies, strict=True) if kept]
        flat = [f"“{name}”" for name, kept in zip(chosen, varies, strict=True) if not kept]
        notes = [f"Left out {listed(flat, 12)}: never varies in the complete rows."] if flat else []
        if len(names) < MIN_COLUMNS:
            raise TableProblem(f"{notes[0]} That leaves too few columns. Untick those with gaps.")
        values = values[:, varies]
        for name, size in zip(names, np.abs(values).max(axis=0), strict=True):
            if not SMALLEST < size < LARGEST:
                raise TableProblem(f"“{name}” is too extreme to square, at {size:g}. Rescale or untick it.")
        rows = np.flatnonzero(complete)
        labels = [self.columns[label].cells[row].strip() for row in rows] if label else None
        return Table(names, values, self.lines[complete], label, labels), notes
