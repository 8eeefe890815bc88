"""The kernel's entry point: one JSON request in, one JSON reply out."""

import json
from collections.abc import Callable
from importlib import import_module
from typing import Any

from . import chance, environment, errors, output

# Each module is imported when it is first asked for, so that the first run waits for none of the graders.
OPERATIONS = {
    "run": "cells.run",
    "warm": "cells.run",
    "check_blanks": "blanks.check",
    "check_exercise": "exercises.check",
    "check_formula": "formulas.check",
    "project": "projection.frame",
    "open_projection": "projection.opening",
    "open_explore": "explore.opening",
    "explore": "explore.frame",
    "explore_file": "explore.file",
    # Only the build asks for the rest.
    "prove_setup": "repeats.prove_setup",
    "prove_hidden_setup": "repeats.prove_setup",
    "prove_cell": "cells.prove",
    "prove_formula": "formulas.prove",
    "forget_setups": "workspace.forget_setups",
    "forget_course_modules": "environment.forget_course_modules",
}
# These must give the same result every time.
REPEATED = {
    "prove_projection": "projection.opening",
    "prove_explore": "explore.prove",
    "prove_assumption": "cells.prove",
    "prove_blanks": "blanks.prove",
    "prove_exercise": "exercises.prove",
    "text": "values.text",
    "number": "values.number",
    "wrong_numbers": "wrong_numbers.by_blank",
    "figure": "values.figure",
}
OPERATIONS |= REPEATED
# These take most of a build's time, so they run again only if they meet chance.
SLOW = {"figure", "prove_blanks", "prove_exercise"}


def start(
    emit: output.Emit, install_pack: Callable[[str], None], extra_modules: str, outside: object
) -> Callable[[str], str]:
    environment.prepare(install_pack, extra_modules)
    output.connect(emit)
    chance.connect(outside)
    return handle


def imported(name: str) -> Any:
    module, function = name.split(".")
    return getattr(import_module(f".{module}", __package__), function)


def handle(request: str) -> str:
    arguments = json.loads(request)
    op = arguments.pop("op")
    try:
        operation = imported(OPERATIONS[op])
        with output.capture():
            if op in REPEATED:
                result = imported("repeats.proved")(operation, arguments, always=op not in SLOW)
            else:
                result = operation(**arguments)
            return json.dumps({"result": result}, allow_nan=False)
    except BaseException as error:
        return json.dumps({"error": errors.describe(error)})
