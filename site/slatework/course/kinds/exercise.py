"""`exercise`: `starter`, `solution` and `check` fences, and any `mistake` and `inputs` fences."""

from dataclasses import dataclass
from typing import Any

from ..block import Block
from ..fences import numbered
from ..tree import Activity, Prose


@dataclass(frozen=True)
class Exercise:
    starter: str
    solution: str
    # What the kernel's `check_exercise` takes.
    task: dict[str, Any]
    feedback: list[tuple[str, Prose]]
    earlier: list[Activity]


def parse(block: Block) -> Exercise | None:
    starter, solution, check = (block.take_one_fence(role) for role in ("starter", "solution", "check"))
    mistakes, inputs = block.take_fences("mistake"), block.take_fences("inputs")
    if not (starter and solution and check):
        return None
    reader = block.reader
    earlier = reader.earlier(block.attributes.values.get("continues"), block.line)
    task = {
        "solution": solution.code.text,
        "check": check.code.text,
        "mistakes": [{"code": mistake.code.text} for mistake in mistakes],
        "inputs": [each.code.text for each in inputs],
    }
    sources = {"starter": starter.code, "solution": solution.code, "check": check.code}
    sources |= numbered(mistakes) | numbered(inputs)
    before = [{"solution": exercise.detail.solution} for exercise in earlier]
    reader.job("prove_exercise", block.line, sources, task=task, starter=starter.code.text, earlier=before)
    reader.lesson.live_code += [starter.code.text, solution.code.text]
    block.identity.append(starter.code.text)
    feedback = list(map(block.mistake_feedback, mistakes))
    return Exercise(starter.code.text, solution.code.text, task, feedback, earlier)
