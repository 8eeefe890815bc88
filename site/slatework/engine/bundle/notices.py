"""Gathers the licences of everything that a built site carries."""

import json
import re
import zipfile
from pathlib import Path

from ..wheels import LICENCE, licence_of, notice
from .checkout import MODULES, ROOT
from .runtime import WHEELS

BUILD_ONLY = re.compile(r"esbuild|@types/|/(ws|commander)$")
PYODIDE = """\
Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Source: https://github.com/pyodide/pyodide

Pyodide contains CPython and its standard library, copyright the Python Software Foundation, under the
PSF License (https://docs.python.org/3/license.html, which also lists the software that CPython
incorporates), and Emscripten's runtime, under the MIT licence. Here the library is compiled to
bytecode and split into several files; it is otherwise unchanged."""


def credited(wheel: Path) -> tuple[str, str]:
    """A wheel's licence, and the libraries that its bill of materials says are compiled into it."""
    name, text = licence_of(wheel)
    with zipfile.ZipFile(wheel) as archive:
        bills = [
            json.loads(archive.read(file)) for file in archive.namelist() if file.endswith("cyclonedx.json")
        ]
    for part in (part for bill in bills for part in bill["components"]):
        terms = ", ".join(licence.get("expression", "") for licence in part.get("licenses", []))
        authors = f", by {part['author']}" if "author" in part else ""
        text += f"\nBuilt with {part['name']} {part['version']} ({terms}){authors}"
    return name, text


def collect() -> str:
    found = {"Slatework": (ROOT / "LICENSE").read_text("utf-8")}
    for place, package in json.loads((ROOT / "package-lock.json").read_bytes())["packages"].items():
        if not place or package.get("dev") or BUILD_ONLY.search(place):
            continue
        name = place.removeprefix("node_modules/")
        texts = [p.read_text("utf-8") for p in sorted((MODULES / name).iterdir()) if LICENCE.match(p.name)]
        found[f"{name} {package['version']}"] = PYODIDE if name == "pyodide" else "\n".join(texts)
    found |= dict(map(credited, sorted(WHEELS.glob("*.whl"))))
    return "This site is built with the following software.\n\n" + "\n".join(
        map(notice, found, found.values())
    )
