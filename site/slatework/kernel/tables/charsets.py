"""Reads text that is not UTF-8. This module comes in a pack of its own, with its library."""

import re

import chardet

from .choices import TableProblem
from .wording import clipped

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]
# Each code page's name, and the languages under which Windows saves in it.
CODE_PAGES = {
    "cp1252": ("Western", ""),
    "cp1250": ("Central European", "bs cs hr hu pl ro sk sl sq"),
    "cp1257": ("Baltic", "et lt lv"),
    "cp1254": ("Turkish", "az tr"),
    "cp1251": ("Cyrillic", "be bg kk mk ru sr uk"),
    "cp1253": ("Greek", "el"),
    "cp1255": ("Hebrew", "he"),
    "cp1256": ("Arabic", "ar fa ur"),
    "cp874": ("Thai", "th"),
    "cp932": ("Japanese", "ja"),
    "cp949": ("Korean", "ko"),
    "big5hkscs": ("Traditional Chinese", "zh-tw zh-hk zh-hant"),
    "gb18030": ("Simplified Chinese", "zh"),
    "mac-roman": ("Western, Mac", ""),
    "cp850": ("Western, DOS", ""),
}
OTHER_SCRIPTS = ["cp1251", "cp1253", "cp1255", "cp1256", "cp932", "big5hkscs", "gb18030"]
WORD_OF_OTHER_SCRIPT = re.compile(rb"[\x80-\xff]{4}")
FOREIGN_CELL = re.compile(rb'[^,;\t\n\r"\x80-\xff]{0,20}[\x80-\xff][^,;\t\n\r"]{0,30}')


def encoding_of(data: bytes, language: str) -> str:
    """A table has too few letters to tell code pages apart, so the library gets only the likely ones."""
    tag = f"{language.lower()}-"
    pages = (
        page for page, (_, used) in CODE_PAGES.items() for each in used.split() if tag.startswith(f"{each}-")
    )
    home = next(pages, "cp1252")
    among = UNICODE + (OTHER_SCRIPTS if home == "cp1252" and WORD_OF_OTHER_SCRIPT.search(data) else [home])
    found: str | None = chardet.detect(
        data, max_bytes=len(data), include_encodings=among, no_match_encoding=among[-1], compat_names=False
    )["encoding"]
    if found is None:
        raise TableProblem(
            "This is not a table of text or a workbook. Save it as CSV or .xlsx, and try that."
        )
    return found


def menu(data: bytes) -> dict[str, str]:
    """Each code page, named with what it makes of the first cell that it could change."""
    cell = FOREIGN_CELL.search(data)
    word = cell[0] if cell else b""
    return {
        page: f"{clipped(word.decode(page, 'replace'), 24)} ({name})"
        for page, (name, _) in CODE_PAGES.items()
    }
