"""Questions on the way to a table, in the real window."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from dtree_gui.views.reading.bar import ReadingBar
from dtree_gui.views.reading.dialog import ReadingDialog
from dtree_gui.views.reading.question import QuestionDialog
from tests.formats.reading.test_workbooks import SALES, new_excel


def shown(user, kind):
    return next((d for d in user.window.findChildren(kind) if d.isVisible()), None)


@pytest.fixture
def asked(user, tmp_path):
    path = tmp_path / "n.tsv"
    path.write_text("<b>n\ty\n950\ta\n2.400\tb\n3.456\ta\n")
    user.open(path)
    return shown(user, QuestionDialog)


@pytest.mark.parametrize(("answer", "cells", "number"), [(0, "2.4 | ", 2.4), (1, "2400 | ", 2400)])
def test_one_click_takes_the_reading_shown_beside_it(user, asked, answer, cells, number):
    label = next(label for label in asked.findChildren(QLabel) if cells in label.text())
    assert label.geometry().top() == asked.buttons[answer].geometry().top()
    asked.buttons[answer].click()
    user.wait()
    assert user.state.table.column("<b>n").numbers()[1] == number


def test_enter_takes_the_likeliest_reading(user, asked, qtbot):
    qtbot.keyClick(asked, Qt.Key.Key_Return)
    user.wait()
    assert user.state.reading.asked.decimal_mark == "."


def test_cancel_opens_nothing_and_other_settings_lead_on(user, asked):
    asked.other_button.click()
    shown(user, ReadingDialog).reject()
    user.wait()
    assert user.state.table is None


def test_a_button_by_the_note_leaves_hidden_rows_out_and_takes_them_back(user, tmp_path):
    path = tmp_path / "sales.xlsx"
    path.write_bytes(new_excel(SALES, hidden={2, 3}))
    user.open(path)
    bar = user.window.findChild(ReadingBar)
    for text, rows in ("Leave them out", 4), ("Read them too", 6):
        assert bar.hidden_button.text() == text
        bar.hidden_button.click()
        user.wait()
        assert user.state.table.row_count == rows
