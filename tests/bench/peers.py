"""PyScript and JupyterLite, self-hosted from their own packages on Slatework's Pyodide and NumPy."""

import hashlib
import json
import os
import shutil
import subprocess
import sys
import tarfile
import venv
from dataclasses import dataclass
from pathlib import Path
from urllib.parse import quote

from slatework.engine.bundle.checkout import CACHE
from slatework.engine.bundle.runtime import PYODIDE, WHEELS
from slatework.engine.node import NODE, NPM, run_step
from slatework.engine.wheels import DOWNLOAD

HOME = CACHE / "peers"
SITES, LITE_SOURCE = HOME / "sites", HOME / "lite-source"
TOOLS = HOME / "venv" / ("Scripts" if os.name == "nt" else "bin")
PYSCRIPT = "@pyscript/core@0.7.31"
JUPYTERLITE = ["jupyterlite-core==0.8.8", "jupyterlite-pyodide-kernel==0.8.8"]
KERNEL_NEEDS = ["micropip", "ipython", "jedi"]


@dataclass
class Page:
    path: str
    # CSS selectors, which may lie in a shadow root: what to press, if anything, and where output appears.
    run: str | None
    output: str


def download(folder, *pins):
    run_step("download wheels", sys.executable, *DOWNLOAD, "--no-deps", "-d", folder, *pins, cwd=HOME)


def host_pyodide(folder, packages):
    """Stock Pyodide, with its lock file pointed at local wheels for NumPy and these packages."""
    shutil.copytree(PYODIDE, folder)
    lock = json.loads((folder / "pyodide-lock.json").read_bytes())
    needed = list(packages)
    for name in needed:
        needed += {each.lower().replace("_", "-") for each in lock["packages"][name]["depends"]} - set(needed)
    if needed:
        download(folder, *(f"{name}=={lock['packages'][name]['version']}" for name in needed))
    shutil.copy(next(WHEELS.glob("numpy-*.whl")), folder)
    for wheel in folder.glob("*.whl"):
        name, version = wheel.name.split("-")[:2]
        entry = {
            "file_name": wheel.name,
            "version": version,
            "sha256": hashlib.sha256(wheel.read_bytes()).hexdigest(),
        }
        lock["packages"][name.lower().replace("_", "-")] |= entry
    (folder / "pyodide-lock.json").write_text(json.dumps(lock))


def build_jupyterlite(afresh=False):
    if afresh:
        shutil.rmtree(SITES / "jupyterlite")
        (LITE_SOURCE / ".jupyterlite.doit.db").unlink(missing_ok=True)
    command = [TOOLS / "jupyter-lite", "build", "--no-sourcemaps", "--output-dir", SITES / "jupyterlite"]
    subprocess.run(command, cwd=LITE_SOURCE, check=True, capture_output=True)


def install():
    shutil.rmtree(HOME, ignore_errors=True)
    SITES.mkdir(parents=True)
    run_step("download PyScript", NODE, NPM, "pack", PYSCRIPT, cwd=HOME)
    with tarfile.open(next(HOME.glob("*.tgz"))) as archive:
        archive.extractall(HOME, filter="data")
    shutil.copytree(HOME / "package/dist", SITES / "pyscript/core")
    host_pyodide(SITES / "pyscript/pyodide", [])
    # Its quickest documented set-up: no micropip, and NumPy loaded while the interpreter starts.
    settings = {
        "interpreter": "./pyodide/pyodide.mjs",
        "packages": ["numpy"],
        "packages_cache": "passthrough",
    }
    (SITES / "pyscript/settings.json").write_text(json.dumps(settings))

    venv.create(TOOLS.parent, with_pip=True)
    run_step("install JupyterLite", TOOLS / "python", "-m", "pip", "install", *JUPYTERLITE, cwd=HOME)
    host_pyodide(LITE_SOURCE / "static/pyodide", KERNEL_NEEDS)
    download(LITE_SOURCE / "pypi", "comm==0.2.3")
    kernel = {"disablePyPIFallback": True, "loadPyodideOptions": {"packages": [*KERNEL_NEEDS, "numpy"]}}
    plugins = {"litePluginSettings": {"@jupyterlite/pyodide-kernel-extension:kernel": kernel}}
    config = {"jupyter-lite-schema-version": 0, "jupyter-config-data": plugins}
    (LITE_SOURCE / "jupyter-lite.json").write_text(json.dumps(config))
    build_jupyterlite()
    (HOME / "done").touch()


def make(code):
    if not (HOME / "done").exists():
        install()
    page = Path(__file__).with_name("pyscript.html").read_text("utf-8").replace("CODE", code)
    (SITES / "pyscript/index.html").write_text(page, "utf-8")
    shutil.copy(Path(__file__).with_name("bare-worker.js"), SITES / "pyscript")
    console = f"peers/jupyterlite/repl/index.html?kernel=python&toolbar=1&code={quote(code)}"
    return {
        "PyScript": Page("peers/pyscript/index.html", ".py-editor-run-button", ".py-editor-output"),
        "JupyterLite": Page(console, None, ".jp-OutputArea-output"),
    }
