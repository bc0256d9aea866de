import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from dtree_gui.core.table.inference import with_case_reversed
from dtree_gui.formats.reading import (
    NO_HEADER,
    ReadOptions,
    preview,
    read_pasted,
)
from dtree_gui.views.reading.bar import ReadingBar
from dtree_gui.views.reading.dialog import ReadingDialog

TEXT = "a<b and c>d\nID;size;buy\n1;1,5;yes\n2;?;Yes\n3;3,5;no\n4;4,5;no\n"


@pytest.fixture
def bar(qtbot):
    bar = ReadingBar()
    qtbot.addWidget(bar)
    return bar


def test_the_bar_says_how_the_file_was_read(bar, qtbot):
    reading = read_pasted(TEXT)
    bar.show_reading(reading.table, reading)
    assert bar.summary.text() == (
        "semicolon-separated · names on line 2 · decimal commas · "
        "“ID” is ignored: it numbers the rows."
    )
    title = bar.notes_area.widget().findChildren(QLabel)[0]
    assert "“a<b and c>d”" in title.text()
    assert title.textFormat() == Qt.TextFormat.PlainText
    assert title.isVisible()
    with qtbot.waitSignal(bar.change_requested):
        bar.change_button.click()


def test_a_click_reverses_case_merging(bar):
    table = read_pasted(TEXT).table
    bar.case_reversal_requested.connect(
        lambda name: bar.show_reading(with_case_reversed(table, name), None)
    )
    bar.show_reading(table, None)
    assert not bar.change_button.isVisible()
    bar.case_buttons["buy"].click()
    assert bar.case_buttons["buy"].text() == "Merge"
    assert bar.childAt(bar.summary.geometry().center()) is bar.summary


def test_the_bar_hides_without_a_table(bar):
    bar.show_reading(None, None)
    assert bar.isHidden()


@pytest.mark.parametrize(
    "options",
    [
        ReadOptions(),
        ReadOptions("koi8-r", ":", 3, ",", ("NA", "-999"), "Data"),
        ReadOptions(header_line=NO_HEADER, delimiter="\t", missing_marks=()),
    ],
)
def test_the_dialog_gives_back_its_options(options, qtbot):
    dialog = ReadingDialog(options)
    qtbot.addWidget(dialog)
    assert dialog.options() == options


def test_the_preview_follows_the_settings(qtbot):
    dialog = ReadingDialog(ReadOptions())
    qtbot.addWidget(dialog)
    dialog.options_changed.connect(
        lambda options: dialog.show_preview(preview(None, options, TEXT))
    )
    dialog.show()
    assert dialog.preview.item(1, 1).text() == "? (missing)"
    assert not dialog.encoding.isEnabled()
    with qtbot.waitSignal(dialog.options_changed):
        qtbot.keyClicks(dialog.missing_marks, "no")
    assert dialog.preview.item(2, 2).text() == "no (missing)"
    dialog.show_error("Line 3 is wrong.")
    assert (dialog.preview.rowCount(), dialog.read_button.isEnabled()) == (0, False)
