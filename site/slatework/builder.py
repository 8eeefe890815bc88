"""The build from top to bottom: parse, evaluate, render."""

import sys
from pathlib import Path

import click

from .course.faults import CourseFaults, Fault
from .course.folder import read_course
from .engine import bundle
from .engine.cache import Cache
from .engine.evaluate import evaluate
from .engine.headless import Headless
from .render.pages import render_site
from .render.site import Options, Site


def say(message: str) -> None:
    click.echo(message, err=True)


class Builder:
    """Keeps its interpreter and cache between builds, which is what makes `serve` quick."""

    def __init__(self, folder: Path, options: Options) -> None:
        self.folder, self.options = folder, options
        self.assets = bundle.prepare(say)
        self.kernel = Headless(self.assets)
        self.cache = Cache(folder)

    def __enter__(self) -> "Builder":
        return self

    def __exit__(self, *_: object) -> None:
        self.kernel.close()

    def build(self) -> Site:
        faults: list[Fault] = []
        course = read_course(self.folder, faults, self.options.drafts)
        jobs = sum(len(lesson.jobs) for lesson in course.lessons)
        quiet = not sys.stderr.isatty()
        with click.progressbar(
            length=jobs, label="Running lesson code", file=sys.stderr, hidden=quiet
        ) as bar:
            results = evaluate(course, self.kernel, self.cache, faults, lambda: bar.update(1))
        if faults:
            raise CourseFaults(faults)
        return render_site(course, results, self.assets, self.options)
