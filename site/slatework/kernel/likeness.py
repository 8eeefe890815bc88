"""Reduces any value to plain data, so that what two runs of the same code made can be compared exactly."""

import copyreg
from collections.abc import Iterator
from contextlib import suppress
from types import CellType, FunctionType, GeneratorType, ModuleType
from typing import Any

import numpy as np

from .chance import global_generators
from .environment import is_course_function, is_course_module

# By name, since importing their modules would fetch them.
RANDOM = {"random.Random", "numpy.random._generator.Generator", "numpy.random.mtrand.RandomState"}


def is_generator(value: Any) -> bool:
    return f"{type(value).__module__}.{type(value).__name__}" in RANDOM


def own(names: Any) -> dict[str, Any]:
    return {name: value for name, value in names.items() if not name.startswith("__")}


def module_data(names: dict[str, Any]) -> dict[str, Any]:
    """A module may keep an unseeded generator for cells to draw on. What it has drawn already counts."""
    return {name: value for name, value in own(names).items() if not is_generator(value)}


def closure_of(function: FunctionType) -> list[Any]:
    return [cell.cell_contents for cell in function.__closure__ or () if cell != CellType()]


def parts(value: Any) -> Any:
    """What a value is made of, leaving out the insides of libraries."""
    match value:
        case dict():
            return [*value, *value.values()]
        case list() | tuple() | set() | frozenset():
            return value
        case np.ndarray() | np.generic():  # its bytes are addresses, or have padding
            return [value.tolist()]
        case ModuleType():
            return [module_data(vars(value))] if is_course_module(value) else []
        case type():
            in_lesson = value.__module__ == "__main__" or any(map(is_course_function, vars(value).values()))
            return [own(vars(value))] if in_lesson else []
        case FunctionType() if value.__module__ == "__main__" or is_course_function(value):
            shared = {} if value.__module__ == "__main__" else module_data(value.__globals__)
            return [value.__defaults__, value.__kwdefaults__, closure_of(value), shared]
        case GeneratorType(gi_frame=frame) if frame:
            return [dict(frame.f_locals)]
    # As for pickling: a way to make the value, its state, and its items.
    reduce = copyreg.dispatch_table.get(type(value))
    recipe = reduce(value) if reduce else value.__reduce_ex__(4)
    return [list(each) if isinstance(each, Iterator) else each for each in recipe[1:]]


def likeness(value: Any) -> list[Any]:
    found: list[Any] = []
    seen = global_generators()  # holds each value, so that its id is not used again
    waiting = [value]
    while waiting:
        item = waiting.pop()
        if item is None or isinstance(item, str | bytes | int):
            found.append(item)
        elif isinstance(item, float | complex):
            found.append(repr(item))  # nan equals nothing
        elif isinstance(item, np.ndarray | np.generic) and item.dtype.kind not in "OVT":
            found.append((item.shape, item.tobytes()))
        elif id(item) not in seen:
            seen[id(item)] = item
            found.append(type(item).__name__)
            with suppress(Exception):  # what cannot be pickled, such as an open file, fails in its own way
                waiting.extend(parts(item))
    return found
