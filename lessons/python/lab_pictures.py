"""Pictures of a student's own table. Its names and labels are untrusted text, and may be long or many."""

import html
from collections import Counter
from collections.abc import Sequence
from typing import Any

import numpy as np

from pictures import DATA, GUIDE, PC1, PC2, tabulated
from practice_pictures import Array, axis, figure, loading_bars, marks, named, with_legend

MOST_POINTS = 3000
MOST_BARS = 20
MOST_COLUMNS = 13
# Orange and green come last, because they stand for PC1 and PC2.
COLOURS = [f"var(--series-{number})" for number in (0, 4, 8, 5, 7, 3, 6, 9, 1, 2)]
SHAPES = ["circle", "diamond", "square", "triangle-up", "cross"]


def plain(text: str, most: int = 20) -> str:
    """Text that Plotly shows as written. It reads tags and %{...}, and does not know &quot;."""
    text = " ".join(text.split()) or "(blank)"
    short = text if len(text) <= most else f"{text[: most - 7]}…{text[-6:]}"
    return html.escape(short, quote=False).replace("%", "&#37;").replace("(", "&#40;")


def groups_of(labels: Sequence[str] | None) -> tuple[list[str], str]:
    """The labels that get a colour, and a remark if some do not."""
    counts = Counter(labels or [])
    if len(counts) <= len(COLOURS):
        return sorted(counts), ""
    common = sorted(label for label, count in counts.most_common(len(COLOURS) - 1) if count > 1)
    coloured = f"only the {len(common)} commonest have a colour" if common else "none has a colour"
    return common, f"There are {len(counts):,} different labels, so {coloured}."


def tip(line: int, words: list[str]) -> str:
    return ": ".join(filter(None, [f"Line {line}", ", ".join(plain(word, 40) for word in words)]))


def score_map(
    scores: Array,
    shares: Array,
    lines: Array,
    labels: Sequence[str] | None,
    names: Sequence[str] | None = None,
) -> tuple[Any, str]:
    """The scores on PC1 and PC2, and what to say about anything that is not drawn."""
    groups, remark = groups_of(labels)
    shown = np.arange(len(scores))
    if len(shown) > MOST_POINTS:
        # A sample alone would most likely miss the very outliers that the student should see.
        farthest = np.argsort(-np.hypot(scores[:, 0], scores[:, 1]))
        others = np.random.default_rng(0).choice(farthest[20:], MOST_POINTS - 20, replace=False)
        shown = np.concatenate([farthest[:20], others])
        drawn = f"Drawing {MOST_POINTS:,} of {len(scores):,} rows: the 20 farthest out, and a random sample."
        remark = f"{drawn} The numbers use them all. {remark}".strip()
    places = {label: place for place, label in enumerate(groups)}
    group = np.array([places.get(labels[row], -1) if labels else -1 for row in shown.tolist()])
    traces = []
    for place in np.unique(group):
        chosen = shown[group == place]
        colour = COLOURS[place] if place >= 0 else GUIDE if groups else DATA
        shape = SHAPES[max(place, 0) % len(SHAPES)]
        trace = marks(scores[chosen, :2], colour, symbol=shape, size=7 if len(shown) < 500 else 4)
        tips = [tip(lines[row], [texts[row] for texts in (names, labels) if texts]) for row in chosen]
        trace |= {"text": np.array(tips), "hoverinfo": "text"}
        traces.append(named(trace, plain(groups[place]) if place >= 0 else "the rest") if groups else trace)
    across, up = ({"title": {"text": f"Score on PC{j + 1} ({shares[j]:.1%})"}} for j in (0, 1))
    order, words = np.sort(shown), {"Name": names, "Label": labels}
    numbers = {
        "Line": lines[order],
        **{
            title: np.array([plain(texts[row], 40) for row in order])
            for title, texts in words.items()
            if texts
        },
        **{f"Score on PC{j + 1}": scores[order, j] for j in (0, 1)},
    }
    picture = with_legend(traces, xaxis=across, yaxis=up | {"scaleanchor": "x"})
    return tabulated(picture, {"The scores": numbers}), remark


def scree(shares: Array) -> Any:
    first = shares[:MOST_BARS]
    colours = [PC1, PC2, *[GUIDE] * (len(first) - 2)]
    trace = {"type": "bar", "x0": 1, "y": first, "marker": {"color": colours}, "hoverinfo": "x+y"}
    title = "Component" + (f" (first {MOST_BARS} of {len(shares):,})" if len(shares) > MOST_BARS else "")
    across = axis(title, (0.4, len(first) + 0.6), tick0=1, dtick=1 + len(first) // 8)
    up = axis("Share", (0, 1.05 * first[0]), tickformat=".0%", hoverformat=".1%", nticks=4)
    numbers = {"Component": np.arange(1, len(shares) + 1), "Its share, in percent": (100 * shares).round(2)}
    picture = figure([trace], xaxis=across, yaxis=up, margin={"t": 8, "b": 0})
    return tabulated(picture, {"The shares of the variance": numbers})


def top_loadings(loadings: Array, names: Sequence[str]) -> Any:
    """The columns that load most on PC1 and PC2, in the table's own order."""
    top = np.sort(np.argsort(-np.hypot(loadings[:, 0], loadings[:, 1]))[:MOST_COLUMNS])
    title = "Loading" + (f" (top {MOST_COLUMNS} of {len(names):,})" if len(names) > MOST_COLUMNS else "")
    reach = np.abs(loadings[:, :2]).max()
    picture = loading_bars(loadings[top], [plain(names[column]) for column in top], title, reach)
    numbers = {
        "Feature": np.array([plain(name, 200) for name in names]),
        "PC1": loadings[:, 0],
        "PC2": loadings[:, 1],
    }
    return tabulated(picture, {"The loadings": numbers})
