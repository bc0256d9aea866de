"""Predicting a file in the batch window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QWidget

from dtree_gui.controllers.predict.batch import BatchController
from dtree_gui.formats.reading import ReadOptions
from dtree_gui.views.reading.dialog import ReadingDialog
from dtree_gui.views.reading.matching import MatchingDialog

TRAINING = "天气,wind,去吗\n晴,1,去\n晴,9,不去\n雨,1,不去\n雨,9,不去\n晴,2,去\n"
NEW_ROWS = "note,wind,天气,去吗\n=1+1,9,晴,去\na<b,1,晴,去\nc,1,雪,\nd,,雨,不去\n"


@pytest.fixture
def controller(qtbot, context):
    parent = QWidget()
    qtbot.addWidget(parent)
    yield BatchController(parent, context)


@pytest.fixture
def predict(controller, prompts, tmp_path, open_table, build, settle):
    open_table(TRAINING)
    build()

    def predict_text(text):
        (tmp_path / "new.csv").write_text(text, encoding="utf-8")
        prompts.files.append(tmp_path / "new.csv")
        controller.predict_file.trigger()
        settle()
        return controller.window

    return predict_text


def cells(window, title):
    model = window.model
    titles = [model.headerData(at, Qt.Horizontal) for at in range(model.columnCount())]
    return [model.index(row, titles.index(title)).data() for row in range(model.rowCount())]


def test_the_command_needs_a_tree(controller):
    assert not controller.predict_file.isEnabled()


def test_it_shows_the_class_probabilities_rule_and_counts(predict):
    window = predict(NEW_ROWS)
    assert window.isVisible()
    assert cells(window, "Prediction") == ["不去", "去", "去", "不去"]
    assert cells(window, "P(去)") == ["0.000", "1.000", "1.000", "0.000"]
    assert cells(window, "note") == ["=1+1", "a<b", "c", "d"]
    assert cells(window, "Rule")[3].endswith("天气 = 雨")
    assert "1 row met" in window.summary.text()
    assert "66.7%" in window.summary.text()


def test_rows_can_be_filtered_and_sorted(predict, settle):
    window = predict(NEW_ROWS)
    window.view.sortByColumn(2, Qt.DescendingOrder)
    settle()
    assert cells(window, "note") == ["a<b", "c", "=1+1", "d"]
    for index, notes in (1, ["c"]), (2, ["=1+1"]):
        window.selection.setCurrentIndex(index)
        window.selection.activated.emit(index)
        settle()
        assert cells(window, "note") == notes


def test_a_selected_row_lights_its_path_until_the_window_closes(predict, document):
    window = predict(NEW_ROWS)
    window.view.selectRow(1)
    assert document.state.tree.values[document.state.lit_node].text == "去"
    assert "wind ≤ 5.5" in window.rule.toPlainText()
    window.close()
    assert document.state.lit_node is None


def test_absent_columns_are_named(predict, prompts):
    assert not predict("wind\n1\n2\n").isVisible()
    assert "天气" in prompts.said[-1]


def test_reading_notes_are_shown(predict):
    window = predict("Forecast for May\n\n" + NEW_ROWS)
    assert window.notes.isVisible()
    assert "skipped" in window.notes.toPlainText()


def test_the_file_can_be_read_another_way(predict, settle):
    window = predict(NEW_ROWS.replace("a<b", "n/a"))
    assert "UTF-8" in window.status.summary.text()
    window.change_reading.trigger()
    dialog = window.findChild(ReadingDialog)
    dialog.options = lambda: ReadOptions(missing_marks=("n/a",))
    dialog.accept()
    settle()
    assert window.model.table.column("note").missing.tolist() == [False, True, False, False]


def test_predictions_follow_the_tree_and_go_with_the_document(predict, build, open_table, settle):
    window = predict(NEW_ROWS)
    build(max_depth=0)
    assert (window.model.rowCount(), window.save.isEnabled()) == (0, False)
    settle()
    assert cells(window, "Prediction") == ["不去"] * 4
    open_table("a,b\n1,2")
    assert not window.isVisible()


def test_saving_keeps_every_row_and_never_replaces_the_input(predict, prompts, tmp_path, settle):
    window = predict(NEW_ROWS)
    window.selection.setCurrentIndex(1)
    window.selection.activated.emit(1)
    prompts.files += [tmp_path / "new.csv", tmp_path / "out.csv"]
    window.save.click()
    settle()
    assert (tmp_path / "new.csv").read_text(encoding="utf-8") == NEW_ROWS
    lines = (tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines[0].startswith("note,wind,天气,去吗,prediction")
    assert len(lines) == 5
    assert "apostrophe" in prompts.said[-1]


def test_a_respelt_value_is_named_and_can_be_matched(predict, settle):
    window = predict("wind,天气\n1,晴\n1,下雨\n")
    assert "“下雨”" in window.notes.toPlainText()
    assert cells(window, "Prediction") == ["去", "去"]
    window.match.click()
    settle()
    dialog = window.findChild(MatchingDialog)
    dialog.findChild(QComboBox).setCurrentText("雨")
    dialog.accept()
    settle()
    assert cells(window, "Prediction") == ["去", "不去"]
    assert cells(window, "天气") == ["晴", "下雨"]
