"""The `table_file` control: turns what the page sends into a `Table`, and says what was done."""

from pathlib import Path
from typing import Any

from .records import TableProblem
from .selection import Sheet, Table

Json = dict[str, Any]

# Each control's text, by a key of the form CONTROL#UPLOAD, and the sheet last read. The page sends a text
# once, not with every frame.
_texts: dict[str, str] = {}
_sheets: dict[tuple[str, bool | None], Sheet] = {}


def sheet_of(source: str, header: bool | None) -> Sheet:
    if (source, header) not in _sheets:
        _sheets.clear()
        _sheets[source, header] = Sheet(_texts[source] if source in _texts else read(source), header)
    return _sheets[source, header]


def read(path: str) -> str:
    return Path(path).read_text("utf-8")


def choose(samples: dict[str, Any], sent: Json) -> tuple[Table | None, Json]:
    """The table, unless there is a problem, and what the control should show."""
    if "text" in sent and _texts.get(sent["own"]) != sent["text"]:
        for key in [key for key in _texts if key.partition("#")[0] == sent["own"].partition("#")[0]]:
            del _texts[key]
        _sheets.clear()
        _texts[sent["own"]] = sent["text"]
    name = sent.get("sample") if sent.get("sample") in samples else next(iter(samples), None)
    if sent.get("own") in _texts:
        source, suggested = sent["own"], None
    elif name is not None:
        source, suggested = (samples[name], None) if isinstance(samples[name], str) else samples[name]
    else:
        return None, {"problem": "Choose a file, or paste a table."}
    shown: Json = {"source": source}
    try:
        sheet = sheet_of(source, sent.get("header"))
        usual_label = suggested or sheet.usual_label()
        label = sent.get("label", usual_label)
        label = label if label in sheet.columns else None
        # Class numbers must not slip in among the measurements when the student picks another label.
        ticked = set(sent.get("columns", set(sheet.usual_columns()) - {usual_label}))
        usable = [name for name, column in sheet.columns.items() if column.values is not None]
        chosen = [name for name in usable if name in ticked and name != label]
        shown |= {"all": list(sheet.columns), "usable": usable, "chosen": chosen, "label": label}
        shown |= {"header": sheet.has_header, "notes": sheet.account(chosen, label)}
        table, dropped = sheet.select(chosen, label)
    except TableProblem as problem:
        return None, shown | {"problem": str(problem)}
    summary = f"Using {len(table.values):,} of {len(sheet.lines):,} rows, and {len(table.names):,} columns."
    return table, shown | {"summary": summary, "notes": [*dropped, *shown["notes"]]}
