"""Turns an exception into what a reader needs: their own lines, and a plain sentence."""

import re
import traceback
from typing import Any

from .advice import advise

SOURCE = re.compile(r"<lesson:(\w+)>|/course/(python/.*)")
MAX_FRAMES = 6
MAX_MESSAGE = 2000


class Unproven(Exception):
    """Lesson code ran, but does not do what the lesson claims. Only authors see these."""

    def __init__(self, problem: str, fix: str, source: str = "code", line: int = 1) -> None:
        super().__init__(problem)
        self.fix, self.source, self.line = fix, source, line


def message_of(error: BaseException) -> str:
    return (error.msg if isinstance(error, SyntaxError) else str(error))[:MAX_MESSAGE]


def lesson_frames(error: BaseException) -> list[dict[str, Any]]:
    summary = traceback.extract_tb(error.__traceback__)
    places = [(frame.filename, frame.lineno, frame.line) for frame in summary]
    if isinstance(error, SyntaxError):
        places.append((error.filename or "", error.lineno, error.text))
    return [
        {"source": match[1] or match[2], "line": line, "text": (text or "").strip()}
        for filename, line, text in dict.fromkeys(places)
        if (match := SOURCE.fullmatch(filename))
    ][-MAX_FRAMES:]


def describe(error: BaseException) -> dict[str, Any]:
    if isinstance(error, Unproven):
        frame = {"source": error.source, "line": error.line}
        return {"type": "", "message": str(error), "advice": error.fix, "frames": [frame]}
    # NumPy's errors have private subclasses, such as _ArrayMemoryError.
    kind = next(kind for kind in type(error).__mro__ if not kind.__name__.startswith("_"))
    return {
        "type": kind.__name__,
        "message": message_of(error),
        "advice": advise(error),
        "frames": lesson_frames(error),
    }


def in_brief(error: BaseException) -> str:
    """For feedback, where the plain sentence serves better than Python's own, which is in the output."""
    found = describe(error)
    return f"{found['type']}: {found['advice'] or found['message'].strip()}"
