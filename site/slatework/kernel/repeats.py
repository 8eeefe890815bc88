"""Proves that what the build publishes is what a student's own run will give, by running it again.

The second run is on another date. Two throws of a die agree too often for that to settle it, so code
that meets chance runs many times more, each from a fresh start. It meets chance if it moves a generator
that outlasts the run, or if the interpreter asks its host for the time or for random bytes.
"""

import json
import pickle
import sys
import time
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from . import chance, environment, output, workspace
from .errors import Unproven, in_brief
from .likeness import closure_of, is_generator, likeness, own

SEED = "seed the randomness where it is drawn, as in np.random.default_rng(1), and leave out the clock"
MOST_RUNS = 24
# Slow code gets fewer, down to three.
MOST_SECONDS = 1
# The time between runs, which changes the year, the month, the weekday and each part of the time of day.
LATER = ((400 * 24 + 7) * 60 + 11) * 60 + 13.5


def lasting_generators(setup: list[str]) -> dict[Any, bytes]:
    """The states of the generators that the start of a run does not put back."""
    held: list[Any] = []
    for value in workspace.after_setup(tuple(setup)).names.values():
        if environment.is_course_module(value):
            held += vars(value).values()
        elif isinstance(value, FunctionType):
            held += closure_of(value)
            held += value.__globals__.values() if environment.is_course_function(value) else []
    unseeded = (chance.GENERATORS.keys() & sys.modules.keys()) - chance.seeded
    found: dict[Any, Any] = {name: chance.state_of(name) for name in unseeded}
    found |= {id(value): value for value in held if is_generator(value)}
    return {key: pickle.dumps(value) for key, value in found.items()}


class Runs:
    """The results of running the same work again and again."""

    def __init__(self, setup: list[str], work: Callable[[], Any]) -> None:
        self.setup, self.work = setup, work
        self.met_chance = False

    def once(self) -> Any:
        chance.restore(workspace.after_setup(tuple(self.setup)).random_states)
        before, asked = lasting_generators(self.setup), chance.outside.asked
        try:
            return self.work()
        finally:
            drawn = lasting_generators(self.setup).items() - before.items()
            self.met_chance = chance.outside.asked != asked or bool(drawn)

    def first(self) -> Any:
        try:
            return self.once()
        except Unproven as error:
            error.fix += f", or {SEED}" if self.met_chance else ""
            raise

    def again(self, number: int) -> Any:
        environment.forget_course_modules()
        with chance.clock_moved(number * LATER), output.capture(output.discard):
            try:
                return self.once()
            except Exception as error:
                problem = str(error) if isinstance(error, Unproven) else in_brief(error)
                raise Unproven(f"this fails on some runs and not on others ({problem})", SEED) from None

    def others(self) -> Iterator[Any]:
        # The second run keeps the setup, so that it meets whatever the first left behind.
        first_met_chance, end = self.met_chance, time.monotonic() + MOST_SECONDS
        yield self.again(1)
        self.met_chance |= first_met_chance
        for number in range(2, MOST_RUNS):
            if not self.met_chance or (number > 2 and time.monotonic() > end):
                return
            workspace.forget_setups()
            yield self.again(number)


def proved(operation: Callable[..., Any], arguments: dict[str, Any], always: bool) -> Any:
    runs = Runs(arguments["setup"], lambda: operation(**arguments))
    result = runs.first()
    others = runs.others() if always or runs.met_chance else []
    if any(json.dumps(other) != json.dumps(result) for other in others):
        raise Unproven("this gives a different value each time", SEED)
    return result


def prove_setup(setup: list[str]) -> None:
    """The last fence runs, and gives the student the same values that it gave the build."""

    def made(snapshot: workspace.Snapshot) -> dict[str, Any]:
        return {name: likeness(v) for name, v in (own(snapshot.names) | snapshot.random_states).items()}

    first = made(workspace.after_setup(tuple(setup)))
    for other in Runs(setup, lambda: made(workspace.run_setup(tuple(setup)))).others():
        for name in first:
            if first[name] != other.get(name):
                problem = f"setup gives `{name}` a different value each time"
                raise Unproven(problem, SEED, f"setup{len(setup) - 1}")
