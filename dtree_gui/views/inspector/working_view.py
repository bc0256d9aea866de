"""The worked arithmetic, set to the width of the pane."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QStaticText,
    QTextOption,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.core.base.blocks import Equation, Grid, Note
from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.arithmetic import Line
from dtree_gui.views.inspector.typesetting import Box, Typesetter, composed, gap, in_line, stacked
from dtree_gui.views.widgets.controls import restyled
from dtree_gui.views.widgets.copying import offer_copy

_BEFORE_A_NOTE, _BEFORE_THE_REST = 11, 5
_COLUMN_GAP = 12
_NARROWEST = 120


class WorkingView(QWidget):
    """Paints notes, equations and small tables. Copy takes them as plain text."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(translate("Inspector", "Worked arithmetic"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.copy_action = offer_copy(self, translate("Inspector", "Copy Working"), self._copy)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._typesetter = Typesetter(self.font())
        self.show_blocks([])

    def show_blocks(self, blocks: Sequence[Line]) -> None:
        self._blocks = blocks
        self.setAccessibleDescription(self.text())
        self._set_page()

    def text(self) -> str:
        return "\n".join(map(str, self._blocks))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.width() != self._page_width:
            self._set_page()

    def paintEvent(self, event: QPaintEvent) -> None:
        palette, area = self.palette(), event.rect()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for block, (top, box) in zip(self._blocks, self._page, strict=True):
                if top <= area.bottom() + 2 and top + box.height >= area.top() - 2:
                    is_quiet = isinstance(block, Note) and not block.symbol
                    roles = QPalette.ColorRole
                    painter.setPen(palette.color(roles.PlaceholderText if is_quiet else roles.Text))
                    box.draw(painter, 0, top + box.ascent)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._typesetter = Typesetter(self.font())
            self.show_blocks(self._blocks)
        super().changeEvent(event)

    def _copy(self) -> None:
        QGuiApplication.clipboard().setText(self.text())

    def _set_page(self) -> None:
        """Set the blocks and take their height. `heightForWidth` would be asked at many widths."""
        self._page: list[tuple[float, Box]] = []  # each block, and how far down it starts
        self._page_width, top = self.width(), 2.0
        for block in self._blocks:
            if self._page:
                top += _BEFORE_A_NOTE if isinstance(block, Note) else _BEFORE_THE_REST
            box = self._set(block, max(self._page_width, _NARROWEST))
            self._page.append((top, box))
            top += box.height
        self.setFixedHeight(int(top) + 2)
        self.update()

    def _set(self, block: Line, width: float) -> Box:
        if isinstance(block, Equation):
            return self._typesetter.equation(block, width)
        if isinstance(block, Grid):
            return self._grid(block, width)
        lead = [self._typesetter.term(block.symbol), gap(8)] if block.symbol else []
        return in_line([*lead, _prose(block.text, self.font(), width - sum(b.width for b in lead))])

    def _grid(self, grid: Grid, width: float) -> Box:
        """Typeset a table. Figures keep their room, and the headings and the first column wrap."""
        plain, bold = self.font(), restyled(self.font(), bold=True)
        advance, widths = QFontMetricsF(bold).horizontalAdvance, []
        for name, *cells in zip(grid.header, *grid.rows, strict=True):
            narrowest, widest = (max(map(advance, [*cells, *words])) for words in _ways(name))
            widths.append((narrowest + _COLUMN_GAP, widest + _COLUMN_GAP))
        least, most = map(sum, zip(*widths, strict=True))
        slack = min(max(width - least, 0) / max(most - least, 1), 1)
        first, *others = (low + slack * (high - low) for low, high in widths)
        columns = [max(min(first, width - sum(others)), _NARROWEST / 3), *others]
        lines = [
            _cells(row, columns, bold if index in (-1, grid.marked_row) else plain)
            for index, row in enumerate([grid.header, *grid.rows], -1)
        ]
        return stacked(lines, 1)


def _ways(heading: str) -> tuple[list[str], list[str]]:
    """A heading's lines when it is wrapped, and when it is not. Chinese wraps anywhere."""
    words = heading.split() if heading.isascii() else [heading[: (len(heading) + 1) // 2]]
    return words, [heading]


def _cells(texts: Sequence[str], widths: list[float], font: QFont) -> Box:
    """A row of a grid: a name, and then figures flush right."""
    parts, left = [(_prose(texts[0], font, widths[0]), 0.0, 0.0)], widths[0]
    for text, width in zip(texts[1:], widths[1:], strict=True):
        parts.append((_prose(text, font, width, Qt.AlignmentFlag.AlignRight), left, 0.0))
        left += width
    return composed(parts)


def _prose(
    text: str, font: QFont, width: float, side: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignLeft
) -> Box:
    """Wrapped plain text, on its first line's baseline."""
    option = QTextOption(side)
    option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
    paragraph = QStaticText(text)
    paragraph.setTextFormat(Qt.TextFormat.PlainText)
    paragraph.setTextOption(option)
    paragraph.setTextWidth(width)
    paragraph.prepare(QTransform(), font)
    ascent = QFontMetricsF(font).ascent()

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setFont(font)
        painter.drawStaticText(QPointF(x, round(y - ascent)), paragraph)

    return Box(width, ascent, paragraph.size().height() - ascent, draw)
