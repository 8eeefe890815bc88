"""The instructor's side in the browser: the writing loop, presenting, handouts and extra packages."""

import re

import pytest
from playwright.sync_api import expect

from slatework.engine.wheels import zipped
from support.courses import RAINFALL, build, serving, slatework, write_course
from support.student import Student, action, check

SECRETS = [
    "It would lower it",
    "centring",
    "Axis 0 is the one",
    "The total.",
    "the same as the first",
    "M.mean(axis=0)",
]
CLIPPED = """() => [...document.querySelectorAll("main *")].filter(e => e.checkVisibility()
    && !e.closest("svg, .katex-mathml, .unseen, .katex-html, .js-plotly-plot")
    && (e.getBoundingClientRect().right > innerWidth + 1
        || (getComputedStyle(e).overflowX !== "visible" && e.scrollWidth > e.clientWidth + 1)))
    .map(e => e.closest("[data-slide]")?.dataset.slide + " " + e.className)"""
A4_WITHIN_MARGINS = {"width": 688, "height": 1016}


@pytest.fixture(scope="module")
def teachers_site(tmp_path_factory):
    return build(RAINFALL, tmp_path_factory.mktemp("teacher"), notes=True, answers=True)


def test_serve_reloads_on_the_same_slide_and_shows_faults_over_the_page(student, tmp_path):
    def save(text, heading="Second"):
        write_course(tmp_path, {"lessons/one.md": f"## First\n\n## {heading}\n\n{text}\n"})

    save("Before")
    with serving(tmp_path) as address:
        student.base = address
        student.open("one", "second")
        save("After")
        expect(student.slide).to_contain_text("After")
        save("`1 / 0`{.value}")
        expect(student.page.get_by_role("alert")).to_contain_text("one.md:5: ZeroDivisionError")
        save("After")
        expect(student.page.get_by_role("alert")).to_have_count(0)
        student.expect_slide("second")
        save("After", "Reworded")
        student.expect_slide("reworded")


def test_presenting_enlarges_the_type_and_the_presenters_window_leads(visit, teachers_site):
    student = visit(teachers_site, viewport={"width": 1920, "height": 1080})
    page = student.page
    student.open("questions")
    size = "prose => parseFloat(getComputedStyle(prose).fontSize)"
    before = student.slide.locator(".prose").first.evaluate(size)
    action(page, "outline").click()
    page.get_by_role("button", name="Present", exact=True).click()
    assert student.slide.locator(".prose").first.evaluate(size) > 1.4 * before
    expect(page.locator("html:fullscreen")).to_have_count(1)
    expect(page.get_by_text("Only the presenter")).to_be_hidden()
    page.keyboard.press("Escape")

    page.context.clock.install()
    action(page, "outline").click()
    with page.expect_popup() as popup:
        action(page, "presenter").click()
    presenter = Student(popup.value, student.base)
    expect(presenter.page.locator("[data-now-notes]")).to_have_text("Only the presenter sees this.")
    presenter.expect_slide("guess-first")
    page.context.clock.fast_forward("02:00")
    expect(presenter.page.get_by_role("timer")).to_have_text(re.compile(r"^2:\d\d$"))
    presenter.page.keyboard.press("ArrowRight")
    student.expect_slide("guess-first")
    action(page, "next").click()
    presenter.expect_slide("fill-in")


def test_without_javascript_a_lesson_is_one_page_that_gives_no_answer_away(visit, rainfall_site):
    student = visit(rainfall_site, java_script_enabled=False)
    student.page.goto(f"{student.base}questions/index.html")
    expect(student.slide).to_have_count(18)
    text = student.page.locator("body").inner_text()
    assert "The second gauge has by far the largest mean." in text
    assert [secret for secret in SECRETS if secret in text] == []
    assert not re.search(r"Empty the gauge\s+\w+ the values\s+\w+ the values\s+Divide", text)
    expect(student.page.get_by_role("button")).to_have_count(3)  # the cards to sort, and no dead button


def test_a_worksheet_prints_its_figures_without_answers_notes_or_the_teachers_own_work(visit, teachers_site):
    student = visit(teachers_site, viewport=A4_WITHIN_MARGINS, color_scheme="dark")
    page = student.page
    activity = student.open("questions", "axis")
    activity.get_by_text("A.mean(axis=0)").first.click()
    check(activity, "right")
    page.goto(f"{student.base}questions/index.html?view=handout")
    expect(page.locator("#bars .barlayer path")).to_have_count(3)
    expect(page.locator('#turn [data-value="variance"]')).to_have_text("8.6667")
    expect(page.locator("main .option input:checked")).to_have_count(0)
    for key in (False, True):
        page.emulate_media(media="screen")
        page.get_by_label("Answer key").set_checked(key)
        page.emulate_media(media="print")
        text = page.locator("body").inner_text()
        assert [secret in text for secret in SECRETS] == [key] * len(SECRETS)
        assert "Only the presenter" not in text
        assert page.evaluate(CLIPPED) == []
    assert page.pdf().startswith(b"%PDF")


def test_an_answer_key_is_offered_only_on_request(without_python):
    without_python.page.goto(f"{without_python.base}questions/index.html?view=handout")
    expect(action(without_python.page, "print")).to_be_visible()
    expect(without_python.page.get_by_label("Answer key")).to_have_count(0)


@pytest.mark.full
def test_no_printed_lesson_of_the_course_is_clipped(visit, pca_site, pca):
    student = visit(pca_site, viewport=A4_WITHIN_MARGINS)
    student.page.emulate_media(media="print")
    for lesson in pca.course.lessons:
        student.page.goto(f"{student.base}{lesson.slug}/index.html?view=handout")
        expect(student.page.locator("slate-figure:not([data-drawn]):visible")).to_have_count(
            0, timeout=90_000
        )
        assert student.page.evaluate(CLIPPED) == []


def wheel(name, code, tag="py3-none-any", needs=""):
    info = f"{name}-1.0.dist-info"
    files = {
        f"{name}/__init__.py": code,
        f"{info}/METADATA": f"Metadata-Version: 2.1\nName: {name}\nVersion: 1.0\n{needs}",
        f"{info}/WHEEL": f"Wheel-Version: 1.0\nRoot-Is-Purelib: true\nTag: {tag}\n",
        f"{info}/LICENSE": f"The licence of {name}",
    }
    return {f"wheels/{name}-1.0-{tag}.whl": zipped({path: text.encode() for path, text in files.items()})}


def test_extra_packages_are_bundled_with_what_they_need_or_fail_the_build(visit, tmp_path, monkeypatch):
    files = wheel("tide", "from moon import PULL\nHEIGHT = 2 * PULL", needs="Requires-Dist: moon\n")
    files |= wheel("moon", "PULL = 21") | wheel("engine", "", "cp314-cp314-win_amd64")
    files["lessons/one.md"] = "## Sea\n```python run {#cell}\nimport tide\ntide.HEIGHT\n```\n"
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", (tmp_path / "wheels").as_uri())
    write_course(tmp_path, files | {"lessons/course.toml": 'title = "Sea"\npackages = ["tide", "engine"]'})
    refused = slatework("build", cwd=tmp_path)
    assert refused.returncode == 1
    assert "course.toml:2: `engine` has no wheel that runs in the browser" in refused.stderr
    write_course(tmp_path, {"lessons/course.toml": 'packages = ["tide"]'})
    student = visit(build(tmp_path / "lessons", tmp_path / "site"))
    expect(student.run(student.open("one", "cell"))).to_have_text("42")
    assert "The licence of moon" in next((tmp_path / "site/assets").glob("notices-*")).read_text("utf-8")
