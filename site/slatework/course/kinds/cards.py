"""A list item as something to pick or move, with the quote under it as its feedback."""

from dataclasses import dataclass

from markdown_it.tree import SyntaxTreeNode as Node

from ..block import Block
from ..nodes import key_of, line_of, source_texts, split_quotes
from ..tree import Prose

LISTS = ("bullet_list", "ordered_list")


@dataclass(frozen=True)
class Card:
    # Answers are stored by key, which comes from the text, so that reordering the list loses none.
    key: str
    text: Prose
    feedback: Prose


def read_card(block: Block, item: Node) -> Card:
    own, quotes = split_quotes(item)
    if not own:
        block.fault("this item is empty", "write its text after the bullet", item)
    return Card(key_of(*source_texts(own)), block.prose(own), block.prose(quotes))


def nested_items(item: Node) -> list[Node]:
    return [inner for child in item.children if child.type in LISTS for inner in child.children]


def check_indents(block: Block, lists: list[Node]) -> None:
    """Markdown reads a line that is indented a little too little as something else, without complaint."""

    def indent(node: Node) -> int:
        line = block.reader.lines[line_of(node) - 1].expandtabs(4)
        return len(line) - len(line.lstrip())

    for node in block.body[block.body.index(lists[0]) :]:
        if node.type == "blockquote":
            block.fault(
                "this quote is not under an item, so it would show in the question", "indent it", node
            )
    items = [item for node in lists for item in node.children]
    # Numbers may be aligned on the right, as 9 and 10 often are.
    bullets = [item for item in items if not item.info or not items[0].info]
    if stray := next((item for item in bullets if indent(item) != indent(items[0])), None):
        fix = "to nest it, line its bullet up with the text of the item above"
        block.fault("this item is neither level with the others nor nested under one", fix, stray)


def take_list(block: Block) -> list[Node]:
    """Takes the block's last list out of its question, and returns the items."""
    last = block.last(*LISTS)
    if last is None:
        return []
    run = [last]
    for node in reversed(block.body[: block.body.index(last)]):
        if node.type not in (*LISTS, "blockquote"):
            break
        run = [node, *run] if node.type in LISTS else run
    check_indents(block, run)
    block.body.remove(last)
    return last.children


def refuse_twins(block: Block, cards: list[Card]) -> None:
    if len({card.key for card in cards}) < len(cards):
        block.fault("two items here have the same text", "reword or remove one")
