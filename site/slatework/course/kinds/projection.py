"""`projection`: a `python` fence that defines `datasets`, `project` and `best_degrees`."""

from ..block import Block
from .explore import LivePicture, read_live_picture

NAMES = {"best": "the best line", "second": "the line at right angles", "x": "x", "y": "y"}


def parse(block: Block) -> LivePicture | None:
    block.attributes.values = NAMES | block.attributes.values
    return read_live_picture(block, "prove_projection")
