r"""`annotate`: maths with `\mark{1}{...}` or code with `# mark 1`, then a numbered list of meanings."""

import re

from ..block import Block
from ..fences import CODE_MARK
from ..nodes import source_texts
from ..tree import Prose

MATHS_MARK = re.compile(r"\\mark\s*\{(\d+)\}")


def parse(block: Block) -> list[Prose]:
    meanings = block.take_last("ordered_list")
    notes = [block.prose(item.children) for item in meanings.children] if meanings else []
    source = "\n".join(source_texts(block.body))
    marks = sorted({int(number) for number in MATHS_MARK.findall(source) + CODE_MARK.findall(source)})
    if not marks:
        block.fault(
            "nothing is marked", r"write \mark{1}{...} in maths, or end a line of code with `# mark 1`"
        )
    elif marks != list(range(1, len(notes) + 1)):
        problem = f"the marks are {', '.join(map(str, marks))}, and the list explains {len(notes)}"
        block.fault(problem, "number the marks from 1, and give each an item in a numbered list")
    return notes
