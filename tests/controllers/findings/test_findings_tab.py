"""The Findings tab, driven through its widgets."""

import numpy as np
import openpyxl
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QMenu

from dtree_gui.bundled import resource_path
from dtree_gui.controllers.findings.tab import FindingsController
from dtree_gui.core.tree.rules import Rules
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.views.findings.pane import FindingsPane
from tests.shared_data import shared


@pytest.fixture
def pane(qtbot, context):
    pane = FindingsPane()
    qtbot.addWidget(pane)
    FindingsController(pane, context)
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
    assert "3.75 < 禹州楼 ≤ 4.75" in pane.model.shown(1).rule.clauses
    assert sum(rule.value.rows for rule in shown(pane)) == 14


@pytest.mark.parametrize(
    ("by", "key"),
    [
        ("rows", lambda rule: rule.value.rows),
        ("level", lambda rule: rule.value.parts[0].probability),
    ],
)
def test_a_heading_sorts_and_then_reverses(pane, open_table, build, by, key):
    open_table(shared("textbook/watermelon_2.0.csv"))
    build(max_depth=2)
    for falling in True, False:
        pane.sort_bar.buttons[by].click()
        figures = [key(rule) for rule in shown(pane)]
        assert figures == sorted(figures, reverse=falling)
    pane.by_prediction.trigger()
    others = [rule.value.text != "是" for rule in shown(pane)]
    assert others == sorted(others)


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
    qtbot.waitUntil(lambda: pane.list.height() >= pane.list.minimumSizeHint().height())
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


def customers(leak=False, rows=300):
    random = np.random.default_rng(0)
    plan, months = random.integers(3, size=rows), random.integers(60, size=rows)
    left = random.random(rows) < np.array([0.05, 0.2, 0.9])[plan]
    why = np.where(left & leak, random.choice(["price", "moved"], rows), "")
    lines = zip(plan, months, why, np.where(left, "yes", "no"), strict=True)
    return "plan,months,why,left\n" + "".join(f"p{a},{b},{c},{d}\n" for a, b, c, d in lines)


@pytest.fixture
def built(user, tmp_path):
    def build_text(text):
        (path := tmp_path / f"table {len(text)}.csv").write_text(text)
        user.build(path)
        return user.parts.findings_pane

    return build_text


def test_a_large_table_opens_on_findings_and_a_small_one_on_the_node(user, built):
    pane = built(customers())
    assert user.workspace.tabs.currentWidget() is pane
    assert pane.overall.text().endswith("of 300 rows have left = yes.")
    assert "clearly better than guessing" in pane.sentences[2].text()
    assert (shown(pane)[0].conditions, pane.gains.isVisible()) == ("plan = p2", True)
    assert not pane.waiting.isVisible()

    user.workspace.tabs.setCurrentWidget(user.parts.evaluation_pane)
    pane.find_segments.click()
    user.wait()
    assert user.state.tree.settings.method is Method.SEGMENTS
    assert user.workspace.tabs.currentWidget() is user.parts.evaluation_pane
    assert pane.find_segments.isHidden()
    user.prompts.answers.append(1)
    built(customers(rows=20))
    assert user.workspace.tabs.currentWidget() is user.parts.node_pane


def test_an_amount_is_totalled_and_a_column_charted(user, built, tmp_path):
    pane = built(text := customers())
    choose(pane.total, pane.total.findData("months"))
    choose(pane.chart_by, pane.chart_by.findData("plan"))
    user.wait()
    months = sum(int(line.split(",")[1]) for line in text.splitlines() if line.startswith("p2"))
    assert pane.model.shown(0).line.total == f"{months:,}"
    assert pane.gains.title.text() == "Rate by plan"
    user.do(pane.save, file=tmp_path / "groups.xlsx")
    header, top, *_ = openpyxl.load_workbook(tmp_path / "groups.xlsx").active.values
    assert top[header.index("Total months")] == months


def test_five_groups_are_in_sight_on_a_small_screen(user, built):
    cells = np.random.default_rng(0).integers(2, size=(900, 3)).tolist()
    lines = (f"{a},{b},{c},{4 * a + 2 * b + c + 0.5}\n" for a, b, c in cells)
    pane = built("owns a home,has a credit card,is an active member,spend\n" + "".join(lines))
    fifth = pane.list.visualRect(pane.model.index(4))
    assert pane.list.viewport().visibleRegion().boundingRect().contains(fifth.bottomLeft())


def test_the_save_button_offers_the_rows_of_the_selected_group(user, built, tmp_path):
    pane = built(customers())
    pane.list.selectRow(0)
    pane.save_menu.aboutToShow.emit()
    (item,) = (each for each in pane.save_menu.actions() if "Save This Node" in each.text())
    user.do(item, file=tmp_path / "top.xlsx")
    header, *rows = openpyxl.load_workbook(tmp_path / "top.xlsx").active.values
    assert (len(header), len(rows)) == (4, shown(pane)[0].value.rows)
    assert {row[0] for row in rows} == {"p2"}


def test_a_column_that_gives_the_label_away_is_ignored_in_one_click(user, built):
    pane = built(customers(leak=True))
    assert "“why” gives “left” away" in pane.warnings.text.text()
    pane.warnings.ignore.click()
    user.wait()
    assert "why" not in [feature.name for feature in user.state.tree.schema.features]
    assert pane.warnings.isHidden()
    assert user.parts.evaluation_pane.warnings.isHidden()


def test_a_tree_too_large_to_read_offers_one_that_fits(user, built):
    pane = built("x,label\n" + "".join(f"{x * x},{'ab'[x // 2 % 2]}\n" for x in range(40)))
    assert (user.state.tree.leaf_count, pane.offer.isHidden()) == (20, False)
    pane.offer.accept.click()
    user.wait()
    assert user.state.tree.leaf_count <= user.state.tree.settings.max_leaves == 8
    assert pane.offer.isHidden()


def test_the_table_is_copied_and_saved_with_also_allows_on_request(
    pane, tree, prompts, settle, tmp_path
):
    pane.copy.trigger()
    settle()
    lines = QGuiApplication.clipboard().text().splitlines()
    assert (len(lines), "Also allows" in lines[0]) == (tree.leaf_count + 1, False)

    height = pane.list.verticalHeader().length()
    pane.also.trigger()
    assert pane.list.verticalHeader().length() > height
    prompts.files.append(tmp_path / "groups.xlsx")
    pane.save.trigger()
    settle()
    header, *rows = openpyxl.load_workbook(tmp_path / "groups.xlsx").active.values
    assert (header[-1], sum(row[header.index("Rows")] for row in rows)) == ("Also allows", 14)


def test_saving_as_csv_tells_of_cells_that_a_spreadsheet_would_run(
    pane, open_table, build, prompts, settle, tmp_path
):
    open_table("x,y\na,=1+1\nb,no\na,=1+1\nb,no\n")
    build()
    prompts.files.append(tmp_path / "groups.csv")
    pane.save.trigger()
    settle()
    assert ",'=1+1," in (tmp_path / "groups.csv").read_text("utf-8-sig")
    assert "leading apostrophe" in prompts.said[-1]


def test_columns_that_do_not_fit_give_way(pane, qtbot, open_table, build):
    open_table(
        "x,price\n" + "".join(f"{x % 2},{x % 2 * 5_000_000 + x * 9_973}\n" for x in range(30))
    )
    build()
    for width, fits in (700, True), (300, False):
        pane.resize(width, 640)
        qtbot.waitUntil(lambda fits=fits: pane.sort_bar.buttons["share"].isVisible() == fits)
        qtbot.wait(50)  # a scroll bar can come and go while the page is laid out
        buttons = [button for button in pane.sort_bar.buttons.values() if button.isVisible()]
        assert max(button.geometry().right() for button in buttons) < pane.viewport().width()
        assert pane.widget().width() <= pane.viewport().width()


def test_the_users_words_outlast_build_and_a_project_and_can_be_undone(user, tmp_path):
    leaf = int(user.build(resource_path("samples", "churn.csv")).leaves_in_order()[-1])
    pane = user.parts.findings_pane
    user.prompts.answers += ["customers", "left", "Angry callers"]
    user.do(pane.own_words)
    user.parts.naming.add_node_items(menu := QMenu(), leaf)
    user.do(menu.actions()[0])
    assert user.document.has_unsaved_work
    user.do(user.commands.undo)
    assert not user.state.tree.names.groups
    user.do(user.commands.redo)
    user.build()
    choose(pane.total, pane.total.findData("monthly fee"))
    user.do(user.commands.save, file=tmp_path / "churn.dtree")
    user.do(user.commands.close)
    user.open(tmp_path / "churn.dtree")
    overall, highest, *_ = pane.model.findings.sentences
    assert overall == "18% of 800 customers left."
    assert highest.startswith("Highest: “Angry callers”, 83% of 58 customers left, where")
    assert pane.total.currentText() == "Total monthly fee"
