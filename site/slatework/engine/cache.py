"""Remembers a course's results between builds, under a hash of everything that they depend on."""

import gzip
import hashlib
import json
import os
import zlib
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from .assets import digest


def cache_folder() -> Path:
    return Path(os.environ.get("SLATEWORK_CACHE") or platformdirs.user_cache_path("slatework"))


def recall(path: Path) -> Any:
    """What `remember` stored, or None if it is missing or damaged."""
    with suppress(OSError, EOFError, ValueError, zlib.error):
        return json.loads(gzip.decompress(path.read_bytes()))
    return None


def remember(path: Path, value: object) -> None:
    """The gzip is for its checksum: a changed digit would otherwise be published as a proved result."""
    with suppress(OSError):  # without a cache the next build is only slower
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(gzip.compress(json.dumps(value).encode(), compresslevel=0))


class Cache:
    def __init__(self, course_folder: Path) -> None:
        self.path = cache_folder() / f"{digest(os.fsencode(course_folder.resolve()))}.json.gz"
        self.stored: dict[str, Any] = recall(self.path) or {}
        self.used: dict[str, Any] = {}

    @staticmethod
    def key(*parts: object) -> str:
        return hashlib.sha256(json.dumps(parts).encode()).hexdigest()[:32]

    def get(self, key: str) -> Any:
        if key in self.stored:
            self.used[key] = self.stored[key]
        return self.used.get(key)

    def put(self, key: str, value: Any) -> None:
        self.used[key] = value

    def save(self, complete: bool) -> None:
        """After a complete build only its own results are kept, so the file does not grow."""
        kept = self.used if complete else self.stored | self.used
        if kept.keys() != self.stored.keys():
            remember(self.path, kept)
        self.stored, self.used = kept, {}
