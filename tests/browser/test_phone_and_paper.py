"""What is typed or drawn on a phone can be read whole, and a worksheet fills its pages."""

import re

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course

OFF_THE_SHEET = """(sheet) => [...sheet.querySelectorAll("text")].filter((text) => {
    const [inner, outer] = [text.getBoundingClientRect(), sheet.getBoundingClientRect()];
    const sideways = inner.left < outer.left || inner.right > outer.right;
    return sideways || inner.top < outer.top || inner.bottom > outer.bottom;
}).map((text) => text.textContent)"""
LABELS = [
    "The purpose of PCA",
    "W" * 80,
    "主成分分析" * 8,
    "centring feeds both routes, which give the same variances",
]


def pages_of(page):
    return len(re.findall(rb"/Type\s*/Page\b", page.pdf(format="A4")))


def test_a_code_blank_on_a_phone_shows_all_that_is_typed(on_phone):
    field = on_phone.open("questions", "line").locator("[data-code-blank] .field").first
    echo = """(field) => {
        const { height, content } = getComputedStyle(field, "::before");
        return parseFloat(height) ? content.split('"')[1] : null;
    }"""
    field.locator("input").fill("(X - X.mean(axis=0)) / sd")
    assert field.locator("input").evaluate("input => input.scrollWidth <= input.clientWidth")
    assert field.evaluate(echo) is None
    field.locator("input").fill(long := "(X - X.mean(axis=0)) / X.std(axis=0, ddof=1)")
    assert field.evaluate(echo) == long


@pytest.mark.parametrize("width", [320, 1280])
def test_a_label_stays_whole_on_the_sheet_wherever_it_is_put(visit, rainfall_site, width):
    student = visit(rainfall_site, viewport={"width": width, "height": 720})
    activity = student.open("questions", "balance")
    sheet = activity.locator("[data-sheet]")
    right, bottom = (sheet.bounding_box()[side] - 8 for side in ("width", "height"))
    activity.get_by_role("button", name="Text").click()
    for label, (x, y) in zip(LABELS, [(2, 2), (right, 2), (2, bottom), (right, bottom)], strict=True):
        sheet.click(position={"x": x, "y": y})
        activity.get_by_label("Label", exact=True).fill(label)
        student.page.keyboard.press("Enter")
    assert "".join(sheet.text_content().split()) == "".join("".join(LABELS).split())
    assert sheet.evaluate(OFF_THE_SHEET) == []


def test_slides_of_over_half_a_page_run_on_in_print(visit, tmp_path):
    slide = "A sentence that fills a line of its own.\n\n" * 16
    course = write_course(tmp_path / "course", {"one.md": "".join(f"## {n}\n\n{slide}" for n in range(10))})
    student = visit(build(course, tmp_path / "site"))
    student.page.goto(f"{student.base}one/index.html?view=handout")
    assert pages_of(student.page) <= 6


def test_a_worksheet_rules_lines_under_an_exercise_and_the_key_does_not(visit, tmp_path):
    body = "".join(f"    x += {n}\n" for n in range(8))
    fences = {
        "starter": "def add(x):\n    ...",
        "solution": f"def add(x):\n{body}    return x",
        "check": "expect(add(1), 29, 'Add them all.')",
    }
    exercise = "".join(f"```python {role}\n{code}\n```\n" for role, code in fences.items())
    course = write_course(tmp_path / "course", {"one.md": f"## Add\n::: exercise\nAdd.\n{exercise}:::\n"})
    student = visit(build(course, tmp_path / "site", answers=True))
    student.page.goto(f"{student.base}one/index.html?view=handout")
    cell = student.page.locator("slate-exercise > .cell")
    expect(cell).to_be_visible()
    with_room = cell.bounding_box()["height"]
    student.page.get_by_label("Answer key").check()
    seven_millimetres = 26
    assert with_room - cell.bounding_box()["height"] > 9 * seven_millimetres


@pytest.mark.full
def test_the_long_lessons_worksheet_is_no_longer_than_it_needs_to_be(visit, pca_site):
    student = visit(pca_site)
    student.page.goto(f"{student.base}pca-from-scratch/index.html?view=handout")
    waiting = "slate-figure:not([data-drawn]):visible, .picture:not([data-opened])"
    expect(student.page.locator(waiting)).to_have_count(0, timeout=90_000)
    assert pages_of(student.page) <= 65
