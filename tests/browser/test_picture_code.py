"""The code behind a live picture: where it shows, and when it runs."""

import pytest
from playwright.sync_api import expect

from support.pictures import change_code, edit, open_code
from support.student import action

PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
# Whether the middle of an element is on the screen, with nothing over it.
UNCOVERED = """element => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return element.contains(document.elementFromPoint(x + width / 2, y + height / 2));
}"""


def expect_in_sight(student, *elements):
    for element in elements:
        student.page.wait_for_function(UNCOVERED, arg=element.element_handle())


@pytest.mark.parametrize("screen", [{}, PHONE], ids=["laptop", "phone"])
def test_the_picture_its_code_and_an_error_are_in_sight_together(visit, rainfall_site, screen):
    student = visit(rainfall_site, **screen)
    for lesson, id, drawing in [
        ("questions", "turn", "[data-plane]"),
        ("code", "controls", ".drawings > div"),
    ]:
        picture = student.open(lesson, id)
        expect(picture).to_have_attribute("data-live", "")
        toggle, run = action(picture, "code"), action(picture, "run")
        toggle.dblclick()
        expect(toggle).to_have_attribute("aria-expanded", "true")
        # The page scrolls to the code once a double click is over. A later timer of its own fires after that.
        student.page.evaluate("new Promise(later => setTimeout(later, 600))")
        together = (picture.locator(drawing).first, picture.locator(".editor"), run)
        expect_in_sight(student, *together)
        place = run.bounding_box()
        change_code(student, picture, "def ", "1 / 0\ndef ")
        expect_in_sight(student, student.run(picture).locator(".message"), *together)
        assert run.bounding_box() == place
        expect(picture.locator("[data-edits]")).to_have_text("Your edits failed, and are not in use.")


def test_an_edit_that_was_run_here_is_back_after_a_reload_and_any_other_waits_in_plain_sight(student):
    picture, page = student.open("questions", "turn"), student.page
    variance, edits = picture.locator('[data-value="variance"]'), picture.locator("[data-edits]")
    edit(student, picture, "ddof=1", "ddof=0")
    page.reload()
    expect(variance).to_have_text("6.5")
    expect(edits).to_have_text("Drawn by your edited code.")
    action(picture, "reset").click()
    expect(variance).to_have_text("8.6667")
    expect(edits).to_be_empty()
    page.get_by_role("button", name="Undo").click()
    expect(variance).to_have_text("6.5")
    change_code(student, picture, "ddof=0", "ddof=2")
    page.reload()
    expect(picture).to_have_attribute("data-live", "")
    expect(variance).to_have_text("8.6667")
    expect(edits).to_contain_text("until you press Run")
    expect(edits).to_be_in_viewport()
    edits.get_by_role("button", name="Show").click()
    student.run(picture)
    expect(variance).to_have_text("13")


def test_an_edit_from_an_imported_file_never_runs_unasked(visit, rainfall_site, student):
    picture = student.open("code", "controls")
    edit(student, picture, 'f"total ', 'f"sum ')
    student.page.reload()
    expect(picture.locator("[data-said]")).to_contain_text("sum 16")
    student.page.goto(student.base)
    with student.page.expect_download() as download:
        action(student.page, "export").click()
    other = visit(rainfall_site)
    other.page.goto(other.base)
    other.page.get_by_label("Import").set_input_files(download.value.path())
    expect(other.page.locator("[data-imported]")).not_to_be_empty()
    picture = other.open("code", "controls")
    expect(picture).to_have_attribute("data-live", "")
    expect(picture.locator("[data-edits]")).to_contain_text("until you press Run")
    expect(picture.locator("[data-said]")).to_contain_text("total 16")
    open_code(picture)
    other.run(picture)
    expect(picture.locator("[data-said]")).to_contain_text("sum 16")
