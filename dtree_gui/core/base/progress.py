"""The progress-and-cancel callback that long work takes."""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeVar

_Item = TypeVar("_Item")

# Called often with the share done, from 0 to 1, on any thread. It raises Cancelled to stop.
Progress = Callable[[float], None]


def no_progress(done: float) -> None:
    """Report to nobody and never cancel."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a step that fills `start` to `end` of the whole."""
    return lambda done: progress(start + (end - start) * done)


def parts(progress: Progress, count: int) -> list[Progress]:
    """The callbacks for `count` equal steps."""
    return [part(progress, index / count, (index + 1) / count) for index in range(count)]


def step(progress: Progress, index: int, count: int) -> Progress:
    """The callback for one of `count` steps, which stands still however often it is called."""
    return lambda _: progress(index / count)


def reporting(items: Sequence[_Item], progress: Progress, every: int = 10_000) -> Iterator[_Item]:
    """The items, with a report before every so many of them."""
    for start in range(0, len(items), every):
        progress(start / len(items))
        yield from items[start : start + every]
