"""Says in words what was left out of a table, and what was changed."""

import numpy as np

from .columns import Column
from .layout import NAMES
from .numbers import is_missing, readings
from .selection import Selection
from .wording import lines_named, listed, quoted

# For each kind of column that is not analysed: a word or two for its heading, and the reason in full.
LEFT_OUT = {
    "flat": ("never varies", "never varies in the complete rows"),
    "index": ("index", "the index, which names or numbers the rows"),
    "summary": ("summary", "a total or mean of the other columns"),
    "text": ("text", "text, not numbers"),
    "date": ("dates", "dates or times"),
    "id": ("id", "looks like an id or a row number"),
    "serial": ("dates", "looks like a date written as a number"),
    "sparse": ("many gaps", "more than half missing"),
    "constant": ("never varies", "never varies"),
    "empty": ("empty", "empty"),
    "number": ("unticked", "not ticked"),
}
MOST_GAPS = 20


def why_left_out(selection: Selection) -> dict[str, str]:
    """The kind of each column that is not analysed."""
    kinds = {name: column.kind for name, column in selection.sheet.columns.items()}
    analysed = set(selection.names)
    return {k: v for k, v in (kinds | dict.fromkeys(selection.flat, "flat")).items() if k not in analysed}


def gaps(selection: Selection) -> list[str]:
    """Columns that lack numbers on the same lines share a note."""
    lacking: dict[tuple[bool, tuple[int, ...]], list[Column]] = {}
    for place in np.flatnonzero(np.isnan(selection.values).any(axis=0)):
        column = selection.sheet.columns[selection.ticked[place]]
        rows = np.flatnonzero(np.isnan(column.values) & selection.wanted).tolist()
        for missing in (True, False):
            if which := tuple(row for row in rows if is_missing(column.cells[row]) == missing):
                lacking.setdefault((missing, which), []).append(column)
    notes = []
    for (missing, which), columns in lacking.items():
        where = lines_named(selection.sheet.lines[list(which)].tolist())
        names, several = listed([quoted(column.name) for column in columns], 3), len(columns) > 1
        odd = f"not {'numbers' if several else 'a number'} there, as in {quoted(columns[0].cells[which[0]])}"
        notes.append(
            f"Left out {where}: {names} {'are' if several else 'is'} {'missing there' if missing else odd}."
        )
    if unsaid := len(notes[MOST_GAPS:]):
        return [
            *notes[:MOST_GAPS],
            f"And {unsaid:,} more like those. The table marks every row that is left out.",
        ]
    return notes


def account(selection: Selection) -> list[str]:
    sheet, notes = selection.sheet, []
    left_out, label = why_left_out(selection), selection.label
    for kind, (_, why) in LEFT_OUT.items():
        if names := [quoted(name) for name in left_out if left_out[name] == kind and name != label]:
            notes.append(f"Left out {listed(names, 12)}: {why}.")

    by_reason: dict[str, list[int]] = {}
    skipped = {line: why for line, (why, _) in sheet.layout.aside.items() if why != NAMES}
    unwanted = {line: selection.left_out[line] for line in sheet.lines[~selection.wanted].tolist()}
    for line, why in sorted((skipped | unwanted).items()):
        by_reason.setdefault(why, []).append(line)
    notes += [f"Left out {lines_named(lines)}: {why}." for why, lines in by_reason.items()]
    notes += sheet.layout.notes

    ticked = [sheet.columns[name] for name in selection.ticked]
    # One example is enough of each way in which a doubtful number was read.
    examples = {
        ("," in c.doubtful, c.mark): (c, c.doubtful) for c in reversed(ticked) if c.doubtful and not c.is_open
    }
    for column, cell in examples.values():
        notes.append(f"Read {cell.strip()} in {quoted(column.name)} as {readings(cell)[column.mark]:.12g}.")
    for symbols in dict.fromkeys(column.symbols for column in ticked if column.symbols):
        names = [quoted(column.name) for column in ticked if column.symbols == symbols]
        notes.append(
            f"Read {listed(names)} as plain numbers, without {'their' if names[1:] else 'its'} {symbols}."
        )
    notes += gaps(selection)
    return [*notes, f"{quoted(label)} is used only as the label."] if label else notes
