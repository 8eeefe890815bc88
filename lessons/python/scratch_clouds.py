"""The point clouds of "PCA from scratch": the toy data, its covariance and its scores.

Every picture fits its axes to the data that it is given.
"""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pictures import (
    CENTRED,
    DATA,
    ENTRIES,
    FEATURES,
    GUIDE,
    LOST,
    PC1,
    PC2,
    Table,
    arrow,
    columns,
    dots,
    label,
    line,
    matrix,
    plane,
    segments,
    tabulated,
    vectors,
)
from scratch_diagrams import (
    INK,
    PAPER,
    Array,
    Json,
    Point,
    around,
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
LETTERS = "PQRSTUVWXYZ"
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


def centred_plane(centred: Array, names: Sequence[str] = CENTRED) -> Any:
    """Axes with the origin in their middle."""
    return plane(*around(centred, -centred), names)


def towards_edge(figure: Any, direction: Array, share: float = 0.88) -> Array:
    """The place this share of the way from the origin to the edge of the axes."""
    ranges = (figure.layout.xaxis.range, figure.layout.yaxis.range)
    steps = [ends[int(part > 0)] / part for ends, part in zip(ranges, direction, strict=True) if part]
    return np.asarray(share * min(steps) * direction)


def letters(points: Array) -> list[str]:
    assert len(points) <= len(LETTERS), (
        f"the toy's pictures letter at most {len(LETTERS)} points, from P to Z"
    )
    assert points.shape[1] == 2, "the toy's pictures are flat, so it needs exactly two features"
    return list(LETTERS[: len(points)])


def by_letter(names: Sequence[str], *parts: Array) -> Table:
    return {"Point": letters(parts[0])} | columns(names, np.column_stack(parts))


def lettered(figure: Any, points: Array, direction: Array | None = None) -> None:
    """The toy's points, each named on the side away from a line through their mean: PC1, unless given."""
    names = letters(points)
    centred, _, rows = decompose(points)
    x, y = rows[0] if direction is None else direction
    dots(figure, points)
    for point, name, side in zip(points, names, np.copysign(1, centred @ (-y, x)), strict=True):
        label(figure, point, name, xshift=-18 * side * y, yshift=18 * side * x)


def squared_deviations(values: Array) -> Any:
    mean = values.mean()
    heights = np.abs(values - mean) * (-1) ** np.arange(len(values))
    across, (low, high) = around(np.column_stack([values, heights]), (mean, 0), room=0.12)
    figure = plane(across, (low, high), ("Value", "")).update_yaxes(visible=False)
    for value, height in zip(values, heights, strict=True):
        box(figure, (mean, 0), (value, height), DATA)
        label(figure, ((mean + value) / 2, height / 2), f"<b>{height**2:g}</b>")
    segments(figure, (mean, low), (mean, high), INK, dash="dot")
    label(figure, (mean, high), "mean", yanchor="top", bgcolor=PAPER)
    dots(figure, np.column_stack([values, 0 * values]))
    squares = {"Value": values, "Distance from the mean": np.abs(heights), "Its square": heights**2}
    return tabulated(figure, {f"The values, whose mean is {mean:g}": squares})


def cloud(spreads: Point, degrees: float = 30) -> Array:
    """Points whose standard deviations are exactly `spreads`, along this angle and across it."""
    centred, variances, rows = decompose(np.random.default_rng(4).normal(size=(160, 2)))
    even = centred @ rows.T / np.sqrt(variances)
    return np.asarray(even * spreads @ np.array([unit(degrees), unit(degrees + 90)]))


def components(points: Array, reach: float = 5, length: float = 1.5) -> Any:
    """Centred points, with arrows that are `length` standard deviations long, on axes of at least `reach`."""
    centred, variances, rows = decompose(points)
    tips = length * np.sqrt(variances)[:, None] * rows
    reach = max(reach, 1.06 * (np.abs(np.vstack([centred, tips])) / (1, 0.8)).max())
    figure = plane((-reach, reach), (-0.8 * reach, 0.8 * reach), CENTRED)
    dots(figure, centred)
    for row, tip, colour in zip(rows, tips, (PC1, PC2), strict=True):
        line(figure, ORIGIN, row, colour, width=1, dash="dot")
        arrow(figure, ORIGIN, tip, colour)
    label(figure, towards_edge(figure, rows[0]), "<b>PC1</b>", PC1, xshift=10, yshift=-16)
    label(figure, towards_edge(figure, rows[1], 0.75), "<b>PC2</b>", PC2, xshift=-18, yshift=-10)
    found = vectors({"PC1": rows[0], "PC2": rows[1]}, FEATURES) | {"Variance along it": variances}
    return tabulated(figure, {"The components": found, "The points": columns(CENTRED, centred)})


def flattened(points: Array) -> Any:
    """Centred points, and where each one lands when PC2 is dropped."""
    centred, _, rows = decompose(points)
    figure, feet = centred_plane(centred), centred @ rows[:1].T @ rows[:1]
    line(figure, ORIGIN, rows[0], width=1)
    segments(figure, centred, feet)
    dots(figure, centred, size=8)
    dots(figure, feet, PC1, size=7, symbol="diamond")
    label(figure, towards_edge(figure, rows[0]), "<b>PC1</b>", PC1, xshift=-8, yshift=16)
    parts = np.column_stack([centred, centred @ rows[0], np.abs(centred @ rows[1])])
    return tabulated(figure, {"The points": columns([*CENTRED, "Its shadow on PC1", "The gap"], parts)})


def round_cloud() -> Any:
    points, angles = cloud((1.2, 1.2)), [15, 75, 135]
    figure = centred_plane(points)
    dots(figure, points)
    for degrees in angles:
        line(figure, ORIGIN, unit(degrees), dash="dash", width=2)
        label(figure, towards_edge(figure, unit(degrees)), "<b>PC1?</b>", PC1, bgcolor=PAPER)
    variances = [(points @ unit(degrees)).var(ddof=1) for degrees in angles]
    return tabulated(
        figure, {"The three lines": {"Angle, in degrees": angles, "Variance along it": variances}}
    )


def toy(points: Array, with_mean: bool = False) -> Any:
    figure = plane(*around(points))
    if 3 <= np.ptp(points, axis=0).max() <= 12:  # students read whole numbers off this grid
        figure.update_xaxes(dtick=1).update_yaxes(dtick=1)
    if with_mean:
        mean = points.mean(axis=0)
        segments(figure, np.broadcast_to(mean, points.shape), points, GUIDE, width=1, dash="dot")
        dots(figure, mean, INK, ["mean"], symbol="x")
    lettered(figure, points)
    # The mean is left out, as it is on hover: the student is about to work it out.
    tabulated(figure, {"The points": by_letter(FEATURES, points)})
    return figure.update_traces(hovertemplate=None, hoverinfo="skip")


def centring(points: Array) -> Any:
    mean = points.mean(axis=0)
    centred = points - mean
    figure = plane(*around(points, centred, room=0.1))
    outline = np.argsort(np.arctan2(centred[:, 1], centred[:, 0]))
    for place, colour, name in ((points, GUIDE, "before"), (centred, DATA, "<b>after</b>")):
        x, y = place[outline].T
        figure.add_scatter(x=x, y=y, mode="none", fill="toself", fillcolor=colour, opacity=0.18)
        dots(figure, place, colour, size=10)
        label(figure, place[place[:, 1].argmax()], name, colour, xanchor="right", xshift=-8, yshift=10)
    dots(figure, [mean, ORIGIN], INK, symbol="x")
    arrow(figure, 0.95 * mean, 0.05 * mean, INK)
    means = vectors({"Before": mean, "After": ORIGIN}, FEATURES)
    return tabulated(
        figure, {"The mean": means, "The points": by_letter(FEATURES + CENTRED, points, centred)}
    )


def line_through_origin(points: Array, given: Array, direction: Array, mean: Array) -> Any:
    """The line fitted to `given`, which is `points` either as they are or centred."""
    feet = np.outer(given @ direction, direction)
    # The axes hold the cloud where it starts, and keep still while it is dragged.
    width, height = np.maximum((10, 7), np.abs(points - mean).max(axis=0) + np.array([6, 4]))
    traces = [
        marks(points, GUIDE, symbol="circle-open", size=11),
        path(np.outer([-1, 1], (width + height) * direction), PC1, width=3),
        strokes(given, feet, LOST, width=3),
        marks(given, DATA),
        marks([ORIGIN, mean], INK, symbol="x-thin", size=8, line={"color": INK, "width": 2}),
    ]
    figure = go.Figure(traces, to_scale((-width, width), (1 - height, height), FEATURES))
    table = by_letter([*FEATURES, "Gap to the line"], given, np.linalg.norm(given - feet, axis=1))
    return tabulated(figure, {"The points that the line is fitted to": table})


def shadows(centred: Array, direction: Array) -> Any:
    feet = np.outer(centred @ direction, direction)
    figure = centred_plane(np.vstack([centred, feet]))
    line(figure, ORIGIN, direction, width=2)
    segments(figure, centred, feet, width=3)
    lettered(figure, centred, direction)
    dots(figure, feet, PC1, size=9, symbol="diamond")
    label(figure, towards_edge(figure, direction, 0.95), "<b>u</b>", PC1, yshift=-16)
    table = by_letter([*CENTRED, "Its shadow on u"], centred, centred @ direction)
    return tabulated(figure, {"The points": table})


def products(centred: Array) -> Any:
    figure, areas = centred_plane(centred), centred.prod(axis=1)
    dots(figure, centred)
    for point, area, name in zip(centred, areas, letters(centred), strict=True):
        x, y = np.copysign(1, point)
        label(figure, point, name, xshift=14 * x, yshift=14 * y)
        if area.round(9):
            box(figure, (0, 0), point, DATA if area > 0 else LOST)
            text = f"<b>{area:+g}</b>".replace("-", "−")
            label(figure, (0, point[1]), text, xshift=26 * x, yshift=-16 * y)
    for corner in np.array([(-1, 1), (1, -1)]):
        if not (centred * corner > 0).all(axis=1).any():
            label(
                figure,
                (0.7, 0.9) * corner * np.abs(centred).max(axis=0),
                "a point here<br>would subtract",
                GUIDE,
            )
    return tabulated(figure, {"The points": by_letter([*CENTRED, "Their product"], centred, areas)})


def stretched(covariance: Array, others: Sequence[float] = ()) -> Any:
    """The top eigenvector, and unit vectors at these other angles, with what the matrix makes of each."""
    top = np.linalg.eigh(covariance)[1][:, -1]
    top *= np.sign(top[np.abs(top).argmax()])
    arrows = [*((unit(degrees), GUIDE, "u") for degrees in others), (top, PC1, "v")]
    starts = np.array([vector for vector, _, _ in arrows])
    figure = plane(*around(ORIGIN, starts, starts @ covariance), ENTRIES)
    for vector, colour, name in arrows:
        segments(figure, ORIGIN, towards_edge(figure, vector, 1), colour, width=1, dash="dot")
        for tip, text in ((covariance @ vector, f"C{name}"), (vector, name)):
            arrow(figure, ORIGIN, tip, colour)
            label(figure, tip, f"<b>{text}</b>", colour, xshift=-10, yshift=16)
    tips = {name: vector for vector, _, name in arrows}
    tips |= {f"C{name}, as drawn": covariance @ vector for name, vector in tips.items()}
    return tabulated(figure, {"The arrows": vectors(tips)})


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
    figure = go.Figure(traces, to_scale((-width, width), (-height, height), ENTRIES))
    return tabulated(figure, {"The arrows": vectors({"u": u, "Cu": image}), "C": matrix(covariance)})


def variance_by_angle(covariance: Array) -> Any:
    names, angles = ("Angle of u, in degrees", "Variance along u"), np.arange(181)
    figure, variances = chart(*names), np.array([u @ covariance @ u for u in map(unit, angles.tolist())])
    curve(figure, angles, variances, DATA)
    values, directions = np.linalg.eigh(covariance)
    ends = ((1, PC1, f"{LAMBDA1}, when u = v<sub>1</sub>"), (0, PC2, f"{LAMBDA2}, when u = v<sub>2</sub>"))
    places = {}
    for index, colour, text in ends:
        place = places[text] = (np.degrees(np.arctan2(*directions[::-1, index])) % 180, values[index])
        segments(figure, (0, place[1]), (180, place[1]), colour, width=1, dash="dot")
        dots(figure, place, colour)
        label(
            figure,
            (np.clip(place[0], 25, 155), place[1]),
            f"<b>{text}</b>",
            colour,
            yshift=20 if index else -20,
        )
    figure.update_xaxes(dtick=45, range=(0, 180)).update_yaxes(range=(-0.1 * values[1], 1.16 * values[1]))
    sampled = columns(names, np.column_stack([angles, variances])[::10])
    return tabulated(figure, {"The highest and the lowest": vectors(places, names), "The curve": sampled})


def parabola(covariance: Array) -> Any:
    small, large = np.linalg.eigvalsh(covariance)
    figure, x = chart("λ", "p(λ)"), np.linspace(small - 0.13 * large, 1.13 * large, 120)
    curve(figure, x, (x - small) * (x - large))
    for root, colour, name, shift in ((large, PC1, LAMBDA1, -20), (small, PC2, LAMBDA2, 20)):
        dots(figure, (root, 0), colour)
        label(figure, (root, 0), f"<b>{name}</b>", colour, xshift=shift, yshift=16)
    middle = (small + large) / 2
    label(figure, (middle, -((large - middle) ** 2)), "lowest at t / 2", GUIDE, yshift=-14)
    places = {LAMBDA2: small, "The lowest point": middle, LAMBDA1: large}
    marked = {name: (at, (at - small) * (at - large)) for name, at in places.items()}
    return tabulated(figure, {"On the curve": vectors(marked, ("λ", "p(λ)"))})


def variance_split(covariance: Array) -> Any:
    figure, tables = chart("Variance", ""), {}
    rows = {
        "Components": zip(np.linalg.eigvalsh(covariance)[::-1], (PC1, PC2), (LAMBDA1, LAMBDA2), strict=True),
        "Features": zip(np.diag(covariance), (DATA, DATA), ("feature 1", "feature 2"), strict=True),
    }
    for height, (title, parts) in enumerate(rows.items()):
        start, widths = 0.0, {}
        for width, colour, name in parts:
            box(figure, (start, height - 0.22), (start + width, height + 0.22), colour)
            text = f"<b>{name}</b><br>{width:.2f}"
            label(figure, (start + width / 2, height + 0.22), text, colour, yanchor="bottom", yshift=3)
            start += width
            widths[name] = [width]
        tables[title] = vectors(widths | {"Total": [start]}, ["Variance"])
    tabulated(figure, tables)
    figure.update_xaxes(range=(0, 1.08 * np.trace(covariance)), showgrid=False)
    figure.update_yaxes(showgrid=False, zeroline=False)
    return figure.update_yaxes(tickvals=(0, 1), ticktext=list(rows), range=(-0.4, 1.7))


def both_signs(points: Array) -> Any:
    centred, _, rows = decompose(points)
    figure = plane(*around(centred, rows[0], -rows[0], room=0.1), CENTRED)
    line(figure, ORIGIN, rows[0], width=1, dash="dot")
    dots(figure, centred)
    for sign, name in ((1, "v"), (-1, "−v")):
        arrow(figure, ORIGIN, sign * rows[0])
        label(figure, sign * rows[0], f"<b>{name}</b>", PC1, xshift=-10, yshift=18)
    return tabulated(figure, {"The two unit vectors": vectors({"v": rows[0], "−v": -rows[0]}, FEATURES)})


def triangle(points: Array, names: Sequence[str], dropped: bool = True) -> Any:
    """A point's distance from the mean, its score on PC1, and what is left over."""
    direction = decompose(points)[2][0]
    normal, score, off = np.array([-direction[1], direction[0]]), 3, 1.5
    foot = score * direction
    point = foot + off * normal
    figure = plane(*around(ORIGIN, point, 4.3 * direction), CENTRED)
    line(figure, ORIGIN, direction, width=1, dash="dot")
    across = 0.2 * normal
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
    lengths = np.array([np.hypot(score, off), score, off])
    table = {"Side": [name or "distance" for name in names], "Length": lengths, "Its square": lengths**2}
    return tabulated(figure, {"The sides of the triangle": table})


def turned(points: Array) -> Any:
    centred, _, rows = decompose(points)
    scores = centred @ rows.T
    figure = centred_plane(scores, SCORES)
    line(figure, ORIGIN, (1, 0), PC1, width=2)
    line(figure, ORIGIN, (0, 1), PC2, width=2)
    lettered(figure, scores)
    label(figure, towards_edge(figure, unit(0), 0.92), "<b>PC1</b>", PC1, yshift=-14)
    label(figure, towards_edge(figure, unit(90)), "<b>PC2</b>", PC2, xshift=22)
    return tabulated(figure, {"The scores": by_letter(SCORES, scores)})


def rebuilt_points(points: Array) -> Any:
    centred, _, rows = decompose(points)
    mean, figure = points.mean(axis=0), toy(points)
    rebuilt = mean + centred @ rows[:1].T @ rows[:1]
    across, up = around(points, rebuilt)
    figure.update_xaxes(range=across).update_yaxes(range=up)
    line(figure, mean, rows[0], width=1)
    segments(figure, points, rebuilt, width=3)
    dots(figure, rebuilt, PC1, size=9, symbol="diamond")
    label(figure, rebuilt[-2], "<b>rebuilt</b>", PC1, xshift=-32, yshift=12)
    names = [*FEATURES, "Feature 1, rebuilt", "Feature 2, rebuilt", "The gap"]
    table = by_letter(names, points, rebuilt, np.linalg.norm(points - rebuilt, axis=1))
    return tabulated(figure, {"The points": table})
