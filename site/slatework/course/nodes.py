"""Small questions to ask of the Markdown syntax tree."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

# Apostrophes, accents and the marks on symbols. Other marks, such as Hindi's vowels, are part of a word.
UNSPELT = re.compile("['’\u0300-\u036f\u20d0-\u20ff\ufe00-\ufe0f]")
QUOTES = ("blockquote", "alert")


def line_of(node: Node) -> int:
    return (node.map or (0, 0))[0] + 1


def key_of(*texts: str) -> str:
    """A short name for some text that survives re-wrapping it."""
    return hashlib.sha256("\0".join(" ".join(text.split()) for text in texts).encode()).hexdigest()[:10]


def source_texts(nodes: Iterable[Node]) -> list[str]:
    """What the nodes say, without emphasis or attributes."""
    tokens = [inner.token for node in nodes for inner in node.walk() if inner.token]
    return [plain_text([token]) for token in tokens if token.type in ("inline", "fence", "math_block")]


def split_quotes(item: Node) -> tuple[list[Node], list[Node]]:
    """A list item's own content, and that of the quotes under it, which say why."""
    own = [child for child in item.children if child.type not in QUOTES]
    return own, [inner for child in item.children if child.type in QUOTES for inner in child.children]


def plain_text(tokens: Iterable[Token], tags: bool = True) -> str:
    return "".join(
        plain_text(token.children, tags)
        if token.children
        else " "
        if "break" in token.type
        else token.content
        for token in tokens
        if not (token.type == "html_inline" and (not tags or token.content.startswith("<!--")))
    )


def anchor_key(text: str) -> str:
    """What GitHub's, Jupyter's and our own link to a heading have in common."""
    return slug_of(text).replace("-", "")


def slug_of(text: str) -> str:
    plain = unicodedata.normalize("NFC", UNSPELT.sub("", unicodedata.normalize("NFKD", text))).lower()
    return "-".join("".join(c if unicodedata.category(c)[0] in "LMN" else " " for c in plain).split())
