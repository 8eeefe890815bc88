"""Markdown tokens to HTML. A token that carries a tree node is drawn by the page."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from ..course.markdown import MARKDOWN
from ..course.tree import Job, Link, Maths, Prose
from ..engine.evaluate import Results

ALLOWED_TAG = re.compile(r"<br\s*/?>|</?(kbd|sub|sup)>", re.IGNORECASE)
EMPTY_HEADER = re.compile(r"<th( [^>]*)?></th>")
DRAWN = ("code_inline", "fence", "math_inline", "math_inline_double", "math_block")
PUNCTUATION = ".,;:?!)"


def held_after(tokens: Sequence[Token], index: int) -> str:
    """The punctuation after a drawn node. A browser would break the line between the two."""
    if index < 0 or tokens[index].type not in ("code_inline", "math_inline"):
        return ""
    after = "".join(token.content for token in tokens[index + 1 : index + 2] if token.type == "text")
    return after[: len(after) - len(after.lstrip(PUNCTUATION))]


class ProseRenderer(RendererHTML):
    def __init__(self, draw: Callable[[Any], str], address: Callable[[Link], str]) -> None:
        super().__init__()
        self._draw, self._address = draw, address
        rules: dict[str, Any] = self.rules
        rules.update(dict.fromkeys(DRAWN, self._node))
        rules["table_open"] = lambda *_: '<div class="scrolls"><table>'
        rules["table_close"] = lambda *_: "</table></div>"

    def __call__(self, prose: Prose) -> Markup:
        # A header cell with nothing in it would be announced as a column with no name.
        return Markup(EMPTY_HEADER.sub("<td></td>", self.render(prose, MARKDOWN.options, {})))

    def _node(self, tokens: Sequence[Token], index: int, *_: object) -> str:
        token = tokens[index]
        drawn = (
            self._draw(token.meta["node"])
            if "node" in token.meta
            else f"<code>{escape(token.content)}</code>"
        )
        held = held_after(tokens, index)
        return f'<span class="held">{drawn}{held}</span>' if held else str(drawn)

    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return super().text(tokens, idx, options, env).removeprefix(held_after(tokens, idx - 1))

    def renderToken(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        if isinstance(link := token.meta.get("node"), Link):
            token.attrs["src" if token.type == "image" else "href"] = self._address(link)
        return super().renderToken(tokens, idx, options, env)

    def html_inline(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        tag = tokens[idx].content
        return "" if tag.startswith("<!--") else tag if ALLOWED_TAG.fullmatch(tag) else str(escape(tag))


def plain_words(prose: Prose, results: Results, brief: bool = False) -> str:
    """The text with no markup. Maths becomes its symbols or, if `brief` and not flat, an ellipsis."""
    words = []
    for token in prose:
        node = token.meta.get("node")
        if isinstance(node, Maths):
            symbols = results.maths[node].partition("<annotation")[0]
            long = node.display or re.search("<m(table|sup|subsup|frac)", symbols)
            symbols = symbols.replace("</mtd>", " ").replace("</mtr><mtr>", "; ")
            words.append(" … " if brief and long else html.unescape(re.sub(r"<[^>]*>", "", symbols)))
        elif isinstance(node, Job):
            words.append(results.values[node])
        elif token.children:
            words.append(plain_words(token.children, results, brief))
        elif token.type in ("text", "code_inline") and node is None:
            words.append(token.content)
        elif token.block or "break" in token.type:
            words.append(" ")
    return " ".join("".join(words).split())
