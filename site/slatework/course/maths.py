r"""Maths, with `\val{expr}` and `\val[.4f]{expr}` picked out for the kernel to evaluate."""

import re

from .reader import Reader
from .tree import Job, Maths

VALUE = re.compile(r"\\val(?![a-zA-Z])\s*(?:\[([^\]]*)\])?\s*\{")
SPAN = re.compile(r"`\s*\{\s*\.")


def closing_brace(tex: str, start: int) -> int | None:
    depth = 1
    for index in range(start, len(tex)):
        depth += {"{": 1, "}": -1}.get(tex[index], 0)
        if not depth:
            return index
    return None


def read_maths(reader: Reader, tex: str, display: bool, line: int) -> Maths:
    if SPAN.search(tex):
        fix = r"close the maths before a blank, or use \val{...} for a value"
        reader.fault(line, "a blank or value cannot stand inside maths", fix)
        return Maths([], display, line)
    pieces: list[str | Job] = []
    done = 0
    while (match := VALUE.search(tex, done)) and (end := closing_brace(tex, match.end())) is not None:
        where = line + tex.count("\n", 0, match.start())
        job = reader.job("text", where, code=tex[match.end() : end], spec=match[1], tex=True)
        pieces += [tex[done : match.start()], job]
        done = end + 1
    reader.lesson.maths.append(Maths([*pieces, tex[done:]], display, line))
    return reader.lesson.maths[-1]
