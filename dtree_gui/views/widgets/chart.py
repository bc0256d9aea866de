"""Shows a chart. Qt paints it, since a matplotlib figure would stall the window."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QFontMetrics,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QPalette,
    QPen,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.blocks import Axis, Chart, Mark, Series
from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import MARGIN, blend, column, describe, heading, restyled
from dtree_gui.views.widgets.copying import copy_picture, offer_copy

Ticks = Sequence[tuple[float, str]]

_TICKS = 4
_GAP, _INSET, _KEY_LENGTH, _RIGHT_MARGIN = 4, 7, 14, 10
_TEXT_SCALE = 0.88
_MOST_POINTS_MARKED = 40
_MOST_POINTS_DRAWN = 600
_SECOND_COLOUR = "#e07b12"
_COPY_WIDTH, _COPY_LINES = 520, 18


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


class _Layout(NamedTuple):
    frame: QRectF
    across: Scale
    up: Scale


class ChartView(QWidget):
    """Shows a Chart under its legend, in the palette's colours. The first series is on top."""

    picked = Signal(float)  # the x of a click, in the data's units

    def __init__(self, name: str, tip: str, lines: int = 11) -> None:
        """It is as tall as that many lines of text."""
        super().__init__()
        describe(self, name, tip)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.chart: Chart | None = None
        self._lines = lines
        self._x_ticks: Ticks = ()
        self.copy = offer_copy(self, translate("Copying", "Copy Chart"), self._copy)

    def show_chart(self, chart: Chart | None, x_ticks: Ticks = ()) -> None:
        """Without `x_ticks`, round values are marked."""
        self.chart, self._x_ticks = chart, x_ticks
        self.update()

    def position_of(self, x: float, y: float) -> QPointF:
        """Where a point of the data is in the widget."""
        if self.chart is None:
            return QPointF()
        _, across, up = self._layout(self.chart)
        return QPointF(across.place(x), up.place(y))

    def x_at(self, position: QPointF) -> float | None:
        """The data's x at a point of the widget."""
        return self._layout(self.chart).across.value(position.x()) if self.chart else None

    def sizeHint(self) -> QSize:
        return QSize(240, self._lines * self.fontMetrics().height())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = self.x_at(event.position())
        if x is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(x)

    def paintEvent(self, event: QPaintEvent) -> None:
        if chart := self.chart:
            layout = self._layout(chart)
            with QPainter(self) as painter:
                painter.setFont(self._small_font)
                self._paint_grid(painter, chart, layout)
                self._paint_titles(painter, chart, layout.frame)
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                for series in reversed(chart.series):
                    painter.setPen(self._pen(chart, series))
                    _paint_series(painter, series, layout)
                self._paint_legend(painter, chart, layout.frame)

    @property
    def _small_font(self) -> QFont:
        return restyled(self.font(), _TEXT_SCALE)

    def _copy(self) -> None:
        """Under its title, on white, at a size for a page."""
        if self.chart is None:
            return
        page, view = QWidget(), ChartView("", "", _COPY_LINES)
        paper = QPalette(QColor("white"), QColor("white"))
        paper.setColor(QPalette.ColorRole.Link, QColor("#1d5bb8"))
        page.setPalette(paper)
        view.show_chart(self.chart, self._x_ticks)
        page.setLayout(column(heading(self.chart.title), view, margin=MARGIN))
        page.resize(_COPY_WIDTH, page.sizeHint().height())
        copy_picture(page)

    def _layout(self, chart: Chart) -> _Layout:
        x_span = chart.x.span or _span([series.x for series in chart.series])
        y_span = chart.y.span or _span([series.y for series in chart.series])
        metrics, ticks = QFontMetrics(self._small_font), _ticks(chart.y, Scale(*y_span))
        left = _GAP + max((metrics.horizontalAdvance(text) for _, text in ticks), default=0)
        left += (metrics.height() + _GAP) * bool(chart.y.title)
        text = metrics.height() + 2
        frame = QRectF(self.rect()).adjusted(left, text, -_RIGHT_MARGIN, -2 * text)
        inner = frame.adjusted(_INSET, _INSET, -_INSET, -_INSET)
        across = Scale(*x_span, inner.left(), inner.right())
        return _Layout(frame, across, Scale(*y_span, inner.bottom(), inner.top()))

    def _paint_grid(self, painter: QPainter, chart: Chart, layout: _Layout) -> None:
        palette, metrics, (frame, across, up) = self.palette(), painter.fontMetrics(), layout
        columns = [(across.place(x), text) for x, text in self._x_ticks or _ticks(chart.x, across)]
        rows = [(up.place(y), text) for y, text in _ticks(chart.y, up)]
        painter.fillRect(frame, palette.base())
        painter.setPen(blend(palette.base().color(), palette.text().color(), 0.1))
        painter.drawLines([QLineF(x, frame.top(), x, frame.bottom()) for x, _ in columns])
        painter.drawLines([QLineF(frame.left(), y, frame.right(), y) for y, _ in rows])
        painter.setPen((palette.highlight() if self.hasFocus() else palette.mid()).color())
        painter.drawRect(frame)
        painter.setPen(palette.placeholderText().color())
        taken = math.inf
        for y, text in rows:
            if y <= taken:
                left = frame.left() - _GAP - metrics.horizontalAdvance(text)
                painter.drawText(QPointF(left, y + metrics.capHeight() / 2), text)
                taken = y - metrics.capHeight() - 2
        taken = 0.0
        for x, text in columns:
            width = metrics.horizontalAdvance(text)
            left = min(x - width / 2, self.width() - width)
            if left >= taken:
                painter.drawText(QPointF(left, frame.bottom() + 2 + metrics.ascent()), text)
                taken = left + width + _GAP

    def _paint_titles(self, painter: QPainter, chart: Chart, frame: QRectF) -> None:
        centred, height = Qt.AlignmentFlag.AlignCenter, painter.fontMetrics().height()
        painter.setPen(self.palette().text().color())
        below = QRectF(frame.left(), self.height() - height, frame.width(), height)
        painter.drawText(below, centred, chart.x.title)
        painter.save()
        painter.rotate(-90)
        beside = QRectF(-frame.center().y() - self.height() / 2, 0, self.height(), height)
        painter.drawText(beside, centred, chart.y.title)
        painter.restore()

    def _paint_legend(self, painter: QPainter, chart: Chart, frame: QRectF) -> None:
        metrics, named = painter.fontMetrics(), [series for series in chart.series if series.name]
        widths = [_KEY_LENGTH + 3 * _GAP + metrics.horizontalAdvance(each.name) for each in named]
        left, middle = max(min(frame.left(), self.width() - sum(widths)), 1), metrics.height() / 2
        for series, width in zip(named, widths, strict=True):
            painter.setPen(self._pen(chart, series))
            if series.mark is Mark.DOTS:
                painter.drawPoint(QPointF(left + _KEY_LENGTH / 2, middle))
            else:
                painter.drawLine(QLineF(left, middle, left + _KEY_LENGTH, middle))
            painter.setPen(self.palette().text().color())
            painter.drawText(QPointF(left + _KEY_LENGTH + _GAP, metrics.ascent()), series.name)
            left += width

    def _pen(self, chart: Chart, series: Series) -> QPen:
        if series.mark is Mark.GUIDE:
            return QPen(self.palette().placeholderText(), 1.2, Qt.PenStyle.DashLine)
        is_first = series is chart.series[0]
        colour = self.palette().link().color() if is_first else QColor(_SECOND_COLOUR)
        if series.mark is Mark.LINE:
            return QPen(colour, 2 if is_first else 1.4)
        colour.setAlphaF(0.55)
        return QPen(colour, 4, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap)


def _span(values: Sequence[Floats]) -> tuple[float, float]:
    every = np.concatenate(values)
    return float(every.min()), float(every.max())


def _ticks(axis: Axis, scale: Scale) -> Ticks:
    return [(value, axis.text(value)) for value, _ in scale.ticks()]


def _paint_series(painter: QPainter, series: Series, layout: _Layout) -> None:
    x, y = series.x, series.y
    drawn = range(len(x)) if series.mark is Mark.DOTS else _thinned(x, y)
    points = [QPointF(layout.across.place(x[at]), layout.up.place(y[at])) for at in drawn]
    if series.mark is Mark.DOTS:
        painter.drawPoints(points)
        return
    painter.drawPolyline(points)
    if series.mark is Mark.LINE and len(points) <= _MOST_POINTS_MARKED:
        painter.setBrush(painter.pen().color())
        for point in points:
            painter.drawEllipse(point, 1.5, 1.5)


def _thinned(x: Floats, y: Floats) -> list[int]:
    """Enough of the points to draw the line, evenly spaced along it."""
    if len(x) <= _MOST_POINTS_DRAWN:
        return list(range(len(x)))
    steps = sum(np.abs(np.diff(axis, prepend=axis[0])) / (np.ptp(axis) or 1) for axis in (x, y))
    length = np.cumsum(steps)
    evenly = np.searchsorted(length, np.linspace(0, length[-1], _MOST_POINTS_DRAWN))
    return [int(index) for index in np.unique(evenly)]
