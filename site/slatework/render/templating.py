"""The Jinja environment. Lesson text is only ever a value in a template, never part of one."""

import re

from jinja2 import Environment, PackageLoader, StrictUndefined
from jinja2.ext import Extension

from ..course.kinds.order import unsolved
from .highlight import highlighted, highlighted_lines


class Unindented(Extension):
    """The templates' own indentation is for their readers. Lesson text keeps its own."""

    def preprocess(self, source: str, name: str | None, filename: str | None = None) -> str:
        return re.sub(r"(?m)^ +", "", source)


TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    extensions=[Unindented],
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(highlighted=highlighted, highlighted_lines=highlighted_lines, unsolved=unsolved)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
