"""Where PCA fails, in "PCA from scratch": the spiral, the Swiss roll and a faulty sensor."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from plotly.colors import sample_colorscale

from pictures import CENTRED, DATA, GUIDE, PC1, columns, label, line, plane, segments, tabulated
from scratch_clouds import ORIGIN, decompose
from scratch_diagrams import PAPER, Array, around, canvas, chart, curve, marks, to_scale

# Place along a curve. Both ends stand out on a light page and on a dark one.
ALONG = ["rgb(106, 70, 196)", "rgb(42, 132, 190)", "rgb(39, 176, 139)", "rgb(222, 196, 28)"]


def painted(figure: Any, points: Array, along: Array, size: int = 6) -> Any:
    """Points coloured by how far along a curve or sheet they lie."""
    marker = {"color": along.round(2), "colorscale": ALONG, "size": size}
    x, y = points.round(2).T
    return figure.add_scatter(x=x, y=y, mode="markers", marker=marker, hoverinfo="skip")


def spiral(flattened: bool = False) -> Any:
    along = np.sqrt(np.linspace(4, 200, 150))
    centred, _, rows = decompose(0.27 * along[:, None] * np.column_stack([np.cos(along), np.sin(along)]))
    figure = plane((-5, 5), (-4.2, 4.2), CENTRED)
    line(figure, ORIGIN, rows[0], width=1)
    label(figure, 4.5 * rows[0], "<b>PC1</b>", PC1, bgcolor=PAPER)
    if not flattened:
        tabulated(figure, {"The points, from the inner end outwards": columns(CENTRED, centred.round(2))})
        return painted(figure, centred, along, 8)
    # Few enough that the outer turn does not paint over the rest.
    some, feet = centred[::7], centred[::7] @ rows[:1].T @ rows[:1]
    table = columns([*CENTRED, "Its shadow on PC1"], np.column_stack([some, some @ rows[0]]).round(2))
    tabulated(figure, {"The points, from the inner end outwards": table})
    curve(figure, centred[:, 0], centred[:, 1], GUIDE, width=1)
    segments(figure, some, feet, GUIDE, width=1, dash="dot")
    return painted(figure, np.vstack([some, feet]), np.tile(along[::7], 2), 9)


def swiss_roll(inner: float, outer: float, length: float) -> Any:
    """The sheet seen at a slant, as narrow strips that are painted from the back to the front."""
    along = np.linspace(inner, outer, 91)
    edge = along[:, None] * np.column_stack([np.cos(along), np.sin(along)])
    away = length * np.array([0.45, 0.2])
    figure, colours = canvas((-12, 33), (-13, 24)), sample_colorscale(ALONG, len(along) - 1)
    for strip in np.argsort(edge[:-1] @ away):
        near = edge[strip : strip + 2]
        x, y = np.vstack([near, near[::-1] + away]).round(2).T
        paint = {"fill": "toself", "fillcolor": colours[strip], "line": {"color": colours[strip], "width": 1}}
        figure.add_scatter(x=x, y=y, mode="lines", hoverinfo="skip", **paint)
    curve(figure, edge[:, 0], edge[:, 1], width=2)
    return figure


def roll_and_shadow(points: Array, scores: Array, along: Array, kept: Sequence[int]) -> tuple[Any, Any]:
    """Centred points in 3-D, and their scores on the two components in `kept`, which count from 0."""
    x, y, z = points.round(2).T
    paint = {"color": along.round(2), "colorscale": ALONG}
    solid = {"type": "scatter3d", "x": x, "y": y, "z": z, "mode": "markers", "hoverinfo": "skip"}
    axes = {
        f"{name}axis": {"range": (-half, half), "title": {"text": ""}, "showticklabels": False}
        for name, half in zip("xyz", (16, 22, 16), strict=True)
    }
    scene = axes | {
        "aspectmode": "manual",
        "aspectratio": {"x": 1, "y": 22 / 16, "z": 1},
        "camera": {"eye": {"x": 0.5, "y": -2.0, "z": 0.3}},
    }
    layout = {"scene": scene, "margin": {"l": 0, "r": 0, "t": 0, "b": 0}, "meta": {"numbers": False}}
    names = [f"Score on PC{index + 1}" for index in kept]
    flat = to_scale((-23, 23), (-17, 17), names)
    outwards = np.column_stack([along, scores])[np.argsort(along)].round(2)
    table = columns(["Angle round the roll, in radians", *names], outwards)
    return (
        go.Figure([solid | {"marker": paint | {"size": 2.6}}], layout),
        tabulated(
            go.Figure([marks(scores.round(2), paint["color"], colorscale=ALONG, size=5)], flat),
            {"The shadow, from the inner edge of the sheet outwards": table},
        ),
    )


def unrolled(along: Array, height: Array) -> Any:
    """The roll's sheet laid flat. Its spiral has a radius equal to its angle, which is `along`."""
    distance = (along * np.hypot(1, along) + np.arcsinh(along)) / 2
    names, points = (
        ("Distance along the sheet", "Across the sheet"),
        np.column_stack([distance - distance.min(), height]),
    )
    figure = plane(*around(points, room=0.03), names)
    tabulated(
        figure, {"The points, in order along the sheet": columns(names, points[np.argsort(along)].round(2))}
    )
    return painted(figure, points, along, 5)


def sensor_traces(hours: Array, readings: Array) -> Any:
    """Three centred columns against time, then their scores on PC1, stacked to one scale."""
    centred, _, rows = decompose(readings)
    traces = (
        ("Thermometers 1 and 2", centred[:, :2], DATA),
        ("Thermometer 3, faulty", centred[:, 2:], DATA),
        ("<b>Score on PC1</b>", centred @ rows[:1].T, PC1),
    )
    figure, gap, top = chart("Hour of the day", ""), 0.6 * np.ptp(centred), 0.0
    for name, series, colour in traces:
        label(figure, (0, top), name, colour, xanchor="left", yanchor="bottom", yshift=2)
        for column in series.T:
            curve(figure, hours, column - series.max() + top, colour, width=2)
        top -= np.ptp(series) + gap
    names = ["Hour", "Thermometer 1", "Thermometer 2", "Thermometer 3", "Score on PC1"]
    table = np.column_stack([hours, centred, centred @ rows[0]]).round(2)
    tabulated(figure, {"The centred readings, and their scores": columns(names, table)})
    figure.update_xaxes(range=(0, 24), dtick=6, zeroline=False)
    return figure.update_yaxes(visible=False, range=(top + 0.8 * gap, gap))
