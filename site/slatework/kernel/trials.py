"""Judges `# blank` lines by what they compute.

The lesson's code runs with each blank's right-hand side replaced by a call to `Trial.judge`, which
evaluates the author's line, the student's line and the known mistakes on the same earlier values.
"""

import ast
import sys
from dataclasses import dataclass, field
from types import ModuleType
from typing import Any

import numpy as np

from . import compare, errors, workspace
from .errors import Unproven
from .names import bound_names, read_names
from .symptoms import Symptom, symptom_of

PASTED = "That is a result written out. Compute it from the lesson's data, so that it holds for any data."
ELSEWHERE = "That works on this data, but not on other data that it was tried on."
UNUSABLE = "The values are right, but the code after it cannot use them."


@dataclass(frozen=True)
class Raised:
    error: Exception
    symptom: Symptom


def attempt(expression: ast.expr, names: dict[str, Any]) -> Any:
    """The expression's value or its error. It works on copies, so it changes nothing."""
    used = {name: names[name] for name in read_names(expression) if name in names}
    text = ast.unparse(expression)
    code = compile(text, workspace.register(text, "answer"), "eval")
    try:
        return eval(code, names | workspace.copied(used))
    except Exception as error:
        return Raised(error, symptom_of(error))


def denoised(actual: Any, expected: Any, author: ast.expr, names: dict[str, Any]) -> tuple[Any, Any]:
    """Both values with zeros in place of rounding noise, if the author's is nothing but that."""
    data = {name: compare.numeric(names.get(name)) for name in read_names(author)}
    floats = {name: array for name, array in data.items() if array is not None and array.dtype.kind == "f"}
    noise = compare.FLOOR * max([1, *(np.abs(array[np.isfinite(array)]).sum() for array in floats.values())])
    mine, theirs = compare.numeric(actual), compare.numeric(expected)
    if (
        mine is None
        or theirs is None
        or theirs.dtype.kind != "f"
        or not np.abs(theirs).max(initial=0) < noise
    ):
        return actual, expected
    # Unlike a tiny value, noise does not survive a nudge to the data.
    nudged = (names | {n: a * nudge for n, a in floats.items()} for nudge in (1 + 1e-9, 1 - 3e-9, 1 + 7e-9))
    if theirs.any() and all(compare.same(attempt(author, each), expected) for each in nudged):
        return actual, expected
    return np.where(np.abs(mine) < noise, 0, mine), np.zeros_like(theirs)


def alike(first: Any, second: Any, sign: compare.Sign) -> bool:
    if isinstance(first, Raised) and isinstance(second, Raised):
        return first.symptom.resembles(second.symptom)
    return not isinstance(first, Raised) and compare.same(first, second, sign)


def uses_data(expression: ast.expr, names: dict[str, Any]) -> bool:
    values = [names[name] for name in read_names(expression) if name in names]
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
    gives_array: bool = False

    @property
    def differs(self) -> bool:
        return ast.dump(self.student) != ast.dump(self.author)

    def judge(self, names: dict[str, Any], arrays: dict[str, Any], hidden_data: bool) -> Any:
        """Returns the value to go on with: the author's after a wrong line, so the next is judged alone."""
        self.reached = True
        unbound = self.targets - read_names(self.author)
        names = {name: value for name, value in names.items() if name not in unbound}
        actual = attempt(self.student, names)
        names |= {name: array for name, array in arrays.items() if name in names}
        self.suspects = {
            number: wrong
            for number, wrong in self.suspects.items()
            if alike(actual, attempt(wrong, names), self.sign)
        }
        expected = eval(compile(ast.Expression(self.author), "<lesson:code>", "eval"), names)
        self.gives_array = isinstance(expected, np.ndarray) and len(self.targets) == 1
        if expected is None:
            raise Unproven("this line gives None", "add the missing `return`", line=self.author.lineno)
        if isinstance(actual, Raised):
            problem: str | None = self.explain(actual, unbound)
        elif uses_data(self.author, names) and not uses_data(self.student, names):
            problem = PASTED
        else:
            problem = compare.difference(*denoised(actual, expected, self.author, names), self.sign)
        if problem and not self.problem:
            self.problem = f"{ELSEWHERE} {problem}" if hidden_data else problem
        return expected if self.problem else actual

    @staticmethod
    def explain(raised: Raised, unbound: set[str]) -> str:
        if isinstance(raised.error, NameError) and raised.error.name in unbound:
            return f"This line is where {raised.error.name} gets its value, so it cannot use it yet."
        return errors.in_brief(raised.error)

    def verdict(self) -> dict[str, Any]:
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
        names = caller.f_globals | dict(caller.f_locals)
        # The author's lines need an array where they made one, even if the student's made a list.
        made = {name for blank in self.judged if blank.gives_array for name in blank.targets}
        arrays = {name: np.asarray(names[name]) for name in made if isinstance(names.get(name), list | tuple)}
        return self.blanks[index].judge(names, arrays, self.hidden_data)

    def run(self, inputs: str, source: str) -> None:
        """A line with the right values can still break what follows, as a list does in place of an array."""
        self.judged.clear()
        try:
            self.run_statements(inputs, source)
        except Exception as error:
            own = [blank for blank in self.judged if not blank.problem and blank.differs]
            if not own:
                raise
            own[-1].problem = f"{UNUSABLE} {type(error).__name__}: {errors.message_of(error)}"
            self.run(inputs, source)

    def run_statements(self, inputs: str, source: str) -> None:
        workspace.begin(self.setup)
        workspace.execute(inputs, source)
        given = {name: workspace.NAMES[name] for name in bound_names(ast.parse(inputs))}
        workspace.NAMES["__blank__"] = self.judge
        self.hidden_data = bool(inputs)
        for statement in self.body:
            exec(workspace.compiled([statement], "code"), workspace.NAMES)
            read = read_names(statement)
            if "__blank__" not in read:
                for name in (bound_names(statement) - read) & given.keys():
                    workspace.NAMES[name] = given.pop(name)
