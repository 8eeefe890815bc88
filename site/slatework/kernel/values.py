"""What the build computes for a lesson's text: values, expected numbers and figures."""

import ast
import json
import re
from numbers import Number
from typing import Any

import numpy as np

from . import noise, output, workspace
from .compare import FLOOR
from .errors import Unproven
from .quantities import quantity

MASKED = "--"


def evaluate(setup: list[str], code: str) -> Any:
    workspace.begin(setup)
    return workspace.execute(code.strip(), "code")


def reckon(setup: list[str], code: str) -> Any:
    """Students write powers with ^, so authors will. Python takes it as exclusive or, with no error."""
    value = evaluate(setup, code)
    for node in ast.walk(ast.parse(code.strip())):
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitXor):
            fix = "write a power as **, and an exclusive or as np.bitwise_xor(a, b)"
            raise Unproven("in Python, ^ is not a power", fix, line=node.lineno)
    return value


def plain(array: Any, spec: str | None) -> Any:
    """NumPy's value as Python's. Unless a format asks for every digit, rounding noise is shown as zero."""
    data, mask = np.asarray(array), getattr(array, "mask", None)
    if spec is None and data.dtype.kind in "mM":  # Python's own types know no months or nanoseconds
        data = np.array([str(each) for each in data.flat]).reshape(data.shape)
    elif spec is None and data.dtype.kind in "fc" and data.ndim:
        data = noise.cleaned(data if mask is None else np.where(mask, 0, data))
    return (data if mask is None else np.where(mask, np.array(MASKED, object), data.astype(object))).tolist()


def formatted(value: Any, spec: str | None, minus: str = "-") -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = plain(value, spec)
    if isinstance(value, list | tuple):
        return "(" + ", ".join(formatted(item, spec, minus) for item in value) + ")"
    if not isinstance(value, Number):
        return value if value is MASKED else format(value, spec or "")
    return re.sub(r"(?<!e)-", minus, written_number(value, spec))


def written_number(value: Any, spec: str | None) -> str:
    if spec is None and isinstance(value, complex):
        return f"{formatted(value.real, None)}+{formatted(value.imag, None)}j".replace("+-", "-")
    if spec is None and isinstance(value, float):
        # Four decimals without trailing zeros, or four significant figures for what that would lose.
        far = 0 < abs(value) < 1e-3 or abs(value) >= 1e15
        written = format(value, ".4g") if far else format(value, ".4f").rstrip("0").rstrip(".")
    else:
        written = format(value, spec or "")
    return re.sub(r"^-(?=[0.]+%?$)", "", written)  # rounding can leave a minus on zero


def as_tex(value: Any, spec: str | None) -> str:
    if isinstance(value, np.ndarray) and value.ndim == 2:
        rows = r" \\ ".join(" & ".join(as_tex(item, spec) for item in row) for row in plain(value, spec))
        return rf"\begin{{bmatrix*}}[r] {rows} \end{{bmatrix*}}"
    if isinstance(value, str):
        return r"\text{" + re.sub(r"([%&#_${}])", r"\\\1", value) + "}"
    written = re.sub(r"(?<=\d)e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", formatted(value, spec))
    return re.sub(r",(?=\d)", "{,}", written).replace("%", r"\%")


def text(setup: list[str], code: str, spec: str | None, tex: bool) -> str:
    value = reckon(setup, code)
    if value is None:
        raise Unproven(f"`{code}` has no value", "write an expression")
    try:
        if tex:
            return as_tex(value, spec)
        return value if isinstance(value, str) else formatted(value, spec, "−")
    except (TypeError, ValueError) as error:
        raise Unproven(f'format "{spec}" does not suit `{code}` ({error})', 'try one like ".2f"') from None


def number(setup: list[str], code: str, tolerance: float | None) -> dict[str, Any]:
    value = reckon(setup, code)
    if (found := quantity(value)) is None:
        raise Unproven(f"`{code}` is not one finite number", "a number blank needs a single real value")
    if tolerance is None and 1e-19 < abs(value) < FLOOR:
        fix = 'give it a tolerance: tol="1e-9" if it is meant to be zero, or a smaller one if it is not'
        raise Unproven(f"`{code}` is {value:.3g}, which may be only rounding noise", fix)
    return found | {"text": formatted(value, None).replace("-", "−")}


def figure(setup: list[str], code: str) -> Any:
    drawn: list[str] = []
    with output.capture(lambda kind, text: drawn.append(text) if kind == "figure" else None):
        output.show(evaluate(setup, code))
    if len(drawn) != 1:
        raise Unproven(f"this code gives {len(drawn)} figures", "end it with one Plotly figure")
    return json.loads(drawn[0])
