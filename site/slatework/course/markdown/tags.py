"""HTML: which `<…>` is a tag to keep, which is text such as `List<int>`, and which is a fault.

Markdown works inside HTML, so a tag is a token of its own and never swallows the lines after it.
"""

import html
import re
from html.parser import HTMLParser

from markdown_it.common.html_re import HTML_OPEN_CLOSE_TAG_RE
from markdown_it.rules_block import StateBlock, paragraph
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline, html_inline
from markdown_it.token import Token

from .state import line_text, refuse

BLOCK_NAMES = """article aside blockquote caption center col colgroup dd details div dl dt figcaption figure
footer h1 h2 h3 h4 h5 h6 header hr li ol p section summary table tbody td tfoot th thead tr ul"""
INLINE_NAMES = """a abbr b bdi big br cite code del dfn em font i img ins kbd mark picture pre q rp rt ruby s
samp small source span strike strong sub sup time tt u var wbr"""
BLOCK_TAGS = frozenset(BLOCK_NAMES.split())
TAGS = BLOCK_TAGS | frozenset(INLINE_NAMES.split())
PLAYERS = ("video", "audio", "iframe")
VOID = ("br", "col", "hr", "wbr")
OFTEN_LEFT_OPEN = ("center", "dd", "details", "dt", "li", "p", "td", "th", "tr")
# Any other attribute with no value shows that this is a comparison, as in `a<b and c>d`.
FLAGS = re.compile(
    r"open|reversed|controls|autoplay|loop|muted|playsinline|\w*allowfullscreen|nowrap|markdown|alt|download|hidden|border|center"
)
TAG = re.compile(HTML_OPEN_CLOSE_TAG_RE.pattern.removeprefix("^"))
NAME = re.compile(r"</?([A-Za-z][\w-]*)(?=[\s/>]|$)")
PRE = re.compile(r"<pre\b[^<>]*>((?:(?!<pre\b).)*?)</pre>[ \t]*$", re.IGNORECASE | re.DOTALL | re.MULTILINE)
Element = tuple[str, dict[str, str | None]]


class Elements(HTMLParser):
    """The opening tags in some HTML, with their attributes."""

    def __init__(self, text: str) -> None:
        super().__init__()
        self.found: list[Element] = []
        self.feed(text)

    def handle_starttag(self, tag: str, attrs: list[tuple[str, str | None]]) -> None:
        self.found.append((tag, dict(attrs)))


def name_of(text: str) -> str:
    return match[1].lower() if (match := NAME.match(text)) else ""


def find_closed(state: StateCore) -> None:
    """Looks ahead once, so that no rule need search the rest of the lesson."""
    state.env.setdefault("closed_tags", set()).update(re.findall(r"</(\w+)", state.src.lower()))
    state.env["comments_end"] = state.src.rfind("-->")


def block_tag(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """A line that starts with a tag such as `<details>` starts a paragraph that has no `<p>` of its own."""
    if name_of(line_text(state, line)) not in BLOCK_TAGS:
        return False
    if not silent:
        paragraph(state, line, end, silent)
        state.tokens[-3].hidden = state.tokens[-1].hidden = True
    return True


def preformatted(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """`<pre>` is a code block, so Markdown does not apply inside it."""
    start = state.bMarks[line] + state.tShift[line]
    if not (match := PRE.match(state.src, start, state.eMarks[end - 1])):
        return False
    if not silent:
        text = TAG.sub(
            lambda tag: {"br": "\n"}.get(name := name_of(tag[0]), "" if name in TAGS else tag[0]), match[1]
        )
        state.line = line + match[0].count("\n") + 1
        token = state.push("code_block", "code", 0)
        token.content, token.map = html.unescape(text).strip("\n"), [line, state.line]
    return True


def push_media(state: StateInline, source: str) -> None:
    """`<img>`, `<video>`, `<audio>` and `<iframe>` mean what `![…](…)` does."""
    (name, attributes), *inside = Elements(source).found
    address = attributes.get("src") or next((each.get("src") for tag, each in inside if tag == "source"), "")
    token = state.push("image", "img", 0)
    token.attrs = {key: value or "" for key, value in attributes.items()}
    token.attrs["src"] = (address or "").strip()
    token.content = source
    token.children = [Token("text", "", 0, content=attributes.get("alt") or attributes.get("title") or "")]
    token.meta = {"element": name, "tracks": [each for tag, each in inside if tag == "track"]}


def stands_alone(state: StateInline, name: str, end: int) -> bool:
    """Whether this tag, or its whole element, has its line to itself."""
    if state.src[state.pos - 1 : state.pos] not in ("", "\n"):
        return False
    rest = state.src[end : end + 2000].partition("\n")[0].strip().lower()
    return rest.endswith(f"</{name}>") or (not rest and name in state.env["closed_tags"])


def is_meant(state: StateInline, name: str, end: int) -> bool:
    """Whether a bare opening tag is markup. One that is never closed may be talk of "the <div> element"."""
    if name in VOID or name in state.env["closed_tags"]:
        return True
    before, after = state.src[max(0, state.pos - 80) : state.pos], state.src[end : end + 1]
    if name in ("td", "th", "tr") and "table" in state.env["closed_tags"] and before[-1:] != " ":
        return True
    if name in OFTEN_LEFT_OPEN:
        return before.rstrip(" ")[-1:] in ("", "\n", ">") and (bool(after) or name in ("center", "details"))
    return after.isalnum() and (name in ("sub", "sup") or not before[-1:].isalnum())


def inline_tag(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if text.startswith("<!--", start):
        problem, fix = "this comment is not closed in its paragraph", "give a long comment lines of its own"
        return html_inline(state, silent) or refuse(state, start + 4, silent, problem, fix)
    if text[start] != "<" or not (match := TAG.match(text, start, state.posMax)):
        return False
    name, end, closing = name_of(match[0]), match.end(), match[0].startswith("</")
    attributes = next((found for _, found in Elements(match[0]).found), {})
    valued = any(value is not None for value in attributes.values())
    if not valued and not all(map(FLAGS.fullmatch, attributes)):
        return False
    if handler := next((key for key in attributes if re.fullmatch(r"on[a-z]{3,}|hidden", key)), None):
        fix = "remove it; <details> hides text until it is asked for"
        return refuse(state, end, silent, f"a lesson's HTML cannot have `{handler}`", fix)
    media = name in ("img", *PLAYERS) and not closing and (bool(attributes) or stands_alone(state, name, end))
    if media:
        whole = re.compile(rf"(?:(?!<{name}).)*?</{name}\s*>", re.I | re.S).match(text, end, state.posMax)
        end = whole.end() if whole and name in PLAYERS else end
    elif name not in TAGS and (valued or stands_alone(state, name, end)):
        fix = "remove it, or put it in `backticks` to show it"
        return refuse(state, end, silent, f"a lesson cannot have `<{name}>`", fix)
    elif name not in TAGS or not (attributes or closing or is_meant(state, name, end)):
        return False
    if not silent and media:
        push_media(state, text[start:end])
    elif not silent:
        token = state.push("html_inline", name, 0)
        token.content, token.meta = match[0], {"closing": closing}
        token.attrs = {key: value or "" for key, value in attributes.items()}
        state.linkLevel += (name == "a") * (-1 if closing else 1)
    state.pos = end
    return True
