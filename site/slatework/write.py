"""Writes a rendered site to disk without harming anything that the build did not make."""

import json
from pathlib import Path

from .course.faults import Refusal
from .render.site import ZIP_COMMENT, Site

# Lists what the last build wrote. Not a dot-file, since hosts and archives drop those.
RECORD = "slatework-files.json"


def previous_files(out: Path) -> set[str]:
    """What an earlier build wrote to `out`. Refuses a folder of someone else's files."""
    if not out.exists() or (out.is_dir() and not any(out.iterdir())):
        return set()
    try:
        names = json.loads((out / RECORD).read_bytes())["files"]
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except (OSError, ValueError, KeyError, TypeError):
        raise Refusal(
            f"{out} holds files that Slatework did not make, so it is left as it is. "
            "Give --out a new or empty folder."
        ) from None


def put(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_name(path.name + ".partial")
    partial.write_bytes(data)
    partial.replace(path)


def record(out: Path, names: set[str]) -> None:
    put(out / RECORD, json.dumps({"files": sorted(names)}, indent=0).encode())


def write_site(site: Site, out: Path) -> None:
    """Assets go first and old files last, so that an interrupted write leaves a working site."""
    before = previous_files(out)
    if foreign := [name for name in site.files if name not in before and (out / name).exists()]:
        raise Refusal(f"{out / foreign[0]} was not made by Slatework, so it is left as it is. Move it away.")
    record(out, before | site.files.keys())
    for name in sorted(site.files, key=lambda name: not name.startswith("assets/")):
        # An asset's name carries its hash, so one that is there is already right.
        if not (name.startswith("assets/") and (out / name).exists()):
            put(out / name, site.read(name))
    for name in before - site.files.keys():
        (out / name).unlink(missing_ok=True)
        if (folder := (out / name).parent).is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    record(out, set(site.files))


def write_zip(site: Site, out: Path) -> Path:
    path = Path(f"{out.resolve() if out.name in ('', '..') else out}.zip")
    if path.exists() and not (path.is_file() and path.read_bytes().endswith(ZIP_COMMENT)):
        raise Refusal(f"{path} was not made by Slatework, so it is left as it is. Move it away.")
    put(path, site.archive())
    return path
