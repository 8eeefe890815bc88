"""Syntax colouring."""

from functools import lru_cache

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.util import ClassNotFound

FORMATTER = HtmlFormatter(nowrap=True)


@lru_cache(maxsize=4096)
def highlighted_lines(code: str, language: str = "python") -> tuple[Markup, ...]:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    return tuple(map(Markup, pygments.highlight(code + "\n", lexer, FORMATTER).split("\n")[:-1]))


def highlighted(code: str, language: str = "python") -> Markup:
    return Markup("\n").join(highlighted_lines(code, language))
