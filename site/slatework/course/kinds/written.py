"""`discuss` and `draw`: an open question, and a model answer to compare with."""

from ..block import Block


def parse(block: Block) -> None:
    if not block.question():
        block.fault(f"this `{block.kind}` asks nothing", "write the question above `### Answer`")
