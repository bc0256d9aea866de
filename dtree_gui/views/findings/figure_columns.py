"""The columns of figures over each rule, and the headings that sort by them."""

from collections.abc import Mapping
from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics
from PySide6.QtWidgets import QButtonGroup, QSizePolicy, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.findings import Findings
from dtree_gui.models.rules_model import Order
from dtree_gui.views.widgets.controls import (
    MARGIN,
    SPACING,
    describe,
    hint_label,
    push_button,
    restyled,
)
from dtree_gui.views.widgets.theme import styled

KEYS = ("number", "rows", "share", "level", "expected", "range", "lift", "cumulative")
SWATCH = 10
_FIRST_TO_GIVE_WAY = ("share", "lift", "cumulative", "range", "expected")
_ARROWS = ("↑", "↓")  # rising, falling
_HEADING = """
QPushButton {{
    border: none; padding: 0; text-align: {side}; color: palette(placeholder-text);
}}
QPushButton:hover, QPushButton:focus, QPushButton:checked {{ color: palette(link); }}
QPushButton:focus {{ text-decoration: underline; }}
"""


class Span(NamedTuple):
    left: int
    width: int


def short_headings(found: Findings) -> dict[str, str]:
    """The short heading of each column that these findings have."""
    headings = {"number": "#", **found.headings()}
    short = {
        "expected": translate("Findings", "Expected"),
        "range": translate("Findings", "95% range"),
        "cumulative": translate("Findings", "Cum."),
    }
    if "expected" not in headings:
        short["range"] = translate("Findings", "Training range")
    return {key: short.get(key, headings[key]) for key in KEYS if key in headings}


def needed_widths(found: Findings, font: QFont, order: Order) -> dict[str, int]:
    """The width that each column needs for its heading and its likeliest widest figures."""
    segments, bold = found.segments, restyled(font, bold=True)
    lines = list(map(found.line, segments.extremes))
    widths, plain = {}, QFontMetrics(font).horizontalAdvance
    for key, heading in short_headings(found).items():
        if key == "number":
            cells = SWATCH + SPACING + plain(str(len(segments)))
        else:
            width_of = QFontMetrics(bold).horizontalAdvance if key == "level" else plain
            cells = max(width_of(getattr(line, key)) for line in lines)
        widths[key] = max(cells, plain(_marked(heading, key, order)))
    return widths


def laid_out(needed: Mapping[str, int], width: int) -> dict[str, Span]:
    """The place of each column that fits the width. A card's tooltip has them all."""
    kept, room = dict(needed), width - 2 * MARGIN
    for key in _FIRST_TO_GIVE_WAY:
        if sum(kept.values()) + (SPACING + 2) * (len(kept) - 1) > room:
            kept.pop(key, None)
    gap = max(room - sum(kept.values()), 0) // max(len(kept) - 1, 1)
    spans: dict[str, Span] = {}
    left = MARGIN
    for key, own in kept.items():
        spans[key] = Span(left, own + (gap if spans else 0))
        left += spans[key].width
    return spans


class SortBar(QWidget):
    """A flat button over each column."""

    sort_requested = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.note = hint_label()  # on what a heading cannot say; the pane places it
        self.buttons = {}
        group = QButtonGroup(self, exclusive=False)
        group.idClicked.connect(self._request)
        for index, key in enumerate(KEYS):
            button = push_button(tip := translate("Findings", "Sort by this column"), tip)
            styled(button, _HEADING.format(side="right" if index else "left"))
            button.setParent(self)
            button.setCheckable(True)
            button.setFocusPolicy(Qt.FocusPolicy.TabFocus)
            button.setCursor(Qt.CursorShape.PointingHandCursor)
            group.addButton(button, index)
            self.buttons[key] = button

    def show_columns(self, found: Findings, spans: Mapping[str, Span], order: Order) -> None:
        headings, tips = short_headings(found), _tips(found)
        self.setFixedHeight(self.fontMetrics().height() + SPACING)
        note = translate("Findings", "Cum.: the share of {whole} reached so far")
        self.note.setText(note.format(whole=found.segments.statistic.whole))
        self.note.setVisible("cumulative" in spans)
        for key, button in self.buttons.items():
            button.setVisible(key in spans)
            if key in spans:
                button.setText(_marked(headings[key], key, order))
                button.setFont(self.font())
                button.setChecked(key == order.by)
                describe(button, headings[key], tips[key])
                button.setGeometry(spans[key].left, 0, spans[key].width, self.height())

    def _request(self, index: int) -> None:
        self.sort_requested.emit(KEYS[index])


def _marked(heading: str, key: str, order: Order) -> str:
    return heading + _ARROWS[order.falling] * (key == order.by)


def _tips(found: Findings) -> dict[str, str]:
    statistic = found.segments.statistic
    return {
        "number": translate("Findings", "The leaf's number in the tree"),
        "rows": translate("Findings", "The training rows in the group"),
        "share": translate("Findings", "The group's share of all the rows"),
        "level": statistic.meaning,
        "range": translate("Findings", "How far the figure could move by chance, for so many rows"),
        "lift": translate("Findings", "The figure as a multiple of that of all the rows"),
        **found.meanings(),
    }
