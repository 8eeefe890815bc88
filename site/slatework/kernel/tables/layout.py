"""Finds the table among a file's rows: its header, and the lines around it that are not data."""

import re
from collections import Counter
from dataclasses import dataclass
from itertools import pairwise

from .numbers import is_missing, looks_numeric
from .records import SAMPLE_ROWS, Row, TableProblem, check_size, read_rows

TOTAL = re.compile(r"(grand )?(totals?|sum|mean|average)\b\W*", re.IGNORECASE)
TOTAL_ROWS = 4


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


def filled(row: list[str]) -> int:
    return sum(map(bool, map(str.strip, row)))


def width_of(row: list[str]) -> int:
    return max(place for place, cell in enumerate(row, start=1) if cell.strip())


def commonest(counts: list[int]) -> int:
    return max(Counter(counts).items(), key=lambda pair: (pair[1], pair[0]), default=(0, 0))[0]


def is_remark(row: list[str]) -> bool:
    """A comment, or a line of words with nothing beside it."""
    if row[0].lstrip().startswith("# "):
        return not any(map(looks_numeric, row[1:]))
    return not "".join(row[1:]).strip() and not looks_numeric(row[0])


def count_titles(rows: list[Row], lines: list[str]) -> int:
    """Above two columns, a title with a comma splits like their names. It has a space after its comma."""
    for count, (line, row) in enumerate(rows):
        if filled(row) != 2 or all(map(looks_numeric, row[:2])):
            break
        if not re.search("[,;] ", lines[line - 1]):
            return 0 if any(looks_numeric(cell) or is_missing(cell) for cell in row[:2]) else count
    return 0


def find_start(rows: list[Row], lines: list[str]) -> int:
    """The place of the header, or of the first row of data if there is none."""
    top = [row for _, row in rows[:SAMPLE_ROWS]]
    usual = commonest([filled(row) for row in top if not is_remark(row)])
    likely = [place for place, row in enumerate(top) if filled(row) > usual / 2 and not is_remark(row)]
    if not likely:
        raise TableProblem("This is not a table: no line has more than one cell of data.")
    likely = likely[count_titles([rows[place] for place in likely], lines) :]
    # A title can hold separators too, but it seldom fills every column as the names below it do.
    full = next(place for place in likely if filled(top[place]) >= usual)
    if not any(map(looks_numeric, top[full])):
        return full
    # A header can look like a comment ("# of rooms"), or be half as wide as rows split at decimal commas.
    start = likely[0]
    above = top[start - 1] if start else [""]
    fits = filled(above) > 1 and filled(above) >= (usual if is_remark(above) else usual / 2)
    return start - 1 if fits and not is_header(top[start], rows[start + 1 :]) else start


def is_header(row: list[str], below: list[Row]) -> bool:
    """Names stand above numbers, unless they are numbers themselves in even steps, as years are."""
    sample = [cells for _, cells in below[:20]]
    names = [
        cell.strip()
        for place, cell in enumerate(row)
        if not is_missing(cell) and any(place < len(r) and looks_numeric(r[place]) for r in sample)
    ]
    if 2 * sum(map(looks_numeric, names)) <= len(names):
        return True
    if len(names) < 3 or not all(name.isdecimal() and len(name) < 10 for name in names):
        return False
    steps = {int(after) - int(before) for before, after in pairwise(names)}
    return len(steps) == 1 and min(steps) > 0 and (int(names[0]) > 99 or (names[0], steps) == ("0", {1}))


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


def totals(body: list[Row]) -> set[int]:
    """The lines of closing totals. A word that also starts an earlier row is a category, not a total."""
    earlier = {row[0] for _, row in body[:-TOTAL_ROWS]}
    closing = body[-TOTAL_ROWS:]
    return {line for line, row in closing if TOTAL.fullmatch(row[0].strip()) and row[0] not in earlier}


def read_layout(text: str, header: bool | None = None) -> Layout:
    rows = read_rows(text)
    start = find_start(rows, re.split(r"\r\n?|\n", text, maxsplit=rows[:SAMPLE_ROWS][-1][0]))
    (first_line, first), below = rows[start], rows[start + 1 :]
    has_header = is_header(first, below) if header is None else header
    body = below if has_header else rows[start:]
    named = width_of(first)
    width = max(named, commonest([len(row) for _, row in body[:SAMPLE_ROWS]]))

    skipped: dict[str, list[int]] = {"above the table": [line for line, _ in rows[:start]]}
    data, closing = [], totals(body)
    for line, row in body:
        if is_remark(row):
            skipped.setdefault("a remark, not a row of data", []).append(line)
        elif has_header and row == first:
            skipped.setdefault("the header again", []).append(line)
        elif line in closing:
            skipped.setdefault("a total of the other rows", []).append(line)
        elif len(row) > width and width_of(row) > width:
            raise TableProblem(
                f"Line {line} has {width_of(row)} cells, where the other rows have {width}. "
                "A cell that holds the separator needs quotation marks around it."
            )
        else:
            data.append((line, row))
    check_size(len(data) * width, width)
    if has_header and len(first) < width and any(width_of(row) > len(first) for _, row in data):
        raise TableProblem(
            f"The header has {len(first)} names, and the rows have {width} cells. Name every column, or, "
            "if commas are both the separator and the decimal mark, save the file with semicolons."
        )

    notes = [f"Skipped {lines_named(lines)}: {why}." for why, lines in skipped.items() if lines]
    if not has_header:
        notes.append("The first row is read as data, so the columns are numbered.")
    elif any(map(looks_numeric, first)):
        notes.append(f"Line {first_line} is read as the names of the columns, though it holds numbers.")
    if short := [line for line, row in data if len(row) < named]:
        notes.append(f"Too few cells on {lines_named(short)}: the last ones are taken to be missing.")
    if spread := [line for line, row in data if "\n" in "".join(row)]:
        notes.append(f"Quotation marks join {lines_named(spread)} to what follows, as one row.")
    data = [(line, row if len(row) == width else [*row, *[""] * width][:width]) for line, row in data]
    return Layout(unique_names(first if has_header else [], width), has_header, data, notes)
