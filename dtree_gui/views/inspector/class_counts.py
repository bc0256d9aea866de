"""A node's classes: a bar of their shares over their counts."""

import html
from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QLabel, QWidget

from dtree_gui.core.explanation.summary import ClassCount
from dtree_gui.core.words import translate, weight_text
from dtree_gui.drawing.colours import class_colour
from dtree_gui.views.controls import column

MOST_CLASSES_NAMED = 30
_LONGEST_NAME = 30


class ClassCounts(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._bar = _ShareBar()
        self.legend = QLabel()
        self.legend.setAccessibleName(translate("Inspector", "Rows of each class"))
        self.legend.setTextFormat(Qt.TextFormat.RichText)
        self.legend.setWordWrap(True)
        self.legend.setMinimumWidth(1)
        self.setLayout(stack := column(self._bar, self.legend))
        stack.setSpacing(3)

    def show_classes(self, classes: Sequence[ClassCount]) -> None:
        """Name every class, or of very many the largest."""
        largest = sorted(classes, key=lambda each: -each.rows)[:MOST_CLASSES_NAMED]
        entries = [_entry(each) for each in sorted(largest, key=lambda each: each.index)]
        if len(classes) > len(largest):
            more = translate("Inspector", "and {count:,} more")
            entries.append(html.escape(more.format(count=len(classes) - len(largest))))
        self.legend.setText("&nbsp;&nbsp; ".join(entries))
        self._bar.classes = classes
        self._bar.update()
        self.setVisible(bool(classes))


def _entry(count: ClassCount) -> str:
    name = count.name if len(count.name) <= _LONGEST_NAME else f"{count.name[:_LONGEST_NAME]}…"
    swatch = f'<span style="color:{class_colour(count.index)}">■</span>'
    rows = html.escape(weight_text(count.rows))
    return f'<span style="white-space:pre">{swatch} {html.escape(name)} <b>{rows}</b></span>'


class _ShareBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.classes: Sequence[ClassCount] = ()
        self.setFixedHeight(7)

    def paintEvent(self, event: QPaintEvent) -> None:
        total, left = sum(each.rows for each in self.classes), 0.0
        with QPainter(self) as painter:
            for each in self.classes:
                width = self.width() * each.rows / total
                area = QRectF(left, 0, width, self.height())
                painter.fillRect(area, QColor(class_colour(each.index)))
                left += width
