"""The Plot tab: the two columns to plot, and the picture."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import (
    QImage,
    QKeyEvent,
    QKeySequence,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QComboBox, QLabel, QSizePolicy, QWidget

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.drawing.plot.plot import Plot
from dtree_gui.views.canvas.viewport import image_of, theme_of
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

if TYPE_CHECKING:
    from dtree_gui.drawing.plot.sheet import PlotSheet


class PlotPane(QWidget):
    """Axes are indexes into the columns, of which the last is the label and can only go up."""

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
        self.setLayout(parts := column(controls, self.view))
        parts.setSpacing(0)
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
        """Choosing the column that the other axis has swaps the two, where it can."""
        across, up = self.across.currentIndex(), self.up.currentIndex()
        if across == up:
            up, across = self._axes
        if across == self.across.count():  # the label, which leaves another feature to take
            across, up = (up + 1) % across, up
        if across == up:  # there is no other
            across, up = self._axes
        self._show_axes(across, up)
        self.axes_chosen.emit(across, up)


class PlotView(QWidget):
    """Click a region to select its leaf."""

    picked = Signal(object)  # a node, or None

    def __init__(self) -> None:
        super().__init__()
        self.plot: Plot | None = None
        self._drawn: tuple[PlotSheet, QImage] | None = None
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.show_plot(None)

    def show_plot(self, plot: Plot | None) -> None:
        self.plot, self._drawn = plot, None
        tip = translate("Plot", "Each dot is a row. Click a region to select its leaf.")
        describe(self, translate("Plot", "Plot"), sentences_text([tip, plot.note if plot else ""]))
        self.update()

    def event(self, event: QEvent) -> bool:
        kinds = QEvent.Type
        if event.type() in (kinds.Resize, kinds.PaletteChange, kinds.DevicePixelRatioChange):
            self._drawn = None
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self._drawn and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(self._drawn[0].leaf_at(event.position().x(), event.position().y()))

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.plot and self._drawn is None:
            self._drawn = self._draw(self.plot)
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), self.palette().base())
            if self._drawn:
                painter.drawImage(0, 0, self._drawn[1])

    def _draw(self, plot: Plot) -> tuple["PlotSheet", QImage]:
        from dtree_gui.drawing.plot.sheet import PlotSheet  # matplotlib is slow to import
        from dtree_gui.drawing.surface import PixelSurface

        size, density = (self.width(), self.height()), self.devicePixelRatioF()
        sheet = PlotSheet(plot, size, theme_of(self.palette()))
        surface = PixelSurface(*(max(1, round(side * density)) for side in size))
        sheet.paint(surface, density)
        return sheet, image_of(surface.rgba, density)


def _caption(box: QComboBox) -> QLabel:
    label = plain_label(box.accessibleName())
    label.setBuddy(box)
    return label
