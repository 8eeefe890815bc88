"""`figure`: a `python` fence that ends in a Plotly figure, and under it the caption."""

from ..block import Block
from ..tree import Figure


def parse(block: Block) -> Figure | None:
    fence = block.take_one_fence(None)
    caption = block.question()
    if not caption:
        block.fault(
            "this figure has no caption", "say under the code what it shows, for those who cannot see it"
        )
    if fence is None:
        return None
    return Figure(block.reader.job("figure", fence.line, {"code": fence.code}, code=fence.code.text), caption)
