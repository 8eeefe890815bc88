"""Fits the interpreter for lessons: late-loading libraries, course modules, Plotly, no keyboard."""

import builtins
import importlib
import json
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any, NoReturn

from . import output, workspace

COURSE_MODULES = "/course/python"
PACK_INDEX = Path("/lib/packs.json")


class PackFinder:
    """The last resort of an import: install the pack that holds the module, and look again."""

    def __init__(self, install: Callable[[str], None]) -> None:
        self.install = install

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        for pack, modules in json.loads(PACK_INDEX.read_bytes()).items():
            if f" {name} " in modules:
                try:
                    self.install(pack)
                except Exception:
                    raise ConnectionError(
                        f"{name} could not be downloaded. Check your connection and run again."
                    ) from None
                importlib.invalidate_caches()
                return PathFinder.find_spec(name, path)
        return None


class PlotlyFinder:
    """Points `fig.show()` at the cell's output as soon as Plotly is imported."""

    def __init__(self, packs: PackFinder) -> None:
        self.packs = packs

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if name != "plotly.io":
            return None
        spec: Any = PathFinder.find_spec(name, path) or self.packs.find_spec(name, path)
        load = spec.loader.exec_module

        def load_and_adapt(module: Any) -> None:
            load(module)
            module.show = lambda figure, *_, **__: output.show(figure)
            # The page applies its own light or dark template.
            module.templates.default = None

        spec.loader.exec_module = load_and_adapt
        return spec  # type: ignore[no-any-return]


def refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() cannot ask for text here. Put the value in a variable, such as answer = 3.")


def prepare(install_pack: Callable[[str], None]) -> None:
    packs = PackFinder(install_pack)
    sys.meta_path[:] = [PlotlyFinder(packs), *sys.meta_path, packs]
    sys.path[:] = [*filter(None, sys.path), COURSE_MODULES]
    sys.dont_write_bytecode = True
    sys.modules["__main__"] = workspace.MAIN
    # The usual exit() also closes stdin, which would outlast the run.
    vars(builtins).update(input=refuse_input, exit=sys.exit, quit=sys.exit)


def is_course_module(module: ModuleType | None) -> bool:
    return str(getattr(module, "__dict__", {}).get("__file__")).startswith(COURSE_MODULES)


def forget_course_modules() -> None:
    """Makes the next import read its file again, so that the build sees which files a job uses."""
    for name in [name for name, module in sys.modules.items() if is_course_module(module)]:
        del sys.modules[name]
    importlib.invalidate_caches()
