"""A lesson as a Jupyter notebook, in a zip with the files that its code needs."""

import ast
import json
import re
from contextlib import suppress
from itertools import groupby
from pathlib import Path
from typing import Any

from markupsafe import Markup, escape

from ..course.fences import Fence
from ..course.kinds.fill import CodeBlanks
from ..course.tree import Activity, Blank, Cell, Course, Figure, Job, Lesson, Link, Maths, Prose, Slide
from ..engine.assets import hashed_name
from ..engine.evaluate import INKS, Results
from .prose import ProseRenderer
from .templating import TEMPLATES

KERNEL = Path(__file__).parent.parent / "kernel"
KERNEL_MODULES = ("__init__", "notebook", "controls", "figures", "noise", "spreadsheet", "tracks")
OPENING = """# Needs: pip install {needs}
import sys

# Last on the path, so that a package that you have installed wins over the course's stand-in for it.
sys.path.append("python")
import plotly.io
from slatework.kernel.notebook import provide_controls, show_view

provide_controls()"""
# The course's macros, in TeX that Jupyter knows.
PLAIN_TEX = {
    rf"\\(?:{'|'.join(INKS)})\b": "",
    r"\\mark\s*\{(\d+)\}": r"\\underset{(\1)}",
    r"(matrix)\*\}(\[r\])?": r"\1}",
}


def changed_names(code: str) -> set[str]:
    """The names that code assigns to, in whole or in part."""
    with suppress(SyntaxError):
        stored = [
            n for n in ast.walk(ast.parse(code)) if isinstance(getattr(n, "ctx", None), ast.Store | ast.Del)
        ]
        return {n.id for target in stored for n in ast.walk(target) if isinstance(n, ast.Name)}
    return set()


class Notebook:
    def __init__(self, results: Results, colours: dict[str, str], answers: bool) -> None:
        self.results, self.colours, self.answers = results, colours, answers
        self.prose = ProseRenderer(self.draw, self.address, dollar=r"\$")
        self.cells: list[dict[str, Any]] = []
        self.files: dict[str, bytes] = {}
        # The part's setup, and whether it must run again before the next cell.
        self.setup, self.spoilt = "", False

    def coloured(self, text: str) -> str:
        return re.sub(r"var\((--[\w-]+)\)", lambda match: self.colours.get(match[1], match[0]), text)

    def address(self, link: Link) -> str:
        if not link.file:
            return "#"
        self.files[name := f"files/{hashed_name(link.file.name, link.file.read_bytes())}"] = (
            link.file.read_bytes()
        )
        return name

    def draw(self, node: object) -> str:
        match node:
            case Maths():
                tex = self.results.tex[node]
                for pattern, plain in PLAIN_TEX.items():
                    tex = re.sub(pattern, plain, tex)
                fence = "$$" if node.display else "$"
                return fence + " ".join(tex.replace("<", r"\lt ").replace(">", r"\gt ").split()) + fence
            case Job():
                return escape(self.results.values[node])
            case Blank() if self.answers:
                return Markup("<b>{}</b>").format(
                    self.results.values[node.job]["text"] if node.job else node.source
                )
            case Fence():
                return Markup("<pre>{}</pre>").format(node.code.text).replace("\n", Markup("&#10;"))
        return "＿＿＿" if isinstance(node, Blank) else ""

    def add(self, kind: str, source: str, **fields: Any) -> None:
        self.cells.append(
            {"id": f"cell-{len(self.cells)}", "cell_type": kind, "metadata": {}, "source": source} | fields
        )

    def text(self, html: str) -> None:
        if not (html := re.sub(r"\n\s*", "\n", html.strip())):
            return
        if self.cells and self.cells[-1]["cell_type"] == "markdown":
            self.cells[-1]["source"] += f"\n\n{html}"
        else:
            self.add("markdown", html)

    def code(self, source: str, may_fail: bool = False, alone: bool = False) -> None:
        """In the browser each cell starts afresh. Here the setup is repeated after a cell changes it."""
        if self.spoilt and self.setup and not alone:
            self.code(self.setup, alone=True)
        if not alone:
            self.spoilt = bool(changed_names(source) & changed_names(self.setup))
        metadata = {"tags": ["raises-exception"]} if may_fail else {}
        self.add("code", self.coloured(source), metadata=metadata, outputs=[], execution_count=None)

    def figure(self, figure: Figure) -> None:
        drawing = {key: self.results.values[figure.job][key] for key in ("data", "layout")}
        name = f"figures/{len(self.cells)}.json"
        self.files[name] = self.coloured(json.dumps(drawing)).encode()
        self.code(f'plotly.io.read_json("{name}")', alone=True)
        self.text(self.prose(figure.caption))

    def flow(self, prose: Prose) -> None:
        """Text, with a cell wherever it has code or a figure."""
        for node, run in groupby(
            prose, lambda t: n if isinstance(n := t.meta.get("node"), Cell | Figure | CodeBlanks) else None
        ):
            if isinstance(node, Cell):
                self.code(node.code, may_fail=node.raises or (bool(node.earlier) and not self.answers))
            elif isinstance(node, Figure):
                self.figure(node)
            elif isinstance(node, CodeBlanks):
                lines = node.solution.split("\n")
                for blank in [] if self.answers else node.task["blanks"]:
                    lines[blank["line"] - 1] = f"{blank['indent']}{blank['target']} = ...  # fill this in"
                self.code("\n".join(lines), may_fail=not self.answers)
            else:
                self.text(self.prose(list(run)))

    def activity(self, activity: Activity) -> None:
        detail = activity.detail
        if activity.kind == "figure":
            return self.figure(detail)
        self.text(Markup("<p><b>{}</b></p>").format(activity.label))
        self.flow(activity.question)
        self.text(TEMPLATES.get_template("notebook.html").render(book=self, activity=activity, detail=detail))
        if activity.kind == "exercise":
            self.code(detail.solution if self.answers else detail.starter, may_fail=not self.answers)
        elif activity.kind == "explore":
            self.code(f"{detail.code}\n\n\nshow_view(view)  # give a control another value, as in name=3")
        elif activity.kind == "projection":
            self.code(
                f"{detail.code}\n\n\n{{name: best_degrees(points) for name, points in datasets.items()}}"
            )
        return self.flow([*activity.answer, *activity.why] if self.answers else [])

    def slide(self, slide: Slide) -> None:
        if slide.heading and not slide.opens_part:
            self.text(f"### {self.prose(slide.heading)}")
        for item in slide.content:
            if isinstance(item, Activity):
                self.activity(item)
            else:
                self.flow(item)


def notebook_files(course: Course, lesson: Lesson, book: Notebook) -> dict[str, bytes]:
    used = book.results.files[lesson]
    book.text(f"# {escape(lesson.title)}")
    book.code(OPENING.format(needs=" ".join(["numpy", "plotly", *course.packages])), alone=True)
    for part in lesson.parts:
        book.text(f"## {book.prose(part.heading)}" if part.heading else "")
        book.setup, book.spoilt = "\n\n".join(code.text for code in part.scope.setup), True
        for slide in part.slides:
            book.slide(slide)
    kernelspec = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 5,
        "metadata": {"kernelspec": kernelspec},
        "cells": book.cells,
    }
    files = {
        f"{lesson.slug}.ipynb": json.dumps(notebook, indent=1, ensure_ascii=False).encode(),
        **book.files,
    }
    for name in sorted(used):
        data = course.files[name].read_bytes()
        files[name] = (
            book.coloured(data.decode("latin-1")).encode("latin-1") if name.endswith(".py") else data
        )
    explored = [book.results.values[job] for job in lesson.jobs if job.op == "prove_explore"]
    tables = sorted(KERNEL.glob("tables/*.py")) if any(each["frame"]["tables"] for each in explored) else []
    for path in [*(KERNEL / f"{name}.py" for name in KERNEL_MODULES), *tables]:
        files[f"python/slatework/kernel/{path.relative_to(KERNEL).as_posix()}"] = path.read_bytes()
    return {f"{lesson.slug}/{name}": data for name, data in files.items()}
