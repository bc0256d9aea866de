"""Accuracy and size of each method on the public benchmark sets, beside the peers' results.

python -m tests.benchmarks.bench_accuracy [METHOD ...]
"""

import sys

import numpy as np
import pandas as pd

from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import PRESETS, Method, method_name
from dtree_gui.formats.reading import read_table
from tests.shared_data import DATA

BENCHMARK = DATA / "benchmark"
PEERS = {"c50": "C5.0", "j48": "J48", "simplecart": "SimpleCart", "sklearn": "scikit-learn"}


def load(name):
    """The set as the program opens it with no setting touched, and each row's given fold."""
    table = read_table(BENCHMARK / f"{name}.csv").table
    dataset = training_set(table, Choices.inferred(table))
    return dataset, np.loadtxt(BENCHMARK / "folds" / f"{name}.txt", dtype=int)[dataset.table_rows]


def cross_validate(dataset, folds, settings):
    """The mean over folds of held-out accuracy, and of leaves."""
    results = []
    for fold in np.unique(folds):
        tree = learn(dataset.take(np.flatnonzero(folds != fold)), settings)
        held = dataset.take(np.flatnonzero(folds == fold))
        predicted = tree.values.predictions[route(tree, held.columns, len(held)).leaf]
        results.append(((predicted == held.labels).mean(), tree.leaf_count))
    return np.mean(results, axis=0)


def print_row(title, results):
    cells = [f"{100 * accuracy:.2f} / {leaves:.1f}" for accuracy, leaves in results]
    print("|", " | ".join([title, *cells]), "|", flush=True)


def main(methods):
    peers = pd.read_csv(BENCHMARK / "results" / "peers.csv").set_index(["dataset", "peer"])
    finished = peers.groupby("dataset").size()
    titles = [*map(method_name, methods), *PEERS.values()]
    print("| Set |", " | ".join(titles), "|\n|", "--- | " * len(titles) + "--- |")
    rows = []
    for name in finished.index[finished == finished.max()]:
        dataset, folds = load(name)
        ours = [cross_validate(dataset, folds, PRESETS[method]) for method in methods]
        rows.append([*ours, *(peers.loc[name, peer].to_numpy() for peer in PEERS)])
        print_row(name, rows[-1])
    accuracy, leaves = np.array(rows).transpose(2, 0, 1)
    means = zip(accuracy.mean(axis=0), np.exp(np.log(leaves).mean(axis=0)), strict=True)
    print_row(f"**Mean of {len(rows)}**", means)


if __name__ == "__main__":
    if not BENCHMARK.exists():
        sys.exit("The benchmark sets, ../shared/data/benchmark, are absent.")
    main([Method(name) for name in sys.argv[1:]] or list(Method))
