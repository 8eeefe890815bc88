"""What a run prints and draws, on its way to the page."""

import io
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stderr, redirect_stdout
from typing import Any

from . import figures

Emit = Callable[[str, str], None]

TEXT_LIMIT = 100_000
FIGURE_LIMIT = 20


class Channel:
    """Passes one run's output on, up to the limits."""

    def __init__(self, emit: Emit) -> None:
        self.emit = emit
        self.room = TEXT_LIMIT
        self.figures = 0

    def text(self, kind: str, text: str) -> None:
        if self.room < 0 or not text:
            return
        self.emit(kind, text[: self.room])
        self.room -= len(text)
        if self.room < 0:
            self.emit("notice", f"Output past {TEXT_LIMIT // 1000} kB is not shown.")

    def figure(self, figure: Any) -> None:
        self.figures += 1
        if self.figures <= FIGURE_LIMIT:
            self.emit("figure", figures.serialised(figure))
        elif self.figures == FIGURE_LIMIT + 1:
            self.emit("notice", f"Only the first {FIGURE_LIMIT} figures are shown.")


class Stream(io.TextIOBase):
    encoding = "utf-8"

    def __init__(self, channel: Channel, kind: str) -> None:
        self.channel, self.kind = channel, kind

    def write(self, text: str) -> int:
        self.channel.text(self.kind, text)
        return len(text)


def discard(kind: str, text: str) -> None:
    pass


_channels = [Channel(discard)]


def connect(emit: Emit) -> None:
    _channels[0] = Channel(emit)


@contextmanager
def capture(emit: Emit | None = None) -> Iterator[None]:
    """Sends output to the page, or to `emit`."""
    channel = Channel(emit or _channels[0].emit)
    out: Any = Stream(channel, "out")
    err: Any = Stream(channel, "err")
    _channels.append(channel)
    try:
        with redirect_stdout(out), redirect_stderr(err), warnings.catch_warnings():
            warnings.showwarning = lambda text, kind, *_, **__: err.write(f"{kind.__name__}: {text}\n")
            yield
    finally:
        _channels.pop()


def show(value: object) -> None:
    if figures.is_figure(value):
        _channels[-1].figure(value)
    elif value is not None:
        _channels[-1].text("value", repr(value) + "\n")
