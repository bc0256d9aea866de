"""The side panel in the real window."""

from dataclasses import fields

import pytest
from PySide6.QtCore import QItemSelectionModel, Qt
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtTest import QTest

from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method, Pruning, Settings
from dtree_gui.core.tree.values import Focus
from dtree_gui.views.setup.values_dialog import ValuesDialog

PRICES = "a,price\n" + "".join(f"{'pq'[n % 2]},{n}.5\n" for n in range(30))
SIZES = "size,ok\nlarge,yes\nsmall,no\nmedium,yes\nsmall,no\nsmal,no\nlarge,yes\n"
CHURN = "Churn,tenure,plan\n" + "".join(
    f"{'Yes' if n % 40 < 20 and n % 3 == 0 else 'No'},{n % 40},{'ab'[n % 7 > 2]}\n"
    for n in range(240)
)


@pytest.fixture
def opened(user, tmp_path):
    def open_text(text):
        (path := tmp_path / "table.csv").write_text(text, encoding="utf-8")
        user.open(path)
        return user.setup

    return open_text


def choose(box, text):
    box.setCurrentIndex(index := box.findText(text))
    assert index >= 0
    box.activated.emit(index)


def items(box):
    return [box.itemText(index) for index in range(box.count())]


def values_dialog(user):
    user.wait()
    (dialog,) = (each for each in user.window.findChildren(ValuesDialog) if each.isVisible())
    return dialog


def select(dialog, *names):
    flags, model = QItemSelectionModel.SelectionFlag, dialog.list.model()
    dialog.list.clearSelection()
    for name in names:
        index = model.index(dialog.groups.names.index(name), 0)
        dialog.list.selectionModel().select(index, flags.Select | flags.Rows)


def test_an_amount_is_set_for_the_user_and_hides_what_does_not_apply(user, opened):
    panel = opened(PRICES + "p,ask\n")
    form = panel.settings
    assert panel.label.kind_box.currentText() == "Regression"
    assert "1 row" in panel.label.note.text() and "“ask”" in panel.label.note.text()
    assert items(form.method.box) == ["CART", "Compact", "CHAID"]
    assert not form.balance.widget.isVisible() and not panel.label.focus_box.isVisible()
    assert user.build().values[0].prediction == 15
    choose(panel.label.kind_box, "Classification")
    assert form.method.box.currentText() == "ID3" and form.balance.widget.isVisible()
    assert len(user.build().schema.label.values) == 31
    assert not user.prompts.said


def test_the_starting_label_says_why_and_the_focus_takes_a_cost(user, opened):
    label = opened(CHURN).label
    assert label.label_box.currentText() == "Churn" and "“plan”" in label.note.text()
    assert label.focus_box.currentText() == "Yes" and not label.kind_box.isVisible()
    user.window.activateWindow()
    user.wait(user.window.isActiveWindow, seconds=5)
    QTest.mouseClick(label.cost_box.lineEdit(), Qt.MouseButton.LeftButton)
    user.wait(label.cost_box.lineEdit().hasSelectedText, seconds=5)
    QTest.keyClicks(label.cost_box, "5")
    assert user.build().focus == Focus("Yes", 5)
    choose(label.focus_box, "No")
    assert user.state.tree.focus.name == "No" and not user.state.out_of_date
    choose(label.focus_box, "No focus")
    assert user.state.tree.focus is None and not label.cost_box.isVisible()


def test_leaves_and_the_textbook_s_tree(user, opened):
    form = opened(CHURN).settings
    form.textbook_button.click()
    user.wait()
    tree = user.state.tree
    assert (tree.settings.method, tree.settings.pruning) == (Method.ID3, Pruning.NONE)
    assert tree.leaf_count > 4 and not form.textbook_button.isVisible()
    form.leaves.box.selectAll()
    QTest.keyClicks(form.leaves.box, "4")
    assert form.leaves.box.text() == "At most 4"
    assert user.build().leaf_count <= 4


def test_a_count_column_is_chosen_from_the_type_menu(user, opened):
    columns = opened("a,n,y\np,30,u\nq,5,v\np,7,v\n").columns
    columns.selectRow(1)
    columns.type_actions[ColumnType.COUNT].trigger()
    assert user.build().rows[0] == 42
    assert "3 rows · counted as 42" in user.status


def test_every_setting_has_a_control(user):
    form = user.setup.settings
    shown = (
        form.method,
        form.leaves,
        form.pruning,
        form.share,
        form.balance,
        *form.advanced.by_key.values(),
    )
    assert {field.key for field in shown} == {field.name for field in fields(Settings)}


def test_advanced_shows_what_has_an_effect_and_folds_the_parts_of_the_method(user, opened):
    form = opened(CHURN).settings

    def shown():
        return {key for key, field in form.advanced.by_key.items() if field.widget.isVisible()}

    form.advanced_button.click()
    limits = {"max_depth", "least_rows", "least_rows_to_split", "continuous_once"}
    assert shown() == {*limits, "score", "confidence", "seed"}
    form.advanced.parts_button.click()
    assert "look_ahead" in shown() and "search_budget" not in shown()
    form.leaves.box.setValue(4)
    assert "search_budget" in shown()
    for method in ("ID3", "C4.5", "CART"):
        choose(form.method.box, method)
        assert "two_groups" in shown() and "look_ahead" not in shown()


def test_values_are_merged_ordered_and_undone(user, opened):
    panel = opened(SIZES)
    panel.columns.selectRow(0)
    panel.columns.type_actions[ColumnType.ORDERED].trigger()
    dialog = values_dialog(user)
    assert dialog.groups.names == ("small", "medium", "large", "smal")
    select(dialog, "small", "smal")
    dialog.merge.click()
    dialog.down.click()
    assert dialog.groups.names == ("medium", "small + smal", "large")
    dialog.up.click()
    dialog.rename.click()
    QTest.keyClicks(editor := dialog.list.focusWidget(), "S")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    user.wait(lambda: "S" in dialog.groups.names, seconds=5)
    dialog.ok.click()
    assert panel.column_note.text() == "S < medium < large"
    tree = user.build()
    assert (tree.schema.features[0].values, tree.leaf_count) == (("S", "medium", "large"), 2)
    user.do(user.commands.undo)
    assert (user.state.choices.types["size"], user.state.choices.renames) == ("discrete", {})


def test_rare_values_are_lumped_and_cancel_changes_nothing(user, opened):
    panel, before = opened(SIZES), user.state.choices
    panel.columns.selectRow(0)
    for accept in (False, True):
        panel.values_button.click()
        (dialog := values_dialog(user)).lump.click()
        dialog.done(accept)
        assert (user.state.choices != before) == accept
    assert user.state.choices.renames == {"size": {"medium": "Other", "smal": "Other"}}
    assert panel.columns.selected_entries()[0].counts == "3 values"


@pytest.mark.parametrize("pixels", [11, 30])
def test_a_row_has_room_for_its_two_lines_in_any_font(opened, pixels):
    columns, font = opened(SIZES).columns, QFont()
    font.setPixelSize(pixels)
    columns.setFont(font)
    assert 1.8 < columns.rowHeight(0) / QFontMetrics(font).height() < 3.2


@pytest.mark.parametrize("focus", ["yes", "no"])
def test_the_cost_stays_on_its_class_when_that_is_renamed(user, opened, focus):
    panel = opened("x,y\n" + "a,yes\nb,no\nb,no\n" * 4)
    user.document.set_focus(focus)
    user.document.set_cost(5)
    panel.columns.values_requested.emit("y")
    dialog = values_dialog(user)
    dialog._rename([dialog.groups.names.index(focus)], "ours")
    dialog.accept()
    assert (user.build().focus.name, user.state.tree.focus.cost) == ("ours", 5)
