"""The Node tab and the replay, in the whole window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QFont, QGuiApplication

from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.settings import PRESETS, Method
from dtree_gui.core.tree.tree import ROOT
from tests.shared_data import shared


def listed(pane):
    model = pane.candidates.model
    return [model.index(row).data() for row in range(model.rowCount())]


def splits_made(user):
    stage = user.state.stage
    return {node for node in stage.decided if not stage.tree.is_leaf[node]}


def test_the_root_is_explained_as_soon_as_there_is_a_tree(user, pane):
    user.build(shared("textbook/loan.csv"))
    assert pane.size_line.text() == "15 rows, entropy 0.971"
    assert pane.classes.accessibleDescription() == "否: 6, 是: 9"
    assert listed(pane) == ["有自己的房子", "信贷情况", "有工作", "年龄"]
    assert "Information gain = 0.419973" in pane.candidates.model.description(0)
    assert "= 0.971 − 0.551 = 0.420" in pane.working.text()
    pane.working.copy_action.trigger()
    assert QGuiApplication.clipboard().text().startswith("Ent(D) = −(6/15 log₂ 6/15 + 9/15")


def test_selecting_a_node_names_its_tie_and_filters_the_table(user, pane, qtbot):
    tree = user.build(shared("textbook/watermelon_2.0.csv"))
    user.select_node(tree.children(ROOT)[0])
    assert pane.rule.text() == "纹理 = 清晰"
    assert pane.verdict.text().startswith("3 features tie at 0.458: 根蒂, 脐部, 触感.")
    assert user.shown_column("编号") == ["1", "2", "3", "4", "5", "6", "8", "10", "15"]
    qtbot.keyClick(pane.candidates.view, Qt.Key.Key_Down)
    user.wait()
    assert "Gain(D, 脐部)" in pane.working.text()


def test_a_pure_leaf_has_a_reason_and_no_candidates(user, pane):
    tree = user.build(shared("textbook/watermelon_2.0.csv"))
    user.select_node(tree.children(ROOT)[2])
    assert "It is pure" in pane.outcome.text()
    assert not pane.candidates.isVisible()
    assert not pane.working.isVisible()


def test_only_the_last_of_quick_selections_is_shown(user, pane):
    tree = user.build(shared("textbook/watermelon_2.0.csv"))
    for node in [*tree.preorder(), tree.children(ROOT)[1]]:
        user.document.select_node(node)
    user.wait()
    assert (pane.rule.text(), pane.title.text()) == ("纹理 = 稍糊", "触感")


def test_a_node_is_worked_out_only_once_the_tab_is_in_sight(user, pane):
    tree = user.build(shared("textbook/watermelon_2.0.csv"))
    user.do(user.parts.navigation.tabs[1])
    user.select_node(tree.children(ROOT)[1])
    assert listed(pane) == []
    user.do(user.parts.navigation.tabs[0])
    user.wait()
    assert (pane.rule.text(), listed(pane)[0]) == ("纹理 = 稍糊", "触感")


def test_a_click_on_the_plot_works_out_that_threshold(user, pane, qtbot):
    user.build(shared("textbook/watermelon_3.0a.csv"))
    assert len(pane.plot.scan.scores) == 16
    assert max(pane.plot.scan.scores) == pytest.approx(0.349294, abs=1e-6)
    point = QPoint(round(pane.plot.position_of(0.3).x()), 50)
    qtbot.mouseClick(pane.plot, Qt.MouseButton.LeftButton, pos=point)
    user.wait()
    assert pane.title.text() == "含糖率 ≤ 0.2925"
    assert pane.steering.field.text() == "0.2925"
    assert "= 0.998 − 0.926 = 0.072" in pane.working.text()


@pytest.mark.parametrize(
    "values",
    [[1, 1.0000000000000002, 1.0000000000000004], [-1.7e308, 0, 1.7e308], [0, 5e-324, 1e-323]],
)
def test_the_plot_takes_any_range(user, pane, tmp_path, values):
    path = tmp_path / "range.csv"
    path.write_text(
        "x,y\n" + "".join(f"{x!r},{y}\n" for x, y in zip(values, "abb", strict=True)) * 2
    )
    tree = user.build(path)
    assert not pane.plot.grab().isNull()
    assert 0 < pane.plot.position_of(tree.nodes.threshold[ROOT]).x() < pane.plot.width()


def test_back_and_next_replay_the_growth(user, pane):
    user.build(shared("textbook/watermelon_3.0.csv"))
    steps, seen = pane.steps, []
    while steps.next_action.isEnabled():
        user.do(steps.next_action)
        seen.append((steps.position.text(), pane.rule.text(), len(splits_made(user))))
    assert seen == [
        ("Step 1 of 3", "All training rows", 1),
        ("Step 2 of 3", "纹理 = 清晰", 2),
        ("Step 3 of 3", "纹理 = 稍糊", 3),
    ]
    for _ in seen:
        user.do(steps.back_action)
    assert (splits_made(user), user.state.selected_node) == (frozenset(), ROOT)
    assert not steps.back_action.isEnabled()
    user.do(steps.whole_tree_action)
    assert user.state.stage is None


def test_choosing_a_node_not_yet_grown_ends_the_replay(user, pane):
    tree = user.build(shared("textbook/watermelon_3.0.csv"))
    user.do(pane.steps.next_action)
    user.select_node(tree.children(ROOT)[0])
    assert splits_made(user) == {ROOT}
    user.document.select_node(int(tree.live[-1]))  # as the Rules tab does
    assert user.state.stage is None


def test_a_model_without_rows_says_what_it_can(user, pane):
    user.open(shared("textbook/watermelon_2.0.csv"))
    user.document.set_settings(PRESETS[Method.C45])  # pruned, however small the table
    user.document.open(replace(type(user.state)(), fit=Fit(user.build())))
    user.wait()
    assert pane.size_line.text() == "17 rows, entropy 0.998"
    assert "without the rows" in pane.status.text()
    assert "Pruning kept this split" in pane.remarks.text()
    assert not pane.steering.split.isEnabled()
    pane.steering.prune.click()
    assert user.state.tree.leaf_count == 1


def test_awkward_names_show_as_typed_and_do_not_widen_the_pane(user, pane, tmp_path):
    name = "a<b and c>d & $x$ " + "w" * 200
    path = tmp_path / "odd.csv"
    path.write_text(f"{name},y\n" + "$10-$20,<i>\n<b>,a&b\n" * 3, encoding="utf-8")
    user.build(path)
    assert listed(pane) == [name]
    assert f"{name} = $10-$20, 3 rows (<i>: 3)" in pane.working.text()
    assert pane.verdict.textFormat() is Qt.TextFormat.PlainText
    assert pane.minimumSizeHint().width() <= 300
    assert not pane.grab().isNull()


AMOUNTS = "x,y\n" + "".join(f"{x}.5,{x * x % 7 + 20 * (x > 3)}.25\n" for x in range(8))


def test_a_node_of_amounts_shows_its_spread_and_its_charts_can_be_copied(user, pane, build_text):
    build_text(AMOUNTS)
    assert pane.spread_line.text().startswith("mean 12")
    assert "middle 80%" in pane.spread_line.text()
    assert pane.spread.spread.rows.sum() == 8
    for chart in pane.spread, pane.plot:
        QGuiApplication.clipboard().clear()
        chart.copy.trigger()
        assert QGuiApplication.clipboard().image().width() > 600
    user.do(pane.steps.next_action)
    user.do(pane.steps.next_action)
    assert (pane.rule.text(), pane.spread.spread.rows.sum()) == ("x ≤ 4", 4)


@pytest.mark.parametrize(("width", "points"), [(260, 9), (300, 13), (520, 18)])
def test_the_pane_reflows_to_its_width_and_font(user, pane, build_text, width, points):
    build_text("a rather long name,b,y\n1.5,r,n\n2.5,s,n\n3.5,r,y\n")
    pane.setFont(QFont(pane.font().family(), points))
    pane.steering.field.setText("2")
    pane.setFixedSize(width, 380)
    user.wait()
    shown, bar = pane.candidates, pane.steering
    assert any(each.decides for each in shown.columns)
    assert sum(each.width for each in shown.columns) < shown.width() < width
    assert shown.view.sizeHintForRow(0) > 2 * shown.fontMetrics().height()
    assert pane.rule.font().pointSize() == points
    for button in bar.split, bar.prune:
        assert button.width() >= button.sizeHint().width()
        assert pane.rect().contains(button.mapTo(pane, button.rect().bottomRight()))
