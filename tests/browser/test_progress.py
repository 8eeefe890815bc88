"""Nothing that a student did is lost, or credited to the wrong question."""

import pytest
from playwright.sync_api import expect

from support.courses import build, write_course
from support.student import Student, action, check, expect_state, feedback

CHOICE = "::: choice\n{question}\n\n{options}\n:::\n\n"
WET = CHOICE.format(question="Which is wet?", options="- [x] Rain\n- [ ] Sun")
WET_REORDERED = CHOICE.format(question="Which is wet?", options="- [ ] Sun\n- [x] Rain")
HOT = CHOICE.format(question="Which is hot?", options="- [ ] Rain\n- [x] Sun")
WORD = "## Word\n\n::: fill {{#word}}\n{} is `rain`{{.word}}\n:::\n"


@pytest.fixture
def publish(tmp_path):
    def rebuild(text, name="site"):
        return build(write_course(tmp_path / f"{name}-source", {"weather.md": text}), tmp_path / name)

    return rebuild


def answer_rain(student, id="quiz"):
    activity = student.open("weather", id)
    activity.get_by_label("Rain").check()
    check(activity, "right")
    return activity


def test_answers_feedback_drafts_and_position_survive_a_reload(without_python):
    student = without_python
    wrong = student.open("questions", "axis")
    wrong.get_by_text("A.mean()").click()
    check(wrong, "wrong")
    student.open("questions", "mislead").locator("textarea").fill("Half a thought")
    student.page.goto(student.base)
    student.page.get_by_role("link", name="Continue: Averages of rain").click()
    expect(student.slide.locator("textarea")).to_have_value("Half a thought")
    student.page.goto(f"{student.base}questions/")
    student.expect_slide("say-it")
    expect_state(student.open("questions", "axis"), "wrong")
    expect(wrong.locator(".note:visible")).to_have_text("That is one number.")
    assert student.page.evaluate("localStorage['slatework:rainfall:setting:version']") == "1"


def test_answers_stay_with_their_questions_when_slides_are_inserted_and_options_reordered(visit, publish):
    student = visit(publish(f"## Quiz\n\n{WET}"))
    answer_rain(student)
    publish(f"## Quiz\n\n{HOT}## Quiz\n\n{WET_REORDERED}")
    student.page.reload()
    expect(student.slide).to_contain_text("Which is hot?")
    expect(student.slide.locator("input:checked")).to_have_count(0)
    moved = student.open("weather", "quiz-2")
    expect_state(moved, "right")
    expect(moved.get_by_label("Rain")).to_be_checked()


def test_a_changed_question_says_so_and_keeps_the_students_text(visit, publish):
    student = visit(publish(WORD.format("Falling water")))
    activity = student.open("weather", "word")
    activity.locator("input").fill("rain")
    check(activity, "right")
    publish(WORD.format("Water from clouds"))
    student.page.reload()
    expect(feedback(activity)).to_contain_text("This question has changed")
    expect(activity.locator("input")).to_have_value("rain")
    expect_state(activity, "open")


def test_an_answer_that_the_author_has_since_allowed_counts_when_checked_again(visit, publish):
    student = visit(publish(WORD.format("Falling water")))
    activity = student.open("weather", "word")
    activity.locator("input").fill("drizzle")
    check(activity, "wrong")
    publish(WORD.format("Falling water").replace(".word", '.word also="drizzle"'))
    student.page.reload()
    check(activity, "right")
    student.page.reload()
    expect_state(activity, "right")


def test_two_courses_on_one_origin_keep_their_answers_apart(visit, publish, host):
    student = visit(publish(f"## Quiz\n\n{WET}"))
    answer_rain(student)
    other = Student(student.page, host.publish(publish(f"## Quiz\n\n{WET}", "other"), "/courses/two/"))
    expect_state(other.open("weather", "quiz"), "open")
    action(answer_rain(other), "reset").click()
    action(other.page, "outline").click()
    action(other.page, "clear").click()
    other.page.goto(other.base)
    action(other.page, "clear").click()
    expect_state(student.open("weather", "quiz"), "right")


def test_two_tabs_see_and_keep_each_others_work(without_python):
    first = without_python
    second = Student(first.page.context.new_page(), first.base)
    essay, words = first.open("questions", "mislead"), second.open("questions", "words")
    essay.locator("textarea").fill("From the first tab")
    words.get_by_label("Blank 1").fill("centring")
    expect(second.open("questions", "mislead").locator("textarea")).to_have_value("From the first tab")
    first.page.reload()
    expect(first.open("questions", "words").get_by_label("Blank 1")).to_have_value("centring")


@pytest.mark.parametrize(
    "obstacle",
    [
        "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError'); }",
        "Object.defineProperty(window, 'localStorage', { get() { throw new Error('forbidden'); } })",
    ],
    ids=["full", "forbidden"],
)
def test_when_storage_fails_the_student_is_told_and_the_lesson_works(visit, publish, obstacle):
    student = visit(publish(f"## Quiz\n\n{WET}"))
    student.page.add_init_script(obstacle)
    answer_rain(student)
    expect(student.page.get_by_text("Your progress cannot be saved")).to_be_visible()


def test_a_changed_starter_says_so_and_keeps_the_students_code(visit, publish):
    fences = {"starter": "x = {}", "solution": "x = 1", "check": "assert x == 1"}
    body = "".join(f"```python {role}\n{code}\n```\n" for role, code in fences.items())
    lesson = "## Code\n\n::: exercise {{#set}}\n" + body + ":::\n"
    student = visit(publish(lesson.format(0)))
    activity = student.open("weather", "set")
    student.type_code(activity, "x = 'mine'")
    publish(lesson.format("..."))
    student.page.reload()
    expect(feedback(activity)).to_contain_text("This question has changed")
    expect(activity.locator(".cm-content")).to_have_text("x = 'mine'")


def test_a_live_picture_whose_code_the_author_changed_shows_the_new_code_and_keeps_the_old(visit, publish):
    code = "def view(n=slider(1, 5)):\n    return f'{} {{n}}'"
    lesson = "## See\n::: explore {{#see}}\nA sum.\n```python\n" + code + "\n```\n:::"
    student = visit(publish(lesson.format("old")))
    picture = student.open("weather", "see")
    picture.get_by_role("slider").press("ArrowRight")
    expect(picture.locator("[data-said]")).to_have_text("old 2")
    publish(lesson.format("new"))
    student.page.reload()
    expect(picture.locator("[data-said]")).to_have_text("new 2")
    expect(picture.locator("[data-edits]")).to_be_empty()
    action(picture, "versions").click()
    expect(student.page.locator("#sw-versions pre")).to_contain_text("old {n}")
