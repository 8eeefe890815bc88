"""Whether two errors come of the same slip.

Their text is too little to go by: `A * B` and `A + B` fail in the same words. So the operation that
failed, and the numbers that it was given, have to agree too.
"""

import ast
import linecache
import traceback
from contextlib import suppress
from dataclasses import dataclass
from operator import attrgetter
from typing import Any

import numpy as np

from . import compare, errors

# Each operator goes by the name of the NumPy function that does the same.
OPERATORS = {
    ast.Add: "add",
    ast.Sub: "subtract",
    ast.Mult: "multiply",
    ast.Div: "divide",
    ast.Pow: "power",
    ast.MatMult: "matmul",
}
SPAN = attrgetter("lineno", "col_offset", "end_lineno", "end_col_offset")


def parts_of(node: ast.AST) -> tuple[str, list[ast.expr]]:
    """An operation's name, and its operands."""
    match node:
        case ast.BinOp(left, operator, right) | ast.AugAssign(left, operator, right):
            return OPERATORS.get(type(operator), type(operator).__name__), [left, right]
        case ast.Call(ast.Attribute(owner, name), arguments):
            return name, [owner, *arguments]
        case ast.Call(ast.Name(name), arguments):
            return name, arguments
    return type(node).__name__, [each for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)]


@dataclass(frozen=True)
class Symptom:
    text: str
    operation: str
    # The sizes of each operand's entries, in order. A sign or a transpose more or less is the same slip.
    operands: list[Any]

    def resembles(self, other: "Symptom") -> bool:
        return (self.text, self.operation) == (other.text, other.operation) and (
            len(self.operands) == len(other.operands)
            and all(map(compare.same, self.operands, other.operands))
        )


def node_at(place: traceback.FrameSummary) -> ast.AST | None:
    span = (place.lineno, place.colno, place.end_lineno, place.end_colno)
    for node in ast.walk(ast.parse("".join(linecache.getlines(place.filename)))):
        if isinstance(node, ast.expr | ast.AugAssign) and SPAN(node) == span:
            return node
    return None


def symptom_of(error: Exception) -> Symptom:
    """Call it before anything else runs, while the names that the failing line used still hold."""
    text = f"{type(error).__name__}: {errors.message_of(error)}"
    frames = [frame for frame, _ in traceback.walk_tb(error.__traceback__)]
    trace = zip(frames, traceback.extract_tb(error.__traceback__), strict=False)
    own = [(frame, place) for frame, place in trace if place.filename.startswith("<lesson:")]
    if not own or not (node := node_at(own[-1][1])):
        return Symptom(text, "", [])
    operation, operands = parts_of(node)
    names, values = own[-1][0].f_globals | dict(own[-1][0].f_locals), []
    for operand in operands:
        with suppress(Exception):
            values.append(compare.numeric(eval(ast.unparse(operand), names)))
    return Symptom(text, operation, [np.sort(np.abs(each), None) for each in values if each is not None])
