"""`predict`: a question with blanks, with options or with neither, and the truth under `### Answer`."""

from ..block import Block
from .choice import Options, read_options


def parse(block: Block) -> Options | None:
    options = read_options(block)
    if not block.question(with_blanks=True):
        block.fault("this `predict` asks nothing", "write the question above `### Answer`")
    if options and block.blanks:
        block.fault("this `predict` has both options and blanks", "keep one or the other")
    return options
