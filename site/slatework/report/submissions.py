"""Reads the files. The page's own code checks each and reads its log, so the two can never disagree."""

from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ..engine.headless import Headless

Json = dict[str, Any]
# As for an import in the page. A larger file is refused before it is read.
MAX_BYTES = 20_000_000


@dataclass
class Submission:
    file: Path
    name: str
    profile: str
    exported: float
    # How many questions were answered that the course no longer has in that form.
    unmatched: int
    # By lesson and activity: the attempts, whether it is finished, and the newest draft.
    work: dict[str, dict[str, Json]]

    @property
    def student(self) -> str:
        return self.name or self.file.stem


def files_among(paths: list[Path]) -> list[Path]:
    return [file for path in paths for file in (sorted(path.rglob("*.json")) if path.is_dir() else [path])]


def read_one(file: Path, kernel: Headless, course: Json) -> Submission | str:
    """The submission, or why the file cannot be used."""
    try:
        if file.stat().st_size > MAX_BYTES:
            return f"It is larger than the limit of {MAX_BYTES // 10**6} MB."
        reply = kernel.send({"progress": file.read_text("utf-8-sig"), **course})
    except UnicodeDecodeError:
        return "It is not UTF-8 text, so it is not as it was exported."
    except OSError as error:
        return f"{error.strerror}."
    return reply.get("problem") or Submission(file, **reply)


def read_submissions(paths: list[Path], kernel: Headless, course: Json) -> tuple[list[Submission], list[str]]:
    """One submission for each student, and a line about every file that was left out or looks odd."""
    remarks, read = [], []
    for file in files_among(paths):
        if isinstance(found := read_one(file, kernel, course), str):
            remarks.append(f"{file}: left out. {found}")
        else:
            read.append(found)
    # Students who share a computer share a profile, so the name counts too.
    # A later export holds all of an earlier one.
    newest: dict[tuple[str, str], Submission] = {}
    for each in sorted(read, key=lambda each: -each.exported):
        named = next(
            (
                kept
                for kept in newest.values()
                if kept.profile == each.profile and not (kept.name and each.name)
            ),
            None,
        )
        kept = named or newest.setdefault((each.profile, each.name.casefold()), each)
        if kept is not each:
            remarks.append(f"{each.file}: left out. It was handed in twice; {kept.file} is counted.")
    first: dict[str, Submission] = {}
    for each in newest.values():
        if each.name and (other := first.setdefault(each.name.casefold(), each)) is not each:
            remarks.append(f"{each.file}: counted, but {other.file} has the same name, from another browser.")
    if outdated := [each.unmatched for each in newest.values() if each.unmatched]:
        remarks.append(
            f"Not counted: {sum(outdated)} answered questions in {len(outdated)} of the files have "
            "since changed or gone. To count them, report on the version that the class used."
        )
    return sorted(newest.values(), key=lambda each: each.student.casefold()), remarks
