"""`projection`: a `python` fence that defines `datasets`, `project` and `best_degrees`."""

from dataclasses import dataclass

from ..block import Block
from ..tree import Job

NAMES = {"best": "the best line", "second": "the line at right angles", "x": "x", "y": "y"}


@dataclass(frozen=True)
class Projection:
    code: str
    opening: Job
    names: dict[str, str]


def parse(block: Block) -> Projection | None:
    fence = block.take_one_fence(None)
    if fence is None:
        return None
    code = fence.code
    block.identity.append(code.text)
    block.reader.lesson.live_code.append(code.text)
    job = block.reader.job("open_projection", fence.line, {"code": code}, code=code.text)
    return Projection(code.text, job, NAMES | block.attributes.values)
