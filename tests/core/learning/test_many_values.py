"""A branch for each of many values keeps one empty branch, and predicts as if it kept all."""

import numpy as np
import pytest

from dtree_gui.core.explanation.split_search import search_at
from dtree_gui.core.learning.editing import split_node
from dtree_gui.core.learning.growth import descent
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.conditions import branch_conditions, branch_text
from dtree_gui.core.tree.rules import Rules
from dtree_gui.core.tree.settings import PRESETS, Method, Pruning
from dtree_gui.core.tree.split import SplitKind
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.export import export
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.project import load_project
from tests.core.samples import dataset_of
from tests.formats.trees import batch_of, classes_of, postal_fit, postal_frame


@pytest.mark.parametrize(
    "settings", [{}, {"share_missing": False}, {"pruning": Pruning.POST}], ids=str
)
def test_the_predictions_are_those_of_the_textbook_s_tree(monkeypatch, settings):
    fitted, new = postal_fit(**settings), postal_frame(1, rows=2_000, codes=45)
    monkeypatch.setattr(descent, "MAX_CATEGORIES", 1_000)
    textbook = learn(fitted.dataset, fitted.tree.settings)
    most_empty = [np.bincount(t.nodes.parent[t.rows == 0]).max() for t in (fitted.tree, textbook)]
    assert most_empty[0] == 1 < most_empty[1]
    ours, theirs = batch_of(fitted.tree, new), batch_of(textbook, new)
    assert classes_of(ours) == classes_of(theirs)
    assert np.array_equal(ours.met_unknown, theirs.met_unknown)
    assert np.allclose(fitted.tree.values.figures[ours.leaf], textbook.values.figures[theirs.leaf])


def parcels(codes):
    """Within the small parcels, only two codes occur, and they decide."""
    rows = [("small", "c0", "late"), ("small", "c1", "soon"), ("small", "c1", "soon")]
    rows += [("large", f"c{code}", "lost") for code in range(codes)]
    size, code, labels = zip(*rows, strict=True)
    dataset = dataset_of(labels, size=size, code=code)
    return dataset, split_node(learn(dataset, PRESETS[Method.ID3]), dataset, ROOT, 0)


@pytest.mark.parametrize(("codes", "branches"), [(25, 25), (26, 3)])
def test_only_a_small_set_of_values_keeps_its_empty_branches(codes, branches):
    _, tree = parcels(codes)
    assert len(tree.children(tree.children(ROOT)[0])) == branches


def test_the_shared_branch_is_worded_without_its_list():
    dataset, tree = parcels(500)
    node, code = tree.children(ROOT)[0], tree.schema.features[1]
    texts = [branch_text(code, each) for each in branch_conditions(tree, node)]
    assert texts == ["c0", "c1", "other known values"]
    assert Rules(tree).rule(2).text == (
        "IF size = small AND code is a known value other than c0 or c1 THEN label = soon"
    )
    winner = search_at(tree, dataset, node).winner
    assert (winner.made, winner.feature) == (True, 1)


def test_it_is_saved(tmp_path):
    fitted, new = postal_fit(), postal_frame(1, codes=45)
    export(tmp_path / "a.dtree", fitted, ExportOptions(""), [])
    tree = load_project(tmp_path / "a.dtree").tree
    assert SplitKind.PRESENT in tree.nodes.kind
    assert classes_of(batch_of(tree, new)) == classes_of(batch_of(fitted.tree, new))
