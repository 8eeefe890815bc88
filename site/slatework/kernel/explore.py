"""Calls an `explore` activity's `view` with the values of its controls."""

import inspect
from typing import Any

from . import figures, output, workspace
from .controls import PROVIDED, Control, download, listing
from .errors import Unproven

Json = dict[str, Any]

MOST_TRIED = 30


def controls_of(setup: list[str], code: str) -> dict[str, Control]:
    workspace.resume(setup, code, PROVIDED)
    if not callable(view := workspace.NAMES.get("view")):
        raise NameError("the code must define a function named view")
    defaults = {name: parameter.default for name, parameter in inspect.signature(view).parameters.items()}
    for name, default in defaults.items():
        if not isinstance(default, Control):
            raise TypeError(f"the default of {name} must be a control, as in {name}=slider(0, 10)")
    return defaults


def call(setup: list[str], code: str, values: Json) -> tuple[list[Any], Json]:
    """What `view` printed and returned, and what each table control should show."""
    arguments, tables = {}, {}
    for name, control in controls_of(setup, code).items():
        arguments[name] = control.argument(values.get(name))
        if control.spec["type"] == "table":
            arguments[name], tables[name] = arguments[name]
    if any("problem" in table for table in tables.values()):
        return [], tables
    printed: list[tuple[str, str]] = []
    with output.capture(lambda kind, text: printed.append((kind, text))):
        result = workspace.NAMES["view"](**arguments)
    shown = [{"type": "figure", "text": text} for kind, text in printed if kind == "figure"]
    words = "".join(text for kind, text in printed if kind != "figure").strip("\n")
    returned = result if isinstance(result, tuple | list) else [result]
    return [item for item in [*shown, words or None, *returned] if item is not None], tables


def described(item: Any) -> Json:
    if figures.is_figure(item):
        return {"type": "figure", "text": figures.serialised(item)}
    if isinstance(item, listing):
        return {"type": "listing", "title": item.title, "text": item.code}
    if isinstance(item, download):
        return {"type": "download", "text": item.filename}
    if isinstance(item, dict) and item.get("type") == "figure":
        return item
    return {"type": "text", "text": str(item)[: output.TEXT_LIMIT]}


def frame(setup: list[str], code: str, values: Json) -> Json:
    items, tables = call(setup, code, values)
    return {"items": [described(item) for item in items], "tables": tables}


def label_of(name: str) -> str:
    """A short name is a symbol, and n is not N."""
    return name if len(name) <= 2 else name[0].upper() + name[1:].replace("_", " ")


def opening(setup: list[str], code: str) -> Json:
    controls = [
        control.spec | {"name": name, "label": control.spec["label"] or label_of(name)}
        for name, control in controls_of(setup, code).items()
    ]
    return {"controls": controls, "frame": frame(setup, code, {})}


def prove(setup: list[str], code: str) -> Json:
    """Also tries every menu's options and every toggle, so that the files which they open are published."""
    first = opening(setup, code)
    if not first["frame"]["items"] and not first["frame"]["tables"]:
        raise Unproven("`view` shows nothing", "have it return a figure or some text")
    for control in first["controls"]:
        others = [not control["value"]] if control["type"] == "toggle" else control.get("options", [])
        for value in others[:MOST_TRIED]:
            frame(setup, code, {control["name"]: value})
    return first


def file(setup: list[str], code: str, values: Json, filename: str) -> str:
    """A download's text, which is too much work to write out for every frame."""
    items, _ = call(setup, code, values)
    return next(item.text() for item in items if isinstance(item, download) and item.filename == filename)
