r"""Numbers equations through a lesson, and fills in `\ref` and `\eqref`.

KaTeX has no labels, and its own numbers would start again on each slide, so each number becomes a `\tag`.
"""

import re
from dataclasses import dataclass, field

from markdown_it.token import Token

from .attributes import Report
from .faults import Fault, suggest
from .markdown.maths import REFERENCE
from .tree import Lesson, Link

NUMBERED = re.compile(
    r"(?>(.*?)\\begin\{(equation|align|alignat|gather)(\*?)\})(.*)\\end\{\2\3\}(.*)", re.DOTALL
)
LABEL = re.compile(r"\\label\s*\{([^{}]*)\}")
TAG = re.compile(r"\\tag\*?\s*(?:\{((?:[^{}]|\{[^{}]*\})*)\}|(\w))")
UNNUMBERED = re.compile(r"\\no(?:number|tag)\b")
STRUCTURE = re.compile(r"\\begin\b|\\end\b|\\.|[{}]")


def rows_of(tex: str) -> list[str]:
    r"""Split at each `\\` that is not inside braces or a matrix."""
    rows, depth, done = [], 0, 0
    for match in STRUCTURE.finditer(tex):
        depth += {"{": 1, r"\begin": 1, "}": -1, r"\end": -1}.get(match[0], 0)
        if match[0] == "\\\\" and not depth:
            rows.append(tex[done : match.start()])
            done = match.end()
    return [*rows, tex[done:]]


@dataclass
class Equations:
    count: int = 0
    # The number and the slide of each label.
    labels: dict[str, tuple[str, str]] = field(default_factory=dict)
    # References that stand by themselves, and so become links.
    links: list[tuple[Token, Link]] = field(default_factory=list)

    def numbered_row(self, row: str, always: bool, slide: str, report: Report) -> str:
        labels, tag = LABEL.findall(row), TAG.search(row)
        wanted = labels or (always and row.strip() and not UNNUMBERED.search(row))
        row = UNNUMBERED.sub("", LABEL.sub("", row))
        if wanted and not tag:
            self.count += 1
            row += rf"\tag{{{self.count}}}"
        for label in map(str.strip, labels):
            if label in self.labels:
                report(f"the label `{label}` is already used", "give each equation its own")
            self.labels[label] = ((tag[1] or tag[2] or "") if tag else str(self.count), slide)
        return row

    def numbered(self, tex: str, slide: str, report: Report) -> str:
        if not (match := NUMBERED.match(tex)):
            return self.numbered_row(tex, False, slide, report)
        name, rows = match[2], rows_of(match[4])
        # A label or a tag may stand outside the environment that it is for.
        outside = [match[1], match[5]]
        for pattern in (LABEL, TAG):
            rows[-1] += "".join(found[0] for text in outside for found in pattern.finditer(text))
            outside = [pattern.sub("", text) for text in outside]
        if name == "equation" and len(rows) > 1:
            rows = [r"\begin{gathered}" + "\\\\".join(rows) + r"\end{gathered}"]
        body = "\\\\".join(self.numbered_row(row, not match[3], slide, report) for row in rows)
        if name != "equation":
            body = rf"\begin{{{name}*}}{body}\end{{{name}*}}"
        return body.join(outside)

    def resolve(self, lesson: Lesson, faults: list[Fault]) -> None:
        def number(match: re.Match[str], line: int) -> str:
            if (label := match[2].strip()) not in self.labels:
                fix = suggest(label, self.labels) if self.labels else rf"write \label{{{label}}} in one"
                faults.append(
                    Fault(lesson.file, line, f"no equation of this lesson is labelled `{label}`", fix)
                )
            found = self.labels.get(label, ("?", ""))[0]
            return f"({found})" if match[1] == "eqref" else found

        for token, link in self.links:
            if match := REFERENCE.search(token.content):
                slide = self.labels.get(match[2].strip(), ("", ""))[1]
                token.content, link.target = (
                    number(match, link.line),
                    f"#{slide}" if slide in lesson.ids else "",
                )
        for maths in lesson.maths:
            for place, piece in enumerate(maths.pieces):
                if isinstance(piece, str):
                    maths.pieces[place] = REFERENCE.sub(
                        lambda match: rf"\text{{{number(match, maths.line)}}}",  # noqa: B023
                        piece,
                    )
