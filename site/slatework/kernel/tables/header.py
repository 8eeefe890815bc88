"""Finds where a table starts, and the names of its columns."""

import math
import re
from collections import Counter
from itertools import dropwhile, pairwise, takewhile, zip_longest

from .choices import TableProblem
from .numbers import is_missing, is_word, looks_numeric, value_of
from .records import SAMPLE_ROWS, Grid, Row, filled

# How many rows, and how many columns, are looked at in order to judge a row of names.
SAMPLE = 40
MOST_LEVELS = 3


def width_of(row: list[str]) -> int:
    return max(place for place, cell in enumerate(row, start=1) if cell.strip())


def commonest(counts: list[int]) -> int:
    return max(Counter(counts).items(), key=lambda pair: (pair[1], pair[0]), default=(0, 0))[0]


def is_remark(row: list[str]) -> bool:
    """A comment, or a line of words with nothing beside it."""
    if row[0].lstrip().startswith("# "):
        return not any(map(looks_numeric, row[1:]))
    return not "".join(row[1:]).strip() and not looks_numeric(row[0])


def count_titles(rows: list[Row], grid: Grid) -> int:
    """Above two columns, a title with a comma splits like their names. It has a space after its comma."""
    for count, (line, row) in enumerate(rows):
        if filled(row) != 2 or all(map(looks_numeric, row[:2])):
            break
        if not re.search("[,;] ", grid.text_of(line)):
            return 0 if any(looks_numeric(cell) or is_missing(cell) for cell in row[:2]) else count
    return 0


def find_start(grid: Grid) -> int:
    """The place of the header, or of the first row of data if there is none."""
    rows = grid.rows
    top = [row for _, row in rows[:SAMPLE_ROWS]]
    usual = commonest([filled(row) for row in top if not is_remark(row)])
    likely = [place for place, row in enumerate(top) if filled(row) > usual / 2 and not is_remark(row)]
    if not likely:
        raise TableProblem("This is not a table: no line has more than one cell of data.")
    likely = likely[count_titles([rows[place] for place in likely], grid) :]
    # A title can hold separators too, but it seldom fills every column as the names below it do.
    # Over an index, the first of them is blank.
    widest = commonest([filled(row[1:]) for row in top if not is_remark(row)])
    full = next(
        place
        for place in likely
        if filled(top[place]) >= usual or (filled(top[place]) >= widest and not top[place][0].strip())
    )
    if not any(map(looks_numeric, top[full])):
        return full
    start = likely[0]
    # A header can look like a comment ("# of rooms"), or be half as wide as rows split at decimal commas.
    above = top[start - 1] if start else [""]
    fits = filled(above) > 1 and filled(above) >= (usual if is_remark(above) else usual / 2)
    return start - 1 if fits and signs_of_names(top[start], rows[start + 1 :]) < 2 else start


def ascends(values: list[float]) -> bool:
    return all(before < after for before, after in pairwise(values))


def stands_out(value: float, column: list[float]) -> bool:
    """Far from the numbers below it, or whole where they are not."""
    low, high = min(column), max(column)
    far = high > low and not low - 3 * (high - low) <= value <= high + 3 * (high - low)
    fractions = sum(not number.is_integer() for number in column)
    return far or (value.is_integer() and fractions >= max(3, 0.7 * len(column)))


def signs_of_names(row: list[str], below: list[Row]) -> int:
    """Two signs or more make a row the header, and one makes it a question.

    Words above numbers settle it. Names that are numbers, such as years or wavelengths, run in order, and are
    unlike the numbers below them.
    """
    sample = [cells[:SAMPLE] for _, cells in below[:SAMPLE] if not is_remark(cells)]
    # Where the header is a cell short, the rows begin with an index.
    if sample and all(len(cells) == len(row) + 1 for cells in sample):
        sample = [cells[1:] for cells in sample]
    words, names, columns = 0, [], []
    for cell, cells in zip(row, zip_longest(*sample, fillvalue=""), strict=False):
        numbers = [value for value in map(value_of, cells) if not math.isnan(value)]
        if numbers and 2 * len(numbers) >= sum(not is_missing(cell) for cell in cells):
            words += is_word(cell)
            if looks_numeric(cell):
                names.append(value_of(cell))
                columns.append(numbers)
    if words >= len(names):
        return 2
    if names == list(range(len(names))) and len(names) > 2:
        return 2
    whole = all(name.is_integer() for name in names)
    years = whole and all(1800 <= name <= 2200 for name in names)
    rows_ascend = sum(ascends(list(values)) for values in zip(*columns, strict=False))
    even = whole and len(names) > 2 and len({after - before for before, after in pairwise(names)}) == 1
    in_order = (ascends(names) or ascends(names[::-1])) and len(names) > 1
    orderly = in_order and (years or even or (len(names) > 5 and 4 * rows_ascend < len(sample)))
    unlike = 2 * sum(map(stands_out, names, columns)) > len(names) and (in_order or len(sample) > 4)
    corner = not row[0].strip() and all(cells[0].strip() for cells in sample)
    return bool(words) + orderly + unlike + corner


def names_only_the_index(row: list[str]) -> bool:
    leading = list(takewhile(str.strip, row))
    return 0 < len(leading) == filled(row) < len(row) and not any(map(looks_numeric, leading))


def is_level(row: list[str], below: list[Row]) -> bool:
    """Whether a row could be a lower level of the header. Over an index, it is unlike the rows there."""
    if not any(map(looks_numeric, row)) or names_only_the_index(below[0][1]):
        return True
    firsts = [cells[0] for _, cells in below[MOST_LEVELS - 2 : SAMPLE]]
    if row[0].strip():
        return is_word(row[0]) and all(map(looks_numeric, firsts))
    return all(map(str.strip, firsts))


def count_levels(rows: list[Row]) -> int:
    """How many rows the header takes. It goes on while its names repeat, as they do after a pivot."""
    count = 1
    while count < min(MOST_LEVELS, len(rows) - 1) and not names_only_the_index(row := rows[count][1]):
        names = list(
            dropwhile(lambda name: not name, joined([cells for _, cells in rows[:count]])[: width_of(row)])
        )
        if (all(names) and len(set(names)) == len(names)) or not is_level(row, rows[count + 1 : SAMPLE]):
            break
        count += 1
    return count


def joined(levels: list[list[str]]) -> list[str]:
    return [
        " ".join(dict.fromkeys(filter(None, map(str.strip, parts))))
        for parts in zip_longest(*levels, fillvalue="")
    ]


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
