"""Grades an exercise by running its hidden checks against the student's code."""

import ast
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from . import cells, compare, errors, output, workspace
from .errors import Unproven
from .names import bound_names
from .symptoms import symptom_of
from .trials import ELSEWHERE
from .workspace import Earlier

Json = dict[str, Any]
CHANGED = (
    "Your code changed `{}`, which it was given. Put the result in a new array, and leave that as it is."
)
INHERITED = "The model solution fails too after your code from an earlier exercise, so look there first."


def unlike_array(actual: Any, expected: Any) -> str | None:
    """Why numbers could not stand in for a NumPy array like the one expected, whatever their values."""
    if not np.ndim(expected) or compare.numeric(actual) is None:
        return None
    if type(actual) is not np.ndarray:
        return f"It gives a `{type(actual).__name__}`, where a NumPy array is needed. `np.array` makes one."
    if np.iscomplexobj(actual) and not np.iscomplexobj(expected):
        return "It gives complex numbers, as `np.linalg.eig` does. Take `.real`, or use `eigh`."
    return None


def expect(
    actual: Any, expected: Any, message: str = "", up_to_sign: compare.Sign = None, strict: bool = False
) -> None:
    """For `check` fences: fails with `message` and how the two values differ."""
    unusable = unlike_array(actual, expected) if strict else None
    if problem := unusable or compare.difference(actual, expected, up_to_sign):
        raise AssertionError(f"{message} {problem}".strip())


class Watch(ast.NodeTransformer):
    """Records the operands of calls and comparisons, which is how a known mistake is recognised."""

    def visit_Call(self, node: ast.Call) -> ast.Call:
        self.generic_visit(node)
        node.args = [arg if isinstance(arg, ast.Starred) else self.watched(arg) for arg in node.args]
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.Compare:
        self.generic_visit(node)
        node.left = self.watched(node.left)
        node.comparators = [self.watched(operand) for operand in node.comparators]
        return node

    @staticmethod
    def watched(node: ast.expr) -> ast.expr:
        return ast.copy_location(ast.Call(ast.Name("__seen__", ast.Load()), [node], []), node)


@dataclass
class Failure:
    error: Exception
    data_set: int
    # The numbers that the failing statement of the check handled.
    seen: list[Any] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.symptom = None if isinstance(self.error, AssertionError) else symptom_of(self.error)

    def resembles(self, other: "Failure") -> bool:
        if (self.data_set, type(self.error)) != (other.data_set, type(other.error)):
            return False
        if self.symptom and other.symptom:
            return self.symptom.resembles(other.symptom)
        return self.check_line() == other.check_line() and (
            len(self.seen) == len(other.seen)
            and all(
                compare.same(mine, theirs, "rows") or compare.same(mine, theirs, "columns")
                for mine, theirs in zip(self.seen, other.seen, strict=True)
            )
        )

    def check_line(self) -> list[int]:
        return [frame["line"] for frame in errors.lesson_frames(self.error) if frame["source"] == "check"]

    def message(self) -> str:
        if isinstance(self.error, AssertionError):
            return errors.message_of(self.error) or "The result is not what it should be yet."
        own = [frame for frame in errors.lesson_frames(self.error) if frame["source"] == "code"]
        place = f"Line {own[-1]['line']} of your code" if own else "Trying your code"
        return f"{place} raised {errors.in_brief(self.error)}"


def run_on_other_data(code: str, excused: list[Exception]) -> None:
    """A student's own test lines were written for the data that they can see, so they may fail here."""
    for statement in workspace.parse(code, "code").body:
        try:
            exec(workspace.compiled([statement], "code"), workspace.NAMES)
        except Exception as error:
            excused.append(error)


def try_once(setup: list[str], earlier: Earlier, task: Json, code: Json, data_set: int) -> Failure | set[str]:
    """The failure, or else the names of the lesson's values that were changed in place."""
    workspace.begin(setup, earlier)
    if data_set:
        workspace.execute(task["inputs"][data_set - 1], f"inputs{data_set - 1}")
    wanted = bound_names(ast.parse("\n".join(each["solution"] for each in [*earlier, task])))
    # The check gets its own copy of the lesson's values, whatever the student's code does to them.
    given = workspace.copied({name: value for name, value in workspace.NAMES.items() if name not in wanted})
    before = workspace.copied(
        {n: value for n, value in given.items() if isinstance(value, np.ndarray | list)}
    )
    seen: list[Any] = []

    def see(value: Any) -> Any:
        if (numbers := compare.numeric(value)) is not None:
            seen.append(numbers)
        return value

    statements = Watch().visit(workspace.parse(task["check"], "check")).body
    excused: list[Exception] = []
    try:
        for source, text in code.items():
            if data_set and source == "code":
                run_on_other_data(text, excused)
            else:
                workspace.execute(text, source)
        names = workspace.NAMES | given | {"expect": expect, "__seen__": see}
        for statement in statements:
            seen.clear()
            exec(workspace.compiled([statement], "check"), names)
    except Exception as error:
        return Failure(excused[0] if excused and isinstance(error, NameError) else error, data_set, seen)
    return {name for name, value in before.items() if not compare.same(given[name], value)}


def first_failure(setup: list[str], earlier: Earlier, task: Json, code: Json) -> Failure | None:
    with output.capture(output.discard):
        for data_set in range(len(task["inputs"]) + 1):
            outcome = try_once(setup, earlier, task, code, data_set)
            if isinstance(outcome, Failure):
                return outcome
            # Code that changes the data also changes what the check expects, so its pass proves nothing.
            allowed = outcome and try_once(setup, earlier, task, {"solution": task["solution"]}, data_set)
            if isinstance(allowed, set) and (changed := outcome - allowed):
                return Failure(AssertionError(CHANGED.format(min(changed))), data_set)
    return None


def mistake_failure(setup: list[str], earlier: Earlier, task: Json, number: int) -> Failure | None:
    """A mistake runs after the solution, so it need only redefine the part that is wrong."""
    code = {"solution": task["solution"], f"mistake{number}": task["mistakes"][number]["code"]}
    return first_failure(setup, earlier, task, code)


def known_mistake(setup: list[str], earlier: Earlier, task: Json, failure: Failure) -> int | None:
    for number in range(len(task["mistakes"])):
        if (known := mistake_failure(setup, earlier, task, number)) and failure.resembles(known):
            return number
    return None


def check(setup: list[str], earlier: Earlier, task: Json, code: str) -> Json:
    shown = cells.run(setup, code, earlier)
    if shown["error"] and shown["error"]["type"] in ("SyntaxError", "IndentationError", "TabError"):
        return {"run": shown, "status": "unfinished", "message": "Python cannot read this code yet."}
    failure = first_failure(setup, earlier, task, {"code": code})
    if failure is None:
        return {"run": shown, "status": "right"}
    message = f"{ELSEWHERE if failure.data_set else ''} {failure.message()}".strip()
    if any("own" in each for each in earlier) and first_failure(
        setup, earlier, task, {"solution": task["solution"]}
    ):
        return {"run": shown, "status": "wrong", "message": f"{message} {INHERITED}"}
    mistake = known_mistake(setup, earlier, task, failure)
    return {"run": shown, "status": "wrong", "message": message, "mistake": mistake}


def prove(setup: list[str], earlier: Earlier, task: Json, starter: str) -> None:
    if failure := first_failure(setup, earlier, task, {"solution": task["solution"]}):
        if not isinstance(failure.error, AssertionError):
            raise failure.error
        problem = f"the solution fails this check ({failure.message()})"
        raise Unproven(problem, "correct the solution or the check", "check", failure.check_line()[-1])
    if first_failure(setup, earlier, task, {"starter": starter}) is None:
        raise Unproven("the starter already passes", "add a check that it fails", "starter")
    for number in range(len(task["mistakes"])):
        source = f"mistake{number}"
        failure = mistake_failure(setup, earlier, task, number)
        if failure is None:
            raise Unproven("this mistake passes", "add a check or an `inputs` fence that it fails", source)
        if isinstance(failure.error, NameError | SyntaxError):
            raise failure.error
        if known_mistake(setup, earlier, task, failure) != number:
            raise Unproven("this mistake behaves just like an earlier one", "keep one of the two", source)
