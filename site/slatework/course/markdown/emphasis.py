"""Which stars are emphasis: not those of `a**2 + b*c`, but those of `un**believ**able` and of Japanese."""

import re

from markdown_it.rules_inline import StateInline, emphasis

STARS = re.compile(r"\*+")
BETWEEN_OPERANDS = re.compile(r"(?:(?<=[^\W_])|(?<=[)\]])|(?<=[^\W_]_))\*\*?(?=[\w(\[-])")
# Chinese, Japanese and Korean, with their punctuation. They put no space beside emphasis.
UNSPACED = "\u2e80-\ua4cf\uac00-\ud7ff\uf900-\ufaff\uff00-\uffef"
BESIDE_UNSPACED = re.compile(rf"(?<=[{UNSPACED}])|\*+[{UNSPACED}]")
LETTER = r"[^\W\d_]"
# Stars between operands that open emphasis all the same.
OPENS = re.compile(
    rf"\*\*{LETTER}[^*\n]*(?<=\S)\*\*(?![\w(\[*-])"  # believ**able**
    rf"|\*{LETTER}{{2,}}\*(?![\w(\[*-])"
    # un**believ**able, but not x**y**z
    rf"|\*\*{LETTER}{{2,}}\*\*|(?<={LETTER}{{2}})\*\*{LETTER}\*\*|\*\*{LETTER}\*\*{LETTER}{{2}}"
    rf"|(?<=[{UNSPACED}])\*\*[^*\n]+\*\*|\*\*[{UNSPACED}]"
    r"|(?<=[\u3040-\u30ff\uac00-\ud7ff])\*[^*\n]+\*"  # after kana, so not 长*宽*高
)
LOOK_BACK = 100


def is_open(state: StateInline) -> bool:
    """Whether stars before this place still wait for their partner."""
    waiting = 0
    for delimiter in reversed(state.delimiters[-LOOK_BACK:]):
        if delimiter.marker == ord("*"):
            waiting += -1 if delimiter.close else delimiter.open
            if waiting > 0:
                return True
    return False


def stars(state: StateInline, silent: bool) -> bool:
    text, start = state.src, state.pos
    if silent or not (run := STARS.match(text, start, state.posMax)):
        return False
    before, after = text[start - 1 : start].strip(), text[run.end() : run.end() + 1].strip()
    operator = BETWEEN_OPERANDS.match(text, start, state.posMax)
    # CommonMark lets no emphasis end between punctuation and a letter, as in `**Note:**text`.
    after_label = run[0] == "**" and before in tuple(":.!?")
    if not (operator or after_label or BESIDE_UNSPACED.match(text, start)):
        return False
    closes = bool(before) and is_open(state)
    if operator and not closes and not OPENS.match(text, start, state.posMax):
        state.append_pending(run[0])
        state.pos = run.end()
        return True
    emphasis.tokenize(state, silent)
    for delimiter in state.delimiters[-len(run[0]) :]:
        delimiter.close = closes
        delimiter.open = bool(after) and (delimiter.open or not closes)
    return True
