"""Gathers the licences of everything that a built site carries."""

import json
import re
import zipfile

from .checkout import MODULES, ROOT
from .runtime import WHEELS

LICENCE = re.compile(r"(licen[cs]e|copying)", re.IGNORECASE)
BUILD_ONLY = re.compile(r"esbuild|@types/|/(ws|commander)$")
PYODIDE = """\
Mozilla Public License 2.0: https://www.mozilla.org/MPL/2.0/
Source: https://github.com/pyodide/pyodide

Pyodide contains CPython and its standard library, copyright the Python Software Foundation, under the
PSF License (https://docs.python.org/3/license.html, which also lists the software that CPython
incorporates), and Emscripten's runtime, under the MIT licence. Here the library is compiled to
bytecode and split into several files; it is otherwise unchanged."""


def collect() -> str:
    found = {"Slatework": (ROOT / "LICENSE").read_text("utf-8")}
    for place, package in json.loads((ROOT / "package-lock.json").read_bytes())["packages"].items():
        if not place or package.get("dev") or BUILD_ONLY.search(place):
            continue
        name = place.removeprefix("node_modules/")
        texts = [p.read_text("utf-8") for p in sorted((MODULES / name).iterdir()) if LICENCE.match(p.name)]
        found[f"{name} {package['version']}"] = PYODIDE if name == "pyodide" else "\n".join(texts)
    for wheel in sorted(WHEELS.glob("*.whl")):
        with zipfile.ZipFile(wheel) as archive:
            texts = [
                archive.read(name).decode()
                for name in archive.namelist()
                if ".dist-info/" in name and LICENCE.search(name) and not name.endswith("/")
            ]
        found[" ".join(wheel.name.split("-")[:2])] = "\n".join(texts)
    sections = [f"{'=' * 78}\n{name}\n{'=' * 78}\n\n{text.strip()}\n" for name, text in found.items()]
    return "This site is built with the following software.\n\n" + "\n".join(sections)
