"""What every step of reading one lesson shares: its faults, ids, current scope and jobs."""

from collections import Counter
from functools import partial
from typing import Any

from markdown_it.token import Token

from .attributes import Report
from .equations import Equations
from .faults import Fault, suggest
from .footnotes import Footnotes
from .nodes import anchor_key, plain_text
from .tree import Activity, Code, Job, Lesson, Scope


class Reader:
    def __init__(self, lesson: Lesson, faults: list[Fault]) -> None:
        self.lesson = lesson
        self.faults = faults
        self.lines: list[str] = []
        # What the parser has learnt, such as the targets of `[text][name]`.
        self.env: dict[str, Any] = {}
        self.footnotes = Footnotes(lesson.file, faults)
        self.equations = Equations()
        self.macros: dict[str, str] = {}
        self.scope = Scope()
        self.slide_id = ""
        self.slide_id_taken = False
        self.exercises: dict[str, Activity] = {}
        self._written_ids: dict[str, int] = {}
        self._repeats: Counter[str] = Counter()

    def fault(self, line: int, problem: str, fix: str) -> None:
        self.faults.append(Fault(self.lesson.file, line, problem, fix))

    def at(self, line: int) -> Report:
        return partial(self.fault, line)

    def job(self, op: str, line: int, sources: dict[str, Code] | None = None, **arguments: Any) -> Job:
        """Asks the build to make a kernel request. `sources` says where the code in it was written."""
        lines = {name: code.line for name, code in (sources or {}).items()}
        self.lesson.jobs.append(Job(op, self.scope, line, arguments, lines))
        return self.lesson.jobs[-1]

    def reserve_id(self, id: str, line: int) -> None:
        if (first := self._written_ids.setdefault(id, line)) != line:
            self.fault(line, f"the id `{id}` is already used on line {first}", "give each its own id")
        self.lesson.ids.add(id)

    def add_anchor(self, name: str | Token) -> None:
        """Lets a link by this name, or to this heading, open the current slide."""
        if key := anchor_key(name if isinstance(name, str) else plain_text([name], tags=False)):
            self.lesson.anchors.setdefault(key, self.slide_id)

    def new_id(self, base: str) -> str:
        """`base`, numbered if it is taken."""
        id = base
        while id in self.lesson.ids:
            self._repeats[base] += 1
            id = f"{base}-{self._repeats[base] + 1}"
        self.lesson.ids.add(id)
        return id

    def earlier(self, id: str | None, line: int) -> list[Activity]:
        """The chain of exercises behind `continues="ID"`, earliest first."""
        if id is None:
            return []
        if exercise := self.exercises.get(id.removeprefix("#")):
            return [*exercise.detail.earlier, exercise]
        self.fault(line, f"`{id}` is not an exercise above this line", suggest(id, self.exercises))
        return []
