"""Reads a course folder: its settings, its lessons and the files that lesson code can use."""

import re
import sys
from pathlib import Path

from .faults import Fault, Refusal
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
        return path.read_text("utf-8-sig")
    except UnicodeDecodeError as error:
        line = error.object.count(b"\n", 0, error.start) + 1
        faults.append(
            Fault(shown(path), line, "this file is not UTF-8", "save it again with the UTF-8 encoding")
        )
        return None


def name_order(path: Path) -> list[str]:
    """Name order, with 10 after 9."""
    return [piece.zfill(12) if piece.isdigit() else piece for piece in re.split(r"(\d+)", path.name.lower())]


def lesson_paths(folder: Path) -> list[Path]:
    if not folder.is_dir():
        raise Refusal(f"{folder} is not a folder. Give the folder that holds the lessons' .md files.")
    paths = [
        path
        for path in folder.iterdir()
        if path.suffix.lower() == ".md"
        and path.is_file()
        and not re.match(r"\.|~\$|readme\.", path.name.lower())
    ]
    if not paths:
        inner = f" Did you mean {folder / 'lessons'}?" if (folder / "lessons").is_dir() else ""
        raise Refusal(f"{folder} holds no lessons, which are .md files.{inner}")
    return sorted(paths, key=name_order)


def code_files(folder: Path) -> dict[str, Path]:
    found = {
        path.relative_to(folder).as_posix(): path
        for top in ("data", "python")
        for path in sorted((folder / top).rglob("*"))
        if path.is_file()
    }
    return {name: path for name, path in found.items() if not re.search(r"/(\.|__pycache__/)", name)}


def read_course(folder: Path, faults: list[Fault], drafts: bool = False) -> Course:
    lessons: dict[str, Lesson] = {}
    for path in lesson_paths(folder):
        lesson = Lesson(shown(path), lesson_slug(path.name))
        own: list[Fault] = []
        if (text := read_text(path, own)) is not None:
            read_lesson(lesson, text, own)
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
    path = folder / "course.toml"
    if path.is_file() and (text := read_text(path, faults)) is not None:
        settings = read_course_settings(text, shown(path), faults)
    listed = list(lessons.values())
    title = settings.title or (listed[0].title if len(listed) == 1 else "Lessons")
    course = Course(
        folder, title, settings.description, settings.id, settings.language, listed, code_files(folder)
    )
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
    return course
