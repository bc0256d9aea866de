"""A node's rows by class: a bar, and the counts under it."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.core.base.words import list_text, translate, weight_text
from dtree_gui.core.tree.values import Part
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.widgets.controls import describe

MAX_CLASSES_NAMED = 30
MAX_CLASSES_IN_THE_TOOLTIP = 200
_BAR_HEIGHT, _SWATCH, _GAP = 7, 9, 4
_NAME_WIDTH = 150


class ClassCounts(QWidget):
    """A node's rows in each of its largest classes. The tooltip lists many more."""

    def __init__(self) -> None:
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._classes: Sequence[Part] = ()
        self._entries: list[tuple[str, str | None]] = []  # text and colour
        self._lengths: list[int] = []  # of the entries, since a layout asks for many heights

    def show_classes(self, classes: Sequence[Part]) -> None:
        largest = sorted(classes, key=lambda each: -each.rows)[:MAX_CLASSES_NAMED]
        self._classes = classes
        self._entries = [self._entry(each) for each in sorted(largest, key=classes.index)]
        if len(classes) > len(largest):
            more = translate("Inspector", "and {count:,} more")
            self._entries.append((more.format(count=len(classes) - len(largest)), None))
        self._measure()
        listed = [self._entry(each)[0] for each in classes[:MAX_CLASSES_IN_THE_TOOLTIP]]
        describe(self, translate("Inspector", "Rows of each class"), list_text(listed))
        self.setVisible(bool(classes))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return int(max((place.bottom() for place in self._places(width)), default=0))

    def paintEvent(self, event: QPaintEvent) -> None:
        total, left = sum(each.rows for each in self._classes), 0.0
        with QPainter(self) as painter:
            for each in self._classes:
                width = self.width() * each.rows / total
                colour = QColor(tint_colour(each.tint))
                painter.fillRect(QRectF(left, 0, width, _BAR_HEIGHT), colour)
                left += width
            for (text, swatch), place in zip(
                self._entries, self._places(self.width()), strict=True
            ):
                if swatch:
                    top = place.center().y() - _SWATCH / 2
                    painter.fillRect(QRectF(place.left(), top, _SWATCH, _SWATCH), QColor(swatch))
                    place.adjust(_SWATCH + _GAP, 0, 0, 0)
                painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure()
        super().changeEvent(event)

    def _measure(self) -> None:
        advance = self.fontMetrics().horizontalAdvance
        self._lengths = [_SWATCH + 2 * _GAP + advance(text) for text, _ in self._entries]

    def _entry(self, count: Part) -> tuple[str, str]:
        name = self.fontMetrics().elidedText(
            one_line(count.name), Qt.TextElideMode.ElideRight, _NAME_WIDTH
        )
        text = translate("Summary", "{name}: {count}")
        return text.format(name=name, count=weight_text(count.rows)), tint_colour(count.tint)

    def _places(self, width: int) -> list[QRectF]:
        """The entries in lines, none of them broken."""
        line, places = self.fontMetrics().height() + 1, []
        left, top = 0, _BAR_HEIGHT + _GAP
        for length in self._lengths:
            if left and left + length > width:
                left, top = 0, top + line
            places.append(QRectF(left, top, length, line))
            left += length + 2 * _GAP
        return places
