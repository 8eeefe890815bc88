"""The figures of "PCA from scratch". Import this in figure code only, since it loads Plotly."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import NDArray
from plotly.colors import sample_colorscale

from pictures import DATA, GUIDE, LOST, PC1, PC2, arrow, dots, label, line, plane, segments

Array = NDArray[Any]
Point = tuple[float, float]

INK, PAPER = "var(--ink)", "var(--paper)"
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


def chart(x: str, y: str) -> Any:
    return go.Figure(layout={"showlegend": False, "xaxis_title": x, "yaxis_title": y})


def canvas(x: Point, y: Point) -> Any:
    """Equal scales and no axes, for diagrams and images."""
    return plane(x, y).update_xaxes(visible=False).update_yaxes(visible=False)


def centred_plane(names: Sequence[str] = CENTRED) -> Any:
    return plane((-5, 5), (-4, 4), names)


def curve(figure: Any, x: Array, y: Array, colour: str = INK, **style: Any) -> None:
    figure.add_scatter(x=x, y=y, mode="lines", line={"color": colour, "width": 3, **style}, hoverinfo="skip")


def box(figure: Any, corner: Sequence[float], opposite: Sequence[float], colour: str) -> None:
    ends = {"x0": corner[0], "y0": corner[1], "x1": opposite[0], "y1": opposite[1]}
    figure.add_shape(type="rect", **ends, fillcolor=colour, opacity=0.16, line_width=0, layer="below")
    figure.add_shape(type="rect", **ends, line={"color": colour, "width": 1.5}, layer="below")


def lettered(figure: Any, points: Array) -> None:
    """The toy's points, each named on the side away from the cloud's long axis."""
    dots(figure, points)
    for point, name, side in zip(points, "PQRST", (1, 1, -1, -1, 1), strict=True):
        label(figure, point, name, xshift=-10 * side, yshift=16 * side)


def diagram(
    nodes: Mapping[str, tuple[Point, str]], links: Sequence[tuple[int, int, str]], width: float = 3.9
) -> Any:
    """Boxes of text at the given places, joined by labelled arrows that refer to them by position."""
    half = np.array([width / 2, 0.5])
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
        "Components": ((0, 0), PC1),
    }
    return diagram(
        nodes, [(0, 1, "<b>Route A</b>"), (1, 2, ""), (2, 4, ""), (0, 3, "<b>Route B</b>"), (3, 4, "")]
    )


def fit_and_transform() -> Any:
    nodes = {
        "Training table": ((-2.3, 6), DATA),
        "Mean and<br>components": ((-2.3, 4), GUIDE),
        "Any rows": ((2.3, 6), DATA),
        "Scores": ((2.3, 2), PC1),
        "Rebuilt rows": ((2.3, 0), DATA),
    }
    return diagram(nodes, [(0, 1, "fit"), (1, 3, ""), (2, 3, "transform"), (3, 4, "inverse")])


def concept_map() -> Any:
    nodes = {
        "Keep the spread": ((0, 8), DATA),
        "Centre": ((0, 6), GUIDE),
        "Eigenvectors of C": ((-3.4, 4), GUIDE),
        "SVD": ((3.4, 4), GUIDE),
        "Choose k": ((0, 2), GUIDE),
        "Project": ((0, 0), PC1),
    }
    links = [
        (0, 1, "spread is about the mean"),
        (1, 2, "form C"),
        (1, 3, "use X<sub>c</sub> itself"),
        (2, 4, "λ, and V"),
        (3, 4, "σ² / (n − 1), and V"),
        (4, 5, "the first k columns of V"),
    ]
    return diagram(nodes, links, width=5.2)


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
    for row, variance, colour, name in zip(rows, variances, (PC1, PC2), ("PC1", "PC2"), strict=True):
        line(figure, ORIGIN, row, colour, width=1, dash="dot")
        tip = length * np.sqrt(variance) * row
        arrow(figure, ORIGIN, tip, colour)
        label(figure, tip + 0.11 * reach * row, f"<b>{name}</b>", colour, bgcolor=PAPER)
    return figure


def round_cloud() -> Any:
    figure = centred_plane()
    dots(figure, cloud((1.2, 1.2)))
    for degrees in (15, 75, 135):
        line(figure, ORIGIN, unit(degrees), dash="dash", width=2)
        label(figure, 3.7 * unit(degrees), "<b>PC1?</b>", PC1, bgcolor=PAPER)
    return figure


def stripes() -> Any:
    figure, points = centred_plane(), cloud((1.8, 0.16), 20)
    for half, side, symbol, name in ((points[:80], 1, "circle", "A"), (points[80:], -1, "x", "B")):
        dots(figure, half + side * 0.7 * unit(110), symbol=symbol, size=8)
        label(figure, side * 1.7 * unit(110), f"<b>group {name}</b>", DATA, bgcolor=PAPER)
    line(figure, ORIGIN, unit(20))
    label(figure, 4.7 * unit(20), "<b>PC1</b>", PC1, bgcolor=PAPER)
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


def uncentred(points: Array) -> Any:
    figure, mean = toy(points), points.mean(axis=0)
    line(figure, ORIGIN, np.linalg.svd(points).Vh[0], GUIDE, dash="dash")
    line(figure, mean, decompose(points)[2][0])
    dots(figure, [mean, ORIGIN], INK, symbol="x")
    label(figure, (2.4, 2.7), "not centred:<br>through the origin", GUIDE)
    label(figure, (5.4, -0.55), "<b>centred: through the mean</b>", PC1)
    return figure


def shadows(centred: Array, direction: Array, name: str) -> Any:
    figure, feet = centred_plane(), np.outer(centred @ direction, direction)
    line(figure, ORIGIN, direction, width=2)
    segments(figure, centred, feet, width=3)
    lettered(figure, centred)
    dots(figure, feet, PC1, size=9, symbol="diamond")
    label(figure, 4.6 * direction, f"<b>{name}</b>", PC1, yshift=-40)
    return figure


def column_products(centred: Array) -> Any:
    """The transpose times the table, set out so that a row and a column meet at their entry."""
    figure = canvas((-0.3, 8.8), (-2.7, 6.2))
    for row, column in np.ndindex(centred.shape):
        text = f"{centred[row, column]:g}".replace("-", "−")
        for x, y, shaded in ((row, -column, column == 0), (5.6 + column, 5.6 - row, column == 1)):
            box(figure, (x, y), (x + 0.94, y - 0.94), DATA if shaded else PAPER)
            label(figure, (x + 0.47, y - 0.47), text, INK if shaded else GUIDE)
    for row, column in np.ndindex(2, 2):
        box(figure, (5.6 + column, -row), (6.54 + column, -row - 0.94), DATA if row < column else GUIDE)
    label(figure, (7.07, -0.47), "<b>?</b>")
    label(figure, (2.5, 0.5), "<b>X<sub>c</sub><sup>T</sup></b>", DATA)
    label(figure, (8.2, 3.1), "<b>X<sub>c</sub></b>", DATA)
    label(figure, (6.6, -2.4), "their product")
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
    for place in ((-2.2, 2), (2.2, -1.6)):
        label(figure, place, "a point here<br>would subtract", GUIDE)
    return figure


def stretched(covariance: Array, others: Sequence[float] = ()) -> Any:
    """The top eigenvector, and unit vectors at these other angles, with what the matrix makes of each."""
    left, bottom = (-5.5, -4) if others else (-1.5, -1)
    figure = plane((left, 10), (bottom, 7.5), ("First entry", "Second entry"))
    top = np.abs(np.linalg.eigh(covariance).eigenvectors[:, -1])
    for vector, colour, name in [*((unit(degrees), GUIDE, "u") for degrees in others), (top, PC1, "v")]:
        segments(figure, ORIGIN, 14 * vector, colour, width=1, dash="dot")
        arrow(figure, ORIGIN, covariance @ vector, colour, f"C{name}")
        arrow(figure, ORIGIN, vector, colour)
        label(figure, vector, f"<b>{name}</b>", colour, xshift=-4, yshift=16)
    return figure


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
            label(figure, (start + width / 2, height + 0.38), f"<b>{name}</b><br>{width:.2f}", colour)
            start += width
    figure.update_xaxes(range=(0, 1.06 * np.trace(covariance)))
    return figure.update_yaxes(tickvals=(0, 1), ticktext=list(rows), range=(-0.4, 1.6), zeroline=False)


def both_signs(points: Array) -> Any:
    centred, _, rows = decompose(points)
    figure = centred_plane()
    line(figure, ORIGIN, rows[0], width=1, dash="dot")
    dots(figure, centred)
    for sign, name in ((1, "v"), (-1, "−v")):
        arrow(figure, ORIGIN, sign * rows[0])
        label(figure, sign * rows[0], f"<b>{name}</b>", PC1, xshift=-10, yshift=18)
    return figure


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


def precision(t: Array, e: Array) -> Any:
    """How far each route's second variance is from the truth, as the columns t ± gap e draw together."""
    gaps = 10.0 ** -np.arange(1, 12)
    tables = [np.column_stack([t + gap * e, t - gap * e]) for gap in gaps]
    truth = 2 * gaps**2 * e.var(ddof=1)
    routes = (
        ("covariance", LOST, [np.linalg.eigvalsh(np.cov(table.T))[0] for table in tables]),
        ("SVD", DATA, [decompose(table)[1][1] for table in tables]),
    )
    figure = chart("Gap between the two columns", "Correct digits in λ<sub>2</sub>")
    for name, colour, found in routes:
        digits = -np.log10(np.clip(np.abs(np.array(found) / truth - 1), 1e-16, 1))
        curve(figure, np.log10(gaps), digits, colour)
        dots(figure, np.column_stack([np.log10(gaps), digits]), colour, size=7)
        label(figure, (-10, digits[-2]), f"<b>{name}</b>", colour, yshift=24)
    ticks = range(-1, -12, -2)
    text = [f"10<sup>−{-tick}</sup>" for tick in ticks]
    return figure.update_xaxes(autorange="reversed", tickvals=list(ticks), ticktext=text)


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
        shift = 16 if anchor == "left" else -12
        label(figure, (start + end) / 2, f"<b>{name}</b>", colour, xanchor=anchor, xshift=shift)
    dots(figure, point)
    dots(figure, foot, PC1, symbol="diamond")
    label(figure, 4.2 * direction, "<b>PC1</b>", PC1, yshift=18)
    return figure


def turned(points: Array) -> Any:
    centred, _, rows = decompose(points)
    figure = centred_plane(SCORES)
    line(figure, ORIGIN, (1, 0), PC1, width=2)
    line(figure, ORIGIN, (0, 1), PC2, width=2)
    lettered(figure, centred @ rows.T)
    label(figure, (-4.4, -0.4), "<b>PC1</b>", PC1)
    label(figure, (0.6, 3.5), "<b>PC2</b>", PC2)
    return figure


def rebuilt_points(points: Array) -> Any:
    centred, _, rows = decompose(points)
    mean, figure = points.mean(axis=0), toy(points)
    rebuilt = mean + centred @ rows[:1].T @ rows[:1]
    line(figure, mean, rows[0], width=1)
    segments(figure, points, rebuilt, width=3)
    dots(figure, rebuilt, PC1, size=9, symbol="diamond")
    label(figure, rebuilt[2], "<b>rebuilt</b>", PC1, xshift=-30, yshift=16)
    return figure


def tiles(figure: Any, images: Array, top: float, signed: bool = False) -> None:
    """A row of 8 x 8 images, ten units apart, hanging from the height `top`."""
    peak = np.abs(images).max()
    scale = [(0, DATA), (0.5, PAPER), (1, PC1)] if signed else [(0, PAPER), (1, INK)]
    shades = {"colorscale": scale, "zmin": -peak if signed else 0, "zmax": peak if signed else 16}
    for place, image in enumerate(images):
        left = 10 * place
        grid = {"z": image.reshape(8, 8).round(3), "x0": left + 0.5, "y0": top - 0.5, "dy": -1}
        figure.add_heatmap(**grid, **shades, showscale=False, hoverinfo="skip")
        figure.add_shape(
            type="rect", x0=left, x1=left + 8, y0=top, y1=top - 8, line={"color": GUIDE, "width": 1}
        )


def rebuilt_digits(pixels: Array, counts: Sequence[int], shown: int = 5) -> Any:
    centred, _, rows = decompose(pixels)
    versions = {"The originals: 64 pixels each": pixels[:shown]}
    for k in counts:
        name = f"Rebuilt from {k} number{'s' * (k > 1)} each"
        versions[name] = pixels.mean(axis=0) + centred[:shown] @ rows[:k].T @ rows[:k]
    figure = canvas((-0.5, 10 * shown - 1.5), (3.5 - 12.5 * len(versions), 4))
    for row, (name, images) in enumerate(versions.items()):
        tiles(figure, images, -12.5 * row)
        label(figure, (0, -12.5 * row), name, xanchor="left", yanchor="bottom", yshift=2)
    return figure


def pixel_grid(image: Array, texts: Mapping[int, str]) -> Any:
    """One large image, with text on some of its pixels."""
    figure = canvas((-0.1, 8.1), (-8.1, 0.1))
    tiles(figure, image[None], 0)
    for pixel, text in texts.items():
        label(figure, (pixel % 8 + 0.5, -(pixel // 8) - 0.5), text, PAPER if image[pixel] > 8 else INK)
    return figure


def still_pixels(pixels: Array) -> Any:
    spread = pixels.std(axis=0)
    still = np.flatnonzero(spread == 0).tolist()
    figure = pixel_grid(16 * spread / spread.max(), {pixel: f"<b>{pixel}</b>" for pixel in still})
    for row, column in (divmod(pixel, 8) for pixel in still):
        ends = {"x0": column, "x1": column + 1, "y0": -row, "y1": -row - 1}
        figure.add_shape(type="rect", **ends, line={"color": LOST, "width": 3})
    return figure


def component_images(pixels: Array) -> Any:
    figure, rows = canvas((-0.5, 28.5), (-20, 3)), decompose(pixels)[2]
    for row in range(2):
        tiles(figure, rows[3 * row : 3 * row + 3], -11.5 * row, signed=True)
        for place in range(3):
            label(figure, (10 * place + 4, -11.5 * row), f"PC{3 * row + place + 1}", yanchor="bottom")
    return figure


def scree(shares: Array) -> Any:
    figure = chart("Component", "Share of the variance").update_yaxes(tickformat=".0%")
    colours = [PC1, PC2, *[GUIDE] * (len(shares) - 2)]
    hover = "PC%{x}: %{y:.2%}<extra></extra>"
    return figure.add_bar(x=np.arange(len(shares)) + 1, y=shares, marker_color=colours, hovertemplate=hover)


def running_total(shares: Array, targets: Sequence[float]) -> Any:
    figure, kept = chart("Components kept, k", "Share kept"), np.cumsum([0, *shares])
    curve(figure, np.arange(len(kept)), kept, DATA)
    for target in targets:
        k = int(np.searchsorted(kept, target - 1e-9))
        segments(figure, (k, 0), (k, kept[k]), GUIDE, width=1, dash="dot")
        dots(figure, (k, kept[k]), INK, size=9)
        label(figure, (k, kept[k]), f"{target:.0%}<br><b>{k}</b>", xshift=22, yshift=-26, bgcolor=PAPER)
    return figure.update_yaxes(tickformat=".0%", range=(0, 1.05)).update_xaxes(range=(0, 69))


def digit_regions(pixels: Array, labels: Array) -> Any:
    centred, _, rows = decompose(pixels)
    scores = (centred @ rows[:2].T).round(2)
    figure = plane((-35, 35), (-32, 32), SCORES)
    for digit in range(10):
        own = scores[labels == digit]
        dots(figure, own, f"var(--series-{digit})", size=5)
        label(figure, np.median(own, axis=0), f"<b>{digit}</b>", bgcolor=PAPER, borderpad=2)
    return figure


def digits_map(pixels: Array, marked: int) -> Any:
    centred, _, rows = decompose(pixels)
    scores = (centred @ rows[:2].T).round(2)
    figure = plane((-35, 35), (-32, 32), SCORES).update_xaxes(dtick=10).update_yaxes(dtick=10)
    dots(figure, scores, GUIDE, size=4, opacity=0.3)
    dots(figure, scores[:marked])
    for index in range(marked):
        label(figure, scores[index], f"<b>image {index}</b>", DATA, yshift=20, bgcolor=PAPER)
    return figure.update_traces(hovertemplate=None, hoverinfo="skip")


def painted(figure: Any, points: Array, along: Array, size: int = 6) -> Any:
    """Points coloured by how far along a curve or sheet they lie."""
    marker = {"color": along.round(2), "colorscale": "Viridis", "size": size}
    x, y = points.round(2).T
    return figure.add_scatter(x=x, y=y, mode="markers", marker=marker, hoverinfo="skip")


def spiral(flattened: bool = False) -> Any:
    along = np.sqrt(np.linspace(4, 200, 150))
    centred, _, rows = decompose(0.27 * along[:, None] * np.column_stack([np.cos(along), np.sin(along)]))
    figure = plane((-5, 5), (-4.2, 4.2), CENTRED)
    line(figure, ORIGIN, rows[0], width=1)
    label(figure, 4.5 * rows[0], "<b>PC1</b>", PC1, bgcolor=PAPER)
    if not flattened:
        return painted(figure, centred, along, 8)
    # Few enough that the outer turn does not paint over the rest.
    some, feet = centred[::7], centred[::7] @ rows[:1].T @ rows[:1]
    curve(figure, centred[:, 0], centred[:, 1], GUIDE, width=1)
    segments(figure, some, feet, GUIDE, width=1, dash="dot")
    return painted(figure, np.vstack([some, feet]), np.tile(along[::7], 2), 9)


def swiss_roll(inner: float, outer: float, length: float) -> Any:
    """The sheet seen at a slant, as narrow strips that are painted from the back to the front."""
    along = np.linspace(inner, outer, 91)
    edge = along[:, None] * np.column_stack([np.cos(along), np.sin(along)])
    away = length * np.array([0.45, 0.2])
    figure, colours = canvas((-12, 33), (-13, 24)), sample_colorscale("Viridis", len(along) - 1)
    for strip in np.argsort(edge[:-1] @ away):
        near = edge[strip : strip + 2]
        x, y = np.vstack([near, near[::-1] + away]).round(2).T
        paint = {"fill": "toself", "fillcolor": colours[strip], "line": {"color": colours[strip], "width": 1}}
        figure.add_scatter(x=x, y=y, mode="lines", hoverinfo="skip", **paint)
    curve(figure, edge[:, 0], edge[:, 1], width=2)
    return figure


def roll_shadow(roll: Array, along: Array) -> Any:
    centred, _, rows = decompose(roll)
    return painted(plane((-23, 23), (-17, 17), SCORES), centred @ rows[:2].T, along)
