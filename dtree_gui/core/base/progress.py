"""The progress-and-cancel callback that long work takes."""

from collections.abc import Callable

# Called often with the share done, from 0 to 1, on any thread. It raises Cancelled to stop.
Progress = Callable[[float], None]


def no_progress(done: float) -> None:
    """Report to nobody and never cancel."""


def part(progress: Progress, start: float, end: float) -> Progress:
    """The callback for a step that fills `start` to `end` of the whole."""
    return lambda done: progress(start + (end - start) * done)
