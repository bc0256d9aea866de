"""The Plot tab: the two columns to plot, and the picture."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence, QMouseEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy, QWidget

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.drawing.camera import Pair
from dtree_gui.drawing.colours import Theme
from dtree_gui.drawing.plot.plot import Plot
from dtree_gui.views.widgets.controls import (
    MARGIN,
    action,
    column,
    combo_box,
    describe,
    plain_label,
    row,
    tool_button,
)
from dtree_gui.views.widgets.sheet_view import SheetView

if TYPE_CHECKING:
    from dtree_gui.drawing.plot.sheet import PlotSheet


class PlotPane(QWidget):
    """The plot, and its choice of columns by index. The last, the label, can only go up."""

    axes_chosen = Signal(int, int)
    appeared = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.across = combo_box(
            translate("Plot", "Across"), translate("Plot", "The feature along the bottom")
        )
        self.up = combo_box(
            translate("Plot", "Up"),
            translate("Plot", "The feature up the side, or the label to see the tree as steps"),
        )
        self.copy = action(
            self,
            translate("Plot", "Copy"),
            translate("Plot", "Copy the plot as a picture"),
            icon_name="copy",
        )
        self.view = PlotView()
        self._axes = (0, 1)
        for box in (self.across, self.up):
            box.activated.connect(self._choose)
        controls = row(
            *(part for box in (self.across, self.up) for part in (_caption(box), box)),
            tool_button(self.copy, with_text=True),
        )
        controls.setContentsMargins(MARGIN, 3, 3, 3)
        for box in (self.across, self.up):
            controls.setStretchFactor(box, 1)
        self.setLayout(column(controls, self.view, spacing=0))
        self.setFocusProxy(self.across)

    def show_columns(self, names: Sequence[str], axes: tuple[int, int]) -> None:
        for box, offered in ((self.across, names[:-1]), (self.up, names)):
            box.clear()
            box.addItems(offered)
        self._show_axes(*axes)

    def show_plot(self, plot: Plot | None) -> None:
        self.view.show_plot(plot)
        self.copy.setEnabled(plot is not None)

    def showEvent(self, event: QShowEvent) -> None:
        self.appeared.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.matches(QKeySequence.StandardKey.Copy):
            self.copy.trigger()
        else:
            event.ignore()

    def _show_axes(self, across: int, up: int) -> None:
        self._axes = across, up
        self.across.setCurrentIndex(across)
        self.up.setCurrentIndex(up)

    def _choose(self) -> None:
        """Take the chosen axes. Choosing the other axis's column swaps the two, where it can."""
        across, up = self.across.currentIndex(), self.up.currentIndex()
        if across == up:
            up, across = self._axes
        if across == self.across.count():  # the label, which leaves another feature to take
            across, up = (up + 1) % across, up
        if across == up:  # there is no other
            across, up = self._axes
        self._show_axes(across, up)
        self.axes_chosen.emit(across, up)


class PlotView(SheetView["PlotSheet"]):
    """The plot of two columns. A click on a region selects its leaf."""

    picked = Signal(object)  # a node, or None

    def __init__(self) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setAutoFillBackground(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.show_plot(None)

    def show_plot(self, plot: Plot | None) -> None:
        self.plot = plot
        tip = translate("Plot", "Each dot is a row. Click a region to select its leaf.")
        describe(self, translate("Plot", "Plot"), sentences_text([tip, plot.note if plot else ""]))
        self.redraw()

    def lay_out(self, size: Pair, theme: Theme) -> "PlotSheet | None":
        from dtree_gui.drawing.plot.sheet import PlotSheet

        return PlotSheet(self.plot, size, theme) if self.plot else None

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton and (sheet := self.sheet):
            place = event.position() / self.zoom
            self.picked.emit(sheet.leaf_at(place.x(), place.y()))


def _caption(box: QComboBox) -> QLabel:
    label = plain_label(box.accessibleName())
    label.setBuddy(box)
    return label
