"""Setting up, building, the table and Predict, through the whole window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from dtree_gui.controllers.setup import building
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import Method, Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.reading import read_table
from dtree_gui.models.columns_model import ColumnEntry
from dtree_gui.views.setup.column_list import chip_area
from tests.shared_data import shared

ASCENDING, DESCENDING = Qt.SortOrder.AscendingOrder, Qt.SortOrder.DescendingOrder


@pytest.fixture
def table(user, tmp_path):
    def open_text(text):
        path = tmp_path / "table.csv"
        path.write_text(text, encoding="utf-8")
        user.open(path)

    return open_text


@pytest.fixture
def melons(user):
    return user.build(shared("textbook/watermelon_3.0.csv"))


def predict(user, **values):
    user.do(user.commands.predict)
    dialog = user.parts.predicting.dialog
    for field in dialog.fields.values():
        if (value := values.get(field.feature.name)) is not None:
            (field.edit.setText if field.feature.is_numeric else field.box.setCurrentText)(value)
    return dialog.result_view


def sort(user, name, order):
    user.data.view.horizontalHeader().setSortIndicator(user.state.table.names.index(name), order)
    user.wait()


def test_open_and_build_is_the_whole_path(user, melons):
    assert user.status == "17 rows · ID3 · 5 leaves · depth 2"
    assert user.window.windowTitle() == "watermelon_3.0.csv — 5 leaves — dtree-gui"
    assert "100 rows" in user.setup.settings.method_note.text()


def test_a_changed_setting_marks_the_tree_until_it_is_built_again(user, melons):
    user.setup.settings.advanced.by_key["max_depth"].box.setValue(1)
    assert user.workspace.banner.isVisible() and user.state.tree is melons
    assert user.build().depth == 1
    assert not user.workspace.banner.isVisible()


def test_the_controls_show_each_preset(user, melons):
    form = user.setup.settings
    for method in reversed(Method):
        form.method.box.setCurrentIndex(list(Method).index(method))
        assert user.state.settings == (preset := user.state.problem.settings(method))
        assert form.advanced.by_key["two_groups"].box.isChecked() == preset.two_groups


def test_a_click_on_a_type_changes_all_the_selected_columns(user, melons, qtbot):
    columns = user.setup.columns
    columns.selectAll()
    chip = chip_area(columns.visualRect(columns.model().index(1)), columns.fontMetrics())
    qtbot.mouseClick(columns.viewport(), Qt.MouseButton.LeftButton, pos=chip.center())
    assert columns.menu.isVisible()
    columns.type_actions[ColumnType.IGNORED].trigger()
    columns.menu.close()
    kept = [name for name, kind in user.state.choices.types.items() if kind != ColumnType.IGNORED]
    assert kept == ["好瓜"]


def test_search_narrows_the_columns_that_are_changed(user, table):
    names = [f"{kind}{number}" for kind in "ab" for number in range(10)]
    table(",".join([*names, "y"]) + "\n" + "".join(f"{v}," * 20 + f"{v}\n" for v in "pq"))
    user.setup.search.setText("B")
    user.setup.columns.selectAll()
    user.setup.columns.type_actions[ColumnType.IGNORED].trigger()
    types = user.state.choices.types
    assert [name for name in names if types[name] is ColumnType.IGNORED] == names[10:]


def test_making_text_continuous_names_the_cells_that_are_no_numbers(user, table):
    table("kids,y\n0,a\n1,b\n2,a\n3+,b\n")
    user.setup.columns.selectRow(0)
    user.setup.columns.type_actions[ColumnType.CONTINUOUS].trigger()
    assert "“3+” in row 4" in user.setup.column_note.text()


def test_a_long_columns_counts_follow_the_opening(user, tmp_path, monkeypatch):
    monkeypatch.setattr("dtree_gui.core.table.table.MAX_NUMBERS_COUNTED_AT_ONCE", 3)
    path = tmp_path / "long.csv"
    path.write_text("x,label\n1.5,a\n2.5,b\n2.5,a\n,b\n7,a\n")
    assert ColumnEntry(read_table(path).table.columns[0], None).counts == "…"
    user.open(path)
    assert user.setup.columns.model().entry(0).counts == "3 values · 1 missing"


def test_unlabelled_rows_are_counted_in_view(user, table):
    table("a,y\np,u\nq,\np,?\nq,v\n")
    assert "2 with no label" in user.status
    assert "2 rows" in user.setup.label.note.text()


def test_the_status_says_what_pruning_did_with_a_validation_file(user):
    user.open(shared("textbook/watermelon_2.0_train.csv"))
    form = user.setup.settings
    form.pruning.box.setCurrentIndex(list(Pruning).index(Pruning.POST))
    user.prompts.files.append(shared("textbook/watermelon_2.0_valid.csv"))
    form.validation.activated.emit(form.validation.count() - 1)
    user.wait()
    tree = user.build()
    assert (tree.rows[ROOT], len(user.state.fit.validation)) == (10, 7)
    assert form.validation.currentText() == "watermelon_2.0_valid.csv"
    assert f"pruned from {tree.grown_leaf_count} to {tree.leaf_count} lea" in user.status


def test_running_out_of_memory_keeps_the_document(user, melons, monkeypatch):
    def exhaust(recipe, progress, adopted):
        raise MemoryError

    monkeypatch.setattr(building, "fit", exhaust)
    assert user.build() is melons
    assert "not enough memory" in user.prompts.said[0]


def test_cancel_leaves_the_previous_tree(user, melons):
    user.commands.build.trigger()
    user.do(user.commands.cancel)
    assert user.state.tree is melons


def test_sorting_goes_by_value_with_missing_cells_last(user, table):
    table("n,word,y\n10,b,u\n?,C,v\n9,,u\n-1,apple,v\n")
    sort(user, "n", ASCENDING)
    assert user.shown_column("n") == ["-1", "9", "10", "?"]
    sort(user, "word", DESCENDING)
    assert user.shown_column("word") == ["C", "b", "apple", "—"]
    model = user.data.model
    tints = [model.index(row, 1).data(Qt.ItemDataRole.BackgroundRole) for row in range(4)]
    assert [tint is not None for tint in tints] == [False, False, False, True]
    assert model.headerData(0, Qt.Orientation.Vertical) == "2"


def test_a_node_filters_the_table_and_the_order_stays(user, melons):
    sort(user, "编号", DESCENDING)
    user.select_node(melons.children(ROOT)[2])
    assert user.shown_column("编号") == ["16", "12", "11"]
    assert user.data.caption.text() == "3 of 17 rows · where 纹理 = 模糊"
    user.select_node(None)
    assert len(user.shown_column("编号")) == 17


def test_a_selected_row_lights_its_own_path_and_fills_predict(user, melons):
    dataset = user.state.fit.dataset
    leaves = route(melons, dataset.columns, len(dataset)).leaf
    sort(user, "编号", DESCENDING)
    for shown in range(17):
        user.select_row(shown)
        assert user.state.lit_node == leaves[16 - shown]
    result = predict(user)
    assert result.path.toPlainText().startswith("1. 纹理 = 清晰\n2. 密度 > 0.3815")
    user.select_row(0)
    assert (result.verdict.text(), user.state.lit_node) == ("好瓜 = 否", leaves[16])


@pytest.mark.parametrize(
    ("values", "verdict", "in_path"),
    [
        ({"纹理": "清晰", "密度": "0.3815"}, "好瓜 = 否", "密度 ≤ 0.3815"),
        ({"纹理": "清晰", "密度": "0.3816"}, "好瓜 = 是", "密度 > 0.3815"),
        ({"纹理": "(unknown)", "密度": "0.1"}, "好瓜 = 否", "纹理 is unknown"),
        ({"纹理": "(another value)", "密度": "0.5"}, "好瓜 = 是", "no branch"),
        ({"纹理": "清晰", "密度": "dense"}, "No prediction", "cannot be read"),
    ],
)
def test_predict_follows_the_values(user, melons, values, verdict, in_path):
    result = predict(user, **values)
    assert result.verdict.text() == verdict
    assert in_path in result.path.toPlainText()
    assert (user.state.lit_node is None) == (verdict == "No prediction")


def test_predict_keeps_its_values_through_a_build_and_unlights_on_closing(user, melons):
    result = predict(user, 纹理="模糊")
    dialog = user.parts.predicting.dialog
    assert [field.feature.name for field in dialog.fields.values()] == ["纹理", "密度", "触感"]
    user.document.set_types(["密度"], ColumnType.IGNORED)
    user.build()
    assert result.path.toPlainText().startswith("1. 纹理 = 模糊")
    assert user.state.tree.values[user.state.lit_node].text == "否"
    dialog.close()
    assert user.state.lit_node is None


def test_a_row_with_decimal_commas_fills_predict_with_the_same_number(user, table):
    table("x;y\n1,125;u\n2,5;u\n900,5;v\n1200,5;v\n")
    user.build()
    user.select_row(0)
    assert predict(user).verdict.text() == "y = u"
    assert user.parts.predicting.dialog.cells() == [1.125]


def test_users_text_stays_text(user, table):
    table("a<b and c>d,{y} & z\n" + "<b>,$10-$20\n&amp;,{0}\n" * 3)
    user.select_node(user.build().children(ROOT)[0])
    assert user.data.caption.text().endswith("a<b and c>d = <b>")
    assert "a&lt;b and c&gt;d" in user.data.caption.toolTip()
    assert predict(user, **{"a<b and c>d": "&amp;"}).verdict.text() == "{y} & z = {0}"
    user.do(user.commands.copy_text)
    assert "$10-$20" in QGuiApplication.clipboard().text()
