"""What the build computes for a lesson's text: values, expected numbers and figures."""

import json
import math
import re
from typing import Any

import numpy as np

from . import output, workspace
from .errors import Unproven


def evaluate(setup: list[str], code: str) -> Any:
    workspace.begin(setup)
    return workspace.execute(code.strip(), "code")


def formatted(value: Any, spec: str | None) -> str:
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple):
        return "(" + ", ".join(formatted(item, spec) for item in value) + ")"
    if spec is None and isinstance(value, float):
        # Four decimals without trailing zeros, or four significant figures for what that would lose.
        tiny = 1e-12 < abs(value) < 1e-3
        written = format(value, ".4g") if tiny else format(value, ".4f").rstrip("0").rstrip(".")
    else:
        written = format(value, spec or "")
    return re.sub(r"^-(?=[0.]+%?$)", "", written)  # rounding can leave a minus on zero


def as_tex(value: Any, spec: str | None) -> str:
    if isinstance(value, np.ndarray) and value.ndim == 2:
        rows = r" \\ ".join(" & ".join(as_tex(item, spec) for item in row) for row in value)
        return rf"\begin{{bmatrix*}}[r] {rows} \end{{bmatrix*}}"
    if isinstance(value, str):
        return r"\text{" + re.sub(r"([%&#_${}])", r"\\\1", value) + "}"
    written = re.sub(r"(?<=\d)e\+?(-?)0*(\d+)", r" \\times 10^{\1\2}", formatted(value, spec))
    return re.sub(r",(?=\d)", "{,}", written).replace("%", r"\%")


def text(setup: list[str], code: str, spec: str | None, tex: bool) -> str:
    value = evaluate(setup, code)
    if value is None:
        raise Unproven(f"`{code}` has no value", "write an expression")
    try:
        if tex:
            return as_tex(value, spec)
        return value if isinstance(value, str) else re.sub(r"(?<![\w])-(?=\d)", "−", formatted(value, spec))
    except (TypeError, ValueError) as error:
        raise Unproven(f'format "{spec}" does not suit `{code}` ({error})', 'try one like ".2f"') from None


def number(setup: list[str], code: str) -> dict[str, Any]:
    value = evaluate(setup, code)
    if np.ndim(value) or np.asarray(value).dtype.kind not in "iuf" or not math.isfinite(value):
        raise Unproven(f"`{code}` is not one finite number", "a number blank needs a single real value")
    return {"value": float(value), "text": formatted(value, None).replace("-", "−")}


def figure(setup: list[str], code: str) -> Any:
    drawn: list[str] = []
    with output.capture(lambda kind, text: drawn.append(text) if kind == "figure" else None):
        output.show(evaluate(setup, code))
    if len(drawn) != 1:
        raise Unproven(f"this code gives {len(drawn)} figures", "end it with one Plotly figure")
    return json.loads(drawn[0])


def repeats(first: Any, second: Any) -> bool:
    if isinstance(first, np.ndarray | np.generic | float):
        numeric = np.asarray(first).dtype.kind in "fc"
        return np.array_equal(first, second, equal_nan=numeric)
    if isinstance(first, dict) and isinstance(second, dict):
        return repeats(list(first.items()), list(second.items()))
    if isinstance(first, list | tuple) and isinstance(second, list | tuple):
        return len(first) == len(second) and all(map(repeats, first, second))
    if isinstance(first, int | str | bytes | set):
        return bool(first == second)
    if type(first).__module__ == "numpy.random._generator":
        return repeats(first.bit_generator.state, second.bit_generator.state)
    return True


def prove_setup(setup: list[str]) -> None:
    """The last fence runs, and gives the student the same values that it gave the build."""
    first = workspace.after_setup(tuple(setup)).names
    second = workspace.run_setup(tuple(setup)).names
    for name, value in first.items():
        if not name.startswith("__") and not repeats(value, second.get(name)):
            raise Unproven(
                f"setup gives `{name}` a different value each time",
                "seed the randomness, as in np.random.default_rng(1)",
                f"setup{len(setup) - 1}",
            )
