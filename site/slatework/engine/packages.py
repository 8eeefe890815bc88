"""The extra packages that `course.toml` lists, downloaded once and made into a pack."""

import json
import re
import subprocess
import sys
import tempfile
import zipfile
from dataclasses import replace
from pathlib import Path
from typing import Any

from ..course.faults import Fault
from ..course.tree import Course
from .assets import Assets, digest, hashed_name, is_intact
from .cache import cache_folder, recall, remember
from .wheels import DOWNLOAD, SITE, licence_of, notice, packed

BUILT_IN = ("numpy", "plotly", "narwhals", "packaging")


class Unavailable(Exception):
    pass


def download(requirements: list[str], folder: str) -> None:
    command = [sys.executable, *DOWNLOAD, "-d", folder, "--", *requirements]
    done = subprocess.run(command, capture_output=True, encoding="utf-8", errors="replace")
    if not done.returncode:
        return
    if re.search(r"NewConnectionError|ProxyError|SSLError|ReadTimeout", done.stderr):
        raise Unavailable(
            "the package index could not be reached", "connect once; later builds need no network"
        )
    if missing := re.search(r"No matching distribution found for (\S+)", done.stderr):
        problem = f"`{missing[1]}` has no wheel that runs in the browser"
        raise Unavailable(
            problem, "check the name and version; a package with compiled code needs a Pyodide wheel"
        )
    errors = re.findall(r"^ERROR: (.*)", done.stderr, re.MULTILINE) or [done.stderr.strip()[-300:]]
    raise Unavailable(
        f"pip says: {errors[0]}", "list packages that have pure-Python wheels, with all that they need"
    )


def keep(folder: Path, name: str, data: bytes) -> Path:
    if not is_intact(path := folder / hashed_name(name, data)):
        folder.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return path


def make(requirements: list[str], folder: Path) -> dict[str, Any]:
    files: dict[str, bytes] = {}
    notices = []
    with tempfile.TemporaryDirectory() as downloads:
        download(requirements, downloads)
        for wheel in sorted(Path(downloads).glob("*.whl")):
            if wheel.name.partition("-")[0].lower() not in BUILT_IN:
                with zipfile.ZipFile(wheel) as archive:
                    files |= {
                        name: archive.read(name) for name in archive.namelist() if not name.endswith("/")
                    }
                notices.append(notice(*licence_of(wheel)))
    pack = packed({f"{SITE}/{name}": data for name, data in files.items()})
    modules = sorted({re.split(r"[./]", name)[0] for name in files if name.endswith((".py", ".so"))})
    return {
        "pack": keep(folder, "packages.pack", pack).name,
        "modules": modules,
        "notices": "\n".join(notices),
    }


def with_packages(assets: Assets, course: Course, faults: list[Fault]) -> Assets:
    if not course.packages:
        return assets
    folder = cache_folder() / f"packages-{digest(json.dumps([course.packages, DOWNLOAD]).encode())}"
    made = recall(folder / "made.json.gz")
    try:
        if not (made and is_intact(folder / made["pack"])):
            remember(folder / "made.json.gz", made := make(course.packages, folder))
    except Unavailable as reason:
        faults.append(Fault(*course.packages_at, *reason.args))
        return assets
    text = assets.files["notices.txt"].read_bytes() + b"\n" + made["notices"].encode()
    notices = keep(folder, "notices.txt", text)
    files = assets.files | {"packages.pack": folder / made["pack"], "notices.txt": notices}
    return replace(assets, files=files, extra_modules=tuple(made["modules"]))
