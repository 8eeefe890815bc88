"""Finding the way: Continue, the count of slides, the summary's links, and the presenter's window."""

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course
from support.progress import go_home
from support.student import Student, action, check

QUESTION = "::: choice {{#q {0}}}\n- [x] Rain\n- [ ] Sun\n:::\n"
COURSE = {
    "1-wet.md": "## Drops\n\nRain is wet.\n\n## Aside {.optional}\n\n## Ask\n"
    + QUESTION.format('taught="drops"'),
    "2-dry.md": "## Sun\n\n## Ask\n" + QUESTION.format('taught="1-wet.md#aside"'),
}


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(write_course(tmp_path_factory.mktemp("weather"), COURSE), tmp_path_factory.mktemp("way"))


def answer(student, lesson, label):
    activity = student.open(lesson, "q")
    activity.get_by_label(label).check()
    check(activity, "right" if label == "Rain" else "wrong")


def test_continue_leads_to_the_next_lesson_then_to_review_and_after_a_reset_to_the_start(visit, site):
    student = visit(site)
    link = student.page.locator("[data-continue]")
    for lesson, label, way in [
        ("wet", "Sun", "Continue: Wet"),
        ("wet", "Rain", "Next: Dry"),
        ("dry", "Rain", "Review what you have learnt"),
    ]:
        answer(student, lesson, label)
        go_home(student)
        expect(link).to_have_text(way)
    action(student.page, "clear").click()
    expect(link).to_have_text("Start: Wet")
    link.click()
    student.expect_slide("drops")


def test_home_and_the_player_count_the_same_slides(visit, site):
    student = visit(site)
    expect(go_home(student).locator("[data-lesson=wet]")).to_contain_text("3 slides")
    for id, place in [("q", "3 / 3"), ("summary", "Summary")]:
        student.open("wet", id)
        expect(student.page.locator("[data-place]")).to_have_text(place)


def test_the_summary_links_to_the_slide_that_teaches_a_missed_question(visit, site):
    student = visit(site)
    for lesson, title in [("wet", "Drops"), ("dry", "Aside")]:
        answer(student, lesson, "Sun")
        student.open(lesson, "summary")
        student.slide.locator("[data-taught]").get_by_role("link", name=title).click()
        student.expect_slide(title.lower())


@pytest.mark.parametrize("manner", ["hosted", "portable"])
def test_the_presenters_window_takes_space_skips_what_is_skipped_and_follows_to_another_lesson(visit, site):
    student = visit(site)
    page = student.page
    student.open("wet")
    action(page, "outline").click()
    page.get_by_label("Skip optional slides").check()
    with page.expect_popup() as popup:
        action(page, "presenter").click()
    presenter = Student(popup.value, student.base)
    presenter.expect_slide("ask")
    started = presenter.page.evaluate("location.hash")
    presenter.page.keyboard.press("Space")
    student.expect_slide("ask")
    action(presenter.page, "forward").click()
    page.get_by_role("link", name="Next: Dry").click()
    expect(presenter.page.locator("[data-now]")).to_have_text("Sun")
    assert presenter.page.evaluate("location.hash") == started
    presenter.page.keyboard.press("PageDown")
    student.expect_slide("ask")
    page.close()
    expect(presenter.page.locator("[data-now-place]")).to_contain_text("The slides are not open")


def test_presenting_ends_when_the_browser_leaves_the_full_screen(visit, site):
    student = visit(site)
    student.open("wet")
    action(student.page, "outline").click()
    student.page.get_by_role("button", name="Present", exact=True).click()
    expect(student.page.locator("html[data-presenting]:fullscreen")).to_have_count(1)
    student.page.evaluate("document.exitFullscreen()")
    expect(student.page.locator("html[data-presenting]")).to_have_count(0)
