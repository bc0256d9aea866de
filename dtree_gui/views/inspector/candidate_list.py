"""The candidates of a node, ranked, each with its four scores and a bar."""

from PySide6.QtCore import QEvent, QModelIndex, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QHelpEvent, QPainter, QPalette
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.score_text import short_score_text
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch, Standing
from dtree_gui.formats.plain_text import one_line
from dtree_gui.models.candidates_model import CandidatesModel, Index
from dtree_gui.views.widgets.controls import blend, column, describe, hint_label, row, tooltip

_MOST_ROWS_UNSCROLLED = 8
_ROWS_WHEN_SCROLLED = 6.5  # half a row shows that there are more
_PADDING = 5
_BAR_HEIGHT = 6
_SMALL = 0.85
_LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class CandidateList(QWidget):
    """A header over the list. Exactly one candidate is current."""

    chosen = Signal(object)  # the Candidate that the user went to

    def __init__(self) -> None:
        super().__init__()
        self.model = CandidatesModel(self)
        self.view = describe(
            QListView(),
            translate("Inspector", "Candidate features"),
            translate("Inspector", "Choose a feature to see its arithmetic"),
        )
        self.view.setModel(self.model)
        self.view.setItemDelegate(_CandidatePainter(self.model, self))
        self.view.setUniformItemSizes(True)
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.selectionModel().currentChanged.connect(self._announce)
        self._showing = False

        self._names = [hint_label() for _ in range(5)]
        for label in self._names:
            label.setFont(_font(self.font(), _SMALL))
            label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        for label in self._names[1:]:
            label.setFixedWidth(_figure_width(self.font()))
        self._names[0].setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        self._header = row(*self._names)
        self._header.setSpacing(0)
        self.setLayout(stack := column(self._header, self.view))
        stack.setSpacing(2)

    def show_search(self, search: SplitSearch | None) -> None:
        """List the candidates, with the foremost one current."""
        self._showing = True
        self.model.show_search(search)
        if search:
            scrolls = len(search.candidates) > _MOST_ROWS_UNSCROLLED
            rows = _ROWS_WHEN_SCROLLED if scrolls else len(search.candidates)
            self.view.setFixedHeight(int(rows * _row_height(self.font())))
            self._name_columns(search, scrolls)
            self.view.setCurrentIndex(self.model.index(search.candidates.index(search.foremost)))
        self._showing = False

    def _name_columns(self, search: SplitSearch, scrolls: bool) -> None:
        texts = _headings()
        if ranking.charges_gain(search):
            texts[1] = translate("Inspector", "Net gain")
        self._names[0].setText(translate("Inspector", "Feature"))
        tips = ranking.figure_names(search)
        for index, label in enumerate(self._names[1:]):
            label.setText(texts[index].replace(" ", "\n"))  # or neighbours read as one phrase
            label.setToolTip(tooltip(tips[index]))
            label.setFont(_font(self.font(), _SMALL, bold=index == ranking.deciding_figure(search)))
        scroll_bar = self.view.verticalScrollBar().sizeHint().width() if scrolls else 0
        self._header.setContentsMargins(_PADDING, 0, _PADDING + scroll_bar, 0)

    def _announce(self, current: QModelIndex) -> None:
        if current.isValid() and not self._showing:
            self.chosen.emit(self.model.candidate(current.row()))


class _CandidatePainter(QStyledItemDelegate):
    """The name and a remark on one line, and under them the bar and the figures."""

    def __init__(self, model: CandidatesModel, parent: QWidget) -> None:
        super().__init__(parent)
        self._model = model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, _row_height(option.font))

    def helpEvent(
        self, event: QHelpEvent, view: QAbstractItemView, option: QStyleOptionViewItem, index: Index
    ) -> bool:
        if event.type() != QEvent.Type.ToolTip or not index.isValid():
            return False
        QToolTip.showText(event.globalPos(), tooltip(self._model.description(index.row())), view)
        return True

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        search, candidate = self._model.search, self._model.candidate(index.row())
        assert search
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        _paint_ground(painter, option)
        area = option.rect.adjusted(_PADDING, 2, -_PADDING, -2)
        if figures := ranking.figures_of(search, candidate):
            lower = area.adjusted(0, area.height() // 2, 0, 0)
            area.setBottom(lower.top())
            _paint_bar(painter, option, lower, candidate, self._model.bar_share(index.row()))
            _paint_figures(
                painter, option, lower, candidate, figures, ranking.deciding_figure(search)
            )
        _paint_words(painter, option, area, candidate, ranking.title(search, candidate))
        painter.restore()


def _paint_ground(painter: QPainter, option: QStyleOptionViewItem) -> None:
    base, accent = option.palette.base().color(), _accent(option.palette)
    if option.state & QStyle.StateFlag.State_Selected:
        has_focus = option.state & QStyle.StateFlag.State_HasFocus
        painter.setPen(accent if has_focus else Qt.GlobalColor.transparent)
        painter.setBrush(blend(base, accent, 0.13))
        painter.drawRoundedRect(QRectF(option.rect).adjusted(0.5, 0.5, -0.5, -0.5), 4, 4)
    else:
        hairline = option.rect.adjusted(_PADDING, option.rect.height() - 1, -_PADDING, 0)
        painter.fillRect(hairline, option.palette.midlight())


def _paint_words(
    painter: QPainter, option: QStyleOptionViewItem, area: QRect, candidate: Candidate, title: str
) -> None:
    palette, remark = option.palette, f"{'✓ ' * candidate.wins}{ranking.remark(candidate)}"
    stands_out = candidate.wins or candidate.ties or candidate.made
    painter.setPen(palette.link().color() if stands_out else palette.placeholderText().color())
    painter.setFont(_font(option.font, _SMALL, bold=candidate.wins))
    painter.drawText(area, _RIGHT, remark)
    room = area.width() - painter.fontMetrics().horizontalAdvance(remark) - _PADDING
    painter.setPen(_ink(palette, candidate))
    painter.setFont(_font(option.font, bold=candidate.wins or candidate.made))
    title = painter.fontMetrics().elidedText(one_line(title), Qt.TextElideMode.ElideRight, room)
    painter.drawText(area, _LEFT, title)


def _paint_figures(
    painter: QPainter,
    option: QStyleOptionViewItem,
    area: QRect,
    candidate: Candidate,
    figures: ranking.Figures,
    deciding: int,
) -> None:
    palette, width = option.palette, _figure_width(option.font)
    for place, figure in enumerate(figures):
        decides = place == deciding
        painter.setPen(_ink(palette, candidate) if decides else palette.placeholderText().color())
        painter.setFont(_font(option.font, bold=decides and (candidate.wins or candidate.made)))
        cell = area.adjusted(0, 0, (place + 1 - len(figures)) * width, 0)
        painter.drawText(cell, _RIGHT, short_score_text(figure))


def _paint_bar(
    painter: QPainter, option: QStyleOptionViewItem, area: QRect, candidate: Candidate, share: float
) -> None:
    palette = option.palette
    colour = palette.mid().color()
    if candidate.standing <= Standing.RUNNING:
        strength = 1 if candidate.wins or candidate.ties else 0.55
        colour = blend(palette.base().color(), _accent(palette), strength)
    length = share * (area.width() - len(ranking.Figures._fields) * _figure_width(option.font))
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(colour)
    bar = QRectF(area.left(), area.center().y() - 2, length, _BAR_HEIGHT)
    painter.drawRoundedRect(bar, 2, 2)


def _ink(palette: QPalette, candidate: Candidate) -> QColor:
    competes = candidate.standing <= Standing.RUNNING or candidate.made
    return (palette.text() if competes else palette.placeholderText()).color()


def _accent(palette: QPalette) -> QColor:
    return palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)


def _font(base: QFont, scale: float = 1, *, bold: bool = False) -> QFont:
    font = QFont(base)
    font.setPointSizeF(base.pointSizeF() * scale)
    font.setBold(bold)
    return font


def _headings() -> list[str]:
    return [
        translate("Inspector", "Cond. entropy"),
        translate("Inspector", "Gain"),
        translate("Inspector", "Gain ratio"),
        translate("Inspector", "Gini index"),
    ]


def _figure_width(font: QFont) -> int:
    """Room for a score, and for the longest line of a heading with a gap before it."""
    heading = QFontMetrics(_font(font, _SMALL, bold=True))
    longest = max(heading.horizontalAdvance(line) for line in " ".join(_headings()).split())
    return max(QFontMetrics(font).horizontalAdvance("−0.000"), longest + 2) + _PADDING


def _row_height(font: QFont) -> int:
    return 2 * QFontMetrics(font).height() + 5
