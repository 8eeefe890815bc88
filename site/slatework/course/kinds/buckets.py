"""`buckets`: a list of groups, each with its items nested under it."""

from dataclasses import dataclass

from ..block import Block
from ..nodes import key_of, source_texts
from ..tree import Prose
from .cards import LISTS, Card, nested_items, read_card, refuse_twins, take_list


@dataclass(frozen=True)
class Bucket:
    key: str
    title: Prose
    cards: list[Card]


def parse(block: Block) -> list[Bucket]:
    buckets = []
    for group in take_list(block):
        title = [child for child in group.children if child.type not in LISTS]
        cards = [read_card(block, item) for item in nested_items(group)]
        buckets.append(Bucket(key_of(*source_texts(title)), block.prose(title), cards))
        block.identity += [f"{buckets[-1].key} {card.key}" for card in cards]
    cards = [card for bucket in buckets for card in bucket.cards]
    if len(buckets) < 2 or not cards:
        block.fault(
            "there is nothing to sort", "list two or more groups, with their items indented under them"
        )
    if len({bucket.key for bucket in buckets}) < len(buckets):
        block.fault("two groups have the same name", "rename one")
    refuse_twins(block, cards)
    return buckets
