"""Fits the interpreter for lessons: late-loading libraries, course modules, Plotly, no keyboard."""

import builtins
import json
import sys
from collections.abc import Callable, Sequence
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from types import FunctionType, ModuleType
from typing import Any, NoReturn, cast

from . import chance, integers, output, workspace
from .patching import replace

COURSE_MODULES = "/course/python"
PACK_INDEX = Path("/lib/packs.json")
# The imported modules that are known not to be the course's.
LIBRARIES: set[str] = set()


def forget_folder_listings() -> None:
    """Like `importlib.invalidate_caches`, which would itself import more than start-up has."""
    sys.path_importer_cache.clear()


class PackFinder:
    """Stands just before the ordinary finder, and installs the pack that holds a module in time for it."""

    def __init__(self, install: Callable[[str], None], extra_modules: str) -> None:
        self.install = install
        self.missing: dict[str, str] = json.loads(PACK_INDEX.read_bytes())
        self.missing["packages.pack"] = f" {extra_modules} "

    def find_spec(
        self, name: str, path: Sequence[str] | None, target: ModuleType | None = None
    ) -> ModuleSpec | None:
        if pack := next((pack for pack, modules in self.missing.items() if f" {name} " in modules), None):
            try:
                self.install(pack)
            except Exception:
                problem = f"{name} could not be downloaded. Check your connection and run again."
                raise ConnectionError(problem) from None
            del self.missing[pack]
            forget_folder_listings()
        return adapted(PathFinder.find_spec(name, path), ADAPTERS[name]) if name in ADAPTERS else None


def adapted(spec: Any, adapt: Callable[[Any], None]) -> ModuleSpec:
    load = spec.loader.exec_module

    def load_and_adapt(module: Any) -> None:
        load(module)
        adapt(module)

    spec.loader.exec_module = load_and_adapt
    return cast(ModuleSpec, spec)


def adapt_plotly(io: Any) -> None:
    """Points `fig.show()` at the cell's output. The page applies its own light or dark template."""
    io.show = lambda figure, *_, **__: output.show(figure)
    io.templates.default = None


def adapt_numpy_random(random: Any) -> None:
    integers.adapt_random(random)
    chance.watch_seeding(random)
    replace(random.MT19937, "_legacy_seeding", chance.discount_overwritten)


# What is done to a library as soon as it has been imported.
ADAPTERS: dict[str, Callable[[Any], None]] = {
    "numpy": integers.adapt_numpy,
    "numpy.ma": integers.adapt_masked,
    "numpy.random": adapt_numpy_random,
    "random": chance.watch_seeding,
    "numpy.strings": integers.adapt_strings,
    "numpy._core.defchararray": integers.adapt_strings,
    "plotly.io": adapt_plotly,
}


def refuse_input(prompt: object = "") -> NoReturn:
    raise EOFError("input() cannot ask for text here. Put the value in a variable, such as answer = 3.")


def prepare(install_pack: Callable[[str], None], extra_modules: str) -> None:
    sys.meta_path.insert(sys.meta_path.index(PathFinder), PackFinder(install_pack, extra_modules))
    for name in ADAPTERS.keys() & sys.modules.keys():
        ADAPTERS[name](sys.modules[name])
    sys.path[:] = [*filter(None, sys.path), COURSE_MODULES]
    sys.dont_write_bytecode = True
    sys.modules["__main__"] = workspace.MAIN
    # The usual exit() also closes stdin, which would outlast the run.
    vars(builtins).update(input=refuse_input, exit=sys.exit, quit=sys.exit)


def is_course_module(module: ModuleType | None) -> bool:
    return str(getattr(module, "__dict__", {}).get("__file__")).startswith(COURSE_MODULES)


def is_course_function(value: Any) -> bool:
    return isinstance(value, FunctionType) and value.__code__.co_filename.startswith(COURSE_MODULES)


def forget_course_modules() -> None:
    """Makes the next import read its file again, so that the build sees which files a job uses."""
    for name in sys.modules.keys() - LIBRARIES:
        if is_course_module(sys.modules[name]):
            del sys.modules[name]
        else:
            LIBRARIES.add(name)
