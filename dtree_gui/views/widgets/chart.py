"""Charts in the window, which can be clicked and copied."""

from typing import TYPE_CHECKING, TypeAlias

import numpy as np
from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QMouseEvent
from PySide6.QtWidgets import QSizePolicy

from dtree_gui.core.base.blocks import Chart
from dtree_gui.core.base.words import translate
from dtree_gui.drawing.camera import Pair
from dtree_gui.drawing.colours import LIGHT, Theme
from dtree_gui.views.widgets.controls import describe
from dtree_gui.views.widgets.copying import SHARPNESS, offer_copy
from dtree_gui.views.widgets.sheet_view import SheetView, sheet_image

if TYPE_CHECKING:
    from dtree_gui.drawing.pictures.chart import ChartSheet, HistogramSheet

AxesSheet: TypeAlias = "ChartSheet | HistogramSheet"

_COPY_SIZE = (560, 340)


class AxesView(SheetView[AxesSheet]):
    """A sheet with two axes, as tall as so many lines of text."""

    def __init__(self, name: str, tip: str, lines: int) -> None:
        super().__init__()
        describe(self, name, tip)
        self._lines = lines
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.copy = offer_copy(self, translate("Copying", "Copy Chart"), self._copy)

    def sizeHint(self) -> QSize:
        return QSize(240, self._lines * self.fontMetrics().height())

    def position_of(self, x: float, y: float = 0) -> QPointF:
        """Where a point of the data is in the widget."""
        sheet = self.sheet
        assert sheet
        return QPointF(*sheet.frame.place(np.array(x), np.array(y)).tolist()) * self.zoom

    def x_at(self, position: QPointF) -> float:
        """The data's x at a point of the widget."""
        sheet = self.sheet
        assert sheet
        return sheet.frame.x_at(position.x() / self.zoom)

    def _page_sheet(self) -> "AxesSheet | None":
        """The sheet that is copied: on white, at a size for a page."""
        return self.lay_out(_COPY_SIZE, LIGHT)

    def _copy(self) -> None:
        if sheet := self._page_sheet():
            QGuiApplication.clipboard().setImage(sheet_image(sheet, SHARPNESS))


class ChartView(AxesView):
    """Shows a `Chart`. Its title is left to a heading beside it, except in a copy."""

    picked = Signal(float)  # the x of a click, in the data's units

    chart: Chart | None = None

    def show_chart(self, chart: Chart | None) -> None:
        self.chart = chart
        self.redraw()

    def lay_out(self, size: Pair, theme: Theme, titled: bool = False) -> "ChartSheet | None":
        from dtree_gui.drawing.pictures.chart import ChartSheet

        return ChartSheet(self.chart, size, theme, titled) if self.chart else None

    def _page_sheet(self) -> "ChartSheet | None":
        return self.lay_out(_COPY_SIZE, LIGHT, titled=True)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.chart and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(self.x_at(event.position()))
