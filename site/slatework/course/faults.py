"""What can be wrong with a course, and how it is told to the author."""

import difflib
from collections.abc import Iterable
from dataclasses import dataclass


@dataclass(frozen=True, order=True)
class Fault:
    file: str
    line: int
    problem: str
    fix: str

    def __str__(self) -> str:
        return " ".join(f"{self.file}:{self.line}: {self.problem}; {self.fix}".split("\n"))


class Refusal(Exception):
    """The command cannot go on. The message says why and what to do, and is shown with no traceback."""


class CourseFaults(Refusal):
    def __init__(self, faults: Iterable[Fault]) -> None:
        self.faults = sorted(set(faults))
        super().__init__("\n".join(map(str, self.faults)))


def suggest(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The fix for a word that is not one of the known ones. `otherwise` is what else could be done."""
    choices = sorted(known)
    if near := difflib.get_close_matches(word.lower(), choices, n=1):
        return f"did you mean `{near[0]}`?" + (f" If not, {otherwise}" if otherwise else "")
    if not choices:
        return otherwise or "remove it"
    listed = ", ".join(f"`{choice}`" for choice in choices[:24])
    return f"{otherwise}, or use one of {listed}" if otherwise else f"use one of {listed}"
