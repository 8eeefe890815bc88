"""Points that appear one at a time when presenting: `::: incremental`, or `{.incremental}` on a slide."""

from markdown_it.token import Token
from markdown_it.tree import SyntaxTreeNode as Node

from .kinds.cards import LISTS
from .prose import read_blocks, read_footnotes
from .reader import Reader
from .tree import Prose


def read_increments(reader: Reader, nodes: list[Node], lists_only: bool = True) -> Prose:
    """Each item of a list is a point. So, unless `lists_only`, is each other block."""
    tokens: list[Token] = []
    for node in nodes:
        own = node.to_tokens()
        if node.type in LISTS:
            for item in node.children:
                item.to_tokens()[0].attrJoin("class", "increment")
        # A line of HTML may be only the start or the end of its element.
        elif not lists_only and not own[0].hidden:
            opening = Token("increment_open", "div", 1, attrs={"class": "increment"}, block=True)
            own = [opening, *own, Token("increment_close", "div", -1, block=True)]
        tokens += own
    return read_blocks(reader, tokens, None) + read_footnotes(reader)
