"""The allow-list for text that holds an author's own HTML."""

import re

import nh3
from markdown_it.token import Token
from markupsafe import escape

from ..course.markdown.tags import TAGS
from ..course.tags import SCHEMES

# A slide has its own h2, and the rest are old names for what a style says now.
RENAMED = {"h1": "h3", "h2": "h3", "font": "span", "tt": "code"}
CELL = {"colspan", "rowspan", "scope", "valign"}
ALERTS = {f"markdown-alert-{kind}" for kind in ("note", "tip", "important", "warning", "caution")}
RGB = re.compile(r"rgba?\(\s*(\d{1,3})[\s,]+(\d{1,3})[\s,]+(\d{1,3})[^()]*\)")
COLOUR = re.compile(r'(<\w+ [^<>]*?style="(?:[^"<>]*;)?color:) ?(#?\w+)(?=[;"])')
CLEANER = nh3.Cleaner(
    # `data` holds the place of what the page draws, such as maths. An author's own is never a tag.
    tags={*TAGS, "data"} - {"picture", "source"},
    attributes={
        "*": {"align", "dir", "lang", "style", "title"},
        "a": {"href"},
        "data": {"value"},
        "details": {"open"},
        "img": {"src", "alt"},
        "li": {"value"},
        "ol": {"start", "type", "reversed"},
        "td": CELL,
        "th": CELL,
    },
    allowed_classes={
        "blockquote": {"markdown-alert", *ALERTS},
        "div": {"scrolls", "increment"},
        "li": {"task", "increment"},
        "ol": {"footnotes"},
        "p": {"markdown-alert-title"},
        "span": {"held"},
    },
    filter_style_properties={
        "color",
        "font-style",
        "font-weight",
        "text-align",
        "text-decoration",
        "width",
        "height",
    },
    url_schemes={*SCHEMES, "data"},
    link_rel=None,
)


def written_tag(token: Token) -> str:
    """The tag as it goes to the cleaner."""
    name = RENAMED.get(token.tag, token.tag)
    if token.meta["closing"]:
        return "</table></div>" if name == "table" else f"</{name}>"
    attributes = {key: str(value) for key, value in token.attrs.items() if key != "class"}
    style = attributes.get("style", "") + (f";color:{attributes['color']}" if "color" in attributes else "")
    if style:
        # The cleaner takes no function in a style.
        attributes["style"] = RGB.sub(
            lambda rgb: "#{:02x}{:02x}{:02x}".format(*map(int, rgb.groups())), style
        )
    tag = "<{}>".format(" ".join([name, *(f'{key}="{escape(value)}"' for key, value in attributes.items())]))
    return f'<div class="scrolls">{tag}' if name == "table" else tag


def cleaned(html: str) -> str:
    """A colour keeps its hue, at a lightness that can be read in the theme."""
    return COLOUR.sub(r"\1oklch(from \2 var(--legible, l) c h)", CLEANER.clean(html))
