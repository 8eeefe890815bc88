"""Plain sentences for the errors that students meet most."""

import re
import sys
import traceback
from collections.abc import Callable
from types import ModuleType

import numpy as np

from .environment import is_course_module
from .workspace import NAMES

AVAILABLE = "You can import NumPy, plotly.graph_objects and Python's standard library."
INSTEAD = {
    "pandas": "Keep tables in NumPy arrays; np.loadtxt and the csv module read files.",
    "matplotlib": "Draw with Plotly instead: go.Figure(go.Scatter(x=x, y=y)) as the last line.",
    "scipy": "np.linalg has the usual decompositions and solvers.",
}
GIVES_NONE = "A function with no return statement gives None, and so does .sort()."
UNWRITTEN = "A ... is still standing in for code that you need to write."
TOO_BIG = "That needs more memory than a browser tab has. Check the shapes, or try a smaller array."


def counted(number: str, noun: str, plural: str) -> str:
    return f"{number} {noun if number == '1' else plural}"


def no_such_axis(axis: str, dimensions: str) -> str:
    meaning = {
        "1": "its only axis is axis=0",
        "2": "use axis=0 for one result per column, or axis=1 for one per row",
    }.get(dimensions, "axes are counted from 0")
    return f"There is no axis {axis}: this array has {counted(dimensions, 'axis', 'axes')}, so {meaning}."


def no_broadcast(left: str, right: str) -> str:
    left, right = (re.sub(r",(?=\d)", ", ", shape) for shape in (left, right))
    return (
        f"The shapes {left} and {right} do not fit together. NumPy lines shapes up from the right, and "
        "each pair of sizes must be equal or 1. Check the axis that you reduced, and use @ rather than * "
        "for a matrix product."
    )


def no_product(columns: str, rows: str) -> str:
    return (
        f"In a matrix product the inner sizes must match, but the left side has "
        f"{counted(columns, 'column', 'columns')} and the right side has {counted(rows, 'row', 'rows')}. "
        "Print both shapes: one side may need .T, or the order may be swapped."
    )


RULES: list[tuple[str, Callable[..., str]]] = [
    (r"could not be broadcast together with shapes (\(.*?\)) (\(.*?\))", no_broadcast),
    (r"matmul: .*\(size (\d+) is different from (\d+)\)", lambda rows, columns: no_product(columns, rows)),
    (r"not aligned: (\d+) \(dim \d+\) != (\d+)", no_product),
    (r"axis (-?\d+) is out of bounds for array of dimension (\d+)", no_such_axis),
    (
        r"index (-?\d+) is out of bounds for axis (\d+) with size (\d+)",
        lambda index, axis, size: f"Counting starts at 0, so axis {axis} ends at index {int(size) - 1}.",
    ),
    (
        r"array is (\d+)-dimensional, but (\d+) were indexed",
        lambda has, used: f"This array has {counted(has, 'axis', 'axes')}, and you gave {used} indices.",
    ),
    (
        r"cannot reshape array of size (\d+)",
        lambda size: f"Reshaping keeps every value, so the new sizes must multiply to {size}.",
    ),
    (r"must be square", lambda: "This needs a square matrix. Print the shape of the one that you gave."),
    (
        r"truth value of an array",
        lambda: (
            "Python needed one yes or no here, and an array gives one per entry. Use its own .max() and "
            ".min() rather than max and min, and np.allclose(a, b), .all() or .any() in a test."
        ),
    ),
    (
        r"'(?:tuple|numpy.ndarray)' object is not callable",
        lambda: "Round brackets call a function. .shape and .T need none, and indexing uses square ones.",
    ),
    (r"ufunc 'bitwise_xor'|operand type\(s\) for \^", lambda: "In Python a power is written **, not ^."),
    (
        r"'(?:builtin_function_or_method|function|method)'",
        lambda: "A function has to be called: write .max(), not .max.",
    ),
    (r"inhomogeneous shape", lambda: "Every row of an array must have the same length."),
    (r"'NoneType'", lambda: f"Something here is None. {GIVES_NONE}"),
    (r"'ellipsis'", lambda: UNWRITTEN),
    (r"array is too big|Maximum allowed dimension", lambda: TOO_BIG),
    (r"Pandas installation is required", lambda: f"pandas is not available here. {AVAILABLE}"),
]


def missing_module(error: ImportError) -> str:
    package = (error.name or "").partition(".")[0]
    if is_course_module(module := sys.modules.get(package)) and module and module.__doc__:
        return " ".join(module.__doc__.split("\n\n")[0].split())
    if not isinstance(error, ModuleNotFoundError):
        return ""
    return f"{error.name} is not available here. {AVAILABLE} {INSTEAD.get(package, '')}".strip()


def near_name(error: BaseException) -> str:
    """Python's own "Did you mean", which it adds only when it prints a traceback."""
    text = "".join(traceback.TracebackException.from_exception(error).format_exception_only())
    match = re.search(r"Did you .*", text)
    return match[0] if match else ""


def unknown_name(name: str, error: NameError) -> str:
    for prefix, module in (("np", np), ("np.linalg", np.linalg)):
        if len(name) > 2 and name in module.__all__:
            return f"`{name}` is not defined. NumPy's is `{prefix}.{name}`."
    # Among names as short as V and Vt, a near miss is as likely to mislead as to help.
    if len(name) > 2 and (near := near_name(error)):
        return f"`{name}` is not defined. {near}"
    known = [
        f"`{each}`" for each, value in NAMES.items() if each[0] != "_" and not isinstance(value, ModuleType)
    ]
    return f"`{name}` is not defined. Each run starts afresh" + (
        f", and has {', '.join(known[-12:])}." if known else "."
    )


def advise(error: BaseException) -> str:
    for pattern, sentence in RULES:
        if match := re.search(pattern, str(error)):
            return sentence(*match.groups())
    match error:
        case ImportError():
            return missing_module(error)
        case SyntaxError(text=str(text)) if text.lstrip().startswith(("%", "!", ">>>")):
            return "This is plain Python, so leave out a notebook's % and ! lines and a console's >>>."
        case FileNotFoundError():
            return "The course's files are opened as data/NAME."
        case MemoryError():
            return TOO_BIG
        case RecursionError():
            return "A function kept calling itself. It needs a case in which it returns without doing so."
        case SystemExit():
            return "The code asked Python to exit, so the run ended there."
        case NameError(name=str(name)) if not isinstance(error, UnboundLocalError):
            return unknown_name(name, error)
        case AttributeError():
            return near_name(error)
    return ""
