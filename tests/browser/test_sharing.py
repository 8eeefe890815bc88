"""Whose work it is, on a computer that students share, and how long the browser keeps it."""

import csv
import json

import pytest
from playwright.sync_api import expect

from support.courses import RAINFALL, slatework, write_course
from support.hosting import Host
from support.progress import choose, exported, go_home, import_file, offer_file, stored
from support.student import Student, action, check, expect_state

ON_APPLE = "Object.defineProperty(navigator, 'vendor', { value: 'Apple Computer, Inc.' })"


def write(student, text, name=""):
    student.open("questions", "mislead").locator("textarea").fill(text)
    go_home(student).get_by_label("Your name").press_sequentially(name)


def reset_all(student):
    action(go_home(student), "clear").click()


def essays(file):
    return [draft["answer"]["text"] for draft in json.loads(file)["drafts"] if draft["activity"] == "mislead"]


def test_three_students_in_turn_are_three_in_the_report_named_or_not(without_python, tmp_path):
    for number, name in enumerate(["Student A", "", ""]):
        write(without_python, f"Essay {number}", name)
        write_course(tmp_path, {f"class/{number}.json": exported(without_python)})
        reset_all(without_python)
    done = slatework("report", "class", "--course", RAINFALL, cwd=tmp_path)
    assert done.stdout.startswith("Reported on 3 students")
    with (tmp_path / "_report/students.csv").open(encoding="utf-8-sig") as table:
        written = {
            row["student"]: row["written answer"] for row in csv.DictReader(table) if row["written answer"]
        }
    assert written == {"Student A": "Essay 0", "1": "Essay 1", "2": "Essay 2"}


def test_a_file_imported_after_someone_elses_reset_keeps_its_own_identity(
    without_python, visit, rainfall_site
):
    at_home, shared = visit(rainfall_site), without_python
    write(at_home, "Mine")
    own = exported(at_home)
    write(shared, "Theirs", "Student A")
    reset_all(shared)
    import_file(shared, own)
    choose(shared, "axis", "axis=0", state="right")
    file = exported(shared)
    assert [json.loads(file)[key] for key in ("name", "profile")] == ["", json.loads(own)["profile"]]
    assert essays(file) == ["Mine"]


def test_a_name_typed_just_before_importing_an_unnamed_file_stays(without_python):
    write(without_python, "Mine")
    own = exported(without_python)
    reset_all(without_python)
    without_python.page.get_by_label("Your name").fill("Student B")
    import_file(without_python, own)
    assert json.loads(exported(without_python))["name"] == "Student B"


@pytest.mark.parametrize("answer", ["Both are mine", "someone else's", "Cancel"])
def test_an_import_onto_unrelated_work_asks_whose_it_is_whatever_its_name(
    without_python, visit, rainfall_site, answer
):
    at_home, shared, page = visit(rainfall_site), without_python, without_python.page
    write(at_home, "Brought", "Student A")
    write(shared, "Left here", "Student A")
    downloads = []
    page.on("download", lambda download: downloads.append(download))
    offer_file(shared, exported(at_home))
    expect(page.get_by_role("dialog")).to_contain_text("the name Student A")
    page.get_by_role("button", name=answer).click()
    expect(page.locator("[data-imported]")).not_to_be_empty()
    file = exported(shared)
    expected = {
        "Both are mine": (["Brought", "Left here"], "Student A"),
        "someone else's": (["Brought"], "Student A"),
        "Cancel": (["Left here"], "Student A"),
    }
    assert (essays(file), json.loads(file)["name"]) == expected[answer]
    handed_over = [essays(each.path().read_bytes()) for each in downloads[:-1]]
    assert handed_over == ([["Left here"]] if "else" in answer else [])


def test_reset_all_leaves_nothing_in_the_browser_or_its_other_tabs(without_python):
    student = without_python
    choose(student, "axis", "axis=0", state="right")
    action(student.open("questions", "words"), "hint").click()
    write(student, "Private", "Student A")
    before = stored(student)["slatework:rainfall:setting:profile"]
    reset_all(student)
    left = {key.removeprefix("slatework:rainfall:"): value for key, value in stored(student).items()}
    assert left.keys() == {"setting:version", "setting:profile"} and left["setting:profile"] != before
    expect(student.page.get_by_label("Your name")).to_have_value("")

    other = Student(student.page.context.new_page(), student.base)
    other.type_code(other.open("code", "sandbox"), "private = 1")
    with other.page.expect_event("load"):
        reset_all(student)
    expect(other.page.locator("[data-continue]")).to_have_text("Start: Averages of rain")
    expect(other.open("code", "sandbox")).not_to_contain_text("private")


def test_reset_all_makes_room_in_a_full_storage(without_python):
    student = without_python
    go_home(student).evaluate(
        """() => {
          const draft = text => JSON.stringify({ lesson: "questions", time: 1, answer: { text } });
          for (let size = 1 << 22, count = 0; size; ) {
            try { localStorage[`slatework:rainfall:draft:${count++}`] = draft("x".repeat(size)); }
            catch { size >>= 1; }
          }
        }"""
    )
    choose(student, "axis", "axis=1", state="wrong")
    with student.page.expect_download() as download:
        student.page.locator("[data-notices]").get_by_role("button", name="Export").click()
    assert len(json.loads(download.value.path().read_bytes())["log"]) == 1
    reset_all(student)
    choose(student, "axis", "axis=0", state="right")
    student.page.reload()
    expect_state(student.page.locator("#axis"), "right")


def test_undo_after_a_reset_and_an_import_brings_back_the_newer_answer(without_python):
    student = without_python
    write(student, "Older")
    backup = exported(student)
    write(student, "Newer")
    choose(student, "axis", "axis=0", state="right")
    reset_all(student)
    reset_all(student)
    import_file(student, backup)
    student.page.get_by_role("button", name="Undo").click()
    expect(student.page.locator("[data-imported]")).to_contain_text("Restored")
    expect_state(student.open("questions", "axis"), "right")
    expect(student.open("questions", "mislead").locator("textarea")).to_have_value("Newer")


def test_each_time_that_a_lesson_was_started_again_can_be_undone(without_python):
    student, page = without_python, without_python.page
    for id, labels in [("axis", ["axis=0"]), ("several", ["The mean", "The median"])]:
        choose(student, id, *labels, state="right")
        action(page, "outline").click()
        action(page, "clear").click()
        expect_state(page.locator(f"#{id}"), "open")
    for id in ("several", "axis"):
        page.get_by_role("button", name="Undo").click()
        expect_state(page.locator(f"#{id}"), "right")
    expect(page.get_by_role("button", name="Undo")).to_have_count(0)


def test_a_stray_key_does_not_hide_imported_passing_code_and_any_version_comes_back(
    student, visit, rainfall_site
):
    wrong, right = "centre = lambda M: M", "centre = lambda M: M - M.mean(0)"
    exercise = student.open("questions", "write")
    for code, state in [(wrong, "wrong"), (right, "right")]:
        student.type_code(exercise, code)
        check(exercise, state)
    other = visit(rainfall_site)
    other.type_code(other.open("questions", "write"), "stray")
    offer_file(other, exported(student))
    other.page.get_by_role("button", name="Both are mine").click()
    expect(other.page.locator("[data-imported]")).to_contain_text("merged")
    exercise = other.open("questions", "write")
    expect(exercise.locator(".cm-content")).to_have_text(right)
    expect_state(exercise, "right")
    other.type_code(exercise, "unchecked")
    for code, state in [(wrong, "wrong"), ("stray", "open"), ("unchecked", "open"), (right, "right")]:
        action(exercise, "versions").click()
        other.page.locator(f'#sw-versions li:has(pre:text-is("{code}")) button').click()
        expect(exercise.locator(".cm-content")).to_have_text(code)
        expect_state(exercise, state)


def test_work_in_another_tab_leaves_this_questions_feedback_alone(without_python):
    first = without_python
    second = Student(first.page.context.new_page(), first.base)
    words = first.open("questions", "words")
    words.get_by_label("Blank 2").fill("ninety")
    check(words, "open")
    choose(second, "axis", "axis=0", state="right")
    expect_state(first.page.locator("#axis"), "right")
    expect(words).to_contain_text("Not finished")


def test_only_where_storage_lasts_seven_days_is_the_student_told_so(without_python):
    student, page = without_python, without_python.page
    expect(go_home(student).get_by_text("seven days")).to_have_count(0)
    expect(page.get_by_text("that app starts")).to_be_hidden()
    page.add_init_script(ON_APPLE)
    choose(student, "axis", "axis=0", state="right")
    expect(page.locator("[data-notices]")).to_contain_text("seven days")
    student.open_review()
    expect(page.get_by_text("seven days")).to_be_visible()
    expect(go_home(student).get_by_text("seven days")).to_be_visible()
    expect(page.get_by_text("that app starts")).to_be_visible()
    page.add_init_script("navigator.standalone = true")
    page.reload()
    expect(page.locator(".caution:visible")).to_have_count(0)


def test_inside_another_sites_page_on_apple_the_way_out_is_offered(without_python, tmp_path, request):
    student, page = without_python, without_python.page
    address = f"{student.base}questions/index.html#choose"
    write_course(tmp_path, {"outer.html": f'<iframe src="{address}" width="1200" height="650"></iframe>'})
    page.context.add_init_script(ON_APPLE)
    outer = Host()
    request.addfinalizer(outer.close)
    page.goto(f"{outer.publish(tmp_path)}outer.html", wait_until="commit")
    notice = page.frame_locator("iframe").locator("[data-notices]")
    expect(notice).to_contain_text("erases your work when it quits")
    expect(notice.get_by_role("button", name="Export")).to_be_visible()
    with page.context.expect_page() as opened:
        notice.get_by_role("button", name="Open in its own tab").click()
    Student(opened.value, student.base).expect_slide("choose")
