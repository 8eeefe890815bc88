r"""Where maths starts and ends: `$…$`, `$$…$$`, $`…`$, `\(…\)`, `\[…\]`, environments and `math` fences.

A dollar is also money, and `\[` is also an escaped bracket, so what stands between them decides.
"""

import re
from typing import NamedTuple

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline
from mdit_py_plugins.amsmath import ENVIRONMENTS
from mdit_py_plugins.dollarmath.index import math_block_dollar

from .state import line_text

BARE = "|".join([*ENVIRONMENTS, "aligned", "alignedat", "gathered", "split", "cases", "array", "displaymath"])
# No formula reaches past the next opener of its own sort, which keeps the search linear.
FORMS = re.compile(
    r"\$`(?P<quoted>[^`]+)`\$"
    r"|\$\$(?P<double>(?:\\.|[^$\\]|\$(?!\$))++)\$\$"
    r"|\$(?P<single>(?:\\(?:text[a-z]*|mbox)\{[^{}]*\}|\\.|[^$\\])++)\$"
    r"|(?P<a>\\\\?)\((?P<round>(?:(?!\\\().)+?)(?P=a)\)"
    r"|(?P<b>\\\\?)\[(?P<square>(?:\\\\\[|(?!\\\[).)+?)(?P=b)\]"
    rf"|(?P<bare>\\begin\{{(?P<name>(?:{BARE})\*?)\}}(?:(?!\\begin\{{(?P=name)\}}).)*?\\end\{{(?P=name)\}})",
    re.DOTALL,
)
REFERENCE = re.compile(r"\\(eqref|ref)\s*\{([^{}]+)\}")
COMMAND = re.compile(r"\\[A-Za-z]")
TEX = re.compile(r"\\[A-Za-z$%{]|(?<!\\)[\^_=]")
WORD = re.compile(
    r"(?<!\S)(?!d[a-z]\b|sin|cos|tan|log|ln|exp)[A-Za-z]?[a-z]{2,}(?![\w(\[])|[\u0400-\u1fff\u3000-\ud7ff]"
)
SENTENCE = re.compile(r"(?<![\w\\])[a-z]{2,} +[a-z]{3,}\b|\b[a-z]{3,} +[a-z]{2,}\b|[\u3000-\ud7ff]{2}")
# From inside one pair of brackets to inside the next, as in "Revenue ($) and cost ($)".
ACROSS_BRACKETS = re.compile(r"[^()\[{\\]*+\)[^\\]*\([^()\]\\]*+")
CLOSES_FIRST = re.compile(r"[^()\[{\\]*+\)")
# What is a formula whatever words it holds: P(A and B), or a sign alone.
PLAINLY_MATHS = re.compile(r"[A-Za-z]\([^()]*\)|[-+<>=]{1,2}")
SHELL_NAME = re.compile(r"[A-Z_]{3,}[/:]")


class Found(NamedTuple):
    tex: str
    display: bool
    end: int


def is_tight_maths(before: str, tex: str, after: str) -> bool:
    """With no space just inside the dollars it is maths, unless they are plainly signs of their own."""
    last = before[-1:]
    if ACROSS_BRACKETS.fullmatch(tex) or last + tex[0] in ("[]", '""', "''", "“”"):
        return False
    if last == "(" and CLOSES_FIRST.match(tex):  # cost ($). 2$
        return False
    if COMMAND.search(tex):
        return True
    if after.isdigit():  # $5-$10
        return not re.match(r"[\d.]", tex) and not WORD.search(tex)
    if last.isdigit():  # 5$-10$
        return bool(TEX.search(tex)) or not (tex[-1].isdigit() or WORD.search(tex))
    between_names = (
        (last + after).isascii() and last.isalpha() and after.isalpha() and " " in tex
    )  # df$x, df$y
    return not between_names and not (after.isupper() and SHELL_NAME.fullmatch(tex))


def is_spaced_maths(before: str, tex: str, after: str) -> bool:
    """With a space just inside a dollar it is text, unless it reads as a formula."""
    core = tex.strip()
    opens_next = tex[-1].isspace() and after.isascii() and (after.isalnum() or after == "\\")
    if not core or "`" in core or (opens_next and not (tex[0].isspace() and COMMAND.search(core))):
        return False
    if after == ")" and core.count("(") > core.count(")"):  # in 2020 $ (real $) terms
        return False
    if COMMAND.search(core) or (PLAINLY_MATHS.fullmatch(core) and not before.rstrip()[-1:].isdigit()):
        return True
    if SENTENCE.search(core) or (tex[0].isspace() and before[-1:].isascii() and before[-1:].isalnum()):
        return False
    if re.match(r"[\d.]", core) and not re.search(r"[\w)\]}!]$", core):  # $ 5 + $ 10
        return False
    if TEX.search(core):
        return True
    money = before.rstrip()[-1:].isdigit() and core[-1].isdigit()  # 5 $ + 10 $
    return not money and not WORD.search(core) and bool(re.match(r"[-+(\[|]*\w", core))


def maths_at(text: str, start: int, end: int, spaced: bool = True) -> Found | None:
    if not (match := FORMS.match(text, start, end)):
        return None
    form = match.lastgroup or ""
    tex, before, after = match[form], text[max(0, start - 2) : start], text[match.end() : match.end() + 1]
    accepted = True
    if form == "single" and tex == tex.strip():
        accepted = tex.count("`") % 2 == 0 and is_tight_maths(before, tex, after)
    elif form == "single":
        accepted = spaced and is_spaced_maths(before, tex, after)
    elif form == "round":
        accepted = bool(TEX.search(tex)) or not WORD.search(tex)
    elif form == "square":
        alone = before[-1:] in ("", "\n") and after in ("", "\n") and bool(re.search(r"[-+/<>(]", tex))
        accepted = bool(TEX.search(tex)) or ((alone or tex != tex.strip() != "") and not WORD.search(tex))
    return Found(tex, form in ("double", "square", "bare"), match.end()) if accepted else None


def inline_maths(state: StateInline, silent: bool) -> bool:
    if state.src[state.pos] not in "$\\" or not (found := maths_at(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("math_inline_double" if found.display else "math_inline", "math", 0).content = found.tex
    state.pos = found.end
    return True


def equation_ref(state: StateInline, silent: bool) -> bool:
    r"""`\eqref{label}` in the text, outside any maths."""
    if not (match := REFERENCE.match(state.src, state.pos, state.posMax)):
        return False
    if not silent:
        state.push("math_inline", "math", 0).content = match[0]
    state.pos = match.end()
    return True


_display_maths = math_block_dollar(allow_labels=False, allow_blank_lines=True)


def display_maths(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    """The plugin's `$$` rule, made to stop at the first `$$` and able to start under a line of text."""
    if not line_text(state, line).startswith("$$"):
        return False
    gap = False
    for n in range(line, end):
        whole = line_text(state, n)
        _, closer, rest = whole[2 if n == line else 0 :].partition("$$")
        gap = gap or not whole
        if closer or (gap and whole.startswith(("#", ":::", "```"))):
            break
    # Empty lines are taken only between a `$$` and a `$$` that stand alone, so that a stray one is noticed.
    if not closer or rest.strip("$") or (gap and not line_text(state, line) == whole == "$$"):
        return False
    return silent or _display_maths(state, line, end, False)


def math_fences(state: StateCore) -> None:
    for token in state.tokens:
        if token.type == "fence" and token.info.strip().lower() in ("math", "{math}"):
            first, last = token.map or (0, 0)
            # One that is never closed stays a fence, and is reported as one.
            if last - first - token.content.count("\n") == 2 and token.markup not in token.content:
                token.type, token.map = "math_block", [first + 1, last]
                if token.content.startswith("$$"):
                    token.content = token.content.strip().strip("$")
