"""The namespace that lesson code runs in.

Setup runs once and its values are kept aside. Every run refills the one namespace with copies of
them, so no run can spoil another, and functions from setup see the current run's names.
"""

import ast
import copy
import linecache
import os
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from types import CodeType, ModuleType
from typing import Any

import numpy as np

from . import chance, output
from .names import tried_out

MAIN = ModuleType("__main__")
NAMES: dict[str, Any] = vars(MAIN)
# The exercises that a run continues. Each has its "solution", and any passing code of the student's "own".
Earlier = Sequence[dict[str, str]]


@dataclass(frozen=True)
class Snapshot:
    names: dict[str, Any]
    print_options: Any
    float_errors: Any
    folder: str
    random_states: dict[str, Any]


def register(code: str, source: str) -> str:
    """Gives code a file name under which tracebacks find its lines."""
    filename = f"<lesson:{source}>"
    linecache.cache[filename] = (len(code), None, code.splitlines(keepends=True), filename)
    return filename


def parse(code: str, source: str) -> ast.Module:
    return ast.parse(code, register(code, source))


def compiled(statements: Sequence[ast.stmt], source: str) -> CodeType:
    module = ast.fix_missing_locations(ast.Module(list(statements), []))
    return compile(module, f"<lesson:{source}>", "exec")


def execute(code: str, source: str) -> Any:
    """Runs code in the namespace and returns the value of its last line, if that is an expression."""
    body = parse(code, source).body
    if not (body and isinstance(body[-1], ast.Expr)):
        return exec(compiled(body, source), NAMES)
    exec(compiled(body[:-1], source), NAMES)
    return eval(compile(ast.Expression(body[-1].value), f"<lesson:{source}>", "eval"), NAMES)


@chance.unwatched()
def copied(names: dict[str, Any]) -> dict[str, Any]:
    memo = chance.global_generators()  # which are therefore not copied
    result = {}
    for name, value in names.items():
        try:
            result[name] = value if name.startswith("__") else copy.deepcopy(value, memo)
        except TypeError:  # modules, open files and generators cannot be copied
            result[name] = value
    return result


def take_snapshot() -> Snapshot:
    states = chance.seeded_states()
    return Snapshot(dict(NAMES), np.get_printoptions(), np.geterr(), os.getcwd(), states)  # noqa: PTH109


def restore(snapshot: Snapshot) -> None:
    NAMES.clear()
    NAMES.update(copied(snapshot.names))
    np.set_printoptions(**snapshot.print_options)
    np.seterr(**snapshot.float_errors)
    os.chdir(snapshot.folder)
    chance.restore(snapshot.random_states)


EMPTY = take_snapshot()


def run_setup(setup: tuple[str, ...]) -> Snapshot:
    """Runs the last fence of `setup` on top of the ones before it."""
    if not setup:
        return EMPTY
    restore(after_setup(setup[:-1]))
    with output.capture(output.discard):
        execute(setup[-1], f"setup{len(setup) - 1}")
    return take_snapshot()


after_setup = lru_cache(maxsize=32)(run_setup)


def begin(setup: Sequence[str], earlier: Earlier = ()) -> None:
    """Starts a run from a copy of the setup's values, then the exercises that it continues."""
    restore(after_setup(tuple(setup)))
    for index, exercise in enumerate(earlier):
        code = exercise.get("own", exercise["solution"])
        kept = copied(tried_out(ast.parse(code), ast.parse(exercise["solution"]), NAMES))
        with output.capture(output.discard):
            execute(code, f"earlier{index}")
        NAMES.update(kept)


@lru_cache(maxsize=8)
def after_definitions(setup: tuple[str, ...], code: str, provided: tuple[tuple[str, Any], ...]) -> Snapshot:
    begin(setup)
    NAMES.update(dict(provided) | NAMES)
    with output.capture(output.discard):
        execute(code, "code")
    return take_snapshot()


def resume(setup: Sequence[str], code: str, provided: dict[str, Any] | None = None) -> None:
    """Starts a frame of a live picture from a copy of what its code defines, which runs only once."""
    restore(after_definitions(tuple(setup), code, tuple((provided or {}).items())))
    register(code, "code")


def forget_setups() -> None:
    after_setup.cache_clear()
    after_definitions.cache_clear()
