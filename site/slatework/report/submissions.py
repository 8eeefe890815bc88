"""Reads the files. The page's own code checks each and reads its log, so the two can never disagree."""

from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..engine.headless import Headless

Json = dict[str, Any]
# As for an import in the page. A larger file is refused before it is read.
MAX_BYTES = 20_000_000


@dataclass(eq=False)
class Submission:
    files: list[Path]
    name: str
    # The name as it compares, however it was typed.
    plain_name: str
    profile: str
    exported: float
    # Two submissions that have one of these in common grew from the same work.
    ancestry: list[str] = field(repr=False)
    # The ids of the log's entries, and a digest of each answer, checked or not.
    entries: list[str] = field(repr=False)
    answers: list[str] = field(repr=False)
    # How many questions were answered that the course no longer has in that form.
    unmatched: int
    # By lesson and activity: the attempts, whether it is finished, and the newest draft.
    work: dict[str, dict[str, Json]] = field(repr=False)

    @property
    def file(self) -> Path:
        return self.files[0]

    @property
    def student(self) -> str:
        return self.name or self.file.stem

    def holds_all_of(self, other: "Submission") -> bool:
        return {*other.entries, *other.answers} <= {*self.entries, *self.answers}

    def went_on_from(self, other: "Submission") -> bool:
        """Whether the same student could have made this from the other, by editing its drafts."""
        return self.profile == other.profile and set(other.entries) <= set(self.entries)


def files_among(paths: list[Path]) -> list[Path]:
    """Mail programs and students rename files, so a file's ending says nothing."""
    return [
        file
        for path in paths
        for file in (sorted(path.rglob("*")) if path.is_dir() else [path])
        if file.is_symlink() or not file.is_dir()
    ]


def read_together(files: list[Path], kernel: Headless, course: Json) -> Submission | str:
    """One student's files as one submission, or why they cannot be used."""
    try:
        if any(file.stat().st_size > MAX_BYTES for file in files):
            return f"It is larger than the limit of {MAX_BYTES // 10**6} MB."
        reply = kernel.send({"progress": [file.read_text("utf-8-sig") for file in files], **course})
    except UnicodeDecodeError:
        return "It is not UTF-8 text, so it is no progress file as exported. If it is an archive, unpack it."
    except OSError as error:
        return f"{error.strerror}."
    return reply.get("problem") or Submission(files, **reply)
