"""Controls that call a Python function."""

import pytest
from playwright.sync_api import expect

from support.student import action, centre_of


@pytest.fixture
def explore(student):
    activity = student.open("code", "controls")
    expect(activity).to_have_attribute("data-live", "")
    return activity


def test_every_control_reaches_the_function_and_its_setting_survives_a_reload(student, explore):
    page, said, marks = student.page, explore.locator("[data-said]"), explore.locator(".scatterlayer .point")
    expect(said).to_have_text("total 16; day 0; mark [1. 2.]; cover 0")
    page.mouse.move(*centre_of(marks.nth(2)))
    expect(said).to_contain_text("day 2")
    page.mouse.move(*centre_of(explore.locator(".handle")))
    page.mouse.down()
    page.mouse.move(*centre_of(marks.nth(3)), steps=5)
    page.mouse.up()
    expect(said).to_contain_text("mark [3. 4.]")
    explore.get_by_role("slider", name="Day").fill("1")
    explore.get_by_role("slider", name="Gain").press("ArrowRight")
    explore.get_by_label("Unit").select_option("cm")
    expect(said).to_contain_text("total 3.2;")
    explore.get_by_label("Rounded").check()
    explore.locator(".pad").click()
    for _ in range(2):
        expect(said).to_have_text("total 3; day 1; mark [3. 4.]; cover 2")
        page.reload()
    action(explore, "reset").click()
    expect(said).to_have_text("total 16; day 0; mark [1. 2.]; cover 0")


def test_a_tap_picks_a_mark(on_phone):
    explore = on_phone.open("code", "controls")
    expect(explore).to_have_attribute("data-live", "")
    on_phone.page.touchscreen.tap(*centre_of(explore.locator(".scatterlayer .point").nth(2)))
    expect(explore.locator("[data-said]")).to_contain_text("day 2; mark [2. 8.]")


def test_an_error_appears_in_place_and_the_controls_keep_working(explore):
    gain = explore.get_by_role("slider", name="Gain")
    gain.fill("4")
    expect(explore.locator("[data-problem]")).to_contain_text("ValueError: The gauge overflowed")
    gain.fill("3")
    expect(explore.locator("[data-said]")).to_contain_text("total 48")
    expect(explore.locator("[data-problem]")).to_be_empty()


def test_a_redraw_keeps_the_zoom(student, explore):
    plot = explore.locator(".plot")
    plot.drag_to(plot, source_position={"x": 400, "y": 60}, target_position={"x": 600, "y": 200}, force=True)
    zoomed = plot.evaluate("plot => plot._fullLayout.xaxis.range")
    explore.get_by_role("slider", name="Gain").fill("2")
    expect(explore.locator("[data-said]")).to_contain_text("total 32")
    assert plot.evaluate("plot => plot._fullLayout.xaxis.range") == zoomed != [-1, 4]


def test_a_redraw_keeps_the_camera(student):
    explore = student.open("code", "solid")
    expect(explore).to_have_attribute("data-live", "")
    plot, page = explore.locator(".plot"), student.page
    eye = "plot => Object.values(plot._fullLayout.scene._scene.getCamera().eye)"
    first, (x, y) = plot.evaluate(eye), centre_of(plot)
    page.mouse.move(x, y)
    page.mouse.down()
    page.mouse.move(x + 150, y, steps=6)
    page.mouse.up()
    explore.get_by_role("slider").fill("2")
    expect(explore.locator("[data-said]")).to_have_text("gain 2")
    turned = plot.evaluate(eye)
    explore.get_by_role("slider").fill("3")
    expect(explore.locator("[data-said]")).to_have_text("gain 3")
    assert plot.evaluate(eye) == pytest.approx(turned, abs=0.05)
    assert turned != pytest.approx(first, abs=0.2)


def test_without_webgl_a_3d_figure_is_a_still_picture(student):
    student.page.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    expect(student.open("code", "solid").locator("[data-still] .scatterlayer .point")).to_have_count(4)


def test_the_first_frame_is_there_before_python_and_says_so(without_python, host):
    explore = without_python.open("code", "controls")
    expect(explore.locator(".scatterlayer .point")).to_have_count(4)
    explore.get_by_role("slider", name="Gain").fill("2")
    expect(explore).to_contain_text("will move once Python is ready")
    expect(explore.locator("[data-said]")).to_contain_text("total 16")
    host.fates.clear()
    expect(explore.locator("[data-said]")).to_contain_text("total 32")


def test_edited_code_can_declare_other_controls(student, explore):
    explore.get_by_text("The NumPy behind this picture").click()
    student.run(explore, "def view(n=slider(1, 9, value=3)):\n    return f'{n} squared is {n * n}'")
    explore.get_by_role("slider", name="n", exact=True).fill("9")
    expect(explore.locator("[data-said]")).to_have_text("9 squared is 81")
    expect(explore.locator(".plot, .handle")).to_have_count(0)
