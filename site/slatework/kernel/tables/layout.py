"""Finds the table in a file: its separator, its header, and the lines around it that are not data."""

import csv
import io
import re
from collections import Counter
from dataclasses import dataclass
from itertools import islice, pairwise

from .numbers import looks_numeric

SEPARATORS = {"\t": "tabs", ";": "semicolons", ",": "commas", "|": "bars"}
MAX_CELLS = 2_000_000
MAX_COLUMNS = 2_000
SAMPLE_ROWS = 200
TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average)\b\W*", re.IGNORECASE)

Row = tuple[int, list[str]]


class TableProblem(Exception):
    """The file cannot be used. The message names the cause and what to do."""


@dataclass
class Layout:
    names: list[str]
    has_header: bool
    # Each data row, with the number of its line in the file.
    rows: list[Row]
    notes: list[str]


def listed(items: list[int] | list[str], most: int = 6) -> str:
    shown = [str(item) for item in items[:most]] + [f"{len(items) - most:,} more"] * (len(items) > most)
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def lines_named(numbers: list[int]) -> str:
    return f"line{'s' * (len(numbers) > 1)} {listed(numbers)}"


def split(text: str, separator: str, most: int | None = None) -> list[Row]:
    reader = csv.reader(io.StringIO(text, newline=None), delimiter=separator, skipinitialspace=True)
    rows, cells, line = [], 0, 1
    try:
        for row in islice(reader, most):
            if "".join(row).strip():
                rows.append((line, row))
                cells += len(row)
            line = reader.line_num + 1
            if len(row) > MAX_COLUMNS:
                raise TableProblem(f"The table has {len(row):,} columns, and the limit is {MAX_COLUMNS:,}.")
            if cells > MAX_CELLS + MAX_COLUMNS:
                raise TableProblem(f"The table has more than {MAX_CELLS:,} cells, which is the limit.")
    except csv.Error:
        raise TableProblem(f"Line {line} opens a quotation mark that is never closed.") from None
    return rows


def find_separator(text: str) -> str:
    """The one that splits most rows alike. Commas lose a tie, since they may be decimal commas."""

    def agreement(separator: str) -> float:
        try:
            rows = split(text[:400_000], separator, SAMPLE_ROWS)
        except TableProblem:
            return 1.0  # reading the whole file with it will name the problem
        widths = Counter(len(row) for _, row in rows if len(row) > 1)
        return max(widths.values(), default=0) / max(len(rows), 1)

    scores = {separator: agreement(separator) for separator in SEPARATORS}
    if max(scores.values()) < 0.3:
        raise TableProblem("This is not a table: its lines are not split by commas, semicolons or tabs.")
    return next(separator for separator, score in scores.items() if score >= 0.7 * max(scores.values()))


def filled(row: list[str]) -> int:
    return sum(bool(cell.strip()) for cell in row)


def width_of(row: list[str]) -> int:
    return max(place for place, cell in enumerate(row, start=1) if cell.strip())


def is_header(row: list[str], below: list[Row]) -> bool:
    """Names stand above numbers, unless they are numbers themselves in even steps, as years are."""
    sample = [cells for _, cells in below[:SAMPLE_ROWS]]
    above_numbers = [
        cell
        for place, cell in enumerate(row)
        if cell.strip() and 2 * sum(place < len(r) and looks_numeric(r[place]) for r in sample) > len(sample)
    ]
    if 2 * sum(map(looks_numeric, above_numbers)) <= len(above_numbers):
        return True
    whole = [int(cell) for cell in above_numbers if cell.strip().isdecimal() and len(cell) < 10]
    steps = {after - before for before, after in pairwise(whole)}
    return len(whole) == len(above_numbers) > 2 and len(steps) == 1 and min(whole) > 99 and min(steps) > 0


def unique_names(header: list[str], width: int) -> list[str]:
    seen: Counter[str] = Counter()
    names = []
    for place, cell in enumerate([*header, *[""] * width][:width], start=1):
        name = written = " ".join(cell.split()) or f"Column {place}"
        while seen[name]:
            seen[written] += 1
            name = f"{written} ({seen[written]})"
        seen[name] += 1
        names.append(name)
    return names


def read_layout(text: str, header: bool | None = None) -> Layout:
    text = text.removeprefix("\ufeff")
    if not text.strip():
        raise TableProblem("The file is empty.")
    if "\0" in text or re.match(r'\s*(\{\s*"|\[\s*[\[{]|<[?!a-zA-Z][^,;\t\n]*>\s*[<\n]|%PDF)', text):
        raise TableProblem("This is not a table of text. Save or export it as CSV, and try that file.")
    rows = split(text, find_separator(text))
    if spread := next((line for line, row in rows if any(cell.count("\n") > 20 for cell in row)), None):
        raise TableProblem(f"Line {spread} opens a quotation mark that is never closed.")
    usual = Counter(filled(row) for _, row in rows[:SAMPLE_ROWS]).most_common(1)[0][0]
    start = next(
        place for place, (_, row) in enumerate(rows) if filled(row) > usual / 2 and not is_remark(row)
    )
    title, (first, *below) = rows[:start], rows[start:]
    has_header = is_header(first[1], below) if header is None else header
    body = below if has_header else [first, *below]
    width = max(
        width_of(first[1]),
        Counter(len(row) for _, row in body[:SAMPLE_ROWS]).most_common(1)[0][0] if body else 0,
    )

    skipped: dict[str, list[int]] = {"above the table": [line for line, _ in title]}
    data = []
    for place, (line, row) in enumerate(body):
        if is_remark(row):
            skipped.setdefault("a remark, not a row of data", []).append(line)
        elif has_header and row == first[1]:
            skipped.setdefault("the header again", []).append(line)
        elif place >= len(body) - 4 and TOTAL.fullmatch(row[0].strip()):
            skipped.setdefault("a total of the other rows", []).append(line)
        elif len(row) > width and width_of(row) > width:
            raise TableProblem(
                f"Line {line} has {width_of(row)} cells, where the other rows have {width}. "
                "A cell that holds the separator needs quotation marks around it."
            )
        else:
            data.append((line, row if len(row) == width else [*row, *[""] * width][:width]))
    notes = [f"Skipped {lines_named(lines)}: {why}." for why, lines in skipped.items() if lines]
    if not has_header:
        notes.append("The first row is read as data, so the columns are numbered.")
    elif data and len(first[1]) < width and all(row[-1].strip() for _, row in data[:SAMPLE_ROWS]):
        raise TableProblem(
            f"The header has {len(first[1])} names, and the rows have {width} cells. Name every column, or, "
            "if commas are both the separator and the decimal mark, save the file with semicolons."
        )
    return Layout(unique_names(first[1] if has_header else [], width), has_header, data, notes)


def is_remark(row: list[str]) -> bool:
    """A comment, or a line of words with nothing beside it."""
    first = row[0].lstrip()
    return first.startswith("# ") or (not "".join(row[1:]).strip() and not looks_numeric(first))
