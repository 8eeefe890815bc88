"""Notices that a build would write exactly the site that is already there, without loading the builder."""

import json
import os
from contextlib import suppress
from pathlib import Path

from .course.files import code_files, lesson_paths, misnamed_lessons, settings_paths
from .engine.assets import digest
from .engine.cache import cache_folder
from .engine.locate import find_assets
from .render.site import Options, Site

PACKAGE = Path(__file__).parent


def state_of(paths: list[Path]) -> list[tuple[str, int, int]]:
    return [(str(path), (found := path.stat()).st_size, found.st_mtime_ns) for path in paths]


class LastBuild:
    def __init__(self, folder: Path, out: Path, options: Options) -> None:
        self.out = out
        self.path = cache_folder() / f"site-{digest(os.fsencode(out.resolve()))}.json"
        own = [
            *lesson_paths(folder),
            *misnamed_lessons(folder),
            *settings_paths(folder),
            *code_files(folder).values(),
        ]
        program = [path for path in sorted(PACKAGE.rglob("*.*")) if path.suffix in (".py", ".html")]
        # Taken before the build, so that a file saved during it counts as changed afterwards.
        inputs = [repr(options), state_of([*program, find_assets().folder / "assets.json"])]
        self.inputs = digest(
            repr([inputs, [(path.resolve(), digest(path.read_bytes())) for path in own]]).encode()
        )

    def message(self) -> str | None:
        """What that build said, if the course, the options, Slatework and the site are all as they were."""
        with suppress(OSError, ValueError, KeyError):
            last = json.loads(self.path.read_bytes())
            watched = [Path(path) for path, *_ in last["watched"]]
            if last["inputs"] == self.inputs and list(map(tuple, last["watched"])) == state_of(watched):
                return str(last["message"])
        return None

    def remember(self, site: Site, others: list[Path], message: str) -> None:
        """`others` are the files that lessons link to, and any written beside the site."""
        with suppress(OSError):
            watched = state_of(
                [path.resolve() for path in [*others, *(self.out / name for name in site.files)]]
            )
            self.path.write_text(
                json.dumps({"inputs": self.inputs, "watched": watched, "message": message}), "utf-8"
            )
