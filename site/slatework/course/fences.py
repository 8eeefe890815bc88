"""Code fences and their roles: ```python run raises {#id}"""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from .attributes import Attributes, Report, read_attributes
from .faults import suggest
from .tree import Code

PYTHON = ("python", "py", "python3")
# Each role, with the words and the keys that may follow it.
ROLES: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "setup": (("hidden",), ()),
    "assert": ((), ()),
    "run": (("raises",), ("continues",)),
    "figure": ((), ("caption",)),
    "starter": ((), ()),
    "solution": ((), ()),
    "check": ((), ()),
    "mistake": (("each",), ("blanks",)),
    "inputs": ((), ()),
}
BLANK_MARK = re.compile(
    r"#\s*blank(?P<options>(?:\s+[\w-]*[-=].*)?)(?:\s*[:;,(].*)?$", re.IGNORECASE | re.MULTILINE
)
CODE_MARK = re.compile(r"\s*#\s*mark\s+(\d+)$", re.IGNORECASE | re.MULTILINE)


@dataclass(frozen=True)
class Fence:
    language: str
    role: str | None
    attributes: Attributes
    code: Code

    @property
    def line(self) -> int:
        return self.code.line - 1


def numbered(fences: list[Fence]) -> dict[str, Code]:
    """Their code under the names that the kernel's tracebacks use, such as `mistake0`."""
    return {f"{fence.role}{number}": fence.code for number, fence in enumerate(fences)}


def read_fence(token: Token, report: Report) -> Fence:
    first, last = token.map or (0, 0)
    attributes = read_attributes(token.info, report)
    language = attributes.words.pop(0) if attributes.words else ""
    role = None
    if last - first - token.content.count("\n") < 2 or re.search(rf"^{token.markup}\w", token.content, re.M):
        report("this code fence is never closed", f"end it with {token.markup} on a line of its own")
    if language in PYTHON:
        language = "python"
        role = attributes.words.pop(0) if attributes.words else None
        if role is not None and role not in ROLES:
            report(f"unknown role `{role}`", suggest(role, ROLES))
            role = None
        else:
            attributes.allow(report, *ROLES.get(role or "", ((), ())))
    elif language in ROLES or any(word in ROLES for word in attributes.words):
        report(f"only Python fences have a role, and this one is `{language}`", "start it with ```python")
    return Fence(language, role, attributes, Code(token.content.rstrip("\n"), first + 2))
