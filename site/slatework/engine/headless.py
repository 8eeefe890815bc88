"""The kernel and KaTeX in a Node process, which starts when first needed."""

import json
import subprocess
import threading
from contextlib import suppress
from pathlib import Path
from typing import Any

from ..course.faults import Refusal
from .assets import Assets
from .node import NODE

Json = dict[str, Any]

# Time for the interpreter to start, and for an interrupt to be noticed.
GRACE_SECONDS = 10
CANNOT_START = (
    f"{NODE}, which runs lesson code, did not start. It needs macOS 13.5, 64-bit Windows or Linux with "
    "glibc 2.28, or newer. If you have that, install Slatework again."
)


class Died(Exception):
    """Lesson code brought the interpreter down, or had to be killed."""

    def __init__(self, timed_out: bool) -> None:
        self.timed_out = timed_out


class Headless:
    def __init__(self, assets: Assets) -> None:
        self.assets = assets
        self.process: subprocess.Popen[bytes] | None = None
        self.files: dict[str, Path] = {}
        self.version = ""

    def use(self, files: dict[str, Path], version: str) -> None:
        """Sets the course's files. If they changed, nothing that Python has loaded can be trusted."""
        if (files, version) != (self.files, self.version):
            self.close()
        self.files, self.version = files, version

    def start(self) -> subprocess.Popen[bytes]:
        self.process = process = subprocess.Popen(
            [NODE, self.assets.folder / "tools" / "headless.mjs"],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
        )
        paths = self.files | self.assets.packs
        settings = {
            "paths": {name: str(path) for name, path in paths.items()},
            "courseFiles": {name: path.stat().st_size for name, path in self.files.items()},
            "extraModules": self.assets.extra_modules,
        }
        try:
            self.send({"settings": settings})
        except Died:
            raise Refusal(CANNOT_START) from None
        return process

    def send(self, message: Json, seconds: float = 30) -> Json:
        process = self.process or self.start()
        assert process.stdin and process.stdout
        watchdog = threading.Timer(seconds + GRACE_SECONDS, process.kill)
        watchdog.start()
        try:
            process.stdin.write(json.dumps(message).encode() + b"\n")
            process.stdin.flush()
            reply: Json = json.loads(process.stdout.readline())
        except (OSError, ValueError):
            self.close()
            raise Died(timed_out=watchdog.finished.is_set()) from None
        finally:
            watchdog.cancel()
        return reply

    def request(self, op: str, seconds: float = 30, **arguments: Any) -> Json:
        return self.send({"request": {"op": op, **arguments}, "seconds": seconds}, seconds)

    def close(self) -> None:
        if self.process:
            self.process.kill()
            with suppress(OSError):
                self.process.communicate()
        self.process = None
