"""The point clouds of "PCA from scratch": the toy data, its covariance and its scores."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pictures import DATA, GUIDE, LOST, PC1, PC2, arrow, dots, label, line, plane, segments
from scratch_diagrams import (
    INK,
    PAPER,
    Array,
    Json,
    Point,
    box,
    chart,
    curve,
    marks,
    path,
    strokes,
    to_scale,
    words,
)

ORIGIN = np.zeros(2)
CENTRED = ("Feature 1, centred", "Feature 2, centred")
SCORES = ("Score on PC1", "Score on PC2")
LAMBDA1, LAMBDA2 = "λ<sub>1</sub>", "λ<sub>2</sub>"


def decompose(table: Array) -> tuple[Array, Array, Array]:
    """The centred table, its variances, and its components as rows with their largest entry positive."""
    centred = table - table.mean(axis=0)
    _, singular, rows = np.linalg.svd(centred, full_matrices=False)
    signs = np.sign(rows[np.arange(len(rows)), np.abs(rows).argmax(axis=1)])
    return centred, singular**2 / (len(table) - 1), rows * signs[:, None]


def unit(degrees: float) -> Array:
    return np.array([np.cos(np.radians(degrees)), np.sin(np.radians(degrees))])


def centred_plane(names: Sequence[str] = CENTRED) -> Any:
    return plane((-5, 5), (-4, 4), names)


def lettered(figure: Any, points: Array, direction: Array | None = None) -> None:
    """The toy's points, each named on the side away from a line through their mean: PC1, unless given."""
    centred, _, rows = decompose(points)
    x, y = rows[0] if direction is None else direction
    dots(figure, points)
    for point, name, side in zip(points, "PQRST", np.sign(centred @ (-y, x)), strict=True):
        label(figure, point, name, xshift=-18 * side * y, yshift=18 * side * x)


def squared_deviations(values: Array) -> Any:
    mean = values.mean()
    figure = plane((1, 8), (-1.6, 3.6), ("Value", "")).update_yaxes(visible=False)
    for value, side in zip(values, (1, -1, 1), strict=True):
        height = side * abs(value - mean)
        box(figure, (mean, 0), (value, height), DATA)
        label(figure, ((mean + value) / 2, height / 2), f"<b>{height**2:g}</b>")
    segments(figure, (mean, -1.6), (mean, 3.2), INK, dash="dot")
    label(figure, (mean, 3.4), "mean")
    dots(figure, np.column_stack([values, 0 * values]))
    return figure


def cloud(spreads: Point, degrees: float = 30) -> Array:
    """Points whose standard deviations are exactly `spreads`, along this angle and across it."""
    centred, variances, rows = decompose(np.random.default_rng(4).normal(size=(160, 2)))
    even = centred @ rows.T / np.sqrt(variances)
    return np.asarray(even * spreads @ np.array([unit(degrees), unit(degrees + 90)]))


def components(points: Array, reach: float = 5, length: float = 1.5) -> Any:
    """Centred points, with arrows that are `length` standard deviations long."""
    centred, variances, rows = decompose(points)
    figure = plane((-reach, reach), (-0.8 * reach, 0.8 * reach), CENTRED)
    dots(figure, centred)
    for row, variance, colour in zip(rows, variances, (PC1, PC2), strict=True):
        line(figure, ORIGIN, row, colour, width=1, dash="dot")
        arrow(figure, ORIGIN, length * np.sqrt(variance) * row, colour)
    label(figure, 0.95 * reach * rows[0], "<b>PC1</b>", PC1, xshift=10, yshift=-16)
    label(figure, 0.7 * reach * rows[1], "<b>PC2</b>", PC2, xshift=-18, yshift=-10)
    return figure


def flattened(points: Array) -> Any:
    """Centred points, and where each one lands when PC2 is dropped."""
    centred, _, rows = decompose(points)
    figure, feet = plane((-4, 4), (-3, 3), CENTRED), centred @ rows[:1].T @ rows[:1]
    line(figure, ORIGIN, rows[0], width=1)
    segments(figure, centred, feet)
    dots(figure, centred, size=8)
    dots(figure, feet, PC1, size=7, symbol="diamond")
    label(figure, 4 * rows[0], "<b>PC1</b>", PC1, xshift=-8, yshift=16)
    return figure


def round_cloud() -> Any:
    figure = centred_plane()
    dots(figure, cloud((1.2, 1.2)))
    for degrees in (15, 75, 135):
        line(figure, ORIGIN, unit(degrees), dash="dash", width=2)
        label(figure, 3.7 * unit(degrees), "<b>PC1?</b>", PC1, bgcolor=PAPER)
    return figure


def toy(points: Array, with_mean: bool = False) -> Any:
    figure = plane((-0.5, 9), (-1, 6.5)).update_xaxes(dtick=1).update_yaxes(dtick=1)
    if with_mean:
        mean = points.mean(axis=0)
        segments(figure, np.broadcast_to(mean, points.shape), points, GUIDE, width=1, dash="dot")
        dots(figure, mean, INK, ["mean"], symbol="x")
    lettered(figure, points)
    return figure.update_traces(hovertemplate=None, hoverinfo="skip")


def centring(points: Array) -> Any:
    mean = points.mean(axis=0)
    figure = plane((-4, 9), (-3.5, 6.5))
    for place, colour in ((points, GUIDE), (points - mean, DATA)):
        x, y = place[[0, 2, 3, 4, 1]].T
        figure.add_scatter(x=x, y=y, mode="none", fill="toself", fillcolor=colour, opacity=0.18)
        dots(figure, place, colour, size=10)
    dots(figure, [mean, ORIGIN], INK, symbol="x")
    arrow(figure, 0.95 * mean, 0.05 * mean, INK)
    label(figure, (7.2, 1), "before", GUIDE)
    label(figure, (-2, 0.8), "<b>after</b>", DATA)
    return figure


def line_through_origin(points: Array, given: Array, direction: Array, mean: Array) -> Any:
    """The line fitted to `given`, which is `points` either as they are or centred."""
    feet = np.outer(given @ direction, direction)
    traces = [
        marks(points, GUIDE, symbol="circle-open", size=11),
        path([-30 * direction, 30 * direction], PC1, width=3),
        strokes(given, feet, LOST, width=3),
        marks(given, DATA),
        marks([ORIGIN, mean], INK, symbol="x-thin", size=8, line={"color": INK, "width": 2}),
    ]
    return go.Figure(traces, to_scale((-10, 10), (-6, 7), ("Feature 1", "Feature 2")))


def shadows(centred: Array, direction: Array) -> Any:
    figure, feet = centred_plane(), np.outer(centred @ direction, direction)
    line(figure, ORIGIN, direction, width=2)
    segments(figure, centred, feet, width=3)
    lettered(figure, centred, direction)
    dots(figure, feet, PC1, size=9, symbol="diamond")
    label(figure, 5.3 * direction, "<b>u</b>", PC1, yshift=-16)
    return figure


def products(centred: Array) -> Any:
    figure = plane((-4, 4), (-3, 4), CENTRED)
    for point in centred[centred.prod(axis=1) != 0]:
        box(figure, (0, 0), point, DATA)
        label(
            figure, (0.8 * np.sign(point[0]), point[1] - 0.5 * np.sign(point[1])), f"<b>+{point.prod():g}</b>"
        )
    dots(figure, centred)
    for point, name in zip(centred, "PQRST", strict=True):
        label(figure, point + 0.3 * np.sign(point + np.array([0.1, 0])), name)
    for place in ((-2.1, 2.5), (2.1, -2.3)):
        label(figure, place, "a point here<br>would subtract", GUIDE)
    return figure


def stretched(covariance: Array, others: Sequence[float] = ()) -> Any:
    """The top eigenvector, and unit vectors at these other angles, with what the matrix makes of each."""
    values, vectors = np.linalg.eigh(covariance)
    reach, top = values[-1], np.abs(vectors[:, -1])
    left, bottom = (-0.6, -0.42) if others else (-0.15, -0.1)
    figure = plane((left * reach, reach), (bottom * reach, 0.75 * reach), ("First entry", "Second entry"))
    for vector, colour, name in [*((unit(degrees), GUIDE, "u") for degrees in others), (top, PC1, "v")]:
        segments(figure, ORIGIN, 2 * reach * vector, colour, width=1, dash="dot")
        for tip, text in ((covariance @ vector, f"C{name}"), (vector, name)):
            arrow(figure, ORIGIN, tip, colour)
            label(figure, tip, f"<b>{text}</b>", colour, xshift=-10, yshift=16)
    return figure


def pointer(tip: Array, colour: str, width: int) -> Json:
    head = {"symbol": "arrow", "angleref": "previous", "size": [0, 10 + width], "color": colour, "opacity": 1}
    shaft = path([ORIGIN, tip], colour, width=width)
    return shaft | {"mode": "lines+markers", "marker": head | {"line": {"width": 0}}}


def dial(covariance: Array, u: Array, image: Array, lined_up: bool) -> Any:
    """A unit vector on its circle, and its image on the ellipse that the matrix makes of that circle."""
    largest = np.linalg.eigvalsh(covariance)[-1]
    width, height = 1.25 * np.maximum(1, np.linalg.norm(covariance, axis=1))
    reach = max(width, height)
    turns = np.linspace(0, 2 * np.pi, 121)
    circle = np.column_stack([np.cos(turns), np.sin(turns)])
    colour = DATA if not lined_up else PC1 if u @ image > 0.99 * largest else PC2
    aside = 0.1 * reach * np.array([-u[1], u[0]]) * (1 if u[0] * image[1] <= u[1] * image[0] else -1)
    places = [0.75 * u + aside, image + 0.07 * reach * image / (np.linalg.norm(image) or 1) - aside / 3]
    traces = [
        path(circle @ covariance, DATA, width=1) | {"fill": "toself", "fillcolor": DATA, "opacity": 0.12},
        path(circle, GUIDE, width=1),
        path([-3 * reach * u, 3 * reach * u], colour if lined_up else GUIDE, width=1, dash="dot"),
        strokes((u @ image) * u, image, LOST, dash="dot"),
        pointer(image, colour, 5),
        pointer(u, INK, 2),
        words(places, ["<b>u</b>", "<b>Cu</b>"], [INK, colour], 16),
    ]
    return go.Figure(traces, to_scale((-width, width), (-height, height), ("First entry", "Second entry")))


def variance_by_angle(covariance: Array) -> Any:
    figure, angles = chart("Angle of u, in degrees", "Variance along u"), np.arange(181)
    curve(figure, angles, np.array([u @ covariance @ u for u in map(unit, angles.tolist())]), DATA)
    values, vectors = np.linalg.eigh(covariance)
    marks = ((1, PC1, f"{LAMBDA1}, when u = v<sub>1</sub>"), (0, PC2, f"{LAMBDA2}, when u = v<sub>2</sub>"))
    for index, colour, text in marks:
        place = (np.degrees(np.arctan2(*vectors[::-1, index])) % 180, values[index])
        segments(figure, (0, place[1]), (180, place[1]), colour, width=1, dash="dot")
        dots(figure, place, colour)
        label(figure, place, f"<b>{text}</b>", colour, yshift=20 if index else -20)
    return figure.update_xaxes(dtick=45, range=(0, 180)).update_yaxes(range=(-1, 11.8))


def parabola(covariance: Array) -> Any:
    figure, x = chart("λ", "p(λ)"), np.linspace(-1, 11.5, 120)
    curve(figure, x, np.polyval(np.poly(covariance), x))
    small, large = np.linalg.eigvalsh(covariance)
    for root, colour, name, shift in ((large, PC1, LAMBDA1, -20), (small, PC2, LAMBDA2, 20)):
        dots(figure, (root, 0), colour)
        label(figure, (root, 0), f"<b>{name}</b>", colour, xshift=shift, yshift=16)
    middle = (small + large) / 2
    label(figure, (middle, -((large - middle) ** 2)), "lowest at t / 2", GUIDE, yshift=-14)
    return figure


def variance_split(covariance: Array) -> Any:
    figure = chart("Variance", "")
    rows = {
        "Components": zip(np.linalg.eigvalsh(covariance)[::-1], (PC1, PC2), (LAMBDA1, LAMBDA2), strict=True),
        "Features": zip(np.diag(covariance), (DATA, DATA), ("feature 1", "feature 2"), strict=True),
    }
    for height, parts in enumerate(rows.values()):
        start = 0.0
        for width, colour, name in parts:
            box(figure, (start, height - 0.22), (start + width, height + 0.22), colour)
            text = f"<b>{name}</b><br>{width:.2f}"
            label(figure, (start + width / 2, height + 0.22), text, colour, yanchor="bottom", yshift=3)
            start += width
    figure.update_xaxes(range=(0, 1.08 * np.trace(covariance)), showgrid=False)
    figure.update_yaxes(showgrid=False, zeroline=False)
    return figure.update_yaxes(tickvals=(0, 1), ticktext=list(rows), range=(-0.4, 1.7))


def both_signs(points: Array) -> Any:
    centred, _, rows = decompose(points)
    figure = plane((-3.6, 3.6), (-2.6, 3.4), CENTRED)
    line(figure, ORIGIN, rows[0], width=1, dash="dot")
    dots(figure, centred)
    for sign, name in ((1, "v"), (-1, "−v")):
        arrow(figure, ORIGIN, sign * rows[0])
        label(figure, sign * rows[0], f"<b>{name}</b>", PC1, xshift=-10, yshift=18)
    return figure


def triangle(points: Array, names: Sequence[str], dropped: bool = True) -> Any:
    """A point's distance from the mean, its score on PC1, and what is left over."""
    direction, point = decompose(points)[2][0], np.array([1.4, 3.0])
    foot = (point @ direction) * direction
    figure = plane((-0.6, 3.8), (-0.5, 3.5), CENTRED)
    line(figure, ORIGIN, direction, width=1, dash="dot")
    across = 0.2 * (point - foot) / np.linalg.norm(point - foot)
    corner = np.array([foot + across, foot + across - 0.2 * direction, foot - 0.2 * direction])
    curve(figure, corner[:, 0], corner[:, 1], GUIDE, width=1)
    rest = LOST if dropped else PC2
    sides = ((ORIGIN, point, DATA, "right"), (ORIGIN, foot, PC1, "left"), (foot, point, rest, "left"))
    for (start, end, colour, anchor), name in zip(sides, names, strict=True):
        segments(figure, start, end, colour, width=4)
        shift = 18 if anchor == "left" else -12
        label(figure, 0.35 * start + 0.65 * end, f"<b>{name}</b>", colour, xanchor=anchor, xshift=shift)
    dots(figure, point, labels=["a point"])
    dots(figure, ORIGIN, INK, symbol="x")
    label(figure, ORIGIN, "mean", xshift=26, yshift=-12)
    dots(figure, foot, PC1, symbol="diamond")
    label(figure, 4.3 * direction, "<b>PC1</b>", PC1, xshift=6, yshift=-22)
    return figure


def turned(points: Array) -> Any:
    centred, _, rows = decompose(points)
    figure = centred_plane(SCORES)
    line(figure, ORIGIN, (1, 0), PC1, width=2)
    line(figure, ORIGIN, (0, 1), PC2, width=2)
    lettered(figure, centred @ rows.T)
    label(figure, (4.3, 0), "<b>PC1</b>", PC1, yshift=-14)
    label(figure, (0, 3.5), "<b>PC2</b>", PC2, xshift=22)
    return figure


def rebuilt_points(points: Array) -> Any:
    centred, _, rows = decompose(points)
    mean, figure = points.mean(axis=0), toy(points)
    rebuilt = mean + centred @ rows[:1].T @ rows[:1]
    line(figure, mean, rows[0], width=1)
    segments(figure, points, rebuilt, width=3)
    dots(figure, rebuilt, PC1, size=9, symbol="diamond")
    label(figure, rebuilt[3], "<b>rebuilt</b>", PC1, xshift=-32, yshift=12)
    return figure
