"""Writes a rendered site to disk without harming anything that the build did not make."""

import json
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from .course.faults import Refusal
from .engine.assets import is_intact
from .render.site import ZIP_COMMENT, Site

# Lists what the last build wrote. Not a dot-file, since hosts and archives drop those.
RECORD = "slatework-files.json"
LOCK = ".slatework-lock"


def draft_of(path: Path) -> Path:
    return path.with_name(f"{path.name}.partial")


def previous_files(out: Path) -> set[str]:
    """What an earlier build wrote to `out`. Refuses a folder of someone else's files."""
    # All that a first build can have made before its record.
    beginnings = {out / LOCK, draft_of(out / RECORD)}
    if not out.exists() or (out.is_dir() and set(out.iterdir()) <= beginnings):
        return set()
    if not (out / RECORD).is_file():
        raise Refusal(
            f"{out} holds files that Slatework did not make, so it is left as it is. "
            "Give --out a new or empty folder."
        )
    try:
        names = json.loads((out / RECORD).read_bytes())["files"]
        return {name for name in names if (out / name).resolve().is_relative_to(out.resolve())}
    except (ValueError, KeyError, TypeError):
        raise Refusal(
            f"{out / RECORD} is damaged, so Slatework cannot tell its own files from yours. "
            f"Move out any that you added, delete {out}, and run the same command again."
        ) from None


@contextmanager
def sole_writer(out: Path) -> Iterator[None]:
    """Waits until no other command is writing to `out`."""
    from filelock import FileLock  # slow to import, and an unchanged build has no need of it

    previous_files(out)
    out.mkdir(parents=True, exist_ok=True)
    with FileLock(out / LOCK):
        yield


def put(files: Iterable[tuple[Path, bytes]]) -> None:
    """Replaces no file until all are on the disk, so one that fills up changes nothing."""
    paths = []
    try:
        for path, data in files:
            paths.append(path)
            try:
                path.parent.mkdir(parents=True, exist_ok=True)
                draft_of(path).write_bytes(data)
            except OSError as error:
                raise Refusal(
                    f"Could not write {path}: {error.strerror}. No file was replaced. "
                    "Put that right, and run the same command again."
                ) from None
        for path in paths:
            draft_of(path).replace(path)
    except BaseException:
        for path in paths:
            with suppress(OSError):
                draft_of(path).unlink()
        raise


def record(out: Path, names: Iterable[str]) -> tuple[Path, bytes]:
    return out / RECORD, json.dumps({"files": sorted(names)}, indent=0).encode()


def zip_path(out: Path) -> Path:
    """Where the zip of a portable site goes. Refuses someone else's file."""
    path = Path(f"{out.resolve() if out.name in ('', '..') else out}.zip")
    if path.exists() and not (path.is_file() and path.read_bytes().endswith(ZIP_COMMENT)):
        raise Refusal(f"{path} was not made by Slatework, so it is left as it is. Move it away.")
    return path


def write_site(site: Site, out: Path, archive: Path | None = None) -> None:
    """Assets go first and old files last, so that a write which is killed leaves a working site."""
    before = previous_files(out)
    if foreign := [name for name in site.files if name not in before and (out / name).exists()]:
        raise Refusal(f"{out / foreign[0]} was not made by Slatework, so it is left as it is. Move it away.")
    put([record(out, before | site.files.keys())])

    def new_files() -> Iterator[tuple[Path, bytes]]:
        for name in sorted(site.files, key=lambda name: not name.startswith("assets/")):
            if not (name.startswith("assets/") and is_intact(out / name)):
                yield out / name, site.read(name)
        if archive:
            yield archive, site.archive()

    put(new_files())
    for name in before:
        draft_of(out / name).unlink(missing_ok=True)  # from a write that was killed
    for name in before - site.files.keys():
        (out / name).unlink(missing_ok=True)
        if (folder := (out / name).parent).is_dir() and not any(folder.iterdir()):
            folder.rmdir()
    put([record(out, site.files)])
