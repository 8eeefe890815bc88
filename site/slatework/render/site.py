"""Renders a whole course into a site, held in memory."""

import gzip
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..course.tree import Course, Lesson
from ..engine.assets import Assets, digest, hashed_name
from ..engine.evaluate import Results
from .catalogue import catalogue_entry
from .page import Page
from .templating import TEMPLATES


@dataclass(frozen=True)
class Options:
    drafts: bool = False
    notes: bool = False
    # The page follows the `serve` command's rebuilds.
    preview: bool = False


@dataclass
class Site:
    files: dict[str, bytes | Path] = field(default_factory=dict)
    summary: str = ""
    # Changes whenever any page or asset does.
    version: str = ""
    data_files: list[str] = field(default_factory=list)

    def read(self, name: str) -> bytes:
        content = self.files[name]
        return content.read_bytes() if isinstance(content, Path) else content

    def add_asset(self, name: str, data: bytes) -> str:
        path = f"assets/{hashed_name(name, data)}"
        self.files[path] = data
        return path


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def wanted_soon(lesson: Lesson, results: Results) -> list[str]:
    """What to download once Python is up, before the student's code asks for it."""
    code = lesson.live_code + [fence.text for part in lesson.parts for fence in part.scope.setup]
    draws = any("plotly" in text for text in code) or any(a.kind == "explore" for a in lesson.activities)
    plotly = ["plotly.pack"] if draws else []
    return [
        "common.pack",
        *sorted(results.files[lesson]),
        "library.pack",
        *plotly,
        "numpy-more.pack",
        "library-more.pack",
    ]


def render_site(course: Course, results: Results, assets: Assets, options: Options) -> Site:
    site = Site({f"assets/{file}": assets.path(name) for name, (file, _) in assets.files.items()})
    site.files[".nojekyll"] = b""
    # What the page's loader can bring: from a plain name to its address and size.
    late = {name: (f"assets/{file}", size) for name, (file, size) in assets.files.items()}
    late = {name: place for name, place in late.items() if not name.endswith(".woff2")}
    course_files = {}
    for name in sorted(set().union(*results.files.values())):
        data = course.files[name].read_bytes()
        packed = gzip.compress(data, compresslevel=6, mtime=0)
        late[name] = (site.add_asset(f"{Path(name).name}.bin", packed), len(packed))
        course_files[name] = len(data)
    catalogue = {lesson: catalogue_entry(lesson, results) for lesson in course.lessons}

    def render(path: str, template: str, settings: dict[str, Any], **values: Any) -> None:
        root = "../" * path.count("/")
        page = Page(results, root, site.add_asset)
        shared = {"courseId": course.id, "root": root, "assets": late, "preview": options.preview}
        values |= {"course": course, "options": options, "page": page, "settings": shared | settings}
        site.files[path] = TEMPLATES.get_template(template).render(values).encode()

    render("index.html", "home.html", {"lessons": list(catalogue.values())})
    for lesson, following in zip(course.lessons, [*course.lessons[1:], None], strict=True):
        python = {"files": course_files, "soon": wanted_soon(lesson, results)} if lesson.live_code else None
        settings = {"lessons": [catalogue[lesson]], "python": python}
        render(f"{lesson.slug}/index.html", "lesson.html", settings, lesson=lesson, following=following)

    # Pages name every asset by its hash, so they alone decide the version.
    pages = [name for name in site.files if name.endswith("index.html")]
    site.version = digest(b"".join(map(site.read, pages)))
    for name in pages:
        site.files[name] = site.read(name).replace(
            b'data-version=""', f'data-version="{site.version}"'.encode(), 1
        )

    slides = sum(len(lesson.slides) for lesson in course.lessons)
    site.summary = f"{counted(len(course.lessons), 'lesson')} ({counted(slides, 'slide')})"
    site.data_files = [name for name in course_files if name.startswith("data/")]
    return site
