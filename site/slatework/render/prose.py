"""Markdown tokens to HTML. A token that carries a tree node is drawn by the page."""

import html
import re
from collections.abc import Callable, Sequence
from typing import Any

from markdown_it.renderer import RendererHTML
from markdown_it.token import Token
from markupsafe import Markup, escape

from ..course.markdown import MARKDOWN
from ..course.markdown.tags import BLOCK_TAGS
from ..course.nodes import plain_text
from ..course.tree import HostedVideo, Job, Link, Maths, Prose, Recording
from ..engine.evaluate import Results
from .cleaning import cleaned, written_tag
from .templating import TEMPLATES

PLACE = re.compile(r'<data value="(\d+)"></data>')
EMPTY = re.compile(r'<p>\s*</p>|<div class="increment">\s*</div>')
EMPTY_HEADER = re.compile(r"<th( [^>]*)?></th>")
DRAWN = ("code_inline", "fence", "code_block", "math_inline", "math_inline_double", "math_block")
PUNCTUATION = ".,;:?!)"


def held_after(tokens: Sequence[Token], index: int) -> str:
    """The punctuation after a drawn node. A browser would break the line between the two."""
    if index < 0 or tokens[index].type not in ("code_inline", "math_inline"):
        return ""
    after = "".join(token.content for token in tokens[index + 1 : index + 2] if token.type == "text")
    return after[: len(after) - len(after.lstrip(PUNCTUATION))]


class ProseRenderer(RendererHTML):
    """`dollar` is how to write a dollar sign that is not maths."""

    def __init__(self, draw: Callable[[Any], str], address: Callable[[Link], str], dollar: str = "$") -> None:
        super().__init__()
        self._draw, self._address, self._dollar = draw, address, dollar
        self._macros: Any = TEMPLATES.get_template("prose.html").module
        rules: dict[str, Any] = self.rules
        rules.update(dict.fromkeys(DRAWN, self._node))
        rules["table_open"] = lambda *_: '<div class="scrolls"><table>'
        rules["table_close"] = lambda *_: "</table></div>"
        rules["unshown"] = lambda *_: ""

    def __call__(self, prose: Prose) -> Markup:
        """An author's HTML is cleaned with the text around it, so that no tag can reach beyond that text."""
        has_tags = any("closing" in child.meta for token in prose for child in token.children or [])
        drawn: list[str] = []
        text = self.render(prose, MARKDOWN.options, {"drawn": drawn} if has_tags else {})
        if has_tags:
            text = PLACE.sub(lambda match: drawn[int(match[1])], cleaned(text))
        # A header cell with nothing in it would be announced as a column with no name.
        return Markup(EMPTY_HEADER.sub("<td></td>", EMPTY.sub("", text)))

    @staticmethod
    def _trusted(markup: str, env: Any) -> str:
        """Our own markup, kept out of the cleaner's way."""
        if "drawn" not in env:
            return str(markup)
        env["drawn"].append(str(markup))
        return f'<data value="{len(env["drawn"]) - 1}"></data>'

    def _node(self, tokens: Sequence[Token], index: int, options: Any, env: Any) -> str:
        token = tokens[index]
        drawn = self._trusted(
            self._draw(token.meta["node"])
            if "node" in token.meta
            else f"<code>{escape(token.content)}</code>",
            env,
        )
        held = held_after(tokens, index)
        return f'<span class="held">{drawn}{held}</span>' if held else drawn

    def text(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        text = super().text(tokens, idx, options, env).removeprefix(held_after(tokens, idx - 1))
        return text.replace("$", self._dollar)

    def renderToken(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        if isinstance(link := token.meta.get("node"), Link):
            token.attrs["src" if token.type == "image" else "href"] = self._address(link)
        if token.type in ("alert_open", "alert_close"):
            token.tag = "blockquote"  # which it also looks like in a notebook
        return super().renderToken(tokens, idx, options, env)

    def image(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        if isinstance(node := token.meta.get("node"), Recording):
            return self._trusted(self._macros.recording(node, self._address), env)
        if isinstance(node, HostedVideo):
            return self._trusted(self._macros.hosted_video(node), env)
        token.attrs["alt"] = plain_text(token.children or [], tags=False)
        return self.renderToken(tokens, idx, options, env)

    def html_inline(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        token = tokens[idx]
        if link := token.meta.get("node"):
            token.attrs["href"] = self._address(link)
        return written_tag(token) if "closing" in token.meta else ""

    def equation_ref(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return str(self._macros.link(self._address(tokens[idx].meta["node"]), tokens[idx].content))

    def footnote_ref(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        follows_one = idx > 0 and tokens[idx - 1].type == "footnote_ref"
        return self._trusted(self._macros.note_mark(tokens[idx].meta["id"] + 1, follows_one), env)

    def task_box(self, tokens: Sequence[Token], idx: int, options: Any, env: Any) -> str:
        return self._trusted(self._macros.task_box(tokens[idx].meta["done"]), env)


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
        elif token.type == "image":
            words.append(f" {plain_text(token.children or [], tags=False)} ")
        elif token.children:
            words.append(plain_words(token.children, results, brief))
        elif token.type == "equation_ref" or (token.type in ("text", "code_inline") and node is None):
            words.append(token.content)
        elif token.block or "break" in token.type or token.tag in ("br", *BLOCK_TAGS):
            words.append(" ")
    return " ".join("".join(words).split())
