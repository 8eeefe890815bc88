"""Works out the numbers that a known mistake leads to, and proves that they are marked wrong."""

import ast

import numpy as np

from .errors import Unproven
from .values import evaluate, reckon

MOST = 100


def numbers_of(setup: list[str], code: str) -> list[float]:
    value = reckon(setup, code)
    if len(bare := [node for node in ast.parse(code.strip()).body if isinstance(node, ast.Expr)]) > 1:
        fix = "put commas between numbers that share their feedback, and give others a fence of their own"
        raise Unproven("only a mistake's last line counts", fix, line=bare[0].lineno)
    pieces = [np.ravel(piece) for piece in (value if isinstance(value, list | tuple) else [value])]
    numbers = np.concatenate([np.empty(0, int), *pieces])
    if numbers.dtype.kind not in "iuf" or not 0 < numbers.size <= MOST or not np.isfinite(numbers).all():
        fix = f"end it with the wrong number alone, not an assignment, or with up to {MOST} of them"
        raise Unproven("this mistake does not give the numbers that a student would type", fix)
    return [float(number) for number in numbers]


def may_pass(wrong: float, right: float, tolerance: float | None, either_sign: bool) -> bool:
    if either_sign:
        wrong, right = abs(wrong), abs(right)
    if abs(wrong - right) <= (tolerance or 0) + 1e-9 * abs(right):
        return True
    whole = abs(right) >= 0.5 and abs(right - np.round(right)) <= 1e-9 * abs(right)
    return tolerance is None and not whole and f"{wrong:.3g}" == f"{right:.3g}"


def by_blank(
    setup: list[str], code: str, blanks: list[tuple[str, float | None, bool]], each: bool
) -> list[list[float]]:
    """A blank is its code, its tolerance, and whether either sign will do."""
    numbers = numbers_of(setup, code)
    if each and len(numbers) != len(blanks):
        problem = f"the count of this mistake's numbers is {len(numbers)}, and of its blanks {len(blanks)}"
        raise Unproven(problem, "with `each`, give one for each blank, in order")
    found = [[number] for number in numbers] if each else [numbers] * len(blanks)
    for (source, tolerance, either_sign), own in zip(blanks, found, strict=True):
        right = float(evaluate(setup, source))
        if not all(may_pass(wrong, right, tolerance, either_sign) for wrong in own):
            return found
    fix = "change the data, or narrow the blank's `tol`, so that the mistake shows"
    raise Unproven("this mistake can be marked right", fix)
