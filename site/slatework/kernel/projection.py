"""Calls a projection activity's own `project` and `best_degrees`, and checks what they return."""

from typing import Any

import numpy as np

from . import workspace

Json = dict[str, Any]

MAX_POINTS = 2000
CURVE_STEP = 3


def resume(setup: list[str], code: str) -> None:
    workspace.resume(setup, code)
    for name in ("datasets", "project", "best_degrees"):
        if name not in workspace.NAMES:
            raise NameError(f"the code must define {name}")


def finite(value: Any, shape: tuple[int, ...], what: str) -> Any:
    array = np.asarray(value, dtype=float)
    if array.shape != shape:
        raise ValueError(f"{what} has shape {array.shape}, where {shape} is needed")
    if not np.isfinite(array).all():
        raise ValueError(f"{what} holds nan or inf")
    return array.tolist()


def measure(points: Any, degrees: float) -> Json:
    result = workspace.NAMES["project"](points.copy(), degrees)
    if not isinstance(result, dict) or not {"scores", "variance", "total"} <= result.keys():
        raise TypeError('project must return a dict with "scores", "variance" and "total"')
    return result


def survey(points: Any) -> Json:
    """What depends on the points alone: the best angle, and the variance at every angle."""
    best = finite(workspace.NAMES["best_degrees"](points.copy()), (), "the result of best_degrees")
    angles = range(0, 181, CURVE_STEP)
    curve = [measure(points, degrees)["variance"] for degrees in angles]
    return {"best": best % 180, "curve": finite(curve, (len(angles),), '"variance"')}


def frame(setup: list[str], code: str, points: list[list[float]], degrees: float, surveyed: bool) -> Json:
    resume(setup, code)
    cloud = np.array(points, dtype=float)
    result = measure(cloud, degrees)
    variance, total = (finite(result[key], (), f'"{key}"') for key in ("variance", "total"))
    return {
        "degrees": degrees,
        "points": points,
        "centre": finite(result.get("centre", cloud.mean(axis=0)), (2,), '"centre"'),
        "scores": finite(result["scores"], (len(cloud),), '"scores"'),
        "variance": variance,
        "total": total,
        "lost": total - variance,
        "survey": survey(cloud) if surveyed else None,
    }


def opening(setup: list[str], code: str) -> list[Json]:
    """Each data set with its first frame."""
    resume(setup, code)
    datasets = workspace.NAMES["datasets"]
    if not isinstance(datasets, dict) or not datasets:
        raise TypeError("datasets must be a dict from names to arrays of shape (n, 2)")
    found = []
    for name, points in datasets.items():
        if not 2 <= len(points) <= MAX_POINTS:
            raise ValueError(f'"{name}" has {len(points)} points, and the limit is 2 to {MAX_POINTS:,}')
        cloud = finite(points, (len(points), 2), f'the data set "{name}"')
        found.append({"name": str(name), "frame": frame(setup, code, cloud, 0, surveyed=True)})
    return found
