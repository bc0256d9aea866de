"""A random forest of the grower's own trees, as a yardstick for a single tree."""

import math
from dataclasses import replace

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import problem_of
from dtree_gui.core.learning.growth.batching import grow_each, top_of
from dtree_gui.core.learning.growth.candidates import Candidates
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import Method, Pruning
from dtree_gui.core.tree.shrinkage import shrunk

BOOTSTRAP_SHARE = 0.63  # of the rows are in a bootstrap sample
_PRIOR_ROWS = 75.0  # shared among the trees: shrunk, a few rank noisy rows as well as a hundred


def forest_figures(
    training: Dataset, held: Dataset, progress: Progress, *, trees: int, seed: int
) -> Floats:
    """Each held row's probability of each class, or its amount, averaged over unpruned trees.

    As in scikit-learn, a node chooses among √n random features, or for an amount among all n.
    """
    is_amount, random, done = training.schema.label.is_numeric, np.random.RandomState(seed), 0
    least = min(len(training) // 1_000, 10) * is_amount  # smaller nodes only cost time
    settings = problem_of(training).settings(Method.CART)
    settings = replace(settings, pruning=Pruning.NONE, least_rows_to_split=least)

    def sieve(found: Candidates) -> None:
        lots = np.where(np.isfinite(found.gain), random.random_sample(found.gain.shape), np.inf)
        found.gain[lots.argsort(axis=0).argsort(axis=0) >= math.isqrt(len(lots))] = -np.inf

    def report(_: float) -> None:
        progress(done / trees)

    draws = Splitter(training, seed).draws(BOOTSTRAP_SHARE, trees, seed)
    starts = ((top_of(draw, settings), None) for draw in draws)
    total = np.zeros((len(held), 1 if is_amount else training.schema.target.width))
    for tree in grow_each(training, settings, starts, report, None if is_amount else sieve):
        leaf = route(tree, held.columns, len(held), report).leaf
        values = tree.values
        figures = (
            values.predictions[:, None]
            if is_amount
            else shrunk(tree, values.figures, _PRIOR_ROWS / trees)
        )
        total += figures[leaf]
        done += 1
    return total / trees
