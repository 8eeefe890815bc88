"""`fill`: blanks in prose and tables, or a `python` fence with lines that end in `# blank`."""

import re
from dataclasses import dataclass
from typing import Any

from ..attributes import read_attributes
from ..block import Block
from ..fences import BLANK_MARK, Fence, numbered
from ..tree import Code, Prose

ASSIGNMENT = re.compile(r"(?P<indent>\s*)(?P<target>[\w\s,.*:()\[\]-]+?)\s*=(?!=)\s*(?P<value>\S.*?)\s*")


@dataclass(frozen=True)
class CodeBlanks:
    # What the kernel's `check_blanks` takes.
    task: dict[str, Any]
    # The finished code, without its marks.
    solution: str
    feedback: list[tuple[str, Prose]]


def read_blank_lines(block: Block, code: Code) -> list[dict[str, Any]]:
    blanks = []
    for offset, text in enumerate(code.text.split("\n")):
        report = block.reader.at(code.line + offset)
        if not (mark := BLANK_MARK.search(text)):
            if re.search(r"=.*#\s*blank\b", text, re.IGNORECASE):
                report("words after `# blank` make it a plain comment", "put a colon before them")
            continue
        options = read_attributes(mark["options"], report)
        options.allow(report, *((["up-to-sign"], []) if options.words else ([], ["up-to-sign"])))
        sign = "columns" if options.words else options.values.get("up-to-sign", "").lower() or None
        if sign not in (None, "columns", "rows"):
            report(f"up-to-sign cannot be `{sign}`", "use `columns` or `rows`")
        if match := ASSIGNMENT.fullmatch(text[: mark.start()]):
            blanks.append(
                {"line": offset + 1, "indent": match["indent"], "target": match["target"], "sign": sign}
            )
        else:
            report("a blank must be a whole assignment on one line", "write `name = value  # blank`")
    return blanks


def blank_of(block: Block, mistake: Fence, targets: list[str]) -> int | None:
    lines = [
        line for line in mistake.code.text.split("\n") if line.strip() and not line.lstrip().startswith("#")
    ]
    match = ASSIGNMENT.fullmatch(lines[0]) if lines else None
    names = ["".join(target.split()) for target in targets]
    name = "".join(match["target"].split()) if match else ""
    if names.count(name) == 1:
        return names.index(name)
    fix = f"assign to a name that exactly one blank has: {', '.join(targets)}"
    block.reader.fault(mistake.line, "it is not clear which blank this mistake is for", fix)
    return None


def read_code_blanks(block: Block, fence: Fence) -> CodeBlanks:
    faults_before = len(block.reader.faults)
    blanks = read_blank_lines(block, fence.code)
    mistakes, inputs = block.take_fences("mistake"), block.take_fences("inputs")
    targets = [blank["target"] for blank in blanks]
    solution = "\n".join(BLANK_MARK.sub("", line).rstrip() for line in fence.code.text.split("\n"))
    task = {
        "code": solution,
        "blanks": blanks,
        "mistakes": [{"blank": blank_of(block, m, targets), "code": m.code.text} for m in mistakes],
        "inputs": [each.code.text for each in inputs],
    }
    if len(block.reader.faults) == faults_before:
        sources = {"code": fence.code} | numbered(mistakes) | numbered(inputs)
        block.reader.job("prove_blanks", fence.line, sources, task=task)
    block.reader.lesson.live_code.append(solution)
    return CodeBlanks(task, solution, list(map(block.mistake_feedback, mistakes)))


def parse(block: Block) -> CodeBlanks | None:
    marked = [(node, fence) for node, fence in block.fences(None) if BLANK_MARK.search(fence.code.text)]
    found = None
    for node, fence in marked:
        if found:
            block.fault("a `fill` has one fence with blanks", "join the two, or use two activities", node)
        found = node.meta["node"] = read_code_blanks(block, fence)
    block.question(with_blanks=True)
    if not found and not block.blanks:
        fix = "add one, as in `42`{.number} or `word`{.word}, or end a line of code with `# blank`"
        block.fault("this `fill` has no blanks", fix)
    return found
