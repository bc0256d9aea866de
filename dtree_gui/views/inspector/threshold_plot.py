"""The score at every threshold, drawn over the spread of the classes."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.threshold_scan import Scan
from dtree_gui.drawing.colours import DARK, LIGHT, tint_colour
from dtree_gui.views.widgets.chart import Scale
from dtree_gui.views.widgets.controls import blend, describe, is_dark

_HEIGHT = 160
_MOST_CLASSES_COLOURED = 30
_MOST_POINTS_MARKED = 60
_HISTOGRAM_HEIGHT = 0.55  # of the plot's
_INSET = 7  # keeps the curve's ends off the frame
_GAP = 4


class ThresholdPlot(QWidget):
    """A click or a drag picks the nearest threshold."""

    picked = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        describe(
            self,
            translate("Inspector", "Score at each threshold"),
            translate(
                "Inspector",
                "The line is the score at each threshold, and the bars are the rows of each class. "
                "Click to work out another threshold.",
            ),
        )
        self.setFixedHeight(_HEIGHT)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.show_scan(None, None)

    def show_scan(self, scan: Scan | None, threshold: float | None) -> None:
        """Plot a scan, with a line at the threshold that is being worked out."""
        self.scan, self._threshold = scan, threshold
        self.update()

    def place_of(self, value: float) -> float:
        """How far across the widget a value of the feature lies."""
        assert self.scan
        return self._layout(self.scan)[1].place(value)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.scan and event.buttons() & Qt.MouseButton.LeftButton:
            value = self._layout(self.scan)[1].value(event.position().x())
            self.picked.emit(self.scan.nearest(value))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if scan := self.scan:
            frame, across, up = self._layout(scan)
            with QPainter(self) as painter:
                self._paint_spread(painter, scan, frame, across)
                self._paint_axes(painter, scan, frame, across, up)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_curve(painter, scan, frame, across, up)

    def _layout(self, scan: Scan) -> tuple[QRectF, Scale, Scale]:
        """The frame, and the scales across it and up it."""
        metrics, scores = self.fontMetrics(), scan.outline[1]
        lowest, highest = float(scores.min()), float(scores.max())
        widest = max(metrics.horizontalAdvance(text) for _, text in Scale(lowest, highest).ticks())
        line = metrics.height() + 2
        frame = QRectF(self.rect()).adjusted(widest + _GAP, line, -1, -line)
        inner = frame.adjusted(_INSET, _INSET, -_INSET, -_INSET)
        across = Scale(float(scan.edges[0]), float(scan.edges[-1]), inner.left(), inner.right())
        return frame, across, Scale(lowest, highest, inner.bottom(), inner.top())

    def _paint_spread(self, painter: QPainter, scan: Scan, frame: QRectF, across: Scale) -> None:
        """A stacked histogram on a scale of its own. Only the largest classes are coloured."""
        palette, whole = self.palette(), scan.spread.sum(axis=0)
        largest = np.argsort(-scan.spread.sum(axis=1), kind="stable")[:_MOST_CLASSES_COLOURED]
        coloured = np.sort(largest).tolist()
        layers = [*scan.spread[coloured], whole - scan.spread[coloured].sum(axis=0)]
        colours = [QColor(tint_colour(index)) for index in coloured] + [palette.mid().color()]
        sides = np.linspace(across.start, across.end, len(whole) + 1).round().tolist()
        tops = [frame.bottom()] * len(whole)
        for rows, colour in zip(layers, colours, strict=True):
            tint = blend(palette.base().color(), colour, 0.55)
            heights = (rows * _HISTOGRAM_HEIGHT * frame.height() / whole.max()).tolist()
            for index in np.flatnonzero(rows > 0).tolist():
                tops[index] -= heights[index]
                width = sides[index + 1] - sides[index] - 1
                painter.fillRect(QRectF(sides[index], tops[index], width, heights[index]), tint)

    def _paint_axes(
        self, painter: QPainter, scan: Scan, frame: QRectF, across: Scale, up: Scale
    ) -> None:
        metrics = self.fontMetrics()
        painter.setPen(self.palette().mid().color())
        painter.drawRect(frame)
        painter.setPen(self.palette().placeholderText().color())
        painter.drawText(QPointF(0, metrics.ascent()), scan.score_name)
        for value, text in up.ticks():
            left = frame.left() - _GAP - metrics.horizontalAdvance(text)
            painter.drawText(QPointF(left, up.place(value) + metrics.capHeight() / 2), text)
        taken = 0.0
        for value, text in across.ticks():
            place, width = across.place(value), metrics.horizontalAdvance(text)
            painter.drawLine(QLineF(place, frame.bottom(), place, frame.bottom() + 2))
            if taken <= place - width / 2 <= self.width() - width:
                baseline = frame.bottom() + 3 + metrics.ascent()
                painter.drawText(QPointF(place - width / 2, baseline), text)
                taken = place + width / 2 + _GAP

    def _paint_curve(
        self, painter: QPainter, scan: Scan, frame: QRectF, across: Scale, up: Scale
    ) -> None:
        ink = self.palette().text().color()
        accent = QColor((DARK if is_dark(self.palette()) else LIGHT).accent)
        if self._threshold is not None:
            place = across.place(self._threshold)
            painter.setPen(QPen(accent, 1, Qt.PenStyle.DashLine))
            painter.drawLine(QLineF(place, frame.top(), place, frame.bottom()))
        values, scores = (each.tolist() for each in scan.outline)
        points = list(map(QPointF, map(across.place, values), map(up.place, scores)))
        painter.setPen(ink)
        painter.drawPolyline(points)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(ink)
        for point in points if len(points) <= _MOST_POINTS_MARKED else ():
            painter.drawEllipse(point, 2, 2)
        best = int(scan.best[0])
        peak = QPointF(across.place(scan.threshold(best)), up.place(float(scan.scores[best])))
        painter.setBrush(accent)
        painter.drawEllipse(peak, 4, 4)
