"""What can make two runs of the same code differ: the clock, fresh randomness and the global generators."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any

from .patching import Function, replace

# The modules that have a global generator, with the functions that read and set its state.
GENERATORS = {"random": ("getstate", "setstate"), "numpy.random": ("get_state", "set_state")}

# The host's side is `static/python/outside.ts`.
outside: Any = SimpleNamespace(asked=0, shift=0)
# The global generators that lesson code has seeded since the run's start was restored.
seeded: set[str] = set()


def connect(host: Any) -> None:
    global outside
    outside = host


def watch_seeding(module: Any) -> None:
    def watched(function: Function) -> Function:
        def call(*arguments: Any, **options: Any) -> None:
            function(*arguments, **options)
            given = any(value is not None for value in (*arguments, *options.values()))
            (seeded.add if given else seeded.discard)(module.__name__)

        return call

    replace(module, f"seed {GENERATORS[module.__name__][1]}", watched)


def discount_overwritten(seeding: Function) -> Function:
    """`RandomState(1)` starts from random bytes, and at once puts its seed in their place."""

    def call(bits: Any, seed: Any) -> None:
        if seed is not None and bits.seed_seq and bits is not sys.modules["numpy.random"].get_bit_generator():
            outside.asked -= 1
        seeding(bits, seed)

    return call


def state_of(name: str) -> Any:
    return getattr(sys.modules[name], GENERATORS[name][0])()


def global_generators() -> dict[int, Any]:
    """By id. `from random import choice` gives a method of one of these."""
    found = [sys.modules[name].random.__self__ for name in GENERATORS if name in sys.modules]
    return {id(generator): generator for generator in found}


def seeded_states() -> dict[str, Any]:
    return {name: state_of(name) for name in seeded}


def restore(states: dict[str, Any]) -> None:
    """A generator that another run seeded is left to chance again."""
    with unwatched():
        for name in seeded - states.keys():
            sys.modules[name].seed()
    for name, state in states.items():
        getattr(sys.modules[name], GENERATORS[name][1])(state)


@contextmanager
def unwatched() -> Iterator[None]:
    """For the kernel's own work. Copying a generator, for one, starts a new one from random bytes."""
    asked = outside.asked
    try:
        yield
    finally:
        outside.asked = asked


@contextmanager
def clock_moved(seconds: float) -> Iterator[None]:
    outside.shift = 1000 * seconds
    try:
        yield
    finally:
        outside.shift = 0
