"""Reads a sheet of a workbook. This module comes in a pack of its own, with its library."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import python_calamine as calamine

from .choices import TableProblem
from .numbers import written
from .records import MIN_ROWS, Row, check_size


@contextmanager
def explained() -> Iterator[None]:
    try:
        yield
    except calamine.PasswordError:
        raise TableProblem("This workbook has a password. Save a copy without one, and try that.") from None
    except calamine.CalamineError:
        raise TableProblem(
            "This is not a table, or its workbook is damaged. Save it as CSV or .xlsx, and try that."
        ) from None


class Workbook:
    def __init__(self, data: bytes, wanted: str | None) -> None:
        """Opens the sheet that is wanted, or else the first one in view with room for a table."""
        with explained():
            book = calamine.load_workbook(io.BytesIO(data))
            sheets = [each for each in book.sheets_metadata if each.typ == calamine.SheetTypeEnum.WorkSheet]
            self.names: list[str] = [each.name for each in sheets]
            in_view = [each.name for each in sheets if each.visible == calamine.SheetVisibleEnum.Visible]
            if not self.names:
                raise TableProblem("This workbook has no sheet of cells.")
            for name in [wanted] if wanted in self.names else in_view or self.names:
                self.sheet = open_sheet(book, name)
                if self.sheet.height > MIN_ROWS and self.sheet.width > 1:
                    break

    def rows(self) -> list[Row]:
        if self.sheet.start is None:
            raise TableProblem(f"The sheet “{self.sheet.name}” is empty.")
        check_size(self.sheet.height * self.sheet.width // 2, self.sheet.width)
        top, left = self.sheet.start
        cells = [
            [written(cell) if type(cell) is float else str(cell) for cell in row]
            for row in self.sheet.to_python()
        ]
        # A merged cell stands for every cell that it covers, unless it is alone on its row, as a title is.
        for (first, start), (last, end) in merged_ranges(self.sheet):
            covered = cells[first - top : last - top + 1] if first >= top and start >= left else []
            if covered and sum(map(bool, covered[0])) > 1:
                for row in covered:
                    span = slice(start - left, end - left + 1)
                    row[span] = covered[0][span][:1] * len(row[span])
        return [(line, row) for line, row in enumerate(cells, start=top + 1) if "".join(row).strip()]


def open_sheet(book: Any, name: str) -> Any:
    try:
        return book.get_sheet_by_name(name, load_merged_cells=True)
    except calamine.MergedCellsNotSupported:
        return book.get_sheet_by_name(name, load_merged_cells=False)


def merged_ranges(sheet: Any) -> Any:
    try:
        return sheet.merged_cell_ranges
    except calamine.MergedCellsNotSupported:
        return []
