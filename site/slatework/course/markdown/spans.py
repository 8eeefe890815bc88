"""Attributes after a code span or an image, and links to files with spaces in their names."""

import re

from markdown_it.rules_inline import StateInline

ATTRIBUTES = {
    "code_inline": re.compile(
        r""" ?\{(\s*(?:\.|(?=(?:value|number|word|formula)\b))(?:"[^"\n]*"|[^}\n]){0,500}+)\}"""
    ),
    "image": re.compile(r"\{:?(\s*(?:[.#]|[\w-]+\s*=)[^{}\n]*)\}"),
}
LOOSE_LINK = re.compile(
    r"(?P<image>!|(?<![\w\]]))\[(?P<label>[^\[\]]*+)\]\( *+"
    r"(?P<file>(?:[^()<>{}\n]|\([^()\n]*\)){1,300}?\.[A-Za-z]\w{1,4}(?:#[\w-]*)?)"
    r'(?: +=(?P<width>\d+%?)?x?(?P<height>\d+%?)?)?(?: +"(?P<title>[^"\n]*)")? *\)'
)


def span_attributes(state: StateInline, silent: bool) -> bool:
    """`{.class key="value"}` straight after a code span or an image."""
    if not state.tokens or state.tokens[-1].type not in ATTRIBUTES or state.pending:
        return False
    match = ATTRIBUTES[state.tokens[-1].type].match(state.src, state.pos, state.posMax)
    if silent or not match:
        return False
    state.tokens[-1].info = match[1]
    state.pos = match.end()
    return True


def loose_link(state: StateInline, silent: bool) -> bool:
    """`[notes](week 1.pdf)` and `![A gauge](rain gauge.png =200x)`, which CommonMark leaves as text."""
    if state.src[state.pos] not in "![" or not (
        match := LOOSE_LINK.match(state.src, state.pos, state.posMax)
    ):
        return False
    address = state.md.normalizeLink(match["file"])
    if not state.md.validateLink(address):
        return False
    if not silent:
        label = state.md.inline.parse(match["label"], state.md, state.env, [])
        attributes = {name: match[name] for name in ("width", "height", "title") if match[name]}
        if match["image"]:
            token = state.push("image", "img", 0)
            token.attrs, token.children, token.content = {"src": address, **attributes}, label, match["label"]
        else:
            state.push("link_open", "a", 1).attrs = {"href": address, **attributes}
            state.tokens += label
            state.push("link_close", "a", -1)
    state.pos = match.end()
    return True
