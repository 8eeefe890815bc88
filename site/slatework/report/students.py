"""Sorts the files into students. No file's work is dropped, and none is credited to someone else."""

from collections import defaultdict
from dataclasses import dataclass, field
from pathlib import Path

from ..engine.headless import Headless
from .submissions import Json, Submission, files_among, read_together


@dataclass
class Roll:
    students: list[Submission] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)
    by_name: dict[str, list[Submission]] = field(default_factory=lambda: defaultdict(list))
    by_ancestor: dict[str, Submission] = field(default_factory=dict)

    def relatives(self, new: Submission) -> list[Submission]:
        """The submissions so far that grew from the same work, those with the same name first."""
        ancestry = set(new.ancestry)
        namesakes = [each for each in self.by_name[new.plain_name] if not ancestry.isdisjoint(each.ancestry)]
        return list(dict.fromkeys([*namesakes, *filter(None, map(self.by_ancestor.get, new.ancestry))]))

    def take_name(self, student: Submission, source: Submission) -> None:
        student.name, student.plain_name = source.name, source.plain_name
        if source.plain_name:
            self.by_name[source.plain_name].append(student)

    def absorb(self, new: Submission, relatives: list[Submission]) -> bool:
        """Whether it is another file of a student who is on the roll already."""
        for kept in relatives:
            if kept.plain_name and new.plain_name and kept.plain_name != new.plain_name:
                continue
            if kept.holds_all_of(new):
                self.remarks.append(f"{new.file}: left out. It was handed in twice; {kept.file} is counted.")
            elif (new.plain_name and kept.plain_name) or kept.went_on_from(new):
                self.remarks.append(f"{new.file}: merged with {kept.file}, since each has work of its own.")
                kept.files.append(new.file)
            else:
                continue
            if not kept.plain_name:
                self.take_name(kept, new)
            return True
        return False

    def add(self, new: Submission) -> None:
        relatives = self.relatives(new)
        if self.absorb(new, relatives):
            return
        if namesakes := self.by_name[new.plain_name]:
            self.remarks.append(
                f"{new.file}: counted, but {namesakes[0].file} has the same name, and other work."
            )
        elif relative := next((each for each in relatives if each.profile == new.profile), None):
            self.remarks.append(f"{new.file}: counted, but it began from the same work as {relative.file}.")
        self.students.append(new)
        self.take_name(new, new)
        for ancestor in new.ancestry:
            self.by_ancestor.setdefault(ancestor, new)


def read_students(paths: list[Path], kernel: Headless, course: Json) -> tuple[list[Submission], list[str]]:
    """One submission for each student, and a line about every file that was left out or looks odd."""
    roll, read = Roll(), []
    for file in files_among(paths):
        if isinstance(found := read_together([file], kernel, course), str):
            roll.remarks.append(f"{file}: left out. {found}")
        else:
            read.append(found)
    # A file that holds all of another's work comes before it.
    for each in sorted(read, key=lambda s: (len(s.entries), len(s.answers), s.exported), reverse=True):
        roll.add(each)
    for each in roll.students:
        if len(each.files) > 1 and isinstance(
            merged := read_together(each.files, kernel, course), Submission
        ):
            each.work, each.unmatched = merged.work, merged.unmatched
    if outdated := [each.unmatched for each in roll.students if each.unmatched]:
        roll.remarks.append(
            f"Not counted: {sum(outdated)} answered questions in {len(outdated)} of the files have "
            "since changed or gone. To count them, report on the version that the class used."
        )
    return sorted(roll.students, key=lambda each: each.student.casefold()), roll.remarks
