"""Describes the arrays that a run made, for the page to show as tables or heat maps."""

import base64
from collections.abc import Iterable
from typing import Any

import numpy as np

from .quantities import SAFE

MAX_ARRAYS = 24
MAX_SIDE = 64


def describe(name: str, array: Any) -> dict[str, Any]:
    table = np.asarray(array)
    while table.ndim > 2:
        table = table[0]
    corner = np.atleast_2d(table)[:MAX_SIDE, :MAX_SIDE]
    values: str | list[str]
    rounded = corner.dtype.kind in "iu" and (np.abs(corner) > SAFE).any()
    if corner.dtype.kind in "iuf" and np.isfinite(corner).all() and not rounded:
        # As bytes, since writing thousands of numbers out would take longer than most cells do.
        values = base64.b64encode(corner.astype("<f8").tobytes()).decode()
    else:
        values = [format(x, ".4g") if np.iscomplexobj(x) else str(x)[:40] for x in corner.flat]
    about = {"name": name, "shape": array.shape, "dtype": str(array.dtype)}
    return about | {"columns": corner.shape[1], "values": values}


def among(names: Iterable[str], namespace: dict[str, Any]) -> list[dict[str, Any]]:
    """The arrays with these names, in the order in which the namespace got them."""
    wanted = set(names)
    found = [
        (name, value)
        for name, value in namespace.items()
        if name in wanted and isinstance(value, np.ndarray) and value.ndim and value.size
    ]
    return [describe(name, value) for name, value in found[:MAX_ARRAYS]]
