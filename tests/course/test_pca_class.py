"""The class that "PCA from scratch" builds, run in Pyodide, against scikit-learn's on this computer."""

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from sklearn.datasets import load_digits, load_wine

LESSON = "pca-from-scratch"
MILESTONES = ("class-fit", "class-transform", "class-choose-k")
TARGETS = (0.5, 0.9, 0.95, 0.99)


def random_table(seed, rows, columns, rank):
    rng = np.random.default_rng(seed)
    return rng.normal(size=(rows, rank)) @ rng.normal(size=(rank, columns)) + rng.normal(size=columns)


TABLES = {
    "toy": np.array([[2.0, 0], [3, 1], [5, 1], [7, 3], [8, 5]]),
    "digits": load_digits().data,
    "wine": load_wine().data,
    "tall": random_table(1, 60, 7, rank=7),
    "square": random_table(2, 9, 9, rank=9),
    "wide": random_table(3, 6, 25, rank=6),
    "rank-deficient": random_table(4, 30, 8, rank=3),
    "wide and rank-deficient": random_table(5, 7, 20, rank=2),
    "one column": random_table(6, 10, 1, rank=1),
    "tied": np.vstack([np.diag([3.0, 2, 2, 1]), -np.diag([3.0, 2, 2, 1])]),
}


def take_home_class(pca):
    return next(code for code in pca.lesson(LESSON).live_code if "class PCA:" in code)


@pytest.fixture(scope="module", params=["milestones", "take-home"])
def source(request, pca):
    if request.param == "take-home":
        return take_home_class(pca)
    return "\n".join(pca.activity(LESSON, id).detail.solution for id in MILESTONES)


@pytest.fixture(scope="module", params=TABLES)
def table(request):
    return TABLES[request.param]


@pytest.fixture(scope="module")
def reference(table):
    return PCA(svd_solver="full").fit(table)


@pytest.fixture(scope="module")
def ask(pca, source, table):
    """Evaluates an expression about `model`, the lesson's class fitted to `data`."""
    fitted = f"{source}\ndata = np.array({table.tolist()})\nmodel = PCA().fit(data)\n"
    return lambda expression: np.array(pca.evaluate(LESSON, "class-fit", fitted + expression))


def drops(reference):
    """Whether each component has more variance than the next. Only there is a cut well defined."""
    shares = reference.explained_variance_ratio_
    return -np.diff(shares, append=0) > 1e-9


def test_the_mean_variances_and_shares_are_scikit_learns(ask, reference):
    assert_allclose(ask("model.mean_"), reference.mean_, atol=1e-12)
    assert_allclose(ask("model.variances_"), reference.explained_variance_, rtol=1e-8, atol=1e-12)
    assert_allclose(ask("model.shares_"), reference.explained_variance_ratio_, rtol=1e-8, atol=1e-12)


def test_components_that_are_unique_are_scikit_learns_up_to_sign(ask, reference):
    unique = drops(reference) & np.append(True, drops(reference)[:-1])
    ours, theirs = ask("model.components_")[unique], reference.components_[unique]
    assert unique.any()
    assert_allclose(ours * np.sign((ours * theirs).sum(axis=1, keepdims=True)), theirs, atol=1e-8)


def test_old_and_new_rows_are_rebuilt_as_scikit_learn_rebuilds_them(ask, reference, table):
    rows = np.vstack([table[:5], 2 * table[:1] + 1])
    cuts = np.flatnonzero(drops(reference)) + 1
    for k in {cuts[0], cuts[len(cuts) // 2], cuts[-1]}:
        theirs = PCA(k, svd_solver="full").fit(table)
        ours = ask(f"model.inverse_transform(model.transform(np.array({rows.tolist()}), {k}))")
        assert_allclose(ours, theirs.inverse_transform(theirs.transform(rows)), atol=1e-7)


def test_k_is_the_fewest_components_that_reach_the_target(ask, reference):
    kept = np.cumsum([0, *reference.explained_variance_ratio_])
    for target, k in zip(TARGETS, ask(f"[model.choose_k(target) for target in {TARGETS}]"), strict=True):
        assert kept[k - 1] < target - 1e-12 <= kept[k]


def test_all_of_the_variance_takes_as_many_components_as_the_rank(ask, table):
    assert ask("model.choose_k(1.0)") == np.linalg.matrix_rank(table - table.mean(axis=0), tol=1e-8)


@pytest.mark.parametrize("data", ["np.empty((0, 3))", "[[1, 2]]", "[[0.1, 0.7]] * 3", "[1, 2, 3]"])
def test_the_take_home_class_refuses_a_table_with_no_variance(pca, data):
    attempt = f"try:\n    said = PCA().fit({data})\nexcept ValueError as error:\n    said = str(error)\nsaid"
    assert "two different rows" in pca.evaluate(LESSON, "class-fit", f"{take_home_class(pca)}\n{attempt}")
