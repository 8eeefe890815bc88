"""What the page needs to know about a lesson's questions in order to read progress off the log."""

from itertools import chain
from typing import Any

from ..course.nodes import key_of
from ..course.tree import Activity, Lesson, Link
from ..engine.evaluate import Results
from .prose import plain_words


def fingerprint(activity: Activity, results: Results) -> str:
    """New data makes a new question, even where its text stays the same."""
    numbers = [results.values[blank.job]["text"] for blank in activity.blanks if blank.job]
    return key_of(activity.fingerprint, *numbers)


def teaching_slide(link: Link, results: Results) -> dict[str, str]:
    lesson, id = link.lesson, link.fragment
    assert lesson
    headings = chain(
        (slide.heading for slide in lesson.slides if id in (slide.id, *(a.id for a in slide.activities))),
        (part.heading for part in lesson.parts if id and id == part.alias),
    )
    title = plain_words(next(headings, []), results) or lesson.title
    return {"address": f"{lesson.slug}/index.html#{id or lesson.slides[0].id}", "title": title}


def catalogue_entry(lesson: Lesson, results: Results) -> dict[str, Any]:
    activities = [
        {
            "id": activity.id,
            "fingerprint": fingerprint(activity, results),
            "kind": activity.kind,
            "title": plain_words(slide.heading, results) or lesson.title,
            "part": number,
            "core": activity.counted and not activity.optional and not slide.marked_optional,
            "counted": activity.counted,
            **({"taught": teaching_slide(activity.taught, results)} if activity.taught else {}),
        }
        for number, part in enumerate(lesson.parts)
        for slide in part.slides
        for activity in slide.activities
        if activity.kind != "figure"
    ]
    cells = [{"id": cell.id, "fingerprint": cell.fingerprint} for cell in lesson.cells]
    return {
        "slug": lesson.slug,
        "title": lesson.title,
        "optional": lesson.optional,
        "summary": lesson.summary_id,
        "activities": activities,
        "cells": cells,
    }
