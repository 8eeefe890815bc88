"""Code spans with attributes: `x.mean()`{.value}, and the blanks {.number}, {.word} and {.formula}."""

import keyword
import math
import re

from .attributes import Attributes, read_attributes
from .faults import suggest
from .reader import Reader
from .tree import Blank, Job

# Each class, with the words and the keys that may follow it.
CLASSES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "value": ((), ("format",)),
    "number": (("up-to-sign",), ("tol",)),
    "word": (("match-case",), ("also",)),
    "formula": ((), ("names", "between")),
}


def number_blank(reader: Reader, code: str, attributes: Attributes, line: int) -> Blank:
    tolerance = None
    if written := attributes.values.get("tol"):
        try:
            tolerance = float(written.replace(",", "."))
        except ValueError:
            tolerance = math.nan
        if not 0 <= tolerance < math.inf:
            reader.fault(line, f'tol="{written}" is not a number of zero or more', 'write it like tol="0.01"')
            tolerance = None
    settings = {"tolerance": tolerance, "upToSign": "up-to-sign" in attributes.words}
    return Blank("number", code, settings, reader.job("number", line, code=code, tolerance=tolerance))


def word_blank(reader: Reader, code: str, attributes: Attributes, line: int) -> Blank:
    written = attributes.values.get("also", "")
    # Commas separate alternatives, except inside brackets or between digits, as in "(n, 2)" and "1,2-diol".
    others = written.split("|") if "|" in written else re.split(r"(?!(?<=\d),\d),(?![^(\[]*[)\]])", written)
    words = [code, *filter(None, map(str.strip, others))]
    return Blank("word", code, {"words": words, "matchCase": "match-case" in attributes.words})


def formula_blank(reader: Reader, code: str, attributes: Attributes, line: int) -> Blank:
    names = attributes.values.get("names", "").replace(",", " ").split()
    # Names are positive unless the formula shows that their sign matters.
    written = attributes.values.get("between", "-4 4" if "abs" in code or "|" in code else "1.5 6.5")
    between = [float(end) for end in re.findall(r"-?\d*\.?\d+(?:e-?\d+)?", written)]
    settings = {"formula": code, "names": names, "between": between}
    if not names or not all(name.isidentifier() for name in names):
        reader.fault(line, "a formula blank needs the names that it may use", 'add names="x y"')
    elif reserved := next(filter(keyword.iskeyword, names), None):
        reader.fault(line, f"`{reserved}` is a word that Python keeps for itself", "choose another name")
    elif len(between) != 2 or between[0] >= between[1]:
        reader.fault(line, f'between="{written}" is not a range', 'write it like between="0 1"')
    else:
        reader.job("prove_formula", line, None, **settings)
    reader.lesson.live_code.append(code)
    return Blank("formula", code, settings)


def read_span(reader: Reader, code: str, written: str, line: int) -> Job | Blank | None:
    attributes = read_attributes(written, reader.at(line))
    name = attributes.words.pop(0) if attributes.words else ""
    if name not in CLASSES:
        reader.fault(line, f"unknown class `.{name}` on a code span", suggest(name, CLASSES))
        return None
    attributes.allow(reader.at(line), *CLASSES[name])
    if name == "value":
        return reader.job("text", line, code=code, spec=attributes.values.get("format"), tex=False)
    blank = {"number": number_blank, "word": word_blank, "formula": formula_blank}[name]
    return blank(reader, code, attributes, line)
