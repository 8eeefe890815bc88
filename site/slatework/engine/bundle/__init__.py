"""Builds the front end and the Python runtime from a checkout's sources."""

import json
import shutil
from collections.abc import Callable, Iterable
from pathlib import Path

from filelock import FileLock

from ..assets import Assets, hashed_name
from . import frontend, icons, notices, runtime
from .checkout import CACHE, ROOT, files_in, install_node_packages, stale

Say = Callable[[str], None]
HERE = Path(__file__).parent


def publish(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    shutil.rmtree(folder / "public", ignore_errors=True)
    (folder / "public").mkdir(parents=True)
    listed = {}
    for name, data in files:
        listed[name] = hashed_name(name, data)
        (folder / "public" / listed[name]).write_bytes(data)
    (folder / "assets.json").write_text(json.dumps(listed), "utf-8")


def prepare(say: Say) -> Assets:
    """Brings the assets up to date with the sources, redoing only the steps whose inputs changed."""
    folder = CACHE / "assets"
    lock, own = ROOT / "package-lock.json", files_in(HERE, "*.py")
    python = [lock, runtime.PINS, *own, HERE.parent / "wheels.py", *files_in(runtime.KERNEL, "*.py")]
    page = [lock, *own, *files_in(ROOT / "static")]
    CACHE.mkdir(exist_ok=True)
    with FileLock(CACHE / "lock"), stale("assets", [*python, *page], output=folder) as needed:
        if needed:
            install_node_packages(say)
            with stale("runtime", python, output=runtime.PACKS) as needed:
                if needed:
                    runtime.build(say)
            say("Bundling the player")
            files = frontend.build(folder / "tools") | icons.draw()
            files |= {path.name: path.read_bytes() for path in sorted(runtime.PACKS.iterdir())}
            files["notices.txt"] = notices.collect().encode()
            runtime.copy_interpreter(folder / "tools")
            publish(folder, files.items())
    return Assets.read(folder)
