"""Export, import, resets, review and search."""

import json
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from support.courses import ROOT
from support.progress import choose, exported, go_home, import_file, stored
from support.student import Student, action, check, expect_state

VERSION_1 = ROOT / "tests" / "fixtures" / "progress-v1.json"
MARKUP = "<img src=x onerror=document.title='broken'>"


def test_closing_the_tab_straight_after_typing_loses_nothing(without_python):
    context, base = without_python.page.context, without_python.base
    without_python.open("code", "sandbox").locator(".cm-content").press_sequentially("last_words")
    without_python.page.close()
    expect(Student(context.new_page(), base).open("code", "sandbox")).to_contain_text("last_words")


def test_export_and_import_into_a_clean_profile_restores_everything(without_python, visit, rainfall_site):
    first = without_python
    choose(first, "axis", "axis=0", state="right")
    guess = first.open("questions", "guess")
    guess.get_by_label("Blank 1").fill("3")
    guess.get_by_label("Certain").check()
    check(guess, "wrong")
    sheet = first.open("questions", "balance").locator("[data-sheet]")
    sheet.drag_to(sheet, source_position={"x": 50, "y": 50}, target_position={"x": 200, "y": 60})
    first.type_code(first.open("code", "sandbox"), "mine = 1")
    first.open("questions", "mislead").locator("textarea").fill(MARKUP)
    first.page.goto(first.base)
    first.page.get_by_label("Your name").fill("Student É")
    file = exported(first)

    second = visit(rainfall_site)
    assert import_file(second, file).startswith("Imported")
    assert json.loads(exported(second)) | {"exported": 0, "drafts": 0, "positions": 0} == json.loads(file) | {
        "exported": 0,
        "drafts": 0,
        "positions": 0,
    }
    assert "here already" in import_file(second, file)
    second.page.get_by_role("link", name="Continue").click()
    expect(second.slide.locator("textarea")).to_have_value(MARKUP)
    expect_state(second.open("questions", "axis"), "right")
    expect(second.open("questions", "guess").get_by_label("Certain")).to_be_checked()
    expect(second.open("questions", "balance").locator(".pen")).to_have_count(1)
    expect(second.open("code", "sandbox").locator(".cm-content")).to_have_text("mine = 1")


def test_markup_stays_text_in_every_field_after_a_reload_and_an_import(student, visit, rainfall_site):
    output = student.run(student.open("code", "sandbox"), f'print("{MARKUP}")\nraise ValueError("{MARKUP}")')
    expect(output).to_contain_text(MARKUP)
    sketch = student.open("questions", "balance")
    sketch.get_by_role("button", name="Text").click()
    sketch.locator("[data-sheet]").click()
    sketch.get_by_label("Label", exact=True).fill(MARKUP)
    for id in (
        "balance",
        "guess",
        "free",
        "words",
        "formula",
        "line",
        "typical",
        "means",
        "parts",
        "mislead",
    ):
        activity = student.open("questions", id)
        for option in activity.locator(".option", has_text="The range").all():
            option.click()
        for field in activity.locator(".blank input:visible, .guess:visible, textarea").all():
            field.fill(MARKUP)
        action(activity, "check").click()
    action(student.page, "search").click()
    student.page.get_by_role("searchbox").fill(MARKUP)
    expect(student.page.locator("[data-search] [role=status]")).not_to_be_empty()
    expect(student.page.locator('img[src="x"]')).to_have_count(0)
    student.page.goto(student.base)
    student.page.get_by_label("Your name").fill(MARKUP)
    second = visit(rainfall_site)
    import_file(second, exported(student))
    expect(second.page.get_by_label("Your name")).to_have_value(MARKUP)
    for each in (student, second):
        for id, place in [("typical", ".own"), ("parts", ".own"), ("balance", "[data-sheet] text")]:
            expect(each.open("questions", id).locator(place).first).to_have_text(MARKUP)
        expect(each.page.locator('img[src="x"]')).to_have_count(0)


def test_an_import_keeps_newer_work(without_python):
    student = without_python
    student.open("questions", "mislead").locator("textarea").fill("Older")
    file = exported(student)
    student.open("questions", "mislead").locator("textarea").fill("Newer")
    import_file(student, file)
    expect(student.open("questions", "mislead").locator("textarea")).to_have_value("Newer")


def test_a_file_that_cannot_be_used_is_refused_with_the_reason_and_changes_nothing(without_python):
    student = without_python
    choose(student, "axis", "axis=1", state="wrong")
    good = VERSION_1.read_bytes()

    def changed(**fields):
        return json.dumps(json.loads(good) | fields).encode()

    files = {
        "cut short": good[: len(good) // 2],
        "not a progress file": b"name,score\n",
        "another course, “Tides”": changed(course={"id": "tides", "title": "Tides"}),
        "the limit is 20 MB": good + b" " * 20_000_000,
        "newer version": changed(version=2),
        "damaged at log.1": changed(log=[json.loads(good)["log"][0], {"type": "attempt"}]),
    }
    before = stored(student)
    for reason, data in files.items():
        assert reason in import_file(student, data)
        assert stored(student) == before


def test_a_version_1_file_opens_whole_and_its_code_never_runs_unasked(student):
    import_file(student, VERSION_1.read_bytes())
    expect_state(student.open("questions", "axis"), "right")
    expect_state(student.open("questions", "write"), "right")
    expect(student.open("questions", "turn")).to_have_attribute("data-live", "")
    cell = student.open("questions", "use")
    assert student.run(cell, "import sys\nhasattr(sys, 'imported_code_ran')").text_content() == "False\n"
    exercise = student.open("questions", "write")
    action(exercise, "check").click()
    expect(cell).to_contain_text("Your own code")


def test_a_version_1_store_opens_whole(without_python):
    student = without_python
    student.page.goto(student.base)
    items = json.loads((VERSION_1.parent / "store-v1.json").read_bytes())
    student.page.evaluate("items => { localStorage.clear(); Object.assign(localStorage, items); }", items)
    expect_state(student.open("questions", "axis"), "right")
    expect(student.open("questions", "mislead").locator("textarea")).to_have_value(
        "When one storm dwarfs the rest."
    )


def test_a_lesson_or_everything_can_be_reset_and_the_reset_undone(without_python):
    student, page = without_python, without_python.page
    choose(student, "axis", "axis=0", state="right")
    activity = page.locator("#axis")
    action(page, "outline").click()
    action(page, "clear").click()
    expect(activity.locator("input:checked")).to_have_count(0)
    student.expect_slide("three-gauges")
    page.get_by_role("button", name="Undo").click()
    student.expect_slide("choose")
    expect_state(activity, "right")
    backup = exported(student)
    student.type_code(student.open("code", "sandbox"), "mine = 1")
    page.goto(student.base)
    action(page, "clear").click()
    expect(page.locator("[data-tally]:visible")).to_have_count(0)
    expect(student.open("code", "sandbox").locator(".cm-content")).to_contain_text("rain.mean()")
    expect_state(student.open("questions", "axis"), "open")
    import_file(student, backup)
    expect_state(student.open("questions", "axis"), "right")


def test_the_browser_is_asked_to_keep_the_storage_once_there_is_work_in_it(without_python):
    without_python.page.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    without_python.open("questions")
    assert without_python.page.evaluate("window.asked") is None
    choose(without_python, "axis", "axis=0", state="right")
    assert without_python.page.evaluate("window.asked")


def test_review_brings_a_wrong_answer_back_sooner_and_a_confident_error_first(student):
    page, start = student.page, datetime(2030, 1, 7, 12, tzinfo=UTC)
    page.clock.set_fixed_time(start)
    choose(student, "several", "The mean", "The median", state="right")
    choose(student, "axis", "axis=1", state="wrong")
    guess = student.open("questions", "guess")
    guess.get_by_label("Blank 1").fill("3")
    guess.get_by_label("Certain").check()
    check(guess, "wrong")

    def due_after(days):
        page.clock.set_fixed_time(start + timedelta(days=days))
        student.open_review()
        return page.locator("[data-rest-text]")

    expect(due_after(0)).to_contain_text("Nothing is due today")
    expect(due_after(1)).to_have_text("2 questions are due today.")
    action(page, "begin").click()
    expect(student.slide.locator("h2")).to_have_text("Guess first")
    expect(guess.get_by_label("Blank 1")).to_have_value("")
    guess.get_by_label("Blank 1").fill("15")
    check(guess, "right")
    expect(student.run(guess.locator("#settle"))).to_have_text("[ 4. 15.  4.]")
    action(page, "next").click()
    page.locator("#axis label", has_text="axis=0").click()
    check(page.locator("#axis"), "right")
    action(page, "next").click()
    expect(page.get_by_role("heading", name="Review done")).to_be_visible()
    expect(due_after(30)).to_have_text("3 questions are due today.")
    expect(student.open("questions", "guess").get_by_label("Blank 1")).to_have_value("3")


def test_search_finds_slides_across_lessons_and_reveals_no_answer(without_python):
    student, page = without_python, without_python.page
    student.open("code")
    page.keyboard.press("Control+k")
    box, hits = page.get_by_role("searchbox"), page.locator("[data-search] li")
    for secret in ("disappears", "extreme", "presenter", "divide by everything", "ddof"):
        box.fill(secret)
        expect(page.get_by_text("Nothing found.")).to_be_visible()
    box.fill("centring")
    expect(hits.locator("b")).to_have_text(
        ["Use it", "Write it"]
    )  # by the stem; not the slide that asks for it
    box.fill("subtracing mean")
    expect(hits).to_have_count(1)
    expect(hits).not_to_contain_text("centring")
    box.press("Enter")
    student.expect_slide("fill-in")


@pytest.mark.parametrize(
    ("query", "slide"),
    [
        ("outliers", "Far points shout"),
        ("leakage", "A fair test"),
        ("standardization", "Give every column an equal say"),
        ("orthogonal", "Symmetric matrices are the tidy ones"),
        ("reconstruction error", "Kept plus lost"),
        ("rebuilds", "Rebuilding in code"),
    ],
)
def test_search_knows_other_forms_of_a_word_and_the_authors_keywords(visit, pca_site, query, slide):
    page = go_home(visit(pca_site))
    action(page, "search").click()
    page.get_by_role("searchbox").fill(query)
    expect(page.locator("[data-search] li:nth-child(-n + 6) b", has_text=slide)).to_have_count(1)


def test_search_lists_as_many_slides_as_it_counts(visit, pca_site):
    page = go_home(visit(pca_site))
    action(page, "search").click()
    page.get_by_role("searchbox").fill("the")
    status, hits = page.locator("[data-search] [role=status]"), page.locator("[data-search] li")
    expect(status).to_contain_text("slides")
    count = int(status.text_content().split()[0])
    assert count > 100
    while (shown := hits.count()) < count:
        hits.last.scroll_into_view_if_needed()
        expect(hits).not_to_have_count(shown)
    assert hits.count() == count
