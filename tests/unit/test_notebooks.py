"""Each lesson as a Jupyter notebook, run under desktop Python."""

import io
import zipfile

import nbformat
import pytest
from nbclient import NotebookClient

from slatework.render.pages import render_site
from slatework.render.site import Options


def notebooks(proved, folder, answers):
    site = render_site(proved.course, proved.results, proved.kernel.assets, Options(answers=answers))
    for name in filter(lambda name: name.endswith(".zip"), site.files):
        zipfile.ZipFile(io.BytesIO(site.read(name))).extractall(folder)
    return {path.stem: path for path in folder.glob("*/*.ipynb")}


def run(path, *more):
    notebook = nbformat.read(path, as_version=4)
    nbformat.validate(notebook)
    notebook.cells += map(nbformat.v4.new_code_cell, more)
    NotebookClient(notebook, timeout=120, resources={"metadata": {"path": path.parent}}).execute()
    outputs = [output for cell in notebook.cells for output in cell.get("outputs", [])]
    errors = [output for output in outputs if output.output_type == "error"]
    return "".join(output.get("text", "") for output in outputs), errors


def test_a_students_notebook_runs_with_its_data_and_holds_no_answers(rainfall, tmp_path):
    found = notebooks(rainfall, tmp_path, answers=False)
    assert "[ 4. 15.  4.]" in run(found["questions"])[0]
    text = found["questions"].read_text("utf-8")
    for secret in ("M - M.mean(axis=0)", "A - A.mean(axis=0)", "centring", "It would lower it", "presenter"):
        assert secret not in text
    printed, errors = run(found["code"])
    assert "0.63 in" in printed and "total 16; day 0" in printed and errors == []


def test_the_from_scratch_notebook_with_answers_runs_on_the_real_scikit_learn(pca, tmp_path):
    path = notebooks(pca, tmp_path, answers=True)["pca-from-scratch"]
    printed, _ = run(path, "import sklearn.decomposition\nprint('the real one')")
    assert "components for 95%: 29" in printed and printed.endswith("the real one\n")


@pytest.mark.full
@pytest.mark.parametrize("answers", [False, True])
def test_every_notebook_of_the_course_validates_and_runs(pca, tmp_path, answers):
    found = notebooks(pca, tmp_path, answers)
    assert len(found) == len(pca.course.lessons)
    for path in found.values():
        assert run(path)[0]
