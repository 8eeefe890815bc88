"""Describes the arrays that a run made, for the page to show as tables or heat maps."""

from collections.abc import Iterable
from typing import Any

import numpy as np

MAX_ARRAYS = 24
MAX_SIDE = 64


def describe(name: str, array: Any) -> dict[str, Any]:
    table = np.asarray(array)
    while table.ndim > 2:
        table = table[0]
    corner = np.atleast_2d(table)[:MAX_SIDE, :MAX_SIDE]
    if corner.dtype.kind in "iuf" and np.isfinite(corner).all():
        rows = corner.astype(float).tolist()
    else:
        rows = [[format(x, ".4g") if np.iscomplexobj(x) else str(x)[:40] for x in row] for row in corner]
    return {"name": name, "shape": array.shape, "dtype": str(array.dtype), "rows": rows}


def among(names: Iterable[str], namespace: dict[str, Any]) -> list[dict[str, Any]]:
    """The arrays with these names, in the order in which the namespace got them."""
    wanted = set(names)
    found = [
        (name, value)
        for name, value in namespace.items()
        if name in wanted and isinstance(value, np.ndarray) and value.ndim and value.size
    ]
    return [describe(name, value) for name, value in found[:MAX_ARRAYS]]
