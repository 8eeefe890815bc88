"""Notices that a build would write exactly the site that is already there, without loading the builder."""

import os
from contextlib import suppress
from pathlib import Path

from .course.files import code_files, lesson_paths, misnamed_lessons, settings_paths
from .engine.assets import digest, state_of
from .engine.cache import cache_folder, recall, remember
from .engine.locate import find_assets
from .render.site import Options, Site

PACKAGE = Path(__file__).parent


class LastBuild:
    def __init__(self, folder: Path, out: Path, options: Options) -> None:
        self.out = out
        self.path = cache_folder() / f"site-{digest(os.fsencode(out.resolve()))}.json.gz"
        own = [
            *lesson_paths(folder),
            *misnamed_lessons(folder),
            *settings_paths(folder),
            *code_files(folder).values(),
        ]
        program = [path for path in sorted(PACKAGE.rglob("*.*")) if path.suffix in (".py", ".html")]
        # Taken before the build, so that a file saved during it counts as changed afterwards.
        inputs = [repr(options), PACKAGE, state_of([*program, find_assets().folder / "assets.json"])]
        self.inputs = digest(
            repr([inputs, [(path.resolve(), digest(path.read_bytes())) for path in own]]).encode()
        )

    def message(self) -> str | None:
        """What that build said, if the course, the options, Slatework and the site are all as they were."""
        last = recall(self.path)
        with suppress(OSError):
            if last and last["fingerprint"] == self.fingerprint(last["watched"]):
                return str(last["message"])
        return None

    def fingerprint(self, watched: list[str]) -> str:
        return digest(repr([self.inputs, state_of(map(Path, watched))]).encode())

    def remember(self, site: Site, others: list[Path], message: str) -> None:
        """`others` are the files that lessons link to, and any written beside the site."""
        watched = [str(path.resolve()) for path in [*others, *(self.out / name for name in site.files)]]
        with suppress(OSError):
            last = {"fingerprint": self.fingerprint(watched), "watched": watched, "message": message}
            remember(self.path, last)
