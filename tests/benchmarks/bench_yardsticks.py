"""The yardsticks beside scikit-learn's untuned models, on the folds that Compare Methods scores.

python -m tests.benchmarks.bench_yardsticks [TABLE ...]
"""

import sys
from functools import partial

import numpy as np
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.linear_model import LogisticRegression, Ridge
from sklearn.metrics import accuracy_score, r2_score, roc_auc_score

from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.evaluation.comparison import forest_size, scored_folds
from dtree_gui.core.learning.forest import forest_figures
from dtree_gui.core.learning.linear import linear_figures
from tests.benchmarks.bench_accuracy import load
from tests.core.peers import peer_figures
from tests.shared_data import DATA


def scores(dataset, model):
    """R², or the accuracy and for two classes the AUC, of the folds' predictions together."""
    folds = list(scored_folds(dataset, 0)[1])
    figures = np.concatenate([model(fold.kept, fold.held) for fold in folds])
    labels = np.concatenate([fold.held.labels for fold in folds])
    if dataset.schema.label.is_numeric:
        return np.array([r2_score(labels, figures)])
    area = [roc_auc_score(labels, figures[:, 1])] if figures.shape[1] == 2 else []
    return np.array([accuracy_score(labels, figures.argmax(axis=1)), *area])


def main(names):
    for path in sorted(DATA.glob("*/folds/*.txt")):
        if names and path.stem not in names:
            continue
        dataset, _ = load(path.parents[1].name, path.stem)
        is_amount, trees = dataset.schema.label.is_numeric, forest_size(dataset)
        forest = RandomForestRegressor if is_amount else RandomForestClassifier
        pairs = {
            "linear": (linear_figures, Ridge() if is_amount else LogisticRegression(max_iter=2000)),
            "forest": (partial(forest_figures, trees=trees, seed=0), forest(random_state=0)),
        }
        line = f"{path.stem:22}{trees:4} trees"
        for name, (own, peer) in pairs.items():
            ours = scores(dataset, partial(own, progress=no_progress))
            gaps = ours - scores(dataset, partial(peer_figures, peer))
            line += f"  {name} " + " ".join(map("{:.3f} ({:+.3f})".format, ours, gaps)).ljust(29)
        print(line, flush=True)


if __name__ == "__main__":
    main(sys.argv[1:])
