"""The key to the colours, under the canvas."""

from PySide6.QtCore import QRect, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.core.base.words import list_text, translate
from dtree_gui.drawing.colours import swatch_colours
from dtree_gui.drawing.legend import SWATCH
from dtree_gui.drawing.look import Look
from dtree_gui.views.canvas.viewport import theme_of
from dtree_gui.views.widgets.controls import MARGIN, describe

_MAX_ROWS = 3
_MAX_IN_TOOLTIP = 200
_WIDEST_NAME = 30  # in average characters
_SWATCH_ROOM = SWATCH + 4
_GAP = 12
_PADDING = 4


class TreeLegend(QWidget):
    """The label's name and as many classes as a few rows hold. The tooltip names the rest."""

    def __init__(self) -> None:
        super().__init__()
        self.look: Look | None = None
        self._entries: list[tuple[str, int | None, QRect]] = []
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.show_key(None)

    def show_key(self, look: Look | None) -> None:
        self.look = look
        tip = translate("TreeLegend", "The colour of each class")
        if look:
            key = look.key
            names = list_text(entry.text for entry in key[:_MAX_IN_TOOLTIP])
            ending = "…" if len(key) > _MAX_IN_TOOLTIP else ""
            tip = f"{look.heading}: {names}{ending}"
        describe(self, translate("TreeLegend", "Legend"), tip)
        self._arrange()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), self.palette().base())
            for text, tint, area in self._entries:
                if tint is not None:
                    fill, outline = swatch_colours(tint, theme_of(self.palette()))
                    painter.setPen(QColor(outline))
                    painter.setBrush(QColor(fill))
                    top = area.top() + (area.height() - SWATCH) // 2
                    painter.drawRoundedRect(QRectF(area.left(), top, SWATCH, SWATCH), 3, 3)
                ink = self.palette().placeholderText() if tint is None else self.palette().text()
                painter.setPen(ink.color())
                words = area.adjusted(0 if tint is None else _SWATCH_ROOM, 0, _GAP, 0)
                painter.drawText(words, Qt.AlignmentFlag.AlignVCenter, text)

    def _arrange(self) -> None:
        self._entries = []
        if self.look:
            self._add(self.look.heading, None)
            key = self.look.key
            for tint, name in key:
                if not self._add(name, tint):
                    self._end_with_count(len(key))
                    break
        last_top = self._entries[-1][2].top() if self._entries else _PADDING
        self.setFixedHeight(last_top + self.fontMetrics().height() + _PADDING)
        self.update()

    def _end_with_count(self, class_count: int) -> None:
        more = translate("TreeLegend", "+{count} more")
        while not self._add(more.format(count=class_count - len(self._entries) + 1), None):
            self._entries.pop()

    def _add(self, text: str, tint: int | None) -> bool:
        """Place an entry after the last, unless the rows are full."""
        metrics = self.fontMetrics()
        widest = _WIDEST_NAME * metrics.averageCharWidth()
        text = metrics.elidedText(" ".join(text.split()), Qt.TextElideMode.ElideRight, widest)
        width = metrics.horizontalAdvance(text) + (0 if tint is None else _SWATCH_ROOM)
        area = QRect(MARGIN, _PADDING, width, metrics.height())
        if self._entries:
            last = self._entries[-1][2]
            area.moveTo(last.right() + _GAP, last.top())
            if area.right() > self.width() - MARGIN:
                area.moveTo(MARGIN, last.bottom() + 1)
        has_room = area.top() < _PADDING + _MAX_ROWS * metrics.height()
        if has_room:
            self._entries.append((text, tint, area))
        return has_room
