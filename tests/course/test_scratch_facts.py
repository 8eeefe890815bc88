"""What "PCA from scratch" shows and asks, against figures that were worked out independently."""

import re

import pytest

LESSON = "pca-from-scratch"

OUTLINE = """
    recall:discuss rotation-limits:discuss variance-analogy:discuss toy-table:fill two-routes:discuss

    centre-predict:predict centre-table:fill centre-inputs:discuss centre-rows:steps

    gram-order:order gram-annotate:annotate covariance-predict:predict covariance-backwards:discuss
    polynomial-draw:draw quadratic-order:order quadratic-draw:draw eigen-translate:draw eigh-fill:fill
    sign-trap:predict share-formula:fill by-hand:fill

    routes-predict:predict routes-annotate:annotate share-table:fill routes-trap:predict routes-break:discuss

    scores-fill:fill scores-rows:steps rebuild-fill:fill error-backwards:discuss pca-function:exercise

    digits-fill:fill digits-shares:steps scree-fill:fill scree-rows:steps threshold-inputs:discuss
    threshold-rows:steps shape-predict:predict projection-rows:steps

    spiral-explain:discuss roll-trap:predict claims:buckets recipe:order recipe-edges:discuss
    share-eliminate:eliminate relation-predict:predict twenty-nine-predict:predict roll-eliminate:eliminate

    class-analogy:discuss class-fit:exercise class-transform:exercise class-choose-k:exercise
    milestone-table:fill class-predict:predict class-table:fill teach-back:discuss concept-map:draw

    share-choice:choice relation-choice:choice twenty-nine-choice:choice roll-choice:choice
"""

# Each text is the whole of one computed value. A matrix is written row by row, with a semicolon between.
FACTS = {
    "the mean": ["(5, 2)"],
    "the centred columns": ["(-3, -2, 0, 2, 3)", "(-2, -1, -1, 1, 3)"],
    "the sums of products": ["26 19; 19 16"],
    "the covariance": ["6.5 4.75; 4.75 4"],
    "the correlation": ["0.9316"],
    "the trace, determinant, discriminant and its root": ["10.5", "3.4375", "96.5", "9.8234"],
    "the eigenvalues": ["10.1617", "0.3383"],
    "the top eigenvalue when dividing by n": ["8.1294"],
    "the shares": ["(0.9678, 0.0322)"],
    "PC1 and its angle": ["(0.7920, 0.6105)", "37.63"],
    "the singular values and their squares": ["6.3755", "1.1632", "(40.6469, 1.3531)"],
    "the scores": ["(-3.5970, -2.1945, -0.6105, 2.1945, 4.2076)"],
    "the squared error": ["1.3531"],
    "the variance at four angles": ["6.5", "9.9886", "10", "4"],
    "the uncentred line": ["25.10", "98.03%"],
    "the thin cloud's second variance": [r"7 \times 10^{-18}"],
    "the second data set": ["52 -36; -36 73", "(-0.6, 0.8)", "(10, 10, 0, -10, -10)"],
    "the digits' shape": ["(1797, 64)", "(1797, 2)"],
    "the digits' shares": ["(0.1489, 0.1362, 0.1179, 0.0841, 0.0578, 0.0492, 0.0432, 0.0366)"],
    "the components for each target": ["(5, 21, 29, 41, 61)"],
    "the shares at 28 and 29 components": ["94.99%", "95.0%", "95.48%"],
    "the pixels that never vary": ["0, 32 and 39"],
    "three images' scores": ["-1.2595 -21.2749; 7.9576 20.7687; 6.9919 9.9560"],
    "the error per pixel": ["15.9777", "13.4210", "4.9143", "0.8486"],
    "the gigabytes in a full U": ["2.6"],
}

ANSWERS = {
    "toy-table": [3, 5, 7, 8],
    "centre-predict": [0, 6.5],
    "centre-table": [-2, 0, 2, 3],
    "centre-rows": [-2, -1, 0, -1, 2, 1, 3, 3],
    "covariance-predict": [4.75, 0.9316],
    "by-hand": [11, 12, 52, -36, -36, 73, 100, 25, -0.6, 0.8, 10, -10],
    "share-table": [1.3531, 10.1617, 0.3383, 0.9678, 0.0322, 0.9678],
    "scores-rows": [-2.1945, -0.6105, 2.1945, 4.2076],
    "threshold-rows": [5, 21, 29, 41, 61],
    "shape-predict": [1797, 2],
    "projection-rows": [-1.2595, -21.2749, 7.9576, 20.7687, 6.9919, 9.9560],
    "milestone-table": [21, 39145, 41, 76365, 26],
}

PRINTED = {
    "first-cell": ["(5, 2)", "[6.5 4. ]"],
    "toy-eigenvalues": ["10.1617", "0.3383"],
    "hidden-transpose": [
        "2 columns. The slip goes unnoticed: True",
        "4 columns. The slip goes unnoticed: False",
    ],
    "thin-cloud": ["route A: 0.0\n", "route B: 7.0000"],
    "digits-k": ["components for 95%: 29"],
    "tolerance": ["searching for 1.0: 4", "with a tolerance:  3"],
}

WOULD_GIVE_AWAY = [
    ("centre-predict", "centring-switch"),
    ("threshold-rows", "scree-target"),
    ("threshold-rows", "component-images"),
    ("threshold-rows", "rebuild-digit"),
    ("projection-rows", "digits-map"),
    ("projection-rows", "draw-digit"),
    ("roll-trap", "swiss-roll"),
]


def plain(text):
    text = re.sub(r"\\(begin|end)\{bmatrix\*\}(\[r\])?", "", text)
    return text.replace(r" \\ ", "; ").replace(" & ", " ").replace("−", "-").strip()


def questions(part):
    return [each for slide in part.slides for each in slide.activities if each.counted]


def test_the_lesson_builds_without_faults(pca):
    assert [fault for fault in pca.faults if fault.file == pca.lesson(LESSON).file] == []


def test_each_part_has_its_activities_in_order(pca):
    found = [[f"{each.id}:{each.kind}" for each in questions(part)] for part in pca.lesson(LESSON).parts]
    assert found == [part.split() for part in OUTLINE.split("\n\n")]


def test_the_core_path_is_about_thirty_five_activities(pca):
    core = [each for each in pca.lesson(LESSON).activities if each.counted and not each.optional]
    assert 33 <= len(core) <= 37


def test_every_part_but_the_quiz_ends_with_a_recap(pca):
    assert all(part.slides[-1].id.startswith("recap") for part in pca.lesson(LESSON).parts[:-1])


def test_no_slide_asks_two_things(pca):
    assert all(sum(each.counted for each in slide.activities) <= 1 for slide in pca.lesson(LESSON).slides)


def test_every_activity_explains_itself_and_the_open_ones_have_a_hint(pca):
    for each in pca.lesson(LESSON).activities:
        assert not each.counted or each.why or each.answer, each.id
        assert each.hints or not (each.kind in ("discuss", "draw") or hasattr(each.detail, "task")), each.id


def test_the_first_cell_needs_neither_the_digits_nor_plotly(pca):
    code, slide = pca.cell(LESSON, "first-cell")
    assert pca.lesson(LESSON).live_code[0] == code
    assert not re.search("sklearn|plotly|pictures", "".join(pca.setup(LESSON, slide)))


@pytest.mark.parametrize("id", ["roll-trap", "share-choice"])
def test_parts_that_only_quote_the_digits_do_not_load_them(pca, id):
    assert "load_digits" not in "".join(pca.setup(LESSON, id))


@pytest.mark.parametrize("id", ["eigh-fill", "routes-predict", "scores-fill", "digits-fill", "class-fit"])
def test_the_setup_that_students_can_read_holds_no_answers(pca, id):
    assert not re.search(r"linalg|cov\(", "".join(pca.setup(LESSON, id)))


@pytest.mark.parametrize(("question", "picture"), WOULD_GIVE_AWAY)
def test_a_live_picture_comes_after_the_question_that_it_answers(pca, question, picture):
    order = [each.id for each in pca.lesson(LESSON).activities]
    assert order.index(question) < order.index(picture)


@pytest.mark.parametrize("fact", FACTS)
def test_the_text_shows_the_known_figures(pca, fact):
    assert set(FACTS[fact]) - set(map(plain, pca.shown_values(LESSON))) == set()


@pytest.mark.parametrize("id", ANSWERS)
def test_number_blanks_expect_the_known_figures(pca, id):
    expected = [pca.results.values[blank.job]["value"] for blank in pca.activity(LESSON, id).blanks]
    assert expected == pytest.approx(ANSWERS[id], abs=5e-5)


@pytest.mark.parametrize("id", PRINTED)
def test_a_cell_prints_what_its_slide_says(pca, id):
    printed = pca.printed_by(LESSON, id)
    assert [text for text in PRINTED[id] if text not in printed] == []
