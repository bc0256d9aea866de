"""Cost-complexity's working, against figures worked by hand and scikit-learn's."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from sklearn.tree import DecisionTreeRegressor

from dtree_gui import build_tree, load_tree
from dtree_gui.core.base.blocks import Grid
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.explanation.pruning_path import PruningWorking
from dtree_gui.core.explanation.replay import Replay
from dtree_gui.core.explanation.solution import solution_blocks
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.settings import PRESETS, Method, Problem, Pruning
from tests.core.samples import amounts_of, dataset_of

CART = PRESETS[Method.CART]
X = np.arange(1.0, 9)
CLASSES = list("aaaabbba")  # x ≤ 4.5, and then x ≤ 7.5
EIGHT = dataset_of(CLASSES, x=X)


def grids(tree):
    return [each for each in PruningWorking(tree, 3).blocks() if isinstance(each, Grid)]


def test_the_links_and_the_sequence_are_those_worked_by_hand():
    links, sequence = grids(learn(EIGHT, replace(CART, ccp_alpha=0.1)))[0::2]
    assert links.rows == [
        ["t₂ x", "0.1875", "0.0000", "2", "0.1875"],
        ["t₁ x", "0.4688", "0.0000", "3", "0.2344"],
    ]
    assert sequence.rows == [
        ["T₀", "0.0000", "3", "0.0000"],
        ["T₁", "0.1875", "2", "0.1875"],
        ["T₂", "0.2813", "1", "0.4688"],
    ]


@pytest.mark.parametrize(("alpha", "leaves"), [(0, 3), (0.187, 3), (0.1875, 2), (5, 1)])
def test_a_given_alpha_prunes_and_is_named_as_the_reason(alpha, leaves):
    tree = learn(EIGHT, replace(CART, ccp_alpha=alpha))
    *_, sequence, why = PruningWorking(tree, 3).blocks()
    assert tree.leaf_count == leaves == int(sequence.rows[sequence.marked_row][2])
    assert f"α = {alpha}," in why.text


def test_the_alphas_and_held_out_errors_are_scikit_learns():
    random = np.random.default_rng(1)
    x = random.permutation(30).astype(float)
    y = np.where(x > 12, 3, 0) + random.normal(size=30)
    rows, x = amounts_of(y, x=x), x[:, None]
    settings = replace(Problem(200, True).settings(Method.CART), max_depth=3)
    tree = learn(rows, settings)
    alphas = DecisionTreeRegressor(max_depth=3).cost_complexity_pruning_path(x, y).ccp_alphas
    errors = np.zeros(len(alphas))
    for fold in Splitter(rows, 0).folds(10):
        kept, held = fold.kept_rows, fold.held_rows
        for at, alpha in enumerate([*np.sqrt(alphas[:-1] * alphas[1:]), 1e9]):
            peer = DecisionTreeRegressor(max_depth=3, ccp_alpha=alpha).fit(x[kept], y[kept])
            errors[at] += ((peer.predict(x[held]) - y[held]) ** 2).sum() / 30
    sequence = grids(tree)[-1]
    printed = np.array([[float(row[1]), float(row[4])] for row in sequence.rows])
    assert printed == pytest.approx(np.column_stack([alphas, errors]), abs=1e-4)
    assert sequence.marked_row == errors.argmin()


def test_each_step_of_the_replay_marks_its_own_node():
    replay = Replay(Fit.of(learn(EIGHT, replace(CART, ccp_alpha=0.2)), EIGHT))
    links = [replay.decision(step, 3).working[1] for step in replay.pruning_steps]
    assert [(grid.header[0][-2:], grid.rows[0][0]) for grid in links] == [
        ("T₀", "t₂ x"),
        ("T₁", "t₁ x"),
    ]


def test_a_gini_solution_shows_the_unpruned_tree_and_no_entropy():
    fit, drawn = Fit.of(learn(EIGHT, replace(CART, ccp_alpha=0.2)), EIGHT), []
    blocks = solution_blocks(fit, WorkingOptions(), drawn=lambda tree: drawn.append(tree) or [])
    text = "\n".join(map(str, blocks))
    assert [tree.leaf_count for tree in drawn] == [3]
    assert "g(t)" in text and "entropy" not in text and "gain" not in text


@pytest.mark.parametrize(("cost", "leaves"), [(3, 3), (3.5, 2), (6, 1)])
def test_a_leaf_can_be_given_its_cost(cost, leaves):
    # The lower split saves 3.25 bits, and the upper one 4.39.
    settings = replace(PRESETS[Method.ID3], pruning=Pruning.LEAF_COST, leaf_cost=cost)
    assert learn(EIGHT, settings).leaf_count == leaves


@pytest.mark.parametrize("alpha", [None, 0.2])
def test_a_saved_tree_keeps_its_alpha_and_errors(alpha, tmp_path):
    frame = pd.DataFrame({"x": X + 0.5, "y": CLASSES})
    built = build_tree(frame, method="cart", pruning="cost-complexity", ccp_alpha=alpha)
    built.export(tmp_path / "tree.dtree")
    saved = load_tree(tmp_path / "tree.dtree")._tree
    assert (saved.settings.ccp_alpha, saved.path_errors) == (alpha, built._tree.path_errors)
    assert len(saved.path_errors) == (0 if alpha else 3)
    assert Replay(Fit(saved)).working(3) is None
