"""The line through the cloud, whose every number comes from the lesson's own Python."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

from support.pictures import edit
from support.student import action, centre_of, expect_state, feedback

POINTS = np.array([[1, 3], [3, 4], [8, 8], [4, 1]])
COUNT_FRAMES = """
window.frames_ = { asked: 0 };
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message, ...rest) {
  if (JSON.stringify(message).includes("degrees")) frames_.asked++;
  return post.call(this, message, ...rest);
};
"""


def variance_at(degrees):
    angle = np.radians(degrees)
    return (POINTS @ [np.cos(angle), np.sin(angle)]).var(ddof=1)


def value(picture, name):
    return picture.locator(f'[data-value="{name}"]')


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=4)
    page.mouse.up()


@pytest.fixture
def picture(student):
    student.page.add_init_script(COUNT_FRAMES)
    picture = student.open("questions", "turn")
    expect(picture).to_have_attribute("data-live", "")
    return picture


def test_dragging_turns_the_line_fills_the_curve_and_survives_a_reload(student, picture):
    page, line = student.page, picture.get_by_role("slider")
    expect(picture.locator("[data-curve] .under")).to_have_count(0)
    x, y = centre_of(picture.locator('[data-layer="centre"]'))
    page.mouse.move(*centre_of(line))
    page.mouse.down()
    page.mouse.move(x + 120, y - 120, steps=8)
    page.mouse.up()
    for _ in range(2):
        expect(line).to_have_attribute("aria-valuenow", "45")
        expect(value(picture, "variance")).to_have_text(f"{variance_at(45):.6g}")
        expect(value(picture, "lost")).to_have_text(f"{variance_at(135):.4f}")
        expect(picture.locator("[data-curve] .under")).to_have_count(1)
        page.reload()


def test_a_finger_turns_the_line(on_phone):
    picture = on_phone.open("questions", "turn")
    expect(picture).to_have_attribute("data-live", "")
    x, y = centre_of(picture.locator('[data-layer="centre"]'))
    on_phone.page.touchscreen.tap(x - 60, y - 60)
    expect(picture.get_by_role("slider")).to_have_attribute("aria-valuenow", "135")


def test_a_point_can_be_moved_by_pointer_and_by_keys(student, picture):
    page, point, total = student.page, picture.locator('[data-layer="picked"]'), value(picture, "total")
    expect(total).to_have_text("17.3333")
    x, y = centre_of(point)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x - 60, y, steps=4)
    page.mouse.up()
    expect(total).not_to_have_text("17.3333")
    action(picture, "reset").click()
    expect(total).to_have_text("17.3333")
    point.press("Enter")
    point.press("ArrowUp")
    expect(total).not_to_have_text("17.3333")
    height = float(point.get_attribute("aria-label").split(", ")[-1].split(". ")[0])
    moved = np.array([POINTS[0], [3, height], *POINTS[2:]])
    assert height > 4 and float(total.text_content()) == pytest.approx(moved.var(0, ddof=1).sum(), abs=1e-4)


def test_a_burst_of_moves_asks_python_for_two_frames_and_ends_on_the_last(student, picture):
    before = student.page.evaluate("frames_.asked")
    picture.get_by_role("slider").evaluate(
        """line => { for (let n = 0; n < 60; n++)
             line.dispatchEvent(new KeyboardEvent("keydown", { key: "ArrowRight", cancelable: true })); }"""
    )
    expect(picture.get_by_role("slider")).to_have_attribute("aria-valuenow", "60")
    assert student.page.evaluate("frames_.asked") - before <= 2


def test_editing_the_function_changes_the_numbers(student, picture):
    edit(student, picture, "ddof=1", "ddof=0")
    expect(value(picture, "variance")).to_have_text("6.5")
    expect(edit(student, picture, '"scores": scores', '"scores": centred')).to_contain_text(
        '"scores" has shape (4, 2), where (4,) is needed'
    )
    picture.get_by_role("slider").press("PageUp")
    expect(value(picture, "degrees")).to_have_text("10°")


def test_moved_points_yield_to_edited_data_and_stay_with_their_own_data_set(student, picture):
    total, point = value(picture, "total"), picture.locator('[data-layer="picked"]')
    point.press("ArrowLeft")
    expect(total).not_to_have_text("17.3333")
    moved = total.text_content()
    edit(student, picture, "A[:, ::2]}", 'A[:, ::2], "Pair": [[0, 0], [2, 0]]}')
    picture.get_by_role("slider").press("PageUp")
    picture.get_by_label("Data set").select_option("Pair")
    expect(total).to_have_text("2")
    student.page.reload()
    expect(total).to_have_text("2")
    picture.get_by_label("Data set").select_option("Four days")
    expect(total).to_have_text(moved)
    expect(value(picture, "degrees")).to_have_text("10°")
    edit(student, picture, "A[:, ::2]", "3 * A[:, ::2]")
    expect(total).to_have_text("156")
    expect(feedback(picture)).to_contain_text("every point is where the code puts it")


def test_a_draft_from_before_moves_knew_their_data_opens_whole(student, picture):
    picture.get_by_role("slider").press("PageUp")
    student.page.evaluate(
        """() => { const key = Object.keys(localStorage).find((key) => /:draft:.*\\/turn\\//.test(key));
             const draft = JSON.parse(localStorage[key]), { code, tried } = draft.answer;
             draft.answer = { code, tried, dataset: "", degrees: 10, moved: { 0: [0, 0] }, named: 1 };
             localStorage[key] = JSON.stringify(draft); }"""
    )
    student.page.reload()
    expect(value(picture, "total")).to_have_text(f"{np.var([[0, 0], *POINTS[1:]], 0, ddof=1).sum():.4f}")
    expect(value(picture, "degrees")).to_have_text("10°")
    expect(picture.locator("[data-curve] .under")).to_have_count(1)
    expect_state(picture, "done")


def test_in_a_crowd_a_drag_turns_the_line_and_only_a_picked_point_moves(student, picture):
    page, total = student.page, value(picture, "total")
    edit(student, picture, "A[:, ::2]", "np.indices((15, 15)).reshape(2, -1).T * [2, 1]")
    expect(total).to_have_text("93.75")
    (x, y), corner = (centre_of(picture.locator(f'[data-layer="{name}"]')) for name in ("centre", "picked"))
    drag(page, (x + 4 / 7 * (x - corner[0]), y), (x + 50, y - 50))
    expect(value(picture, "degrees")).to_have_text("45°")
    drag(page, corner, (x, y + 60))
    expect(value(picture, "degrees")).to_have_text("90°")
    expect(total).to_have_text("93.75")
    page.mouse.click(*corner)
    expect(feedback(picture)).to_have_text("Drag the ringed point to move it.")
    drag(page, corner, (corner[0], corner[1] + 40))
    expect(total).not_to_have_text("93.75")
    expect(value(picture, "degrees")).to_have_text("90°")


def test_a_swipe_on_the_plane_scrolls_and_one_on_the_handle_turns(on_phone):
    picture, page = on_phone.open("questions", "turn"), on_phone.page
    expect(picture).to_have_attribute("data-live", "")
    line, screen = picture.get_by_role("slider"), page.context.new_cdp_session(page)

    def swipe_up(x, y):
        for step, kind in enumerate(["touchStart", *["touchMove"] * 6]):
            touch = {"type": kind, "touchPoints": [{"x": x, "y": y - 12 * step}]}
            screen.send("Input.dispatchTouchEvent", touch)
        screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    swipe_up(*centre_of(line))
    expect(line).to_have_attribute("aria-valuenow", re.compile(r"^3\d"))
    assert page.evaluate("scrollY") == 0
    turned, (x, y) = line.get_attribute("aria-valuenow"), centre_of(picture.locator('[data-layer="centre"]'))
    swipe_up(x + 70, y + 70)
    page.wait_for_function("scrollY > 20")
    expect(line).to_have_attribute("aria-valuenow", turned)
    expect(value(picture, "total")).to_have_text("17.3333")


def test_the_best_line_found_by_hand_is_confirmed(student, picture):
    line, (x, y) = picture.get_by_role("slider"), centre_of(picture.locator('[data-layer="centre"]'))
    drag(student.page, centre_of(line), (x + 120, y - 114))
    expect(feedback(picture)).to_have_text("You found it. This is the best line: no other line keeps more.")
    expect(line).to_have_attribute("aria-valuenow", "45")
    expect_state(picture, "done")
    action(picture, "reset").click()
    edit(student, picture, "A[:, ::2]", "[[0, 0], [5, 1]]")
    for key in ("PageUp", "ArrowRight"):
        expect_state(picture, "open")
        line.press(key)
    expect(feedback(picture)).to_have_text("You found it. This is the best line, to the nearest degree.")
    expect_state(picture, "done")


def test_a_line_is_called_the_best_only_if_it_keeps_most(student, picture):
    edit(student, picture, "[:, -1]", "[:, 0]")
    action(picture, "best").click()
    expect(value(picture, "degrees")).to_have_text("135°")
    expect(feedback(picture)).to_have_text("The code chose this line, but the one at 45° keeps more.")
    expect(picture.locator('[data-layer="best-name"]')).to_be_empty()
    edit(student, picture, "A[:, ::2]", "[[0, 0], [0, 1], [1, 0], [1, 1]]")
    action(picture, "best").click()
    expect(feedback(picture)).to_have_text("Every line keeps the same variance, so none is the best.")


def test_no_button_moves_or_changes_under_a_double_click(student, picture):
    def layout():
        return [(each.text_content(), each.bounding_box()) for each in picture.get_by_role("button").all()]

    before = layout()
    action(picture, "best").dblclick(delay=100)
    expect(feedback(picture)).to_have_text("This is the best line: no other line keeps more.")
    assert layout() == before
    action(picture, "second").dblclick(delay=100)
    expect(picture.locator('[data-layer="second-name"]')).to_have_text("the line at right angles")
    assert layout() == before


def test_until_python_is_ready_it_shows_the_built_state_and_says_so(without_python, host):
    picture = without_python.open("questions", "turn")
    expect(picture).to_contain_text("once Python is ready")
    picture.get_by_role("slider").press("PageUp")
    expect(picture).to_have_attribute("data-behind", "")
    expect(value(picture, "degrees")).to_have_text("0°")
    expect(value(picture, "variance")).to_have_text("8.6667")
    host.fates.clear()
    expect(value(picture, "variance")).to_have_text(f"{variance_at(10):.4f}".rstrip("0"))
    expect(picture).not_to_contain_text("once Python is ready")


def test_a_picture_that_did_not_load_offers_only_another_try(without_python, host):
    host.fates[".json"] = "refuse"
    picture = without_python.open("questions", "turn")
    expect(picture.locator(".stage").get_by_role("button")).to_have_text(["Try again"])
    del host.fates[".json"]
    picture.get_by_role("button", name="Try again").click()
    expect(value(picture, "variance")).to_have_text("8.6667")
    expect(picture.get_by_role("slider")).to_be_visible()
