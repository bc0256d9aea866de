"""How well each method does on the public benchmark sets, and at what size, beside the peers.

python -m tests.benchmarks.bench_accuracy [classes|budget|rates|amounts ...] [METHOD ...]
"""

import sys
from dataclasses import replace

import numpy as np
import pandas as pd
from sklearn.metrics import roc_auc_score

from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.fit import problem_of
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import Method, method_name
from dtree_gui.formats.reading import read_table
from tests.shared_data import DATA

CLASS_PEERS = {"c50": "C5.0", "j48": "J48", "simplecart": "SimpleCart", "sklearn": "scikit-learn"}
RATE_PEERS = {"sklearn-16": "scikit-learn, 16 leaves"}
AMOUNT_PEERS = {"sklearn-ccp": "scikit-learn, pruned", "rpart-cvmin": "rpart", "ctree": "ctree"}


def load(folder, name):
    """The set as the program opens it, and each row's given fold."""
    table = read_table(DATA / folder / f"{name}.csv").table
    choices = replace(Choices.inferred(table), regression=folder == "regression")
    dataset = training_set(table, choices)
    return dataset, np.loadtxt(DATA / folder / "folds" / f"{name}.txt", int)[dataset.table_rows]


def accuracy(values, leaf, held, _):
    return (values.predictions[leaf] == held.labels).mean()


def auc(values, leaf, held, _):
    return roc_auc_score(held.labels, values.figures[leaf, 1])


def r_squared(values, leaf, held, whole):
    """Its mean over ten folds is the pooled R²."""
    error = np.square(values.predictions[leaf] - held.labels).sum()
    return 1 - 10 * error / (len(whole) * whole.labels.var())


def cross_validate(dataset, folds, settings, measure):
    """The mean over folds of the measure on held-out rows, and of leaves."""
    results = []
    for fold in np.unique(folds):
        tree = learn(dataset.take(np.flatnonzero(folds != fold)), settings)
        held = dataset.take(np.flatnonzero(folds == fold))
        leaf = route(tree, held.columns, len(held)).leaf
        results.append((measure(tree.values, leaf, held, dataset), tree.leaf_count))
    return np.mean(results, axis=0)


def print_row(title, results):
    print(
        "|",
        " | ".join([title, *(f"{a:.4f} / {leaves:.1f}" for a, leaves in results)]),
        "|",
        flush=True,
    )


def table(results_file, folder, ours, peer_names, measure):
    """`ours` gives each column's method and changes. The sets are those that all peers finished."""
    peers = pd.read_csv(DATA / results_file).set_index(["dataset", "peer"])
    finished = peers.groupby("dataset").size()
    titles = [*ours, *peer_names.values()]
    print("\n| Set |", " | ".join(titles), "|\n|", "--- | " * len(titles) + "--- |")
    rows = []
    for name in finished.index[(finished == finished.max()) | (measure is not accuracy)]:
        dataset, folds = load("business" if name == "telco" else folder, name)
        tried = [replace(problem_of(dataset).settings(m), **more) for m, more in ours.values()]
        own = [cross_validate(dataset, folds, settings, measure) for settings in tried]
        rows.append([*own, *(peers.loc[name, peer].to_numpy() for peer in peer_names)])
        print_row(name, rows[-1])
    scores, leaves = np.array(rows).transpose(2, 0, 1)
    means = zip(scores.mean(axis=0), np.exp(np.log(leaves).mean(axis=0)), strict=True)
    print_row(f"**Mean of {len(rows)}**", means)


def main(words):
    def methods(*usual):
        return {method_name(m): (m, {}) for m in [m for m in Method if m in words] or usual}

    classes = "benchmark/results/peers.csv", "benchmark"
    budgets = {f"Compact, {n} leaves": (Method.COMPACT, {"max_leaves": n}) for n in (8,)}
    rates = methods(Method.SEGMENTS, Method.COMPACT)
    parts = {
        "classes": (*classes, methods(*Method), CLASS_PEERS, accuracy),
        "budget": (*classes, budgets, {}, accuracy),
        "rates": ("business/rate_peers.csv", "benchmark", rates, RATE_PEERS, auc),
        "amounts": (
            "regression/results/peers.csv",
            "regression",
            methods(Method.COMPACT),
            AMOUNT_PEERS,
            r_squared,
        ),
    }
    for name in [word for word in words if word in parts] or parts:
        table(*parts[name])


if __name__ == "__main__":
    main(sys.argv[1:])
