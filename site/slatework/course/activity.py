"""Reads `::: kind {#id .optional}` ... `:::`, with its `### Answer`, `### Hint` and `### Why`."""

import re

from markdown_it.tree import SyntaxTreeNode as Node

from .attributes import Attributes
from .block import Block
from .faults import suggest
from .kinds import KINDS
from .nodes import key_of, line_of
from .prose import read_prose
from .reader import Reader
from .tree import Activity, Link
from .wrong_numbers import read_wrong_numbers

SECTIONS = ("answer", "hint", "why")


def split_sections(reader: Reader, nodes: list[Node]) -> tuple[list[Node], dict[str, list[list[Node]]]]:
    body: list[Node] = []
    sections: dict[str, list[list[Node]]] = {name: [] for name in SECTIONS}
    current = body
    for node in nodes:
        if node.type != "heading" or node.tag != "h3":
            current.append(node)
            continue
        title = node.children[0].content
        name = re.sub(r"[\s\d:?]+$", "", title).lower()
        current = []
        if name not in sections:
            reader.fault(line_of(node), f"unknown section `### {title}`", suggest(name, SECTIONS))
        elif sections[name] and name != "hint":
            reader.fault(line_of(node), f"a second `### {title}`", "join the two")
        else:
            sections[name].append(current)
    return body, sections


def read_taught(reader: Reader, target: str | None, line: int) -> Link | None:
    if target is None:
        return None
    if "#" not in target and not target.lower().endswith(".md"):
        target = f"#{target}"
    reader.lesson.links.append(link := Link(target, line))
    return link


def read_activity(
    reader: Reader, name: str, id: str, attributes: Attributes, nodes: list[Node], line: int
) -> Activity:
    kind = KINDS[name]
    attributes.allow(reader.at(line), ("optional", *kind.words), ("taught", *kind.keys))
    body, sections = split_sections(reader, nodes)
    block = Block(reader, name, line, attributes, body)
    detail = kind.parse(block)
    question = block.question()
    answer, hints, why = ([read_prose(reader, nodes) for nodes in sections[s]] for s in SECTIONS)
    if kind.needs_answer and not any(answer):
        block.fault(f"this `{name}` has no model answer", "add one under `### Answer`")
    if not kind.counted and (answer or hints or why):
        block.fault(f"`{name}` asks no question, so it has no Answer, Hint or Why", "move that text above")
    activity = Activity(
        kind=name,
        id=id,
        label=kind.label,
        optional="optional" in attributes.words,
        counted=kind.counted,
        # Sorted, so that reordering options leaves it the same question.
        fingerprint=key_of(name, *sorted(block.identity)),
        question=question,
        answer=answer[0] if answer else [],
        hints=hints,
        why=why[0] if why else [],
        blanks=block.blanks,
        wrong_numbers=read_wrong_numbers(block),
        taught=read_taught(reader, attributes.values.get("taught"), line),
        detail=detail,
    )
    if name == "exercise" and detail:
        reader.exercises[id] = activity
    return activity
