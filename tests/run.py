"""`python build.py test`: installs what the checks need, then runs linters, type checkers and tests."""

import subprocess
import sys
from pathlib import Path

import click

from slatework.course.faults import Refusal
from slatework.engine import bundle
from slatework.engine.assets import say
from slatework.engine.bundle.checkout import MODULES, install_node_packages
from slatework.engine.node import NODE
from support import browsers

ROOT = Path(__file__).parent.parent
PYTHON = [sys.executable, "-m"]
CHECKS = {
    "ruff": [*PYTHON, "ruff", "check", "--quiet"],
    "ruff format": [*PYTHON, "ruff", "format", "--check", "--quiet"],
    "mypy": [*PYTHON, "mypy"],
    "Biome": [NODE, MODULES / "@biomejs/biome/bin/biome", "ci", "--error-on-warnings"],
    "tsc": [NODE, MODULES / "typescript/bin/tsc"],
    "TypeScript tests": [NODE, "--test", "--test-reporter=dot", "tests/unit/*.test.ts"],
}


@click.command(context_settings={"ignore_unknown_options": True})
@click.option("--full", is_flag=True, help="Add whole-course sweeps, clean installs and other browsers.")
@click.argument("pytest_arguments", nargs=-1, type=click.UNPROCESSED)
def main(full, pytest_arguments):
    """Run every check. Further arguments go to pytest, and skip the other checks."""
    try:
        install_node_packages(say, test_tools=True)
        bundle.prepare(say)
        browsers.install_chromium(say)
        if full:
            browsers.install_other_browsers(say)
    except Refusal as refusal:
        sys.exit(str(refusal))
    selection = [] if full else ["-m", "not full"]
    checks = {} if pytest_arguments else dict(CHECKS)
    checks["pytest"] = [
        *PYTHON,
        "pytest",
        "-q",
        "-n",
        "2",
        "--dist",
        "worksteal",
        *selection,
        *pytest_arguments,
    ]
    failed = []
    for name, command in checks.items():
        say(f"== {name}")
        if subprocess.call(command, cwd=ROOT):
            failed.append(name)
    sys.exit(f"Failed: {', '.join(failed)}" if failed else 0)


main(prog_name="python build.py test")
