"""Every student: axe-core's checks, narrow screens, keys alone, taps alone, and a browser that fails."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from support.courses import RAINFALL, ROOT, slatework
from support.hands import Keys, Mouse, Touch
from support.solving import work_through
from support.student import action, check

PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}


def auditor(student):
    student.page.add_init_script(path=ROOT / "node_modules/axe-core/axe.min.js")
    student.page.add_init_script(path=Path(__file__).with_name("audit.js"))
    problems = []
    return problems, lambda: problems.extend(student.page.evaluate("audit()"))


@pytest.mark.parametrize(
    ("hands", "options"),
    [(Keys, {}), pytest.param(Touch, PHONE, marks=pytest.mark.full)],
    ids=["keys", "taps"],
)
def test_every_kind_can_be_finished_by_keys_alone_or_taps_alone_and_axe_finds_nothing(
    visit, rainfall_site, rainfall, hands, options
):
    student = visit(rainfall_site, **options)
    problems, inspect = auditor(student)
    for lesson in ("questions", "code"):
        work_through(student, rainfall, lesson, hands, inspect)
    assert not problems, "\n".join(problems)


@pytest.mark.full
@pytest.mark.parametrize(("hands", "options"), [(Keys, {}), (Touch, PHONE)], ids=["keys", "taps"])
@pytest.mark.parametrize("slug", ["pca-from-scratch", "refresher", "pca-idea", "pca-in-practice"])
def test_every_activity_of_the_course_can_be_finished_after_a_wrong_answer_and_axe_finds_nothing(
    visit, pca_site, pca, slug, hands, options
):
    student = visit(pca_site, **options)
    problems, inspect = auditor(student)
    work_through(student, pca, slug, hands, inspect)
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "narrow"])
def test_axe_finds_nothing_on_the_other_pages_and_panels(visit, rainfall_site, options):
    student = visit(rainfall_site, **options)
    page = student.page
    problems, inspect = auditor(student)
    activity = student.open("questions", "axis")
    activity.get_by_text("A.mean()").click()
    check(activity, "wrong")
    expect(student.open("questions", "bars").locator("[data-drawn]")).to_be_visible()
    for name in ("Outline", "Symbols", "Python", "Numbers", "Search"):
        page.get_by_role("button", name=name).first.click()
        inspect()
        page.keyboard.press("Escape")
    for address in ("index.html", "questions/index.html?view=handout", "review/index.html"):
        page.goto(student.base + address)
        inspect()
    action(page, "begin").click()
    expect(page.locator("#axis")).to_be_visible()
    inspect()
    assert not problems, "\n".join(problems)


@pytest.mark.parametrize("options", [{}, PHONE], ids=["wide", "narrow"])
@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_axe_finds_nothing_in_the_class_report(visit, tmp_path, options, scheme):
    slatework("report", RAINFALL.parent / "progress-v1.json", "--course", RAINFALL, cwd=tmp_path)
    student = visit(tmp_path / "_report", color_scheme=scheme, **options)
    problems, inspect = auditor(student)
    student.page.goto(student.base)
    inspect()
    assert not problems, "\n".join(problems)


def test_the_audit_does_find_a_fault_in_either_theme(without_python):
    problems, inspect = auditor(without_python)
    without_python.open("questions", "axis").evaluate(
        """activity => activity.insertAdjacentHTML(
             "beforeend", '<button></button><p style="color: #222">Dark on dark</p>')"""
    )
    inspect()
    assert {"button-name (light):", "color-contrast (dark):"} <= {" ".join(p.split()[1:3]) for p in problems}


def test_at_200_percent_zoom_check_and_next_stay_in_reach(visit, rainfall_site, rainfall):
    student = visit(
        rainfall_site, viewport={"width": 640, "height": 360}, device_scale_factor=2, forced_colors="active"
    )

    def inspect():
        assert student.page.evaluate("document.documentElement.scrollWidth") <= 640
        expect(action(student.page, "next")).to_be_in_viewport()

    work_through(student, rainfall, "code", Mouse, inspect)


def test_a_figure_has_its_description_and_its_numbers_and_maths_is_mathml(without_python):
    page = without_python.page
    figure = without_python.open("questions", "bars")
    expect(figure.locator("[data-drawn]")).to_have_role("img")
    expect(figure.locator("[data-drawn]")).to_have_accessible_name(
        "The second gauge has by far the largest mean."
    )
    figure.get_by_role("button", name="Numbers").click()
    expect(page.locator("#sw-numbers td")).to_have_text(["a", "4", "b", "15", "c", "4"])
    page.keyboard.press("Escape")
    without_python.open("questions", "turn").get_by_role("button", name="Numbers").click()
    expect(page.locator("#sw-numbers tr").nth(1).locator("td")).to_have_text(["1", "3", "−3"])
    expect(without_python.open("questions", "formula").locator("math")).to_have_count(2)


@pytest.mark.parametrize(
    ("lesson", "id", "late"), [("questions", "turn", ".json"), ("code", "controls", "plotly")]
)
def test_a_live_picture_offers_its_numbers_only_once_it_has_them(without_python, host, lesson, id, late):
    without_python.open(lesson)
    host.fates[late] = "hold"
    numbers = without_python.open(lesson, id).get_by_role("button", name="Numbers")
    expect(numbers).to_be_disabled()
    del host.fates[late]
    numbers.click()
    expect(without_python.page.locator("#sw-numbers table").first.locator("tr")).to_have_count(1 + 4)


def test_a_figures_numbers_name_what_they_are_and_leave_out_its_guides(visit, pca_site):
    student = visit(pca_site)
    student.open("pca-from-scratch", "a-better-pair-of-axes")
    student.slide.get_by_role("button", name="Numbers").click()
    expect(student.page.locator("#sw-numbers caption")).to_have_text(["The components", "The points"])


def test_feedback_is_announced_once_and_never_rests_on_colour(without_python):
    activity = without_python.open("questions", "axis")
    activity.get_by_role("status").evaluate(
        """area => { window.announced = [];
             const watcher = new MutationObserver(() => announced.push(area.textContent.trim()));
             watcher.observe(area, { childList: true }); }"""
    )
    activity.get_by_text("A.mean()").click()
    action(activity, "check").dblclick()
    assert without_python.page.evaluate("announced") == ["Not quite. That is one number."]
    sign = activity.locator('[data-result="wrong"]').evaluate("e => getComputedStyle(e, '::after').content")
    assert sign == '"✕" / "Wrong:"'


def test_code_fields_turn_off_a_phones_corrections(without_python):
    for id, field in [("line", "[data-code-blank] input"), ("formula", "input"), ("write", ".cm-content")]:
        element = without_python.open("questions", id).locator(field).first
        for name, value in [("autocorrect", "off"), ("autocapitalize", "off"), ("spellcheck", "false")]:
            expect(element).to_have_attribute(name, value)


@pytest.mark.parametrize(
    "defect",
    [
        "delete window.WebAssembly",
        "delete window.DecompressionStream",
        "window.Worker = class extends Worker { constructor() { super('data:,('); } }",
    ],
)
def test_a_browser_too_old_for_python_says_so_and_the_rest_works(student, defect):
    student.page.add_init_script(defect)
    expect(student.run(student.open("code", "sandbox"))).to_contain_text("This browser may be too old")
    activity = student.open("questions", "axis")
    activity.get_by_text("A.mean(axis=0)").first.click()
    check(activity, "right")


def kill_worker_at_first(student, op):
    """Ends the worker as that request is sent, since the page also sends some on a timer of its own."""
    student.page.add_init_script(
        """window.Worker = class extends Worker {
          postMessage(message, transfer) {
            const { dataset } = document.documentElement;
            if (!dataset.killed && String(message.argumentList[1]?.value).includes('"op":"OP"')) {
              dataset.killed = "yes";
              this.terminate();
            }
            super.postMessage(message, transfer);
          }
        }""".replace("OP", op)
    )


def test_a_worker_that_dies_without_a_word_is_replaced(student):
    kill_worker_at_first(student, "run")
    cell = student.open("code", "sandbox")
    expect(student.run(cell)).to_contain_text("Python stopped answering")
    expect(student.run(cell)).to_have_text("mean 4.0")


def test_a_worker_that_dies_while_the_student_reads_does_not_cost_them_a_run(student):
    kill_worker_at_first(student, "warm")
    cell = student.open("code", "sandbox")
    expect(student.page.locator("html")).to_have_attribute("data-killed", "yes")
    expect(student.run(cell)).to_have_text("mean 4.0")


def test_with_forced_colours_a_picture_looks_as_it_does_without(student):
    picture = student.open("code", "controls")
    expect(picture).to_have_attribute("data-live", "")
    plot = picture.locator(".plot[data-drawn]").first
    handles = ".handle, .ring { display: none }"
    usual = plot.screenshot(style=handles)
    student.page.emulate_media(forced_colors="active")
    assert plot.screenshot(style=handles) == usual
