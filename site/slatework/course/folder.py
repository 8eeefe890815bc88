"""Reads a course folder: its settings, its lessons and the files that lesson code can use."""

import re
import sys
from functools import lru_cache
from pathlib import Path

from .faults import Fault, Refusal
from .files import code_files, lesson_paths, misnamed_lessons, settings_paths
from .lesson import read_lesson
from .links import lesson_slug, resolve_file, resolve_links
from .settings import CourseSettings, line_of_key, read_course_settings
from .tree import Course, Lesson, Link

MAX_BYTES = 2_000_000
# The site's own folders, which a lesson would overwrite.
RESERVED = ("assets",)


def shown(path: Path) -> str:
    """The path as the author's terminal can follow it."""
    full = path.absolute()
    return str(full.relative_to(Path.cwd()) if full.is_relative_to(Path.cwd()) else path)


def read_text(path: Path, faults: list[Fault]) -> str | None:
    if (size := path.stat().st_size) > MAX_BYTES:
        problem = f"this file is {size / 1e6:.1f} MB, and the limit is {MAX_BYTES // 10**6} MB"
        faults.append(Fault(shown(path), 1, problem, "split it, or move its data into data/"))
        return None
    try:
        text = path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line, problem = error.object.count(b"\n", 0, error.start) + 1, "this file is not UTF-8"
    else:
        if "\0" not in text:  # as UTF-16 with no byte-order mark has
            return text
        line, problem = (
            text.count("\n", 0, text.index("\0")) + 1,
            "this file holds a NUL, so it is not UTF-8 text",
        )
    faults.append(Fault(shown(path), line, problem, "save it again with the UTF-8 encoding"))
    return None


@lru_cache(maxsize=64)
def parsed(file: str, slug: str, text: str) -> tuple[Lesson, list[Fault]]:
    """Remembered, so that `serve` reads again only the lesson that was saved."""
    lesson = Lesson(file, slug)
    faults: list[Fault] = []
    read_lesson(lesson, text, faults)
    return lesson, faults


def read_course(folder: Path, faults: list[Fault], drafts: bool = False) -> Course:
    lessons: dict[str, Lesson] = {}
    for path in lesson_paths(folder):
        lesson = Lesson(shown(path), lesson_slug(path.name))
        own: list[Fault] = []
        if (text := read_text(path, own)) is not None:
            lesson, own = parsed(lesson.file, lesson.slug, text)
        if lesson.draft and not drafts:
            continue
        faults += own
        if lesson.slug in lessons or lesson.slug in RESERVED:
            holder = lessons[lesson.slug].file if lesson.slug in lessons else "the site itself"
            problem = f"the address `{lesson.slug}/` is already used by {holder}"
            faults.append(Fault(lesson.file, 1, problem, "rename this file"))
        lessons.setdefault(lesson.slug, lesson)
    if not lessons:
        raise Refusal(f"Every lesson in {folder} is a draft. Remove `draft: true`, or pass --drafts.")

    settings = CourseSettings()
    path = max(settings_paths(folder), default=folder / "course.toml")
    if path.is_file() and (text := read_text(path, faults)) is not None:
        settings = read_course_settings(text, shown(path), faults)
    listed = list(lessons.values())
    title = settings.title or (listed[0].title if len(listed) == 1 else "Lessons")
    course = Course(
        folder, title, settings.description, settings.id, settings.language, listed, code_files(folder)
    )
    course.macros = settings.macros
    course.packages, course.packages_at = (
        settings.packages,
        (shown(path), line_of_key(text or "", "packages")),
    )
    if settings.cover:
        cover = Link(settings.cover, line_of_key(text or "", "cover"))
        if found := resolve_file(cover, settings.cover, folder):
            faults.append(Fault(shown(path), cover.line, *found))
        course.cover = cover.file
    for name, file in course.files.items():
        module = re.fullmatch(r"python/(\w+)(\.py|/__init__\.py)", name)
        if module and module[1] in (*sys.stdlib_module_names, "numpy", "plotly"):
            faults.append(
                Fault(shown(file), 1, f"`import {module[1]}` finds Python's own module", "rename this one")
            )
    resolve_links(course, faults)
    linked = {link.file for lesson in listed for link in lesson.links}
    for path in set(misnamed_lessons(folder)) - linked:
        fix = "end its name in .md to make it a lesson, or move it into a subfolder"
        faults.append(Fault(shown(path), 1, "this looks like a lesson, but would be left out", fix))
    return course
