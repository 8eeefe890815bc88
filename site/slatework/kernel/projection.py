"""Calls a projection activity's own `project` and `best_degrees`, and checks what they return."""

from typing import Any

import numpy as np

from . import workspace

Json = dict[str, Any]

MAX_POINTS = 2000
CURVE_STEP = 3
# Variances that differ by less than this share of the largest are the same.
ROUNDING = 1e-9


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


def variance_at(points: Any, degrees: float) -> float:
    return float(finite(measure(points, degrees)["variance"], (), '"variance"'))


def summit(curve: list[float]) -> float:
    """The angle at the top of the parabola through the curve's highest value and its two neighbours."""
    turn = curve[:-1]
    top = turn.index(max(turn))
    before, at, after = turn[top - 1], turn[top], turn[(top + 1) % len(turn)]
    bend = before - 2 * at + after
    return CURVE_STEP * (top + ((before - after) / (2 * bend) if bend else 0))


def survey(points: Any) -> Json:
    """What depends on the points alone.

    `best` is what `best_degrees` claims, and `peak` is where `project` really keeps most, or None
    if it keeps the same at every angle.
    """
    best = finite(workspace.NAMES["best_degrees"](points.copy()), (), "the result of best_degrees") % 180
    curve = [variance_at(points, degrees) for degrees in range(0, 181, CURVE_STEP)]
    noise = ROUNDING * max(map(abs, curve))
    peak = None
    if max(curve) - min(curve) > noise:
        rival = summit(curve) % 180
        peak = rival if variance_at(points, rival) > variance_at(points, best) + noise else best
    return {"best": best, "peak": peak, "curve": curve}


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
