"""Hand-made splits with three branches or more predict alike wherever the tree goes."""

from dataclasses import replace
from functools import cache

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.explanation.arithmetic import Working
from dtree_gui.core.explanation.detail import work_out
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.explanation.split_search import search_at
from dtree_gui.core.learning.editing import split_node
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Recipe, fit
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.rules import Rules
from dtree_gui.core.tree.settings import Method, Problem
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.plot.regions import regions
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.code.dot import dot_text
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.formats.project import Project, load_project, save_project
from dtree_gui.formats.project.plain_data import Damaged
from dtree_gui.formats.project.tree_parts import check_tree
from dtree_gui.formats.reading import table_from_frame
from tests.formats.code.engines import ENGINES, TYPED_ENGINES
from tests.formats.trees import batch_of

TENURE, PLAN, OPENED, SIZE = range(4)
SIZES = ("S", "M", "L", "XL")
ALONE = 3


def frame_of(seed, rows, strangers=()):
    """A number, a category, a date and an ordered column, each a quarter missing."""
    random = np.random.default_rng(seed)
    columns = {
        "tenure": np.resize([1.5, 12, 12.5, 36, 37, 70], rows),
        "plan": np.resize([*"abcde", *strangers], rows),
        "opened": np.resize(
            ["2024-01-05", "2024-02-29", "2024-03-01", "2024-06-30", "2024-07-01"], rows
        ),
        "size": np.resize([*SIZES, *strangers], rows),
    }
    frame = pd.DataFrame({name: random.permutation(cells) for name, cells in columns.items()})
    return frame.mask(random.random(frame.shape) < 0.25).assign(spent=random.random(rows))


@cache
def fitted():
    """A regression tree, so that every leaf has a prediction of its own."""
    table = table_from_frame(frame_of(0, 1500))
    choices = Choices.inferred(table)
    own = {name: choices.types[name] for name in table.names}  # without the parts of the date
    types = {**own, "tenure": ColumnType.CONTINUOUS, "size": ColumnType.ORDERED}
    choices = replace(choices, types=types, orders={"size": SIZES})
    return fit(Recipe(table, choices, Problem(1500, True).settings(Method.CART)))


def three_ways(feature, missing_branch):
    parse = fitted().tree.schema.features[feature].parse
    if feature == PLAN:
        groups = (sorted(int(parse(value)) for value in group) for group in ("ad", "b", "ce"))
        return Split(PLAN, groups=tuple(map(tuple, groups)), missing_branch=missing_branch)
    cuts = {TENURE: ("12", "36"), OPENED: ("2024-02-29", "2024-06-30"), SIZE: ("S", "L")}[feature]
    return Split(feature, tuple(map(parse, cuts)), missing_branch=missing_branch)


@cache
def hand_made(top, missing_branch):
    """One column at the root, and another under each branch, with missing in each place."""
    tree, rows = fitted().tree, fitted().dataset
    tree = split_node(tree, rows, ROOT, three_ways(top, missing_branch), grow_below=False)
    for branch, child in enumerate(tree.children(ROOT)):
        tree = split_node(tree, rows, child, three_ways((top + 1) % 4, branch), grow_below=False)
    return tree


@pytest.mark.parametrize("engine", ENGINES + TYPED_ENGINES)
@pytest.mark.parametrize("top", range(4))
def test_exported_code_predicts_as_the_program_does(engine, top):
    tree, frame = hand_made(top, ALONE), frame_of(1, 400, strangers=["new"])
    expected = batch_of(tree, frame).predicted.tolist()
    assert len(set(expected)) == tree.leaf_count == 13
    assert engine(tree, frame) == pytest.approx(expected, rel=1e-12)


@pytest.mark.parametrize("missing_branch", [1, ALONE])
@pytest.mark.parametrize("top", range(4))
def test_rows_reach_the_leaves_that_counted_them_even_after_saving(tmp_path, top, missing_branch):
    tree, rows = hand_made(top, missing_branch), fitted().dataset
    save_project(tmp_path / "a.dtree", Project.model(tree, ViewState()))
    opened = load_project(tmp_path / "a.dtree").tree
    assert opened.split(ROOT) == three_ways(top, missing_branch)
    leaves, counts = np.unique(route(opened, rows.columns, len(rows)).leaf, return_counts=True)
    assert counts.tolist() == opened.rows[leaves].tolist()
    assert nested_dict(opened) == nested_dict(tree)


def test_bands_and_a_branch_for_missing_values_in_words():
    tree = hand_made(TENURE, ALONE)
    assert list(nested_dict(tree)["tenure"]) == ["<=12", ">12 and <=36", ">36", "missing"]
    assert '[label="> 12 and ≤ 36"]' in dot_text(tree)
    clauses = dict.fromkeys(rule.clauses[0] for rule in Rules(tree).each())
    assert list(clauses) == ["tenure ≤ 12", "12 < tenure ≤ 36", "tenure > 36", "tenure is missing"]


def test_the_plot_has_a_strip_for_each_band():
    found = regions(hand_made(TENURE, ALONE), (TENURE, PLAN), {})
    assert sorted({region.across for region in found}) == [(-np.inf, 12), (12, 36), (36, np.inf)]


@pytest.mark.parametrize("top", range(4))
def test_the_inspector_works_out_every_branch(top):
    tree = hand_made(top, ALONE)
    search = search_at(tree, fitted().dataset, ROOT)
    made = search.foremost
    assert made.partition.weights.tolist() == tree.rows[tree.children(ROOT)].tolist()
    detail = work_out(Working(search, WorkingOptions()), made)
    name = tree.feature(ROOT).name
    assert detail.title == name
    assert any(f"{name} is missing" in getattr(line, "text", "") for line in detail.lines)


@pytest.mark.parametrize("cuts", [(36.0, 12.0), (12.0, np.inf), (12.0, 12.0)])
def test_a_saved_tree_whose_cuts_do_not_rise_is_damaged(cuts):
    tree = hand_made(TENURE, ALONE)
    groups = replace(tree.groups, value=np.append(cuts, tree.groups.value[2:]))
    with pytest.raises(Damaged):
        check_tree(replace(tree, groups=groups))
