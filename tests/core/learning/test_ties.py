"""A choice among tied splits gives the tree that the method would, had the tie gone that way."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.split_search import search_at
from dtree_gui.core.learning.cost_complexity import collapse_alphas
from dtree_gui.core.learning.editing import prune_here, split_node
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import PRUNERS, PruningData, learn
from dtree_gui.core.learning.reapplying import reapply_edits, reapply_ties
from dtree_gui.core.learning.ties import break_tie, chosen_ties
from dtree_gui.core.tree.settings import Pruning, Settings
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT
from tests.core.samples import dataset_of


def fit_of(rows, validation=None, **settings):
    return Fit.of(learn(rows, Settings(**settings), validation), rows, validation)


def shape(tree):
    return [
        tree.values[node].text if tree.is_leaf[node] else tree.feature(node).name
        for node in tree.preorder()
    ]


def nested(labels, a, b, c):
    return dataset_of(list(labels), a=list(a), b=list(b), c=list(c))


# `a` wins the root outright. Under a = q, `b` and `c` tie.
NESTED = nested("xxxxxzzzy", "pppppqqqq", "rsrssrrrs", "tutuutttu")


@pytest.mark.parametrize("pruning", [Pruning.NONE, Pruning.PRE, Pruning.POST, Pruning.ERROR_BASED])
def test_the_whole_tree_is_pruned_as_if_the_tie_had_gone_that_way(pruning):
    random, compared = np.random.default_rng(0), 0
    for _ in range(60):
        cells = random.choice(list("pq"), (5, 24))
        cells[:, :2] = cells[:, 12:14] = ["p", "q"]  # both parts give the values the same codes
        rows, held = (
            dataset_of(part[4].tolist(), **dict(zip("abcd", part[:4].tolist(), strict=True)))
            for part in (cells[:, :12], cells[:, 12:])
        )
        fit = fit_of(rows, held, pruning=pruning)
        grown = fit.tree.unpruned()
        searches = {node: search_at(grown, rows, node) for node in grown.splits.tolist()}
        node = next((node for node, search in searches.items() if len(search.tied) > 1), None)
        if node is None:
            continue
        tree = break_tie(fit, node, searches[node].tied[-1])
        assert chosen_ties(tree) == [node] and not tree.is_edited
        expected = PRUNERS[pruning](
            tree.of_nodes(np.sort(tree.grown)).unpruned(),
            PruningData(tree.settings, rows, held, None),
        )
        assert shape(tree) == shape(expected)
        before_pruning = break_tie(fit_of(rows), node, searches[node].tied[-1])
        assert shape(reapply_ties(before_pruning, fit).tree) == shape(tree)
        compared += 1
    assert compared > 20


def test_only_a_tie_is_a_choice_and_the_leftmost_takes_it_back():
    fit = fit_of(NESTED)
    node = fit.tree.children(ROOT)[1]
    assert break_tie(fit, ROOT, 0) is None and break_tie(fit, ROOT, 1) is None
    tree = break_tie(fit, node, 2)
    assert ranking.verdict(search_at(tree, NESTED, node)) == [
        "2 splits tie at 0.811: b, c. Of these, “c” was chosen."
    ]
    assert chosen_ties(break_tie(replace(fit, tree=tree), node, 1)) == []


def test_a_threshold_that_ties_is_a_choice_but_one_moved_in_its_gap_is_an_edit():
    rows = dataset_of(list("xyyx"), a=np.array([1.0, 2, 3, 4]))
    fit = fit_of(rows)
    assert break_tie(fit, ROOT, Split(0, (1.2,))) is None
    assert break_tie(fit, ROOT, Split(0, (2.5,))) is None
    tree = break_tie(fit, ROOT, Split(0, (3.5,)))
    assert "“a ≤ 3.5” was chosen" in ranking.verdict(search_at(tree, rows, ROOT))[0]
    assert reapply_ties(tree, fit_of(rows)).tree.split(ROOT).cuts == (3.5,)


def test_a_choice_that_no_longer_ties_is_dropped_and_named():
    fit = fit_of(NESTED)
    tree = break_tie(fit, fit.tree.children(ROOT)[1], 2)
    changed = fit_of(nested("xxxxxzzzy", "pppppqqqq", "rsrssrrrs", "tutuuttuu"))
    result = reapply_ties(tree, changed)
    assert result.tree is changed.tree
    assert result.failures == ["Split on c, where a = q: It no longer ties for best."]


def test_choices_and_edits_keep_each_other():
    fit = fit_of(NESTED)
    forced = replace(fit, tree=split_node(fit.tree, NESTED, ROOT, 0))
    node = forced.tree.children(ROOT)[1]
    tree = break_tie(forced, node, 2)
    assert tree.edited[ROOT] and not tree.edited[node]
    assert reapply_ties(tree, fit).tree is fit.tree
    assert shape(reapply_edits(tree, fit).tree) == ["a", "x", "c", "z", "y"]
    cut = prune_here(break_tie(fit, fit.tree.children(ROOT)[1], 2), ROOT)
    kept = reapply_edits(cut, replace(fit, tree=reapply_ties(cut, fit).tree)).tree
    assert shape(kept) == ["x"] and shape(kept.unpruned()) == ["a", "x", "c", "z", "y"]


def test_cost_complexity_keeps_its_alpha_and_works_out_the_new_sequence():
    fit = fit_of(NESTED, pruning=Pruning.COST_COMPLEXITY)
    tree = break_tie(fit, fit.tree.unpruned().children(ROOT)[1], 2)
    grown = tree.grown
    assert tree.prune_figures[grown, 0] == pytest.approx(collapse_alphas(tree)[grown])
    assert tree.leaf_count == fit.tree.leaf_count and tree.path_errors == ()
