"""The time to the finished answer, Build and then the evaluation, beside the peers in one run.

python -m tests.benchmarks.bench_answer [TABLE ...]

Each peer grows a full tree and those of ten folds, from the rows and columns that Build uses.
scikit-learn takes categories one-hot, and again as codes. rpart runs where R has it.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

import pandas as pd
from sklearn.model_selection import KFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Recipe, fit
from dtree_gui.core.tree.routing import cell_matrix
from dtree_gui.core.tree.settings import Problem
from dtree_gui.formats.reading import read_table
from tests.shared_data import DATA

TABLES = {
    "credit-g": "benchmark",
    "bank-churn": "business",
    "telco": "business",
    "adult": "benchmark",
    "insurance": "regression",
    "ames": "regression",
    "california": "regression",
}
PEERS = "scikit-learn", "scikit-learn on codes", "rpart"
TURNS = 5
RPART = f"""
library(rpart)
rows <- read.csv(commandArgs(TRUE)[1], stringsAsFactors = TRUE, na.strings = "")
once <- function() system.time(rpart(label ~ ., rows, cp = 0, xval = 10))[["elapsed"]]
cat(median(replicate({TURNS}, once())))
"""


def frame_of(dataset):
    """The dataset's cells, with a word for each category."""
    features = (*dataset.schema.features, dataset.schema.label)
    frame = pd.DataFrame(cell_matrix([*dataset.columns, dataset.labels]).T)
    for index in (index for index, feature in enumerate(features) if not feature.is_numeric):
        frame[index] = frame[index].map("v{:.0f}".format, na_action="ignore")
    return frame.set_axis([*(f"x{index}" for index in range(len(features) - 1)), "label"], axis=1)


def scikit_learn(cells, dataset):
    kind = DecisionTreeRegressor if dataset.schema.label.is_numeric else DecisionTreeClassifier
    tree = kind(random_state=0).fit(cells, dataset.labels)
    cross_val_score(tree, cells, dataset.labels, cv=KFold(10, shuffle=True, random_state=0))


def rpart_seconds(frame):
    if not shutil.which("Rscript"):
        return None
    with tempfile.TemporaryDirectory() as folder:
        frame.to_csv(path := Path(folder, "rows.csv"), index=False)
        script = "; ".join(RPART.strip().splitlines())
        done = subprocess.run(["Rscript", "-e", script, path], capture_output=True, check=False)
    return None if done.returncode else float(done.stdout)


def seconds(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def measured(name):
    """The median seconds of Build, of the evaluation and of each peer, which take turns."""
    table = read_table(DATA / TABLES[name] / f"{name}.csv").table
    choices = Choices.inferred(table)
    recipe = Recipe(table, choices, Problem(table.row_count, choices.regression).settings())
    fitted = fit(recipe)
    frame = frame_of(dataset := fitted.dataset)
    one_hot = pd.get_dummies(frame.drop(columns="label")).to_numpy(float)
    works = [partial(fit, recipe), partial(evaluate, fitted)]
    works += [partial(scikit_learn, c, dataset) for c in (one_hot, cell_matrix(dataset.columns).T)]
    turns = [list(map(seconds, works)) for _ in range(TURNS)]
    return *map(median, zip(*turns, strict=True)), rpart_seconds(frame)


def main(names):
    print("| Table | Build | Evaluation |", " | ".join(PEERS), "|\n|" + " --- |" * 6)
    ratios = []
    for name in names or TABLES:
        build, evaluation, *peers = measured(name)
        ratios.append([peer and (build + evaluation) / peer for peer in peers])
        cells = [
            f"{peer:.2f} s ({ratio:.1f}×)" if peer else "not run"
            for peer, ratio in zip(peers, ratios[-1], strict=True)
        ]
        print(
            f"| {name} | {build:.2f} s | {evaluation:.2f} s |", " | ".join(cells), "|", flush=True
        )
    means = (f"{geometric_mean(of):.1f}×" if all(of) else "" for of in zip(*ratios, strict=True))
    print("| **Geometric mean** | | |", " | ".join(means), "|")


if __name__ == "__main__":
    main(sys.argv[1:])
