r"""Maths, as KaTeX takes it, with `\val{expr}` and `\val[.4f]{expr}` picked out for the kernel."""

import re

from .reader import Reader
from .tree import Job, Maths

VALUE = re.compile(r"\\val(?![a-zA-Z])\s*(?:\[([^\]]*)\])?\s*\{")
SPAN = re.compile(r"`\s*\{\s*\.")
# What MathJax, which GitHub and Jupyter use, takes and KaTeX does not.
MATHJAX = {
    r"\\mbox\b": r"\\text",
    r"\\(begin|end)\{(?:eqnarray|flalign)(\*?)\}": r"\\\1{align\2}",
    r"\\(begin|end)\{multline(\*?)\}": r"\\\1{equation\2}",
    r"\\(begin|end)\{displaymath\}": r"\\\1{equation*}",
    r"\\require\{\w+\}": "",
    r"\\DeclareMathOperator(\*?)\s*\{?(\\[A-Za-z]+)\}?\s*(\{(?:[^{}]|\{[^{}]*\})*\})": (
        r"\\def\2{\\operatorname\1\3}"
    ),
}
ONLY_DISPLAYED = re.compile(r"\\tag\b|\\begin\{(?:align|alignat|gather|equation|split)\*?\}")
DEFINITION = re.compile(
    r"\s*\\(?:(?:re)?newcommand\*?|def)\s*\{?(\\?[A-Za-z]+)\}?\s*(?:\[\d\]|(?:#\d)*)\s*\{"
)


def closing_brace(tex: str, start: int) -> int | None:
    depth = 1
    for index in range(start, len(tex)):
        depth += {"{": 1, "}": -1}.get(tex[index], 0)
        if not depth:
            return index
    return None


def definitions(tex: str) -> dict[str, str]:
    """The macros of a formula that does nothing but define them."""
    found, done = {}, 0
    while (match := DEFINITION.match(tex, done)) and (end := closing_brace(tex, match.end())) is not None:
        found[match[1]], done = tex[match.end() : end], end + 1
    return {} if tex[done:].strip() else found


def without_comments(tex: str, one_line: bool) -> str:
    """A `%` starts a comment, but in `$5%$` that would lose the rest of the formula."""
    tex = re.sub(r"(?<!\\)%" if one_line else r"(?<=\d)%", r"\\%", tex)
    return re.sub(r"(?<!\\)%.*", "", tex)


def read_maths(reader: Reader, tex: str, display: bool, line: int) -> Maths | None:
    """None for a formula that only defines macros for those after it."""
    if SPAN.search(tex):
        fix = r"close the maths before a blank, or use \val{...} for a value"
        reader.fault(line, "a blank or value cannot stand inside maths", fix)
        return Maths([], display, line)
    # Values step aside while the TeX is rewritten, since their code is Python.
    texts, jobs, done = [], [], 0
    while (match := VALUE.search(tex, done)) and (end := closing_brace(tex, match.end())) is not None:
        where = line + tex.count("\n", 0, match.start())
        jobs.append(reader.job("text", where, code=tex[match.end() : end], spec=match[1], tex=True))
        texts.append(tex[done : match.start()])
        done = end + 1
    one_line = "\n" not in tex.strip()
    tex = "\0".join(without_comments(text, one_line) for text in [*texts, tex[done:]])
    if "{eqnarray" in tex:
        tex = re.sub(r"&([^&\n]{1,12})&", r"&\1 ", tex)
    for pattern, replacement in MATHJAX.items():
        tex = re.sub(pattern, replacement, tex)
    if not jobs and (defined := definitions(tex)):
        reader.macros = reader.macros | defined
        return None
    display = display or bool(ONLY_DISPLAYED.search(tex))
    tex = reader.equations.numbered(tex, reader.slide_id, reader.at(line))
    first, *others = tex.split("\0")
    pieces: list[str | Job] = [first]
    for job, text in zip(jobs, others, strict=False):
        pieces += [job, text]
    reader.lesson.maths.append(Maths(pieces, display or r"\tag" in tex, line, reader.macros))
    return reader.lesson.maths[-1]
