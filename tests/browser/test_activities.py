"""Each kind of question, in a course that has nothing to do with PCA."""

import re

import pytest
from playwright.sync_api import expect

from support.progress import exported
from support.solving import work_through
from support.student import action, check, expect_state, feedback

HOMES = {"The mean": "It moves", "The largest value": "It moves", "The variance": "It stays"}
RECIPE = ["Empty the gauge", "Count the values", "Add the values", "Divide"]


def card_texts(activity):
    return [text.strip() for text in activity.locator(".card-row").all_text_contents()]


def drag(page, source, target, to_y=0.5):
    start, end = source.bounding_box(), target.bounding_box()
    page.mouse.move(start["x"] + 60, start["y"] + start["height"] / 2)
    page.mouse.down()
    page.mouse.move(end["x"] + 70, end["y"] + end["height"] * to_y, steps=12)


@pytest.mark.every_manner
def test_another_course_works_from_its_first_slide_to_its_summary(student, rainfall):
    work_through(student, rainfall, "questions")


def test_an_unfinished_answer_is_never_wrong(without_python):
    reasons = {
        "guess": "still empty",
        "free": "Write a guess",
        "words": "2 blanks still empty",
        "sort": "3 cards still to sort",
        "axis": "Pick an option",
        "typical": "Pick an option",
        "means": "still empty",
        "parts": "Say what this part does",
        "mislead": "Write your own answer",
        "balance": "Draw something",
        "write": "still the starting code",
    }
    for id, reason in reasons.items():
        activity = without_python.open("questions", id)
        action(activity, "check").click()
        expect(feedback(activity)).to_contain_text(reason)
        expect_state(activity, "open")


def test_a_prediction_hides_the_truth_and_its_cell_until_it_is_committed(student):
    activity = student.open("questions", "guess")
    cell = activity.locator("#settle")
    expect(action(cell, "run")).to_be_hidden()
    expect(activity.get_by_text("It is 15")).to_be_hidden()
    activity.get_by_label("Blank 1").fill("40")
    activity.get_by_label("Certain").check()
    check(activity, "wrong")
    expect(activity.locator(".truth")).to_have_text("15")
    expect(activity.get_by_label("Blank 1")).not_to_be_editable()
    expect(student.run(cell)).to_have_text("[ 4. 15.  4.]")


def test_hints_come_one_at_a_time_and_the_solution_after_two_different_tries(without_python):
    activity = without_python.open("questions", "words")
    action(activity, "hint").click()
    expect(activity.locator("[data-hint]:visible")).to_have_count(1)
    without_python.page.reload()
    expect(activity.locator("[data-hint]:visible")).to_have_count(1)
    action(activity, "hint").click()
    expect(action(activity, "hint")).to_be_hidden()
    activity.get_by_label("Blank 1").fill(" Centering ")
    for share in ("0,5", "0,5", "1/3"):
        expect(action(activity, "solution")).to_be_hidden()
        activity.get_by_label("Blank 2").fill(share)
        check(activity, "wrong")
    expect(feedback(activity)).to_contain_text("1 of 2 right")
    action(activity, "solution").click()
    expect(activity.locator(".truth:visible")).to_have_text("0.6522")
    activity.get_by_label("Blank 2").fill("65.2 %")
    activity.get_by_label("Blank 2").press("Enter")
    expect_state(activity, "right")
    without_python.open("questions", "summary")
    expect(without_python.slide.locator('[data-roll="revisit"]')).to_contain_text(
        "You looked at the solution"
    )


def test_a_known_wrong_number_gets_its_own_feedback_in_its_own_blanks(visit, pca_site):
    student = visit(pca_site)
    table = student.open("pca-from-scratch", "by-hand")
    for place, text in {1: "100", 2: "80", 3: "41.6", 6: "58,4", 7: "25"}.items():
        table.get_by_label(f"Blank {place},").fill(text)
    check(table, "wrong")
    student.page.reload()
    expect(feedback(table)).to_contain_text("41.6, 58,4: That comes of dividing by")
    expect(feedback(table)).to_contain_text("25: That is an eigenvalue")
    expect(feedback(table)).not_to_contain_text(re.compile("100|80"))

    rows = student.open("pca-from-scratch", "scores-rows")
    rows.get_by_label("Blank 1,").fill("2.99")
    check(rows, "open")
    expect(feedback(rows)).to_contain_text("before centring")
    rows.get_by_label("Blank 2,").fill("0.61")
    check(rows, "open")
    expect(feedback(rows)).to_contain_text("Check the sign")
    expect(feedback(rows)).not_to_contain_text("before centring")

    guess = student.open("pca-from-scratch", "shape-predict")
    guess.get_by_label("Blank 1,").fill("1797")
    guess.get_by_label("Blank 2,").fill("64")
    check(guess, "wrong")
    expect(feedback(guess)).to_contain_text("the inner size vanishes")


def test_code_blanks_say_which_line_is_wrong_and_why(student):
    activity = student.open("questions", "line")
    centred, spread = activity.locator("[data-code-blank] input").all()
    centred.fill("A - np.sum(A) / A.size")
    spread.fill("centred.var(axis=1, ddof=1)")
    check(activity, "wrong")
    expect(feedback(activity)).to_contain_text("The line for centred: That is one mean for the whole table.")
    expect(feedback(activity)).to_contain_text("spread: It gives shape (4,), where shape (3,) is needed.")
    centred.fill("A - np.mean(A, 0, keepdims=True)")
    spread.fill("np.diag(np.cov(centred.T))")
    check(activity, "right")
    expect(activity.locator("[data-output]")).to_contain_text("166.67")


def test_a_later_cell_uses_the_model_solution_until_the_students_own_code_passes(student):
    cell = student.open("questions", "use")
    expect(cell).to_contain_text("The model solution")
    expect(student.run(cell)).to_contain_text("None [")
    exercise = student.open("questions", "write")
    student.type_code(exercise, "def centre(M):\n    return M - np.average(M)")
    check(exercise, "wrong")
    expect(feedback(exercise)).to_contain_text("subtracts one mean from everything")
    student.type_code(exercise, "def centre(M):\n    'Mine.'\n    return M - np.mean(M, 0)")
    check(exercise, "right")
    student.open("questions", "use")
    expect(cell).to_contain_text("Your own code")
    expect(student.run(cell)).to_contain_text("Mine. [")


def test_cards_can_be_dragged_with_a_mouse(without_python):
    page = without_python.page
    activity = without_python.open("questions", "sort")
    expect(activity).to_have_attribute("data-draggable", "true")
    for text, home in HOMES.items():
        bucket = activity.get_by_role("group", name=home).locator(".cards")
        drag(page, activity.locator(".card", has_text=text), bucket, to_y=0.7)
        expect(bucket.locator(".card:not(.sortable-fallback)", has_text=text)).to_be_visible()
        page.mouse.up()
    check(activity, "right")

    activity = without_python.open("questions", "recipe")
    expect(activity).to_have_attribute("data-draggable", "true")
    before, cards = card_texts(activity), activity.locator(".card")
    drag(page, cards.nth(1), cards.first, to_y=0.1)
    expect(cards.first).to_contain_text(before[1])
    page.mouse.up()
    page.reload()
    expect(cards.first).to_contain_text(before[1])


@pytest.mark.parametrize("use", ["tap", "keys"])
def test_sorting_and_ordering_work_by_taps_alone_and_by_keys_alone_on_a_small_phone(on_phone, use):
    def press(button):
        button.tap() if use == "tap" else button.press("Enter")

    activity = on_phone.open("questions", "sort")
    for text, home in HOMES.items():
        press(activity.get_by_role("button", name=text))
        for offered in activity.locator("[data-action=place]").all():
            expect(offered).to_be_in_viewport()
        press(activity.get_by_role("button", name=home))
    press(action(activity, "check"))
    expect_state(activity, "right")

    activity = on_phone.open("questions", "recipe")
    for place, text in enumerate(RECIPE):
        while card_texts(activity).index(text) > place:
            press(action(activity.locator(".card", has_text=text), "earlier"))
    press(action(activity, "check"))
    expect_state(activity, "right")


def test_a_shuffled_activity_keeps_its_order_through_a_reload(without_python):
    page = without_python.page
    without_python.open("questions")
    shown = page.locator("#axis label, #sort .card > button, #recipe .card-row")
    before = shown.all_text_contents()
    page.reload()
    without_python.expect_slide("three-gauges")
    assert shown.all_text_contents() == before


def test_a_sketch_has_pen_labelled_arrows_text_and_undo_and_survives_a_reload(without_python):
    page = without_python.page
    activity = without_python.open("questions", "balance")
    sheet = activity.locator("[data-sheet]")
    sheet.drag_to(sheet, source_position={"x": 50, "y": 50}, target_position={"x": 200, "y": 60})
    activity.get_by_role("button", name="Arrow").click()
    sheet.click(position={"x": 100, "y": 200})
    sheet.click(position={"x": 300, "y": 200})
    page.keyboard.type("grows\n")
    activity.get_by_role("button", name="Text").click()
    for text in ("mean", "slip"):
        sheet.click(position={"x": 400, "y": 100})
        page.keyboard.type(f"{text}\n")
    action(activity, "undo").click()
    page.reload()
    expect(sheet.locator("text")).to_have_text(["grows", "mean"])
    expect(sheet.locator(".pen, .arrow")).to_have_count(2)
    expect_state(activity, "open")


def test_a_marked_part_of_a_formula_is_selected_by_clicking_it(without_python):
    activity = without_python.open("questions", "parts")
    activity.locator('[data-mark="2"]').click()
    activity.get_by_label("What does part 2 do?").fill("The count")
    action(activity, "check").click()
    expect(activity.locator("[data-meaning]:visible")).to_have_text(["The countHow many values there are."])


def test_the_summary_puts_confident_errors_first_and_links_back(without_python):
    student = without_python
    activity = student.open("questions", "axis")
    activity.get_by_text("A.mean()").click()
    check(activity, "wrong")
    activity = student.open("questions", "several")
    for name in ("The mean", "The median"):
        activity.get_by_label(name).check()
    check(activity, "right")
    activity = student.open("questions", "guess")
    activity.get_by_label("Blank 1").fill("1")
    activity.get_by_label("Certain").check()
    check(activity, "wrong")
    student.open("questions", "summary")
    expect(student.slide.locator('[data-roll="revisit"] a')).to_have_text(["Guess first", "Choose"])
    expect(student.slide.locator('[data-roll="first"] a')).to_have_text(["Choose several"])
    student.slide.locator('[data-roll="revisit"] a').last.click()
    student.expect_slide("choose")


def test_filled_blanks_are_marked_while_others_wait_and_keep_their_marks_through_an_edit(without_python):
    activity = without_python.open("questions", "words")
    word, share = activity.locator("[data-blank]").all()
    word.locator("input").fill("centring")
    word.locator("input").press("Enter")
    expect(share.locator("input")).to_be_focused()
    check(activity, "open")
    share.locator("input").fill("0.5")
    expect(word).to_have_attribute("data-result", "right")


def test_the_last_of_two_checks_made_while_python_loads_is_the_one_graded(without_python, host):
    activity = without_python.open("questions", "formula")
    for text in ("s * n", "s / n"):
        activity.locator("input").fill(text)
        action(activity, "check").click()
    host.fates.clear()
    expect_state(activity, "right")


def test_a_double_click_reveals_one_step_and_a_wrong_step_is_listed_to_revisit(without_python):
    activity = without_python.open("questions", "means")
    activity.get_by_label("Blank 1").fill("99")
    action(activity, "check").dblclick()
    expect(feedback(activity)).to_contain_text("Not quite")
    activity.get_by_label("Your guess").fill("4")
    check(activity, "done")
    without_python.open("questions", "summary")
    expect(without_python.slide.locator('[data-roll="revisit"] a')).to_have_text(["Step through"])


def test_undo_is_withdrawn_once_there_is_newer_work_that_it_would_overwrite(without_python):
    activity, undo = (
        without_python.open("questions", "mislead"),
        without_python.page.get_by_role("button", name="Undo"),
    )
    activity.locator("textarea").fill("First")
    action(activity, "reset").click()
    expect(undo).to_be_visible()
    activity.locator("textarea").fill("Second")
    expect(undo).to_have_count(0)


def test_starting_an_exercise_again_stops_its_code(student):
    activity = student.open("questions", "write")
    expect(student.start(activity, "print('begun')\nwhile True: pass")).to_contain_text("begun")
    action(activity, "reset").click()
    expect(action(activity, "stop")).to_be_hidden()


@pytest.mark.every_manner
def test_an_unreadable_number_is_said_to_be_unfinished_and_fast_typing_is_kept_as_typed(without_python):
    activity = without_python.open("questions", "words")
    activity.get_by_label("Blank 2").press_sequentially("ninety")
    action(activity, "check").click()
    expect(feedback(activity)).to_contain_text("Not finished")
    line = "the quick brown fox jumps over the lazy dog"
    without_python.type_code(without_python.open("questions", "write"), line[0])
    without_python.page.keyboard.type(line[1:])
    expect(feedback(activity)).to_contain_text("Not finished")
    without_python.page.reload()
    expect(without_python.slide.locator(".cm-content")).to_have_text(line)


def test_a_confidence_is_recorded_only_if_the_student_gave_one(without_python):
    activity = without_python.open("questions", "guess")
    expect(activity.locator("[data-confidence] input:checked")).to_have_count(0)
    activity.get_by_label("Blank 1").fill("40")
    check(activity, "wrong")
    expect(without_python.slide.locator("[data-count]")).to_have_text("1 / 1")
    file = exported(without_python)
    assert b'"attempt"' in file and b"confidence" not in file


def test_a_wrong_step_is_listed_to_revisit_before_the_last_is_reached(without_python):
    activity = without_python.open("questions", "means")
    activity.get_by_label("Blank 1").fill("99")
    check(activity, "open")
    expect(feedback(activity)).to_contain_text("Not quite")
    without_python.open("questions", "summary")
    expect(without_python.slide.locator('[data-roll="revisit"] a')).to_have_text(["Step through"])
    expect(without_python.slide.locator('[data-roll="left"]')).to_contain_text("Step through")


def test_checks_that_did_not_load_are_asked_for_again(student, host):
    host.fates["/task-"] = "refuse"
    activity = student.open("code", "total")
    activity.locator("input").fill("rain.sum()")
    check(activity, "open")
    expect(activity.locator("[data-output]")).to_contain_text("did not load")
    host.fates.clear()
    check(activity, "right")


def test_an_essay_that_was_compared_but_not_rated_survives_starting_again(without_python):
    activity = without_python.open("questions", "mislead")
    activity.locator("textarea").fill("My first thoughts")
    check(activity, "open")
    action(activity, "reset").click()
    activity.locator("textarea").fill("x")
    action(activity, "versions").click()
    without_python.page.get_by_role("button", name="Use this").click()
    expect(activity.locator("textarea")).to_have_value("My first thoughts")
