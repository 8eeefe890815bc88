"""`mistake` fences for number blanks: ```python mistake each blanks="2 3" """

from .block import Block
from .fences import Fence
from .tree import Blank, WrongNumbers


def blanks_of(block: Block, fence: Fence) -> list[Blank]:
    numbers = {str(place): blank for place, blank in enumerate(block.blanks, 1) if blank.type == "number"}
    wanted = fence.attributes.values.get("blanks", "").replace(",", " ").split() or list(numbers)
    if not numbers:
        fix = "a mistake needs a {.number} blank or a `# blank` line in its activity"
        block.reader.fault(fence.line, "there is no blank for this mistake", fix)
    elif unknown := [place for place in wanted if place not in numbers]:
        fix = f'choose from blanks="{" ".join(numbers)}"'
        block.reader.fault(fence.line, f"`{unknown[0]}` is not the place of a number blank", fix)
    return [numbers[place] for place in wanted if place in numbers]


def read_wrong_numbers(block: Block) -> list[WrongNumbers]:
    found = []
    for fence in block.mistakes:
        if blanks := blanks_of(block, fence):
            words = fence.attributes.words
            fit = "scale" if "up-to-scale" in words else "each" if "each" in words else "any"
            if fit == "scale" and len(blanks) == 1:
                problem = "any number is a multiple of this one"
                block.reader.fault(fence.line, problem, "give `up-to-scale` two blanks or more")
                continue
            asked = {"code": fence.code.text, "blanks": len(blanks), "each": fit != "any"}
            job = block.reader.job("wrong_numbers", fence.line, {"code": fence.code}, **asked)
            found.append(WrongNumbers(*block.mistake_feedback(fence), blanks, job, fit))
    return found
