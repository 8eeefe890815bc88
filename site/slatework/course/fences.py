"""Code fences and their roles: ```python run raises {#id}"""

import re
from dataclasses import dataclass

from markdown_it.token import Token

from .attributes import Attributes, Report, read_attributes
from .faults import suggest
from .markdown.near_misses import CALLOUT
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
    "mistake": (("each", "up-to-scale"), ("blanks",)),
    "inputs": ((), ()),
}
BLANK_MARK = re.compile(
    r"#\s*blank(?P<options>(?:\s+[\w-]*[-=].*)?)(?:\s*[:;,(].*)?$", re.IGNORECASE | re.MULTILINE
)
CODE_MARK = re.compile(r"\s*#\s*mark\s+(\d+)$", re.IGNORECASE | re.MULTILINE)
# ```{python}, ```{r echo=FALSE} and ```{note}, but not Pandoc's ```{.python}.
DIRECTIVE = re.compile(r"\s*\{[A-Za-z]")
DIAGRAMS = ("mermaid", "plantuml", "puml", "tikz", "dataview", "dataviewjs")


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


def directive_fix(name: str) -> str:
    """Our way to write what Quarto, MyST or Docusaurus calls `name`, if there is one."""
    if re.search(
        r"^(callout|admonition|note$|tip|hint|info|warn|caution|danger|important|attention|seealso)", name
    ):
        return CALLOUT
    if name in (*PYTHON, "code-cell", "pyodide", "pyodide-python"):
        return "start it with ```python run for a cell that students run, or with ```python to only show it"
    if name in DIAGRAMS:
        return "save the diagram as an SVG file, and write ![What it shows](diagram.svg)"
    if name in ("image", "figure", "video", "youtube"):
        return "write ![What it shows](file)"
    return "use <details> and <summary>" if name in ("dropdown", "toggle", "details") else ""


def python_indented(code: str, edited: bool) -> str:
    """Tabs stay, but Python refuses them beside spaces, and the student's editor indents with spaces."""
    if re.search("\"{3}|'{3}", code) or not (edited or re.search(r"^\t* ", code, re.MULTILINE)):
        return code
    return re.sub(r"(?m)^[ \t]+", lambda indent: indent[0].expandtabs(4), code)


def read_fence(token: Token, report: Report) -> Fence:
    first, last = token.map or (0, 0)
    attributes = read_attributes(token.info, report)
    language = attributes.words.pop(0) if attributes.words else ""
    role = None
    if last - first - token.content.count("\n") < 2 or re.search(rf"^{token.markup}\w", token.content, re.M):
        report("this code fence is never closed", f"end it with {token.markup} on a line of its own")
    if DIRECTIVE.match(token.info) or language in DIAGRAMS:
        fix = (
            directive_fix(language)
            or f"write it as Markdown, or start it with ```{language} to show it as code"
        )
        report(f"`{token.info.strip()}` is another tool's kind of fence", fix)
    elif language in PYTHON:
        language = "python"
        role = attributes.words.pop(0) if attributes.words else None
        if role is not None and role not in ROLES:
            report(f"unknown role `{role}`", suggest(role, ROLES))
            role = None
        else:
            attributes.allow(report, *ROLES.get(role or "", ((), ())))
    elif language in ROLES or any(word in ROLES for word in attributes.words):
        report(f"only Python fences have a role, and this one is `{language}`", "start it with ```python")
    code = token.content.rstrip("\n")
    if language == "python" and "\t" in code:
        code = python_indented(code, edited=role is not None)
    return Fence(language, role, attributes, Code(code, first + 2))
