"""A table as it was read: the usual role of each column and row, before the student has a say."""

import re
from functools import cached_property

import numpy as np

from .choices import Json, about_column, about_rows
from .columns import Column, read_columns
from .layout import read_layout
from .numbers import is_missing, is_word, looks_numeric
from .records import MIN_ROWS, SAMPLE_ROWS, Grid
from .summaries import Clues, Summary, summary_of_columns, summary_rows
from .wording import quoted

MAX_GROUPS = 10
COUNTER_ROWS = 10
# Summaries are looked for in a spread of the columns, with about this many cells.
JUDGED_CELLS, JUDGED_COLUMNS = 100_000, 40
LABEL_NAME = re.compile(r"label|class|target|group|category|cluster", re.IGNORECASE)
# A weighted mean, or the total of a larger table, cannot be worked out from the rows. Such a name is the only
# sign of it, and so it raises a question. Alone, it never leaves a row out.
SUMMARY_NAME = re.compile(r"(grand )?(totals?|sum|mean|average|all|overall)\W*", re.IGNORECASE)
REASONS = {
    "subtotal": "the total of a group of rows",
    "margin": "the margin of a pivot table",
    "summary": "a summary of the other rows",
}


def is_filled(cell: str) -> bool:
    return bool(cell.strip())


class Sheet:
    def __init__(self, grid: Grid, choices: Json) -> None:
        self.layout = layout = read_layout(grid, choices)
        columns, about_marks = read_columns(layout, grid.separator, choices.get("mark"))
        self.columns = {column.name: column for column in columns}
        self.lines = np.array([line for line, _ in layout.rows], dtype=int)
        self.questions = [*layout.questions, *about_marks]
        self.left_out = dict(layout.left_out)
        self.has_margin = False
        # A column of numbers that may be the names of the rows.
        self.key: Column | None = None
        if len(self.lines) >= MIN_ROWS:
            with np.errstate(all="ignore"):  # gaps and huge numbers give nan, which agrees with nothing
                self.find_summary_rows()
                self.settle_columns()

    def of_kind(self, *kinds: str) -> list[Column]:
        return [column for column in self.columns.values() if column.kind in kinds]

    @cached_property
    def usual_rows(self) -> list[int]:
        return [row for row, line in enumerate(self.lines.tolist()) if line not in self.left_out]

    def title_of(self, row: int) -> str:
        """The first words on a row."""
        return next(filter(is_word, self.layout.rows[row][1][:5]), "").strip()

    def clues(self, row: int) -> Clues:
        title, cells = self.title_of(row), self.layout.rows[row][1]
        named = bool(SUMMARY_NAME.fullmatch(title)) and (
            sum(title in others[:5] for _, others in self.layout.rows) <= 1
        )
        others = [others for place, (_, others) in enumerate(self.layout.rows[:20]) if place != row]
        others = others[: max(2, len(others) // 2)]
        lacking = any(
            not test(cells[column.place]) and all(test(each[column.place]) for each in others)
            for column in list(self.columns.values())[:2]
            for test in (looks_numeric, is_filled)
            if column.kind != "number" or is_word(cells[column.place])
        )
        steps = np.diff(self.lines[: row + 1])
        return Clues(named, lacking or bool(row > 1 and steps[-1] > steps[:-1].max()))

    def margin_columns(self) -> list[Column]:
        """A pivot table gives its last row and its last column one name. So does a matrix, for every row."""
        lowest, title = [name.strip() for name in self.layout.lowest], self.title_of(-1)
        if (
            not title
            or title != next(filter(None, reversed(lowest)), "")
            or self.title_of(-2) in filter(None, lowest)
        ):
            return []
        return [
            column for column in self.of_kind("number") if lowest[column.place : column.place + 1] == [title]
        ]

    def find_summary_rows(self) -> None:
        numbers, found = self.of_kind("number"), {}
        if len(numbers) > 1:
            count = min(len(numbers), JUDGED_COLUMNS, max(4, JUDGED_CELLS // len(self.lines)))
            judged = [numbers[place] for place in np.linspace(0, len(numbers) - 1, count).round().astype(int)]
            found = summary_rows(np.column_stack([column.values for column in judged]), self.clues)
        for column in self.margin_columns():
            column.kind = "summary"
            found[len(self.lines) - 1] = Summary("margin", True)
        for row, summary in sorted(found.items()):
            line, title = int(self.lines[row]), self.title_of(row)
            self.left_out[line] = REASONS.get(summary.name, f"the {summary.name} of the other rows")
            self.has_margin |= summary.sure
            if not summary.sure:
                where = f"line {line}, {quoted(title)}," if title else f"line {line}"
                text = f"Is {where} a summary of the other rows, such as their total or mean?"
                self.questions.append(about_rows(text, [line], "Yes, leave it out", "No, it is data"))

    def settle_columns(self) -> None:
        """What a column's numbers say of it, now that the summaries are out of the way."""
        rows = np.array(self.usual_rows, dtype=int)
        for column in self.of_kind("number", "id", "serial"):
            known = (values := column.values[rows])[~np.isnan(values)]
            if not len(known) or known.min() == known.max():
                column.kind = "constant"
            elif column.kind == "number" and 2 * len(known) < len(rows):
                column.kind = "sparse"
            elif column.kind == "number":
                self.consider_as_codes(column, rows[np.isnan(values)].tolist())
        if numbers := self.of_kind("number"):
            self.consider_as_key(numbers[0], len(numbers) - 1)
        numbers, sample = self.of_kind("number"), rows[:SAMPLE_ROWS]
        for place in (-1, 0) if len(numbers) > 2 else ():
            values = np.column_stack([column.values[sample] for column in numbers])
            if name := summary_of_columns(values[:, place], np.delete(values, place, axis=1)):
                if self.has_margin:
                    numbers[place].kind = "summary"
                else:
                    text = f"{quoted(numbers[place].name)} is the {name} of the other columns."
                    self.questions.append(about_column(text, numbers[place].name, "Leave it out"))
                break

    def consider_as_codes(self, column: Column, gaps: list[int]) -> None:
        """Ticket numbers are mostly digits, and analysing them would drop each row where they are not."""
        words = [column.cells[row] for row in gaps if not is_missing(column.cells[row])]
        if len(set(words)) >= 5 and 5 * len(words) >= len(self.lines):
            text = f"{quoted(column.name)} is not a number on {len(words):,} rows, as in {quoted(words[0])}."
            self.questions.append(
                about_column(f"{text} To analyse it is to lose them.", column.name, "Leave it out")
            )

    def consider_as_key(self, column: Column, others: int) -> None:
        """The first column of numbers may count the rows, or be what they were grouped or sorted by."""
        values = column.values[self.usual_rows]
        if (values != values.round()).any() or len(values) < MIN_ROWS:
            return
        if len(values) >= COUNTER_ROWS and (np.diff(np.sort(values)) == 1).all():
            column.kind = "id"
        elif others > 1 and (steps := np.diff(values)).min() > 0 and (len(values) > 4 or np.ptp(steps) == 0):
            self.key = column
            first = ", ".join(f"{value:.0f}" for value in values[:3])
            text = f"Is {quoted(column.name)} ({first}…) a measurement, or does it only name the rows?"
            self.questions.append(about_column(text, column.name, "It names the rows"))

    def distinct(self, column: Column) -> int:
        return len({column.cells[row].strip() for row in self.usual_rows})

    @cached_property
    def usual_label(self) -> str | None:
        most = min(MAX_GROUPS, len(self.usual_rows) - 1)
        for column in self.columns.values():
            fits = column.kind == "text" or LABEL_NAME.fullmatch(column.name)
            if fits and 1 < self.distinct(column) <= most:
                return column.name
        return None

    @cached_property
    def usual_row_names(self) -> str | None:
        """The first column that tells the rows apart. Words do that better than an index of numbers."""
        columns = [*self.of_kind("index", "text", "id", "date", "serial")[:20], *filter(None, [self.key])]
        for column in sorted(columns, key=lambda column: column.has_numbers or column.kind == "date"):
            if self.distinct(column) > max(1, 0.9 * len(self.usual_rows)):
                return column.name
        return None
