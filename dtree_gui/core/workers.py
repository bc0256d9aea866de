"""Threads for NumPy work, which releases the GIL. Results never depend on how many there are."""

import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from typing import Protocol, TypeVar

Result = TypeVar("Result")

THREADS = min(os.cpu_count() or 1, 8)
BLOCK_CELLS = 100_000  # enough to hide Python's overhead, few enough to stay in cache


class RunAll(Protocol):
    """Runs the tasks, perhaps side by side, and gives their results in order."""

    def __call__(self, tasks: Sequence[Callable[[], Result]]) -> list[Result]: ...


def run_in_turn(tasks: Sequence[Callable[[], Result]]) -> list[Result]:
    """Run the tasks on this thread."""
    return [task() for task in tasks]


@contextmanager
def workers(check_cancelled: Callable[[], None]) -> Iterator[RunAll]:
    """A pool that asks before each task whether to go on, and leaves no thread behind."""

    def checked(task: Callable[[], Result]) -> Result:
        check_cancelled()
        return task()

    def run_all(tasks: Sequence[Callable[[], Result]]) -> list[Result]:
        if len(tasks) == 1 or THREADS == 1:
            return [checked(task) for task in tasks]
        return list(pool.map(checked, tasks))

    with ThreadPoolExecutor(THREADS) as pool:
        yield run_all


def blocks(count: int, cells_each: int) -> list[slice]:
    """`count` items cut into stretches of about BLOCK_CELLS cells."""
    step = max(BLOCK_CELLS // max(cells_each, 1), 1)
    return [slice(start, min(start + step, count)) for start in range(0, count, step)]
