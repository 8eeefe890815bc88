"""Runs every job of a course in the kernel, and typesets its maths."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any

from ..course.faults import Fault
from ..course.tree import Activity, Blank, Course, Job, Lesson, Maths, Scope
from .assets import digest
from .cache import Cache
from .headless import Died, Headless, Json

SECONDS = 30
INKS = ("blue", "orange", "green", "purple", "grey")
MACROS = {rf"\{ink}": rf"\htmlClass{{ink-{ink}}}{{#1}}" for ink in INKS} | {
    r"\mark": r"\htmlData{mark=#1}{#2}"
}
TOO_LONG = (f"this code ran for more than {SECONDS} s", "look for an endless loop, or use less data")
FLAWS = {
    "passes": (
        "this mistake can be marked right",
        "change the data, or narrow the blank's `tol`, so that the mistake shows",
    ),
    "unheard": (
        "the answer or an earlier mistake gives the same numbers, once they are rounded",
        "change the data to tell them apart, or keep one",
    ),
}
UNDEFINED = (
    r"correct its name, or define it with \newcommand in a formula above, or under [macros] in course.toml"
)
FATAL = ("this code brought Python down", "look for endless recursion or a call to os._exit")
FIXES = {
    "prove_cell": "correct the code, or write `python run raises` if it is meant to fail",
    "prove_assumption": "the text here assumes this, so rewrite the text or go back to data that fits it",
}


@dataclass
class Results:
    values: dict[Job, Any] = field(default_factory=dict)
    # Each formula as HTML, and as TeX with its values and the macros that it needs.
    maths: dict[Maths, str] = field(default_factory=dict)
    tex: dict[Maths, str] = field(default_factory=dict)
    # The files under data/ and python/ that the code which students run opened.
    files: dict[Lesson, set[str]] = field(default_factory=dict)

    def spec(self, blank: Blank, activity: Activity) -> Json:
        """What the page's grader is told about a blank."""
        found = self.values[blank.job] if blank.job else {"text": blank.source}
        slips = [
            {"fence": fence, "key": mistake.key, "fit": mistake.fit, "numbers": numbers}
            for fence, mistake in enumerate(activity.wrong_numbers)
            if mistake.job in self.values
            for covered, numbers in zip(mistake.blanks, self.values[mistake.job], strict=True)
            if covered is blank
        ]
        return {"type": blank.type, **blank.settings, **found} | ({"slips": slips} if slips else {})


def with_macros(tex: str, macros: dict[str, str]) -> str:
    """Puts the definitions that the TeX needs before it, so that it also stands alone in a notebook."""
    left = {"\\" + name.lstrip("\\"): body for name, body in macros.items()}
    while name := next((name for name in re.findall(r"\\[A-Za-z]+", tex) if name in left), None):
        body = left.pop(name)
        count = max(map(int, re.findall(r"(?<!\\)#([1-9])", body)), default=0)
        tex = rf"\def{name}{''.join(f'#{n + 1}' for n in range(count))}{{{body}}}{tex}"
    return tex


def as_operand(value: str, following: object) -> str:
    """A power takes the whole value, as it would in Python: (-3)^2 is not -3^2."""
    raised = isinstance(following, str) and following.lstrip().startswith("^")
    return f"{{({value})}}" if raised and re.match(r"-|[\d.]+ \\times", value) else f"{{{value}}}"


def fault_of(error: Json, job: Job, file: str) -> Fault:
    lines = job.lines | {f"setup{n}": code.line for n, code in enumerate(job.setup)}
    places = [lines[f["source"]] + (f["line"] or 1) - 1 for f in error["frames"] if f["source"] in lines]
    own = [f for f in error["frames"] if f["source"] in job.lines]
    # An error inside a function from setup is the caller's, unless setup itself is what is running.
    line = lines[own[-1]["source"]] + (own[-1]["line"] or 1) - 1 if own else job.line
    if job.op.endswith("_setup") and places:
        line = places[-1]
    if error["type"] == "KeyboardInterrupt":
        return Fault(file, line, *TOO_LONG)
    problem = ": ".join(filter(None, (error["type"], error["message"].strip())))
    if inside := [f for f in error["frames"] if f["source"].startswith("python/")]:
        problem += f" (in {inside[-1]['source']}, line {inside[-1]['line']})"
    return Fault(file, line, problem, error["advice"] or FIXES.get(job.op, "correct the code"))


@dataclass
class Evaluation:
    kernel: Headless
    cache: Cache
    version: str
    faults: list[Fault]
    macros: dict[str, str]
    results: Results = field(default_factory=Results)
    # The files that the current lesson's setup opens.
    setup_files: set[str] = field(default_factory=set)

    def run(self, job: Job, lesson: Lesson) -> bool:
        setup = [code.text for code in job.setup]
        key = self.cache.key(self.version, job.op, setup, job.arguments)
        if (reply := self.cache.get(key)) is None:
            try:
                self.kernel.request("forget_course_modules")
                reply = self.kernel.request(job.op, SECONDS, setup=setup, **job.arguments)
            except Died as died:
                self.faults.append(Fault(lesson.file, job.line, *(TOO_LONG if died.timed_out else FATAL)))
                return False
            if "error" in reply:
                self.faults.append(fault_of(reply["error"], job, lesson.file))
                return False
            if any(name.startswith("data/") and name not in self.setup_files for name in reply["files"]):
                # Setup may have remembered the contents, and the next job must be seen to need them too.
                self.kernel.request("forget_setups")
            reply = {"result": reply["result"], "files": reply["files"]}
            self.cache.put(key, reply)
        self.results.values[job] = reply["result"]
        if job.op.endswith("_setup"):
            self.setup_files.update(reply["files"])
        if not job.build_only:
            self.results.files[lesson].update(reply["files"])
        return True

    def prove_setup(self, scope: Scope, lesson: Lesson) -> bool:
        """Fence by fence, so that a fault is reported once and at its own line."""
        fences = scope.setup + scope.hidden
        for place, code in enumerate(fences):
            op = (
                "prove_setup"
                if code in scope.own
                else "prove_hidden_setup"
                if code in scope.own_hidden
                else None
            )
            if op and not self.run(Job(op, Scope(own=fences[: place + 1]), code.line, {}, {}), lesson):
                return False
        return True

    def ask(self, message: Json) -> Json:
        """The reply of the page's own code, which needs no Python."""
        key = self.cache.key(self.kernel.assets.tools_version, message)
        reply: Json = self.cache.get(key) or self.kernel.send(message)
        self.cache.put(key, reply)
        return reply

    def prove_wrong_numbers(self, activity: Activity, lesson: Lesson) -> None:
        """By the grader that the student gets, each mistake is marked wrong and given its feedback."""
        blanks = [blank for blank in activity.blanks if blank.job]
        if activity.wrong_numbers and all(blank.job in self.results.values for blank in blanks):
            specs = [self.results.spec(blank, activity) for blank in blanks]
            for fence, flaw in self.ask({"blanks": specs})["flaws"]:
                job = activity.wrong_numbers[fence].job
                line = job.lines["code"] if flaw == "passes" else job.line
                self.faults.append(Fault(lesson.file, line, *FLAWS[flaw]))

    def typeset(self, maths: Maths, lesson: Lesson) -> None:
        # A value that failed has its own fault. A stand-in lets the TeX around it be checked too.
        tex = "".join(
            piece if isinstance(piece, str) else as_operand(self.results.values.get(piece, "0"), following)
            for piece, following in pairwise([*maths.pieces, ""])
        )
        tex = self.results.tex[maths] = with_macros(tex, self.macros | maths.macros)
        reply = self.ask({"maths": {"tex": tex, "display": maths.display, "macros": MACROS}})
        if "problem" in reply:
            problem = "the maths does not parse: " + re.sub(r"\s+", " ", reply["problem"])
            fix = (
                UNDEFINED
                if "Undefined control sequence" in problem
                else r"correct it, or write \$ for a dollar"
            )
            self.faults.append(Fault(lesson.file, maths.line, problem, fix))
        self.results.maths[maths] = reply.get("html", "")

    def lesson(self, lesson: Lesson, step: Callable[[], None]) -> None:
        self.results.files[lesson], self.setup_files = set(), set()
        sound: dict[Scope | None, bool] = {None: True}

        def is_sound(scope: Scope | None) -> bool:
            if scope and scope not in sound:
                sound[scope] = is_sound(scope.parent) and self.prove_setup(scope, lesson)
            return sound[scope]

        for part in lesson.parts:
            is_sound(part.scope)
        # Students' code goes first, so that a file which a module reads only once counts as theirs.
        for job in sorted(lesson.jobs, key=lambda job: job.build_only):
            if is_sound(job.scope):
                self.run(job, lesson)
            step()
        for activity in lesson.activities:
            self.prove_wrong_numbers(activity, lesson)
        for maths in lesson.maths:
            self.typeset(maths, lesson)


def evaluate(
    course: Course, kernel: Headless, cache: Cache, faults: list[Fault], step: Callable[[], None]
) -> Results:
    """Calls `step` after each job. Faults are added to `faults`, and the other jobs still run."""
    contents = {name: digest(path.read_bytes()) for name, path in course.files.items()}
    version = cache.key(kernel.assets.runtime_version, contents)
    kernel.use(course.files, version)
    evaluation = Evaluation(kernel, cache, version, faults, course.macros)
    for lesson in course.lessons:
        evaluation.lesson(lesson, step)
    cache.save(complete=not faults)
    return evaluation.results
