"""The digits of "PCA from scratch": as images, as shares and as a map."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go

from pictures import (
    DATA,
    GUIDE,
    LOST,
    PC1,
    PC2,
    Table,
    columns,
    dots,
    errors_of,
    label,
    matrix,
    plane,
    tabulated,
)
from scratch_clouds import SCORES, decompose
from scratch_diagrams import (
    INK,
    PAPER,
    SURFACE,
    Array,
    Json,
    Point,
    canvas,
    chart,
    marks,
    path,
    strokes,
    to_scale,
    words,
)

# As on the toy: the data is blue, what is kept or rebuilt is orange, and what is lost is purple.
KEPT = PC1
# A component adds ink to some pixels and takes it from others.
SIGNED = [(0, "var(--series-4)"), (0.5, SURFACE), (1, DATA)]
BY_DIGIT = [f"var(--series-{digit})" for digit in range(10)]
FULL_INK = 16
SQUARE = np.array([(0, 0), (8, 0), (8, -8), (0, -8), (0, 0), (np.nan, np.nan)])


def heat(grid: Array, corner: Point, scale: Any, low: float, high: float) -> Json:
    """A grid of unit pixels, hanging from its top left corner."""
    place = {"z": grid.round(3), "x0": corner[0] + 0.5, "y0": corner[1] - 0.5, "dy": -1}
    shades = {"colorscale": scale, "zmin": low, "zmax": high, "showscale": False}
    return {"type": "heatmap", "hoverinfo": "skip"} | place | shades


def inked(image: Array, corner: Point, colour: str = DATA) -> Json:
    return heat(image.reshape(8, 8), corner, [(0, SURFACE), (1, colour)], 0, FULL_INK)


def inks(images: Mapping[str, Array], decimals: int = 1) -> dict[str, Table]:
    """A table of 8 by 8 pixels for each image."""
    return {
        f"{name}, pixel by pixel": matrix(image.reshape(8, 8).round(decimals))
        for name, image in images.items()
    }


def map_tables(scores: Array, labels: Array, names: Sequence[str]) -> dict[str, Table]:
    middles = np.array([np.median(scores[labels == digit], axis=0) for digit in range(10)])
    return {"The middle of each digit's images": {"Digit": np.arange(10)} | columns(names, middles.round(2))}


def frames(corners: Any, colour: str = "var(--line-strong)", width: float = 1) -> Json:
    return path((np.array(corners)[:, None] + SQUARE).reshape(-1, 2), colour, width=width)


def tiles(figure: Any, images: Array, top: float, colour: str = DATA) -> None:
    """A row of images, ten units apart, hanging from the height `top`."""
    corners = [(10 * place, top) for place in range(len(images))]
    figure.add_traces([inked(image, corner, colour) for image, corner in zip(images, corners, strict=True)])
    figure.add_trace(frames(corners))


def captioned(images: Mapping[str, tuple[Array, str]], upright: bool = False) -> Any:
    """Images in their colours under their captions, in a row or a column."""
    corners = [(0, -10.5 * place) if upright else (9 * place, 0) for place in range(len(images))]
    placed = zip(images.values(), corners, strict=True)
    traces = [inked(image, at, colour) for (image, colour), at in placed]
    captions = words(np.add(corners, (4, 0.9)), list(images), [colour for _, colour in images.values()])
    right, bottom = np.add(corners[-1], (8.2, -8.2))
    layout = to_scale((-0.2, right), (bottom, 1.8))
    tables = inks({name: image for name, (image, _) in images.items()})
    return tabulated(go.Figure([*traces, frames(corners), captions], layout), tables)


def rebuilt_digits(pixels: Array, counts: Sequence[int], shown: int = 5) -> Any:
    centred, _, rows = decompose(pixels)
    versions = {"The originals: 64 pixels each": pixels[:shown]}
    for k in counts:
        name = f"Rebuilt from {k} number{'s' * (k > 1)} each"
        versions[name] = pixels.mean(axis=0) + centred[:shown] @ rows[:k].T @ rows[:k]
    figure = canvas((-0.5, 10 * shown - 1.5), (5.5 - 14 * len(versions), 4))
    for row, (name, images) in enumerate(versions.items()):
        tiles(figure, images, -14 * row, KEPT if row else DATA)
        label(figure, (0, -14 * row), name, xanchor="left", yanchor="bottom", yshift=2)
    return tabulated(figure, errors_of(pixels[:shown], versions))


def pixel_grid(image: Array, texts: Mapping[int, str]) -> Any:
    """One large image, with text on some of its pixels."""
    figure = canvas((-0.1, 8.1), (-8.1, 0.1))
    tiles(figure, image[None], 0)
    for pixel, text in texts.items():
        label(figure, (pixel % 8 + 0.5, -(pixel // 8) - 0.5), text, PAPER if image[pixel] > 11 else INK)
    return tabulated(figure, inks({"The ink": image}))


def still_pixels(pixels: Array) -> Any:
    spread = pixels.std(axis=0)
    still = np.flatnonzero(spread == 0).tolist()
    figure = pixel_grid(16 * spread / spread.max(), {pixel: f"<b>{pixel}</b>" for pixel in still})
    for row, column in (divmod(pixel, 8) for pixel in still):
        ends = {"x0": column, "x1": column + 1, "y0": -row, "y1": -row - 1}
        figure.add_shape(type="rect", **ends, line={"color": LOST, "width": 3})
    return tabulated(figure, inks({"The standard deviation": spread}, 3))


def scree(shares: Array) -> Any:
    figure = chart("Component", "Share of the variance").update_yaxes(tickformat=".0%")
    colours = [PC1, PC2, *[GUIDE] * (len(shares) - 2)]
    hover = "PC%{x}: %{y:.2%}<extra></extra>"
    for number, text in ((3, "the cliff"), (13, "an elbow?"), (40, "the rubble")):
        place = {"x": number, "y": shares[number - 1], "ax": 20, "ay": -28, "xanchor": "left"}
        figure.add_annotation(**place, text=text, arrowcolor=GUIDE, arrowwidth=1, arrowhead=0, standoff=4)
    own = {"Component": np.arange(1, len(shares) + 1), "Its share, in percent": (100 * shares).round(2)}
    tabulated(figure, {"The shares of the variance": own})
    return figure.add_bar(x=np.arange(len(shares)) + 1, y=shares, marker_color=colours, hovertemplate=hover)


def scree_and_total(shares: Array, kept: Array, target: float, k: int) -> tuple[Any, Any]:
    """The shares with the first `k` kept, and their running total meeting the target."""
    counts = np.arange(1, len(shares) + 1)
    total = np.column_stack([counts, kept])

    def layout(x: str, y: str, top: float) -> Json:
        return {
            "showlegend": False,
            "meta": {"numbers": False},
            "barmode": "overlay",
            "xaxis": {"title": {"text": x}, "range": (0, len(shares) + 2), "showgrid": False},
            "yaxis": {"title": {"text": y}, "range": (0, top), "tickformat": ".0%"},
        }

    bar = {"type": "bar", "hovertemplate": "PC%{x}: %{y:.2%}<extra></extra>"}
    bars = [
        bar | {"x": counts[:k], "y": shares[:k], "marker": {"color": KEPT}},
        bar | {"x": counts[k:], "y": shares[k:], "marker": {"color": LOST}},
        strokes((k + 0.5, 0), (k + 0.5, 0.11), GUIDE, width=1, dash="dot"),
        words(
            [(44, 0.147), (44, 0.133)],
            [f"<b>{k} kept</b>", f"<b>{len(shares) - k} dropped</b>"],
            [KEPT, LOST],
        ),
    ]
    percents = (100 * np.column_stack([shares, kept])).round(2)
    table = {"Component": counts} | columns(("Its share, in percent", "Running total, in percent"), percents)
    curves = [
        strokes([(0, target), (k, 0)], [(len(shares) + 2, target), total[k - 1]], GUIDE, width=1, dash="dot"),
        path(total[k - 1 :], LOST, width=3),
        path(np.vstack([(0, 0), total[:k]]), KEPT, width=3),
        marks(total[k - 1], KEPT),
        words(
            [(k + (8 if k < 45 else -8), 0.06), (54, target + 0.045)],
            [f"<b>k = {k}</b>", f"target {target:.0%}"],
            [KEPT, GUIDE],
        ),
    ]
    return (
        go.Figure(bars, layout("Component", "Its own share", 0.16)),
        tabulated(
            go.Figure(curves, layout("Components kept, k", "Running total", 1.09)),
            {"The shares of the variance": table},
        ),
    )


def component_gallery(rows: Array, chosen: int) -> Any:
    """All 64 components, in reading order, with a frame round the row `chosen`."""
    scaled = rows / np.abs(rows).max(axis=1, keepdims=True)
    padded = np.pad(scaled.reshape(8, 8, 8, 8), ((0, 0), (0, 0), (0, 2), (0, 2)))
    corners = np.array([(10 * column, -10 * row) for row, column in np.ndindex(8, 8)])
    traces = [
        heat(padded.transpose(0, 2, 1, 3).reshape(80, 80), (0, 0), SIGNED, -1, 1),
        frames(corners, "var(--line)"),
        frames(corners[[chosen]], INK, 3),
        words(corners[::8] - (4, 4), [str(first) for first in range(1, 64, 8)], GUIDE, 12),
    ]
    return go.Figure(traces, to_scale((-7, 79), (-79, 1)))


def mean_plus_component(mean: Array, component: Array, number: int, score: float, image: Array) -> Any:
    """The sum, set out as one: the mean and the component above, and what they make below."""
    corners, peak = [(0, 0), (13, 0), (6.5, -11.5)], np.abs(component).max()
    texts = ["The mean", f"PC{number}", f"{'−' if score < 0 else '+'} {abs(score):.1f} ×", "="]
    traces = [
        inked(mean, corners[0]),
        heat(component.reshape(8, 8), corners[1], SIGNED, -peak, peak),
        inked(image, corners[2]),
        frames(corners),
        words([(4, 1), (17, 1), (10.5, -4), (4.5, -15.5)], texts),
    ]
    tables = inks({"The mean": mean}) | inks({f"PC{number}": component}, 3) | inks({"The sum": image})
    return tabulated(go.Figure(traces, to_scale((-1, 22), (-20, 2))), tables)


def first_patterns(pixels: Array) -> Any:
    """The mean image and the first five components, in two rows."""
    rows = decompose(pixels)[2][:5]
    corners = [(10 * column, -12 * row) for row, column in np.ndindex(2, 3)]
    peak = np.abs(rows).max()
    patterns = [
        heat(row.reshape(8, 8), at, SIGNED, -peak, peak) for row, at in zip(rows, corners[1:], strict=True)
    ]
    names = words(np.add(corners, (4, 1.2)), ["The mean", *(f"PC{number}" for number in range(1, 6))])
    traces = [inked(pixels.mean(axis=0), corners[0]), *patterns, frames(corners), names]
    tables = inks({"The mean": pixels.mean(axis=0)}) | inks(
        {f"PC{j}": row for j, row in enumerate(rows, 1)}, 3
    )
    return tabulated(go.Figure(traces, to_scale((-0.5, 28.5), (-20.5, 3.5))), tables)


def rebuilt_and_error(image: Array, rebuilt: Array, errors: Array, k: int) -> tuple[Any, Any]:
    """An image, its rebuilt self and the gap, then its error at every k from 1 up."""
    images = {
        "<b>Original</b>": (image, DATA),
        f"<b>Rebuilt from {k}</b>": (rebuilt, KEPT),
        "<b>Lost</b>": (np.abs(image - rebuilt), LOST),
    }
    curve = np.column_stack([np.arange(1, len(errors) + 1), errors])
    layout = {
        "showlegend": False,
        "meta": {"side": True},
        "margin": {"t": 6, "b": 0},
        "xaxis": {"title": {"text": "Components kept, k"}, "range": (-1, len(errors) + 2), "zeroline": False},
        "yaxis": {"title": {"text": "Error"}, "range": (-2, 37), "dtick": 10},
    }
    falling = go.Figure([path(curve, LOST), marks(curve[k - 1], LOST, size=11)], layout)
    table = columns(("Components kept, k", "Mean squared error per pixel"), curve.round(2))
    return captioned(images), tabulated(falling, {"The error of this image": table})


def digit_regions(pixels: Array, labels: Array) -> Any:
    centred, _, rows = decompose(pixels)
    scores = (centred @ rows[:2].T).round(2)
    figure = plane((-35, 35), (-32, 32), SCORES)
    for digit in range(10):
        own = scores[labels == digit]
        dots(figure, own, BY_DIGIT[digit], size=5)
        label(figure, np.median(own, axis=0), f"<b>{digit}</b>", bgcolor=PAPER, borderpad=2)
    return tabulated(figure, map_tables(scores, labels, SCORES))


def first_images(pixels: Array, marked: int) -> Any:
    centred, _, rows = decompose(pixels)
    scores = (centred @ rows[:2].T).round(2)
    figure = plane((-35, 35), (-32, 32), SCORES).update_xaxes(dtick=10).update_yaxes(dtick=10)
    dots(figure, scores, GUIDE, size=4, opacity=0.3)
    dots(figure, scores[:marked])
    for index in range(marked):
        label(figure, scores[index], f"<b>image {index}</b>", DATA, yshift=20, bgcolor=PAPER)
    places = {"Image": np.arange(marked)} | columns(SCORES, scores[:marked].round())
    tabulated(figure, {"The marked images, in whole numbers": places})
    return figure.update_traces(hovertemplate=None, hoverinfo="skip")


def labelled_map(
    scores: Array, labels: Array, numbers: Sequence[int], ringed: Array | None, opacity: float
) -> tuple[list[Json], Json]:
    """Every image at its scores on the components with these `numbers`, and any ring round a place."""
    traces, middles = [], []
    for digit, colour in enumerate(BY_DIGIT):
        own = np.flatnonzero(labels == digit)
        trace = marks(scores[own].round(2), colour, size=5, opacity=opacity)
        traces.append(trace | {"name": str(digit), "customdata": own, "hoverinfo": "none"})
        middles.append(np.median(scores[own], axis=0))
    badges = marks(middles, SURFACE, size=19, line={"color": BY_DIGIT, "width": 2})
    numerals = {"mode": "markers+text", "text": [f"<b>{digit}</b>" for digit in range(10)]}
    extras, reach = [badges | numerals], 37
    if ringed is not None:
        reach = max(reach, np.abs(ringed).max() + 1)  # a drawing can land outside the usual range
        cross_hairs = strokes(ringed - 400 * np.eye(2), ringed + 400 * np.eye(2), INK, width=1, dash="dot")
        rings = marks([ringed] * 2, [SURFACE, INK], symbol="circle-open", size=14, line={"width": [7, 3]})
        extras = [cross_hairs, *extras, rings]
    traces += [trace | {"showlegend": False} for trace in extras]
    return traces, to_scale((-reach, reach), (-reach, reach), [f"Score on PC{number}" for number in numbers])


def map_and_image(scores: Array, labels: Array, numbers: Sequence[int], image: Array) -> tuple[Any, Any]:
    traces, layout = labelled_map(scores, labels, numbers, None, 0.8)
    layout["xaxis"]["constrain"] = "range"
    layout["showlegend"], layout["dragmode"] = True, "zoom"
    layout["legend"] = {"orientation": "v", "x": 1, "y": 0.5, "yanchor": "middle"}
    side = to_scale((-0.1, 8.1), (-8.1, 0.1)) | {"meta": {"side": True}, "height": 116}
    tables = map_tables(scores, labels, [f"Score on PC{number}" for number in numbers])
    shown = go.Figure([inked(image, (0, 0)), frames([(0, 0)])], side)
    return tabulated(go.Figure(traces, layout), tables), tabulated(shown, inks({"The picked image": image}))


def map_and_drawing(
    scores: Array, labels: Array, place: Array, rebuilt: Array, nearest: Array, its_label: int
) -> tuple[Any, Any]:
    """The map with a ring at the drawing's `place`, then the drawing rebuilt and the image most like it."""
    traces, layout = labelled_map(scores, labels, (1, 2), place, 0.45)
    images = {"<b>Yours, rebuilt</b>": (rebuilt, KEPT), f"<b>Nearest: this {its_label}</b>": (nearest, DATA)}
    tables = {"Your drawing": columns(SCORES, place.round(2))} | map_tables(scores, labels, SCORES)
    return tabulated(go.Figure(traces, layout | {"meta": {"weight": 20}}), tables), captioned(
        images, upright=True
    )
