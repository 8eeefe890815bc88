"""What the student can decide about a table. The page's side is `explore/table-choice.ts`."""

from dataclasses import dataclass, field
from typing import Any

Json = dict[str, Any]

TYPES: dict[str, Any] = (
    dict.fromkeys(["sample", "own", "sheet", "encoding", "separator", "mark"], str)
    | dict.fromkeys(["label", "row_names"], str | None)
    | {"start": int, "end": int, "header": bool, "columns": list, "ticks": dict, "rows": dict}
)


def well_formed(sent: Json) -> Json:
    """Choices come back from storage and from imported files, where anything may have happened to them."""
    return {key: sent[key] for key, kind in TYPES.items() if key in sent and isinstance(sent[key], kind)}


class TableProblem(Exception):
    """The file cannot be used. The message names the cause and what to do."""


@dataclass
class Question:
    """Something that the file does not settle. Until it is answered, the table is read the first way."""

    text: str
    # Each button's words, and the choices that it makes.
    answers: list[tuple[str, Json]]
    # What it is about. It is asked only if one of these rows, or this column, would be analysed.
    lines: list[int] = field(default_factory=list)
    column: str | None = None

    def is_answered(self, choices: Json) -> bool:
        """Whether the student has made its choices already, by a button or by ticks in the table."""
        if "ticks" in (change := self.answers[0][1]):
            return "columns" in choices or self.column in choices.get("ticks", {})
        return "rows" in change and change["rows"].keys() <= choices.get("rows", {}).keys()


def about_rows(text: str, lines: list[int], leave: str, use: str) -> Question:
    answers = [(leave, False), (use, True)]
    changes = [(words, {"rows": dict.fromkeys(map(str, lines), used)}) for words, used in answers]
    return Question(text, changes, lines)


def about_column(text: str, name: str, leave: str) -> Question:
    return Question(
        text, [("Analyse it", {"ticks": {name: True}}), (leave, {"ticks": {name: False}})], column=name
    )
