"""What an `explore` function can use as a default to ask for a control, and what it can return."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .spreadsheet import csv_text

MAX_PAD_SIDE = 32


@dataclass
class Control:
    # What the page needs in order to draw it, with its first value.
    spec: dict[str, Any]
    # From the value that the page sends to the argument that the function gets.
    convert: Callable[[Any], Any]

    def argument(self, sent: Any) -> Any:
        """A stored value may no longer fit, since the author can change a control."""
        try:
            return self.convert(self.spec["value"] if sent is None else sent)
        except (TypeError, ValueError, KeyError):
            return self.convert(self.spec["value"])


def slider(
    low: float, high: float, value: float | None = None, step: float | None = None, label: str = ""
) -> Control:
    """A number. It is an int if the ends, the value and the step are."""
    whole = all(isinstance(number, int | np.integer) for number in (low, high, step or 1, value or 0))
    value = low if value is None else value
    if not low <= value <= high or low == high or (step is not None and step <= 0):
        raise ValueError("a slider needs low < high, a value between them, and a step above zero")
    kind = int if whole else float
    spec = {"low": kind(low), "high": kind(high), "step": kind(step or (1 if whole else (high - low) / 100))}
    return Control(
        {"type": "slider", "label": label, "value": kind(value), **spec},
        lambda sent: kind(min(high, max(low, sent))),
    )


def pick(count: int, value: int = 0, label: str = "") -> Control:
    """An index below `count`, picked by pointing at a mark whose `customdata` is that index."""
    control = slider(0, count - 1, value, label=label)
    control.spec["type"] = "pick"
    return control


def menu(options: Iterable[Any], value: Any = None, label: str = "") -> Control:
    """One of a list, or one of a dict's values by its key."""
    pairs = options.items() if isinstance(options, dict) else ((option, option) for option in options)
    named = {str(name): option for name, option in pairs}
    first = next(iter(named), None) if value is None else str(value)
    if first not in named:
        raise ValueError("a menu needs options, and its value must be one of them")
    return Control(
        {"type": "menu", "label": label, "value": first, "options": list(named)}, named.__getitem__
    )


def toggle(value: bool = False, label: str = "") -> Control:
    return Control({"type": "toggle", "label": label, "value": bool(value)}, bool)


def point(x: float, y: float, label: str = "") -> Control:
    """An array (x, y), dragged about on the first figure."""
    spec = {"type": "point", "label": label, "value": [float(x), float(y)]}
    return Control(spec, lambda sent: np.array(sent, dtype=float).reshape(2))


def pad(value: Any, top: float = 1, label: str = "") -> Control:
    """A small image to draw on, starting as the 2-D array `value`. Full ink is `top`."""
    image = np.asarray(value, dtype=float)
    if image.ndim != 2 or max(image.shape) > MAX_PAD_SIDE:
        raise ValueError(f"a pad starts from a 2-D array of at most {MAX_PAD_SIDE} by {MAX_PAD_SIDE}")
    spec = {"type": "pad", "label": label, "value": image.tolist(), "top": float(top)}
    return Control(spec, lambda sent: np.array(sent, dtype=float).reshape(image.shape))


def table_file(samples: dict[str, Any] | None = None, label: str = "") -> Control:
    """The student's own table. A sample is the path of a file, or that and the name of its label column."""
    from .tables.control import choose  # most lessons never read a table

    for sample in (samples or {}).values():
        open(sample if isinstance(sample, str) else sample[0], "rb").close()  # noqa: PTH123 (publishes it)
    spec = {"type": "table", "label": label, "value": {}, "samples": list(samples or {})}
    return Control(spec, lambda sent: choose(samples or {}, sent))


@dataclass
class listing:
    """Code to show, with a button that copies it."""

    title: str
    code: str


@dataclass
class download:
    """A button that saves these columns as a CSV file."""

    filename: str
    columns: dict[str, Any]

    def text(self) -> str:
        columns = [c.tolist() if isinstance(c, np.ndarray) else c for c in self.columns.values()]
        return csv_text([self.columns, *zip(*columns, strict=True)])


PROVIDED = {
    each.__name__: each for each in (slider, pick, menu, toggle, point, pad, table_file, listing, download)
}
