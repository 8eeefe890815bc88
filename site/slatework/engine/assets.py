"""The built front end and Python runtime: what their files are called."""

import hashlib
import json
import sys
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def hashed_name(name: str, data: bytes) -> str:
    path = PurePosixPath(name)
    stem = "".join(c if c.isascii() and c.isalnum() else "-" for c in path.stem)
    return f"{stem}-{digest(data)}{path.suffix.lower()}"


def fits_name(path: Path, data: bytes) -> bool:
    return path.stem.endswith(f"-{digest(data)}")


def is_intact(path: Path) -> bool:
    """Whether a file that is named by its hash is there, and still has that hash."""
    return path.is_file() and fits_name(path, path.read_bytes())


def state_of(paths: Iterable[Path]) -> list[tuple[int, int]]:
    """Changes when any of the files is written to, and takes no reading."""
    return [(found.st_size, found.st_mtime_ns) for found in map(Path.stat, paths)]


@dataclass(frozen=True)
class Assets:
    """`public/` is copied into every site; `tools/` is what the build itself runs under Node."""

    folder: Path
    # From a plain name, such as "lesson.js", to the file, whose own name carries its hash.
    files: dict[str, Path]
    # The top-level modules of the course's extra packages, which "packages.pack" holds.
    extra_modules: tuple[str, ...] = ()

    @classmethod
    def read(cls, folder: Path) -> "Assets":
        listed = json.loads((folder / "assets.json").read_bytes())
        return cls(folder, {name: folder / "public" / file for name, file in listed.items()})

    @property
    def packs(self) -> dict[str, Path]:
        return {name: path for name, path in self.files.items() if name.endswith(".pack")}

    @cached_property
    def tools_version(self) -> str:
        return digest((self.folder / "tools" / "headless.mjs").read_bytes())

    @property
    def runtime_version(self) -> str:
        """Changes whenever the result of running some code might."""
        return " ".join([self.tools_version, *(path.name for path in self.packs.values())])


def say(message: str) -> None:
    print(message, file=sys.stderr, flush=True)
