"""Remembers a course's results between builds, under a hash of everything that they depend on."""

import hashlib
import json
import os
import tempfile
from contextlib import suppress
from pathlib import Path
from typing import Any

import platformdirs

from .assets import digest


def cache_folder() -> Path:
    return Path(os.environ.get("SLATEWORK_CACHE") or platformdirs.user_cache_path("slatework"))


class Cache:
    def __init__(self, course_folder: Path) -> None:
        self.path = cache_folder() / f"{digest(os.fsencode(course_folder.resolve()))}.json"
        self.stored: dict[str, Any] = {}
        self.used: dict[str, Any] = {}
        with suppress(OSError, ValueError):
            self.stored = json.loads(self.path.read_bytes())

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
            with suppress(OSError):  # without a cache the next build is only slower
                self.path.parent.mkdir(parents=True, exist_ok=True)
                with tempfile.NamedTemporaryFile(dir=self.path.parent, delete=False) as file:
                    file.write(json.dumps(kept).encode())
                Path(file.name).replace(self.path)
        self.stored, self.used = kept, {}
