"""Route B of "PCA from scratch": what the SVD's factors do, and how many digits it keeps."""

from typing import Any

import numpy as np

from pictures import DATA, GUIDE, LOST, PC1, PC2, arrow, dots, label, line, segments, tabulated, vectors
from scratch_clouds import ORIGIN, SCORES, by_letter, decompose, unit
from scratch_diagrams import INK, Array, Point, canvas, chart, curve


def stretched_columns(table: Array) -> Any:
    """Each of the two columns of U on a number line, fanning out to the scores that it becomes."""
    centred, _, rows = decompose(table)
    figure, both = chart("Value of each entry", ""), centred @ rows.T
    assert np.linalg.matrix_rank(centred) == 2, "points on one line have no second column of U to draw"
    for number, scores, colour, top in zip((1, 2), both.T, (PC1, PC2), (3.6, 1), strict=True):
        singular = np.linalg.norm(scores)
        before = np.column_stack([scores / singular, np.full(len(scores), top)])
        after = np.column_stack([scores, np.full(len(scores), top - 1)])
        segments(figure, before, after, colour, width=1, dash="dot")
        dots(figure, before, GUIDE, size=8)
        dots(figure, after, colour, size=10)
        label(figure, (0, top), f"column {number} of U: length 1", yshift=18)
        text = f"<b>scores: length σ<sub>{number}</sub> = {singular:.2f}</b>"
        label(figure, (0, top - 1), text, colour, yshift=-20)
    reach = 1.15 * max(1, np.abs(both).max())
    figure.update_xaxes(range=(-reach, reach), zeroline=False, showgrid=False, showline=True)
    entries = by_letter(
        ["Column 1 of U", "Column 2 of U", *SCORES], both / np.linalg.norm(both, axis=0), both
    )
    tabulated(figure, {"The entries of U, and the scores": entries})
    return figure.update_yaxes(visible=False, range=(-0.7, 4.2))


def three_moves(stretches: Point) -> Any:
    """A vector split along two directions at right angles, before and after each part is stretched."""
    directions = np.array([unit(20), unit(110)])
    parts = np.array([[1.2], [1.8]]) * directions
    scaled = np.array(stretches)[:, None] * parts
    figure = canvas((-1.6, 3.7), (-0.6, 2.9))
    for pieces, colour, name in ((parts, GUIDE, "u"), (scaled, INK, "Cu")):
        segments(figure, pieces, [pieces.sum(axis=0)] * 2, GUIDE, width=1, dash="dot")
        arrow(figure, ORIGIN, pieces.sum(axis=0), colour, name)
    for index, colour, outward in ((0, PC1, unit(-70)), (1, PC2, unit(200))):
        line(figure, ORIGIN, directions[index], colour, width=1)
        label(
            figure,
            (3.7, 2.7)[index] * directions[index] + 0.25 * outward,
            f"<b>v<sub>{index + 1}</sub></b>",
            colour,
        )
        dots(figure, parts[index], GUIDE, size=9)
        dots(figure, scaled[index], colour, size=11)
        start, end = parts[index] + 0.2 * outward, scaled[index] + 0.2 * outward
        arrow(figure, start, end, colour)
        label(
            figure,
            (start + end) / 2 + (0.35, 0.52)[index] * outward,
            f"<b>× {stretches[index]:g}</b>",
            colour,
        )
    along = {"u": (parts * directions).sum(axis=1), "Cu": (scaled * directions).sum(axis=1)}
    return tabulated(figure, {"The two parts": vectors(along, ("Along v1", "Along v2"))})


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
    numbers = {"Gap": gaps.tolist()}
    for name, colour, found in routes:
        digits = -np.log10(np.clip(np.abs(np.array(found) / truth - 1), 1e-16, 1))
        curve(figure, np.log10(gaps), digits, colour)
        dots(figure, np.column_stack([np.log10(gaps), digits]), colour, size=7)
        label(figure, (-10, digits[-2]), f"<b>{name}</b>", colour, yshift=-20 if digits[-2] else 18)
        numbers[f"Correct digits by {name}"] = digits.round(1).tolist()
    tabulated(figure, {"The second variance, by each route": numbers})
    ticks = range(-1, -12, -2)
    text = [f"10<sup>−{-tick}</sup>" for tick in ticks]
    return figure.update_xaxes(autorange="reversed", tickvals=list(ticks), ticktext=text)
