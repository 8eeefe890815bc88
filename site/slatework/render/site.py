"""A built site, held in memory."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

from ..course.faults import Refusal
from ..engine.assets import fits_name, hashed_name
from ..engine.wheels import zipped

# Marks a zip as ours, so that the next build may replace it.
ZIP_COMMENT = b"Made by Slatework"


@dataclass(frozen=True)
class Options:
    drafts: bool = False
    notes: bool = False
    # Handouts offer an answer key, and notebooks hold the solutions.
    answers: bool = False
    # The page follows the `serve` command's rebuilds.
    preview: bool = False
    # The site works when opened from disk.
    portable: bool = False
    # The home page offers the portable site as a zip.
    with_zip: bool = False


@dataclass
class Site:
    # A path is one of Slatework's own assets, which is named by its hash.
    files: dict[str, bytes | Path | Callable[[], bytes]] = field(default_factory=dict)
    name: str = ""
    summary: str = ""
    # Changes whenever any page or asset does.
    version: str = ""
    data_files: list[str] = field(default_factory=list)
    linked_files: list[Path] = field(default_factory=list)

    def read(self, name: str) -> bytes:
        content = self.files[name]
        if not isinstance(content, Path):
            return content() if callable(content) else content
        if not fits_name(content, data := content.read_bytes()):
            raise Refusal(f"{content} is damaged. Install Slatework again; in a clone, delete .cache.")
        return data

    def add_asset(self, name: str, data: bytes) -> str:
        path = f"assets/{hashed_name(name, data)}"
        self.files[path] = data
        return path

    @property
    def pages(self) -> list[str]:
        return [name for name in self.files if name.endswith(".html") and not name.startswith("assets/")]

    def archive(self) -> bytes:
        return zipped(
            {f"{self.name}/{name}": self.read(name) for name in sorted(self.files)}, comment=ZIP_COMMENT
        )
