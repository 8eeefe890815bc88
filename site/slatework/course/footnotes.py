"""`[^name]` and `[^name]: text`. A note is shown under the text that cites it, wherever it was written."""

from dataclasses import dataclass, field

from markdown_it.token import Token

from .faults import Fault
from .tree import Prose


@dataclass
class Note:
    line: int
    tokens: Prose = field(default_factory=list)
    read: bool = False


@dataclass
class Footnotes:
    file: str
    faults: list[Fault]
    notes: dict[str, Note] = field(default_factory=dict)
    # The marks whose notes have yet to be shown.
    waiting: list[Token] = field(default_factory=list)

    def take_from(self, tokens: list[Token]) -> list[Token]:
        """Returns the tokens without the notes."""
        holders: list[list[Token]] = [[]]
        for token in tokens:
            if token.type == "footnote_reference_open":
                label, note = token.meta["label"], Note((token.map or [0])[0] + 1)
                if (first := self.notes.setdefault(label, note)) is not note:
                    problem = f"the footnote `[^{label}]` is already written on line {first.line}"
                    self.faults.append(Fault(self.file, note.line, problem, "give each its own name"))
                holders.append(note.tokens)
            elif token.type == "footnote_reference_close":
                holders.pop()
            else:
                holders[-1].append(token)
        return holders[0]

    def refuse_unused(self) -> None:
        for label, note in self.notes.items():
            if not note.read:
                fix = f"write [^{label}] in the text that it belongs to, or remove it"
                self.faults.append(Fault(self.file, note.line, "nothing cites this footnote", fix))
