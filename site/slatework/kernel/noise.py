"""Tells an array's small real entries from the rounding noise that its largest entry leaves."""

from typing import Any

import numpy as np

# As shares of the largest entry: the most noise that stable arithmetic leaves, and the least.
MOST, LEAST = 1e-13, 1e-19
# Subtracting data that lie far from zero leaves more, up to this share, but only while it is SMALL outright.
MOST_WHILE_SMALL = 1e-9
SMALL = 1e-6


def largest(array: Any) -> float:
    return float(np.abs(array[np.isfinite(array)]).max(initial=0))


def is_round(sizes: Any) -> Any:
    """Six figures say all of it. Data are often so, and noise hardly ever."""
    with np.errstate(all="ignore"):
        figures = sizes / 10 ** (np.floor(np.log10(sizes)) - 5)
        return np.abs(figures - np.round(figures)) < 1e-8


def is_real(sizes: Any, scale: float) -> Any:
    return (sizes >= SMALL) & (is_round(sizes) | (sizes < LEAST * scale))


def allowance(actual: Any, expected: Any) -> Any:
    """For each entry, how far apart rounding alone could have put the two."""
    scale = largest(expected)
    mine, theirs = np.abs(actual.astype(complex)), np.abs(expected.astype(complex))
    # Entries that are all well above zero are sizes, such as rates, so none of them is noise.
    sizes = (expected.real > MOST * scale).all()
    noise = max(MOST * scale, 0 if sizes else min(MOST_WHILE_SMALL * scale, SMALL))
    real = is_real(mine, scale) | is_real(theirs, scale) | (is_round(theirs) & (theirs > MOST * scale))
    # Noise may still touch the later figures of a real entry.
    return np.where(real, np.fmin(noise, theirs / 1000), noise)


def cleaned(array: Any) -> Any:
    """With zeros in place of noise, for show. Where there is doubt, an entry stays."""
    sizes, scale = np.abs(array), largest(array)
    doubtful = sizes < scale * MOST / 10
    # A series that falls steadily into the noise, as 10.0 ** -k does, has no such gap.
    apart = sizes < 1e-9 * sizes[~doubtful & np.isfinite(sizes)].min(initial=scale)
    return np.where(doubtful & apart & (sizes > LEAST * scale) & (sizes < SMALL), 0, array)
