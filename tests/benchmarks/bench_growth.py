"""Where the grower's time goes, per cell visited: a cell is one row's feature at one level.

python -m tests.benchmarks.bench_growth
"""

import time
from collections import Counter
from contextlib import ExitStack
from statistics import median
from unittest.mock import patch

from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.growth.search import Search
from dtree_gui.core.tree.settings import PRESETS, Method
from dtree_gui.formats.reading import table_from_frame
from tests.benchmarks.bench_speed import TABLES

ROUNDS = 7
STEPS = {"Sort": "__init__", "Search": "candidates", "Regroup": "follow"}
CASES = [
    ("100,000 × 20", Method.ID3),
    ("1,000,000 × 20", Method.ID3),
    ("100,000 × 20", Method.COMPACT),
    ("100,000 × 20, 30% missing", Method.COMPACT),
]


def profile(dataset, method):
    """The seconds that each step takes, and how many levels the average row goes down."""
    seconds = Counter()

    def timed(step, work):
        def run(*arguments):
            start = time.perf_counter()
            result = work(*arguments)
            seconds[step] += time.perf_counter() - start
            return result

        return run

    with ExitStack() as stack:
        for step, name in STEPS.items():
            stack.enter_context(patch.object(Search, name, timed(step, getattr(Search, name))))
        tree = timed("All", grow)(dataset, PRESETS[method])
    return seconds, tree.rows[tree.grown].sum() / len(dataset) - 1


def dataset_of(name):
    table = table_from_frame(TABLES[name].frame())
    return training_set(table, Choices.inferred(table))


def main():
    datasets = {name: dataset_of(name) for name in dict(CASES)}
    rounds = [[profile(datasets[name], method) for name, method in CASES] for _ in range(ROUNDS)]
    steps = [*STEPS, "All"]
    print(f"| Table | Method | Mean depth | {' | '.join(steps)} |\n{'| --- ' * (3 + len(steps))}|")
    for (name, method), runs in zip(CASES, zip(*rounds, strict=True), strict=True):
        dataset, depth = datasets[name], runs[0][1]
        cells = len(dataset) * len(dataset.columns) * depth
        costs = (median(seconds[step] for seconds, _ in runs) / cells for step in steps)
        each = " | ".join(f"{cost * 1e9:.1f} ns" for cost in costs)
        print(f"| {name} | {method.value} | {depth:.1f} | {each} |")


if __name__ == "__main__":
    main()
