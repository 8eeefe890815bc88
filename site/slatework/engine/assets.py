"""The built front end and Python runtime: where they are, and what their files are called."""

import hashlib
import json
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path, PurePosixPath


def digest(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()[:12]


def hashed_name(name: str, data: bytes) -> str:
    path = PurePosixPath(name)
    stem = "".join(c if c.isascii() and c.isalnum() else "-" for c in path.stem)
    return f"{stem}-{digest(data)}{path.suffix.lower()}"


@dataclass(frozen=True)
class Assets:
    """`public/` is copied into every site; `tools/` is what the build itself runs under Node."""

    folder: Path
    # From a plain name, such as "player.js", to the published file's name and size.
    files: dict[str, tuple[str, int]]

    @classmethod
    def read(cls, folder: Path) -> "Assets":
        listed = json.loads((folder / "assets.json").read_bytes())
        return cls(folder, {name: (file, size) for name, (file, size) in listed.items()})

    def path(self, name: str) -> Path:
        return self.folder / "public" / self.files[name][0]

    @property
    def packs(self) -> list[str]:
        return [name for name in self.files if name.endswith(".pack")]

    @cached_property
    def tools_version(self) -> str:
        return digest((self.folder / "tools" / "headless.mjs").read_bytes())

    @property
    def runtime_version(self) -> str:
        """Changes whenever the result of running some code might."""
        return " ".join([self.tools_version, *(self.files[name][0] for name in self.packs)])
