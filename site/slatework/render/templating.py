"""The Jinja environment. Lesson text is only ever a value in a template, never part of one."""

from jinja2 import Environment, PackageLoader, StrictUndefined

from ..course.kinds.order import unsolved
from .highlight import highlighted, highlighted_lines

TEMPLATES = Environment(
    loader=PackageLoader(__package__),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
    auto_reload=False,
)
TEMPLATES.filters.update(highlighted=highlighted, highlighted_lines=highlighted_lines, unsolved=unsolved)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":"), "ensure_ascii": False}
