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
# Operators that are read from left to right without a second thought.
CHAINS = ((ast.Add, ast.Sub), ast.Mult)
SPELLINGS = {
    "^": "**",
    "·": "*",
    "÷": "/",
    "np.": "",
    "math.": "",
    "[": "(",
    "]": ")",
}
SUPERSCRIPTS = re.compile("[⁺⁻]?[⁰¹²³⁴-⁹ⁿ]+")
# A bracket, with `log` if it is that function's, or a number with a comma in it.
COMMAS = re.compile(r"(?P<open>(?:log\s*)?\()|(?P<close>\))|(?<![\w.])(?:\d*\.)*\d+,\d[\d.,]*(?<!,)")
PLAIN = "Use numbers, the names shown, brackets and + - * / ^."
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


def with_decimal_points(text: str) -> str:
    """A comma between digits may be a decimal point, part thousands, or come before a logarithm's base."""
    brackets: list[str] = []

    def rewrite(match: re.Match[str]) -> str:
        typed = match[0]
        if match["open"]:
            brackets.append(typed)
        elif match["close"]:
            del brackets[-1:]
        elif not re.fullmatch(r"\d+,\d+", typed):
            raise Unreadable(f"Write `{typed}` with no commas, and a point before any decimals.")
        else:
            meanings = [typed.replace(",", ".")]
            if re.fullmatch(r"[1-9]\d{0,2},\d{3}", typed):
                meanings.insert(0, typed.replace(",", ""))
            if brackets and brackets[-1] != "(":
                meanings.append(typed.replace(",", ", "))
            if len(meanings) > 1:
                raise Unreadable(f"`{typed}` could mean `{'` or `'.join(meanings)}`. Write the one you mean.")
            return meanings[0]
        return typed

    return COMMAS.sub(rewrite, text)


def check_call(call: ast.Call, names: list[str]) -> None:
    called = getattr(call.func, "id", None)
    if called is None or not callable(FUNCTIONS.get(called)):
        if called is None or called.casefold() in map(str.casefold, names):
            raise Unreadable("Write * before a bracket to multiply.")
        raise Unreadable(f"There is no function {called} here. Write it out with + - * / and ^.")
    if len(call.args) != 1 and (called, len(call.args)) != ("log", 2):
        raise Unreadable(f"{called} takes one number. Write any decimals with a point.")


def read(text: str, names: list[str]) -> ast.Expression:
    text = re.sub(r"^[^=()+*/<>!-]*=(?!=)", "", text.translate(TYPOGRAPHY)).strip().removesuffix(";")
    text = unicodedata.normalize("NFKC", SUPERSCRIPTS.sub(r"^(\g<0>)", text)).translate(TYPOGRAPHY)
    for typed, meant in SPELLINGS.items():
        text = text.replace(typed, meant)
    if "#" in text:
        raise Unreadable(PLAIN)
    text = with_decimal_points(text)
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
        if isinstance(node, ast.Tuple):
            raise Unreadable("That comma cannot be read. Write a number as 1000 or 0.5, with no spaces.")
        if not isinstance(node, ALLOWED + OPERATORS):
            raise Unreadable(PLAIN)
        if isinstance(node, ast.Name) and node not in functions:
            node.id = meant_name(node.id, names)
        if isinstance(node, ast.Call):
            check_call(node, names)
        if isinstance(node, ast.Constant):
            if type(node.value) not in (int, float):
                raise Unreadable(PLAIN)
            # A tower of whole powers would never finish.
            node.value = float(str(node.value))
            if math.isinf(node.value):
                raise Unreadable("That number is too large to work with.")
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
    """The formula with brackets wherever the order of its operations could be in doubt."""
    match node:
        case ast.BinOp(left, operator, right):
            chained = isinstance(left, ast.BinOp) and any(
                isinstance(left.op, kind) and isinstance(operator, kind) for kind in CHAINS
            )
            # A minus in front binds more loosely than a power, and makes no odds to anything else.
            signed = isinstance(left, ast.UnaryOp) and not isinstance(operator, ast.Pow)
            text = bracketed(left, not (chained or signed)) + SIGNS[type(operator)] + bracketed(right, True)
        case ast.UnaryOp(sign, operand):
            text = ("-" if isinstance(sign, ast.USub) else "+") + bracketed(operand, True)
        case ast.Call(ast.Name(function), arguments):
            return f"{function}({', '.join(map(bracketed, arguments))})"
        case ast.Constant(value):
            return repr(value).removesuffix(".0")
        case _:
            return ast.unparse(node)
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
