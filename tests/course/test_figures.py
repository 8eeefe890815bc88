"""Every figure of the course: what its Numbers hold, and that it follows its data."""

import base64
import json
import shutil

import numpy as np
import pytest
from sklearn.decomposition import PCA

from sklearn.datasets import load_wine
from support.courses import ROOT
from support.proved import ProvedCourse

LESSONS = ("refresher", "pca-idea", "pca-from-scratch", "pca-in-practice")


def unpacked(values):
    return np.frombuffer(base64.b64decode(values["bdata"]), values["dtype"]) if "bdata" in values else values


def figures_of(pca, slug):
    """With its line, each figure that the build drew: in a slide, in an answer or in a live picture."""
    for job in pca.lesson(slug).jobs:
        if job.op == "figure":
            yield job.line, pca.results.values[job]
        elif job.op == "prove_explore":
            items = pca.results.values[job]["frame"]["items"]
            yield from ((job.line, json.loads(item["text"])) for item in items if item["type"] == "figure")


def tables_of(figure):
    given = figure["layout"]["meta"]["numbers"] or {}
    return {
        caption: {name: unpacked(each) for name, each in table.items()} for caption, table in given.items()
    }


@pytest.mark.parametrize("slug", LESSONS)
def test_every_figure_gives_whole_tables_of_its_own_or_says_that_it_has_none(pca, slug):
    figures = list(figures_of(pca, slug))
    assert len(figures) > 10
    for line, figure in figures:
        assert "numbers" in figure["layout"].get("meta", {}), f"line {line} leaves its numbers to the traces"
        for caption, table in tables_of(figure).items():
            [length] = {len(values) for values in table.values()}
            assert 0 < length <= 2000, (line, caption)
            # A browser would move a name that is a whole number to the front.
            assert all(name and not name.isdigit() for name in [caption, *table]), (line, caption)
            assert not any(value is None or value != value for each in table.values() for value in each)


def table_named(pca, slug, caption):
    return next(
        tables[caption] for _, each in figures_of(pca, slug) if caption in (tables := tables_of(each))
    )


def test_the_loadings_stand_beside_the_names_of_their_features(pca):
    wine, table = load_wine(), table_named(pca, "pca-in-practice", "The loadings")
    scores = PCA(2).fit_transform((wine.data - wine.data.mean(axis=0)) / wine.data.std(axis=0))
    for name in ("alcohol", "flavanoids", "hue", "proline"):
        row, column = table["Feature"].index(name), wine.data[:, wine.feature_names.index(name)]
        correlations = np.corrcoef(column, scores.T)[0, 1:]
        assert np.abs([table["PC1"][row], table["PC2"][row]]) == pytest.approx(abs(correlations), abs=1e-4)


def test_a_diagram_gives_the_numbers_that_it_is_about(pca):
    assert list(table_named(pca, "refresher", "marks[0]")["Mark"]) == [6, 14, 2]
    assert list(table_named(pca, "refresher", "The values, whose mean is 5")["Its square"]) == [16, 1, 4, 9]
    squares = table_named(pca, "pca-idea", "Their squares")
    assert squares["Kept²"] + squares["Lost²"] == pytest.approx([4.2**2 + 2.4**2] * 2, abs=1e-3)


OUTSIDE = """
import scratch_clouds as clouds, scratch_diagrams, scratch_svd
X = np.array({toy}, dtype=float)
Xc, C = X - X.mean(axis=0), np.cov(X.T)
start = np.array([-5, 3])
figures = [
    clouds.toy(X, with_mean=True), clouds.centring(X), clouds.shadows(Xc, clouds.unit(30)),
    clouds.products(Xc), clouds.variance_split(C),
    clouds.stretched(C / 4, [155]), clouds.stretched(C), clouds.variance_by_angle(C), clouds.components(X),
    clouds.components(clouds.cloud(np.sqrt(np.linalg.eigvalsh(C)[::-1])), reach=9, length=2),
    clouds.both_signs(X), clouds.triangle(X, ["a", "b", "c"]), clouds.turned(X), clouds.rebuilt_points(X),
    clouds.line_through_origin(Xc + start, Xc + start, clouds.unit(0), start),
    scratch_svd.stretched_columns(X), scratch_diagrams.column_products(Xc),
]

def outside(figure):
    places = [(note.x, note.y) for note in figure.layout.annotations]
    places += [at for trace in figure.data if "markers" in trace.mode for at in zip(trace.x, trace.y)]
    low, high = np.transpose([figure.layout.xaxis.range, figure.layout.yaxis.range])
    return int(((np.array(places) < low) | (np.array(places) > high)).sum())

[outside(figure) for figure in figures]
"""


@pytest.mark.parametrize(
    "toy",
    [
        [[12, 40], [30, 31], [55, 11], [70, -30], [81, -52]],
        [[0.1, -0.9], [0.12, -0.5], [0.2, -0.4], [0.17, 0.3], [0.3, 0.8], [0.1, 0.2], [0.4, 0.1]],
    ],
    ids=["large and falling", "small and steep"],
)
def test_the_toys_pictures_keep_other_data_inside_their_axes(pca, toy):
    assert pca.evaluate("pca-from-scratch", "toy-table", OUTSIDE.format(toy=toy)) == [0] * 17


def test_the_short_lessons_fail_at_the_line_when_their_data_leaves_their_prose_behind(assets, tmp_path):
    changes = {
        "01-refresher.md": ("u = np.array([0.8, 0.6])", "u = np.array([0.8, 0.8])", "u has length 1"),
        "02-pca-idea.md": (
            "[[1.6, 1.0], [-0.45, 0.7]]",
            "[[1.6, -1.0], [0.45, 0.7]]",
            "covariance is positive",
        ),
    }
    folder = shutil.copytree(ROOT / "lessons", tmp_path / "lessons", ignore=shutil.ignore_patterns("0[34]-*"))
    expected = set()
    for name, (old, new, claim) in changes.items():
        text = (folder / name).read_text("utf-8")
        (folder / name).write_text(text.replace(old, new), "utf-8")
        expected.add((name, text[: text.index(claim)].count("\n") + 1))
    course = ProvedCourse(folder, assets)
    course.kernel.close()
    assert expected <= {(fault.file.split("/")[-1], fault.line) for fault in course.faults}
