"""The lab in hurried hands: the table as it was read, its questions, and what each file needs fetched."""

import csv
import io
import json
import runpy
import shutil

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect

from support.courses import ROOT, build, write_course
from support.student import Student, stored_offline

PEOPLE = pd.DataFrame(
    (np.random.default_rng(0).normal(size=(12, 4)) * [8, 7, 4, 2] + [170, 68, 75, 36]).round(1),
    index=[f"#{n}, Ann" for n in range(12)],
    columns=["height", "weight", "arm", "Temp (°C)"],
)
PRICES = "Monat;Diesel;Super\n01.2023;1,849;1,759\n02.2023;1,759;1,769\n03.2023;1,729;1,779\n"


@pytest.fixture(scope="module")
def course(tmp_path_factory):
    """The lab's slide alone."""
    folder = tmp_path_factory.mktemp("lab")
    for name in ("data", "python"):
        shutil.copytree(ROOT / "lessons" / name, folder / name)
    lesson = (ROOT / "lessons" / "04-pca-in-practice.md").read_text("utf-8")
    slide = lesson[lesson.index("## The lab") : lesson.index("## Before you believe it")]
    return write_course(folder, {"lab.md": slide})


@pytest.fixture(scope="module")
def site(course, tmp_path_factory):
    return build(course, tmp_path_factory.mktemp("site"))


def open_lab(student):
    lab = student.open("lab", "your-data")
    expect(lab).to_have_attribute("data-live", "")
    return lab


def give(lab, content):
    data = content if isinstance(content, bytes) else content.encode()
    lab.locator("[data-file]").set_input_files({"name": "mine", "mimeType": "", "buffer": data})


def expect_result(lab, values):
    variances = np.linalg.eigvalsh(np.corrcoef(np.transpose(values)))[::-1]
    first, second = variances[:2] / variances.sum()
    expect(lab.locator("[data-said]")).to_contain_text(f"PC1 holds {first:.1%} and PC2 {second:.1%}")
    expect(lab.locator(".stage")).to_have_attribute("aria-busy", "false")


def expect_no_result(lab):
    expect(lab.locator(".plot, [data-downloads] button, [data-listings] *")).to_have_count(0)
    expect(lab.locator("[data-said]")).to_have_text("")


def box(lab, name):
    return lab.get_by_role("checkbox", name=name, exact=True)


def as_workbook(frame):
    frame.to_excel(file := io.BytesIO())
    return file.getvalue()


def read_other_formats(lab):
    give(lab, as_workbook(PEOPLE))
    expect_result(lab, PEOPLE)
    give(lab, PEOPLE[:8].to_csv().encode("cp1252"))
    expect_result(lab, PEOPLE[:8])
    expect(box(lab, "Temp (°C)")).to_be_checked()


def test_the_table_is_shown_as_read_and_is_overruled_by_keys_alone(visit, site, host):
    lab = open_lab(visit(site))
    keys = lab.page.keyboard
    whole = pd.concat([PEOPLE, PEOPLE.sum().to_frame("Summe").T])
    give(lab, whole.to_csv())
    expect_result(lab, PEOPLE)
    expect(lab.locator("thead small")).to_have_text(["Row names", *["Analysed"] * 4])
    expect(lab.locator("tr.out")).to_contain_text("the total")
    expect(lab.locator("tr.out")).to_be_in_viewport()

    box(lab, "Line 14").press("Space")
    expect_result(lab, whole)
    expect(box(lab, "Line 14")).to_be_focused()
    keys.press("Space")
    keys.press("Shift+Tab")
    keys.press("Enter")
    expect(box(lab, "Line 9")).to_be_checked()
    expect(lab.locator("[data-grid]")).to_be_focused()
    keys.press("Tab")
    keys.press("Space")
    expect_result(lab, PEOPLE.drop(columns="height"))

    lab.get_by_label("Go to line").fill("")
    keys.press("Enter")
    expect(lab.get_by_role("button", name="Show 10 more rows")).to_be_visible()

    give(lab, PRICES)
    expect(lab.locator("[data-question]")).to_contain_text("What does 1,849 mean in “Diesel”?")
    expect_no_result(lab)
    lab.get_by_role("button", name="Decimals: 1.849").press("Enter")
    expect(lab.locator("tbody tr").first.locator("td")).to_have_text(["01.2023", "1.849", "1.759"])
    expect(lab.locator("[data-question]")).to_be_hidden()
    expect(lab.locator("[data-samples]")).to_be_focused()
    expect_result(lab, [[1.849, 1.759], [1.759, 1.769], [1.729, 1.779]])

    assert not [path for path in host.requests if "table-charsets" in path or "table-workbooks" in path]
    read_other_formats(lab)


@pytest.mark.full
def test_nothing_of_an_earlier_state_comes_back_or_stays_behind(visit, site):
    student = visit(site)
    lab = open_lab(student)
    lab.locator(".legendtoggle").first.click()
    expect(lab.locator(".scatterlayer .trace")).to_have_count(2)
    give(lab, PEOPLE.to_csv())
    expect_result(lab, PEOPLE)
    expect(lab.locator(".scatterlayer .point")).to_have_count(12)

    # The second tick comes while the first is computed, and the third just after that older reply is drawn.
    ticks = """async (grid) => {
        const boxes = () => [...grid.querySelectorAll("thead input, tbody input")];
        const redrawn = new Promise((done) => new MutationObserver(done).observe(grid, { childList: true }));
        boxes()[1].click();
        boxes()[2].click();
        await redrawn;
        const seen = boxes().slice(1, 5).map((box) => box.checked);
        boxes()[5].click();
        return seen;
    }"""
    assert lab.locator("[data-grid]").evaluate(ticks) == [False, False, True, True]
    expect_result(lab, PEOPLE.iloc[1:, 2:])

    give(lab, b"1" * 20_000_001)
    expect(lab.locator("[data-table-problem]")).to_contain_text("over the limit")
    expect_no_result(lab)
    box(lab, "Standardise").click()
    expect(lab.locator(".stage")).to_have_attribute("aria-busy", "false")
    expect_no_result(lab)
    expect(lab.locator("[data-grid]")).to_be_hidden()

    # These are all the choices that the first release stored.
    stored = {"sample": "Wines (UCI)", "columns": ["ash", "hue", "proline"], "label": None, "header": True}
    key, draft = student.page.evaluate("Object.entries(localStorage).find(([key]) => key.includes('draft'))")
    draft = json.loads(draft)
    draft["answer"]["values"] = {"table": stored}
    student.page.evaluate("([key, draft]) => localStorage.setItem(key, draft)", [key, json.dumps(draft)])
    student.page.reload()
    expect_result(lab, pd.read_csv(ROOT / "lessons" / "data" / "wine.csv")[stored["columns"]])


def test_the_downloads_hold_the_loadings_and_the_names_of_the_rows(visit, site, tmp_path, monkeypatch):
    lab, saved = open_lab(visit(site)), {}
    give(lab, PEOPLE.to_csv())
    expect_result(lab, PEOPLE)
    for name in ("scores", "loadings", "cleaned"):
        with lab.page.expect_download() as download:
            lab.get_by_role("button", name=f"Save {name}.csv").click()
        download.value.save_as(tmp_path / f"{name}.csv")
        with (tmp_path / f"{name}.csv").open(encoding="utf-8-sig", newline="") as file:
            saved[name] = pd.DataFrame(csv.DictReader(file))
    assert saved["scores"]["name"].tolist() == saved["cleaned"]["row name"].tolist() == PEOPLE.index.tolist()
    assert saved["loadings"]["column"].tolist() == PEOPLE.columns.tolist()
    scores = saved["scores"]["PC1"].astype(float)
    assert_allclose(saved["loadings"]["PC1"].astype(float), np.corrcoef(scores, PEOPLE.T)[0, 1:])
    (tmp_path / "home.py").write_text(lab.locator("[data-listings] pre").text_content(), "utf-8")
    monkeypatch.chdir(tmp_path)
    assert_allclose(runpy.run_path("home.py")["scores"][:, 0], scores)


@pytest.mark.full
def test_workbooks_and_code_pages_are_read_offline(visit, site, host):
    student = visit(site, service_workers="allow")
    lab = open_lab(student)
    stored_offline(student)
    host.close()
    student.page.context.new_cdp_session(student.page).send("Network.clearBrowserCache")
    student.page.reload()
    read_other_formats(lab)


@pytest.mark.full
def test_workbooks_and_code_pages_are_read_in_the_portable_build(visit, site, course, tmp_path):
    folder = build(course, tmp_path / "portable", portable=True)
    read_other_formats(open_lab(Student(visit(site).page, folder.as_uri() + "/")))


def test_a_course_with_no_table_control_carries_none_of_it(site, deploy):
    assert len(list(site.glob("assets/table*"))) == 4
    assert list(deploy("Plain").glob("assets/table*")) == []
