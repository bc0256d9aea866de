"""One rule drawn as a card: its figures, then a condition to a line, then its class."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPalette, QTextLayout, QTextOption

from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.plain_text import one_line
from dtree_gui.models.rules_model import ShownRule
from dtree_gui.views.widgets.controls import MARGIN, SPACING

_MOST_CONDITIONS = 20  # so that a card fits the tab; Copy gives them all
_MOST_CHARACTERS = 400
_SWATCH = 10


class _Line(NamedTuple):
    keyword: str
    words: QTextLayout
    is_quiet: bool = False

    @property
    def height(self) -> int:
        return round(self.words.boundingRect().height())


class RuleCard:
    """A rule laid out for a width. Its other cases take one line unless the card is open."""

    def __init__(self, shown: ShownRule, font: QFont, width: int, *, is_open: bool) -> None:
        self._shown, self._font, self._metrics = shown, font, QFontMetrics(font)
        first, more = translate("Rules", "IF"), translate("Rules", "AND")
        last = translate("Rules", "THEN")
        self._gutter = max(map(self._metrics.horizontalAdvance, (first, more, last))) + SPACING
        whole, beside = width - 2 * MARGIN, width - 2 * MARGIN - self._gutter
        self._lines = [
            _Line(more if index else first, _wrapped(text, font, beside))
            for index, text in enumerate(_conditions(shown))
        ]
        rule, bold = shown.rule, QFont(font)
        bold.setBold(True)
        outcome = f"{rule.label_name} = {rule.value.text}"
        self._lines.append(_Line(last, _wrapped(outcome, bold, beside)))
        if also := one_line(rule.also_text):
            if not is_open:
                also = self._metrics.elidedText(also, Qt.TextElideMode.ElideRight, whole - 1)
            self._lines.append(_Line("", _wrapped(also, font, whole), is_quiet=True))

    @property
    def height(self) -> int:
        return self._heading_height + sum(line.height for line in self._lines) + 2 * SPACING + 1

    def paint(self, painter: QPainter, card: QRect, palette: QPalette) -> None:
        area = card.adjusted(MARGIN, SPACING, -MARGIN, 0)
        ink, quiet = palette.text().color(), palette.placeholderText().color()
        painter.setFont(self._font)
        painter.setPen(quiet)
        self._paint_heading(painter, area)
        top = area.top() + self._heading_height
        for line in self._lines:
            painter.setPen(quiet)
            painter.drawText(
                QPointF(area.left(), top + line.words.lineAt(0).ascent()), line.keyword
            )
            painter.setPen(quiet if line.is_quiet else ink)
            line.words.draw(
                painter, QPointF(area.left() + (0 if line.is_quiet else self._gutter), top)
            )
            top += line.height

    @property
    def _heading_height(self) -> int:
        return self._metrics.height() + 3

    def _paint_heading(self, painter: QPainter, area: QRect) -> None:
        rule, top = self._shown.rule, area.top() + (self._metrics.height() - _SWATCH) // 2
        painter.fillRect(area.left(), top, _SWATCH, _SWATCH, QColor(tint_colour(rule.value.tint)))
        number = translate("Rules", "Rule {number}").format(number=rule.number)
        painter.drawText(
            area.adjusted(_SWATCH + SPACING, 0, 0, 0), Qt.AlignmentFlag.AlignLeft, number
        )
        if rule.value.rows:
            figures = translate("Rules", "{rows} · confidence {share}")
            figures = figures.format(rows=rows_text(rule.value.rows), share=rule.confidence_text)
        else:
            figures = translate("Rules", "no rows · its parent's majority")
        painter.drawText(area, Qt.AlignmentFlag.AlignRight, figures)


def _conditions(shown: ShownRule) -> list[str]:
    conditions = shown.conditions
    if len(conditions) <= _MOST_CONDITIONS:
        return conditions or [shown.rule.conditions]
    kept = _MOST_CONDITIONS // 2 - 1
    rest = translate("Rules", "({count:,} more conditions)").format(
        count=len(conditions) - 2 * kept
    )
    return [*conditions[:kept], rest, *conditions[-kept:]]


def _wrapped(text: str, font: QFont, width: int) -> QTextLayout:
    if len(text) > _MOST_CHARACTERS:
        text = f"{text[:_MOST_CHARACTERS]}…"
    layout = QTextLayout(one_line(text), font)
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(wrapping)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(width)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout
