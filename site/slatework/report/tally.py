"""Counts the class's work, activity by activity."""

from collections import Counter
from dataclasses import dataclass, field
from typing import Any

from ..course.tree import Activity, Lesson
from ..engine.evaluate import Results
from . import answers
from .submissions import Submission


@dataclass
class Effort:
    """One student's work on one activity."""

    student: str
    finished: bool
    tries: int
    # None where the activity is not machine-graded, or was never checked.
    first_right: bool | None
    confidence: str
    saw_solution: bool
    wrong: list[str]
    mistakes: set[str]
    written: str
    rating: str


@dataclass
class ActivityTally:
    id: str
    kind: str
    title: str
    core: bool
    efforts: list[Effort] = field(default_factory=list)

    @property
    def finished(self) -> int:
        return sum(effort.finished for effort in self.efforts)

    @property
    def graded(self) -> int:
        return sum(effort.first_right is not None for effort in self.efforts)

    @property
    def first_right(self) -> int:
        return sum(bool(effort.first_right) for effort in self.efforts)

    @property
    def confident_errors(self) -> int:
        return sum(effort.first_right is False and effort.confidence == "high" for effort in self.efforts)

    def commonest(self, what: str) -> list[tuple[str, int]]:
        """Each student counts once for an answer, however often they gave it."""
        counts = Counter(text for effort in self.efforts for text in sorted(set(getattr(effort, what))))
        return counts.most_common(5)


def effort_of(student: str, work: dict[str, Any], texts: dict[str, str]) -> Effort:
    attempts = [attempt for attempt in work["attempts"] if attempt["context"] == "lesson"]
    graded = [attempt for attempt in attempts if attempt["verdict"]["status"] in ("right", "wrong")]
    wrong = list(filter(answers.has_error, attempts))
    last = attempts[-1] if attempts else {}
    return Effort(
        student=student,
        finished=work["finished"],
        # A wrong step is logged as it happens, and is part of the try that it belongs to.
        tries=sum(each["verdict"]["status"] != "open" or each is last for each in attempts),
        first_right=work["rightFirstTime"] if graded else None,
        confidence=attempts[0].get("confidence", "") if attempts else "",
        saw_solution=work["solutionShown"],
        wrong=list(
            dict.fromkeys(text for attempt in wrong for text in answers.wrong_answers(attempt, texts))
        ),
        mistakes=set().union(*(answers.mistakes(attempt, texts) for attempt in wrong)),
        written=answers.written(work.get("draft") or {}) or answers.written(last.get("answer", {})),
        rating=last.get("rating", ""),
    )


def tally_lesson(
    lesson: Lesson, entry: dict[str, Any], results: Results, submissions: list[Submission]
) -> list[ActivityTally]:
    activities: dict[str, Activity] = {activity.id: activity for activity in lesson.activities}
    tallies = []
    for listed in filter(lambda each: each["counted"], entry["activities"]):
        texts = answers.texts_by_key(activities[listed["id"]], results)
        efforts = [
            effort_of(each.student, each.work[lesson.slug][listed["id"]], texts) for each in submissions
        ]
        tallies.append(ActivityTally(listed["id"], listed["kind"], listed["title"], listed["core"], efforts))
    return tallies
