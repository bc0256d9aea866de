"""A small matplotlib chart that follows the window's theme."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QPointF, QSize, Qt, Signal
from PySide6.QtGui import QImage, QMouseEvent, QPainter, QPaintEvent, QPalette
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.drawing.colours import DARK, LIGHT, Theme
from dtree_gui.drawing.fonts import font_families
from dtree_gui.views.controls import describe, is_dark

if TYPE_CHECKING:
    from matplotlib.axes import Axes

Paint = Callable[["Axes", Theme], None]

TEXT_POINTS = 8
_DOTS_PER_INCH = 96
# Fixed margins in pixels, because matplotlib's own layout doubles the time of a drawing.
_LEFT, _RIGHT, _TOP, _BOTTOM = 40, 12, 8, 22
_AXIS_LABEL, _LEGEND = 16, 18
_TICK_LABELS_WIDE, _TICK_LABELS_HIGH = 39, 20


class Chart(QWidget):
    """Shows what a function paints on one pair of axes.

    It paints only while in sight, and again when the size or theme changes. All text is set in
    the product's fonts and shown as typed. Labelled artists get a legend above the axes.
    """

    picked = Signal(float)  # the x of a click, in the data's units

    def __init__(self, name: str, tip: str, height: int = 180) -> None:
        super().__init__()
        describe(self, name, tip)
        self.setFixedHeight(height)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self._paint: Paint | None = None
        self._axes: Axes | None = None
        self._image = QImage()

    def show_plot(self, paint: Paint | None) -> None:
        """Show what `paint(axes, theme)` draws; None clears the chart."""
        self._paint, self._axes, self._image = paint, None, QImage()
        self.update()

    @property
    def axes(self) -> Axes | None:
        """The axes as they are on screen."""
        size = self.size() * self.devicePixelRatioF()
        if self._paint and self._image.size() != size:
            self._render(self._paint, size)
        return self._axes

    def position_of(self, x: float, y: float) -> QPointF:
        """Where a point of the data is in the widget."""
        if (axes := self.axes) is None:
            return QPointF()
        across, up = axes.transData.transform((x, y)) / self.devicePixelRatioF()
        return QPointF(across, self.height() - up)

    def x_at(self, position: QPointF) -> float | None:
        """The data's x at a point of the widget."""
        if (axes := self.axes) is None:
            return None
        across = position.x() * self.devicePixelRatioF()
        return float(axes.transData.inverted().transform((across, 0))[0])

    def sizeHint(self) -> QSize:
        return QSize(240, self.height())

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.axes is not None:
            with QPainter(self) as painter:
                painter.drawImage(0, 0, self._image)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        x = self.x_at(event.position())
        if x is not None and event.button() == Qt.MouseButton.LeftButton:
            self.picked.emit(x)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self.show_plot(self._paint)
        super().changeEvent(event)

    def _theme(self) -> Theme:
        palette = self.palette()
        like = DARK if is_dark(palette) else LIGHT
        paper = palette.color(QPalette.ColorRole.Base).name()
        return Theme(paper, like.ink, like.accent, like.found)

    def _render(self, paint: Paint, size: QSize) -> None:
        # Imported here so that the window can open before matplotlib has loaded.
        from matplotlib.backends.backend_agg import FigureCanvasAgg
        from matplotlib.figure import Figure

        ratio, theme = self.devicePixelRatioF(), self._theme()
        dots = _DOTS_PER_INCH * ratio
        inches = (size.width() + 0.5) / dots, (size.height() + 0.5) / dots
        figure = Figure(inches, dots, facecolor="none")
        canvas = FigureCanvasAgg(figure)
        axes = figure.add_axes((0, 0, 1, 1), facecolor=theme.paper)
        _style_frame(axes, theme)
        paint(axes, theme)
        _style_text(axes, theme)
        _place(axes, self.size())
        pixels, (width, height) = canvas.print_to_buffer()
        self._image = QImage(pixels, width, height, QImage.Format.Format_RGBA8888).copy()
        self._image.setDevicePixelRatio(ratio)
        self._axes = axes


def _style_frame(axes: Axes, theme: Theme) -> None:
    for spine in axes.spines.values():
        spine.set_color(theme.grey(0.25))
    axes.tick_params(
        which="both",
        length=0,
        labelsize=TEXT_POINTS,
        labelcolor=theme.grey(0.75),
        labelfontfamily=font_families(),
    )
    axes.locator_params(nbins=5)
    axes.grid(color=theme.grey(0.1), linewidth=0.7)
    axes.set_axisbelow(True)


def _style_text(axes: Axes, theme: Theme) -> None:
    texts = [axes.xaxis.label, axes.yaxis.label]
    texts += [axes.xaxis.get_offset_text(), axes.yaxis.get_offset_text()]
    handles, labels = axes.get_legend_handles_labels()
    if handles and axes.get_legend() is None:
        axes.legend(
            handles,
            labels,
            loc="lower left",
            bbox_to_anchor=(0, 1),
            ncols=len(handles),
            frameon=False,
            fontsize=TEXT_POINTS,
            borderpad=0,
            borderaxespad=0.3,
            handlelength=1.4,
            handletextpad=0.5,
            columnspacing=1.2,
        )
    if legend := axes.get_legend():
        texts += legend.get_texts()
    for text in texts:
        text.set(color=theme.grey(0.85), fontsize=TEXT_POINTS)
    for text in *texts, *axes.texts:
        text.set(fontfamily=font_families(), parse_math=False)


def _place(axes: Axes, size: QSize) -> None:
    left = _LEFT + (_AXIS_LABEL if axes.get_ylabel() else 0)
    bottom = _BOTTOM + (_AXIS_LABEL if axes.get_xlabel() else 0)
    top = _LEGEND if axes.get_legend() else _TOP
    width, height = max(size.width(), left + _RIGHT + 1), size.height()
    across, up = width - left - _RIGHT, height - bottom - top
    axes.set_position((left / width, bottom / height, across / width, up / height))
    # Left to place these itself, matplotlib measures every tick label twice more.
    axes.set_title("", y=1)
    axes.xaxis.set_label_coords(0.5, -_TICK_LABELS_HIGH / up)
    axes.yaxis.set_label_coords(-_TICK_LABELS_WIDE / across, 0.5)
