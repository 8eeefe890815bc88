"""Splits text into rows of cells, by whichever separator it uses."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, islice

from .choices import TableProblem
from .numbers import looks_numeric

SEPARATORS = {"\t": "Tab", ";": "Semicolon", ",": "Comma", "|": "Bar", " ": "Spaces"}
MIN_ROWS = 3
MAX_CELLS = 2_000_000
MAX_COLUMNS = 2_000
SAMPLE_ROWS = 200
SAMPLE_CHARACTERS = 200_000
OTHER_FORMAT = re.compile(r'\s*(\{\s*"|\[\s*[\[{]|<(\?xml|!doctype|html|table)|%PDF)', re.IGNORECASE)
# Fed in after the last line. A quoted cell that is never closed swallows it.
END = "\0"

# The number of a row's first line in the file, and its cells.
Row = tuple[int, list[str]]


@dataclass
class Grid:
    rows: list[Row]
    # A workbook has no separator, and no text.
    separator: str = ""
    # The text of the lines on which the first rows stand.
    top: tuple[str, ...] = ()

    def text_of(self, line: int) -> str:
        return self.top[line - 1] if line <= len(self.top) else ""


def filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))


def check_size(cells: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise TableProblem(f"The table has {columns:,} columns, and the limit is {MAX_COLUMNS:,}.")
    if cells > MAX_CELLS:
        raise TableProblem(f"The table has more than {MAX_CELLS:,} cells, which is the limit.")


def records(text: str, separator: str) -> Iterator[Row]:
    """Every row that has something in it."""
    text = text.replace("\t", " ") if separator == " " else text
    lines = chain(io.StringIO(text + "\n", newline=None), [END])
    reader, line = csv.reader(lines, delimiter=separator, skipinitialspace=True), 1
    with suppress(csv.Error):  # raised for a cell that is too long
        for row in reader:
            if row == [END]:
                return
            if row and row[-1].endswith(END):
                break
            if "".join(row).strip():
                yield line, row
            line = reader.line_num + 1
    raise TableProblem(f"Line {line} opens a quotation mark that is never closed, or has a huge cell.")


def find_separator(text: str) -> str:
    """Of those that split many rows alike, the one that leaves most of the text readable as numbers."""
    scores = {}
    for separator in SEPARATORS:
        rows: list[list[str]] = []
        # Without quotation marks, a stray one cannot hide the rest of the sample.
        for sample in (text[:SAMPLE_CHARACTERS], text[:SAMPLE_CHARACTERS].replace('"', "")):
            with suppress(TableProblem):
                rows = rows or [row for _, row in islice(records(sample, separator), SAMPLE_ROWS)]
        widths = Counter(len(row) for row in rows if len(row) > 1)
        if widths and max(widths.values()) >= 0.3 * len(rows):
            numbers = [cell.strip(",") for row in rows for cell in row if looks_numeric(cell)]
            # Spaces split any text, so they must leave many numbers, and do clearly better than the rest.
            if separator != " ":
                scores[separator] = float(sum(map(len, numbers)))
            elif 4 * len(numbers) > sum(map(filled, rows)):
                scores[separator] = sum(map(len, numbers)) * 2 / 3
    if not scores:
        raise TableProblem(
            "This is not a table: its lines are not split into columns by commas, semicolons, tabs or spaces."
        )
    return max(scores, key=scores.__getitem__)


def checked(text: str) -> str:
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise TableProblem("The file is empty.")
    if END in text or OTHER_FORMAT.match(text):
        raise TableProblem("This is not a table of text. Save or export it as CSV, and try that file.")
    return text


def split(text: str, separator: str) -> Grid:
    rows, cells = [], 0
    for line, row in records(text, separator):
        rows.append((line, row))
        cells += len(row)
        # Stops early on a huge file. The exact count has to wait until the header is known.
        check_size(cells // 2, len(row))
    return Grid(rows, separator, tuple(re.split(r"\r\n?|\n", text[:SAMPLE_CHARACTERS])))
