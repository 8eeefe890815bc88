"""Knows a total, a mean or another summary of the rows by its numbers, whatever it is called.

A row of data can agree with a summary by luck, so each agreement is weighed by how likely that is.
"""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

Array = Any

# How many rows at the end can be summaries. pandas' describe() gives eight.
MOST_CLOSING = 12
# The share of a row's cells that must agree. An id or a year on the same row does not.
ENOUGH = 0.75
# The chances of agreeing by luck below which a row is a summary, and below which it is worth a question.
CERTAIN, LIKELY = 1e-6, 1e-3
QUANTILES = {"minimum": 0, "lower quartile": 0.25, "median": 0.5, "upper quartile": 0.75, "maximum": 1}
CHUNK = 256


@dataclass
class Summary:
    # What it is of the other rows, such as "total".
    name: str
    sure: bool


@dataclass
class Clues:
    """What a row has beside its numbers."""

    # It has a name such as "Total", which no other row has.
    named: bool
    # An empty line comes before it, or it lacks the id or the label that the others have.
    apart: bool


def units(values: Array) -> Array:
    """The place value of each number's last digit."""
    found = np.zeros_like(values)
    for digits in range(8, -1, -1):
        found[values.round(digits) == values] = 10.0**-digits
    return np.fmax(found, 1e-6 * np.abs(values))


def column_units(values: Array) -> Array:
    return np.fmin.reduce(units(values[:50]), axis=0)


class Rows:
    """Rows of data, and every summary of them with the error that rounding them can have given it."""

    def __init__(self, values: Array) -> None:
        self.values, self.count = values, (~np.isnan(values)).sum(axis=0)
        n, unit = self.count, np.nan_to_num(column_units(values))
        total = np.nansum(values, axis=0)
        self.mean = total / n
        squares = np.nansum((values - self.mean) ** 2, axis=0)
        self.sd, slack = np.sqrt(squares / (n - 1)), unit / np.sqrt(n)
        self.summaries = [
            ("total", total, slack * n),
            ("mean", self.mean, slack),
            ("standard deviation", self.sd, slack),
            ("standard deviation", np.sqrt(squares / n), slack),
            ("variance", self.sd**2, 2 * self.sd * slack),
            ("standard error", self.sd / np.sqrt(n), 0),
            ("count", n, 0),
        ]
        ordered, columns = np.sort(values, axis=0), np.arange(values.shape[1])
        for name, share in QUANTILES.items():
            place = share * np.maximum(n - 1, 0)
            low, high = (ordered[rounded(place).astype(int), columns] for rounded in (np.floor, np.ceil))
            self.summaries.append((name, low + (high - low) * (place % 1), 0))

    def agreements(self, row: Array) -> list[tuple[str, Array, Array]]:
        """For each summary, the columns in which the row agrees with it, and the chance of that in each."""
        rounding, scale = units(row) * 0.501, np.fmax(self.sd, np.abs(row - self.mean))
        usual = (np.abs(self.values - row) <= rounding).sum(axis=0) / self.count
        found = []
        for name, value, slack in self.summaries:
            error = np.abs(row - value)
            chance = np.fmax(2 * np.fmax(error, rounding) / scale, usual)
            agrees = error <= rounding + np.fmin(slack, scale / 50)
            found.append((name, agrees, np.where(agrees & (chance < 0.2), chance, 1)))
        # A closing row often adds up the counts and averages the rates.
        (_, sums, of_sums), (_, means, of_means) = found[:2]
        return [*found, ("total or mean", sums | means, np.fmin(1, 2 * np.fmin(of_sums, of_means)))]

    def judge(self, row: Array, clues: Clues) -> Summary | None:
        if not (clues.named or clues.apart) and (self.values == row).all(axis=1).any():
            return None
        filled = int((~np.isnan(row) & (self.count > 1)).sum())
        best = None
        for name, agrees, chances in self.agreements(row):
            hits = int(agrees.sum())
            whole = hits >= max(2, ENOUGH * filled)
            if whole or (hits > 1 and name.startswith(("total", "mean"))):
                weighed = (
                    not whole,
                    chances.prod() * math.comb(max(filled, hits), hits),
                    hits < filled,
                    name,
                )
                best = min(best or weighed, weighed, key=lambda each: each[:3])
        partly, chance, but_some, name = best or (True, 1, True, "")
        if partly:
            return Summary("summary", False) if clues.named or chance < CERTAIN else None
        is_total = name == "total" and bool((row > np.fmax.reduce(self.values, axis=0)).any())
        if clues.named or chance < (0.05 if clues.apart else LIKELY if is_total else CERTAIN):
            return Summary(name, True)
        doubt = clues.apart or chance < LIKELY or (is_total and not but_some and len(self.values) > 2)
        return Summary(name, False) if doubt else None


def closing(values: Array, clues: Callable[[int], Clues]) -> dict[int, Summary]:
    """The summaries at the end, each of the rows above them all."""
    for first in range(max(2, len(values) - MOST_CLOSING), len(values)):
        above = Rows(values[:first])
        if not (opening := above.judge(values[first], clues(first))):
            continue
        later = {row: above.judge(values[row], clues(row)) for row in range(first + 1, len(values))}
        found = {first: opening} | {row: each for row, each in later.items() if each}
        if opening.sure or (all(later.values()) and any(each.sure for each in found.values())):
            # What agrees with a summary, and stands among summaries, is one.
            among = {row: above.judge(values[row], Clues(True, True)) for row in range(first, len(values))}
            return {row: each for row, each in among.items() if each}
        if all(later.values()):
            return found
    return {}


def elsewhere(values: Array, clues: Callable[[int], Clues]) -> dict[int, Summary]:
    """A summary that comes first, or a total that sorting has moved, which is the row farthest out."""
    sizes = np.abs(values)
    farthest = int(np.nansum(sizes / np.nansum(sizes, axis=0), axis=1).argmax())
    for row in sorted({0, farthest}) if len(values) > 3 else []:
        found = Rows(np.delete(values, row, axis=0)).judge(values[row], clues(row))
        if found and (clues(row).named or found.name.startswith("total")):
            return {row: found}
    return {}


def subtotals(values: Array) -> dict[int, Summary]:
    """Totals that each close a group of rows, if the whole table is made of such groups."""
    above = np.vstack([np.zeros(values.shape[1]), np.nancumsum(values, axis=0)])
    unit, filled = column_units(values), (~np.isnan(values)).sum(axis=1)
    tolerance = np.where(unit < 1, 2 * unit, 0.5) + 1e-9 * np.abs(above).max(axis=0)
    ends, start, low = [-1], 0, 1
    while low < len(values):
        rows = np.arange(low, min(low + CHUNK, len(values)))
        hits = (np.abs(above[rows] - above[start] - values[rows]) <= tolerance).sum(axis=1)
        if len(found := rows[hits >= np.maximum(2, ENOUGH * filled[rows])]):
            ends.append(int(found[0]))
            start, low = ends[-1] + 1, ends[-1] + 2
        else:
            low += CHUNK
    # A row that repeats the one above it is the total of a group of one, and small counts add up by luck.
    groups = np.diff(ends) - 1
    telling = (groups > 1) & (np.abs(values[ends[1:]]) > 10 * tolerance).any(axis=1)
    if start < len(values) - 2 or telling.sum() < max(2, len(groups) / 2):
        return {}
    return dict.fromkeys(ends[1:], Summary("subtotal", True))


def summary_rows(values: Array, clues: Callable[[int], Clues]) -> dict[int, Summary]:
    """By their places among the rows. Each search is made among the rows that the earlier ones left."""
    found = subtotals(values)
    for search in (closing, elsewhere):
        rest = np.delete(np.arange(len(values)), list(found)).tolist()
        hits = search(values[rest], lambda row, rest=rest: clues(rest[row]))  # type: ignore[misc]
        found |= {rest[row]: summary for row, summary in hits.items()}
    return found


def summary_of_columns(column: Array, others: Array) -> str | None:
    """Whether a column is the "total" or the "mean" of two or more others, on every row."""
    if others.shape[1] < 2 or np.array_equal(column, others[:, 0], equal_nan=True):
        return None
    spread, count = np.nanstd(column), (~np.isnan(others)).sum(axis=1)
    rounding = np.nanmin(units(column)) * 0.501
    slack = min(np.nanmax(column_units(others)) * math.sqrt(others.shape[1]), spread / 50)
    total = np.nansum(others, axis=1)
    for name, value in (("total", total), ("mean", total / count)):
        error = np.abs(column - value)
        telling = spread > 5 * rounding or (len(column) > 4 and not np.nanmax(error))
        if telling and (error <= rounding + slack).mean() >= 0.95:
            return name
    return None
