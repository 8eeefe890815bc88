"""Checks what a student typed on `# blank` lines, and proves the author's own lines and mistakes."""

import ast
import re
from contextlib import suppress
from typing import Any

from . import cells, errors, output, workspace
from .errors import Unproven
from .names import bound_names
from .trials import Blank, Trial

Json = dict[str, Any]
TYPOGRAPHY = str.maketrans("−–‘’“”×\u00a0", "--''\"\"* ")


def blank_statement(tree: ast.Module, line: int) -> ast.Assign:
    for node in ast.walk(tree):
        if isinstance(node, ast.Assign) and node.lineno == node.end_lineno == line:
            return node
    raise Unproven(
        "a blank must be a whole assignment on one line", "write `name = value  # blank`", line=line
    )


def right_side(line: str, source: str) -> ast.expr:
    body = workspace.parse(line, source).body
    if len(body) != 1 or not isinstance(body[0], ast.Assign):
        raise Unproven("this mistake is not one assignment", "write `name = wrong value  # why`", source)
    return body[0].value


def tidy(answer: str, target: str) -> str:
    """Undoes a keyboard's typography, and drops a left-hand side that was typed again and a closing `;`."""
    answer = re.sub(rf"^{re.escape(target)}\s*=(?!=)\s*", "", answer.translate(TYPOGRAPHY).strip())
    with suppress(SyntaxError, ValueError):
        match ast.parse(answer).body:
            case [ast.Expr(end_lineno=1, end_col_offset=end)]:
                return answer.encode()[:end].decode()
    return answer


def unreadable(answer: str) -> str | None:
    if not answer:
        return "This line is still empty."
    try:
        ast.parse(answer, mode="eval")
    except (SyntaxError, ValueError) as error:
        return f"Python cannot read this line yet: {errors.message_of(error)}."
    return None


def grade(setup: list[str], task: Json, answers: list[ast.expr]) -> list[Blank]:
    tree = workspace.parse(task["code"], "code")
    trial = Trial(setup, tree.body)
    for index, (blank, answer) in enumerate(zip(task["blanks"], answers, strict=True)):
        statement = blank_statement(tree, blank["line"])
        suspects = {
            number: right_side(mistake["code"], f"mistake{number}")
            for number, mistake in enumerate(task["mistakes"])
            if mistake["blank"] == index
        }
        targets = bound_names(statement)
        trial.blanks.append(Blank(statement.value, answer, targets, blank["sign"], suspects))
        call = ast.Call(ast.Name("__blank__", ast.Load()), [ast.Constant(index)], [])
        statement.value = ast.copy_location(call, statement.value)
    with output.capture(output.discard):
        trial.run("", "inputs")
        for number, inputs in enumerate(task["inputs"]):
            trial.run(inputs, f"inputs{number}")
    return trial.blanks


def check(setup: list[str], task: Json, answers: list[str], judged: bool = True) -> Json:
    """Runs the student's version for them to see and, if `judged`, grades each line."""
    answers = [tidy(answer, blank["target"]) for answer, blank in zip(answers, task["blanks"], strict=True)]
    problems = [unreadable(answer) for answer in answers]
    lines = task["code"].split("\n")
    for blank, answer in zip(task["blanks"], answers, strict=True):
        lines[blank["line"] - 1] = f"{blank['indent']}{blank['target']} = {answer}"
    if any(problems):
        # The finished lines above the first unfinished one still run.
        first = next(place for place, problem in enumerate(problems) if problem)
        gap = task["blanks"][first]
        above = cells.run(setup, "\n".join(lines[: gap["line"] - 1])) if first and not gap["indent"] else None
        return {"run": above, "blanks": [p and {"status": "unfinished", "message": p} for p in problems]}
    shown = cells.run(setup, "\n".join(lines))
    if not judged:
        return {"run": shown, "blanks": []}
    parsed = [ast.parse(answer, mode="eval").body for answer in answers]
    return {"run": shown, "blanks": [blank.verdict() for blank in grade(setup, task, parsed)]}


def prove(setup: list[str], task: Json) -> None:
    cells.prove(setup, task["code"], [], raises=False)
    tree = workspace.parse(task["code"], "code")
    solution = [blank_statement(tree, blank["line"]).value for blank in task["blanks"]]
    for blank, result in zip(task["blanks"], grade(setup, task, solution), strict=True):
        if not result.reached:
            raise Unproven("this blank never runs", "call the code that holds it", line=blank["line"])
        if result.problem:
            problem = "this line does not give the same value twice"
            raise Unproven(problem, "a blank must compute a repeatable value", line=blank["line"])
    for number, mistake in enumerate(task["mistakes"]):
        source, answers = f"mistake{number}", list(solution)
        answers[mistake["blank"]] = right_side(mistake["code"], source)
        verdict = grade(setup, task, answers)[mistake["blank"]].verdict()
        if verdict["status"] == "right":
            raise Unproven("this mistake passes", "add an `inputs` fence on which it goes wrong", source)
        if verdict["message"].startswith("NameError"):
            raise Unproven(f"this mistake fails by accident ({verdict['message']})", "fix the name", source)
        if verdict["mistake"] != number:
            raise Unproven("this mistake behaves just like an earlier one", "keep one of the two", source)
