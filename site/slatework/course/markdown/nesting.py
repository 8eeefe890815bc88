"""How deeply Markdown may nest. Beyond that is a fault, rather than lost text or a full stack."""

from itertools import accumulate

from markdown_it.rules_block import StateBlock
from markdown_it.rules_core import StateCore
from markdown_it.token import Token

from .state import refuse_line

# A list takes two levels, one for itself and one for its item.
MAX_BLOCKS = 62
MAX_INLINE = 30


def too_deep(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    if state.level < MAX_BLOCKS:
        return False
    refuse_line(state.env, line, "lists and quotes are nested too deeply here", "use at most 30 levels")
    state.line = end
    return True


def depth(tokens: list[Token]) -> int:
    levels = accumulate(token.nesting for token in tokens)
    pairs = zip(levels, tokens, strict=True)
    return max((level + (depth(t.children) + 1 if t.children else 0) for level, t in pairs), default=0)


def too_deep_inline(state: StateCore) -> None:
    for token in state.tokens:
        if token.children and depth(token.children) > MAX_INLINE:
            problem = f"emphasis or images are nested more than {MAX_INLINE} deep here"
            fix = "put literal stars, underscores and brackets in `backticks`"
            token.children = [Token("fault", "", 0, meta={"problem": problem, "fix": fix})]
