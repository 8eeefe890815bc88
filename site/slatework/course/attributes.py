"""`word {#id .class key="value"}`, as written on markers, fences, headings and code spans."""

import re
from collections.abc import Callable, Collection
from dataclasses import dataclass, field

from .faults import suggest

Report = Callable[[str, str], None]

ITEM = re.compile(
    r"""(?P<key>[\w-]+)\s*=\s*(?:["“”](?P<double>[^"“”]*)["“”]|'(?P<single>[^']*)'|(?P<bare>[^\s"'{}]+))"""
    r"""|(?P<word>[^\s{},]+)"""
)
ID = re.compile(r"\w[\w-]*")


@dataclass
class Attributes:
    id: str | None = None
    # Bare words and `.classes`, in lower case and in order.
    words: list[str] = field(default_factory=list)
    values: dict[str, str] = field(default_factory=dict)

    def allow(self, report: Report, words: Collection[str] = (), keys: Collection[str] = ()) -> None:
        for word in self.words:
            if word in keys:
                report(f"`{word}` has no value", f'write {word}="..."')
            elif word not in words:
                report(f"unknown attribute `{word}`", suggest(word, [*words, *keys]))
        for key in self.values:
            if key in words:
                report(f"`{key}` takes no value", f"write just `{key}`")
            elif key not in keys:
                report(f"unknown attribute `{key}`", suggest(key, [*words, *keys]))


def read_attributes(text: str, report: Report) -> Attributes:
    found = Attributes()
    for item in ITEM.finditer(text):
        if item["key"]:
            found.values[item["key"].lower()] = item["double"] or item["single"] or item["bare"] or ""
        elif not item["word"].startswith("#"):
            found.words.append(item["word"].removeprefix(".").lower())
        elif ID.fullmatch(item["word"][1:]):
            found.id = item["word"][1:]
        else:
            report(
                f"`{item['word']}` is not a valid id", "use letters, digits and hyphens, as in {#first-step}"
            )
    return found
