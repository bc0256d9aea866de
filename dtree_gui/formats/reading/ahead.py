"""Working on a file's next stretches while the present one is used."""

from collections import deque
from collections.abc import Callable, Iterable
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

from dtree_gui.core.workers import THREADS

_Result = TypeVar("_Result")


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
