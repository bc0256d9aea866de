import pytest
from PySide6.QtCore import QLocale, Qt
from PySide6.QtWidgets import QToolTip

from dtree_gui.views.widgets.number_box import NumberBox


@pytest.fixture
def box(qtbot):
    box = NumberBox(0, 9_999, 2)
    qtbot.addWidget(box)
    box.setLocale(QLocale("en_US"))
    box.setSpecialValueText("Not set")
    box.setValue(3)
    box.show()
    return box


def type_over(qtbot, box, text):
    box.selectAll()
    qtbot.keyClicks(box, text)


@pytest.mark.parametrize(
    ("locale", "text", "value"),
    [("en_US", "2.5", 2.5), ("en_US", "1,200", 1200), ("de_DE", "2,5", 2.5), ("de_DE", "2.5", 2.5)],
)
def test_a_number_counts_as_soon_as_it_is_typed(qtbot, box, locale, text, value):
    box.setLocale(QLocale(locale))
    type_over(qtbot, box, text)
    assert (box.text(), box.value()) == (text, value)


@pytest.mark.parametrize(
    ("decimals", "text", "complaint"),
    [
        (2, "12,36", "For a decimal, type 12.36."),
        (2, "12345", "from 0 to 9999"),
        (2, "0.125", "no more decimals than 2"),
        (2, "1/5", "not a number"),
        (0, "2.5", "a whole number"),
    ],
)
def test_anything_else_says_why_and_leaves_the_value(qtbot, box, decimals, text, complaint):
    box.setDecimals(decimals)
    type_over(qtbot, box, text)
    assert (box.text(), box.value()) == (text, 3)
    assert complaint in QToolTip.text()
    qtbot.keyClick(box, Qt.Key.Key_Return)
    assert (box.text(), box.value()) == ("3", 3)


def test_an_emptied_box_is_not_set(qtbot, box):
    box.selectAll()
    qtbot.keyClick(box, Qt.Key.Key_Delete)
    qtbot.keyClick(box, Qt.Key.Key_Return)
    assert (box.text(), box.value()) == ("Not set", 0)


def test_a_suffix_is_no_part_of_the_number(qtbot, box):
    box.setSuffix("%")
    type_over(qtbot, box, "25")
    assert (box.text(), box.value()) == ("25%", 25)
