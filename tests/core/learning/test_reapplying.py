from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.learning import editing
from dtree_gui.core.learning.fit import Fit, problem_of
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.reapplying import reapply_edits
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.tree.settings import Method, Problem, Pruning, Settings
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT, Stop
from dtree_gui.formats.code.nested import nested_dict
from tests.core.samples import dataset_of, random_amounts, random_dataset

CART = replace(Settings().with_method(Method.CART, Problem(10)), pruning=Pruning.NONE)


def built(rows, settings=CART):
    return Fit.of(learn(rows, settings), rows)


def by_hand(rows, split):
    return editing.split_node(built(rows).tree, rows, ROOT, split, grow_below=False)


def branches(tree):
    ((name, below),) = nested_dict(tree).items()
    return name, list(below)


@pytest.mark.parametrize("seed", range(40))
def test_on_the_same_rows_the_edits_give_the_same_tree(seed):
    rows, random = (
        (random_amounts if seed % 2 else random_dataset)(seed),
        np.random.default_rng(seed),
    )
    fit = built(rows, replace(CART.with_method(Method.CART, problem_of(rows)), max_depth=3))
    tree = fit.tree
    for _ in range(5):
        node, feature = int(random.choice(tree.live)), int(random.integers(len(rows.columns)))
        try:
            if random.random() < 0.6:
                tree = editing.split_node(tree, rows, node, feature, grow_below=seed % 3 > 0)
            elif tree.is_leaf[node]:
                tree = editing.grow_from(tree, rows, node)
            else:
                tree = editing.prune_here(tree, node)
        except InputError:
            continue
    again = reapply_edits(tree, fit)
    assert (again.failures, nested_dict(again.tree)) == ([], nested_dict(tree))


def test_groups_follow_the_names_of_columns_and_values():
    old = by_hand(dataset_of(list("nnyyn"), v=list("abcde")), Split(0, (), ((0, 3), (1, 2), (4,))))
    new = dataset_of(list("nynyny"), x=np.arange(6.0), v=list("cfbbda"))
    tree = reapply_edits(old, built(new)).tree
    named = [{new.schema.features[1].values[v] for v in group} for group in tree.split(ROOT).groups]
    assert named == [{"a", "d"}, {"b", "c", "f"}]
    assert tree.depth == 1 and tree.stop(tree.children(ROOT)[0]) is Stop.NOT_GROWN


def test_a_new_value_gets_a_branch_where_each_has_one():
    old = by_hand(
        dataset_of(list("nyyn"), v=["a", "b", "c", None]), Split(0, (), ((0,), (1,), (2,)), 3)
    )
    tree = reapply_edits(old, built(dataset_of(list("nyyn"), v=list("dcba")))).tree
    assert branches(tree) == ("v", ["a", "b", "c", "d"])


def test_the_cuts_of_an_ordered_column_follow_its_values():
    def sizes(*values):
        rows = dataset_of((list("ny") * 3)[: len(values)], size=np.arange(float(len(values))))
        features = (Feature("size", Kind.ORDERED, values=values),)
        return replace(rows, schema=replace(rows.schema, features=features))

    old = by_hand(sizes("S", "M", "L"), Split(0, (0.0, 1.0)))
    assert reapply_edits(old, built(sizes("XS", "S", "M", "L"))).tree.split(ROOT).cuts == (1, 2)
    (failure,) = reapply_edits(old, built(sizes("S", "L"))).failures
    assert "no longer has the value “M”" in failure


@pytest.mark.parametrize(("boundary", "is_kept"), [(21, True), (10, False)])
def test_a_leaf_is_kept_where_its_branch_has_hardly_moved(boundary, is_kept):
    def rows(boundary):
        labels = ["a" if x < boundary else "bc"[x % 2] for x in range(40)]
        return dataset_of(labels, x=np.arange(40.0), odd=["nnyy"[x % 4] for x in range(40)])

    old = built(rows(20)).tree
    old = editing.prune_here(old, old.children(ROOT)[1])
    again = reapply_edits(old, built(rows(boundary)))
    assert (again.made, again.tree.leaf_count == 2) == (is_kept, is_kept)
    lost = ["Prune Here, where x > 19.5: The new tree has no such node."]
    assert again.failures == ([] if is_kept else lost)


@pytest.mark.parametrize(
    ("cells", "reason"), [(list("abcd"), "another type"), ([1.0, 1, 7, 8], "No row of this node")]
)
def test_a_split_that_no_longer_fits_says_why(cells, reason):
    old = by_hand(dataset_of(list("nyny"), x=np.arange(1.0, 5)), Split(0, (1.5, 2.5)))
    new = built(dataset_of(list("nyny"), x=cells))
    again = reapply_edits(old, new)
    assert again.tree is new.tree and reason in again.failures[0]
