"""The pictures and the lab of "PCA in practice", against scikit-learn on this computer."""

import csv
import re
import runpy

import numpy as np
import pytest
from numpy.testing import assert_allclose
from playwright.sync_api import expect
from sklearn.decomposition import PCA
from sklearn.linear_model import LinearRegression

from sklearn.datasets import load_digits, load_wine
from support.student import action

LESSON = "pca-in-practice"
TABLE = (np.random.default_rng(0).normal(size=(12, 4)) * [1, 2, 5, 9]).round(2)


@pytest.fixture
def student(visit, pca_site):
    return visit(pca_site)


def live(student, id):
    picture = student.open(LESSON, id)
    expect(picture).to_have_attribute("data-live", "")
    return picture


def says(picture, *texts):
    for text in texts:
        expect(picture.locator("[data-said]")).to_contain_text(text)
    expect(picture.locator(".stage")).to_have_attribute("aria-busy", "false")


def drawn_points(picture, *traces):
    """The points in these traces of the first figure."""
    read = "(plot, place) => [[...plot._fullData[place].x], [...plot._fullData[place].y]]"
    return np.vstack([np.transpose(picture.locator(".plot").first.evaluate(read, place)) for place in traces])


def standardised(table):
    return (table - table.mean(axis=0)) / table.std(axis=0, ddof=1)


def summary(table):
    shares = PCA().fit(table).explained_variance_ratio_
    k = PCA(0.95, svd_solver="full").fit(table).n_components_
    return f"PC1 holds {shares[0]:.1%} and PC2 {shares[1]:.1%}. To keep 95%, take {k} of"


def as_text(table, separator=","):
    names = [f"x{column}" for column in range(table.shape[1])]
    return "\n".join(separator.join(map(str, row)) for row in [names, *table.tolist()])


def choose(lab, content):
    data = content if isinstance(content, bytes) else content.encode()
    with lab.page.expect_file_chooser() as chooser:
        lab.get_by_text("Choose a file").click()
    chooser.value.set_files({"name": "mine.csv", "mimeType": "text/csv", "buffer": data})


def save(lab, name, folder):
    with lab.page.expect_download() as download:
        lab.get_by_role("button", name=f"Save {name}").click()
    download.value.save_as(folder / name)
    with (folder / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


@pytest.mark.full
def test_every_control_of_every_picture_gives_scikit_learns_numbers(student):
    picture, wine = live(student, "units"), load_wine().data
    says(picture, "PC1's share: 99.81%")
    picture.get_by_role("slider").fill("500")
    model = PCA().fit(wine * [500, *[1] * 12])
    says(picture, f"{model.explained_variance_ratio_[0]:.2%}", f"alcohol: {model.components_[0, 0]:.3f}")
    picture.get_by_role("checkbox", name="Standardise").check()
    says(picture, "PC1's share: 36.20%")

    picture = live(student, "regression")
    picture.get_by_role("slider").fill("0.3")
    says(picture, "Slope of y from x: 0.250")
    points = drawn_points(picture, 4)
    x, y = points.T
    model = PCA().fit(points)
    across, up = model.components_[0]
    backwards = LinearRegression().fit(y[:, None], x)
    says(picture, f"PC1: {up / across:.3f}", f"x from y: {1 / backwards.coef_[0]:.3f}")
    least = {
        "At right angles": model.singular_values_[1] ** 2,
        "Horizontal": ((x - backwards.predict(y[:, None])) ** 2).sum(),
    }
    for place, (gaps, total) in enumerate(least.items(), start=1):
        picture.get_by_label("Gaps", exact=True).select_option(gaps)
        expect(picture.locator(".bartext").nth(place)).to_have_text(f"{total:.1f}")

    picture = live(student, "outlier")
    for _ in range(8):
        picture.locator(".handle").press("Shift+ArrowUp")
    says(picture, re.compile(r"turned by 8\d"))
    model = PCA().fit(drawn_points(picture, 2, 3))
    says(picture, f"PC1's share: {model.explained_variance_ratio_[0]:.1%}")

    picture = live(student, "sort-the-leaves")
    shares = PCA().fit(drawn_points(picture, 1, 2)).explained_variance_ratio_
    says(picture, f"kept: {shares[0]:.1%}", re.compile(r"correctly: 5\d"))
    picture.get_by_role("slider").fill("90")
    says(picture, f"kept: {shares[1]:.1%}", "correctly: 100.0%")

    picture, clean = live(student, "denoise"), load_digits().data
    picture.get_by_role("slider").fill("20")
    picture.get_by_label("Noise", exact=True).select_option("Light")
    noisy = clean + 2 * np.random.default_rng(0).normal(size=clean.shape)
    model = PCA(20, svd_solver="full").fit(noisy)
    rebuilt = model.inverse_transform(model.transform(noisy))
    says(
        picture,
        f"noisy: {np.mean((noisy - clean) ** 2):.2f}",
        f"rebuilt: {np.mean((rebuilt - clean) ** 2):.2f}",
    )


def test_the_lab_analyses_samples_and_chosen_dropped_and_pasted_tables_without_sending_them(student):
    lab, wine = live(student, "your-data"), load_wine().data
    account = lab.locator("[data-account]")
    says(lab, summary(standardised(wine)))
    lab.get_by_text("The table as it was read").click()
    lab.get_by_role("checkbox", name="proline").uncheck()
    says(lab, summary(standardised(wine[:, :-1])))
    lab.locator("[data-label]").select_option("ash")
    says(lab, summary(standardised(np.delete(wine, [2, 12], axis=1))))
    lab.get_by_role("checkbox", name="Standardise").uncheck()
    lab.locator("[data-samples]").select_option("Digits (UCI)")
    says(lab, summary(load_digits().data))
    expect(account).to_contain_text("“Column 1”, “Column 33” and “Column 40”: never varies")
    lab.locator("[data-samples]").select_option("Messy apples (made up)")
    expect(account).to_contain_text("Using 57 of 60 rows, and 6 columns.")

    sent = []
    student.page.context.on("request", lambda request: sent.append(request))
    choose(lab, as_text(TABLE))
    says(lab, summary(TABLE))
    carrying = """([text, asFile]) => {
        const data = new DataTransfer();
        if (asFile) data.items.add(new File([text], "dropped.csv"));
        else data.setData("text/plain", text);
        return data;
    }"""
    dropped = student.page.evaluate_handle(carrying, [as_text(TABLE[:8], ";").replace(".", ","), True])
    lab.locator(".stage").dispatch_event("drop", {"dataTransfer": dropped})
    says(lab, summary(TABLE[:8]))
    student.page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    student.page.evaluate("text => navigator.clipboard.writeText(text)", as_text(TABLE[4:], "\t"))
    lab.get_by_label("Or paste a table").press("ControlOrMeta+v")
    says(lab, summary(TABLE[4:]))
    lab.get_by_text("Header, separator and row names").click()
    lab.get_by_label("The first row holds the names").uncheck()
    expect(account).to_contain_text("Using 8 of 9 rows")
    assert [request.url for request in sent if request.method != "GET" or "?" in request.url] == []


def test_odd_names_stay_text_and_the_code_gives_the_same_scores_at_home(student, tmp_path, monkeypatch):
    names = ["<img src=x>", "=1+1", "%{x} & é", "'''\"\\"]
    labels = ["<b>bold</b>", "=2+2", "var(--blue)"] * 4
    with (tmp_path / "mine.csv").open("w", encoding="utf-8", newline="") as file:
        rows = [[label, *row, 7] for label, row in zip(labels, TABLE.tolist(), strict=True)]
        csv.writer(file).writerows([["<i>kind</i>", *names, "flat"], *rows, ["=2+2", "", 1, 1, 1, 8]])
    lab = live(student, "your-data")
    choose(lab, (tmp_path / "mine.csv").read_bytes())
    says(lab, summary(standardised(TABLE)))
    expect(lab.locator("[data-account]")).to_contain_text("“flat”: never varies in the complete rows")
    expect(lab.locator("[data-account]")).to_contain_text("“<img src=x>” is missing")
    expect(lab.locator("[data-grid] thead label")).to_have_text(["<i>kind</i>", *names, "flat"])
    expect(lab.locator(".plot").first.locator(".legendtext")).to_have_text(labels[:3])
    expect(lab.locator(".plot").last.locator(".ytick")).to_have_text(names)
    lab.locator(".plot").first.locator(".scatterlayer .point").first.hover(force=True)
    expect(lab.locator(".hovertext")).to_have_text("Line 2: <b>bold</b>")
    expect(lab.locator("img")).to_have_count(0)

    header, *saved = save(lab, "scores.csv", tmp_path)
    assert header == ["line", "label", "PC1", "PC2", "PC3", "PC4"]
    assert [row[:2] for row in saved[:2]] == [["2", "<b>bold</b>"], ["3", "'=2+2"]]
    scores = np.array([row[2:] for row in saved], dtype=float)
    assert_allclose(scores, PCA().fit_transform(standardised(TABLE)), atol=1e-9)
    assert save(lab, "cleaned.csv", tmp_path)[0][1] == "'=1+1"
    (tmp_path / "home.py").write_text(lab.locator("[data-listings] pre").text_content(), "utf-8")
    monkeypatch.chdir(tmp_path)
    at_home = runpy.run_path("home.py")
    assert at_home["names"] == names
    assert_allclose(at_home["scores"], scores, atol=1e-9)


def test_a_file_that_cannot_be_used_is_refused_with_its_cause_and_the_next_one_works(student):
    lab = live(student, "your-data")
    problem = lab.locator("[data-table-problem]")
    for content, cause in [
        (b"%PDF-1.4\n\xe2\xe3", "not a table"),
        (b"1" * 20_000_001, "over the limit of 20 MB"),
        ("a,b\n1,2\n", "Too few rows"),
        ('{"a": [1, 2, 3]}', "not a table"),
    ]:
        choose(lab, content)
        expect(problem).to_contain_text(cause)
    expect(lab.locator(".plot")).to_have_count(0)
    choose(lab, as_text(TABLE))
    says(lab, summary(standardised(TABLE)))
    expect(problem).to_be_hidden()


@pytest.mark.full
def test_the_page_still_changes_slide_while_a_large_table_is_analysed(student):
    rng = np.random.default_rng(1)
    table = (rng.normal(size=(50_000, 30)) @ rng.normal(size=(30, 30))).round(2)
    lab = live(student, "your-data")
    says(lab, "PC1 holds")
    choose(lab, as_text(table))
    expect(lab.locator(".stage")).to_have_attribute("aria-busy", "true")
    action(student.page, "next").click()
    student.expect_slide("checklist")
    student.page.go_back()
    expect(lab.locator("[data-account]")).to_contain_text("Using 50,000 of 50,000 rows", timeout=120_000)
    says(lab, summary(standardised(table)), "Drawing 3,000 of 50,000 rows")
    expect(lab.locator(".plot").first.locator(".scatterlayer .point")).to_have_count(3000)
