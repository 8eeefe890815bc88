"""Finds what each link, image and `requires` points to."""

import os
import re
from pathlib import Path

from .faults import Fault, suggest
from .nodes import anchor_key, slug_of
from .tree import Course, Lesson, Link


def lesson_slug(filename: str) -> str:
    """The leading number is dropped, so that renumbering keeps links and progress."""
    stem = Path(filename).stem
    return slug_of(re.sub(r"^\d+[a-z]?[\s._-]+", "", stem)) or slug_of(stem) or "lesson"


def resolve_file(link: Link, path: str, folder: Path) -> tuple[str, str] | None:
    file = folder / path.replace("\\", "/")
    if "\0" in path or not file.resolve().is_relative_to(folder.resolve()):
        return f"`{path}` is outside the course folder", "move the file in, and link to it from there"
    if len(path.encode()) > 250 and not os.path.isfile(file):  # noqa: PTH113 - pathlib raises here
        return f"there is no file `{path[:40]}…`", "start a web address with https://"
    if file.is_dir():
        return f"`{path}` is a folder", "link to a file in it, or remove the link"
    if not file.is_file():
        beside = [p.relative_to(folder).as_posix() for p in file.parent.glob("*") if p.is_file()]
        return f"there is no file `{path}`", suggest(path, beside, "put it in the course folder")
    link.file = file
    return None


def resolve(link: Link, lesson: Lesson, lessons: dict[str, Lesson], folder: Path) -> tuple[str, str] | None:
    """Fills the link in, or returns a problem and its fix."""
    path, _, link.fragment = link.target.partition("#")
    if path and not path.lower().endswith(".md"):
        return resolve_file(link, path, folder)
    link.lesson = lessons.get(lesson_slug(path)) if path else lesson
    if link.lesson is None:
        fix = suggest(path, (Path(other.file).name for other in lessons.values()), "remove the link")
        return f"`{path}` is not a published lesson", fix
    if link.fragment and link.lesson.parts and link.fragment not in link.lesson.ids:
        if (slide := link.lesson.anchors.get(anchor_key(link.fragment))) is None:
            return f"`{link.target}` is no slide or activity", suggest(link.fragment, link.lesson.ids)
        link.fragment = slide if slide in link.lesson.ids else link.lesson.slides[0].id
    return None


def resolve_links(course: Course, faults: list[Fault]) -> None:
    lessons = {lesson.slug: lesson for lesson in course.lessons}
    for lesson in course.lessons:
        for link in lesson.links:
            if found := resolve(link, lesson, lessons, course.folder):
                faults.append(Fault(lesson.file, link.line, *found))
