"""The class report."""

import csv
import json
import re

from slatework.course.nodes import key_of
from slatework.render.catalogue import fingerprint
from support.courses import RAINFALL, slatework

SAMPLE = json.loads((RAINFALL.parent / "progress-v1.json").read_bytes())
MARKUP = "<img src=x onerror=alert(1)>"


def progress(number):
    """The sample is wrong first on `axis`, `guess` and `write`. Every third student is right on `axis`."""
    file = json.loads(json.dumps(SAMPLE)) | {"profile": f"profile-{number}", "name": f"Student {number}"}
    if number % 3 == 0:
        file["log"] = file["log"][1:]
    if number % 10 == 0:
        file["log"] = [entry for entry in file["log"] if entry.get("activity") != "write"]
    return file


def report_on(tmp_path, files):
    (tmp_path / "class").mkdir()
    for name, file in files.items():
        (tmp_path / "class" / name).write_text(file if isinstance(file, str) else json.dumps(file), "utf-8")
    done = slatework("report", "class", "--course", RAINFALL, cwd=tmp_path)
    assert "Traceback" not in done.stderr
    return done


def rows(tmp_path, name):
    with (tmp_path / "_report" / name).open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_class_of_300_with_a_damaged_file_and_one_handed_in_twice_is_counted_rightly(tmp_path):
    files = {f"{number}.json": progress(number) for number in range(300)}
    files["7.json"] = json.dumps(progress(7))[:900]
    files["early copy.json"] = progress(8) | {"exported": 1, "log": []}
    done = report_on(tmp_path, files)
    damaged, twice, summary = done.stdout.splitlines()
    assert "7.json: left out. The file is cut short" in damaged
    assert re.search(r"early copy.json: left out. It was handed in twice; .*8.json is counted", twice)
    assert "299 students" in summary
    found = {row["activity"]: row for row in rows(tmp_path, "activities.csv")}
    assert [found["axis"][key] for key in ("finished", "checked", "right first time")] == [
        "299",
        "299",
        "100",
    ]
    assert found["axis"]["wrong answers"] == "199 × A.mean(axis=1)"
    assert (found["guess"]["confident errors"], found["guess"]["wrong answers"]) == ("299", "299 × 3")
    assert found["write"]["mistakes"] == "269 × That subtracts one mean from everything."
    assert (found["sort"]["finished"], found["mislead"]["checked"]) == ("0", "0")
    page = (tmp_path / "_report/index.html").read_text("utf-8")
    assert "7.json" in page and "early copy.json" in page and page.count("When one storm dwarfs") == 299
    assert not re.search(r"<script|<link|\bsrc=", page)


def test_a_known_wrong_number_is_counted_by_its_feedback(tmp_path):
    file = progress(1)
    guess = next(entry for entry in file["log"] if entry.get("activity") == "guess")
    guess["verdict"]["marks"]["0"]["mistake"] = key_of("3  # That is how many gauges there are.")
    report_on(tmp_path, {"a.json": file})
    found = {row["activity"]: row for row in rows(tmp_path, "activities.csv")}
    assert found["guess"]["mistakes"] == "1 × That is how many gauges there are."


def test_wrong_rows_of_a_steps_activity_are_reported(tmp_path, rainfall):
    file = progress(1)
    file["log"].append(
        file["log"][0]
        | {
            "id": "steps",
            "activity": "means",
            "fingerprint": fingerprint(rainfall.activity("questions", "means"), rainfall.results),
            "answer": {"reached": 3, "guesses": {}, "blanks": ["60"], "marks": {}},
            "verdict": {"status": "done", "marks": {"0": {"status": "wrong"}}},
        }
    )
    report_on(tmp_path, {"a.json": file})
    found = {row["activity"]: row for row in rows(tmp_path, "activities.csv")}
    assert (found["means"]["checked"], found["means"]["wrong answers"]) == ("0", "1 × 60")


def test_students_text_stays_text_in_the_page_and_the_tables(tmp_path):
    file = progress(1) | {"name": "=HYPERLINK(1)"}
    for draft in file["drafts"]:
        draft["answer"] |= {"text": f"@SUM(A1) {MARKUP} \ud83d"} if draft["activity"] == "mislead" else {}
    for entry in file["log"]:
        entry.get("answer", {}).update({"blanks": ["-2+3"]} if entry.get("activity") == "guess" else {})
    report_on(tmp_path, {"a.json": file})
    page = (tmp_path / "_report/index.html").read_text("utf-8")
    assert "<img" not in page and "&lt;img src=x" in page
    cells = [
        cell
        for name in ("students.csv", "activities.csv")
        for row in rows(tmp_path, name)
        for cell in row.values()
    ]
    assert {"'=HYPERLINK(1)", "'-2+3"} <= set(cells)
    assert not [cell for cell in cells if cell.startswith(("=", "+", "-", "@"))]


def test_two_students_on_one_computer_both_count_and_odd_files_are_named(tmp_path):
    odd = progress(3)
    for entry in odd["log"]:
        entry["answer"] = {"picked": 5, "placed": {"x": []}, "blanks": {"a": None}, "sequence": "x"}
    files = {
        "a.json": progress(1),
        "b.json": progress(1) | {"name": "Someone else"},
        "c.json": progress(2) | {"course": {"id": "tides", "title": "Tides"}},
        "d.json": odd,
    }
    other, renamed, summary = report_on(tmp_path, files).stdout.splitlines()
    assert re.search(r"b.json: counted, but it began from the same work as .*a.json", renamed)
    assert "c.json: left out. The file belongs to another course" in other and "3 students" in summary


def test_with_no_usable_file_there_is_no_report(tmp_path):
    done = report_on(tmp_path, {"a.json": "hello"})
    assert (
        done.returncode == 1 and "not a progress file" in done.stderr and not (tmp_path / "_report").exists()
    )


def test_answers_to_a_question_that_has_changed_are_not_dropped_in_silence(tmp_path):
    file = progress(1)
    file["log"][0]["fingerprint"] = "an earlier wording"
    assert "Not counted: 1 answered" in report_on(tmp_path, {"a.json": file}).stdout


def test_every_file_is_read_or_named_whatever_it_is_called(tmp_path):
    files = {
        "A.JSON": progress(1),
        "b.json.txt": progress(2),
        "c": progress(4),
        "notes.txt": "Handed in late",
    }
    notes, summary = report_on(tmp_path, files).stdout.splitlines()
    assert "notes.txt: left out. That is not a progress file." in notes and "3 students" in summary


def only(file, activity):
    log = [each for each in file["log"] if each["type"] == "attempt" and each["activity"] == activity]
    return file | {"log": log, "drafts": [each for each in file["drafts"] if each["activity"] == activity]}


def test_one_students_files_from_two_devices_are_merged_and_unnamed_ones_both_count(tmp_path):
    named, unnamed = progress(1), progress(2) | {"name": ""}
    files = {
        "laptop.json": only(named, "axis"),
        "phone.json": only(named, "write") | {"name": " student  1"},
        "x.json": only(unnamed, "mislead"),
        "y.json": only(unnamed, "guess"),
    }
    said = report_on(tmp_path, files).stdout
    assert "merged with" in said and "began from the same work" in said and "left out" not in said
    finished = {
        (" ".join(row["student"].lower().split()), row["activity"])
        for row in rows(tmp_path, "students.csv")
        if row["finished"] == "True"
    }
    assert finished == {("student 1", "axis"), ("student 1", "write"), ("x", "mislead"), ("y", "guess")}


def test_format_1_files_of_unnamed_students_who_took_turns_all_count(tmp_path):
    """Those files have one profile between them, and the `clear` entry of each reset before their work."""
    files, clears = {}, []
    for turn in range(3):
        drafts = [draft | {"time": draft["time"] + 10**6 * turn} for draft in SAMPLE["drafts"]]
        files[f"{turn}.json"] = SAMPLE | {"name": "", "log": list(clears), "drafts": drafts}
        after = max(draft["time"] for draft in drafts) + 1
        clears.append({"type": "clear", "lesson": None, "id": f"clear-{turn}", "time": after})
    assert report_on(tmp_path, files).stdout.startswith("Reported on 3 students")


def test_a_later_draft_does_not_stand_in_for_an_essay_in_the_same_students_other_file(tmp_path):
    first = progress(1) | {"name": ""}
    strayed = [
        draft | {"time": draft["time"] + 9, "answer": {"text": "x"}}
        if draft["activity"] == "mislead"
        else draft
        for draft in first["drafts"]
    ]
    later = first | {
        "drafts": strayed,
        "log": [each for each in first["log"] if each.get("activity") != "mislead"],
    }
    said = report_on(tmp_path, {"a.json": first, "b.json": later}).stdout
    assert "b.json: merged with" in said and "Reported on 1 student " in said
    assert "When one storm dwarfs" in (tmp_path / "_report/index.html").read_text("utf-8")
