"""A small line chart of shares. Qt paints it, since a matplotlib figure would stall the window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPalette, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.core.base.arrays import Floats
from dtree_gui.views.widgets.controls import blend, describe

_TICKS = 4
_GAP, _INSET, _KEY_LENGTH, _RIGHT_MARGIN = 4, 7, 14, 10
_TEXT_SCALE = 0.88
_MOST_POINTS_MARKED = 40
_MOST_POINTS_DRAWN = 600


@dataclass(frozen=True)
class Scale:
    """From a range of values to one of pixels. Values are halved, so that no range overflows."""

    low: float
    high: float
    start: float = 0
    end: float = 1

    @property
    def _half_range(self) -> float:
        return self.high / 2 - self.low / 2

    def place(self, value: float) -> float:
        along = (value / 2 - self.low / 2) / self._half_range if self._half_range else 0.5
        return self.start + along * (self.end - self.start)

    def value(self, place: float) -> float:
        along = min(max((place - self.start) / (self.end - self.start), 0), 1)
        return self.low * (1 - along) + self.high * along

    def ticks(self) -> list[tuple[float, str]]:
        """Round values in the range, each with its text."""
        rough = self._half_range / _TICKS * 2
        if rough <= max(1e-12 * abs(self.low), 1e-300):
            return [(self.low, f"{self.low:.6g}")]
        unit = 10.0 ** math.floor(math.log10(rough))
        step = next(unit * times for times in (1, 2, 5, 10) if unit * times * 1.5 >= rough)
        counts = range(math.ceil(self.low / step), math.floor(self.high / step) + 1)
        return [(count * step, f"{count * step:.12g}") for count in counts]


@dataclass(frozen=True, eq=False)
class Line:
    """Points from left to right. With no `y`, an upright line at the first `x`."""

    name: str
    x: Floats
    y: Floats | None
    colour: QColor | QPalette.ColorRole
    width: float = 1.2
    dashed: bool = False


@dataclass(frozen=True, eq=False)
class Plot:
    """Lines, the first on top, over labelled axes. Upwards the values are shares."""

    lines: Sequence[Line]
    x_title: str
    x_ticks: Sequence[tuple[float, str]]
    y_title: str = ""
    logarithmic: bool = False

    def along(self, x: float) -> float:
        return math.log(x) if self.logarithmic else x


class Chart(QWidget):
    """Shows a Plot under its legend, in the palette's colours."""

    picked = Signal(float)  # the x of a click, in the data's units

    def __init__(self, name: str, tip: str, height: int = 180) -> None:
        super().__init__()
        describe(self, name, tip)
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * _TEXT_SCALE)
        self.setFont(font)
        self.plot: Plot | None = None

    def show_plot(self, plot: Plot | None) -> None:
        self.plot = plot
        self.update()

    def position_of(self, x: float, y: float) -> QPointF:
        """Where a point of the data is in the widget."""
        if self.plot is None:
            return QPointF()
        _, across, up = self._layout(self.plot)
        return QPointF(across.place(self.plot.along(x)), up.place(y))

    def x_at(self, position: QPointF) -> float | None:
        """The data's x at a point of the widget."""
        if self.plot is None:
            return None
        along = self._layout(self.plot)[1].value(position.x())
        return math.exp(along) if self.plot.logarithmic else along

    def sizeHint(self) -> QSize:
        return QSize(240, self.height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = self.x_at(event.position())
        if x is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(x)

    def paintEvent(self, event: QPaintEvent) -> None:
        if plot := self.plot:
            frame, across, up = self._layout(plot)
            with QPainter(self) as painter:
                self._paint_grid(painter, plot, frame, across, up)
                self._paint_titles(painter, plot, frame)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                for line in reversed(plot.lines):
                    self._paint_line(painter, plot, line, frame, across, up)
                self._paint_legend(painter, plot, frame)

    def _layout(self, plot: Plot) -> tuple[QRectF, Scale, Scale]:
        """The frame, and the scales across it and up it."""
        xs = np.concatenate([line.x for line in plot.lines])
        ys = np.concatenate([line.y for line in plot.lines if line.y is not None])
        metrics, shares = self.fontMetrics(), Scale(float(ys.min()), float(ys.max()))
        left = _GAP + max(metrics.horizontalAdvance(_percent(y)) for y, _ in shares.ticks())
        left += (metrics.height() + _GAP) * bool(plot.y_title)
        text = metrics.height() + 2
        frame = QRectF(self.rect()).adjusted(left, text, -_RIGHT_MARGIN, -2 * text)
        inner = frame.adjusted(_INSET, _INSET, -_INSET, -_INSET)
        across = Scale(plot.along(xs.min()), plot.along(xs.max()), inner.left(), inner.right())
        return frame, across, Scale(shares.low, shares.high, inner.bottom(), inner.top())

    def _paint_grid(
        self, painter: QPainter, plot: Plot, frame: QRectF, across: Scale, up: Scale
    ) -> None:
        palette, metrics = self.palette(), self.fontMetrics()
        columns = [(across.place(plot.along(x)), text) for x, text in plot.x_ticks]
        rows = [(up.place(y), _percent(y)) for y, _ in up.ticks()]
        painter.fillRect(frame, palette.base())
        painter.setPen(blend(palette.base().color(), palette.text().color(), 0.1))
        painter.drawLines([QLineF(x, frame.top(), x, frame.bottom()) for x, _ in columns])
        painter.drawLines([QLineF(frame.left(), y, frame.right(), y) for y, _ in rows])
        painter.setPen(palette.mid().color())
        painter.drawRect(frame)
        painter.setPen(palette.placeholderText().color())
        for y, text in rows:
            left = frame.left() - _GAP - metrics.horizontalAdvance(text)
            painter.drawText(QPointF(left, y + metrics.capHeight() / 2), text)
        taken = 0.0
        for x, text in columns:
            width = metrics.horizontalAdvance(text)
            left = min(x - width / 2, self.width() - width)
            if left >= taken:
                painter.drawText(QPointF(left, frame.bottom() + 2 + metrics.ascent()), text)
                taken = left + width + _GAP

    def _paint_titles(self, painter: QPainter, plot: Plot, frame: QRectF) -> None:
        centred, height = Qt.AlignmentFlag.AlignCenter, self.fontMetrics().height()
        painter.setPen(self.palette().text().color())
        below = QRectF(frame.left(), self.height() - height, frame.width(), height)
        painter.drawText(below, centred, plot.x_title)
        painter.save()
        painter.rotate(-90)
        beside = QRectF(-frame.center().y() - self.height() / 2, 0, self.height(), height)
        painter.drawText(beside, centred, plot.y_title)
        painter.restore()

    def _paint_line(
        self, painter: QPainter, plot: Plot, line: Line, frame: QRectF, across: Scale, up: Scale
    ) -> None:
        pen = self._pen(line)
        painter.setPen(pen)
        if line.y is None:
            x = across.place(plot.along(line.x[0]))
            painter.drawLine(QLineF(x, frame.top(), x, frame.bottom()))
            return
        points = [
            QPointF(across.place(plot.along(line.x[index])), up.place(line.y[index]))
            for index in _thinned(np.log(line.x) if plot.logarithmic else line.x, line.y)
        ]
        painter.drawPolyline(points)
        if len(points) <= _MOST_POINTS_MARKED and not line.dashed:
            painter.setBrush(pen.color())
            for point in points:
                painter.drawEllipse(point, 1.5, 1.5)

    def _paint_legend(self, painter: QPainter, plot: Plot, frame: QRectF) -> None:
        metrics = self.fontMetrics()
        widths = [_KEY_LENGTH + 3 * _GAP + metrics.horizontalAdvance(e.name) for e in plot.lines]
        left, middle = max(min(frame.left(), self.width() - sum(widths)), 1), metrics.height() / 2
        for line, width in zip(plot.lines, widths, strict=True):
            painter.setPen(self._pen(line))
            painter.drawLine(QLineF(left, middle, left + _KEY_LENGTH, middle))
            painter.setPen(self.palette().text().color())
            painter.drawText(QPointF(left + _KEY_LENGTH + _GAP, metrics.ascent()), line.name)
            left += width

    def _pen(self, line: Line) -> QPen:
        colour = line.colour
        pen = QPen(colour if isinstance(colour, QColor) else self.palette().color(colour))
        pen.setWidthF(line.width)
        pen.setStyle(Qt.PenStyle.DashLine if line.dashed else Qt.PenStyle.SolidLine)
        return pen


def _thinned(x: Floats, y: Floats) -> list[int]:
    """Enough of the points to draw the line, evenly spaced along it."""
    if len(x) <= _MOST_POINTS_DRAWN:
        return list(range(len(x)))
    steps = sum(np.abs(np.diff(axis, prepend=axis[0])) / (np.ptp(axis) or 1) for axis in (x, y))
    length = np.cumsum(steps)
    evenly = np.searchsorted(length, np.linspace(0, length[-1], _MOST_POINTS_DRAWN))
    return [int(index) for index in np.unique(evenly)]


def _percent(share: float) -> str:
    return f"{100 * share:.4g}%"
