"""The kernel's entry point: one JSON request in, one JSON reply out."""

import json
from collections.abc import Callable
from importlib import import_module

from . import environment, errors, output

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
    # Only the build asks for these.
    "prove_setup": "values.prove_setup",
    "prove_hidden_setup": "values.prove_setup",
    "prove_explore": "explore.prove",
    "prove_cell": "cells.prove",
    "prove_assumption": "cells.prove",
    "prove_blanks": "blanks.prove",
    "prove_exercise": "exercises.prove",
    "prove_formula": "formulas.prove",
    "text": "values.text",
    "number": "values.number",
    "wrong_numbers": "wrong_numbers.by_blank",
    "figure": "values.figure",
    "forget_setups": "workspace.forget_setups",
    "forget_course_modules": "environment.forget_course_modules",
}


def start(emit: output.Emit, install_pack: Callable[[str], None], extra_modules: str) -> Callable[[str], str]:
    environment.prepare(install_pack, extra_modules)
    output.connect(emit)
    return handle


def handle(request: str) -> str:
    arguments = json.loads(request)
    module, function = OPERATIONS[arguments.pop("op")].split(".")
    try:
        operation = getattr(import_module(f".{module}", __package__), function)
        with output.capture():
            return json.dumps({"result": operation(**arguments)}, allow_nan=False)
    except BaseException as error:
        return json.dumps({"error": errors.describe(error)})
