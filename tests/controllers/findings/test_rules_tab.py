"""The Rules tab, driven through its widgets."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from dtree_gui.controllers.findings.rules import RulesController
from dtree_gui.core.tree.rules import Rules
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.models.rules_model import RuleOrder
from dtree_gui.views.findings.rules_pane import RulesPane
from tests.shared_data import shared


@pytest.fixture
def pane(qtbot, context):
    pane = RulesPane()
    qtbot.addWidget(pane)
    RulesController(pane, context)
    pane.resize(360, 640)
    pane.show()
    return pane


@pytest.fixture
def tree(pane, open_table, build):
    open_table(shared("textbook/commute.csv"))
    return build().tree


def shown(pane):
    return [pane.model.whole_rule(row) for row in range(pane.model.rowCount())]


def choose(box, index):
    box.setCurrentIndex(index)
    box.activated.emit(index)


def selected_leaves(pane):
    return [pane.model.leaf(index.row()) for index in pane.list.selectedIndexes()]


def test_there_is_a_rule_for_each_leaf_with_conditions_merged(pane, tree):
    assert [rule.node for rule in shown(pane)] == [n for n in tree.preorder() if tree.is_leaf[n]]
    assert "3.75 < 禹州楼 ≤ 4.75" in pane.model.shown(1).conditions
    assert sum(rule.value.rows for rule in shown(pane)) == 14


@pytest.mark.parametrize(
    ("order", "key"),
    [
        (RuleOrder.MOST_ROWS, lambda rule: -rule.value.rows),
        (RuleOrder.FEWEST_ROWS, lambda rule: rule.value.rows),
        (RuleOrder.MOST_CONFIDENT, lambda rule: (rule.value.rows == 0, -rule.confidence)),
        (RuleOrder.LEAST_CONFIDENT, lambda rule: (rule.value.rows == 0, rule.confidence)),
        (RuleOrder.CLASS, lambda rule: rule.value.text != "是"),
    ],
)
def test_sorting(pane, open_table, build, order, key):
    open_table(shared("textbook/watermelon_2.0.csv"))
    build(max_depth=3)
    expected = sorted(map(key, shown(pane)))
    choose(pane.order, pane.order.findData(order.value))
    assert list(map(key, shown(pane))) == expected


def test_the_class_filter_outlasts_a_build_but_gives_way_to_a_selected_leaf(
    pane, document, tree, build
):
    choose(pane.class_filter, 2)
    tree = build(max_depth=2).tree
    assert {rule.value.text for rule in shown(pane)} == {"步行"}
    other = next(int(n) for n in tree.live if tree.is_leaf[n] and tree.values[n].text != "步行")
    document.select_node(other)
    assert (len(shown(pane)), selected_leaves(pane)) == (tree.leaf_count, [other])


def test_selection_is_linked_both_ways(pane, qtbot, document, tree):
    card = pane.list.visualRect(pane.model.index(1))
    qtbot.mouseClick(pane.list.viewport(), Qt.LeftButton, pos=card.center())
    assert document.state.selected_node == pane.model.leaf(1)
    qtbot.keyClick(pane.list, Qt.Key_Down)
    assert document.state.selected_node == pane.model.leaf(2)

    split = tree.children(ROOT)[0]
    document.select_node(split)
    assert (selected_leaves(pane), document.state.selected_node) == ([], split)
    assert len(pane.model.rows_under(split)) == tree.leaves_below[split]


def test_copy_gives_the_whole_rule(pane, qtbot, tree):
    pane.list.selectRow(pane.model.rowCount() - 1)
    qtbot.keyClick(pane.list, Qt.Key_C, Qt.ControlModifier)
    assert QGuiApplication.clipboard().text() == "IF 禹州楼 > 5.75 THEN 交通方式 = 步行"


def test_a_large_tree_words_only_the_rules_in_sight(
    pane, qtbot, document, open_table, build, settle, monkeypatch
):
    worded, word = set(), Rules.rule
    monkeypatch.setattr(Rules, "rule", lambda *given: worded.add(given[1]) or word(*given))
    open_table("x,label\n" + "".join(f"v{row},{'ab'[row % 2]}\n" for row in range(6000)))
    document.set_method(Method.ID3)
    build()
    settle()
    assert pane.model.rowCount() == 6000
    qtbot.keyClick(pane.list, Qt.Key_End)
    pane.grab()
    assert document.state.selected_node == pane.model.leaf(5999)
    assert pane.list.viewport().rect().contains(pane.list.visualRect(pane.model.index(5999)))
    assert len(worded) < 100


def test_a_hidden_list_catches_up_with_the_selection(pane, document, tree):
    pane.hide()
    document.select_node(leaf := pane.model.leaf(2))
    pane.show()
    assert selected_leaves(pane) == [leaf]
