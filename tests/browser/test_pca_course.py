"""The shipped course, end to end, with real Pyodide."""

import re

import pytest
from playwright.sync_api import expect

from support.solving import work_through
from support.student import action


@pytest.fixture
def student(visit, pca_site):
    return visit(pca_site)


def test_the_idea_lesson_can_be_finished_and_the_home_page_says_so(student, pca):
    work_through(student, pca, "pca-idea")
    expect(student.slide.locator('[data-score="finished"]')).to_have_text("4 / 4")
    student.page.goto(student.base)
    expect(student.page.locator('[data-lesson="pca-idea"] [data-tally]')).to_have_text("Complete")


def test_live_python_gives_the_toy_eigenvalues_and_an_edit_gives_its_own(student):
    cell = student.open("pca-from-scratch", "toy-eigenvalues")
    expect(cell.locator("[data-output]")).to_be_empty()
    expect(student.run(cell)).to_contain_text(re.compile(r"10\.1617.*0\.3383", re.S))
    edited = "print(np.linalg.eigvalsh(np.cov(3 * X.T)).round(4))"
    expect(student.run(cell, edited)).to_contain_text("91.4555")


def test_live_python_finds_29_components_for_the_digits_and_draws_them(student):
    expect(student.run(student.open("pca-from-scratch", "digits-k"))).to_contain_text(re.compile(r"\b29\b"))
    output = student.run(student.open("pca-from-scratch", "digits-scatter"))
    expect(output.locator(".scatterlayer .point")).to_have_count(1797)


def test_the_projection_gives_the_toy_variance_at_zero_and_at_the_best_angle(student):
    picture = student.open("pca-idea", "turn-the-line")
    line, variance = picture.get_by_role("slider"), picture.locator('[data-value="variance"]')
    expect(picture).to_have_attribute("data-live", "")
    for _ in range(3):
        line.press("PageUp")
    expect(variance).to_have_text("9.9886")
    line.press("Home")
    expect(line).to_have_attribute("aria-valuenow", "0")
    expect(variance).to_have_text("6.5")
    action(picture, "best").click()
    expect(line).to_have_attribute("aria-valuenow", "37.63")
    expect(variance).to_have_text("10.1617")
    expect(picture.locator('[data-value="lost"]')).to_have_text("0.3383")
    action(picture, "second").click()
    expect(picture.locator('[data-layer="second-name"]')).to_have_text("PC2")
    picture.get_by_label("Data set").select_option("200 points")
    action(picture, "best").click()
    expect(picture.locator('[data-value="share"]')).to_have_text("97.7%")


def test_a_toy_cell_does_not_wait_for_the_digits_or_plotly(student, host):
    host.fates.update({"digits": "hold", "plotly": "hold", "-more": "hold", "common": "hold"})
    expect(student.run(student.open("pca-from-scratch", "first-cell")).locator("pre").first).to_be_visible()


def test_the_map_of_glyphs_gives_its_data_as_its_numbers(visit, pca_site):
    student = visit(pca_site)
    student.open("pca-idea")
    student.slide.get_by_role("button", name="Numbers").click()
    expect(student.page.locator("#sw-numbers th")).to_have_text(["Digit", "First number", "Second number"])
    expect(student.page.locator("#sw-numbers tr")).to_have_count(1 + 178 + 183 + 181)
