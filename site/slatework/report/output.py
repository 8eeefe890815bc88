"""The report's page and its two tables."""

from pathlib import Path

from ..course.faults import Refusal
from ..course.tree import Course, Lesson
from ..engine.evaluate import Results
from ..engine.headless import Headless
from ..kernel.spreadsheet import csv_text
from ..render.catalogue import catalogue_entry
from ..render.pages import counted
from ..render.site import Site
from ..render.templating import TEMPLATES
from .students import read_students
from .tally import ActivityTally, tally_lesson

Tallies = dict[Lesson, list[ActivityTally]]


def activities_table(tallies: Tallies) -> str:
    header = "lesson,activity,kind,core,students,finished,checked,"
    header += "right first time,confident errors,wrong answers,mistakes"
    rows = [
        [
            *(lesson.slug, each.id, each.kind, each.core, len(each.efforts), each.finished, each.graded),
            *(each.first_right, each.confident_errors),
            *(
                "\n".join(f"{count} × {text}" for text, count in each.commonest(what))
                for what in ("wrong", "mistakes")
            ),
        ]
        for lesson, activities in tallies.items()
        for each in activities
    ]
    return csv_text([header.split(","), *rows])


def students_table(tallies: Tallies) -> str:
    header = "student,lesson,activity,finished,tries,right first time,confidence,saw solution,"
    header += "wrong answers,mistakes,own rating,written answer"
    rows = [
        [
            *(one.student, lesson.slug, each.id, one.finished, one.tries, one.first_right, one.confidence),
            *(
                one.saw_solution,
                "\n".join(one.wrong),
                "\n".join(sorted(one.mistakes)),
                one.rating,
                one.written,
            ),
        ]
        for lesson, activities in tallies.items()
        for each in activities
        for one in each.efforts
    ]
    return csv_text([header.split(","), *rows])


def make_report(
    paths: list[Path], course: Course, results: Results, kernel: Headless
) -> tuple[Site, list[str]]:
    entries = {lesson: catalogue_entry(lesson, results) for lesson in course.lessons}
    about = {"course": {"id": course.id, "title": course.title}, "lessons": list(entries.values())}
    submissions, remarks = read_students(paths, kernel, about)
    if not submissions:
        raise Refusal("\n".join([*remarks, "There is no progress file to report on."]))
    tallies = {lesson: tally_lesson(lesson, entry, results, submissions) for lesson, entry in entries.items()}
    tallies = {lesson: activities for lesson, activities in tallies.items() if activities}
    completion = {
        lesson: [
            sum(each.efforts[n].finished for each in activities if each.core) for n in range(len(submissions))
        ]
        for lesson, activities in tallies.items()
    }
    values = {
        "course": course,
        "submissions": submissions,
        "remarks": remarks,
        "tallies": tallies,
        "completion": completion,
    }
    files = {
        "index.html": TEMPLATES.get_template("report.html").render(values),
        "activities.csv": activities_table(tallies),
        "students.csv": students_table(tallies),
    }
    # A student's text can hold half of a character pair, which UTF-8 cannot.
    site = Site({name: text.encode(errors="replace") for name, text in files.items()})
    site.summary = counted(len(submissions), "student")
    return site, remarks
