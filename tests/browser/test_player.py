"""Moving through a lesson: buttons, keys, links, the outline and the theme."""

import shutil

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course
from support.student import action, check


@pytest.fixture
def page(without_python):
    return without_python.page


def test_buttons_and_keys_move_one_slide_and_focus_its_heading(student, page):
    student.open("questions")
    expect(action(page, "previous")).to_be_disabled()
    action(page, "next").click()
    student.expect_slide("guess-first")
    expect(student.slide.locator("h2")).to_be_focused()
    for key, slide in [("ArrowRight", "guess-freely"), ("Space", "fill-in"), ("ArrowLeft", "guess-freely")]:
        page.keyboard.press(key)
        student.expect_slide(slide)
    expect(page.get_by_role("progressbar")).to_have_attribute("aria-valuenow", "3")


def test_keys_in_an_editor_field_slider_or_option_leave_the_slide_where_it_is(student, page):
    places = {
        "write": ".cm-content",
        "words": "input",
        "mislead": "textarea",
        "turn": "[role=slider][transform]",
        "axis": "input",
    }
    for id, selector in places.items():
        target = student.open("questions", id).locator(selector).first
        expect(target).to_be_visible()
        slide = student.slide.get_attribute("data-slide")
        for key in ("ArrowRight", "Space", "ArrowLeft", "ArrowLeft", "ArrowDown", "PageDown"):
            target.press(key)
            student.expect_slide(slide)


def test_tab_goes_all_round_a_slide_and_never_reaches_a_hidden_one(student, page):
    expect(student.open("questions", "write").locator(".cm-content")).to_be_visible()
    reached = []
    for _ in range(25):
        page.keyboard.press("Tab")
        reached.append(
            page.evaluate(
                """({ slide: document.activeElement.closest("[data-slide]")?.dataset.slide,
                      name: document.activeElement.dataset.action ?? document.activeElement.classList[0] })"""
            )
        )
    assert {stop["slide"] for stop in reached} == {None, "write-it"}
    assert {"cm-content", "run", "check", "next", "outline"} <= {stop["name"] for stop in reached}


def test_tab_indents_while_typing_and_escape_then_tab_leaves_the_editor(student, page):
    cell = student.open("code", "sandbox")
    student.type_code(cell, "x")
    page.keyboard.press("Tab")
    assert cell.locator(".cm-content").text_content() == "    x"
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(action(cell, "run")).to_be_focused()


def test_links_to_slides_parts_and_activities_open_fresh_and_back_and_forward_follow(student, page):
    for id, slide in [
        ("axis", "choose"),
        ("answering", "fill-in"),
        ("settle", "guess-first"),
        ("order", "order"),
    ]:
        page.goto("about:blank")
        student.open("questions", id)
        student.expect_slide(slide)
    action(page, "next").click()
    action(page, "next").click()
    for move, slide in [(page.go_back, "choose"), (page.go_back, "order"), (page.go_forward, "choose")]:
        move()
        student.expect_slide(slide)


def test_a_link_between_lessons_lands_on_its_slide(student, page):
    student.open("questions")
    page.get_by_role("link", name="try some code").click()
    student.expect_slide("two-cells")


def test_the_outline_lists_parts_marks_progress_and_can_skip_optional_slides(student, page):
    activity = student.open("questions", "axis")
    activity.get_by_text("A.mean(axis=0)").first.click()
    check(activity, "right")
    action(page, "outline").click()
    outline = page.get_by_role("dialog")
    expect(outline.locator("h3")).to_have_text(["Looking 0 / 1", "Answering 1 / 8", "Explaining 0 / 5"])
    expect(outline.locator('[data-work="finished"]')).to_have_text(["Choose"])
    outline.get_by_label("Skip optional slides").check()
    outline.get_by_role("link", name="Guess first").click()
    expect(student.slide.locator("h2")).to_be_focused()
    action(page, "next").click()
    student.expect_slide("fill-in")


def test_the_reference_is_at_hand_on_any_slide(student, page):
    student.open("questions", "sort")
    page.get_by_role("button", name="Symbols").click()
    expect(page.get_by_text("is a mean.")).to_be_visible()


def test_the_theme_switches_figures_too_and_is_remembered(student, page):
    bar = student.open("questions", "bars").locator(".barlayer path").first
    expect(bar).to_have_css("fill", "rgb(28, 107, 189)")
    action(page, "theme").click()
    expect(bar).to_have_css("fill", "rgb(98, 173, 247)")
    page.reload()
    expect(page.locator("html")).to_have_attribute("data-theme", "dark")


def test_maths_and_prices_render_as_written_in_prose_tables_options_and_feedback(student, page):
    choice = student.open("code", "norm")
    choice.locator(".option", has_text="$5").locator("input").check()
    check(choice, "wrong")

    def tex(place):
        return [" ".join(text.split()) for text in place.locator("annotation").all_text_contents()]

    prose, note = student.slide.locator(".flow > .prose"), choice.locator(".note:visible")
    expect(prose).to_contain_text("costs $5 and $10 buys")
    expect(prose).to_contain_text("a**2 + b**2 is plain")
    assert tex(prose.locator("> p").first) == ["x_1", "x_2"]
    expect(prose.locator(".katex-display mtable")).to_have_count(2)
    assert tex(prose.locator("table")) == ["|x_i|", r"\|x\|_2"]
    expect(prose.locator("td").last).to_have_text("$5 and $10")
    assert sorted(tex(choice.locator("label"))) == [r"\|x_1 - x_2\|", "x_1 x_2"]
    assert tex(note) == [r"\begin{bmatrix} x_1 & 0 \end{bmatrix} y_2", r"\|x\|"]
    expect(note).to_contain_text("for $5 and $10.")


def test_each_kind_of_maths_renders_in_each_place(visit, tmp_path):
    tex = ["x_1 y_2", r"\begin{bmatrix} 1 & 2 \\ 3 & 4 \end{bmatrix}", r"\|x\| + |y|"]
    line = ", ".join(f"${each}$" for each in tex) + " for $5 and $10"
    question = f"::: choice\n- [x] No\n- [ ] {line}\n  > {line}\n:::"
    lesson = f"## S\n{line}\n\n| A |\n|-|\n| {line} |\n\n{question}"
    student = visit(build(write_course(tmp_path / "course", {"a.md": lesson}), tmp_path / "site"))
    choice = student.open("a", "s")
    choice.locator(".option", has_text="$5").locator("input").check()
    check(choice, "wrong")
    for place in (".flow > .prose > p", "tbody td", "label:has(.katex)", ".note:visible"):
        assert student.slide.locator(f"{place} annotation").all_text_contents() == tex
        expect(student.slide.locator(place)).to_contain_text("for $5 and $10")


@pytest.mark.parametrize("at", ["/", "/x/y z/"])
def test_one_build_works_at_any_path_and_without_its_dot_files(visit, rainfall_site, tmp_path, at):
    site = shutil.copytree(rainfall_site, tmp_path / "site", ignore=shutil.ignore_patterns(".*"))
    student = visit(site, at)
    student.page.goto(student.base)
    student.page.get_by_role("link", name="Start: Averages of rain").click()
    expect(student.slide.locator(".barlayer path")).to_have_count(3)
    expect(student.slide.get_by_alt_text("A gauge")).to_have_js_property("naturalWidth", 60)
    expect(student.run(student.open("code", "other"))).to_contain_text("0.63 in")
    student.page.locator(".crumbs a").click()
    student.page.get_by_role("link", name="Third-party notices").click()
    for name in ("pyodide", "numpy", "katex", "plotly", "SIL OPEN FONT LICENSE"):
        expect(student.page.locator("body")).to_contain_text(name)


def test_long_output_and_a_wide_matrix_never_scroll_a_phones_page_sideways(on_phone):
    cell = on_phone.open("code", "sandbox")
    on_phone.run(
        cell,
        "wide = np.ones((40, 60))\nprint('x' * 500, wide.tolist(), sep='\\n')\nraise ValueError('y' * 300)",
    )
    cell.locator(".chip").click()
    assert on_phone.page.evaluate("document.documentElement.scrollWidth") <= 320
    expect(action(on_phone.page, "next")).to_be_in_viewport()


@pytest.mark.parametrize(("width", "height"), [(320, 568), (640, 360)], ids=["phone", "zoomed"])
def test_check_stays_in_reach_below_wide_maths_and_long_output(visit, tmp_path, width, height):
    matrix = r"$$\begin{bmatrix}" + " & ".join(["1000"] * 30) + r"\end{bmatrix}$$"
    code = "n = 300\nlines = n + 1  # blank\nprint(('x' * 200 + '\\n') * lines)"
    lesson = f"## S\n::: fill\n{matrix}\n\n```python\n{code}\n```\n:::"
    site = build(write_course(tmp_path / "course", {"a.md": lesson}), tmp_path / "site")
    student = visit(site, viewport={"width": width, "height": height})
    activity = student.open("a", "s")
    expect(student.slide.locator("h2")).to_be_in_viewport(ratio=1)
    activity.locator("input").fill("n + 2")
    check(activity, "wrong")
    assert student.page.evaluate("document.documentElement.scrollWidth") <= width
    for button in (action(activity, "check"), action(student.page, "next")):
        expect(button).to_be_in_viewport()
