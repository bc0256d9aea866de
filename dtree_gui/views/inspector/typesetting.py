"""Setting formulas as a book does: italic letters, stacked fractions and tall brackets."""

from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QPainterPath

from dtree_gui.core.base.blocks import Atom, Equation, Fraction, Style, Term

_SERIFS = ["STIX Two Text", "Cambria", "Times New Roman", "Liberation Serif", "DejaVu Serif"]
_SCALE, _FRACTION_SCALE, _SCRIPT_SCALE = 1.16, 0.92, 0.68

# Lengths, in ems.
_ASCENT, _DESCENT = 0.76, 0.22
_AXIS = 0.26  # the height of a minus sign and of a fraction's bar
_THIN, _MEDIUM = 0.12, 0.22
_BRACKET_REACH, _BRACKET_WIDTH = 0.95, 0.4
_LINE_GAP = 0.3

_PIECES_KEPT = 2_000

Draw = Callable[[QPainter, float, float], None]  # at a point on the baseline


class Box(NamedTuple):
    """A piece of typeset mathematics, with its width and its reach above and below the baseline."""

    width: float
    ascent: float
    descent: float
    draw: Draw

    @property
    def height(self) -> float:
        return self.ascent + self.descent


def gap(width: float) -> Box:
    return Box(width, 0, 0, lambda painter, x, y: None)


def composed(parts: list[tuple[Box, float, float]], width: float | None = None) -> Box:
    """Boxes as one, each shifted right and down by so much."""

    def draw(painter: QPainter, x: float, y: float) -> None:
        for box, right, down in parts:
            box.draw(painter, x + right, y + down)

    return Box(
        max(right + box.width for box, right, _ in parts) if width is None else width,
        max(box.ascent - down for box, _, down in parts),
        max(box.descent + down for box, _, down in parts),
        draw,
    )


def in_line(boxes: Sequence[Box]) -> Box:
    """Boxes side by side on one baseline."""
    if len(boxes) == 1:
        return boxes[0]
    width = ascent = descent = 0.0
    for box in boxes:
        width += box.width
        ascent, descent = max(ascent, box.ascent), max(descent, box.descent)

    def draw(painter: QPainter, x: float, y: float) -> None:
        for box in boxes:
            box.draw(painter, x, y)
            x += box.width

    return Box(width, ascent, descent, draw)


def stacked(lines: list[Box], spacing: float) -> Box:
    """Boxes one under another, on the first one's baseline."""
    parts, bottom = [], -lines[0].ascent
    for line in lines:
        parts.append((line, 0.0, bottom + line.ascent))
        bottom += line.height + spacing
    return composed(parts)


class Typesetter:
    """Sets terms and equations to go with a given font."""

    def __init__(self, base: QFont) -> None:
        self._base = base
        self._faces: dict[tuple[float, bool, bool], tuple[QFont, QFontMetricsF]] = {}
        self._piece = lru_cache(_PIECES_KEPT)(self._set_piece)
        self.em = QFontMetricsF(self._face(1)[0]).horizontalAdvance("\N{EM DASH}")

    def equation(self, equation: Equation, width: float) -> Box:
        """Typeset an equation. Steps share a line while they fit, then line up under the first."""
        lines = [[self.term(equation.left)]]
        left = lines[0][0].width
        indent = left if left < width / 4 else self.em

        def fits(boxes: list[Box]) -> bool:
            return sum(box.width for box in lines[-1] + boxes) <= width

        for number, (sign, step) in enumerate(zip(equation.signs, equation.steps, strict=True), 1):
            equals, terms = self.term((sign,)), [self.term(term) for term in step]
            if number == len(equation.steps) and len(step) == 1:
                terms = [self.term(step[0], bold=number > 1)]
            first, *others = in_line([equals, terms[0]]), *terms[1:]
            starts_beside = number == 1 and indent == left
            if not (starts_beside or fits([first, *others])):
                lines.append([gap(indent)])
            lines[-1].append(first)
            for term in others:
                if not fits([term]):
                    lines.append([gap(indent + equals.width)])
                lines[-1].append(term)
        return stacked([in_line(line) for line in lines], _LINE_GAP * self.em)

    def term(self, term: Term, scale: float = 1, *, bold: bool = False) -> Box:
        return in_line([self._piece(piece, scale, bold) for piece in term])

    def _set_piece(self, piece: Atom | Fraction, scale: float, bold: bool) -> Box:
        return (
            self._fraction(piece) if isinstance(piece, Fraction) else self._atom(piece, scale, bold)
        )

    def _atom(self, atom: Atom, scale: float, bold: bool) -> Box:
        em = self.em * scale
        if atom.style is Style.BRACKET:
            body = self._bracket(opens=atom.text == "(")
        else:
            size = scale / _SCALE if atom.style is Style.NAME else scale
            body = self._text(atom.text, size, italic=atom.style is Style.LETTER, bold=bold)
        parts = [(body, 0.0, 0.0)]
        if atom.tilde:
            tilde = self._text("˜", scale)
            parts.append((tilde, (body.width - tilde.width) / 2 + 0.08 * em, -0.22 * em))
        if atom.above:
            raised = self._text(atom.above, scale * _SCRIPT_SCALE)
            parts.append((raised, body.width + 0.05 * em, 0.38 * em - body.ascent))
        if atom.below:
            parts.append((self._text(atom.below, scale * _SCRIPT_SCALE), body.width, 0.22 * em))
        whole = composed(parts) if len(parts) > 1 else body
        if atom.style is not Style.OPERATOR:
            return whole
        space = gap(em * (_THIN if atom.text.isalpha() else _MEDIUM))
        return in_line([space, whole, space])

    def _fraction(self, fraction: Fraction) -> Box:
        top, bottom = (self.term(term, _FRACTION_SCALE) for term in (fraction.top, fraction.bottom))
        margin, axis = _THIN * self.em / 2, _AXIS * self.em
        width = max(top.width, bottom.width) + 4 * margin

        def draw_bar(painter: QPainter, x: float, y: float) -> None:
            bar = QRectF(x + margin, round(y - axis) - 1, width - 2 * margin, 1)
            painter.fillRect(bar, painter.pen().color())

        parts = [
            (top, (width - top.width) / 2, -axis - top.descent - 1),
            (bottom, (width - bottom.width) / 2, -axis + bottom.ascent + 1),
            (Box(width, 0, 0, draw_bar), 0.0, 0.0),
        ]
        return composed(parts, width)

    def _bracket(self, *, opens: bool) -> Box:
        """A tall bracket, drawn as a crescent, since a font's own grows fat when it is enlarged."""
        reach, width, axis = (
            self.em * length for length in (_BRACKET_REACH, _BRACKET_WIDTH, _AXIS)
        )
        tips, outer, inner = (
            width * (along if opens else 1 - along) for along in (0.9, -0.5, -0.08)
        )
        crescent = QPainterPath(QPointF(tips, -axis - reach))
        crescent.quadTo(outer, -axis, tips, reach - axis)
        crescent.quadTo(inner, -axis, tips, -axis - reach)

        def draw(painter: QPainter, x: float, y: float) -> None:
            painter.fillPath(crescent.translated(x, y), painter.pen().color())

        return Box(width, reach + axis, reach - axis, draw)

    def _text(self, text: str, scale: float, *, italic: bool = False, bold: bool = False) -> Box:
        font, metrics = self._face(scale, italic, bold)

        def draw(painter: QPainter, x: float, y: float) -> None:
            painter.setFont(font)
            painter.drawText(QPointF(x, round(y)), text)

        em = self.em * scale
        return Box(metrics.horizontalAdvance(text), _ASCENT * em, _DESCENT * em, draw)

    def _face(
        self, scale: float, italic: bool = False, bold: bool = False
    ) -> tuple[QFont, QFontMetricsF]:
        key = scale, italic, bold
        if key not in self._faces:
            font = QFont([*_SERIFS, *self._base.families()])
            font.setStyleHint(QFont.StyleHint.Serif)
            font.setPointSizeF(self._base.pointSizeF() * _SCALE * scale)
            font.setItalic(italic)
            font.setBold(bold)
            self._faces[key] = font, QFontMetricsF(font)
        return self._faces[key]
