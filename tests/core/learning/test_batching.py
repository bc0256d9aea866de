"""Folds grown together give the trees that they give alone."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.learning.growth.batching import grow_each
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.learner import _top_of
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.settings import Method, Problem
from dtree_gui.formats.code.nested import nested_dict
from tests.core.samples import random_amounts, random_dataset


@pytest.mark.parametrize("amount", [False, True])
@pytest.mark.parametrize(
    "changes",
    [
        {},
        {"max_depth": 2},
        {"least_rows_to_split": 20},
        {"two_groups": False, "share_missing": True},
    ],
    ids=str,
)
def test_each_fold_s_tree_is_its_own(amount, changes):
    for seed in range(8):
        rows, random = (
            (random_amounts if amount else random_dataset)(seed),
            np.random.default_rng(seed),
        )
        if seed % 2:
            cases = random.integers(1, 4, len(rows)).astype(float)
            rows = replace(rows, cases=cases, weights=random.uniform(0.5, 2, len(rows)))
        problem = Problem(500, amount)
        usable = {name: value for name, value in changes.items() if problem.applies(name)}
        settings = replace(problem.settings(Method.CART), **usable)
        folds = list(Splitter(rows, 0).folds(3))
        trees = grow_each(rows, settings, [(_top_of(fold, settings), None) for fold in folds])
        for fold, tree in zip(folds, trees, strict=True):
            alone = grow(fold.kept, settings)
            for name in ("parent", "first_child", "feature", "threshold", "missing_branch"):
                np.testing.assert_array_equal(getattr(tree.nodes, name), getattr(alone.nodes, name))
            np.testing.assert_allclose(tree.nodes.sums, alone.nodes.sums, atol=1e-9)
            assert amount or nested_dict(tree) == nested_dict(alone)
