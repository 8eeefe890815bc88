"""The inside of one `::: kind` block, for that kind's parser to take apart."""

import io
import tokenize
from contextlib import suppress
from dataclasses import dataclass, field

from markdown_it.tree import SyntaxTreeNode as Node

from .attributes import Attributes
from .fences import Fence, read_fence
from .nodes import key_of, line_of, source_texts
from .prose import read_prose, read_text
from .reader import Reader
from .tree import Blank, Prose


@dataclass
class Block:
    """A kind takes what is special to it out of `body`. What is left is the question."""

    reader: Reader
    kind: str
    line: int
    attributes: Attributes
    body: list[Node]
    blanks: list[Blank] = field(default_factory=list)
    # What makes the question this question, beside its text. Stored answers are matched by it.
    identity: list[str] = field(default_factory=list)
    # The `mistake` fences that the kind left in a question with blanks.
    mistakes: list[Fence] = field(default_factory=list)
    _question: Prose | None = None

    def fault(self, problem: str, fix: str, node: Node | None = None) -> None:
        self.reader.fault(line_of(node) if node else self.line, problem, fix)

    def prose(self, nodes: list[Node]) -> Prose:
        return read_prose(self.reader, nodes)

    def question(self, with_blanks: bool = False) -> Prose:
        if self._question is None:
            if with_blanks or self.blanks:
                self.mistakes = self.take_fences("mistake")
            self.identity += source_texts(self.body)
            self._question = read_prose(self.reader, self.body, self.blanks if with_blanks else None)
        return self._question

    def last(self, *types: str) -> Node | None:
        return next((node for node in reversed(self.body) if node.type in types), None)

    def take_last(self, *types: str) -> Node | None:
        if node := self.last(*types):
            self.body.remove(node)
        return node

    def fences(self, role: str | None) -> list[tuple[Node, Fence]]:
        found = [
            (node, read_fence(node.token, self.reader.at(line_of(node))))
            for node in self.body
            if node.type == "fence" and node.token
        ]
        return [(node, fence) for node, fence in found if (fence.language, fence.role) == ("python", role)]

    def take_fences(self, role: str | None) -> list[Fence]:
        found = self.fences(role)
        for node, _ in found:
            self.body.remove(node)
        return [fence for _, fence in found]

    def take_one_fence(self, role: str | None) -> Fence | None:
        fences = self.take_fences(role)
        if len(fences) != 1:
            name = f"python {role}" if role else "python"
            self.fault(f"this `{self.kind}` has {len(fences)} `{name}` fences", "give it exactly one")
        return fences[0] if fences else None

    def count(self, key: str, default: int) -> int:
        written = self.attributes.values.get(key, str(default))
        if written.isdecimal() and len(written) < 9:
            return int(written)
        self.fault(f'{key}="{written}" is not a whole number', f'write it like {key}="1"')
        return default

    def mistake_feedback(self, fence: Fence) -> tuple[str, Prose]:
        """The key under which attempts record the mistake, and its comments."""
        if (fence.attributes.values or fence.attributes.words) and fence not in self.mistakes:
            self.reader.fault(
                fence.line, "`blanks`, `each` and `up-to-scale` are only for number blanks", "remove them"
            )
        comments = []
        with suppress(tokenize.TokenError, SyntaxError):  # the kernel reports code that does not parse
            for token in tokenize.generate_tokens(io.StringIO(fence.code.text).readline):
                if token.type == tokenize.COMMENT:
                    comments.append(token.string.lstrip("# "))
        if not comments:
            self.reader.fault(
                fence.line, "this mistake has no feedback", "add a comment that says what is wrong"
            )
        return key_of(fence.code.text), read_text(self.reader, " ".join(comments), fence.code.line)
