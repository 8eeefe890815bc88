"""Puts a stored answer into words. The shapes are those that each kind's element saves."""

from typing import Any

from ..course.tree import Activity
from ..engine.evaluate import Results
from ..render.prose import plain_words

Json = dict[str, Any]


def texts_by_key(activity: Activity, results: Results) -> dict[str, str]:
    """The words of every option, card, bucket and known mistake."""
    detail = activity.detail
    if activity.kind == "buckets":
        pairs = [(b.key, b.title) for b in detail] + [(c.key, c.text) for b in detail for c in b.cards]
    elif activity.kind == "order":
        pairs = [(card.key, card.text) for stage in detail for card in stage]
    else:
        pairs = [(card.key, card.text) for card in getattr(detail, "cards", [])] + activity.feedback
    return {key: plain_words(prose, results) for key, prose in pairs}


def items(answer: Json, field: str) -> list[str]:
    """A file can be edited by hand, so nothing is assumed about what a field holds."""
    value = answer.get(field)
    values = value.values() if isinstance(value, dict) else value if isinstance(value, list) else [value]
    return [" " if item is None else str(item) for item in values] if value else []


def has_error(attempt: Json) -> bool:
    """`steps` is never wrong as a whole, but its blanks can be."""
    verdict = attempt["verdict"]
    return any(mark["status"] == "wrong" for mark in [verdict, *verdict.get("marks", {}).values()])


def wrong_answers(attempt: Json, texts: dict[str, str]) -> list[str]:
    """Each part of the attempt that was wrong."""
    answer, marks = attempt["answer"], attempt["verdict"].get("marks", {})
    wrong = {key for key, mark in marks.items() if mark["status"] == "wrong"}
    typed = [(str(n), f"Blank {n + 1}", text) for n, text in enumerate(items(answer, "blanks"))]
    typed += [(f"line{n}", f"Line {n + 1}", text) for n, text in enumerate(items(answer, "lines"))]
    found = [
        f"{label}: " * (len(typed) > 1) + " ".join(text.split()) for key, label, text in typed if key in wrong
    ]
    if isinstance(placed := answer.get("placed"), dict):
        found += [f"{texts.get(key)} → {texts.get(str(placed.get(key)))}" for key in sorted(wrong)]
    for field, joint in (("picked", " + "), ("sequence", " → ")):
        found += filter(None, [joint.join(texts.get(key, "?") for key in items(answer, field))])
    return found + [attempt["verdict"].get("message", "")] * (
        "code" in answer and "mistake" not in attempt["verdict"]
    )


def mistakes(attempt: Json, texts: dict[str, str]) -> set[str]:
    verdict = attempt["verdict"]
    keys = {mark.get("mistake") for mark in [verdict, *verdict.get("marks", {}).values()]}
    return {texts[key] for key in keys if key in texts}


def written(answer: Json) -> str:
    parts = [
        text.strip() for field in ("struck", "guesses", "notes", "text") for text in items(answer, field)
    ]
    return "\n".join(filter(None, [*parts, "(a drawing)" * bool(answer.get("shapes"))]))
