"""What a template needs in order to draw the nodes of the tree on one page."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Any

from markupsafe import Markup

from ..course.fences import CODE_MARK, Fence
from ..course.kinds.fill import CodeBlanks
from ..course.nodes import key_of
from ..course.tree import Activity, Blank, Cell, Figure, Job, Link, Maths, Part, Prose
from ..engine.evaluate import Results
from .catalogue import fingerprint
from .prose import ProseRenderer, plain_words
from .templating import TEMPLATES


class Page:
    def __init__(self, results: Results, root: str, add_asset: Callable[[str, bytes], str]) -> None:
        self.results, self.root, self.add_asset = results, root, add_asset
        self.prose = ProseRenderer(self.draw, self.address)
        self.macros: Any = TEMPLATES.get_template("nodes.html").module
        # The setup of each part, by the id of the panel that shows it.
        self.setups: dict[str, list[str]] = {}
        self.setup_id = ""
        self.current: Activity | None = None

    def enter(self, part: Part) -> None:
        setup = [code.text for code in part.scope.setup]
        self.setup_id = f"sw-setup-{key_of(json.dumps(setup))}"
        self.setups[self.setup_id] = setup

    def activity(self, activity: Activity) -> Markup:
        self.current = activity
        template = TEMPLATES.get_template(f"kinds/{activity.kind}.html")
        html = template.render(page=self, activity=activity, detail=activity.detail)
        self.current = None
        return Markup(html)

    def fingerprint(self, activity: Activity) -> str:
        return fingerprint(activity, self.results)

    def words(self, prose: Prose) -> str:
        return plain_words(prose, self.results)

    def name_for(self, prose: Prose) -> dict[str, str]:
        """A name for a control that shows nothing but maths, which browsers do not take a name from."""
        inner = [child for token in prose for child in token.children or []]
        worded = any(child.type in ("text", "code_inline") and child.content.strip() for child in inner)
        return {} if worded else {"aria-label": self.words(prose)}

    def data(self, name: str, value: object) -> str:
        """Publishes a value as a file of its own, which keeps it out of the HTML."""
        return self.add_asset(f"{name}.json", json.dumps(value, separators=(",", ":")).encode())

    @staticmethod
    def figure_size(drawing: dict[str, Any]) -> str | None:
        """The author's height, or else the shape of a figure drawn to equal scales."""
        if "height" in drawing["layout"]:
            return f"height: {float(drawing['layout']['height']):g}px"
        return f"--aspect: {drawing['aspect']:g}" if drawing.get("aspect") else None

    def file(self, path: Path) -> str:
        return self.root + self.add_asset(path.name, path.read_bytes())

    def address(self, link: Link) -> str:
        fragment = f"#{link.fragment}" if link.fragment else ""
        if link.file:
            return self.file(link.file) + fragment
        assert link.lesson
        return f"{self.root}{link.lesson.slug}/index.html{fragment}"

    def draw(self, node: object) -> Any:
        match node:
            case Maths():
                return Markup(self.results.maths[node])
            case Job():
                return self.macros.value(self.results.values[node])
            case Blank():
                assert self.current
                spec = self.results.spec(node, self.current)
                return self.macros.blank(spec, self.current.blanks.index(node) + 1)
            case Cell():
                return self.macros.cell(self, node)
            case Figure():
                return self.macros.figure(self, node)
            case CodeBlanks():
                return self.macros.code_blanks(self, node)
            case Fence() if self.current and self.current.kind == "annotate":
                marks = [found and found[1] for found in map(CODE_MARK.search, node.code.text.split("\n"))]
                return self.macros.marked_code(CODE_MARK.sub("", node.code.text), node.language, marks)
            case Fence():
                return self.macros.code(node.code.text, node.language)
        raise TypeError(node)
