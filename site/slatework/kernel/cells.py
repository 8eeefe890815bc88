"""Runs a cell for the student to see."""

from typing import Any

from . import arrays, errors, output, workspace


def run(setup: list[str], code: str, earlier: workspace.Earlier = ()) -> dict[str, Any]:
    workspace.begin(setup, earlier)
    before = dict(workspace.NAMES)
    failure = None
    try:
        output.show(workspace.execute(code, "code"))
    except (Exception, SystemExit) as error:
        failure = errors.describe(error)
    made = [name for name, value in workspace.NAMES.items() if before.get(name) is not value]
    return {"error": failure, "arrays": arrays.among(made, workspace.NAMES)}


def prove(setup: list[str], code: str, earlier: workspace.Earlier, raises: bool) -> None:
    workspace.begin(setup, earlier)
    try:
        output.show(workspace.execute(code, "code"))
    except Exception:
        if not raises:
            raise
    else:
        if raises:
            raise errors.Unproven("this cell is marked `raises` but runs without error", "remove `raises`")
