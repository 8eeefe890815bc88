"""The part of a table that is analysed, once the student's choices are laid over the usual ones."""

from dataclasses import dataclass
from typing import Any

import numpy as np

from .choices import Json, Question, TableProblem
from .records import MIN_ROWS
from .sheet import Sheet
from .wording import listed, quoted

MIN_COLUMNS = 2
# Sums of squares overflow or vanish not far beyond these.
SMALLEST, LARGEST = 1e-100, 1e100


@dataclass
class Table:
    """What a `table_file` control gives the lesson's function."""

    names: list[str]
    values: Any
    # The line of the file that each row came from.
    lines: Any
    label_name: str | None
    labels: list[str] | None
    row_names: list[str] | None = None


class Selection:
    def __init__(self, sheet: Sheet, choices: Json, suggested_label: str | None) -> None:
        self.sheet, self.choices, columns = sheet, choices, sheet.columns
        usual_label = suggested_label or sheet.usual_label
        self.label: str | None = choices.get("label", usual_label)
        self.label = self.label if self.label in columns else None
        # Class numbers must not slip in among the measurements when the student picks another label.
        usual = {column.name for column in sheet.of_kind("number")} - {usual_label, choices.get("row_names")}
        ticked, ticks = set(map(str, choices.get("columns", usual))), choices.get("ticks", {})
        self.ticked = [
            name
            for name, column in columns.items()
            if column.usable and ticks.get(name, name in ticked) and name != self.label
        ]
        usual_names = None if sheet.usual_row_names in self.ticked else sheet.usual_row_names
        self.row_names: str | None = choices.get("row_names", usual_names)
        self.row_names = self.row_names if self.row_names in columns else None

        self.overruled = {int(k): bool(used) for k, used in choices.get("rows", {}).items() if k.isdecimal()}
        self.left_out = {line: why for line, why in sheet.left_out.items() if not self.overruled.get(line)}
        self.left_out = {
            line: "unticked" for line, used in self.overruled.items() if not used
        } | self.left_out
        self.values = np.array([columns[name].values for name in self.ticked]).T.reshape(
            len(sheet.lines), len(self.ticked)
        )
        self.complete = ~np.isnan(self.values).any(axis=1)
        self.wanted = np.array([line not in self.left_out for line in sheet.lines.tolist()], dtype=bool)
        self.used = self.complete & self.wanted
        rows = self.values[self.used]
        varies = (rows != rows[:1]).any(axis=0) | (len(rows) < MIN_ROWS)
        self.names = [name for name, kept in zip(self.ticked, varies, strict=True) if kept]
        self.flat = [name for name, kept in zip(self.ticked, varies, strict=True) if not kept]
        self.analysed = rows[:, varies]

    def open_question(self) -> Question | None:
        """The first that is not answered yet, and whose answer would change the result."""
        complete = set(self.sheet.lines[self.complete].tolist())
        for question in self.sheet.questions:
            matters = question.column in (None, *self.ticked) and (
                not question.lines or complete & {*question.lines}
            )
            if matters and not question.is_answered(self.choices):
                return question
        return None

    def check(self) -> None:
        count, usable = (
            len(self.sheet.lines),
            len(self.sheet.of_kind("number", "id", "serial", "sparse", "summary")),
        )
        if count < MIN_ROWS:
            raise TableProblem(f"Too few rows of data: it has {count}, and needs at least {MIN_ROWS}.")
        if len(self.ticked) < MIN_COLUMNS and usable < MIN_COLUMNS:
            raise TableProblem(
                f"Too few columns of numbers: it has {usable}, and needs at least {MIN_COLUMNS}."
            )
        if len(self.ticked) < MIN_COLUMNS:
            raise TableProblem(f"Tick at least {MIN_COLUMNS} columns, apart from the label.")
        if self.used.sum() < MIN_ROWS:
            fix = "Untick the columns with gaps" if self.complete.sum() < MIN_ROWS else "Tick more rows"
            raise TableProblem(
                f"Too few complete rows: {self.used.sum()} have a number in every ticked column, and at "
                f"least {MIN_ROWS} must. {fix}."
            )
        if len(self.names) < MIN_COLUMNS:
            raise TableProblem(
                f"Left out {listed([*map(quoted, self.flat)], 12)}: never varies in the complete rows. "
                "That leaves too few columns. Untick those with gaps."
            )
        for name, size in zip(self.names, np.abs(self.analysed).max(axis=0), strict=True):
            if not SMALLEST < size < LARGEST:
                raise TableProblem(f"“{name}” is too extreme to square, at {size:g}. Rescale or untick it.")

    def texts(self, name: str | None) -> list[str] | None:
        cells = self.sheet.columns[name].cells if name else None
        return cells and [cells[row].strip() for row in np.flatnonzero(self.used).tolist()]

    def table(self) -> Table:
        self.check()
        lines = self.sheet.lines[self.used]
        return Table(
            self.names, self.analysed, lines, self.label, self.texts(self.label), self.texts(self.row_names)
        )
