"""`order`: a list of steps in sequence. Bullets nested under a step are cards that go in any order."""

from ..block import Block
from .cards import Card, nested_items, read_card, take_list


def parse(block: Block) -> list[list[Card]]:
    stages = [[read_card(block, item) for item in nested_items(step) or [step]] for step in take_list(block)]
    block.identity += [f"{place} {card.key}" for place, stage in enumerate(stages) for card in stage]
    if len(stages) < 2 or len({card.key for stage in stages for card in stage}) < 2:
        block.fault(
            "there is nothing to put in order", "write a numbered list of two or more different steps"
        )
    return stages


def unsolved(stages: list[list[Card]]) -> list[tuple[int, Card]]:
    """Each card with its step, in an order for paper that gives nothing away."""
    cards = [(place, card) for place, stage in enumerate(stages) for card in stage]
    mixed = sorted(cards, key=lambda pair: pair[1].key)
    return mixed[::-1] if [place for place, _ in mixed] == [place for place, _ in cards] else mixed
