"""One window on a table as it was read, small enough to draw at once however large the table is."""

import numpy as np

from .account import LEFT_OUT, why_left_out
from .choices import Json
from .columns import Column
from .layout import NAMES
from .numbers import is_missing
from .selection import Selection
from .wording import clipped, quoted

ROWS, COLUMNS = 50, 30
# How many rows of data open the brief view, which goes on with every row that is left out.
FIRST_ROWS = 2
FEW_ROWS = 7


def heading(selection: Selection, column: Column, left_out: dict[str, str]) -> Json:
    name = column.name
    if name not in left_out:
        role = "Analysed"
    elif name in (selection.label, selection.row_names):
        role = "Label" if name == selection.label else "Row names"
    else:
        role = f"Left out: {LEFT_OUT[left_out[name]][0]}"
    can_tick = column.usable and name != selection.label
    return {"name": name, "role": role, "ticked": name in selection.ticked if can_tick else None}


def row_of(selection: Selection, line: int, columns: list[Column]) -> Json:
    sheet = selection.sheet
    if line in sheet.layout.aside:
        why, cells = sheet.layout.aside[line]
        text = clipped(", ".join(filter(str.strip, cells)), 120)
        return {"line": line, "cells": [text], "why": why, "ticked": None, "gaps": []}
    row, ticked = int(np.searchsorted(sheet.lines, line)), set(selection.ticked)
    cells, gaps = [], []
    for place, column in enumerate(columns):
        is_gap = column.name in ticked and np.isnan(column.values[row])
        is_number = column.name in ticked and not is_gap and not column.is_open
        cells.append(f"{column.values[row]:.10g}" if is_number else clipped(column.cells[row], 24))
        gaps += [place] if is_gap else []
    why = selection.left_out.get(line, "").removesuffix(" of the other rows")
    if not selection.complete[row] and not why:
        column = sheet.columns[selection.ticked[np.isnan(selection.values[row]).argmax()]]
        why = f"{quoted(column.name)} is {'missing' if is_missing(column.cells[row]) else 'not a number'}"
    used = bool(selection.used[row]) if selection.complete[row] else None
    return {"line": line, "cells": cells, "why": why, "ticked": used, "gaps": gaps}


def brief(selection: Selection, lines: list[int]) -> list[int]:
    """The first rows of data, and those that are left out or overruled. Summaries go before mere gaps."""
    sheet = selection.sheet
    if len(lines) <= FEW_ROWS:
        return lines
    known = set(lines)
    decided = [line for line in (*selection.overruled, *sheet.left_out, *sheet.layout.aside) if line in known]
    shown = [*sheet.lines[:FIRST_ROWS].tolist(), *decided, *sheet.lines[~selection.used][:ROWS].tolist()]
    return sorted(list(dict.fromkeys(shown))[:ROWS])


def preview(selection: Selection, window: Json) -> Json:
    sheet = selection.sheet
    every = list(sheet.columns.values())
    left = window.get("column", 0) if window.get("column", 0) < len(every) else 0
    columns, left_out = every[left : left + COLUMNS], why_left_out(selection)
    aside = [line for line, (why, _) in sheet.layout.aside.items() if why != NAMES]
    lines = sorted([*sheet.lines.tolist(), *aside])
    if window.get("line") is None:
        places = np.searchsorted(lines, brief(selection, lines)).tolist()
    else:
        top = min(int(np.searchsorted(lines, window["line"])), max(0, len(lines) - FIRST_ROWS))
        places = list(range(top, min(top + ROWS, len(lines))))

    rows: list[Json] = []
    for before, place in zip([-1, *places], [*places, len(lines)], strict=True):
        if hidden := place - before - 1:
            # What lies above a page is shown from a page earlier.
            first = before + 1 if rows else max(0, place - ROWS)
            rows.append({"hidden": hidden, "line": lines[first]})
        rows += [row_of(selection, line, columns) for line in lines[place : place + 1]]
    pages = [
        (first, f"{first + 1:,} to {min(first + COLUMNS, len(every)):,}: {clipped(every[first].name, 16)}…")
        for first in range(0, len(every), COLUMNS)
    ]
    return {
        "window": {"line": window.get("line"), "column": left},
        "pages": pages,
        "columns": [heading(selection, column, left_out) for column in columns],
        "rows": rows,
    }
