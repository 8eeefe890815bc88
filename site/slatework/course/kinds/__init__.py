"""The activity kinds. Each has a parser here, a template of its name, and an element in `static/`."""

from collections.abc import Callable
from dataclasses import dataclass

from ..block import Block
from . import (
    annotate,
    buckets,
    choice,
    exercise,
    explore,
    figure,
    fill,
    order,
    predict,
    projection,
    steps,
    written,
)


@dataclass(frozen=True)
class Kind:
    parse: Callable[[Block], object]
    label: str
    keys: tuple[str, ...] = ()
    words: tuple[str, ...] = ()
    needs_answer: bool = False
    # Whether it asks something, and so counts towards finishing the lesson.
    counted: bool = True


KINDS = {
    "annotate": Kind(annotate.parse, "Read it closely"),
    "buckets": Kind(buckets.parse, "Sort"),
    "choice": Kind(choice.parse, "Choose", words=("in-order",)),
    "discuss": Kind(written.parse, "In your own words", needs_answer=True),
    "draw": Kind(written.parse, "Sketch it", needs_answer=True),
    "eliminate": Kind(choice.parse_elimination, "Rule out", words=("in-order",)),
    "exercise": Kind(exercise.parse, "Write the code", keys=("continues",)),
    "explore": Kind(explore.parse, "Explore", counted=False),
    "figure": Kind(figure.parse, "Figure", counted=False),
    "fill": Kind(fill.parse, "Fill in"),
    "order": Kind(order.parse, "Put in order"),
    "predict": Kind(predict.parse, "Predict first", words=("in-order",), needs_answer=True),
    "projection": Kind(projection.parse, "Try it", keys=("best", "second", "x", "y"), counted=False),
    "steps": Kind(steps.parse, "Step by step", keys=("given", "shown")),
}
