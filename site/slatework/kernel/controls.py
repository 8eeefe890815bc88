"""What an `explore` function can use as a default to ask for a control, and what it can return."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np

from . import tracks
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
    low: float,
    high: float,
    value: float | None = None,
    step: float | None = None,
    label: str = "",
    log: bool = False,
) -> Control:
    """A number. It is an int if the ends, the value and the step are. With `log`, a step is a factor."""
    value = low if value is None else value
    whole = all(isinstance(n, int | np.integer) for n in (low, high, value, 1 if step is None else step))
    if not -np.inf < low <= value <= high < np.inf or low == high or not (step is None or 0 < step < np.inf):
        raise ValueError(
            "a slider needs finite ends with low < high, a value between them, and a step above zero"
        )
    kind = int if whole else float
    low, high, value, step = kind(low), kind(high), kind(value), step and kind(step)
    track = (tracks.logarithmic if log else tracks.linear)(low, high, value, step)
    return Control(
        {"type": "slider", "label": label, "value": value, "low": low, "high": high, **track},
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
