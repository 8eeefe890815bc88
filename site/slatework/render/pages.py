"""Renders every page of a course."""

import gzip
import re
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..course.nodes import slug_of
from ..course.tree import Course, Lesson
from ..engine.assets import Assets, digest
from ..engine.evaluate import Results
from ..engine.wheels import zipped
from . import offline, portable
from .catalogue import catalogue_entry
from .notebook import Notebook, notebook_files
from .page import Page
from .search import search_entries
from .site import Options, Site
from .templating import TEMPLATES

Json = dict[str, Any]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def reads_tables(lessons: list[Lesson], results: Results) -> bool:
    openings = [results.values[job] for lesson in lessons for job in lesson.jobs if job.op == "prove_explore"]
    return any(opening["frame"]["tables"] for opening in openings)


class Renderer:
    def __init__(self, course: Course, results: Results, assets: Assets, options: Options) -> None:
        self.course, self.results, self.assets, self.options = course, results, assets, options
        # Only the table control needs the assets whose names start with "table".
        unused = (offline.SCRIPT,) if reads_tables(course.lessons, results) else (offline.SCRIPT, "table")
        published = {name: path for name, path in assets.files.items() if not name.startswith(unused)}
        self.site = Site({f"assets/{path.name}": path for path in published.values()})
        self.site.name = slug_of(course.title) or "course"
        # What the page's loader can bring: from a plain name to its path in the site, and its size.
        self.late = {
            name: (f"assets/{path.name}", path.stat().st_size)
            for name, path in published.items()
            if not name.endswith(".woff2")
        }
        # The light theme comes first in the style sheet.
        colours = re.findall(r"(--[\w-]+): ?(#\w+)", assets.files["style.css"].read_text("utf-8"))
        self.colours = dict(reversed(colours))
        self.course_files: dict[str, int] = {}
        self.catalogue = {lesson: catalogue_entry(lesson, results) for lesson in course.lessons}
        slugs = {lesson.slug for lesson in course.lessons}
        folder = next(name for n in count(1) if (name := f"review-{n}".removesuffix("-1")) not in slugs)
        self.review_path = f"{folder}/index.html"

    def page(self, path: str) -> Page:
        return Page(self.results, "../" * path.count("/"), self.site.add_asset)

    def write(self, path: str, template: str, page: Page, settings: Json, **values: Any) -> None:
        shared = {
            "courseId": self.course.id,
            "courseTitle": self.course.title,
            "root": page.root,
            "assets": self.late,
            "mode": "preview" if self.options.preview else "portable" if self.options.portable else "hosted",
        }
        values |= {
            "course": self.course,
            "options": self.options,
            "page": page,
            "review_path": self.review_path,
        }
        self.site.files[path] = (
            TEMPLATES.get_template(template).render(values, settings=shared | settings).encode()
        )

    def add_course_files(self) -> None:
        for name in sorted(set().union(*self.results.files.values())):
            data = self.course.files[name].read_bytes()
            packed = gzip.compress(data, compresslevel=6, mtime=0)
            self.late[name] = (self.site.add_asset(f"{Path(name).name}.bin", packed), len(packed))
            self.course_files[name] = len(data)

    def python_settings(self, lessons: list[Lesson]) -> Json | None:
        """`soon` is what to download once Python is up, before the student's code asks for it."""
        code = [text for lesson in lessons for text in lesson.live_code]
        if not code:
            return None
        code += [fence.text for lesson in lessons for part in lesson.parts for fence in part.scope.setup]
        explores = any(each.kind == "explore" for lesson in lessons for each in lesson.activities)
        plotly = ["plotly.pack"] if explores or any("plotly" in text for text in code) else []
        files = sorted(set().union(*(self.results.files[lesson] for lesson in lessons)))
        soon = ["common.pack", *files, "library.pack", *plotly, "numpy-more.pack", "library-more.pack"]
        if reads_tables(lessons, self.results):
            soon.insert(1, "table.pack")
        modules = self.assets.extra_modules
        return {
            "files": self.course_files,
            "modules": modules,
            "soon": ["packages.pack"] * bool(modules) + soon,
        }

    def notebook(self, lesson: Lesson) -> str:
        def make() -> bytes:
            book = Notebook(self.results, self.colours, self.options.answers)
            return zipped(notebook_files(self.course, lesson, book))

        if not self.options.preview:
            return self.site.add_asset(f"{lesson.slug}.zip", make())
        self.site.files[path := f"{lesson.slug}/notebook.zip"] = make  # made only if someone asks for it
        return path

    def lesson(self, lesson: Lesson, following: Lesson | None) -> str:
        """Writes the lesson's page, and returns the asset from which the review page takes its slides."""
        path = f"{lesson.slug}/index.html"
        page, template = self.page(path), TEMPLATES.get_template("slide.html")
        slides = {}
        for number, part in enumerate(lesson.parts):
            page.enter(part)
            for slide in part.slides:
                values = {"lesson": lesson, "part": part, "part_number": number, "slide": slide}
                slides[slide] = Markup(template.render(values, page=page, options=self.options))
        settings = {"lessons": [self.catalogue[lesson]], "python": self.python_settings([lesson])}
        notebook = page.root + self.notebook(lesson)
        self.write(
            path,
            "lesson.html",
            page,
            settings,
            lesson=lesson,
            following=following,
            slides=slides.values(),
            notebook=notebook,
        )
        asking = [html for slide, html in slides.items() if any(each.counted for each in slide.activities)]
        return page.data("slides", "".join([*asking, page.macros.setup_panels(page)]))

    def render(self) -> Site:
        course, site, lessons = self.course, self.site, self.course.lessons
        self.add_course_files()
        entries = [entry for lesson in lessons for entry in search_entries(lesson, self.results)]
        self.late["search.json"] = (self.page("").data("search", entries), 0)
        slides = {
            one.slug: self.lesson(one, following)
            for one, following in zip(lessons, [*lessons[1:], None], strict=True)
        }
        everything = {"lessons": list(self.catalogue.values())}
        review = everything | {"slides": slides, "python": self.python_settings(lessons)}
        self.write(self.review_path, "review.html", self.page(self.review_path), review)
        download = None
        if self.options.with_zip:
            copy = render_site(
                course, self.results, self.assets, replace(self.options, portable=True, with_zip=False)
            )
            # One address in every version, so that it downloads before an update is taken.
            archive = site.files["course.zip"] = copy.archive()
            download = {
                "path": f"course.zip?{digest(archive)}",
                "size": len(archive),
                "name": site.name,
            }
        self.write("index.html", "home.html", self.page("index.html"), everything, download=download)

        # Pages name every asset by its hash, so they alone decide the version.
        site.version = digest(b"".join(map(site.read, site.pages)))
        for name in site.pages:
            site.files[name] = site.read(name).replace(
                b'data-version=""', f'data-version="{site.version}"'.encode(), 1
            )
        if self.options.portable:
            portable.adapt(site, self.late["store-frame.js"][0], self.late["worker.js"][0])
        elif not self.options.preview:
            offline.add(site, course, self.assets)
        total = sum(len(lesson.slides) for lesson in lessons)
        site.summary = f"{counted(len(lessons), 'lesson')} ({counted(total, 'slide')})"
        site.data_files = [name for name in self.course_files if name.startswith("data/")]
        site.linked_files = list(
            filter(None, [course.cover, *(link.file for one in lessons for link in one.links)])
        )
        return site


def render_site(course: Course, results: Results, assets: Assets, options: Options) -> Site:
    return Renderer(course, results, assets, options).render()
