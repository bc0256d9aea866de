"""What version 1 files rely on. Changing any of it takes a new version of the format."""

import pandas as pd
import pytest

from dtree_gui.core.learning.encoding import training_set
from dtree_gui.core.table.cells import CellRules, typed_number, value_key
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method, Pruning, Score, Settings
from dtree_gui.core.tree.tree import ROOT, SplitKind, Stop
from dtree_gui.drawing.view import Direction, ViewState
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.formats.project import load_project, save_project
from dtree_gui.formats.project.table_parts import describe_table
from tests.formats.trees import FIXTURES, batch_of, classes_of


def assert_is_the_saved_tree(tree):
    top = nested_dict(tree)["soil"]
    assert (tree.leaf_count, top["黄土"]) == (13, "是")
    assert top["sand, clay"]["rain"]["<=4.25 or missing"] == "否"
    rows = [("CLAY", 6.9, "12"), ("clay", 7, "12"), ("sand", 5, "007"), ("sand", 5, "07")]
    frame = pd.DataFrame(rows, columns=["soil", "rain", "plot"])
    assert classes_of(batch_of(tree, frame)) == ["是", "否", "是", "否"]


def test_the_version_1_project_opens():
    project = load_project(FIXTURES / "project-v1.dtree")
    table, tree = project.reading.table, project.tree
    assert (table.row_count, table.names) == (60, ("编号", "soil", "rain", "plot", "grew"))
    assert [column.text(0) for column in table.columns] == ["1", "sand", "8,60", "007", "否"]
    assert project.reading.used.delimiter == ";"
    assert (project.validation.table.row_count, project.test.table.row_count) == (20, 10)
    assert project.choices.types["plot"] is ColumnType.IGNORED
    assert project.tree_choices.types["plot"] is ColumnType.DISCRETE
    assert project.settings == Settings(max_depth=3)
    assert tree.settings.pruning is Pruning.POST
    assert {Stop.BY_HAND, Stop.POST_PRUNED} <= set(tree.pruned)
    assert project.view == ViewState(frozenset({1}), ROOT, Direction.RIGHT)
    assert_is_the_saved_tree(tree)


def test_the_version_1_model_opens_and_predicts():
    model = load_project(FIXTURES / "model-v1.dtree")
    assert model.reading is None
    assert_is_the_saved_tree(model.tree)


def test_a_version_1_project_saved_again_is_whole(tmp_path):
    old = load_project(FIXTURES / "project-v1.dtree")
    save_project(tmp_path / "a.dtree", old)
    new = load_project(tmp_path / "a.dtree")
    assert_is_the_saved_tree(new.tree)
    assert describe_table(new.reading.table) == describe_table(old.reading.table)
    assert (new.choices, new.settings, new.view) == (old.choices, old.settings, old.view)
    assert len(new.fit().pruned_on) == 20


def test_the_saved_cells_still_give_the_saved_schema():
    project = load_project(FIXTURES / "project-v1.dtree")
    rows = training_set(project.reading.table, project.tree_choices)
    assert rows.schema == project.tree.schema
    assert rows.columns[1][0] == 8.6


@pytest.mark.parametrize(
    ("cell", "mark", "number", "value"),
    [
        ("1.0", ".", 1, 1),
        ("1,234", ".", 1234, 1234),
        ("1,234", ",", 1.234, 1.234),
        ("1.234", ",", 1234, 1234),
        ("3,5", ".", 3.5, "3,5"),
        ("1 234,5", ",", 1234.5, 1234.5),
        ("12,34,567", ".", 1234567, 1234567),
        ("−1.5E3", ".", -1500, -1500),
        ("１２％", ".", 0.12, 0.12),
        ("(4.50)", ".", -4.5, -4.5),
        ("-$3", ".", -3, "-$3"),
        ("007", ".", 7, "007"),
        ("9007199254740993", ".", 2**53, "9007199254740993"),
        ("-9007199254740993", ".", -(2**53), "-9007199254740993"),
        ("(1)", ".", None, "(1)"),
        ("3+", ".", None, "3+"),
        ("1/2", ".", None, "1/2"),
        ("12 kg", ".", None, "12 kg"),
        ("inf", ".", None, "inf"),
        ("ＳTRAẞE", ".", None, "strasse"),
    ],
)
def test_a_saved_cell_keeps_its_meaning(cell, mark, number, value):
    rules = CellRules(decimal_mark=mark, merge_case=True)
    assert (typed_number(cell, rules), value_key(cell, rules)) == (number, value)


def test_saved_words_and_numbers_keep_their_meaning():
    words = {
        Method: "id3 c45 cart compact",
        Score: "gain gain-ratio gini",
        Pruning: "none error-based cost-complexity pre post",
        ColumnType: "discrete continuous ignored",
        Direction: "down right",
    }
    assert all(set(saved.split()) <= set(kind) for kind, saved in words.items())
    numbered = {
        SplitKind: "NONE THRESHOLD PER_VALUE GROUPS KNOWN",
        Stop: "NONE PURE EMPTY ONE_ROW NO_FEATURES IDENTICAL_ROWS DEPTH_LIMIT LEAST_ROWS NO_GAIN "
        "ERROR_BASED COST_COMPLEXITY PRE_PRUNED POST_PRUNED CHOSEN_SIZE BY_HAND",
    }
    for kind, saved in numbered.items():
        assert [kind[name] for name in saved.split()] == list(range(len(saved.split())))
