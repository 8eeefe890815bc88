"""Syntax colouring."""

from functools import lru_cache

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexers import TextLexer, get_lexer_by_name
from pygments.token import Comment, Keyword, Name, Number, Operator, String, Text, is_token_subtype
from pygments.util import ClassNotFound

FORMATTER = HtmlFormatter(nowrap=True)
# Markup round the rest, which the style sheet leaves plain, would be a twentieth of a lesson's download.
COLOURED = (Keyword, Operator.Word, String, Number, Name.Function, Name.Class, Comment)


@lru_cache(maxsize=4096)
def highlighted_lines(code: str, language: str = "python") -> tuple[Markup, ...]:
    try:
        lexer = get_lexer_by_name(language, stripnl=False)
    except ClassNotFound:
        lexer = TextLexer(stripnl=False)
    tokens = [
        (kind if any(is_token_subtype(kind, family) for family in COLOURED) else Text, text)
        for kind, text in lexer.get_tokens(code + "\n")
    ]
    return tuple(map(Markup, pygments.format(tokens, FORMATTER).split("\n")[:-1]))


def highlighted(code: str, language: str = "python") -> Markup:
    return Markup("\n").join(highlighted_lines(code, language))
