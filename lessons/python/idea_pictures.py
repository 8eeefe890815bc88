"""Diagrams for the refresher and the idea: tables, small multiples and handwritten digits."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray

from pictures import DATA, GROUPS, GUIDE, PC1, PC2, arrow, columns, dots, errors_of, label, plane, tabulated

Array = NDArray[Any]

GLYPH = 8
DARKEST = 16


def sheet(x: Sequence[float], y: Sequence[float]) -> Any:
    """A plane without axes, for a diagram that is not a plot."""
    figure = plane(x, y, ("", "")).update_layout(margin={"l": 0, "r": 0, "b": 0})
    return figure.update_xaxes(visible=False).update_yaxes(visible=False)


def squared(figure: Any, step: float = 1) -> Any:
    """Rules both axes alike, so that the grid shows that their scales are equal."""
    return figure.update_xaxes(dtick=step).update_yaxes(dtick=step)


def unit(degrees: ArrayLike) -> Array:
    """The direction at this angle, or one row for each of several angles."""
    angle = np.radians(np.asarray(degrees))
    return np.stack([np.cos(angle), np.sin(angle)], axis=-1)


def path(figure: Any, points: ArrayLike, colour: str = GUIDE, **line: Any) -> None:
    x, y = np.asarray(points).T
    figure.add_scatter(x=x, y=y, mode="lines", line={"color": colour, "width": 1.5, **line}, hoverinfo="skip")


def patch(figure: Any, corners: ArrayLike, colour: str = DATA, opacity: float = 0.2) -> None:
    x, y = np.asarray(corners).T
    figure.add_scatter(
        x=x, y=y, mode="none", fill="toself", fillcolor=colour, opacity=opacity, hoverinfo="skip"
    )


def box(figure: Any, corner: ArrayLike, opposite: ArrayLike, colour: str, opacity: float = 0.2) -> None:
    (left, top), (right, bottom) = np.asarray(corner), np.asarray(opposite)
    patch(figure, [(left, top), (right, top), (right, bottom), (left, bottom)], colour, opacity)


def outline(figure: Any, corner: ArrayLike, opposite: ArrayLike, colour: str = "var(--ink)") -> None:
    (left, top), (right, bottom) = np.asarray(corner), np.asarray(opposite)
    figure.add_shape(type="rect", x0=left, y0=top, x1=right, y1=bottom, line={"color": colour, "width": 2.5})


def right_angle(figure: Any, corner: ArrayLike, first: ArrayLike, second: ArrayLike, size: float) -> None:
    """Marks the angle at `corner` between the strokes to two other points."""
    at = np.asarray(corner)
    a, b = (size * side / np.linalg.norm(side) for side in np.array([first, second]) - at)
    path(figure, at + np.array([a, a + b, b]))


def table(
    figure: Any, top_left: ArrayLike, entries: ArrayLike, colour: str = DATA, faint: bool = False
) -> None:
    """A matrix as unit squares, each holding its entry. An empty string leaves the square bare."""
    for (row, column), entry in np.ndenumerate(np.atleast_2d(np.asarray(entries))):
        middle = np.asarray(top_left) + np.array([column + 0.5, -row - 0.5])
        text = entry if isinstance(entry, str) else f"{entry:g}".replace("-", "−")
        box(figure, middle - 0.46, middle + 0.46, colour, 0.1 if faint else 0.3 if text else 0.55)
        if text:
            label(figure, middle, text, GUIDE if faint else "var(--ink)")


def operator(figure: Any, at: ArrayLike, symbol: str) -> None:
    """A sign between two tables, large enough to tell ÷ from +."""
    label(figure, at, symbol)
    figure.layout.annotations[-1].font.size = 24


def stages(moves: dict[str, Array], directions: Array) -> Any:
    """Four titled panels. Each shows where one matrix sends the unit disc and two directions (rows)."""
    figure = sheet((-2, 6), (-5.1, 1.9))
    middles = np.array([(0, 0), (4, 0), (0, -3.6), (4, -3.6)])
    circle = unit(np.arange(0, 361, 5))
    for middle, (title, move) in zip(middles, moves.items(), strict=True):
        for reach in np.diag([1.8, 1.2]):
            path(figure, [middle - reach, middle + reach], width=0.5)
        patch(figure, middle + circle @ move.T)
        path(figure, middle + circle @ move.T, DATA)
        for direction, colour in zip(directions, (PC1, PC2), strict=True):
            arrow(figure, middle, middle + move @ direction, colour)
        label(figure, middle + np.array([0, 1.55]), title)
    tables = {
        f"The tip of the {name} arrow": {"Step": list(moves)}
        | columns(("Across", "Up"), [move @ direction for move in moves.values()])
        for name, direction in zip(("orange", "green"), directions, strict=True)
    }
    return tabulated(figure, tables)


def ink(pixels: Array, pens: ArrayLike = 0, colours: Sequence[str] = (DATA,), **placing: Any) -> Any:
    """A heatmap in which 0 is bare paper, as in the digits. `pens` picks each pixel's colour."""
    # A heatmap has one scale, so each colour gets a band of it.
    band = DARKEST + 1
    top = band * len(colours) - 1
    scale = []
    for pen, colour in enumerate(colours):
        scale += [(pen * band / top, "var(--paper)"), ((pen * band + DARKEST) / top, colour)]
    shades = (pixels.clip(0, DARKEST).round() + band * np.asarray(pens)).astype(np.uint8)
    return go.Heatmap(
        z=shades, zmin=0, zmax=top, colorscale=scale, showscale=False, hoverinfo="skip", **placing
    )


def digit_map(images: Array, digits: Array, places: Array, names: Sequence[str], width: int = 100) -> Any:
    """Draws each image at its place, in its digit's colour, unless it would cover an earlier one."""
    groups = np.unique(digits, return_inverse=True)[1]
    low = places.min(axis=0)
    step = np.ptp(places[:, 0]) / width
    corners = ((places - low) / step).round().astype(int)
    pixels = np.zeros(corners.max(axis=0)[::-1] + GLYPH)
    pens = np.zeros(pixels.shape, dtype=int)
    taken = np.zeros(pixels.shape, dtype=bool)
    for image, group, (column, row) in zip(images, groups, corners, strict=True):
        room = np.s_[row : row + GLYPH, column : column + GLYPH]
        # The outer columns of a digit are nearly always blank, so neighbours may share them.
        if not taken[room][:, 1:-1].any():
            glyph = image.reshape(GLYPH, GLYPH)[::-1]
            taken[room] = True
            pixels[room] += glyph
            pens[room][glyph > 0] = group
    start = low - step * (GLYPH - 1) / 2
    x, y = np.column_stack([start - step, start + step * np.array(pixels.shape[::-1])]).tolist()
    drawing = ink(pixels, pens, [colour for colour, _ in GROUPS], x0=start[0], dx=step, y0=start[1], dy=step)
    bare = {"showgrid": False, "zeroline": False, "showline": True, "dtick": 20}
    figure = plane(x, y, names).add_trace(drawing)
    tabulated(figure, {"Where each image lies": {"Digit": digits} | columns(names, places.round(1))})
    return figure.update_xaxes(**bare).update_yaxes(**bare)


def side_by_side(views: dict[str, Array], groups: Array, names: Sequence[str]) -> Any:
    """Two titled views of the same grouped points, each scaled to fill its frame, over a key."""
    figure = sheet((-1.02, 3.14), (-1.4, 1.3)).update_layout(height=340)
    for across, (title, points) in zip((0, 2.12), views.items(), strict=True):
        middle = np.array([across, 0])
        box(figure, middle - 1, middle + 1, GUIDE, 0.1)
        label(figure, (across, 1), f"<b>{title}</b>", yshift=14)
        fitted = 1.8 * (points - (points.min(axis=0) + points.max(axis=0)) / 2) / np.ptp(points, axis=0).max()
        for group, (colour, shape) in enumerate(GROUPS):
            dots(figure, middle + fitted[groups == group], colour, symbol=shape, opacity=0.75)
    for group, (name, (colour, shape)) in enumerate(zip(names, GROUPS, strict=True)):
        at = (0.95 * group - 0.15, -1.25)
        dots(figure, at, colour, symbol=shape, size=9)
        label(figure, at, name, xanchor="left", xshift=8)
    tables = {
        title: {"Group": [names[group] for group in groups]} | columns(("Across", "Up"), points.round(2))
        for title, points in views.items()
    }
    return tabulated(figure.update_traces(hoverinfo="skip", hovertemplate=None), tables)


def digit_rows(rows: dict[str, Array]) -> Any:
    """A labelled row of images for each entry, of which the last is the originals."""
    pitch = GLYPH + 2
    images = np.array(list(rows.values())).reshape(len(rows), -1, GLYPH, GLYPH)
    pixels = np.block([[np.pad(image, 1) for image in row] for row in images])
    height, width = pixels.shape
    figure = sheet((-1.8 * pitch, width), (-height, 1)).add_trace(ink(pixels[::-1], y0=1 - height, dy=1))
    for place, name in enumerate(rows):
        label(figure, (-2, 0.5 - pitch * (place + 0.5)), name, xanchor="right")
    return tabulated(figure, errors_of(list(rows.values())[-1], rows))
