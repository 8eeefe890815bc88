"""Pictures for "PCA in practice". Each is one `go.Figure` call on plain dicts, so that frames are quick."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import plotly.graph_objects as go
from numpy.typing import ArrayLike, NDArray

from pictures import DATA, FEATURES, GROUPS, GUIDE, LOST, PC1, PC2, Table, columns, errors_of, tabulated

Array = NDArray[Any]
Json = dict[str, Any]

INK = "var(--ink)"
# Red would be too like the orange line that runs between these two.
SPECIES = {"Broad": GROUPS[0], "Slim": GROUPS[2]}
LINE_LOOKS = {"y from x": (INK, "solid"), "PC1": (PC1, "solid"), "x from y": (INK, "dot")}
SHORT_NAMES = {
    "alcalinity_of_ash": "ash alkalinity",
    "nonflavanoid_phenols": "other phenols",
    "color_intensity": "colour intensity",
    "od280/od315_of_diluted_wines": "OD280/OD315",
}
BARE = {"showgrid": False, "zeroline": False, "showticklabels": False, "ticks": ""}
LINE_KEY = {"itemsizing": "trace", "x": 0.5, "xanchor": "center", "font": {"size": 12}}
GLYPH = 8
DARKEST = 16


def figure(traces: Sequence[Json], **layout: Any) -> Any:
    return go.Figure(list(traces), {"showlegend": False, **layout})


def axis(title: str, span: Sequence[float], **more: Any) -> Json:
    return {"title": {"text": title}, "range": span, **more}


def equal_axes(x: Sequence[float], y: Sequence[float], names: Sequence[str], **more: Any) -> Json:
    return {
        "xaxis": axis(names[0], x, constrain="domain", **more),
        "yaxis": axis(names[1], y, constrain="domain", scaleanchor="x", **more),
    }


def marks(points: ArrayLike, colour: str = DATA, **marker: Any) -> Json:
    x, y = np.atleast_2d(points).T
    look = {"color": colour, "size": 7, "opacity": 0.75, **marker}
    return {"x": x, "y": y, "mode": "markers", "marker": look, "hoverinfo": "skip"}


def curve(x: ArrayLike, y: ArrayLike, colour: str, **line: Any) -> Json:
    return {
        "x": x,
        "y": y,
        "mode": "lines",
        "line": {"color": colour, "width": 3, **line},
        "hoverinfo": "skip",
    }


def strokes(starts: Array, ends: Array, colour: str = LOST, width: float = 1.5) -> Json:
    x, y = np.stack([starts, ends, np.full(starts.shape, np.nan)], axis=1).reshape(-1, 2).T
    return curve(x, y, colour, width=width)


def ray(middle: ArrayLike, direction: Array, reach: float, colour: str = PC1, **line: Any) -> Json:
    x, y = (np.asarray(middle) + np.outer([-reach, reach], direction / np.linalg.norm(direction))).T
    return curve(x, y, colour, **line)


def words(at: ArrayLike, text: str, colour: str = INK, position: str = "top center") -> Json:
    x, y = np.atleast_2d(at).T
    look = {"textposition": position, "textfont": {"color": colour}, "cliponaxis": False}
    return {"x": x, "y": y, "mode": "text", "text": [text], "hoverinfo": "skip", **look}


def named(trace: Json, name: str) -> Json:
    return trace | {"name": name, "showlegend": True}


def with_legend(traces: Sequence[Json], **layout: Any) -> Any:
    return figure([{"showlegend": False} | trace for trace in traces], showlegend=True, **layout)


def bars(values: ArrayLike, colour: str | list[str], **more: Any) -> Json:
    """Horizontal bars, one for each of the `rows`."""
    return {
        "type": "bar",
        "orientation": "h",
        "x": values,
        "marker": {"color": colour},
        "hoverinfo": "x",
    } | more


def rows(names: Sequence[str]) -> Json:
    ticks = {"tickvals": list(range(len(names))), "ticktext": list(names)}
    return {"range": (len(names) - 0.5, -0.5), "showgrid": False, "zeroline": False, **ticks}


def wine_names(names: Sequence[str]) -> list[str]:
    return [SHORT_NAMES.get(name, name.replace("_", " ")) for name in names]


def grouped(points: Array, groups: Array, looks: Mapping[str, tuple[str, str]]) -> list[Json]:
    """A trace for each named colour and shape."""
    return [
        named(marks(points[groups == group], colour, symbol=shape, size=6), name)
        for group, (name, (colour, shape)) in enumerate(looks.items())
    ]


def wine_table(table: Array, names: Sequence[str]) -> Any:
    """Every wine's place between the least and the greatest value of each column."""
    across = (table - table.min(axis=0)) / np.ptp(table, axis=0)
    down = np.arange(len(names)) + np.random.default_rng(0).uniform(-0.2, 0.2, table.shape)
    dots = marks(np.column_stack([across.ravel(), down.ravel()]).astype(np.float32), size=4, opacity=0.45)
    across_axis = {"tickvals": [0, 1], "ticktext": ["least", "greatest"], "range": (-0.03, 1.06)}
    drawn = figure([dots], xaxis=across_axis, yaxis=rows(wine_names(names)))
    ends = columns(("Least", "Median", "Greatest"), np.quantile(table, (0, 0.5, 1), axis=0).T)
    return tabulated(
        drawn, {"Each measurement, over all the wines": {"Measurement": wine_names(names)} | ends}
    )


def unit_cloud(points: Array, direction: Array, standardised: bool) -> Any:
    reach, unit = (4.5, "standardised") if standardised else (2100, "centred")
    direction = direction / np.linalg.norm(direction) * np.sign(direction.sum())
    beside = 0.8 * direction + 0.28 * direction[::-1] * [-1, 1]
    name = words(reach * beside, "<b>PC1</b>", PC1, "middle center")
    span = (-reach, reach)
    titles = (f"Proline, {unit}", f"Alcohol, {unit}")
    axes = equal_axes(span, span, titles, dtick=2 if standardised else 1000)
    traces = [ray((0, 0), direction, 2 * reach, width=2), marks(points, size=6, opacity=0.6), name]
    spreads = {"Column": list(titles), "Standard deviation": points.std(axis=0, ddof=1)}
    return tabulated(figure(traces, **axes), {"The spread of the cloud": spreads})


def weight_bars(weights: Array, names: Sequence[str]) -> Any:
    across = axis("Weight in PC1", (-0.5, 1.05), dtick=0.5, hoverformat=".3f")
    drawn = figure([bars(weights, PC1)], xaxis=across, yaxis=rows(wine_names(names)))
    return tabulated(drawn, {"PC1": {"Measurement": wine_names(names), "Weight": weights.round(4)}})


def wine_map(scores: Array, cultivars: Array) -> Any:
    looks = {f"Cultivar {number}": look for number, look in enumerate(GROUPS)}
    places = [(3, 3.3), (2.9, -3.4), (-3.1, 3.9)]
    names = [
        words(at, f"<b>{name}</b>", colour, "middle center")
        for at, (name, (colour, _)) in zip(places, looks.items(), strict=True)
    ]
    axes = equal_axes((-5, 5), (-4.3, 4.3), ("PC1", "PC2"), dtick=2)
    table = {"Cultivar": cultivars} | columns(("Score on PC1", "Score on PC2"), scores[:, :2].round(2))
    return tabulated(
        figure([*grouped(scores[:, :2], cultivars, looks), *names], **axes), {"The wines": table}
    )


def loose_cloud(points: Array) -> Any:
    drawn = figure([marks(points, size=9)], **equal_axes((-3.2, 3.2), (-2.6, 2.6), ("x", "y"), dtick=1))
    return tabulated(drawn, {"The points": columns(("x", "y"), points.round(2))})


def three_lines(points: Array, slopes: Mapping[str, float], chosen: str, feet: Array) -> Any:
    """All three lines, with the gaps from the points to the chosen one."""
    traces = [strokes(points, feet)]
    for name, slope in slopes.items():
        colour, dash = LINE_LOOKS[name]
        line = ray((0, 0), np.array([1, slope]), 9, colour, dash=dash, width=3 if name == chosen else 1.2)
        traces.append(named(line, name))
    axes = equal_axes((-3.8, 3.8), (-2.8, 2.8), ("x", "y"), dtick=1)
    drawn = with_legend([*traces, marks(points, opacity=1)], legend=LINE_KEY, margin={"r": 0, "l": 0}, **axes)
    gaps = np.column_stack([points, np.linalg.norm(points - feet, axis=1)]).round(2)
    lines = {"Line": list(slopes), "Slope": list(slopes.values())}
    return tabulated(drawn, {"The lines": lines, "The points": columns(("x", "y", f"Gap to {chosen}"), gaps)})


def gap_bars(totals: Mapping[str, float]) -> Any:
    """The smallest total stands out. They range so widely that the axis has to follow the largest."""
    values = list(totals.values())
    colours = [LOST if total == min(values) else "var(--line-strong)" for total in values]
    texts = [f"{total:.1f}" for total in values]
    trace = bars(values, colours, text=texts, textposition="outside", hoverinfo="skip")
    across = axis("Sum of squared gaps", (0, 1.35 * max(values)), **BARE)
    drawn = figure(
        [trace], xaxis=across, yaxis=rows(list(totals)), meta={"side": True}, height=120, margin={"t": 0}
    )
    return tabulated(drawn, {"The gaps to each line": {"Line": list(totals), "Sum of their squares": values}})


def three_gaps() -> Any:
    """One point and one line, with the three ways to measure the gap between them."""
    point, u = np.array([1.6, 3.6]), np.array([0.8, 0.6])
    feet = np.array([(point[0], 0.75 * point[0]), (point @ u) * u, (point[1] / 0.75, point[1])])
    normal = np.array([-u[1], u[0]])
    corner = feet[1] + 0.18 * np.array([u, u + normal, normal])
    traces = [
        ray((0, 0), u, 9, GUIDE, width=2),
        curve(corner[:, 0], corner[:, 1], GUIDE, width=1),
        strokes(np.tile(point, (3, 1)), feet, width=3),
        marks(point, size=14, opacity=1),
        words((1.5, 2.4), "<b>y from x</b><br>vertical", INK, "middle left"),
        words((3.2, 3.75), "<b>x from y</b><br>horizontal", INK),
        words(feet[1] + (0.05, -0.1), "<b>PC1</b><br>at right angles", PC1, "bottom right"),
    ]
    return figure(
        traces,
        meta={"numbers": False},
        **equal_axes((0.2, 5.4), (0.4, 4.6), ("x", "y"), showline=True, **BARE),
    )


def band_and_slip(band: Array) -> Any:
    """The band and its level PC1, with no hint of what the extra point does to it."""
    traces = [
        ray((0, 0), np.array([1, 0]), 6, width=2),
        words((-4.8, 0.15), "<b>PC1<br>so far</b>", PC1, "top right"),
        curve([0, 0], [1.4, 5], GUIDE, dash="dot", width=1.5),
        marks(band),
        marks((0, 5), size=14, opacity=1),
        words((0.45, 5), "<b>one more point</b>", DATA, "middle right"),
    ]
    return figure(
        traces,
        meta={"numbers": False},
        **equal_axes((-5, 5), (-1.6, 6), ("Feature 1", "Feature 2"), showline=True, **BARE),
    )


def outlier_cloud(points: Array, before: Array, after: Array) -> Any:
    """The last point is the stray one."""
    traces = [
        named(ray(points[:-1].mean(axis=0), before, 40, GUIDE, dash="dash", width=1.5), "PC1 without it"),
        named(ray(points.mean(axis=0), after, 40), "PC1 with it"),
        marks(points[:-1], size=6),
        marks(points[-1], size=10, opacity=1),
    ]
    # These axes grow to fill the figure, which leaves room to drag on a phone and on a wide screen alike.
    across, up = axis("Feature 1", (-8, 8), dtick=5), axis("Feature 2", (-2, 12), dtick=5, scaleanchor="x")
    tables = {
        "PC1": {"Fitted": ["without the stray point", "with it"]} | columns(FEATURES, [before, after]),
        "The stray point": columns(FEATURES, points[-1]),
        "The band": columns(FEATURES, points[:-1].round(2)),
    }
    return tabulated(with_legend(traces, legend=LINE_KEY, xaxis=across, yaxis=up), tables)


def outlier_curve(heights: Array, upright: Array, along: float) -> Any:
    crossing = np.interp(along, upright, heights)
    traces = [
        curve(heights, np.full(len(heights), along), GUIDE, dash="dash", width=2),
        curve(heights, upright, DATA),
        words((0.2, along + 0.05), "along the band", GUIDE, "top right"),
        words((heights[-2], upright[-2]), "<b>towards the stray point</b>  ", DATA, "middle left"),
        marks((crossing, along), PC1, size=12, opacity=1),
        words((crossing + 0.3, along - 0.15), "<b>PC1 turns</b>", PC1, "bottom right"),
    ]
    across = axis("Height of the stray point", (0, heights[-1]))
    drawn = figure(traces, xaxis=across, yaxis=axis("Variance", (0, 1.05 * upright[-1])))
    names = ("Height of the stray point", "Variance towards it", "Variance along the band")
    curves = np.column_stack([heights, upright, np.full(len(heights), along)])[::10].round(2)
    turn = np.round([crossing, along, along], 2)
    return tabulated(drawn, {"Where PC1 turns": columns(names, turn), "The curves": columns(names, curves)})


def leaf_cloud(leaves: Array, species: Array, u: Array) -> Any:
    cut = ray((0, 0), np.array([-u[1], u[0]]), 60, GUIDE, dash="dash", width=1.5)
    traces = [ray((0, 0), u, 60, width=2), *grouped(leaves, species, SPECIES), cut]
    titles = ("Length, centred (mm)", "Width, centred (mm)")
    drawn = with_legend(traces, **equal_axes((-22, 22), (-19, 19), titles, dtick=10))
    parts = np.column_stack([leaves, leaves @ u]).round(1)
    table = {"Species": np.array(list(SPECIES))[species.astype(int)].tolist()} | columns(
        [*titles, "Score (mm)"], parts
    )
    return tabulated(drawn, {"The leaves": table})


def leaf_shadows(shadows: Mapping[str, Array], species: Array) -> Any:
    """A strip of scores for each species, on each named line, with the cut at zero."""
    jitter = np.random.default_rng(0).uniform(-0.28, 0.28, len(species))
    traces, names, ends = [], [], []
    for place, (name, scores) in enumerate(shadows.items()):
        points = np.column_stack([scores, 2 * place + species + jitter])
        traces += grouped(points, species, SPECIES)
        names += [name + kind for kind in SPECIES]
        ends += [np.quantile(scores[species == kind], (0, 0.5, 1)) for kind in range(len(SPECIES))]
    cut = curve([0, 0], [-1, len(names)], GUIDE, dash="dash", width=1.5)
    drawn = figure(
        [*traces, cut], xaxis=axis("Score (mm)", (-24, 24), dtick=10, zeroline=False), yaxis=rows(names)
    )
    table = {"Leaves": names} | columns(("Least", "Median", "Greatest"), np.round(ends, 1))
    return tabulated(drawn, {"The scores (mm)": table})


def loading_table(loadings: Array, names: Sequence[str]) -> dict[str, Table]:
    return {"The loadings": {"Feature": list(names)} | columns(("PC1", "PC2"), loadings[:, :2])}


def loading_bars(loadings: Array, names: Sequence[str], title: str, reach: float = 1) -> Any:
    colours = {"PC1": PC1, "PC2": PC2}
    traces = [bars(loadings[:, j], colour, name=name) for j, (name, colour) in enumerate(colours.items())]
    # Long names leave the bars so little width that a legend would stack up, and squeeze the rows.
    above = {"x": 0, "y": 1, "xref": "paper", "yref": "paper", "yanchor": "bottom", "showarrow": False}
    key = [
        above | {"text": f" ■ {name} ", "font": {"color": colour, "size": 13}, "xanchor": side}
        for (name, colour), side in zip(colours.items(), ("right", "left"), strict=True)
    ]
    across = axis(title, (-1.05 * reach, 1.05 * reach), hoverformat=".3~g")
    drawn = figure(
        traces, xaxis=across, yaxis=rows(names), bargap=0.3, annotations=key, margin={"l": 56, "b": 0}
    )
    return tabulated(drawn, loading_table(loadings, names))


def leak_bars(kept: Mapping[str, float]) -> Any:
    shares = list(kept.values())
    texts = [f"{share:.0%}" for share in shares]
    trace = {"type": "bar", "x": list(kept), "y": shares, "text": texts, "textposition": "outside"}
    look = {"marker": {"color": [GUIDE, DATA]}, "width": 0.5, "hoverinfo": "skip"}
    up = axis("Share of the test rows' spread kept", (0, 1.2 * max(shares)), tickformat=".0%", dtick=0.1)
    table = {"PCA": list(kept), "Share kept": texts}
    return tabulated(figure([trace | look], yaxis=up), {"The test rows' spread": table})


def digit_grid(images: Mapping[str, Array], ground: str = "var(--surface)") -> Any:
    """A named row of digits for each entry, of which the first is the clean ones."""
    pitch = GLYPH + 2
    stack = np.array(list(images.values())).reshape(len(images), -1, GLYPH, GLYPH)
    padded = np.pad(stack, [(0, 0), (0, 0), (1, 1), (1, 1)])
    pixels = np.concatenate(np.concatenate(padded, axis=1), axis=1)
    heatmap = {"type": "heatmap", "z": pixels.clip(0, DARKEST).round().astype(np.uint8), "hoverinfo": "skip"}
    look = {"zmin": 0, "zmax": DARKEST, "showscale": False, "colorscale": [(0, ground), (1, DATA)]}
    axes = equal_axes((-0.5, pixels.shape[1] - 0.5), (len(pixels) - 0.5, -0.5), ("", ""), **BARE)
    middles = [pitch * (place + 0.5) - 0.5 for place in range(len(images))]
    axes["yaxis"] |= {"showticklabels": True, "tickvals": middles, "ticktext": list(images)}
    drawn = figure([heatmap | look], meta={"weight": 1.5}, margin={"l": 0, "r": 0}, **axes)
    return tabulated(drawn, errors_of(next(iter(images.values())), images))


def error_curve(errors: Array, k: int) -> Any:
    """`errors[k - 1]` belongs to k components. Keeping them all gives the noisy images back."""
    counts = np.arange(1, len(errors) + 1)
    traces = [
        curve([0, len(errors)], [errors[-1]] * 2, GUIDE, dash="dash", width=1.5),
        words((0.6 * len(errors), errors[-1] + 0.5), "the noisy images", GUIDE),
        curve(counts, errors, LOST),
        marks((k, errors[k - 1]), LOST, size=13, opacity=1) | {"cliponaxis": False},
    ]
    across = axis("Components kept", (0, len(errors) + 2))
    drawn = figure(traces, xaxis=across, yaxis=axis("Squared error per pixel", (0, 40)))
    table = {"Components kept": counts, "Squared error per pixel": errors.round(2)}
    return tabulated(drawn, {"The error over all the images": table})


def signal_and_noise(signal: Array, noise: Array, kept: int) -> Any:
    counts = np.arange(1, len(signal) + 1)
    top = 1.05 * signal.max()
    traces = [
        {"type": "bar", "name": "Digits", "x": counts, "y": signal, "marker": {"color": DATA}},
        curve(counts, noise, INK, width=2) | {"name": "Noise"},
        curve([kept + 0.5] * 2, [0, top], GUIDE, dash="dash", width=1.5),
        words((kept + 2, 0.95 * top), f"keep the first {kept}", GUIDE, "middle right"),
        words((3.8, 0.82 * top), "<b>digits</b>", DATA, "middle right"),
        words((len(noise) - 1, noise.max()), "<b>noise</b>", INK, "top left"),
    ]
    up = axis("Variance along it", (0, top), hoverformat=".1f")
    drawn = figure(traces, xaxis=axis("Component", (0, len(signal) + 1)), yaxis=up)
    table = {"Component": counts, "From the digits": signal.round(2), "From the noise": noise.round(2)}
    return tabulated(drawn, {"The variance along each component": table})
