"""`explore`: a `python` fence that defines `view`, whose defaults declare its controls."""

from dataclasses import dataclass

from ..block import Block
from ..tree import Job


@dataclass(frozen=True)
class LivePicture:
    code: str
    # What the build computed, which the page shows until Python is ready.
    opening: Job
    names: dict[str, str]


def read_live_picture(block: Block, op: str) -> LivePicture | None:
    fence = block.take_one_fence(None)
    if fence is None:
        return None
    code = fence.code
    block.identity.append(code.text)
    block.reader.lesson.live_code.append(code.text)
    job = block.reader.job(op, fence.line, {"code": code}, code=code.text)
    return LivePicture(code.text, job, block.attributes.values)


def parse(block: Block) -> LivePicture | None:
    picture = read_live_picture(block, "prove_explore")
    if not block.question():
        block.fault("this `explore` has no text", "say what it shows, for those who cannot see it")
    return picture
