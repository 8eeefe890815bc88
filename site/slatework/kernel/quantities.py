"""Numbers on their way to the page's grader."""

import math
import sys
from typing import Any

import numpy as np

# Past this, a float no longer holds every whole number.
SAFE = 2**53 - 1


def quantity(value: Any) -> dict[str, Any] | None:
    """One finite real number, with its digits if a float would lose some. None for anything else."""
    if isinstance(value, np.ndarray | np.generic) and not value.ndim:
        value = value.item()
    if isinstance(value, float):
        return {"value": value} if math.isfinite(value) else None
    if isinstance(value, bool) or not isinstance(value, int) or abs(value) > sys.float_info.max:
        return None
    return {"value": float(value)} | ({"digits": str(value)} if abs(value) > SAFE else {})
