"""Runs unchanged under the desktop's Python and in the kernel, so that the two can be compared."""

import warnings

import numpy as np

DATA = """
import math
import numpy as np
price = np.array([250000, 310000, 420000])
small = np.array([2, 0, 1, 1])
square = np.array([[70000, 3], [5, 90000]])
many = MANY
narrow = np.array([250000, 2, 2], dtype=np.int32)
reals = np.array([0.5, 2.5, 1.5, 2.5])
np.random.seed(5)
rng = np.random.default_rng(5)
"""
COMPILED, MANY = compile(DATA, "data", "exec"), np.arange(100000)
ARGUMENTS = [
    *("3", "price", "[2, 0, 1]", "square", "narrow", "reals", "small > 0", "3, 2", "small, 1", "square, 1"),
    *("square, axis=0", "small, small", "reals, small", "[3, 1], [2, 1]", "square, square"),
    *("narrow, narrow", "small, small, small", "reals, small, 0", "3, 0.5, 2", "small + 1, 0.5"),
    *("3, [0.5, 0.5]", "0.5, 2", "3, 4, 2, 2", "['ab', 'b'], 'b'"),
]
# These read files or memory that was never set, change settings, or describe the machine.
NOT_COMPARED = (
    *("empty", "ndarray", "recarray", "save", "load", "from", "genfromtxt", "memmap", "tofile", "dump"),
    *("set", "seed", "show", "test", "info", "get", "print", "errstate", "resize", "nditer", "nested_iters"),
    *("long", "ulong", "clongdouble", "intp", "uintp", "float96", "float128", "complex256", "tomaxint"),
    *("masked_all", "chararray", "spawn", "Seed", "default_rng", "Random", "MT", "PCG", "Philox", "SFC"),
    # These differ by NumPy's version, or promise no order and no value for 1 // 0.
    *("partition", "argpartition", "unique_values", "reciprocal", "cross", "row_stack", "eig"),
)


def outcome(code, describe=repr):
    names = {"MANY": MANY}
    exec(COMPILED, names)
    *statements, last = code.split("; ")
    with warnings.catch_warnings(action="ignore"):
        try:
            exec("\n".join(statements), names)
            return describe(eval(last, names))
        except Exception as error:
            return f"raises {type(error).__name__}"


def whole_numbers(value):
    """The integers in a result, with their types. Floats may differ in their last digits."""
    if isinstance(value, tuple | list):
        return [whole_numbers(item) for item in value]
    if isinstance(value, np.ndarray | np.generic):
        return [str(value.dtype), value.ravel()[:9].tolist() if value.dtype.kind in "iu" else None]
    return "other"


def calls(owner):
    thing = outcome(owner, lambda value: value)
    names = [name for name in dir(thing) if not name.startswith(("_", *NOT_COMPARED))]
    return [f"{owner}.{name}({each})" for name in names for each in ["", *ARGUMENTS]]
