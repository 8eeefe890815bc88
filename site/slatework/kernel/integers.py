"""Gives NumPy the 64-bit integers that it has on a desktop, so that only an int32 which was asked for wraps.

`engine/bundle/default_integer.py` sets the default integer. That leaves the functions which answer in the
32-bit type of an index, such as `argsort`, and a few which take no other.
"""

from typing import Any

import numpy as np

from .patching import Function, replace

INDEX, WIDE, ZERO = np.dtype(np.intp), np.dtype(np.int64), np.int64(0)
# What NumPy's own functions pass on for an option that they were not given.
UNSET = vars(np)["_NoValue"]
LONG_MOST = 2**31 - 1
NARROW_DRAW = "this function draws only 32-bit numbers here. Draw from `np.random.default_rng(seed)` instead"

FUNCTIONS = "count_nonzero lexsort ravel_multi_index unravel_index"
STRING_FUNCTIONS = "str_len count find rfind index rindex"
OLD_DRAWS = "geometric hypergeometric logseries multinomial negative_binomial poisson random_integers"


def wide(value: Any) -> Any:
    if getattr(value, "dtype", None) is INDEX:
        return value.astype(WIDE) if value.ndim else ZERO + value
    return tuple(map(wide, value)) if type(value) is tuple else value


def narrow(value: Any) -> Any:
    """Fails on a number that does not fit."""
    return value.astype(INDEX, casting="same_value") if getattr(value, "dtype", None) is WIDE else value


def widening(function: Function) -> Function:
    return lambda *arguments, **options: wide(function(*arguments, **options))


def ordering(method: Function) -> Function:
    return lambda *arguments, **options: method(*arguments, **options).astype(WIDE)


def bincount(function: Function) -> Function:
    def call(x: Any, /, weights: Any = None, minlength: int = 0) -> Any:
        counts = function(x, weights, minlength)
        return counts.astype(WIDE) if weights is None else wide(counts)

    return call


def direct(function: Function) -> Function:
    """Goes straight to a plain array's method, which wins back the time that widening takes."""
    method = getattr(np.ndarray, function.__name__)
    return lambda a, *rest, **options: (method if type(a) is np.ndarray else function)(a, *rest, **options)


def position(method: Function) -> Function:
    def call(self: Any, axis: Any = None, out: Any = None, keepdims: Any = UNSET) -> Any:
        keepdims = keepdims is not UNSET and keepdims
        if axis is None and out is None and not keepdims:
            return ZERO + method(self)
        found = method(self, axis, keepdims=keepdims).astype(WIDE)
        if out is None:
            return found
        np.copyto(out, found)
        return out

    return call


def where(function: Function) -> Function:
    return lambda condition, *choices: function(condition, *choices) if choices else wide(function(condition))


def counts_after_values(function: Function) -> Function:
    def call(*arguments: Any, **options: Any) -> Any:
        result = function(*arguments, **options)
        return (result[0], *wide(result[1:])) if type(result) is tuple else result

    return call


def counts_before_edges(function: Function) -> Function:
    def call(*arguments: Any, **options: Any) -> Any:
        counts, edges = function(*arguments, **options)
        return wide(counts), edges

    return call


def reduceat(method: Function) -> Function:
    return lambda self, array, indices, *rest, **options: method(
        self, array, narrow(indices), *rest, **options
    )


def randint(method: Function) -> Function:
    def call(self: Any, low: Any, high: Any = None, size: Any = None, dtype: Any = int) -> Any:
        if dtype is not int:
            return method(self, low, high, size, dtype)
        drawn = method(self, low, high, size, WIDE)
        return drawn if drawn.ndim else int(drawn)

    return call


def old_draw(method: Function) -> Function:
    """Fails where the C long that it draws in is too small, which clips a draw or refuses a parameter."""

    def call(*arguments: Any, **options: Any) -> Any:
        try:
            drawn = method(*arguments, **options)
        except ValueError as error:
            if "too large" in str(error) or "same_value" in str(error):
                raise OverflowError(NARROW_DRAW) from None
            raise
        if drawn == LONG_MOST if type(drawn) is int else drawn.max(initial=0) == LONG_MOST:
            raise OverflowError(NARROW_DRAW)
        return wide(drawn)

    return call


def binomial(method: Function) -> Function:
    return old_draw(lambda self, n, p, size=None: method(self, narrow(np.asarray(n)), p, size))


def zipf(method: Function) -> Function:
    def call(self: Any, a: Any, size: Any = None) -> Any:
        # It draws again in place of a number that does not fit. Below 1.5, over 1 in 60,000 do not.
        if 1 < np.min(a) < 1.5:
            raise OverflowError(NARROW_DRAW)
        return wide(method(self, a, size))

    return call


def choice(method: Function) -> Function:
    """Draws from an array keep its type."""

    def call(self: Any, a: Any, *rest: Any, **options: Any) -> Any:
        drawn = method(self, a, *rest, **options)
        return wide(drawn) if isinstance(a, int | np.integer) else drawn

    return call


def permutation(method: Function) -> Function:
    return lambda self, x: method(self, np.arange(x) if isinstance(x, int | np.integer) else x)


def adapt_numpy(numpy: Any) -> None:
    vars(numpy).update(int_=np.int64, uint=np.uint64)
    numpy.sctypeDict.update(int=np.int64, int_=np.int64, uint=np.uint64)
    implied_in_reprs = numpy._core.arrayprint._typelessdata
    implied_in_reprs[implied_in_reprs.index(np.intp)] = np.int64
    tried_by_genfromtxt = numpy.lib._iotools.StringConverter._mapper
    tried_by_genfromtxt[:] = [entry for entry in tried_by_genfromtxt if entry[0] is not np.intp]
    replace(numpy.ndarray, "nonzero searchsorted", widening)
    replace(numpy.ndarray, "argsort argpartition", ordering)
    replace(numpy.ndarray, "argmax argmin", position)
    replace(numpy.ufunc, "reduceat", reduceat)
    replace(numpy, FUNCTIONS, widening)
    replace(numpy, "argmax argmin argsort nonzero", direct)
    replace(numpy, "bincount", bincount)
    replace(numpy, "where", where)
    replace(numpy, "histogram", counts_before_edges)
    replace(numpy.lib._arraysetops_impl, "_unique1d", counts_after_values)
    replace(numpy.linalg, "matrix_rank", widening)


def adapt_strings(strings: Any) -> None:
    replace(strings, STRING_FUNCTIONS, widening)


def adapt_masked(masked: Any) -> None:
    replace(masked.MaskedArray, "count", widening)


def adapt_random(random: Any) -> None:
    """`default_rng` draws 64 bits everywhere. The older functions draw a C long, and keep their streams."""
    own = {
        "randint": randint,
        "binomial": binomial,
        "choice": choice,
        "permutation": permutation,
        "zipf": zipf,
    }
    for name, adapter in (dict.fromkeys(OLD_DRAWS.split(), old_draw) | own).items():
        replace(random.RandomState, name, adapter)
        setattr(random, name, getattr(random.mtrand._rand, name))
