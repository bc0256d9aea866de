"""One leaf in the list: a line of figures, a bar, and then the rule in words."""

import math
import re
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPalette, QTextLayout, QTextOption

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.findings import Findings
from dtree_gui.core.tree.naming import meaning
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.plain_text import one_line
from dtree_gui.models.rules_model import ShownRule
from dtree_gui.views.findings.figure_columns import SWATCH, Span
from dtree_gui.views.widgets.controls import MARGIN, SPACING, restyled

_MAX_CONDITIONS = 20  # so that a card fits the tab; Copy gives them all
_MAX_CHARACTERS = 400
_BAR, _BAR_ROOM, _PADDING = 4, 9, 4
_ALWAYS_SHOWN = ("expected", "range", "total", "focus_total")  # under the rule, if not in a column


class CardStyle(NamedTuple):
    """What all the cards of a list share."""

    findings: Findings
    font: QFont
    palette: QPalette
    width: int
    spans: Mapping[str, Span]
    scale: tuple[float, float]  # the levels at the two ends of a bar
    shows_also: bool


class _Run(NamedTuple):
    text: str
    is_quiet: bool = False
    is_bold: bool = False


class RuleCard:
    """A rule laid out for a width."""

    def __init__(self, shown: ShownRule, look: CardStyle) -> None:
        self._shown, self._look = shown, look
        self._line_height = QFontMetrics(look.font).height()
        self._paragraphs = [_wrapped(runs, look) for runs in self._words() if runs]

    @property
    def height(self) -> int:
        words = sum(math.ceil(each.boundingRect().height()) for each in self._paragraphs)
        return self._line_height + _BAR_ROOM + words + 2 * _PADDING

    def paint(self, painter: QPainter, card: QRect) -> None:
        top = card.top() + _PADDING - 1
        self._paint_figures(painter, top)
        top += self._line_height
        self._paint_bar(painter, top + _BAR_ROOM / 2)
        top += _BAR_ROOM
        painter.setPen(self._look.palette.text().color())
        for paragraph in self._paragraphs:
            paragraph.draw(painter, QPointF(MARGIN, top))
            top += math.ceil(paragraph.boundingRect().height())

    def _words(self) -> Iterator[list[_Run]]:
        (rule, line), look = self._shown, self._look
        runs = self._as_a_textbook() if look.findings.is_of_a_small_table else self._as_spoken()
        yield [_Run(rule.name, is_bold=True), *runs] if rule.name else runs
        if not rule.value.rows:
            yield [_Run(translate("Rules", "No rows: it predicts as its parent does."), True)]
            return
        headings = look.findings.headings()
        squeezed = [key for key in _ALWAYS_SHOWN if key in headings and key not in look.spans]
        if text := " · ".join(f"{headings[key]} {getattr(line, key)}" for key in squeezed):
            yield [_Run(text, is_quiet=True)]
        if tested := look.findings.segments.tested:
            text = translate("Findings", "Test rows {rows} · {figure} {level}").format(
                rows=line.test_rows, figure=headings["level"].lower(), level=line.test_level
            )
            changed = tested.size_changes[rule.number - 1] or tested.level_changes[rule.number - 1]
            yield [_Run(text, is_quiet=not changed, is_bold=bool(changed))]
        if look.shows_also and rule.also:
            yield [_Run(rule.also_text, is_quiet=True)]

    def _as_a_textbook(self) -> list[_Run]:
        rule = self._shown.rule
        opening, then = (
            _Run(word, is_quiet=True)
            for word in (translate("Rules", "IF"), translate("Rules", "THEN"))
        )
        outcome = _Run(f"{rule.label_name} = {rule.value.text}", is_bold=True)
        return [opening, *self._clauses(translate("Rules", "AND")), then, outcome]

    def _as_spoken(self) -> list[_Run]:
        rule, line = self._shown
        runs = self._clauses(translate("Rules", " and ").strip())
        tree = self._look.findings.segments.tree
        # An amount's prediction is its figure, and that of two classes follows from the rate.
        is_by_rate = len(tree.schema.label.values) == 2 and tree.focus and not tree.focus.cost
        if rule.value.text == line.level or (is_by_rate and not tree.settings.balance_classes):
            return runs
        outcome = meaning(tree, rule.value.text) or rule.value.text
        return [*runs, _Run(f"→\N{NO-BREAK SPACE}{outcome}", is_bold=True)]

    def _clauses(self, joint: str) -> list[_Run]:
        clauses = _cut_short(self._shown.rule.clauses) or [self._shown.rule.conditions]
        return [run for text in clauses for run in (_Run(joint, is_quiet=True), _Run(text))][1:]

    def _paint_figures(self, painter: QPainter, top: int) -> None:
        (rule, line), look = self._shown, self._look
        for key, span in look.spans.items():
            cell = QRect(span.left, top, span.width, self._line_height)
            painter.setFont(restyled(look.font, bold=key == "level"))
            is_quiet = key in ("number", "range")
            painter.setPen(
                (look.palette.placeholderText() if is_quiet else look.palette.text()).color()
            )
            if key == "number":
                square = QRect(cell.left(), top + (cell.height() - SWATCH) // 2, SWATCH, SWATCH)
                painter.fillRect(square, QColor(tint_colour(rule.value.tint)))
                painter.drawText(cell.adjusted(SWATCH + SPACING, 0, 0, 0), str(rule.number))
            else:
                painter.drawText(cell, Qt.AlignmentFlag.AlignRight, getattr(line, key))

    def _paint_bar(self, painter: QPainter, middle: float) -> None:
        """Paint the rule's rate or mean as a bar, with its range as a whisker."""
        rule, look = self._shown.rule, self._look
        if not rule.value.rows:
            return
        segments, (least, most) = look.findings.segments, look.scale
        level, low, high = (
            min(max((figures[rule.number - 1] - least) / (most - least or 1), 0), 1)
            for figures in (segments.levels, segments.lows, segments.highs)
        )
        area = QRectF(MARGIN, middle - _BAR / 2, look.width - 2 * MARGIN, _BAR)
        bar = QRectF(area.left(), area.top(), max(level * area.width(), 1), _BAR)
        painter.fillRect(bar, QColor(tint_colour(rule.value.tint)))
        if not math.isnan(low):
            left, right = (area.left() + end * area.width() for end in (low, high))
            painter.setPen(look.palette.placeholderText().color())
            painter.drawLine(QLineF(left, middle, right, middle))
            painter.drawLines([QLineF(x, middle - 3, x, middle + 3) for x in (left, right)])


def unbroken(text: str) -> str:
    """The text on one line, with no-break spaces that keep each sign beside its operands."""
    return re.sub(r" ([=<>≤]) ", "\N{NO-BREAK SPACE}\\1\N{NO-BREAK SPACE}", one_line(text))


def _cut_short(clauses: Sequence[str]) -> Sequence[str]:
    if len(clauses) <= _MAX_CONDITIONS:
        return clauses
    kept = _MAX_CONDITIONS // 2 - 1
    rest = translate("Rules", "({count:,} more conditions)").format(count=len(clauses) - 2 * kept)
    return [*clauses[:kept], rest, *clauses[-kept:]]


def _wrapped(runs: Sequence[_Run], look: CardStyle) -> QTextLayout:
    texts, formats, start = [], [], 0
    for run in runs:
        text = unbroken(run.text[:_MAX_CHARACTERS]) + "…" * (len(run.text) > _MAX_CHARACTERS)
        stretch = QTextLayout.FormatRange()
        stretch.start, stretch.length = start, len(text.encode("utf-16-le")) // 2  # as Qt counts
        style = stretch.format
        if run.is_quiet:
            style.setForeground(look.palette.placeholderText())
        if run.is_bold:
            style.setFontWeight(QFont.Weight.Bold)
        stretch.format = style
        texts.append(text)
        formats.append(stretch)
        start += stretch.length + 1
    layout = QTextLayout(" ".join(texts), look.font)
    wrapping = QTextOption()
    wrapping.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    layout.setTextOption(wrapping)
    layout.setFormats(formats)
    layout.setCacheEnabled(True)
    layout.beginLayout()
    top = 0.0
    while (line := layout.createLine()).isValid():
        line.setLineWidth(look.width - 2 * MARGIN)
        line.setPosition(QPointF(0, top))
        top += line.height()
    layout.endLayout()
    return layout
