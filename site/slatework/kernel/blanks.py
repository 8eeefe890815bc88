"""Grades `# blank` lines by what they compute.

The lesson's code runs with each blank's right-hand side replaced by a call to `Trial.judge`, which
evaluates the author's line, the student's line and the known mistakes on the same earlier values.
"""

import ast
import re
import sys
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np

from . import cells, compare, errors, output, workspace
from .errors import Unproven

Json = dict[str, Any]
TYPOGRAPHY = str.maketrans("−–‘’“”×\u00a0", "--''\"\"* ")
PASTED = "That is a result written out. Compute it from the lesson's data, so that it holds for any data."
ELSEWHERE = "That works on this data, but not on other data that it was tried on."


@dataclass(frozen=True)
class Raised:
    error: Exception

    @property
    def text(self) -> str:
        return f"{type(self.error).__name__}: {errors.message_of(self.error)}"


def attempt(expression: ast.expr, names: dict[str, Any]) -> Any:
    """The expression's value or its error. It works on copies, so it changes nothing."""
    used = {name: names[name] for name in workspace.read_names(expression) if name in names}
    code = compile(ast.Expression(expression), "<answer>", "eval")
    try:
        return eval(code, names | workspace.copied(used))
    except Exception as error:
        return Raised(error)


def denoised(value: Any, expression: ast.expr, names: dict[str, Any]) -> Any:
    """Zeros in place of rounding noise. Unlike a tiny value, noise does not survive a nudge to the data."""
    numbers = compare.numeric(value)
    if numbers is None or not 0 < np.abs(numbers).max(initial=0) < compare.FLOOR:
        return value
    data = {name: compare.numeric(names.get(name)) for name in workspace.read_names(expression)}
    floats = {name: array for name, array in data.items() if array is not None and array.dtype.kind == "f"}
    for nudge in (1 + 1e-9, 1 - 3e-9, 1 + 7e-9):
        if not compare.same(attempt(expression, names | {n: a * nudge for n, a in floats.items()}), value):
            return np.zeros_like(numbers)
    return value


def alike(first: Any, second: Any, sign: compare.Sign) -> bool:
    if isinstance(first, Raised) and isinstance(second, Raised):
        return first.text == second.text
    return not isinstance(first, Raised) and compare.same(first, second, sign)


def uses_data(expression: ast.expr, names: dict[str, Any]) -> bool:
    values = [names[name] for name in workspace.read_names(expression) if name in names]
    return any(
        not isinstance(value, ModuleType)
        and not (callable(value) and str(getattr(value, "__module__", "")).startswith(("numpy", "math")))
        for value in values
    )


@dataclass
class Blank:
    author: ast.expr
    student: ast.expr
    targets: set[str]
    sign: compare.Sign
    # The known mistakes, by their number in the lesson, that have behaved like the student's line so far.
    suspects: dict[int, ast.expr]
    problem: str | None = None
    reached: bool = False

    @property
    def differs(self) -> bool:
        return ast.dump(self.student) != ast.dump(self.author)

    def judge(self, names: dict[str, Any], hidden_data: bool) -> Any:
        """Returns the value to go on with: the author's after a wrong line, so the next is judged alone."""
        self.reached = True
        unbound = self.targets - workspace.read_names(self.author)
        names = {name: value for name, value in names.items() if name not in unbound}
        actual = attempt(self.student, names)
        self.suspects = {
            number: wrong
            for number, wrong in self.suspects.items()
            if alike(actual, attempt(wrong, names), self.sign)
        }
        expected = eval(compile(ast.Expression(self.author), "<lesson:code>", "eval"), names)
        if expected is None:
            raise Unproven("this line gives None", "add the missing `return`", line=self.author.lineno)
        if isinstance(actual, Raised):
            problem: str | None = self.explain(actual, unbound)
        elif uses_data(self.author, names) and not uses_data(self.student, names):
            problem = PASTED
        else:
            problem = compare.difference(actual, denoised(expected, self.author, names), self.sign)
        if problem and not self.problem:
            self.problem = f"{ELSEWHERE} {problem}" if hidden_data else problem
        return expected if self.problem else actual

    @staticmethod
    def explain(raised: Raised, unbound: set[str]) -> str:
        if isinstance(raised.error, NameError) and raised.error.name in unbound:
            return f"This line is where {raised.error.name} gets its value, so it cannot use it yet."
        return errors.in_brief(raised.error)

    def verdict(self) -> Json:
        if self.problem is None:
            return {"status": "right"}
        return {"status": "wrong", "message": self.problem, "mistake": next(iter(self.suspects), None)}


@dataclass
class Trial:
    setup: list[str]
    body: list[ast.stmt]
    blanks: list[Blank] = field(default_factory=list)
    hidden_data: bool = False
    judged: list[Blank] = field(default_factory=list)

    def judge(self, index: int) -> Any:
        caller = sys._getframe(1)
        self.judged.append(self.blanks[index])
        return self.blanks[index].judge(caller.f_globals | dict(caller.f_locals), self.hidden_data)

    def run(self, inputs: str, source: str) -> None:
        """A line with the right values can still break what follows, as a list does in place of an array."""
        self.judged.clear()
        try:
            self.run_statements(inputs, source)
        except Exception as error:
            own = [blank for blank in self.judged if not blank.problem and blank.differs]
            if not own:
                raise
            own[
                -1
            ].problem = f"The values are right, but the code after it cannot use them. {Raised(error).text}"
            self.run(inputs, source)

    def run_statements(self, inputs: str, source: str) -> None:
        workspace.begin(self.setup)
        workspace.execute(inputs, source)
        given = {name: workspace.NAMES[name] for name in workspace.bound_names(ast.parse(inputs))}
        workspace.NAMES["__blank__"] = self.judge
        self.hidden_data = bool(inputs)
        for statement in self.body:
            exec(workspace.compiled([statement], "code"), workspace.NAMES)
            read = workspace.read_names(statement)
            if "__blank__" not in read:
                for name in (workspace.bound_names(statement) - read) & given.keys():
                    workspace.NAMES[name] = given.pop(name)


def blank_statement(tree: ast.Module, line: int) -> ast.Assign:
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and node.lineno == node.end_lineno == line:
            return node
    raise Unproven(
        "a blank must be a whole assignment on one line", "write `name = value  # blank`", line=line
    )


def right_side(line: str, source: str) -> ast.expr:
    body = workspace.parse(line, source).body
    if len(body) != 1 or not isinstance(body[0], ast.Assign):
        raise Unproven("this mistake is not one assignment", "write `name = wrong value  # why`", source)
    return body[0].value


def tidy(answer: str, target: str) -> str:
    """Undoes a keyboard's typography, and drops the left-hand side if the student typed it again."""
    return re.sub(rf"^{re.escape(target)}\s*=(?!=)\s*", "", answer.translate(TYPOGRAPHY).strip())


def unreadable(answer: str) -> str | None:
    if not answer:
        return "This line is still empty."
    try:
        ast.parse(answer, mode="eval")
    except (SyntaxError, ValueError) as error:
        return f"Python cannot read this line yet: {errors.message_of(error)}."
    return None


def grade(setup: list[str], task: Json, answers: list[ast.expr]) -> list[Blank]:
    tree = workspace.parse(task["code"], "code")
    trial = Trial(setup, tree.body)
    for index, (blank, answer) in enumerate(zip(task["blanks"], answers, strict=True)):
        statement = blank_statement(tree, blank["line"])
        suspects = {
            number: right_side(mistake["code"], f"mistake{number}")
            for number, mistake in enumerate(task["mistakes"])
            if mistake["blank"] == index
        }
        targets = workspace.bound_names(statement)
        trial.blanks.append(Blank(statement.value, answer, targets, blank["sign"], suspects))
        call = ast.Call(ast.Name("__blank__", ast.Load()), [ast.Constant(index)], [])
        statement.value = ast.copy_location(call, statement.value)
    with output.capture(output.discard):
        trial.run("", "inputs")
        for number, inputs in enumerate(task["inputs"]):
            trial.run(inputs, f"inputs{number}")
    return trial.blanks


def check(setup: list[str], task: Json, answers: list[str], judged: bool = True) -> Json:
    """Runs the student's version for them to see and, if `judged`, grades each line."""
    answers = [tidy(answer, blank["target"]) for answer, blank in zip(answers, task["blanks"], strict=True)]
    problems = [unreadable(answer) for answer in answers]
    lines = task["code"].split("\n")
    for blank, answer in zip(task["blanks"], answers, strict=True):
        lines[blank["line"] - 1] = f"{blank['indent']}{blank['target']} = {answer}"
    if any(problems):
        # The finished lines above the first unfinished one still run.
        first = next(place for place, problem in enumerate(problems) if problem)
        gap = task["blanks"][first]
        above = cells.run(setup, "\n".join(lines[: gap["line"] - 1])) if first and not gap["indent"] else None
        return {"run": above, "blanks": [p and {"status": "unfinished", "message": p} for p in problems]}
    shown = cells.run(setup, "\n".join(lines))
    if not judged:
        return {"run": shown, "blanks": []}
    parsed = [ast.parse(answer, mode="eval").body for answer in answers]
    return {"run": shown, "blanks": [blank.verdict() for blank in grade(setup, task, parsed)]}


def prove(setup: list[str], task: Json) -> None:
    cells.prove(setup, task["code"], [], raises=False)
    tree = workspace.parse(task["code"], "code")
    solution = [blank_statement(tree, blank["line"]).value for blank in task["blanks"]]
    for blank, result in zip(task["blanks"], grade(setup, task, solution), strict=True):
        if not result.reached:
            raise Unproven("this blank never runs", "call the code that holds it", line=blank["line"])
        if result.problem:
            problem = "this line does not give the same value twice"
            raise Unproven(problem, "a blank must compute a repeatable value", line=blank["line"])
    for number, mistake in enumerate(task["mistakes"]):
        source, answers = f"mistake{number}", list(solution)
        answers[mistake["blank"]] = right_side(mistake["code"], source)
        verdict = grade(setup, task, answers)[mistake["blank"]].verdict()
        if verdict["status"] == "right":
            raise Unproven("this mistake passes", "add an `inputs` fence on which it goes wrong", source)
        if verdict["message"].startswith("NameError"):
            raise Unproven(f"this mistake fails by accident ({verdict['message']})", "fix the name", source)
        if verdict["mistake"] != number:
            raise Unproven("this mistake behaves just like an earlier one", "keep one of the two", source)
