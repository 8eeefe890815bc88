"""What the rules share."""

from markdown_it.rules_block import StateBlock
from markdown_it.rules_inline import StateInline
from markdown_it.utils import EnvType

CODE_SPAN = r"(?<!`)(?P<ticks>`++)[^\n]+?(?<!`)(?P=ticks)(?!`)"


def line_text(state: StateBlock, line: int) -> str:
    return state.src[state.bMarks[line] + state.tShift[line] : state.eMarks[line]].rstrip()


def refuse_line(env: EnvType, line: int, problem: str, fix: str) -> None:
    env.setdefault("faults", []).append((line + 1, problem, fix))


def refuse(state: StateInline, end: int, silent: bool, problem: str, fix: str) -> bool:
    """Takes the text up to `end` as a fault."""
    if not silent:
        token = state.push("fault", "", 0)
        token.content, token.meta = state.src[state.pos : end], {"problem": problem, "fix": fix}
    state.pos = end
    return True
