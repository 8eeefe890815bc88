"""The facts, the grader and the lab of "PCA in practice", in Pyodide."""

import base64
import json

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.decomposition import PCA

from sklearn.datasets import load_wine

LESSON = "pca-in-practice"
RIGHT = {
    "one line changed": """
def project_both(train, test, k):
    rows = train
    mean, scale = rows.mean(axis=0), rows.std(axis=0, ddof=1)
    V = pca((rows - mean) / scale)[1]
    return (train - mean) / scale @ V[:, :k], (test - mean) / scale @ V[:, :k]
""",
    "eigenvectors of the correlations": """
def project_both(train, test, k):
    V = np.linalg.eigh(np.corrcoef(train.T))[1][:, ::-1][:, :k]
    return [(rows - train.mean(0)) / np.sqrt(train.var(0, ddof=1)) @ V for rows in (train, test)]
""",
    "the SVD, flipped and in place": """
def project_both(train, test, k):
    test -= train.mean(0)
    train -= train.mean(0)
    scale = np.sqrt((train**2).sum(0) / (len(train) - 1))
    U, s, Vt = np.linalg.svd(train / scale, full_matrices=False)
    return -U[:, :k] * s[:k], -np.dot(test / scale, Vt[:k].T)
""",
}


@pytest.mark.parametrize("way", RIGHT)
def test_a_fair_projection_passes_however_it_is_written(pca, way):
    assert pca.check_exercise(LESSON, "leakage", RIGHT[way])["status"] == "right"


def test_pasted_scores_fail(pca):
    solution = pca.activity(LESSON, "leakage").detail.solution
    train, test = pca.evaluate(LESSON, "leakage", f"{solution}\nproject_both(train, test, k)")
    pasted = f"def project_both(train, test, k):\n    return np.array({train}), np.array({test})"
    assert pca.check_exercise(LESSON, "leakage", pasted)["status"] == "wrong"


def test_test_scores_flipped_on_their_own_fail(pca):
    flipped = RIGHT["one line changed"].replace("(test - mean)", "(mean - test)")
    assert "same signs" in pca.check_exercise(LESSON, "leakage", flipped)["message"]


def test_the_untouched_starter_is_told_what_leaks(pca):
    verdict = pca.check_exercise(LESSON, "leakage", pca.activity(LESSON, "leakage").detail.starter)
    assert "still come from both sets" in pca.feedback(LESSON, "leakage", verdict)


def test_raw_wine_is_all_proline_and_standardised_wine_is_not(pca):
    raw, V = map(np.array, pca.evaluate(LESSON, "units", "pca(wine.data)"))
    even = np.array(pca.evaluate(LESSON, "units", "pca(wine.data / wine.data.std(axis=0))[0]"))
    assert pca.evaluate(LESSON, "units", "wine.data.shape") == [178, 13]
    assert round(raw[0] / raw.sum(), 4) == 0.9981
    assert V[load_wine().feature_names.index("proline"), 0] > 0.999
    assert (even / even.sum())[:2].round(4).tolist() == [0.3620, 0.1921]
    assert {"99.81%", "36.2%", "19.2%"} <= set(pca.shown_values(LESSON))


def lab(pca, text):
    values = {"table": {"own": "file", "text": text, "label": "label"}}
    code = pca.activity(LESSON, "your-data").detail.code
    items = pca.request("explore", LESSON, "your-data", code=code, values=values)["result"]["items"]
    figures = [json.loads(item["text"])["data"] for item in items if item["type"] == "figure"]
    return figures, " ".join(item["text"] for item in items if item["type"] == "text")


def array(packed):
    return np.frombuffer(base64.b64decode(packed["bdata"]), packed["dtype"])


def as_csv(table, labels):
    header = ",".join(["label", *(f"x{column}" for column in range(table.shape[1]))])
    rows = (",".join([label, *map(str, row)]) for label, row in zip(labels, table, strict=True))
    return "\n".join([header, *rows])


@pytest.mark.parametrize("shape", [(3, 2), (5, 12), (60, 6)])
def test_the_lab_draws_scikit_learns_shares_and_loadings_that_are_correlations(pca, shape):
    table = np.random.default_rng(0).normal(size=shape)
    (_, scree, loadings), _ = lab(pca, as_csv(table, ["a"] * shape[0]))
    reference = PCA(min(shape[0] - 1, shape[1]))
    scores = reference.fit_transform(table / table.std(axis=0))
    assert_allclose(array(scree[0]["y"]), reference.explained_variance_ratio_)
    correlations = np.corrcoef(scores[:, 0], table.T)[0, 1:]
    assert_allclose(abs(array(loadings[0]["x"])), abs(correlations))


def test_a_long_table_with_many_labels_is_drawn_in_part_with_its_outlier_and_says_so(pca):
    table = np.random.default_rng(0).normal(size=(9000, 3)).round(3)
    table[-1] = 500
    (traces, _, _), said = lab(pca, as_csv(table, [f"g{row % 700}" for row in range(9000)]))
    tips = [tip for trace in traces for tip in trace["text"]]
    assert len(traces) <= 10
    assert len(tips) == 3000
    assert "Line 9001: g599" in tips
    assert "3,000 of 9,000 rows" in said
    assert "700 different labels" in said
