"""Compares a typed formula with the author's by their values at sample points."""

import ast
import math
import re
import unicodedata
from typing import Any

from .blanks import TYPOGRAPHY
from .compare import RELATIVE
from .errors import Unproven

FUNCTIONS: dict[str, Any] = {"abs": abs, "pi": math.pi} | {
    name: getattr(math, name) for name in ("sqrt", "exp", "log", "sin", "cos", "tan")
}
ALLOWED = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Load, ast.Constant)
OPERATORS = (ast.Add, ast.Sub, ast.Mult, ast.Div, ast.Pow, ast.USub, ast.UAdd)
SPELLINGS = {"^": "**", "²": "**2", "³": "**3", "·": "*", "÷": "/", "np.": "", "math.": ""}
SAMPLES = 8


class Unreadable(Exception):
    pass


def read(text: str, names: list[str]) -> ast.Expression:
    text = text.translate(TYPOGRAPHY).strip()
    for typed, meant in SPELLINGS.items():
        text = text.replace(typed, meant)
    text = re.sub(r"(?<=\d),(?=\d)", ".", unicodedata.normalize("NFKC", text))
    if not text:
        raise Unreadable("This blank is still empty.")
    try:
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, ValueError):
        raise Unreadable(
            "That cannot be read as a formula. Check the brackets, and write * to multiply."
        ) from None
    for node in ast.walk(tree):
        if not isinstance(node, ALLOWED + OPERATORS):
            raise Unreadable("Use numbers, the names shown, brackets and + - * / ^.")
        if isinstance(node, ast.Name) and node.id not in names and node.id not in FUNCTIONS:
            matches = [name for name in names if name.casefold() == node.id.casefold()]
            if len(matches) != 1:
                raise Unreadable(f"{node.id} is not one of the names here: {', '.join(names)}.")
            node.id = matches[0]
        if isinstance(node, ast.Call) and not callable(FUNCTIONS.get(getattr(node.func, "id", ""))):
            raise Unreadable("Write * before a bracket to multiply.")
        if isinstance(node, ast.Constant):
            if not isinstance(node.value, int | float):
                raise Unreadable("Use numbers, the names shown, brackets and + - * / ^.")
            node.value = float(node.value)  # a tower of whole powers would never finish
    return tree


def samples(tree: ast.Expression, names: list[str]) -> list[float | None]:
    """Values at fixed points between 1.5 and 6.5, spread by irrational steps so that none coincide."""
    code = compile(tree, "<formula>", "eval")
    found: list[float | None] = []
    for trial in range(1, SAMPLES + 1):
        point = {name: 1.5 + 5 * (trial * math.log(i + 2) * math.pi % 1) for i, name in enumerate(names)}
        try:
            found.append(float(eval(code, FUNCTIONS | point)))
        except (ArithmeticError, ValueError, TypeError):
            found.append(None)
    return found


def check(setup: list[str], formula: str, names: list[str], answer: str) -> dict[str, str]:
    try:
        actual = samples(read(answer, names), names)
    except Unreadable as problem:
        return {"status": "unfinished", "message": str(problem)}
    right = all(
        theirs is None or (mine is not None and math.isclose(mine, theirs, rel_tol=RELATIVE, abs_tol=1e-12))
        for mine, theirs in zip(actual, samples(read(formula, names), names), strict=True)
    )
    return {"status": "right" if right else "wrong"}


def prove(setup: list[str], formula: str, names: list[str]) -> None:
    try:
        values = samples(read(formula, names), names)
    except Unreadable as problem:
        raise Unproven(f"the formula `{formula}` cannot be graded", str(problem)) from None
    if values.count(None) > SAMPLES - 3:
        fix = "it is compared at values between 1.5 and 6.5, so it must be defined for most of those"
        raise Unproven(f"the formula `{formula}` has no value at the sample points", fix)
