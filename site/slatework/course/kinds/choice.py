"""`choice` and `eliminate`: a list of `- [x] right` and `- [ ] wrong`, each with its feedback quoted."""

import re
from dataclasses import dataclass

from markdown_it.tree import SyntaxTreeNode as Node

from ..block import Block
from .cards import LISTS, Card, check_indents, read_card, refuse_twins

BOX = re.compile(r"\[\s*([xX]?)\s*\]\s*")


@dataclass(frozen=True)
class Options:
    cards: list[Card]
    right: list[str]
    shuffled: bool


def first_line(item: Node) -> Node | None:
    return next((node for node in item.walk() if node.type == "inline"), None)


def has_box(item: Node) -> bool:
    inline = first_line(item)
    return bool(inline and BOX.match(inline.content) and inline.children[0].type == "text")


def take_box(item: Node) -> bool:
    """Removes the box from the item's text, and says whether it was ticked."""
    inline = first_line(item)
    assert inline and inline.token and inline.token.children
    ticked = inline.content.partition("]")[0].strip("[ \t\n").lower() == "x"
    for token in (inline.token, inline.token.children[0]):
        token.content = BOX.sub("", token.content, count=1)
    return ticked


def read_options(block: Block) -> Options | None:
    lists = [node for node in block.body if node.type in LISTS and any(map(has_box, node.children))]
    if not lists:
        return None
    check_indents(block, lists)
    options = Options([], [], "in-order" not in block.attributes.words)
    for node in lists:
        block.body.remove(node)
        for item in node.children:
            if not has_box(item):
                block.fault("this option has no box", "start it with `[ ]`, or `[x]` if it is right", item)
                continue
            ticked = take_box(item)
            options.cards.append(card := read_card(block, item))
            options.right.extend([card.key] * ticked)
            block.identity.append(f"{card.key} {ticked}")
    refuse_twins(block, options.cards)
    if not options.right:
        block.fault("no option is marked right", "write `[x]` before the right one")
    if len(options.cards) < 2:
        block.fault("there is only one option", "add another")
    return options


def parse(block: Block) -> Options | None:
    options = read_options(block)
    if options is None:
        block.fault(f"this `{block.kind}` has no options", "list them as `- [x] right` and `- [ ] wrong`")
    return options


def parse_elimination(block: Block) -> Options | None:
    options = parse(block)
    if options and len(options.right) == len(options.cards):
        block.fault("there is no wrong option to strike out", "write `[ ]` before the wrong ones")
    return options
