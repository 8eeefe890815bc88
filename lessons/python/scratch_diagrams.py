"""The box diagrams of "PCA from scratch", and the pieces that its other pictures share."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray

from pictures import DATA, GUIDE, PC1, PC2, arrow, label, matrix, plane, segments, tabulated

Array = NDArray[Any]
Point = tuple[float, float]
Json = dict[str, Any]

INK, PAPER, SURFACE = "var(--ink)", "var(--paper)", "var(--surface)"


# A live picture gathers plain traces and makes its figure in one call. Adding to a figure is too slow.


def marks(points: ArrayLike, colour: Any, **marker: Any) -> Json:
    x, y = np.atleast_2d(points).T
    style = {"color": colour, "size": 12, **marker}
    return {"type": "scatter", "x": x, "y": y, "mode": "markers", "marker": style, "hoverinfo": "skip"}


def path(points: ArrayLike, colour: str, **line: Any) -> Json:
    x, y = np.asarray(points).T
    style = {"color": colour, "width": 2, **line}
    return {"type": "scatter", "x": x, "y": y, "mode": "lines", "line": style, "hoverinfo": "skip"}


def strokes(starts: ArrayLike, ends: ArrayLike, colour: str, **line: Any) -> Json:
    first, last = np.atleast_2d(starts), np.atleast_2d(ends)
    return path(np.stack([first, last, first * np.nan], axis=1).reshape(-1, 2), colour, **line)


def words(places: ArrayLike, texts: Sequence[str], colour: Any = INK, size: int = 14) -> Json:
    x, y = np.atleast_2d(places).T
    font = {"color": colour, "size": size}
    trace = {"type": "scatter", "x": x, "y": y, "mode": "text", "text": list(texts), "textfont": font}
    return trace | {"hoverinfo": "skip", "cliponaxis": False}


def to_scale(x: Point, y: Point, names: Sequence[str] = ()) -> Json:
    """A layout with fixed ranges and equal scales. Axes with no names are hidden."""
    across, up = ({"title": {"text": name}} for name in names) if names else [{"visible": False}] * 2
    return {
        "showlegend": False,
        "meta": {"numbers": False},
        "margin": dict.fromkeys("lrtb", 6),
        "xaxis": across | {"range": x, "constrain": "domain"},
        "yaxis": up | {"range": y, "constrain": "domain", "scaleanchor": "x"},
    }


def around(*places: ArrayLike, room: float = 0.15) -> tuple[Point, Point]:
    """Ranges for both axes that hold these points, with room for labels, and are not too thin to read."""
    points = np.vstack(places)
    low, high = points.min(axis=0), points.max(axis=0)
    widest = (high - low).max() or 1
    half = np.maximum(high - low, 0.5 * widest) / 2 + room * widest
    (left, bottom), (right, top) = (low + high) / 2 - half, (low + high) / 2 + half
    return (left, right), (bottom, top)


def chart(x: str, y: str) -> Any:
    layout = {"showlegend": False, "meta": {"numbers": False}, "xaxis_title": x, "yaxis_title": y}
    return go.Figure(layout=layout)


def canvas(x: Point, y: Point) -> Any:
    """Equal scales and no axes, for diagrams and images."""
    figure = plane(x, y).update_layout(margin=dict.fromkeys("lrb", 6))
    return figure.update_xaxes(visible=False).update_yaxes(visible=False)


def curve(figure: Any, x: Array, y: Array, colour: str = INK, **style: Any) -> None:
    figure.add_scatter(x=x, y=y, mode="lines", line={"color": colour, "width": 3, **style}, hoverinfo="skip")


def box(figure: Any, corner: Sequence[float], opposite: Sequence[float], colour: str) -> None:
    ends = {"x0": corner[0], "y0": corner[1], "x1": opposite[0], "y1": opposite[1]}
    figure.add_shape(type="rect", **ends, fillcolor=colour, opacity=0.16, line_width=0, layer="between")
    figure.add_shape(type="rect", **ends, line={"color": colour, "width": 1.5}, layer="between")


def diagram(
    nodes: Mapping[str, tuple[Point, str]], links: Sequence[tuple[int, int, str]], width: float = 4.2
) -> Any:
    """Boxes of text at the given places, joined by labelled arrows that refer to them by position."""
    half = np.array([width / 2, 0.56])
    places = np.array([place for place, _ in nodes.values()])
    low, high = places.min(axis=0) - half - 0.2, places.max(axis=0) + half + 0.2
    figure = canvas((low[0], high[0]), (low[1], high[1]))
    for text, (place, colour) in nodes.items():
        box(figure, tuple(place - half), tuple(place + half), colour)
        label(figure, place, text)
    for start, end, text in links:
        step = places[end] - places[start]
        inside = step / (np.abs(step) / (half + 0.06)).max()
        arrow(figure, places[start] + inside, places[end] - inside, GUIDE)
        if text:
            middle = places[start] + step / 2
            anchor, side = ("right", -1) if middle[0] < 0 else ("left", 1)
            label(figure, middle, text, xanchor=anchor, xshift=side * (26 if step[0] else 10))
    return figure


def two_routes() -> Any:
    nodes = {
        "Centred data": ((0, 6), DATA),
        "Covariance matrix": ((-2.3, 4), GUIDE),
        "Eigenvectors": ((-2.3, 2), GUIDE),
        "SVD": ((2.3, 3), GUIDE),
        "Components by A": ((-2.3, 0), PC1),
        "Components by B": ((2.3, 0), PC1),
    }
    return diagram(
        nodes, [(0, 1, "<b>Route A</b>"), (1, 2, ""), (2, 4, ""), (0, 3, "<b>Route B</b>"), (3, 5, "")]
    )


def fit_and_transform() -> Any:
    nodes = {
        "Training table": ((-2.3, 6), DATA),
        "Mean and axes": ((-2.3, 4), GUIDE),
        "Any rows": ((2.3, 6), DATA),
        "Scores": ((2.3, 2), PC1),
        "Rebuilt rows": ((2.3, 0), DATA),
    }
    return diagram(nodes, [(0, 1, "fit"), (1, 3, ""), (2, 3, "transform"), (3, 4, "inverse")])


def concept_map() -> Any:
    nodes = {
        "Most spread": ((0, 11.6), DATA),
        "Centre": ((0, 8.7), GUIDE),
        "Eigenvectors": ((-2.3, 5.8), GUIDE),
        "SVD": ((2.3, 5.8), GUIDE),
        "Choose k": ((0, 2.9), GUIDE),
        "Project": ((0, 0), PC1),
    }
    links = [
        (0, 1, "is measured<br>from the mean"),
        (1, 2, "form C"),
        (1, 3, "use X<sub>c</sub>"),
        (2, 4, "λ and V"),
        (3, 4, "σ² and V"),
        (4, 5, "the first k<br>columns of V"),
    ]
    return diagram(nodes, links).update_layout(height=400)


def recipe() -> Any:
    steps = ("Centre", "Decompose", "Find the shares", "Choose k", "Project")
    results = ("X<sub>c</sub>", "V and the variances", "a running total", "V<sub>k</sub>")
    colours = (DATA, GUIDE, GUIDE, GUIDE, PC1)
    nodes = {step: ((0.0, -2.2 * place), colours[place]) for place, step in enumerate(steps)}
    return diagram(nodes, [(place, place + 1, text) for place, text in enumerate(results)], width=6)


def there_and_back() -> Any:
    """The shapes of a table, of its scores on a few components, and of the table rebuilt from them."""
    figure = canvas((-0.3, 15.3), (-1.5, 8.5))
    blocks = (("Data", 0, 4, DATA, "d"), ("Scores", 6.5, 2, PC1, "k"), ("Rebuilt", 11, 4, PC1, "d"))
    for name, left, width, colour, columns in blocks:
        box(figure, (left, 0), (left + width, 7), colour)
        rules = [((left, row), (left + width, row)) for row in range(1, 7)]
        rules += [((left + column, 0), (left + column, 7)) for column in range(1, width)]
        starts, ends = zip(*rules, strict=True)
        segments(figure, starts, ends, colour, width=1)
        label(figure, (left + width / 2, 7.7), f"<b>{name}</b>", colour)
        label(figure, (left + width / 2, -0.8), f"n × {columns}", GUIDE)
    for left, text in ((4.2, "V<sub>k</sub>"), (8.7, "V<sub>k</sub><sup>T</sup>")):
        arrow(figure, (left, 3.5), (left + 2, 3.5), GUIDE)
        label(figure, (left + 1, 3.5), text, yshift=20)
    return figure


def column_products(centred: Array) -> Any:
    """The transpose times the table, set out so that a row and a column meet at their entry."""
    count = len(centred)
    corner = count + 0.6
    figure = canvas((-0.3, corner + 3.2), (-2.7, corner + 0.6))
    for row, column in np.ndindex(centred.shape):
        text = f"{centred[row, column]:.3g}".replace("-", "−")
        for x, y, shaded in ((row, -column, column == 0), (corner + column, corner - row, column == 1)):
            box(figure, (x, y), (x + 0.94, y - 0.94), DATA if shaded else PAPER)
            label(figure, (x + 0.47, y - 0.47), text, INK if shaded else GUIDE)
    for row, column in np.ndindex(2, 2):
        left = corner + column
        box(figure, (left, -row), (left + 0.94, -row - 0.94), DATA if row < column else GUIDE)
    label(figure, (corner + 1.47, -0.47), "<b>?</b>")
    label(figure, (count / 2, 0.5), "<b>X<sub>c</sub><sup>T</sup></b>", DATA)
    label(figure, (corner + 2.6, count / 2 + 0.6), "<b>X<sub>c</sub></b>", DATA)
    label(figure, (corner + 1, -2.4), "their product")
    return tabulated(figure, {"Xc.T": matrix(centred.T), "Xc": matrix(centred)})


def svd_blocks() -> Any:
    figure = canvas((-0.3, 12.3), (-1.3, 6.2))
    blocks = (
        ("X<sub>c</sub>", 0, 5, DATA),
        ("U", 4, 5, GUIDE),
        ("Σ", 7, 2, None),
        ("V<sup>T</sup>", 10, 2, None),
    )
    for name, left, height, colour in blocks:
        for row, column in np.ndindex(height, 2):
            empty = name == "Σ" and row != column
            ink = PAPER if empty else colour or (PC1, PC2)[row]
            box(figure, (left + column, 5 - row), (left + column + 0.94, 4.06 - row), ink)
        label(figure, (left + 1, 5.6), f"<b>{name}</b>")
        label(figure, (left + 1, 4.5 - height), f"{'n' if height > 2 else 'd'} × d", GUIDE)
    for x, y, text in ((3, 4, "<b>=</b>"), (8.47, 4.53, "0"), (7.47, 3.53, "0")):
        label(figure, (x, y), text)
    for place in (1, 2):
        label(figure, (6.47 + place, 5.53 - place), f"σ<sub>{place}</sub>")
    return figure
