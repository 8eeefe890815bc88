"""The build from top to bottom: parse, evaluate, render."""

import sys
from pathlib import Path

import click

from .course.faults import CourseFaults, Fault
from .course.folder import read_course
from .course.tree import Course
from .engine.cache import Cache
from .engine.evaluate import Results, evaluate
from .engine.headless import Headless
from .engine.locate import find_assets
from .engine.packages import with_packages
from .render.pages import render_site
from .render.site import Options, Site


class Builder:
    """Keeps its interpreter and cache between builds, which is what makes `serve` quick."""

    def __init__(self, folder: Path, options: Options) -> None:
        self.folder, self.options = folder, options
        self.assets = find_assets()
        self.kernel = Headless(self.assets)
        self.cache = Cache(folder)

    def __enter__(self) -> "Builder":
        return self

    def __exit__(self, *_: object) -> None:
        self.kernel.close()

    def prove(self) -> tuple[Course, Results]:
        faults: list[Fault] = []
        course = read_course(self.folder, faults, self.options.drafts)
        self.kernel.assets = with_packages(self.assets, course, faults)
        jobs = sum(len(lesson.jobs) for lesson in course.lessons)
        quiet = not sys.stderr.isatty()
        with click.progressbar(
            length=jobs, label="Running lesson code", file=sys.stderr, hidden=quiet
        ) as bar:
            results = evaluate(course, self.kernel, self.cache, faults, lambda: bar.update(1))
        if faults:
            raise CourseFaults(faults)
        return course, results

    def build(self) -> Site:
        return render_site(*self.prove(), self.kernel.assets, self.options)
