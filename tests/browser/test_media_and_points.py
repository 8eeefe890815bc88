"""Video, sound, folds and points that appear one at a time."""

import io
import wave
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course
from support.student import action, check

LESSON = """
## Points {.incremental}

- One
- Two

## Media

![Gauges](https://youtu.be/abcdefghijk)

![Rain](rain.wav)

<details><summary>Proof</summary>Folded text</details>

## Ask

::: choice {#ask}
Which?[^a]

![Clue](https://vimeo.com/12)

- [x] This
- [ ] That
:::

[^a]: Only one.
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    with wave.open(sound := io.BytesIO(), "wb") as writer:
        writer.setparams((1, 1, 8000, 0, "NONE", ""))
        writer.writeframes(b"\x80" * 8000 * 60)
    files = {"a.md": LESSON, "b.md": "## Plain\n", "rain.wav": sound.getvalue()}
    return build(write_course(tmp_path_factory.mktemp("course"), files), tmp_path_factory.mktemp("site"))


def present(student):
    student.page.locator('[data-action="outline"]').click()
    student.page.get_by_role("button", name="Present", exact=True).click()
    expect(student.page.locator("html[data-presenting]")).to_be_visible()


def expect_points(student, *texts):
    student.expect_slide("points")
    expect(student.slide.locator("li:visible")).to_have_text(list(texts))


def test_points_come_one_at_a_time_only_when_presenting(visit, site):
    student = visit(site)
    student.open("a")
    expect_points(student, "One", "Two")
    present(student)
    expect_points(student)
    press = student.page.keyboard.press
    press("PageDown")
    expect_points(student, "One")
    press("PageDown")
    press("PageDown")
    student.expect_slide("media")
    press("PageUp")
    expect_points(student, "One", "Two")
    press("PageUp")
    expect_points(student, "One")
    press("Escape")
    expect_points(student, "One", "Two")


def test_the_presenters_window_shows_each_point_before_it_moves_on(visit, site):
    student = visit(site)
    student.open("a")
    student.page.locator('[data-action="outline"]').click()
    with student.page.expect_popup() as popup:
        action(student.page, "presenter").click()
    presenter = popup.value
    student.page.keyboard.press("Escape")
    present(student)
    expect(presenter.locator("[data-now-place]")).to_contain_text("point 0 of 2")
    for texts in (["One"], ["One", "Two"]):
        presenter.locator('[data-action="forward"]').click()
        expect_points(student, *texts)
    presenter.locator('[data-action="forward"]').click()
    student.expect_slide("media")


def test_a_hosted_video_loads_only_when_pressed_and_goes_with_its_slide(browser, host, site):
    asked = []

    def stand_in(route):
        asked.append(route.request.url)
        route.fulfill(body="Playing", content_type="text/html")

    base = host.publish(site, "/")
    with browser.new_context(service_workers="block") as context:
        context.route(lambda url: not url.startswith(base), stand_in)
        page = context.new_page()
        page.goto(f"{base}a/index.html#media")
        expect(button := page.get_by_role("link", name="Press to load it from YouTube")).to_be_visible()
        assert asked == []
        button.click()
        expect(page.frame_locator("iframe").locator("body")).to_have_text("Playing")
        assert asked == ["https://www.youtube-nocookie.com/embed/abcdefghijk?autoplay=1&rel=0&start=0"]
        page.locator('[data-action="next"]').click()
        expect(page.locator("iframe")).to_have_count(0)


def test_only_a_page_with_a_hosted_video_may_frame_another_host(site):
    opened = {
        path.parent.name for path in site.rglob("index.html") if b"player.vimeo.com" in path.read_bytes()
    }
    assert opened == {"a", "review"}


def test_a_sound_plays_and_stops_when_its_slide_is_left(visit, site):
    student = visit(site)
    student.open("a", "media")
    sound = student.page.locator("audio")
    sound.click(position={"x": 25, "y": 27})
    expect(sound).to_have_js_property("duration", 60)
    expect(sound).to_have_js_property("paused", False)
    student.page.locator('[data-action="next"]').click()
    expect(sound).to_have_js_property("paused", True)


def test_the_handout_shows_every_point_fold_and_footnote(visit, site):
    student = visit(site)
    student.page.goto(f"{student.base}a/index.html?view=handout")
    for text in ("Two", "Folded text", "Only one."):
        expect(student.page.get_by_text(text)).to_be_visible()
    expect(student.page.locator("details")).to_have_attribute("open", "")


def test_the_review_page_shows_a_question_with_its_footnote_and_its_video(visit, site):
    student, start = visit(site), datetime(2030, 1, 7, 12, tzinfo=UTC)
    student.page.clock.set_fixed_time(start)
    question = student.open("a", "ask")
    question.locator("label", has_text="That").click()
    check(question, "wrong")
    student.page.clock.set_fixed_time(start + timedelta(days=2))
    student.open_review()
    action(student.page, "begin").click()
    expect(student.slide.get_by_text("Only one.")).to_be_visible()
    expect(student.slide.get_by_role("link", name="Press to load it from Vimeo")).to_be_visible()
