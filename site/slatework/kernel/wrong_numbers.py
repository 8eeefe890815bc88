"""Works out the numbers that a known mistake leads to. The page's grader proves that they are wrong."""

import ast
from typing import Any

import numpy as np

from .errors import Unproven
from .quantities import quantity
from .values import reckon

MOST = 100


def numbers_of(setup: list[str], code: str) -> list[Any]:
    value = reckon(setup, code)
    if len(bare := [node for node in ast.parse(code.strip()).body if isinstance(node, ast.Expr)]) > 1:
        fix = "put commas between numbers that share their feedback, and give others a fence of their own"
        raise Unproven("only a mistake's last line counts", fix, line=bare[0].lineno)
    pieces = value if isinstance(value, list | tuple) else [value]
    numbers = [quantity(each) for piece in pieces for each in np.asarray(piece, object).flat[: MOST + 1]]
    if None in numbers or not 0 < len(numbers) <= MOST:
        fix = f"end it with the wrong number alone, not an assignment, or with up to {MOST} of them"
        raise Unproven("this mistake does not give the numbers that a student would type", fix)
    return numbers


def by_blank(setup: list[str], code: str, blanks: int, each: bool) -> list[list[Any]]:
    numbers = numbers_of(setup, code)
    if each and len(numbers) != blanks:
        problem = f"the count of this mistake's numbers is {len(numbers)}, and of its blanks {blanks}"
        raise Unproven(problem, "with `each` or `up-to-scale`, give one for each blank, in order")
    return [[number] for number in numbers] if each else [numbers] * blanks
