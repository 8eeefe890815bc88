"""Slips of the hand, and a clicker's keys."""

import time

import pytest
from playwright.sync_api import expect

from support.manners import tap_twice
from support.progress import choose
from support.student import action, centre_of, check, expect_state


def click_twice(target, between=lambda: None):
    """The second click comes once the page has answered the first."""
    target.hover()
    for count in (1, 2):
        target.page.mouse.down(click_count=count)
        target.page.mouse.up(click_count=count)
        between()


@pytest.mark.parametrize("touch", [False, True], ids=["click", "tap"])
def test_a_second_press_on_check_never_picks_the_option_that_has_moved_there(visit, rainfall_site, touch):
    student = visit(rainfall_site, has_touch=touch)
    activity = student.open("questions", "axis")
    right = activity.locator("label", has_text="axis=0")
    right.click()
    # Whatever the shuffle, a wrong option now covers the place where Check was.
    activity.evaluate(
        """activity => new MutationObserver(() => {
          const wrong = activity.querySelector(".option:not([data-result]) label");
          if (activity.dataset.state === "right") wrong.style = "position: fixed; inset: 0; z-index: 9";
        }).observe(activity, { attributes: true })"""
    )
    (tap_twice if touch else click_twice)(action(activity, "check"))
    expect_state(activity, "right")
    expect(right.locator("input")).to_be_checked()


def test_reset_stays_where_it_is_and_a_double_click_on_stop_keeps_the_code(student):
    cell = student.open("code", "sandbox")
    before = action(cell, "reset").bounding_box()["x"]
    expect(student.start(cell, "while True: print(42)")).to_contain_text("42")
    assert action(cell, "reset").bounding_box()["x"] == before
    click_twice(action(cell, "stop"), lambda: expect(action(cell, "stop")).to_be_hidden())
    expect(cell.locator(".cm-content")).to_have_text("while True: print(42)")


def test_quick_presses_on_next_all_count_and_a_double_click_still_selects_a_word(without_python):
    student = without_python
    student.open("questions")
    action(student.page, "next").dblclick()
    student.expect_slide("guess-freely")
    field = student.slide.locator("textarea")
    field.fill("one two")
    field.dblclick(position={"x": 20, "y": 15})
    assert (
        field.evaluate("field => field.value.slice(field.selectionStart, field.selectionEnd).trim()") == "one"
    )


@pytest.mark.parametrize("how", ["enter", "click", "click the option again"])
def test_right_arrow_after_a_right_answer_goes_on_and_leaves_the_answer(without_python, how):
    student = without_python
    activity = student.open("questions", "axis")
    option = activity.locator("label", has_text="axis=0").locator("input")
    option.click()
    option.press("Enter") if how == "enter" else action(activity, "check").click()
    expect_state(activity, "right")
    if "again" in how:
        option.click()
    student.page.keyboard.press("ArrowRight")
    student.expect_slide("choose-several")
    expect_state(activity, "right")


@pytest.mark.parametrize("key", ["PageDown", "ArrowRight"])
def test_a_clicker_goes_on_after_check_and_after_run(without_python, key):
    student = without_python
    student.page.set_viewport_size({"width": 1280, "height": 1000})
    choose(student, "axis", "axis=1", state="wrong")
    student.page.keyboard.press(key)
    student.expect_slide("choose-several")
    student.start(student.open("code", "sandbox"))
    student.page.keyboard.press(key)
    student.expect_slide("check-while-busy")


def test_when_presenting_page_down_goes_on_from_a_field_or_an_editor(without_python):
    student, page = without_python, without_python.page
    words = student.open("questions", "words")
    page.evaluate("document.documentElement.dataset.presenting = ''")
    page.set_viewport_size({"width": 1280, "height": 1600})
    words.get_by_label("Blank 1").fill("rain")
    check(words, "wrong")
    words.get_by_label("Blank 1").press("PageDown")
    student.expect_slide("a-formula")
    student.open("questions", "write").locator(".cm-content").press("PageDown")
    student.expect_slide("use-it")


def test_a_finger_stroke_that_starts_where_the_last_one_ended_is_drawn(on_phone):
    activity = on_phone.open("questions", "balance")
    activity.get_by_role("button", name="Pen").tap()
    sheet, device = activity.locator("[data-sheet]"), on_phone.page.context.new_cdp_session(on_phone.page)
    (x, y), began = centre_of(sheet), time.time() + 1
    touches = [("Start", -60), ("Move", 0), ("End", None), ("Start", 0), ("Move", 60), ("End", None)]
    for step, (phase, offset) in enumerate(touches):
        points = [] if offset is None else [{"x": x + offset, "y": y}]
        touch = {"type": f"touch{phase}", "touchPoints": points, "timestamp": began + 0.05 * step}
        device.send("Input.dispatchTouchEvent", touch)
    expect(sheet.locator(".pen")).to_have_count(2)
