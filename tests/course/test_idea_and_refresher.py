"""The refresher, the idea of PCA and the course's data loaders, run in the real kernel."""

import numpy as np
import pytest

from sklearn import datasets

IDEA, REFRESHER = "pca-idea", "refresher"

RIGHT = {
    "best-mark": [
        ["marks / np.max(marks, 0)"],
        ["marks * (1 / marks.max(axis=0, keepdims=True))"],
        ["np.array([column / max(column) for column in marks.T]).T"],
    ],
    "many-shadows": [
        ["arrow / np.sqrt(arrow @ arrow)", "np.dot(points, direction)"],
        ["arrow / (arrow**2).sum() ** 0.5", "(points * direction).sum(axis=1)"],
        ["arrow * (1 / np.linalg.norm(arrow))", "[row @ direction for row in points]"],
    ],
    "top-eigenvector": [["vectors[:, 2]"], ["vectors.T[values.argmax()]"], ["-vectors[:, ::-1][:, 0]"]],
}


def after_cell(pca, id, expression):
    code, slide = pca.cell(IDEA, id)
    return pca.evaluate(IDEA, slide, f"{code}\n{expression}")


def after_projection(pca, expression):
    code = pca.activity(IDEA, "turn-the-line").detail.code
    return pca.evaluate(IDEA, "turn-the-line", f"{code}\n{expression}")


def expected_numbers(pca, slug, id):
    return [pca.results.values[blank.job]["value"] for blank in pca.activity(slug, id).blanks]


def test_the_idea_counts_only_its_four_checks_and_ends_with_them(pca):
    lesson = pca.lesson(IDEA)
    checks = ["first-step", "which-matrix", "nine-and-one", "embedding-shape"]
    assert [each.id for each in lesson.activities if each.counted and not each.optional] == checks
    assert [each.id for slide in lesson.parts[-1].slides for each in slide.activities] == checks


def test_the_projection_is_alone_on_the_third_slide(pca):
    assert pca.lesson(IDEA).slides[2].content == [pca.activity(IDEA, "turn-the-line")]


def test_the_projection_opens_on_the_toy_data_and_offers_200_points(pca):
    (first, toy), (second, cloud) = after_projection(pca, "list(datasets.items())")
    assert (first, second) == ("Five points", "200 points")
    assert toy == [[2, 0], [3, 1], [5, 1], [7, 3], [8, 5]]
    assert cloud == after_cell(pca, "eigh-route", "X")


@pytest.mark.parametrize(("degrees", "variance"), [(0, 6.5), (30, 9.9886), (45, 10), (90, 4)])
def test_the_projection_measures_the_toy_variance_at_any_angle(pca, degrees, variance):
    result = after_projection(pca, f"project(datasets['Five points'], {degrees})")
    assert (result["variance"], result["total"]) == pytest.approx((variance, 10.5), abs=5e-5)


def test_the_best_line_through_the_toy_data_is_pc1(pca):
    degrees = after_projection(pca, "best_degrees(datasets['Five points'])")
    result = after_projection(pca, f"project(datasets['Five points'], {degrees})")
    assert degrees == pytest.approx(37.63, abs=5e-3)
    assert result["variance"] == pytest.approx(10.1617, abs=5e-5)
    assert result["scores"] == pytest.approx([-3.5970, -2.1945, -0.6105, 2.1945, 4.2076], abs=5e-5)


def test_the_eigh_cell_prints_the_shares_and_one_score_per_point(pca):
    assert pca.printed_by(IDEA, "eigh-route") == "shares: [0.977 0.023]\nshape of the scores: (200,)\n"


def test_the_share_beside_the_eigh_cell_is_the_one_it_prints(pca):
    assert "97.7%" in pca.shown_values(IDEA)


def test_the_svd_cell_finds_the_same_direction_up_to_sign(pca):
    by_eigh = after_cell(pca, "eigh-route", "V[:, 0]")
    quoted, by_svd = after_cell(pca, "svd-route", "V[:, 0], Vt[0]")
    assert quoted == by_eigh
    assert abs(np.dot(by_eigh, by_svd)) == pytest.approx(1)


def test_eigenvalues_nine_and_one_keep_ninety_per_cent(pca):
    assert expected_numbers(pca, IDEA, "nine-and-one") == [0.9]
    assert "90%" in pca.shown_values(IDEA)


@pytest.mark.parametrize(
    ("id", "numbers"),
    [("other-axis", [4]), ("no-shadow", [0]), ("flattened", [0]), ("three-waits", [5, 13, 15, 13])],
)
def test_the_refresher_asks_for_numbers_that_can_be_found_by_hand(pca, id, numbers):
    assert expected_numbers(pca, REFRESHER, id) == numbers


def test_an_answer_of_zero_is_not_shown_as_its_rounding_error(pca):
    assert [value for value in pca.shown_values(REFRESHER) if "e-" in value] == []


@pytest.mark.parametrize(("id", "answers"), [(id, each) for id, ways in RIGHT.items() for each in ways])
def test_a_right_line_passes_however_it_is_written(pca, id, answers):
    assert pca.check_blanks(REFRESHER, id, answers) == [{"status": "right"}] * len(answers)


@pytest.mark.parametrize(
    ("id", "place", "name"),
    [
        ("best-mark", 0, "relative"),
        ("many-shadows", 0, "direction"),
        ("many-shadows", 1, "shadows"),
        ("top-eigenvector", 0, "top"),
    ],
)
def test_a_pasted_result_fails(pca, id, place, name):
    code = pca.activity(REFRESHER, id).detail.task["code"]
    result = pca.evaluate(REFRESHER, id, f"{code}\n{name}")
    answers = list(RIGHT[id][0])
    answers[place] = f"np.array({result})"
    verdict = pca.check_blanks(REFRESHER, id, answers)[place]
    assert verdict["status"] == "wrong"
    assert "written out" in verdict["message"]


@pytest.mark.parametrize(
    ("id", "answers"),
    [
        ("best-mark", ["marks / [9, 18, 5]"]),
        ("many-shadows", ["arrow / 13", "points @ direction"]),
    ],
)
def test_a_line_that_fits_only_the_data_on_show_fails(pca, id, answers):
    assert "not on other data" in pca.check_blanks(REFRESHER, id, answers)[0]["message"]


@pytest.mark.parametrize(
    ("id", "answers", "feedback"),
    [
        ("best-mark", ["marks / np.max(marks)"], "whole table"),
        ("best-mark", ["marks / marks.max(1)"], "one value per student"),
        ("many-shadows", ["arrow / np.linalg.norm(arrow)", "direction * points"], "also adds them up"),
        ("top-eigenvector", ["vectors[2, :]"], "last row"),
        ("top-eigenvector", ["vectors.T[0]"], "smallest eigenvalue"),
    ],
)
def test_a_known_mistake_gets_its_own_feedback(pca, id, answers, feedback):
    verdict = pca.check_blanks(REFRESHER, id, answers)[-1]
    assert feedback in pca.feedback(REFRESHER, id, verdict)


@pytest.mark.parametrize(
    ("loader", "fields"),
    [
        ("load_digits", ["data", "target", "images", "feature_names", "target_names"]),
        ("load_wine", ["data", "target", "feature_names", "target_names"]),
    ],
)
def test_a_loader_returns_what_scikit_learn_does(pca, loader, fields):
    code = f"from sklearn.datasets import {loader}\ndict({loader}()), {loader}(return_X_y=True)"
    bunch, (data, target) = pca.evaluate(IDEA, "two-numbers", code)
    original = getattr(datasets, loader)()
    assert bunch == {field: np.asarray(original[field]).tolist() for field in fields}
    assert (data, target) == (bunch["data"], bunch["target"])


@pytest.mark.parametrize(
    "line",
    [
        "from sklearn.decomposition import PCA",
        "from sklearn import preprocessing",
        "from sklearn.datasets import load_iris",
        "import sklearn.manifold",
    ],
)
def test_any_other_scikit_learn_import_explains_itself(pca, line):
    error = pca.request("run", IDEA, "two-numbers", code=line)["result"]["error"]
    assert "only scikit-learn's data loaders, load_digits and load_wine" in error["advice"]
    assert "pip install scikit-learn" in error["advice"]
