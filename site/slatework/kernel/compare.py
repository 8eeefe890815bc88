"""Whether two values are the same answer, and if not, how they differ."""

from functools import partial
from typing import Any, Literal

import numpy as np

from . import noise
from .advice import GIVES_NONE, UNWRITTEN

Sign = Literal["columns", "rows"] | None

# At 1e-3, dividing by n in place of n - 1 would pass on a table of a few thousand rows.
RELATIVE = 1e-6
# A float may be this far from a whole number at most, or 2.0**32 would pass for 2**32 - 1.
NEARLY_WHOLE = 1e-3
# The most noise that any one number of a tuple may carry.
NOISE_IN_TUPLES = 1e-6
# The noise where everything should be exactly zero and there is no largest entry to go by.
FLOOR = 1e-12


def numeric(value: Any) -> Any:
    """The value as an array of numbers, or None if it is anything else."""
    try:
        array = np.asarray(value)
    except (TypeError, ValueError):
        return None
    if array.dtype.kind not in "biufc":
        return None
    # Which entries are masked is part of the answer, and what lies under the mask is not.
    masked = isinstance(value, np.ndarray) and np.any(getattr(value, "mask", False))
    return np.where(value.mask, np.nan, array) if masked else array * 1


def close(actual: Any, expected: Any, sign: Sign) -> bool:
    if actual.shape != expected.shape:
        return False
    if np.array_equal(actual, expected):
        return True
    if actual.dtype.kind in "iu" and expected.dtype.kind in "iu":
        agree: Any = np.equal  # isclose would round those past 2**53
    else:
        allowed = noise.allowance(actual, expected) if noise.largest(expected) else FLOOR
        share = RELATIVE
        if expected.dtype.kind in "iu":
            share, allowed = noise.MOST, np.minimum(allowed + RELATIVE * np.abs(expected), NEARLY_WHOLE)
        agree = partial(np.isclose, rtol=share, atol=allowed, equal_nan=True)
    axis = None if expected.ndim < 2 else (-2 if sign == "columns" else -1)
    fits = [agree(flip * actual, expected).all(axis=axis) for flip in ((1, -1) if sign else (1,))]
    return bool(np.any(fits, axis=0).all())


def is_group(value: Any) -> bool:
    """Several results returned together, like those of `eigh`."""
    return isinstance(value, tuple) and any(isinstance(item, np.ndarray) for item in value)


def difference(actual: Any, expected: Any, sign: Sign = None) -> str | None:
    """None if the values agree, otherwise a sentence that does not give the answer away."""
    if is_group(expected):
        if not isinstance(actual, tuple | list) or len(actual) != len(expected):
            return f"It should give {len(expected)} results together."
        for place, (mine, theirs) in enumerate(zip(actual, expected, strict=True), start=1):
            # Only vectors stored as rows or columns may flip, never the eigenvalues beside them.
            if found := difference(mine, theirs, sign if np.ndim(theirs) > 1 else None):
                return f"Result {place} of {len(expected)} is off. {found}"
        return None
    mine, theirs = numeric(actual), numeric(expected)
    if actual is ... and expected is not ...:
        return UNWRITTEN
    if theirs is None:
        return None if plainly_equal(actual, expected) else "It gives a different value."
    if actual is None:
        return f"It gives None, where {shaped(theirs)} is needed. {GIVES_NONE}"
    if mine is None:
        return f"It gives a {type(actual).__name__}, where {shaped(theirs)} is needed."
    with np.errstate(all="ignore"):
        # The numbers of a tuple may be of different things, so a large one must not excuse a small one.
        if isinstance(expected, tuple) and theirs.ndim == 1 and mine.shape == theirs.shape:
            pair = (np.abs(mine), np.abs(theirs)) if sign else (mine, theirs)
            fits = np.isclose(*pair, rtol=RELATIVE, atol=NOISE_IN_TUPLES, equal_nan=True)
            if fits.any() and not fits.all():
                return f"Result {fits.argmin() + 1} of {len(fits)} is off."
        return None if close(mine, theirs, sign) else explain(mine, theirs, sign)


def same(actual: Any, expected: Any, sign: Sign = None) -> bool:
    return difference(actual, expected, sign) is None


def plainly_equal(actual: Any, expected: Any) -> bool:
    if isinstance(actual, dict) and isinstance(expected, dict):
        return actual.keys() == expected.keys() and all(same(actual[k], expected[k]) for k in expected)
    if isinstance(actual, list | tuple) and isinstance(expected, list | tuple):
        return len(actual) == len(expected) and all(map(same, actual, expected))
    fields = [each.dtype.names if isinstance(each, np.ndarray) else None for each in (actual, expected)]
    if fields[0] and fields[0] == fields[1]:
        return all(same(actual[field], expected[field]) for field in fields[0])
    if isinstance(actual, np.ndarray) or isinstance(expected, np.ndarray):
        return np.array_equal(actual, expected)
    return bool(actual == expected)


def shaped(array: Any) -> str:
    return f"shape {array.shape}" if array.ndim else "a single number"


def explain(mine: Any, theirs: Any, sign: Sign) -> str:
    if mine.shape != theirs.shape:
        return f"It gives {shaped(mine)}, where {shaped(theirs)} is needed."
    if not np.isfinite(mine).all() and np.isfinite(theirs).all():
        return "It holds nan or inf, which usually comes from dividing by zero."
    if close(-mine, theirs, None):
        return "The size is right but the sign is reversed."
    if not mine.ndim:
        return "It gives a different number."
    if mine.ndim == 2 and close(mine.T, theirs, sign):
        return "The values are right, but rows and columns are swapped."
    if close(np.abs(mine), np.abs(theirs), None):
        return "The sizes are right, but some signs are not."
    peak = np.abs(theirs).argmax()
    factor = (mine.flat[peak] / theirs.flat[peak]).real
    if factor and mine.size > 1 and close(mine / factor, theirs, None):
        return f"The pattern is right, but every value is {factor:.6g} times what it should be."
    return f"The shape {mine.shape} is right, but the values are not."
