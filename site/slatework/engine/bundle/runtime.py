"""Makes the packs: Python's library, NumPy, Plotly and the kernel as bytecode, split by when needed.

Stock Pyodide compiles its library from source on every start. Here that is done once, and only the
modules that start-up really imports are in the first download.
"""

import json
import re
import shutil
import sys
import zipfile
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from itertools import filterfalse
from pathlib import Path, PurePosixPath

import deflate

from ..node import NODE, run_step
from ..wheels import DOWNLOAD, LIBRARY, SITE, packed, zipped
from .checkout import CACHE, MODULES, ROOT, stale
from .default_integer import edited

PINS = ROOT / "requirements" / "browser.txt"
KERNEL = ROOT / "site" / "slatework" / "kernel"
PYODIDE = MODULES / "pyodide"
PACKER = Path(__file__).with_name("packer.py")
CUSTOMISER = Path(__file__).with_name("sitecustomize.py")
WHEELS, SOURCE, COMPILED, PACKS = (CACHE / name for name in ("wheels", "source", "compiled", "packs"))
FIRST = ("start.pack", "numpy.pack")

KEPT = re.compile(
    r"\.(py|so)$|dist-info/METADATA$|^plotly/.*(validators|templates)/.*\.json$|^chardet/.*\.bin$"
)
DROPPED = re.compile(r"/tests/|/_examples/|/conftest\.py$|/_pyinstaller/|_tests\.cpython|\.data/")
PLOTLY = re.compile(r"site-packages/(_?plotly|narwhals|packaging)")
# The parts of Plotly that ordinary figures use. The many other chart types wait in a pack of their own.
COMMON_PLOTLY = re.compile(
    r"(validators|templates)/.*json$|dist-info|graph_objs/_?(scatter|scatter3d|bar|heatmap|histogram)[./]"
    r"|graph_objs/layout/(_\w+\.|(xaxis|yaxis|legend|title|shape|annotation|scene|coloraxis)/)"
)
# The table control's packs, which a site without that control leaves out. A library comes with the one
# kernel module that uses it, and is not in the index, so a course can still bring its own copy.
TABLE_PACKS = {
    "table-charsets": re.compile(r"site-packages/chardet|kernel/tables/charsets"),
    "table-workbooks": re.compile(r"site-packages/python_calamine|kernel/tables/workbooks"),
    "table": re.compile(r"kernel/tables/"),
}
UNLISTED = re.compile(r"site-packages/(chardet|python_calamine)")


def unpack_sources(say: Callable[[str], None]) -> None:
    say("Downloading NumPy and Plotly for the browser")
    for folder in (WHEELS, SOURCE, COMPILED):
        shutil.rmtree(folder, ignore_errors=True)
    download = [sys.executable, *DOWNLOAD, "--no-deps"]
    run_step("download NumPy and Plotly", *download, "--require-hashes", "-r", PINS, "-d", WHEELS, cwd=ROOT)
    archives = {PYODIDE / "python_stdlib.zip": LIBRARY} | dict.fromkeys(WHEELS.glob("*.whl"), SITE)
    for path, place in archives.items():
        with zipfile.ZipFile(path) as archive:
            names = [name for name in archive.namelist() if KEPT.search(name) and not DROPPED.search(name)]
            archive.extractall(SOURCE / place, names)


def in_stock_pyodide(what: str, *arguments: str) -> None:
    run_step(what, NODE, ROOT / "static/python/stock.ts", CACHE, PACKER, *arguments, cwd=ROOT)


def module_name(file: str) -> str | None:
    if not file.endswith((".pyc", ".so")):
        return None
    path = PurePosixPath(file.removeprefix(SITE).removeprefix(LIBRARY).lstrip("/"))
    return ".".join([*path.parent.parts, path.name.partition(".")[0]]).removesuffix(".__init__")


def assign(files: list[str], traced: dict[str, list[str]]) -> dict[str, list[str]]:
    first_use = {module: pack for pack, modules in traced.items() for module in modules}
    packs: dict[str, list[str]] = {}
    for file in files:
        pack = first_use.get(module_name(file) or "")
        if own := next((name for name, pattern in TABLE_PACKS.items() if pattern.search(file)), None):
            pack = own
        elif pack == "plotly" and not PLOTLY.search(file):
            pack = "library"
        elif pack == "start" and f"{SITE}/numpy" in file:
            pack = "numpy"
        elif pack is None and PLOTLY.search(file):
            pack = "plotly" if COMMON_PLOTLY.search(file) else "plotly-more"
        elif pack is None:
            pack = "start" if "dist-info" in file else "numpy-more" if SITE in file else "library-more"
        packs.setdefault(f"{pack}.pack", []).append(file)
    return packs


def smallest(data: bytes) -> bytes:
    """A slow gzip that is a few percent smaller, for what every first visit waits for."""
    return bytes(deflate.gzip_compress(data, 12))


def write_pack(name: str, files: dict[str, bytes]) -> None:
    (PACKS / name).write_bytes(smallest(zipped(files, compressed=False)) if name in FIRST else packed(files))


def build(say: Callable[[str], None]) -> None:
    with stale("libraries", [PINS, PYODIDE / "package.json", Path(__file__), PACKER]) as needed:
        if needed:
            unpack_sources(say)
            say("Compiling Python's library, NumPy and Plotly (about half a minute, once)")
            in_stock_pyodide("compile the libraries", "compile", LIBRARY)
    say("Packing the Python runtime")
    package = f"{SITE}/slatework"
    for tree in (SOURCE, COMPILED):
        shutil.rmtree(tree / package, ignore_errors=True)
    shutil.copytree(KERNEL, SOURCE / package / "kernel", ignore=shutil.ignore_patterns("__pycache__"))
    (SOURCE / package / "__init__.py").touch()
    in_stock_pyodide("compile the kernel", "compile", package)
    in_stock_pyodide("trace Python's start-up", "trace", SITE)

    files = sorted(path.relative_to(COMPILED).as_posix() for path in COMPILED.rglob("*") if path.is_file())
    packs = assign(files, json.loads((CACHE / "traced.json").read_bytes()))
    contents = {
        name: {file: edited(file, (COMPILED / file).read_bytes()) for file in held}
        for name, held in packs.items()
    }
    index = {
        name: f" {' '.join(filter(None, map(module_name, filterfalse(UNLISTED.search, held))))} "
        for name, held in packs.items()
        if name not in FIRST
    }
    contents["start.pack"][f"{LIBRARY}/{CUSTOMISER.name}"] = CUSTOMISER.read_bytes()
    contents["start.pack"]["lib/packs.json"] = json.dumps(index).encode()
    shutil.rmtree(PACKS, ignore_errors=True)
    PACKS.mkdir()
    with ThreadPoolExecutor() as pool:
        list(pool.map(write_pack, contents, contents.values()))
    shutil.copyfile(PYODIDE / "pyodide.asm.wasm", PACKS / "python.wasm")


def copy_interpreter(tools: Path) -> None:
    """Under Node, Pyodide insists on reading these two from disk. The packs replace the library."""
    shutil.copyfile(PYODIDE / "pyodide.asm.wasm", tools / "pyodide.asm.wasm")
    (tools / "python_stdlib.zip").touch()
