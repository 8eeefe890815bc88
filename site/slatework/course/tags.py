"""The HTML tags in a lesson's text: their links and anchors, and whether they nest as they must."""

import re

from markdown_it.token import Token

from .markdown.tags import OFTEN_LEFT_OPEN, VOID
from .media import course_link
from .reader import Reader

MAX_DEPTH = 100
SCHEMES = ("http", "https", "mailto", "tel", "ftp")
HIDING = re.compile(r"display\s*:\s*none|visibility\s*:\s*hidden", re.IGNORECASE)


def read_tag(reader: Reader, token: Token, line: int) -> None:
    token.meta["line"] = line
    for key in ("id", "name"):
        reader.add_anchor(str(token.attrs.get(key, "")))
    if HIDING.search(str(token.attrs.get("style", ""))):
        reader.fault(line, "a style cannot hide text", "use <details>, or <!-- a comment -->")
    if token.tag == "a" and (address := str(token.attrs.get("href", "")).strip()):
        if link := course_link(reader, address, line):
            token.meta["node"] = link
        elif not address.startswith("//") and address.partition(":")[0].lower() not in SCHEMES:
            reader.fault(line, f"a link cannot go to `{address[:40]}`", "give it a web address or a file")


def check_nesting(reader: Reader, tokens: list[Token]) -> None:
    """Other tags are closed where the text ends, but a `<details>` that ended early would show an answer."""
    details: list[int] = []
    depth = 0
    fix = "keep <details> and </details> on one slide, with no `:::` between them"
    for tag in (child for token in tokens for child in token.children or [] if "closing" in child.meta):
        line, closing = tag.meta.get("line", 1), tag.meta["closing"]
        if tag.tag == "details" and not closing:
            details.append(line)
        elif tag.tag == "details" and details:
            details.pop()
        if tag.tag not in (*VOID, *OFTEN_LEFT_OPEN):
            depth = max(0, depth + (-1 if closing else 1))
        if depth + len(details) > MAX_DEPTH:
            reader.fault(line, f"more than {MAX_DEPTH} tags are open here", "close each where it ends")
            return
    for line in details:
        reader.fault(line, "this `<details>` is never closed", fix)
