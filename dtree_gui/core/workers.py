"""Threads for NumPy work, which releases the GIL. Results never depend on how many there are."""

import math
import os
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

Task = Callable[[], None]  # writes its own part of a shared result
RunAll = Callable[[Sequence[Task]], None]

THREADS = min(os.cpu_count() or 1, 8)
BLOCK_CELLS = 100_000  # enough to hide Python's overhead, few enough to stay in cache


@contextmanager
def workers(before_each: Task = lambda: None) -> Iterator[RunAll]:
    """Runs tasks side by side, and leaves no thread behind. `before_each` may raise to stop."""

    def run(task: Task) -> None:
        before_each()
        task()

    def run_all(tasks: Sequence[Task]) -> None:
        spread = pool.map if min(len(tasks), THREADS) > 1 else map
        list(spread(run, tasks))

    with ThreadPoolExecutor(THREADS) as pool:
        yield run_all


def blocks(count: int, cells_each: int) -> list[slice]:
    """`count` items cut into even stretches of about BLOCK_CELLS cells."""
    parts = min(math.ceil(count * cells_each / BLOCK_CELLS) or 1, count)
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
