"""A list item as something to pick or move, with the quote under it as its feedback."""

from dataclasses import dataclass

from markdown_it.tree import SyntaxTreeNode as Node

from ..block import Block
from ..nodes import key_of, source_texts, split_quotes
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


def refuse_twins(block: Block, cards: list[Card]) -> None:
    if len({card.key for card in cards}) < len(cards):
        block.fault("two items here have the same text", "reword or remove one")
