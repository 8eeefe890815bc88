"""The line through the cloud, whose every number comes from the lesson's own Python."""

import numpy as np
import pytest
from playwright.sync_api import expect

from support.student import action, centre_of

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


def test_editing_the_function_changes_the_numbers_but_never_runs_unasked(student, picture):
    picture.get_by_text("The NumPy behind this picture").click()
    code = "\n".join(picture.locator(".cm-content").inner_text().splitlines())
    student.run(picture, code.replace("ddof=1", "ddof=0"))
    expect(value(picture, "variance")).to_have_text("6.5")
    student.page.reload()
    expect(picture).to_have_attribute("data-live", "")
    expect(value(picture, "variance")).to_have_text("8.6667")
    picture.get_by_text("The NumPy behind this picture").click()
    expect(picture.get_by_text("until you press Run")).to_be_visible()
    expect(student.run(picture, code.replace('"scores": scores', '"scores": centred'))).to_contain_text(
        '"scores" has shape (4, 2), where (4,) is needed'
    )
    picture.get_by_role("slider").press("PageUp")
    expect(value(picture, "degrees")).to_have_text("10°")


def test_until_python_is_ready_it_shows_the_built_state_and_says_so(without_python, host):
    picture = without_python.open("questions", "turn")
    expect(picture).to_contain_text("computed when the course was built")
    picture.get_by_role("slider").press("PageUp")
    expect(value(picture, "degrees")).to_have_text("0°")
    expect(value(picture, "variance")).to_have_text("8.6667")
    host.fates.clear()
    expect(value(picture, "variance")).to_have_text(f"{variance_at(10):.4f}".rstrip("0"))
    expect(picture).not_to_contain_text("computed when the course was built")


def test_a_picture_that_did_not_load_offers_only_another_try(without_python, host):
    host.fates[".json"] = "refuse"
    picture = without_python.open("questions", "turn")
    expect(picture.locator(".stage").get_by_role("button")).to_have_text(["Try again"])
    del host.fates[".json"]
    picture.get_by_role("button", name="Try again").click()
    expect(value(picture, "variance")).to_have_text("8.6667")
    expect(picture.get_by_role("slider")).to_be_visible()
