"""Opens a file, whatever it was saved as."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from .choices import Json
from .records import SEPARATORS, Grid, checked, find_separator, split
from .wording import quoted

# How the containers of .xlsx and .ods, and of .xls, begin.
WORKBOOK = (b"PK\3\4", b"\xd0\xcf\x11\xe0")


@dataclass
class Source:
    # Splitting can fail, and then the student still needs the menus in order to try another way.
    grid: Callable[[], Grid]
    settings: Json = field(default_factory=dict)
    menus: dict[str, dict[str, str]] = field(default_factory=dict)
    notes: list[str] = field(default_factory=list)

    def offer(self, setting: str, value: str, options: dict[str, str]) -> None:
        self.settings[setting], self.menus[setting] = value, options


def from_text(text: str, choices: Json) -> Source:
    text = checked(text)
    separator = choices["separator"] if choices.get("separator") in SEPARATORS else find_separator(text)
    source = Source(lambda: split(text, separator))
    source.offer("separator", separator, SEPARATORS)
    return source


def from_other_text(data: bytes, language: str, choices: Json) -> Source:
    from . import charsets

    wanted = choices.get("encoding")
    encoding = wanted if wanted in charsets.CODE_PAGES else charsets.encoding_of(data, language)
    source = from_text(data.decode(encoding, "replace"), choices)
    if encoding in charsets.CODE_PAGES:
        source.offer("encoding", encoding, charsets.menu(data))
        source.notes.append("The file does not say how its letters are encoded. Check them under Letters.")
    return source


def from_workbook(data: bytes, choices: Json) -> Source:
    from .workbooks import Workbook

    book = Workbook(data, choices.get("sheet"))
    source = Source(lambda: Grid(book.rows()))
    if len(book.names) > 1:
        source.offer("sheet", book.sheet.name, {name: name for name in book.names})
        source.notes.append(f"Read the sheet {quoted(book.sheet.name)}, one of {len(book.names)}.")
    return source


def open_source(content: str | bytes, language: str, choices: Json) -> Source:
    """UTF-8 is by far the commonest, and is the one kind that needs no library to be fetched."""
    if isinstance(content, bytes) and content.startswith(WORKBOOK):
        return from_workbook(content, choices)
    if isinstance(content, bytes) and b"\0" not in content:
        with suppress(UnicodeDecodeError):
            content = content.decode()
    return (
        from_text(content, choices)
        if isinstance(content, str)
        else from_other_text(content, language, choices)
    )
