"""The `table_file` control: turns what the page sends into a `Table`, and a report of how it was read."""

import binascii
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar

from .account import account
from .choices import Json, TableProblem, well_formed
from .preview import preview
from .selection import Selection, Table
from .sheet import Sheet
from .sources import open_source
from .wording import clipped

T = TypeVar("T")

# The steps of reading, in order, each with the choices that change it and all that follows.
STEPS = {
    "source": ("sheet", "encoding", "separator"),
    "grid": (),
    "sheet": ("start", "end", "header", "mark"),
}

# Each control's file, by a key of the form CONTROL#UPLOAD. The page sends it once, not with every frame.
_files: dict[str, str | bytes] = {}
# The last result of each step, so that a tick does not read the file again.
_steps: dict[str, tuple[object, Any]] = {}


def receive(key: str, content: str | bytes) -> None:
    if _files.get(key) != content:
        for old in [old for old in _files if old.partition("#")[0] == key.partition("#")[0]]:
            del _files[old]
        _steps.clear()
        _files[key] = content


def remembered(step: str, path: str, choices: Json, make: Callable[[], T]) -> T:
    order = list(STEPS)
    key = [path, *(choices.get(name) for each in order[: order.index(step) + 1] for name in STEPS[each])]
    if step not in _steps or _steps[step][0] != key:
        for later in order[order.index(step) :]:
            _steps.pop(later, None)  # first, since two large tables may not fit in memory
        _steps[step] = (key, make())
    result: T = _steps[step][1]
    return result


def describe(selection: Selection, report: Json, window: Json) -> None:
    sheet = selection.sheet
    names = [("", "None"), *((name, clipped(name)) for name in sheet.columns)]
    report["menus"] |= {"label": names, "row_names": names}
    report["settings"] |= {"label": selection.label, "row_names": selection.row_names}
    report["settings"] |= {"start": sheet.layout.start, "header": sheet.layout.has_header}
    report["settings"]["end"] = int(sheet.lines.max(initial=sheet.layout.start))
    ticked = map(sheet.columns.__getitem__, selection.ticked)
    if marks := [column.mark for column in ticked if column.doubtful and not column.is_open]:
        report["settings"]["mark"] = marks[0]
        report["menus"]["mark"] = [(".", "Point"), (",", "Comma")]
    report["usable"] = [name for name, column in sheet.columns.items() if column.usable]
    report["notes"] += account(selection)
    report["preview"] = preview(selection, window)


def read(path: str, label: str | None, sent: Json, report: Json) -> Table | None:
    """Fills in the report as it goes, so that a problem leaves the student the means to try another way."""
    choices, is_own = well_formed(sent), path in _files

    def content() -> str | bytes:
        return _files[path] if is_own else Path(path).read_bytes()

    # A sample must read alike for everyone.
    language = sent.get("language", "en") if is_own else "en"
    source = remembered("source", path, choices, lambda: open_source(content(), language, choices))
    menus = {setting: list(options.items()) for setting, options in source.menus.items()}
    report |= {"settings": dict(source.settings), "menus": menus, "notes": list(source.notes)}
    grid = remembered("grid", path, choices, source.grid)
    report["settings"] |= {"start": 1, "header": True}
    selection = Selection(remembered("sheet", path, choices, lambda: Sheet(grid, choices)), choices, label)
    describe(selection, report, sent.get("window", {}))
    if question := selection.open_question():
        report["question"] = {"text": question.text, "answers": question.answers}
        # The build must show something of an author's sample, so that is read the first way meanwhile.
        if is_own:
            return None
        report["question"]["text"] += " Until you say, the first answer is taken."
    table = selection.table()
    rows, columns = len(selection.sheet.lines), len(table.names)
    report["summary"] = f"Using {len(table.values):,} of {rows:,} rows, and {columns:,} columns."
    return None if sent.get("look") else table


def choose(samples: dict[str, Any], sent: Json) -> tuple[Table | None, Json]:
    """The table, if there is one to analyse, and the report. With `look`, the page wants the report alone."""
    choices = well_formed(sent)
    if "refused" in sent:
        return None, {"source": sent["own"], "problem": sent["refused"]}
    if "text" in sent or "base64" in sent:
        receive(sent["own"], sent["text"] if "text" in sent else binascii.a2b_base64(sent["base64"]))
    name = choices["sample"] if choices.get("sample") in samples else next(iter(samples), None)
    if choices.get("own") in _files:
        path, label = choices["own"], None
    elif name is not None:
        path, label = (samples[name], None) if isinstance(samples[name], str) else samples[name]
    else:
        return None, {"problem": "Choose a file, or paste a table."}
    report: Json = {"source": path}
    try:
        table = read(path, label, sent, report)
    except TableProblem as problem:
        return None, report | {"problem": str(problem)}
    except (TypeError, ValueError, KeyError) as error:
        # A control takes these to mean a stale choice, and would analyse the first sample instead.
        raise RuntimeError(f"the table could not be read: {error!r}") from error
    return table, report if table else report | {"problem": ""}
