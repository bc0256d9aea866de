"""How often the top group's range holds its true figure, on made-up tables whose truth is known.

python -m tests.benchmarks.bench_expected [--seeds N] [--rows N ...]

A line is one kind of table and size. "Top" is the first line of the list, and "highest" the group
that the sentences name. `off` is the mean of the figure less the truth, and `miss` its mean size,
in points for a rate. It fails if a kind's ranges cover under 85%, or a rate is off by 5 points.
"""

import argparse
import sys

import numpy as np
import pandas as pd

from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.learning.encoding import Choices, encode_features
from dtree_gui.core.learning.fit import Recipe, fit
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import Problem
from dtree_gui.formats.reading import table_from_frame

COLUMNS, FRESH_ROWS = 8, 40_000
MIN_COVERAGE, MAX_POINTS_OFF = 0.85, 5
SIGNALS = {
    "steps": lambda x: 1.2 * (x[:, 0] > 0.5) + 1.0 * (x[:, 1] > 0) * (x[:, 2] > 0) - 1.5,
    "smooth": lambda x: 0.8 * x[:, 0] + 0.6 * x[:, 1] - 0.4 * x[:, 2] - 0.8,
}


def frame_of(x):
    return pd.DataFrame(x, columns=[f"x{index}" for index in range(COLUMNS)])


def trial(signal, is_rate, row_count, seed, fresh):
    """For the top leaf and the highest group: covered, and the observed and expected less truth."""
    random = np.random.default_rng([seed, row_count])
    x = random.normal(size=(row_count, COLUMNS)).round(2)

    def truth(x):
        return 1 / (1 + np.exp(-signal(x))) if is_rate else 50 + 10 * signal(x)

    if is_rate:
        labels = np.where(random.random(row_count) < truth(x), "yes", "no")
    else:
        labels = truth(x) + random.normal(0, 15, row_count)
    table = table_from_frame(frame_of(x).assign(y=labels))
    settings = Problem(row_count, regression=not is_rate).settings()
    fitted = fit(Recipe(table, Choices.inferred(table), settings))
    tree = fitted.tree
    assert not is_rate or tree.focus.name == "yes"
    segments = findings(fitted, evaluate(fitted)).segments
    columns = encode_features(table_from_frame(frame_of(fresh)), tree.schema, tree.used_features)
    ends = route(tree, columns, len(fresh)).leaf
    top = segments.group(int(segments.rules.leaves[segments.ranking[0]]))
    figures = []
    for group in top, segments.highest or top:
        true = truth(fresh)[np.isin(ends, tree.subtree(group.node))].mean()
        figures.append([group.low <= true <= group.high, group.level - true, group.expected - true])
    return figures


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seeds", type=int, default=25)
    parser.add_argument("--rows", type=int, nargs="+", default=[500, 2000])
    arguments = parser.parse_args()
    fresh, passed = np.random.default_rng(0).normal(size=(FRESH_ROWS, COLUMNS)).round(2), True
    for is_rate in True, False:
        kind, scale, every = "rate" if is_rate else "amount", 100 if is_rate else 1, []
        for name, signal in SIGNALS.items():
            for rows in arguments.rows:
                seeds = range(arguments.seeds)
                trials = [trial(signal, is_rate, rows, seed, fresh) for seed in seeds]
                every += trials
                print(f"{kind:<6} {name:<6} {rows:>6}  {summary(trials, scale)}", flush=True)
        print(f"{kind:<6} {'all':<13}  {summary(every, scale)}")
        covered, _, off = np.mean(every, axis=0).T
        passed &= covered.min() >= MIN_COVERAGE
        passed &= not is_rate or scale * np.abs(off).max() < MAX_POINTS_OFF
    sys.exit(0 if passed else 1)


def summary(trials, scale):
    means, sizes = np.mean(trials, axis=0), np.abs(trials).mean(axis=0)
    return "  |  ".join(
        f"{name} covers {covered:4.0%}, observed off {scale * observed:+5.1f}, "
        f"expected off {scale * expected:+5.1f}, miss {scale * size[2]:4.1f}"
        for name, (covered, observed, expected), size in zip(
            ("top", "highest"), means, sizes, strict=True
        )
    )


if __name__ == "__main__":
    main()
