"""Reads cells as numbers, however they are written."""

import math
import re
from collections.abc import Iterable, Iterator
from typing import Literal

Mark = Literal[".", ","]

MISSING = {"", "na", "<na>", "n/a", "#n/a", "nan", "null", "none", "?", "-", "–", "—", ".", "..", "missing"}
NUMBER = re.compile(
    r"(?P<open>\()?(?P<sign>[-+−–])?(?P<before>[$€£¥])?\s?(?P<late_sign>[-−])?"
    r"(?P<digits>[.,]?\d(?:[\d.,]|[\s'’](?=\d{3}))*)(?P<power>[eE][-+]?\d+)?\s?(?P<after>[%$€£¥])?"
    r"(?(open)\)|(?P<last_sign>-)?)"
)
GROUPED = {
    ".": re.compile(r"[1-9]\d{0,2}(,\d{2,3})*,\d{3}(\.\d*)?"),
    ",": re.compile(r"[1-9]\d{0,2}(\.\d{3})+(,\d*)?"),
}
PLAIN = {".": re.compile(r"\d*(\.\d*)?"), ",": re.compile(r"\d*(,\d*)?")}
# What most cells are, and much quicker to recognise than to read.
BARE = re.compile(r"-?[0-9]{1,99}(?:[.,][0-9]*)?")
# What says nothing about the decimal mark, and is as quick to recognise.
EITHER_WAY = re.compile(r"-?([0-9]*|[1-9][0-9]{0,2}[.,][0-9]{3})")
FULL_WIDTH = str.maketrans("０１２３４５６７８９．，＋－％", "0123456789.,+-%")
MARKS: tuple[Mark, ...] = (".", ",")


class Typed(str):
    """A number from a workbook, whose point is known to be a decimal point."""


def written(number: float) -> str:
    text = repr(number).removesuffix(".0")
    return Typed(text) if text[-4:-3] == "." else text


def is_missing(cell: str) -> bool:
    return cell.strip().lower() in MISSING


def readings(cell: str) -> dict[Mark, float]:
    """What the cell means under each decimal mark that fits it. "1,250" has two readings."""
    if isinstance(cell, Typed):
        return {".": float(cell)}
    match = NUMBER.fullmatch(cell.strip().translate(FULL_WIDTH))
    if not match:
        return {}
    digits = re.sub(r"[\s'’]", "", match["digits"])
    negative = any(match.group("open", "late_sign", "last_sign")) or match["sign"] not in (None, "+")
    found: dict[Mark, float] = {}
    for mark in MARKS:
        if PLAIN[mark].fullmatch(digits) or GROUPED[mark].fullmatch(digits):
            plain = digits.replace("," if mark == "." else ".", "").replace(",", ".")
            value = float(plain + (match["power"] or ""))
            if math.isfinite(value):
                found[mark] = -value if negative else value
    return found


def looks_numeric(cell: str) -> bool:
    return bool(BARE.fullmatch(cell) or readings(cell))


def is_word(cell: str) -> bool:
    return not is_missing(cell) and not looks_numeric(cell)


def value_of(cell: str) -> float:
    """For a first look, before the decimal mark is known. It is nan if the cell is no number."""
    return min(readings(cell).values(), key=abs, default=math.nan)


def symbols_in(cells: list[str]) -> set[str]:
    text = "".join(cells)
    return {symbol for symbol in "%％$€£¥" if symbol in text}


def marks_shown(cells: Iterable[str]) -> Iterator[Mark]:
    """The decimal marks of the cells that can be read only one way."""
    telling = (cell for cell in cells if isinstance(cell, Typed) or not EITHER_WAY.fullmatch(cell))
    return (next(iter(found)) for found in map(readings, telling) if len(found) == 1)


def reads_both_ways(cell: str) -> bool:
    return len(set(readings(cell).values())) > 1
