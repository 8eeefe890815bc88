"""Lists and quotations for messages."""

from collections.abc import Sequence


def listed(items: Sequence[int | str], most: int = 6) -> str:
    shown = [str(item) for item in items[:most]] + [f"{len(items) - most:,} more"] * (len(items) > most)
    return " and ".join(filter(None, [", ".join(shown[:-1]), shown[-1]]))


def lines_named(numbers: Sequence[int]) -> str:
    return f"line{'s' * (len(numbers) > 1)} {listed(numbers)}"


def clipped(text: str, most: int = 40) -> str:
    text = " ".join(text[: 4 * most].split())
    return text if len(text) <= most else f"{text[: most - 1]}…"


def quoted(text: str) -> str:
    return f"“{clipped(text)}”"
