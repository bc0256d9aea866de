"""The worked arithmetic, set to the width of the pane."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QPointF, Qt
from PySide6.QtGui import (
    QFont,
    QFontMetricsF,
    QGuiApplication,
    QKeySequence,
    QPainter,
    QPaintEvent,
    QPalette,
    QResizeEvent,
    QStaticText,
    QTextOption,
    QTransform,
)
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.core.base.blocks import Block, Equation, Grid, Note
from dtree_gui.core.base.words import translate
from dtree_gui.views.inspector.typesetting import Box, Typesetter, gap, in_line, stacked
from dtree_gui.views.widgets.controls import action

_BEFORE_A_NOTE, _BEFORE_THE_REST = 11, 5
_COLUMN_GAP = 18
_NARROWEST = 120


class WorkingView(QWidget):
    """Paints notes, equations and small tables. Copy takes them as plain text."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(translate("Inspector", "Worked arithmetic"))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.copy_action = action(
            self,
            translate("Inspector", "Copy Working"),
            translate("Inspector", "Copy this arithmetic as plain text"),
            QKeySequence.StandardKey.Copy,
            "copy",
        )
        self.copy_action.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
        self.copy_action.triggered.connect(self._copy)
        self.addAction(self.copy_action)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self._typesetter = Typesetter(self.font())
        self.show_blocks([])

    def show_blocks(self, blocks: Sequence[Block]) -> None:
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

    def _set(self, block: Block, width: float) -> Box:
        if isinstance(block, Equation):
            return self._typesetter.equation(block, width)
        if isinstance(block, Grid):
            return self._grid(block)
        lead = [self._typesetter.term(block.symbol), gap(8)] if block.symbol else []
        return in_line([*lead, _prose(block.text, self.font(), width - sum(b.width for b in lead))])

    def _grid(self, grid: Grid) -> Box:
        plain, bold = self.font(), QFont(self.font())
        bold.setBold(True)
        rows, metrics = [grid.header, *grid.rows], QFontMetricsF(bold)
        lefts = [0.0]
        for cells in zip(*rows, strict=True):
            lefts.append(lefts[-1] + max(map(metrics.horizontalAdvance, cells)) + _COLUMN_GAP)
        lines = []
        for index, row in enumerate(rows, -1):
            font = bold if index in (-1, grid.marked_row) else plain
            lines.append(_cells(row, lefts, font))
        return stacked(lines, 1)


def _cells(texts: Sequence[str], lefts: list[float], font: QFont) -> Box:
    """A row of a grid. Its height is known, so its words wait until they are in sight."""
    metrics = QFontMetricsF(font)

    def draw(painter: QPainter, x: float, y: float) -> None:
        painter.setFont(font)
        for text, left in zip(texts, lefts, strict=False):
            painter.drawText(QPointF(x + left, round(y)), text)

    return Box(lefts[-1], metrics.ascent(), metrics.descent(), draw)


def _prose(text: str, font: QFont, width: float) -> Box:
    """Wrapped plain text, on its first line's baseline."""
    option = QTextOption()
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
