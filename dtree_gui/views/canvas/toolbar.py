"""The controls above the canvas, and the place reached among the search's results."""

from collections.abc import Iterable

import numpy as np
from PySide6.QtCore import QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QAction, QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QLineEdit, QSpinBox, QWidget

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.drawing.finding import search
from dtree_gui.drawing.layout import Layout
from dtree_gui.drawing.view import Direction, node_mask
from dtree_gui.views.widgets.controls import (
    SPACING,
    STRETCH,
    ElidedLabel,
    action,
    describe,
    plain_label,
    row,
    tool_button,
)
from dtree_gui.views.widgets.icons import icon

_INSET = 3


class SearchField(QLineEdit):
    """Enter asks for the next result, Shift+Enter for the one before, and Esc clears it."""

    stepped = Signal(int)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.stepped.emit(-1 if event.modifiers() & Qt.KeyboardModifier.ShiftModifier else 1)
        elif event.key() == Qt.Key.Key_Escape and self.text():
            self.clear()
        else:
            super().keyPressEvent(event)


class TreeToolbar(QWidget):
    """The controls above the canvas. `TreePane` connects them."""

    def __init__(self) -> None:
        super().__init__()
        self.fit = self._command(
            translate("TreeToolbar", "Fit"),
            translate("TreeToolbar", "Fit the tree in the window"),
            "fit",
        )
        self.zoom_out = self._command(
            translate("TreeToolbar", "Zoom Out"), translate("TreeToolbar", "Zoom out"), "zoom-out"
        )
        self.zoom_in = self._command(
            translate("TreeToolbar", "Zoom In"), translate("TreeToolbar", "Zoom in"), "zoom-in"
        )
        self.unfold_all = self._command(
            translate("TreeToolbar", "Unfold All"), translate("TreeToolbar", "Show every node")
        )
        self.sideways = self._command(
            translate("TreeToolbar", "Left to Right"),
            translate("TreeToolbar", "Lay the tree out from left to right"),
            "direction",
        )
        self.focus = self._command(
            translate("TreeToolbar", "Focus on This Subtree"),
            translate("TreeToolbar", "Show only the selected node and what is below it"),
            "focus",
        )
        self.minimap = self._command(
            translate("TreeToolbar", "Minimap"),
            translate("TreeToolbar", "Show a small map while part of the tree is out of sight"),
            "minimap",
        )
        self.pruned = self._command(
            translate("TreeToolbar", "Pruned Branches"),
            translate("TreeToolbar", "Show faintly the branches that were pruned away"),
        )
        self.pruned.setCheckable(True)
        self.sideways.setCheckable(True)
        self.minimap.setCheckable(True)
        self.minimap.setChecked(True)
        self.depth_box = _depth_box()
        self.status = ElidedLabel()
        self.search = _search_field()
        self._arrange()

    def show_layout(self, layout: Layout) -> None:
        """Update the controls to match the layout."""
        tree, top = layout.tree, layout.view.top
        deepest = tree.depth if top == ROOT else len(list(tree.levels(top))) - 1
        with QSignalBlocker(self.depth_box):
            self.depth_box.setRange(min(1, deepest), deepest)
            self.depth_box.setSuffix(f" / {deepest:,}")
            self.depth_box.setValue(layout.depth)
        self.depth_box.updateGeometry()
        self.unfold_all.setEnabled(bool((layout.folded & ~layout.faint).any()))
        self.sideways.setChecked(layout.view.direction is Direction.RIGHT)

    def add_tools(self, commands: Iterable[QAction]) -> None:
        """Put buttons at the far end."""
        for command in commands:
            self._finding.addWidget(tool_button(command))

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._min_widths()), super().minimumSizeHint().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Take two lines where one would clip."""
        ways, fits = QBoxLayout.Direction, sum(self._min_widths()) <= self.width()
        self._halves.setDirection(ways.LeftToRight if fits else ways.TopToBottom)

    def _min_widths(self) -> list[int]:
        return [half.minimumSize().width() + 2 * _INSET for half in (self._moving, self._finding)]

    def _command(self, text: str, tip: str, icon_name: str = "") -> QAction:
        return action(self, text, tip, icon_name=icon_name)

    def _arrange(self) -> None:
        depth_label = plain_label(translate("TreeToolbar", "Depth"))
        depth_label.setBuddy(self.depth_box)
        depth_label.setContentsMargins(2 * SPACING, 0, SPACING // 2, 0)
        self._moving = row(
            tool_button(self.fit, with_text=True),
            *map(tool_button, (self.zoom_out, self.zoom_in)),
            depth_label,
            self.depth_box,
            tool_button(self.unfold_all),
            STRETCH,
        )
        self._finding = row(
            *map(tool_button, (self.sideways, self.focus, self.minimap)),
            STRETCH,
            self.status,
            self.search,
        )
        self._finding.setStretchFactor(self.search, 4)
        self.status.setContentsMargins(0, 0, SPACING, 0)
        self._halves = row(self._moving, self._finding, margin=_INSET)
        self._halves.setStretchFactor(self._finding, 1)
        for line in (self._moving, self._finding, self._halves):
            line.setSpacing(2)
        self._moving.setStretch(self._moving.count() - 1, 0)
        self.setLayout(self._halves)


def _depth_box() -> QSpinBox:
    tip = translate("TreeToolbar", "How many levels to show. The tree itself stays as it is.")
    box = describe(QSpinBox(), translate("TreeToolbar", "Depth shown"), tip)
    box.setKeyboardTracking(False)
    return box


def _search_field() -> SearchField:
    tip = translate("TreeToolbar", "Mark the nodes of a feature or class. Enter goes to the next.")
    field = describe(SearchField(), translate("TreeToolbar", "Search the tree"), tip)
    field.setPlaceholderText(translate("TreeToolbar", "Feature or class"))
    field.addAction(icon("search"), QLineEdit.ActionPosition.LeadingPosition)
    field.setMinimumWidth(70)
    field.setMaximumWidth(190)
    return field


class TreeSearch(QObject):
    """Searches as the user types."""

    changed = Signal()
    reached = Signal(int)

    def __init__(self, field: SearchField) -> None:
        super().__init__(field)
        self.found: Bools | None = None  # over all node ids
        self._field = field
        self._tree: Tree | None = None
        self._results: Ints = np.arange(0)
        self._place: int | None = None
        field.textChanged.connect(self._typed)
        field.stepped.connect(self._step)

    @property
    def summary(self) -> str:
        if self.found is None:
            return ""
        count = len(self._results)
        if self._place is None:
            return translate("TreeSearch", "{count:,} found").format(count=count)
        words = translate("TreeSearch", "{place:,} of {count:,}")
        return words.format(place=self._place + 1, count=count)

    def look_in(self, tree: Tree | None) -> None:
        """Search this tree for what is typed, without a signal."""
        query = self._field.text().strip()
        self._tree, self._place = tree, None
        self._results = search(tree, query) if tree else np.arange(0)
        self.found = node_mask(tree, self._results.tolist()) if tree and query else None

    def _typed(self) -> None:
        self.look_in(self._tree)
        self.changed.emit()

    def _step(self, step: int) -> None:
        if len(self._results):
            place = min(step, 0) if self._place is None else self._place + step
            self._place = place % len(self._results)
            self.changed.emit()
            self.reached.emit(int(self._results[self._place]))
