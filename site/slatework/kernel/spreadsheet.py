"""CSV that is safe to open in a spreadsheet. The class report uses it too."""

import csv
import io
import re
from collections.abc import Iterable
from typing import Any

FORMULA = re.compile(r"\s*(?!-[\d.]+\Z)[=+@-]")


def as_text(cell: Any) -> Any:
    """A spreadsheet would run text that starts like a formula. A plain negative number is safe."""
    return f"'{cell}" if isinstance(cell, str) and FORMULA.match(cell) else cell


def csv_text(rows: Iterable[Iterable[Any]]) -> str:
    file = io.StringIO()
    # Every text is quoted, so that a spreadsheet that splits at semicolons finds no cell inside one.
    csv.writer(file, quoting=csv.QUOTE_NONNUMERIC).writerows(map(as_text, row) for row in rows)
    return "\ufeff" + file.getvalue()  # the mark tells spreadsheets that it is UTF-8
