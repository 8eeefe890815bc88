"""The course's drawing tools, so that each idea has one colour and one look in every figure."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike

DATA = "var(--blue)"
PC1 = "var(--orange)"
PC2 = "var(--green)"
LOST = "var(--purple)"
GUIDE = "var(--grey)"
# Groups differ in shape as well as colour, and leave orange and green to the components.
GROUPS = [("var(--series-0)", "circle"), ("var(--series-4)", "diamond"), ("var(--series-8)", "square")]
FEATURES = ("Feature 1", "Feature 2")
CENTRED = ("Feature 1, centred", "Feature 2, centred")
ENTRIES = ("First entry", "Second entry")

Table = Mapping[str, Any]


def columns(names: Sequence[str], rows: ArrayLike) -> dict[str, Any]:
    """A table with a name for each column of `rows`. Rounding keeps noise from standing in for zero."""
    return dict(zip(names, np.atleast_2d(rows).round(4).T, strict=True))


def matrix(rows: ArrayLike) -> dict[str, Any]:
    """A table whose rows and columns count from 0, as NumPy's do."""
    height, width = np.shape(np.atleast_2d(rows))
    return {"Row": np.arange(height)} | columns([f"Column {place}" for place in range(width)], rows)


def vectors(named: Mapping[str, ArrayLike], names: Sequence[str] = ENTRIES) -> dict[str, Any]:
    return {"Name": list(named)} | columns(names, np.array(list(named.values())))


def tabulated(figure: Any, tables: Mapping[str, Table]) -> Any:
    """Gives the figure's Numbers button these tables, by their captions."""
    figure.layout.meta = (figure.layout.meta or {}) | {"numbers": dict(tables)}
    return figure


def errors_of(originals: ArrayLike, versions: Mapping[str, ArrayLike]) -> dict[str, Table]:
    """In numbers, how like the originals each row of images looks."""
    errors = np.array(
        [np.square(np.subtract(images, originals)).mean(axis=1) for images in versions.values()]
    )
    names = [f"Image {place + 1}" for place in range(errors.shape[1])]
    return {"Mean squared error per pixel": {"Row": list(versions)} | columns(names, errors.round(2))}


def plane(x: Sequence[float], y: Sequence[float], names: Sequence[str] = FEATURES) -> Any:
    """Empty axes over these two ranges, to equal scales so that a right angle looks like one.

    Most of what is drawn on them is guides and labels, so they have no numbers until they are `tabulated`.
    """
    return go.Figure(
        layout={
            "showlegend": False,
            "meta": {"numbers": False},
            "xaxis": {"title": names[0], "range": x, "constrain": "domain"},
            "yaxis": {"title": names[1], "range": y, "constrain": "domain", "scaleanchor": "x"},
        }
    )


def dots(
    figure: Any, points: ArrayLike, colour: str = DATA, labels: Sequence[str] = (), **marker: Any
) -> None:
    x, y = np.atleast_2d(points).T
    few = len(x) <= 30
    figure.add_scatter(
        x=x,
        y=y,
        mode="markers+text" if labels else "markers",
        text=list(labels),
        textposition="top center",
        marker={"color": colour, "size": 12 if few else 6, "opacity": 1 if few else 0.6, **marker},
        hovertemplate="(%{x:.3~f}, %{y:.3~f})<extra></extra>",
    )


def segments(figure: Any, starts: ArrayLike, ends: ArrayLike, colour: str = LOST, **line: Any) -> None:
    """A straight stroke from each start to its end."""
    first, last = np.atleast_2d(starts), np.atleast_2d(ends)
    x, y = np.stack([first, last, np.full(first.shape, np.nan)], axis=1).reshape(-1, 2).T
    figure.add_scatter(x=x, y=y, mode="lines", line={"color": colour, "width": 2, **line}, hoverinfo="skip")


def label(figure: Any, at: ArrayLike, text: str, colour: str = "var(--ink)", **placing: Any) -> None:
    x, y = np.asarray(at, dtype=float)
    figure.add_annotation(x=x, y=y, text=text, showarrow=False, font={"color": colour}, **placing)


def line(figure: Any, through: ArrayLike, direction: ArrayLike, colour: str = PC1, **style: Any) -> None:
    """A line right across a figure made by `plane`."""
    reach = 2 * (np.ptp(figure.layout.xaxis.range) + np.ptp(figure.layout.yaxis.range))
    step = reach * np.asarray(direction) / np.linalg.norm(np.asarray(direction))
    segments(figure, through - step, through + step, colour, **{"width": 3, **style})


def arrow(figure: Any, start: ArrayLike, end: ArrayLike, colour: str = PC1, text: str = "") -> None:
    tail, tip = np.asarray(start, dtype=float), np.asarray(end, dtype=float)
    ends = {"x": tip[0], "y": tip[1], "ax": tail[0], "ay": tail[1], "axref": "x", "ayref": "y"}
    figure.add_annotation(**ends, text="", arrowcolor=colour, arrowwidth=3, arrowhead=2, arrowsize=0.9)
    if text:
        shift = 20 * (tip - tail) / (np.linalg.norm(tip - tail) or 1)
        label(figure, tip, f"<b>{text}</b>", colour, xshift=shift[0], yshift=shift[1])
