"""Where the grower's time goes, per cell visited: a cell is one row's feature at one level.

python -m tests.benchmarks.bench_growth
"""

import time
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace
from statistics import median
from unittest.mock import patch

import numpy as np

from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.growth.search import Search
from dtree_gui.core.tree.settings import PRESETS, Method, Problem
from dtree_gui.formats.reading import table_from_frame
from tests.benchmarks.bench_speed import TABLES

ROUNDS = 3
STEPS = {"Sort": "__init__", "Search": "candidates", "Regroup": "follow"}
ID3, COMPACT = PRESETS[Method.ID3], PRESETS[Method.COMPACT]
REGRESSION = Problem(200_000, regression=True).settings(Method.CART)
# Each is a table, its settings, and whether its rows have weights.
CASES = {
    "ID3": ("200,000 × 20, 2 classes", ID3, False),
    "ID3 with weights": ("200,000 × 20, 2 classes", ID3, True),
    "An amount, to 7 rows": ("200,000 × 20, an amount", REGRESSION.with_larger_branches(), False),
    "An amount, to single rows": ("200,000 × 20, an amount", REGRESSION, False),
    "Compact, 100,000 rows": ("100,000 × 20", COMPACT, False),
    "The same, 30% missing": ("100,000 × 20, 30% missing", COMPACT, False),
}


def profile(dataset, settings):
    """The seconds that each step takes, how far down the average row goes, and the leaves."""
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
        tree = timed("All", grow)(dataset, settings)
    return seconds, tree.rows[tree.grown].sum() / len(dataset) - 1, tree.leaf_count


def dataset_of(name, weighted):
    table = table_from_frame(TABLES[name].frame())
    dataset = training_set(table, Choices.inferred(table))
    weights = np.random.default_rng(0).integers(1, 5, len(dataset)) / 2.5
    return replace(dataset, weights=weights) if weighted else dataset


def main():
    cases = [(dataset_of(name, weighted), settings) for name, settings, weighted in CASES.values()]
    rounds = [[profile(*case) for case in cases] for _ in range(ROUNDS)]
    steps = [*STEPS, "All"]
    print(f"| Case | Leaves | Mean depth | {' | '.join(steps)} |\n{'| --- ' * (3 + len(steps))}|")
    for title, (dataset, _), runs in zip(CASES, cases, zip(*rounds, strict=True), strict=True):
        _, depth, leaves = runs[0]
        cells = len(dataset) * len(dataset.columns) * depth
        costs = (median(run[0][step] for run in runs) / cells for step in steps)
        each = " | ".join(f"{cost * 1e9:.1f} ns" for cost in costs)
        print(f"| {title} | {leaves:,} | {depth:.1f} | {each} |")


if __name__ == "__main__":
    main()
