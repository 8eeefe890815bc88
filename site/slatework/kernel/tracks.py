"""Where a slider can stop. Its first value is always one of those places."""

import math
from typing import Any

MOST_STOPS = 1000
# A quotient that is this near a whole number is taken to be it.
SLACK = 1e-9


def rounded(number: float, figures: int = 15) -> float:
    return float(f"{number:.{figures}g}")


def linear(low: float, high: float, value: float, step: float | None) -> dict[str, Any]:
    """A browser counts steps from `min`. Left to choose, the track overhangs the ends so as to reach them."""
    chosen = step is None
    if isinstance(value, int):
        step = step or 1
        return {"min": value - (value - low) // step * step, "max": high, "step": step}
    if step is None:
        power = 10.0 ** math.floor(math.log10((high - low) / 100) + SLACK)
        step = rounded(max(n * power for n in (1, 2, 5) if n * power <= (high - low) / 100 * (1 + SLACK)))
    origin = 0 if chosen and value in (low, high) else value
    below, above = (origin - low) / step, (high - origin) / step
    below, above = (math.ceil(n - SLACK) if chosen else math.floor(n + SLACK) for n in (below, above))
    # The browser counts in decimals, where 0.3 - 3 * 0.1 is 0.
    decimals = 13 - math.floor(math.log10(max(abs(low), abs(high))))
    first, last = (round(origin + count * step, decimals) for count in (-below, above))
    return {"min": first, "max": last, "step": step}


def logarithmic(low: float, high: float, value: float, factor: float | None) -> dict[str, Any]:
    """The track counts through `stops`."""
    if low <= 0 or (factor is not None and factor <= 1):
        raise ValueError("a slider with log=True needs low above 0, and its step is a factor above 1")
    if factor is None:
        # Some sixty stops or more, among them each power of ten.
        in_decade = 10 * math.ceil(6 / (math.log10(high) - math.log10(low)))
        origin, stride, figures = 0.0, 1 / in_decade, 1 + math.ceil(math.log10(in_decade / 2))
    else:
        origin, stride, figures = math.log10(value), math.log10(factor), 12
    first = math.ceil((math.log10(low) - origin) / stride - SLACK)
    last = math.floor((math.log10(high) - origin) / stride + SLACK)
    if last - first > MOST_STOPS:
        raise ValueError(f"a slider with log=True can have {MOST_STOPS:,} stops, so give it a larger step")
    between = (rounded(10 ** (origin + n * stride), figures) for n in range(first, last + 1))
    found = {round(stop) if isinstance(value, int) else stop for stop in between}
    found = {stop for stop in found if low <= stop <= high and not math.isclose(stop, value)}
    stops = sorted(found | {value} | ({low, high} if factor is None else set()))
    return {"min": 0, "max": len(stops) - 1, "step": 1, "stops": stops}
