"""The user's words, and the plain words of a large table's node."""

import pytest
from PySide6.QtWidgets import QMenu

from dtree_gui.bundled import resource_path
from dtree_gui.core.tree.naming import class_name, group_name
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.look import look_of
from dtree_gui.views.setup.values_dialog import ValuesDialog

CHURN = resource_path("samples", "churn.csv")


@pytest.fixture
def named(user):
    """A built tree with the user's words, and a function that reads them back."""
    leaf = int(user.build(CHURN).leaves_in_order()[-1])
    user.prompts.answers += ["customers", "left", "Angry callers"]
    user.do(user.parts.findings_pane.own_words)
    user.parts.naming.add_node_items(menu := QMenu(), leaf)
    user.do(menu.actions()[0])
    return lambda tree: (class_name(tree, tree.focus.name), group_name(tree, leaf))


def test_words_outlast_the_renaming_of_columns(user, named, tmp_path):
    for column, name in [(5, "gone"), (0, "plan"), (5, "contract")]:
        user.workspace.data.view.name_typed.emit(column, name)
        user.wait()
    tree = user.build()
    assert tree.schema.label.name == "contract" and named(tree) == ("left", "Angry callers")
    assert look_of(tree).heading == "Customers that left"
    user.do(user.commands.save, file=tmp_path / "churn.dtree")
    user.do(user.commands.close)
    user.open(tmp_path / "churn.dtree")
    assert named(user.build()) == ("left", "Angry callers")


def test_words_outlast_the_renaming_of_values(user, named):
    for column, old, new in [("churn", "yes", "y"), ("contract", "monthly", "by the month")]:
        user.setup.columns.values_requested.emit(column)
        user.wait()
        dialog = next(each for each in user.window.findChildren(ValuesDialog) if each.isVisible())
        dialog._rename([dialog.groups.names.index(old)], new)
        dialog.accept()
    tree = user.build()
    assert tree.focus.name == "y" and named(tree) == ("left", "Angry callers")


def test_a_large_tables_arithmetic_waits_behind_the_formulas(user):
    tree, pane = user.build(CHURN), user.parts.node_pane
    user.workspace.show_tab(0)
    cut = next(int(node) for node in tree.live if tree.pruned[node] and tree.prune_figures[node, 0])
    for node in (cut, ROOT):
        user.select_node(node)
        assert "bounded" not in pane.outcome.text() + pane.remarks.text() + pane.pruning.text()
        assert len(pane.candidates.columns) == 1
        pane.formulas.click()
        assert "bounded" in pane.pruning.text() and len(pane.candidates.columns) > 1
        pane.formulas.click()
    assert pane.remarks.text() == "This split stayed: it tells enough to be worth its leaves."
