"""Regression trees: the books' answers, the plain reference, scikit-learn, and awkward labels."""

import json
from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import Method, Problem, Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.code.nested import nested_dict
from tests.core import reference
from tests.core.learning.test_against_reference import outline
from tests.core.samples import amounts_of, predicted, random_amounts
from tests.shared_data import shared

CART = Problem(10, regression=True).settings()
COMPACT = Problem(1000, regression=True).settings()


def lesson(name):
    frame = pd.read_csv(shared(f"lessons/{name}")).astype(float)
    answers = json.loads(shared("lessons/regression.json").read_text(encoding="utf-8"))
    return amounts_of(frame.iloc[:, -1], **frame.iloc[:, :-1]), answers[name]


def rounded(nested):
    return (
        {k: rounded(v) for k, v in nested.items()} if isinstance(nested, dict) else round(nested, 6)
    )


@pytest.mark.parametrize("name", ["lihang_exercise_5.2.csv", "lihang_example_8.2.csv"])
def test_li_hangs_trees(name):
    rows, expected = lesson(name)
    assert rounded(nested_dict(learn(rows, CART))) == expected["tree"]
    assert rounded(nested_dict(learn(rows, replace(CART, max_depth=2)))) == expected["tree_depth_2"]


@pytest.mark.parametrize("settings", [CART, replace(COMPACT, pruning=Pruning.NONE)])
def test_both_methods_grow_the_reference_tree(settings):
    for seed in range(60):
        rows = random_amounts(seed, 40)
        tree, plain = learn(rows, settings), reference.Reference(rows, settings).grow()
        assert [test for test, _ in outline(tree)] == [
            test for test, _ in reference.outline(plain)
        ], seed


def test_cart_predicts_as_scikit_learn_does():
    random = np.random.default_rng(0)
    cells = random.normal(size=(2000, 4)).astype(np.float32).astype(float)
    amounts = cells[:, 0] * cells[:, 1] + random.normal(size=2000)
    rows = amounts_of(amounts, **{f"x{i}": column for i, column in enumerate(cells.T)})
    tree = learn(rows, replace(CART, least_rows=10))
    peer = DecisionTreeRegressor(min_samples_leaf=10).fit(cells, amounts)
    assert tree.leaf_count == peer.get_n_leaves()
    assert predicted(tree, rows) == pytest.approx(peer.predict(cells))


def test_a_node_has_its_mean_and_the_middle_80_percent_of_its_rows():
    rows = amounts_of(np.arange(20, 0, -1) / 10, x=np.zeros(20))
    values = learn(rows, CART).values
    assert (values[ROOT].prediction, values.figures[ROOT].tolist()) == (1.05, [0.3, 1.8])


@pytest.mark.parametrize(("offset", "step"), [(1e15, 1), (-1e15, 2), (0, 1e-12), (0, 1e60)])
@pytest.mark.parametrize("settings", [CART, COMPACT])
def test_the_size_of_the_numbers_does_not_matter(offset, step, settings):
    x = np.arange(120.0)
    rows = amounts_of(offset + step * (x // 40), x=x)
    tree = learn(rows, settings)
    assert tree.leaf_count == 3
    np.testing.assert_array_equal(predicted(tree, rows), rows.labels)


def test_one_huge_outlier_does_not_hide_the_rest_from_growth():
    x = np.arange(60.0)
    rows = amounts_of(np.where(x == 59, 1e15, x // 30), x=x)
    tree = learn(rows, CART)
    assert tree.leaf_count == 3
    np.testing.assert_array_equal(predicted(tree, rows), rows.labels)


def test_a_constant_label_is_one_leaf():
    tree = learn(amounts_of([0.1] * 200, x=np.arange(200.0)), COMPACT)
    assert (tree.leaf_count, tree.values[ROOT].prediction) == (1, 0.1)


@pytest.mark.parametrize("seed", range(5))
def test_pure_noise_is_one_leaf(seed):
    amounts, *cells = np.random.default_rng(seed).normal(size=(5, 300))
    rows = amounts_of(amounts, **{f"x{i}": column for i, column in enumerate(cells)})
    assert learn(rows, COMPACT).leaf_count == 1


def test_what_does_not_suit_an_amount_is_refused():
    with pytest.raises(InputError, match="ID3 is for classification"):
        Problem(10, regression=True).settings(Method.ID3)
    with pytest.raises(InputError, match="balance_classes"):
        Problem(10, regression=True).check(replace(CART, balance_classes=True))
    with pytest.raises(LimitError, match="1e100"):
        learn(amounts_of([1, 1e200], x=[1.0, 2]), CART)


def test_the_folds_choose_how_few_rows_a_branch_may_have():
    x, noise = np.arange(150.0), np.random.default_rng(0).normal(size=150)
    noisy = learn(amounts_of(2 * (x > 70) + noise, x=x), COMPACT)
    spiked = learn(amounts_of(50 * (x > 145) + noise, x=x), COMPACT)
    assert [tree.growth_settings.least_rows for tree in (noisy, spiked)] == [7, 2]
    assert (noisy.leaf_count, spiked.leaf_count) == (2, 2)
