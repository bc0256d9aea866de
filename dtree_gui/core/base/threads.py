"""Threads for NumPy work, which releases the GIL. Results never depend on how many there are."""

import math
import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from typing import TypeVar

import numpy as np

Task = Callable[[], None]  # writes its own part of a shared result
RunAll = Callable[[Sequence[Task]], None]
_Result = TypeVar("_Result")

THREADS = min(os.cpu_count() or 1, 8)
BLOCK_CELLS = 100_000  # enough to hide Python's overhead, few enough to stay in cache
_ALLOCATOR_HINT = 8_000_000  # bytes, never touched


@contextmanager
def workers(before_each: Task = lambda: None) -> Iterator[RunAll]:
    """Runs tasks side by side, and leaves no thread behind. `before_each` may raise to stop."""

    def run(task: Task) -> None:
        before_each()
        task()

    def run_all(tasks: Sequence[Task]) -> None:
        spread = pool.map if min(len(tasks), THREADS) > 1 else map
        list(spread(run, tasks))

    # Once it has freed a block this large, glibc keeps smaller ones instead of handing them back
    # to the system. Faulting in every temporary array afresh would add a third to the time.
    np.empty(_ALLOCATOR_HINT, dtype=np.uint8)
    with ThreadPoolExecutor(THREADS) as pool:
        yield run_all


def results_of(tasks: Iterable[Callable[[], _Result]]) -> list[_Result]:
    """Each task's result, in order. Only a few run ahead, so a refusal or Cancel comes at once."""
    results = []
    running: deque[Future[_Result]] = deque()
    with ThreadPoolExecutor(THREADS) as pool:
        for task in tasks:
            running.append(pool.submit(task))
            if len(running) > THREADS:
                results.append(running.popleft().result())
    return results + [future.result() for future in running]


def blocks(count: int, cells_each: int) -> list[slice]:
    """`count` items cut into even stretches of about BLOCK_CELLS cells."""
    parts = min(math.ceil(count * cells_each / BLOCK_CELLS) or 1, count)
    return [slice(count * part // parts, count * (part + 1) // parts) for part in range(parts)]
