"""Folds grown together give the trees that they give alone."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.evaluation.folds import cross_validate
from dtree_gui.core.learning.growth.batching import grow_each, top_of
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.settings import Method, Problem
from dtree_gui.core.tree.tree import Reason
from dtree_gui.formats.code.nested import nested_dict
from tests.core.samples import amounts_of, dataset_of, random_amounts, random_dataset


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
        trees = grow_each(rows, settings, [(top_of(fold, settings), None) for fold in folds])
        for fold, tree in zip(folds, trees, strict=True):
            alone = grow(fold.kept, settings)
            for name in ("parent", "first_child", "feature", "threshold", "missing_branch"):
                np.testing.assert_array_equal(getattr(tree.nodes, name), getattr(alone.nodes, name))
            np.testing.assert_allclose(tree.nodes.sums, alone.nodes.sums, atol=1e-9)
            assert amount or nested_dict(tree) == nested_dict(alone)


def test_each_fold_looks_ahead_as_it_would_alone(monkeypatch):
    monkeypatch.setattr("dtree_gui.core.learning.growth.look_ahead._MAX_CELLS_IN_ALL", 2_000)
    a, b, c, d, e = np.random.default_rng(0).normal(size=(5, 900))
    rows = dataset_of(np.where(e > 0, a * b > 0, c * d > 0) | (e > 1), a=a, b=b, c=c, d=d, e=e)
    settings = Problem(900).settings()
    together = cross_validate(rows, settings).folds
    for fold, division in zip(together, Splitter(rows, 0).folds(10), strict=True):
        tree = fold.tree.unpacked()
        assert (tree.nodes.reason == Reason.LOOK_AHEAD).any()
        assert nested_dict(tree) == nested_dict(learn(division.kept, settings))


def test_shared_trees_prune_the_folds_about_as_their_own_folds_would():
    random = np.random.default_rng(0)
    x, y, noise = random.normal(size=(3, 600))
    rows = amounts_of(np.sin(2 * x) + y + noise / 2, x=x, y=y)
    settings = Problem(600, regression=True).settings()
    shared = [fold.tree.hollow.leaf_count for fold in cross_validate(rows, settings).folds]
    own = [learn(fold.kept, settings).leaf_count for fold in Splitter(rows, 0).folds(10)]
    assert np.mean(shared) == pytest.approx(np.mean(own), rel=0.25)
