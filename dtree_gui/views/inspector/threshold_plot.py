"""The score at every threshold, drawn over the spread of the rows."""

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.score_text import LARGEST_IN_FULL, score_text
from dtree_gui.core.explanation.threshold_scan import Histogram, Scan
from dtree_gui.core.table.feature import Feature
from dtree_gui.drawing.axes import feature_ruler
from dtree_gui.drawing.colours import DARK, LIGHT, tint_colour
from dtree_gui.views.widgets.chart import Scale
from dtree_gui.views.widgets.controls import blend, describe, is_dark
from dtree_gui.views.widgets.copying import copy_picture, offer_copy

_PLOT_LINES, _SPREAD_LINES = 9, 4  # their heights, in lines of text
_MOST_CLASSES_COLOURED = 30
_MOST_POINTS_MARKED = 60
_HISTOGRAM_HEIGHT = 0.55  # of the plot's
_INSET = 7  # keeps the curve's ends off the frame
_GAP = 4
_TICKS = 4


class _RowsChart(QWidget):
    """A chart over a histogram of the node's rows, which can be copied."""

    def __init__(self, name: str, tip: str, lines: int) -> None:
        super().__init__()
        describe(self, name, tip)
        self._lines = lines
        self.setBackgroundRole(QPalette.ColorRole.Base)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        name = translate("Copying", "Copy Chart")
        self.copy_action = offer_copy(self, name, self._copy)

    def sizeHint(self) -> QSize:
        return QSize(0, self._lines * self.fontMetrics().height())

    def _copy(self) -> None:
        copy_picture(self)

    def _paint_rows(
        self, painter: QPainter, spread: Histogram, area: QRectF, strength: float
    ) -> None:
        """A stacked histogram that fills the area. Only the largest classes are coloured."""
        palette, whole = self.palette(), spread.rows.sum(axis=0)
        largest = np.argsort(-spread.rows.sum(axis=1), kind="stable")[:_MOST_CLASSES_COLOURED]
        coloured = np.sort(largest)
        layers = [*spread.rows[coloured], whole - spread.rows[coloured].sum(axis=0)]
        colours = [QColor(tint_colour(tint)) for tint in spread.tints[coloured].tolist()]
        sides = np.linspace(area.left(), area.right(), len(whole) + 1).round().tolist()
        tops = [area.bottom()] * len(whole)
        for rows, colour in zip(layers, [*colours, palette.mid().color()], strict=True):
            tint = blend(palette.base().color(), colour, strength)
            heights = (rows * area.height() / whole.max()).tolist()
            for index in np.flatnonzero(rows > 0).tolist():
                tops[index] -= heights[index]
                width = sides[index + 1] - sides[index] - 1
                painter.fillRect(QRectF(sides[index], tops[index], width, heights[index]), tint)

    def _paint_ticks(self, painter: QPainter, feature: Feature, across: Scale, top: float) -> None:
        metrics, taken = self.fontMetrics(), 0.0
        painter.setPen(self.palette().placeholderText().color())
        for value, text in _ticks(feature, across):
            place, width = across.place(value), metrics.horizontalAdvance(text)
            painter.drawLine(QLineF(place, top, place, top + 2))
            left = min(max(place - width / 2, 0), self.width() - width)
            if left >= taken:
                painter.drawText(QPointF(left, top + 3 + metrics.ascent()), text)
                taken = left + width + 2 * _GAP


def _ticks(feature: Feature, across: Scale) -> list[tuple[float, str]]:
    span = across.low, across.high
    ruler = feature_ruler(feature, np.array(span))
    ticks = [tick for tick in ruler.ticks(span, _TICKS) if span[0] <= tick <= span[1]]
    brief = [(tick, feature.brief(tick)) for tick in ticks]  # as on the canvas, if that is exact
    is_exact = all(feature.parse(text) == tick for tick, text in brief)
    return brief if is_exact else [(tick, ruler.text(tick)) for tick in ticks]


def _scores(up: Scale) -> list[tuple[float, str]]:
    """Ticks for the scores, with large ones written as the ranking writes them."""
    return [
        (tick, text if tick < LARGEST_IN_FULL else score_text(tick)) for tick, text in up.ticks()
    ]


class SpreadPlot(_RowsChart):
    """How many of a node's rows have each amount."""

    def __init__(self) -> None:
        super().__init__(
            translate("Inspector", "Spread of the rows"),
            translate("Inspector", "How many of this node's rows have each amount"),
            _SPREAD_LINES,
        )
        self.show_spread(None)

    def show_spread(self, spread: Histogram | None) -> None:
        self.spread = spread
        self.setVisible(spread is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if spread := self.spread:
            area = QRectF(self.rect()).adjusted(0, 0, -1, -self.fontMetrics().height() - _GAP)
            across = Scale(float(spread.edges[0]), float(spread.edges[-1]), 0, area.right())
            with QPainter(self) as painter:
                self._paint_rows(painter, spread, area, 1)
                painter.setPen(self.palette().mid().color())
                painter.drawLine(area.bottomLeft(), area.bottomRight())
                self._paint_ticks(painter, spread.feature, across, area.bottom())


class ThresholdPlot(_RowsChart):
    """A click or a drag picks the nearest threshold."""

    picked = Signal(float)

    def __init__(self) -> None:
        super().__init__(
            translate("Inspector", "Score at each threshold"),
            translate(
                "Inspector",
                "The line is the score at each threshold, and the bars are the rows, in their "
                "label's colours. Click to work out another threshold.",
            ),
            _PLOT_LINES,
        )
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
                height = _HISTOGRAM_HEIGHT * frame.height()
                bars = QRectF(
                    across.start, frame.bottom() - height, across.end - across.start, height
                )
                self._paint_rows(painter, scan.spread, bars, 0.55)
                self._paint_axes(painter, scan, frame, across, up)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                self._paint_curve(painter, scan, frame, across, up)

    def _layout(self, scan: Scan) -> tuple[QRectF, Scale, Scale]:
        """The frame, and the scales across it and up it."""
        metrics, scores, edges = self.fontMetrics(), scan.outline[1], scan.spread.edges
        lowest, highest = float(scores.min()), float(scores.max())
        widest = max(metrics.horizontalAdvance(text) for _, text in _scores(Scale(lowest, highest)))
        line = metrics.height() + 2
        frame = QRectF(self.rect()).adjusted(widest + _GAP, line, -1, -line)
        inner = frame.adjusted(_INSET, _INSET, -_INSET, -_INSET)
        across = Scale(float(edges[0]), float(edges[-1]), inner.left(), inner.right())
        return frame, across, Scale(lowest, highest, inner.bottom(), inner.top())

    def _paint_axes(
        self, painter: QPainter, scan: Scan, frame: QRectF, across: Scale, up: Scale
    ) -> None:
        metrics = self.fontMetrics()
        painter.setPen(self.palette().mid().color())
        painter.drawRect(frame)
        painter.setPen(self.palette().placeholderText().color())
        painter.drawText(QPointF(0, metrics.ascent()), scan.score_name)
        for value, text in _scores(up):
            left = frame.left() - _GAP - metrics.horizontalAdvance(text)
            painter.drawText(QPointF(left, up.place(value) + metrics.capHeight() / 2), text)
        self._paint_ticks(painter, scan.feature, across, frame.bottom())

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
