"""With other toy data, "PCA from scratch" follows it, or fails at the line that assumed otherwise."""

import re
import shutil

import numpy as np
import pytest

from slatework.course.folder import read_course
from slatework.engine.cache import Cache
from slatework.engine.evaluate import evaluate
from support.courses import ROOT

FILE = "03-pca-from-scratch.md"
FITTING = [[1, 4], [3, 7], [4, 7], [5, 8], [7, 9]]
FALLING = [[2, 5], [3, 3], [5, 1], [7, 1], [8, 0]]
UNFITTING = {
    "steep": ([[0, 2], [1, 3], [1, 5], [3, 7], [5, 8]], ["between 30° and 45°", "wider than it is tall"]),
    "large": ([[20, 0], [30, 10], [50, 10], [70, 30], [80, 50]], ["between −1 and 12", "tolerance"]),
    "loose": ([[2, 1], [3, 0], [5, 4], [7, 1], [8, 4]], ["close to 1", "dominant direction"]),
    "straight": ([[0, 0], [1, 1], [2, 2], [3, 3], [4, 4]], ["but not zero"]),
    "six points": ([[2, 0], [3, 1], [5, 1], [7, 3], [8, 5], [5, 2]], ["five points"]),
    "fractions": ([[2, 0], [3, 1], [5.5, 1], [7, 3], [8, 5]], ["whole numbers"]),
}


@pytest.fixture(scope="module")
def with_toy(kernel, tmp_path_factory):
    """Evaluates the lesson on other points. Unless `whole`, it leaves out the pictures and the code."""
    folder = shutil.copytree(ROOT / "lessons", tmp_path_factory.mktemp("toy") / "lessons")
    text = (folder / FILE).read_text("utf-8")

    def evaluated(points, whole=False):
        changed = re.sub(r"(?m)^X = .*", f"X = np.array({points}, float)", text, count=1)
        (folder / FILE).write_text(changed, "utf-8")
        faults = []
        course = read_course(folder, faults)
        [lesson] = course.lessons = [each for each in course.lessons if each.file.endswith(FILE)]
        if not whole:
            digits = [part.scope for part in lesson.parts if "pixels" in str(part.scope.own)]
            lesson.parts = [part for part in lesson.parts if part.scope not in digits]
            kept = ("text", "number", "wrong_numbers", "prove_assumption")
            lesson.jobs = [job for job in lesson.jobs if job.op in kept and job.scope not in digits]
            lesson.maths = []
        results = evaluate(course, kernel, Cache(folder), faults, lambda: None)
        lines = [changed.split("\n")[fault.line - 1] for fault in faults]
        return lesson, results, lines

    return evaluated


def assert_follows(points, lesson, results):
    centred = np.array(points) - np.mean(points, axis=0)
    v1 = np.linalg.svd(centred).Vh[0]
    v1 *= np.sign(v1[np.abs(v1).argmax()])
    shown = {results.values.get(job, "").replace("−", "-") for job in lesson.jobs if job.op == "text"}
    assert {f"({v1[0]:.4f}, {v1[1]:.4f})", f"{np.degrees(np.arctan2(v1[1], v1[0])) % 180:.2f}"} <= shown
    [scores] = [each for each in lesson.activities if each.id == "scores-rows"]
    assert [results.values[blank.job]["value"] for blank in scores.blanks] == pytest.approx(centred[1:] @ v1)


def failing(lines, words):
    return [each for each in words if any(line.startswith("assert ") and each in line for line in lines)]


def test_a_falling_cloud_gets_its_own_signs_and_fails_where_the_text_says_that_it_rises(with_toy):
    lesson, results, lines = with_toy(FALLING)
    assert_follows(FALLING, lesson, results)
    words = ["rise to the right", "off the diagonal is positive", "the cloud rises", "one minus sign"]
    assert failing(lines, words) == words


@pytest.mark.parametrize("whole", [False, pytest.param(True, marks=pytest.mark.full)])
def test_data_that_fits_the_text_builds_and_is_followed(with_toy, kernel, whole):
    lesson, results, lines = with_toy(FITTING, whole)
    assert lines == []
    assert_follows(FITTING, lesson, results)
    [cell] = [each for each in lesson.cells if each.id == "toy-eigenvalues"]
    reply = kernel.request("run", setup=[code.text for code in lesson.parts[0].scope.setup], code=cell.code)
    assert f"{np.linalg.eigvalsh(np.cov(np.transpose(FITTING)))[-1]:.4f}" in str(reply["output"])


@pytest.mark.full
@pytest.mark.parametrize("name", UNFITTING)
def test_data_that_does_not_fit_the_text_fails_at_what_it_assumed(with_toy, name):
    points, words = UNFITTING[name]
    assert failing(with_toy(points)[2], words) == words


def test_nothing_that_comes_of_the_toy_is_typed_into_the_lesson():
    text = (ROOT / "lessons" / FILE).read_text("utf-8")
    assert re.findall(r"6\.5|4\.75|10\.16|0\.338|0\.792|0\.61|37\.6|96\.8", text) == []
