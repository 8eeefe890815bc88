"""Compares a typed formula with the author's by their values at sample points."""

import ast
import math
import re
import unicodedata
from typing import Any

from .blanks import TYPOGRAPHY
from .compare import FLOOR, RELATIVE
from .errors import Unproven

FUNCTIONS: dict[str, Any] = {"abs": abs, "pi": math.pi, "e": math.e, "ln": math.log} | {
    name: getattr(math, name) for name in ("sqrt", "exp", "log", "log2", "log10", "sin", "cos", "tan")
}
ALLOWED = (ast.Expression, ast.BinOp, ast.UnaryOp, ast.Call, ast.Name, ast.Load, ast.Constant)
SIGNS: dict[type, str] = {ast.Add: " + ", ast.Sub: " - ", ast.Mult: " * ", ast.Div: " / ", ast.Pow: "^"}
OPERATORS = (*SIGNS, ast.USub, ast.UAdd)
SPELLINGS = {
    "^": "**",
    "²": "**2",
    "³": "**3",
    "·": "*",
    "÷": "/",
    "np.": "",
    "math.": "",
    "[": "(",
    "]": ")",
}
SAMPLES = 8
# How far a constant that is rounded to three figures can be off.
ROUNDED = 5e-3


class Unreadable(Exception):
    pass


def meant_name(typed: str, names: list[str]) -> str:
    if typed in names or isinstance(FUNCTIONS.get(typed), float):
        return typed
    if len(matches := [name for name in names if name.casefold() == typed.casefold()]) == 1:
        return matches[0]
    if re.fullmatch(f"({'|'.join(map(re.escape, names))}){{2,}}", typed):
        raise Unreadable("Write * between names to multiply.")
    raise Unreadable(f"{typed} is not one of the names here: {', '.join(names)}.")


def read(text: str, names: list[str]) -> ast.Expression:
    text = re.sub(r"^[^=()+*/-]*=(?!=)", "", text.translate(TYPOGRAPHY)).strip()
    for typed, meant in SPELLINGS.items():
        text = text.replace(typed, meant)
    text = re.sub(r"(?<=\d),(?=\d)", ".", unicodedata.normalize("NFKC", text))
    text = re.sub(r"\|([^|]+)\|", r"(abs(\1))", text)
    text = re.sub(r"√\s*([\w.]+)", r" sqrt(\1)", text).replace("√", " sqrt").strip()
    if not text:
        raise Unreadable("This blank is still empty.")
    try:
        tree = ast.parse(text, mode="eval")
    except (SyntaxError, ValueError):
        raise Unreadable(
            "That cannot be read as a formula. Check the brackets, and write * to multiply."
        ) from None
    functions = [node.func for node in ast.walk(tree) if isinstance(node, ast.Call)]
    for node in ast.walk(tree):
        if not isinstance(node, ALLOWED + OPERATORS):
            raise Unreadable("Use numbers, the names shown, brackets and + - * / ^.")
        if isinstance(node, ast.Name) and node not in functions:
            node.id = meant_name(node.id, names)
        if isinstance(node, ast.Call) and not callable(FUNCTIONS.get(getattr(node.func, "id", ""))):
            called = getattr(node.func, "id", None)
            if called is None or called.casefold() in map(str.casefold, names):
                raise Unreadable("Write * before a bracket to multiply.")
            raise Unreadable(f"There is no function {called} here. Write it out with + - * / and ^.")
        if isinstance(node, ast.Constant):
            if not isinstance(node.value, int | float):
                raise Unreadable("Use numbers, the names shown, brackets and + - * / ^.")
            node.value = float(node.value)  # a tower of whole powers would never finish
    return tree


def samples(
    tree: ast.Expression, names: list[str], between: list[float], **instead: Any
) -> list[float | None]:
    """Values at fixed points in a range, spread by irrational steps so that none coincide."""
    low, high = between
    code = compile(tree, "<formula>", "eval")
    found: list[float | None] = []
    for trial in range(1, SAMPLES + 1):
        point = {
            name: low + (high - low) * (trial * math.log(i + 2) * math.pi % 1) for i, name in enumerate(names)
        }
        try:
            found.append(float(eval(code, FUNCTIONS | instead | point)))
        except (ArithmeticError, ValueError, TypeError):
            found.append(None)
    return found


def bracketed(node: ast.expr, within: bool = False) -> str:
    if not isinstance(node, ast.BinOp):
        return re.sub(r"\.0\b", "", ast.unparse(node)).replace("**", "^")
    sign = SIGNS[type(node.op)]
    text = f"{bracketed(node.left, True)}{sign}{bracketed(node.right, True)}"
    return f"({text})" if within else text


def agree(actual: list[float | None], expected: list[float | None], relative: float) -> bool:
    return all(
        theirs is None
        or (mine is not None and math.isclose(mine, theirs, rel_tol=relative, abs_tol=0 if theirs else FLOOR))
        for mine, theirs in zip(actual, expected, strict=True)
    )


def check(
    setup: list[str], formula: str, names: list[str], between: list[float], answer: str
) -> dict[str, str]:
    try:
        actual = samples(read(answer, names), names, between)
    except Unreadable as problem:
        return {"status": "unfinished", "message": str(problem)}
    expected = samples(read(formula, names), names, between)
    if agree(actual, expected, RELATIVE):
        return {"status": "right"}
    leeway = ROUNDED if re.search(r"\d[.,]\d\d", answer) else RELATIVE
    if agree(actual, expected, leeway):
        return {"status": "unfinished", "message": "Close so far. Write the constant exactly, not rounded."}
    for base in ("10", "2"):
        meant = samples(read(answer, names), names, between, log=FUNCTIONS[f"log{base}"])
        if agree(meant, expected, leeway):
            message = "Here `log` is the natural logarithm. Say which you mean: `ln`, `log10` or `log2`."
            return {"status": "unfinished", "message": message}
    # Most wrong formulas are right ones with brackets missing, so show where the brackets fell.
    return {"status": "wrong", "message": f"That reads as `{bracketed(read(answer, names).body)}`."}


def prove(setup: list[str], formula: str, names: list[str], between: list[float]) -> None:
    try:
        values = samples(read(formula, names), names, between)
    except Unreadable as problem:
        raise Unproven(f"the formula `{formula}` cannot be graded", str(problem)) from None
    if values.count(None) > SAMPLES - 3:
        fix = 'give the range in which its names make sense, as in between="0 1"'
        raise Unproven(f"the formula `{formula}` has no value at the sample points", fix)
