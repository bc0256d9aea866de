"""The candidates of a node, ranked, each with its figures and a bar."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtCore import QEvent, QModelIndex, QPoint, QRect, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFontMetrics, QHelpEvent, QPainter, QPalette, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QFrame,
    QListView,
    QSizePolicy,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QToolTip,
    QWidget,
)

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.scorings import columns_of
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch, Standing
from dtree_gui.core.table.names import short_names
from dtree_gui.formats.plain_text import one_line
from dtree_gui.models.candidates_model import CandidatesModel
from dtree_gui.models.roles import Index
from dtree_gui.views.widgets.controls import (
    blend,
    column,
    describe,
    hint_label,
    restyled,
    row,
    tooltip,
)

_MAX_ROWS_UNSCROLLED = 8
_ROWS_WHEN_SCROLLED = 6.5  # half a row shows that there are more
_MAX_FIGURES = 4
_ROWS_MEASURED = 40
_PADDING = 5
_BAR_HEIGHT = 6
_SMALL = 0.85


class FigureColumn(NamedTuple):
    """One of a candidate's figures, as there is room to show it."""

    figure: int
    width: int
    decides: bool
    text: Callable[[float, int], str]


class CandidateList(QWidget):
    """A header over the list. Exactly one candidate is current."""

    chosen = Signal(object)  # the Candidate that the user went to

    def __init__(self) -> None:
        super().__init__()
        self.model = CandidatesModel(self)
        self.columns: list[FigureColumn] = []
        self.short_names: dict[str, str] = {}
        self.is_brief = False  # a line for each, with its deciding figure alone
        self.view = describe(
            QListView(),
            translate("Inspector", "Candidate features"),
            translate("Inspector", "Choose a feature to see its arithmetic"),
        )
        self.view.setModel(self.model)
        self.view.setItemDelegate(_CandidatePainter(self))
        self.view.setUniformItemSizes(True)
        self.view.setFrameShape(QFrame.Shape.NoFrame)
        self.view.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.view.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.view.selectionModel().currentChanged.connect(self._announce)
        self._showing = False

        self._title = hint_label(translate("Inspector", "Feature"), wrap=False)
        self._title.setAlignment(Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignBottom)
        self._names = [hint_label(wrap=False) for _ in range(_MAX_FIGURES)]
        for label in self._names:
            label.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        self._header = row(self._title, *self._names, spacing=0)
        self.setLayout(stack := column(self._header, self.view, spacing=2))
        stack.setSizeConstraint(stack.SizeConstraint.SetNoConstraint)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def show_search(
        self, search: SplitSearch | None, current: Candidate | None, digits: int
    ) -> None:
        self._showing = True
        self.model.show_search(search, digits)
        if search and current:
            self.short_names = short_names(each.name for each in search.tree.schema.features)
            self._arrange()
            self.view.setCurrentIndex(self.model.index(search.candidates.index(current)))
        self._showing = False

    def set_brief(self, is_brief: bool) -> None:
        self.is_brief = is_brief
        self._arrange()
        self.view.doItemsLayout()

    @property
    def figures_width(self) -> int:
        return sum(each.width for each in self.columns)

    @property
    def row_height(self) -> int:
        """Each line has room for a Chinese character, which fills the whole em."""
        metrics = self.fontMetrics()
        line = max(metrics.height(), metrics.horizontalAdvance("\N{EM DASH}") * 4 // 3)
        return line + 4 if self.is_brief else 2 * line + 7

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self.set_brief(self.is_brief)
        super().changeEvent(event)

    def _arrange(self) -> None:
        """Size the rows, and keep as many figures as fit: the deciding one always."""
        if (search := self.model.search) is None:
            return
        scrolls = len(search.candidates) > _MAX_ROWS_UNSCROLLED
        rows = _ROWS_WHEN_SCROLLED if scrolls else len(search.candidates)
        self.view.setFixedHeight(int(rows * self.row_height))
        scroll_bar = self.view.verticalScrollBar().sizeHint().width() if scrolls else 0
        self._header.setContentsMargins(_PADDING, 0, _PADDING + scroll_bar, 0)
        self._title.setFont(restyled(self.font(), _SMALL))

        room = self.width() - 2 * _PADDING - scroll_bar - self._title.sizeHint().width()
        self.columns = self._every_column(search)
        while len(self.columns) > 1 and (self.is_brief or self.figures_width > room):
            self.columns.remove(next(each for each in self.columns if not each.decides))
        figures = columns_of(search).figures
        for label in self._names[len(self.columns) :]:
            label.hide()
        for label, each in zip(self._names, self.columns, strict=False):
            # On one line, neighbours would read as one phrase.
            label.setText(str(figures[each.figure].heading).replace(" ", "\n"))
            label.setToolTip(tooltip(str(figures[each.figure].name)))
            label.setFont(restyled(self.font(), _SMALL, bold=each.decides))
            label.setFixedWidth(each.width)
            label.show()
        self.view.viewport().update()

    def _every_column(self, search: SplitSearch) -> list[FigureColumn]:
        figures, deciding, _ = columns_of(search)
        heading, text = (
            QFontMetrics(restyled(self.font(), each, bold=True)) for each in (_SMALL, 1)
        )
        widths = [
            max(map(heading.horizontalAdvance, str(each.heading).split())) for each in figures
        ]
        candidates = search.candidates
        for candidate in candidates[:_ROWS_MEASURED] + candidates[_ROWS_MEASURED:][-1:]:
            for index, value in enumerate(ranking.figures_of(search, candidate)):
                shown = figures[index].short_text(value, self.model.digits)
                widths[index] = max(widths[index], text.horizontalAdvance(shown))
        return [
            FigureColumn(index, widths[index] + 2 * _PADDING, figure is deciding, figure.short_text)
            for index, figure in enumerate(figures)
        ]

    def _announce(self, current: QModelIndex) -> None:
        if current.isValid() and not self._showing:
            self.chosen.emit(self.model.candidate(current.row()))


class _CandidatePainter(QStyledItemDelegate):
    """The name and a remark on one line, and under them the bar and the figures.

    Text is put on baselines, since a glyph from another font would shift an aligned line.
    """

    def __init__(self, owner: CandidateList) -> None:
        super().__init__(owner)
        self._owner, self._model = owner, owner.model

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        return QSize(0, self._owner.row_height)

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
        figures = ranking.figures_of(search, candidate)
        if figures and self._owner.is_brief:
            self._paint_figures(painter, option.palette, area, candidate, figures)
            area.adjust(0, 0, -self._owner.figures_width, 0)
        elif figures:
            lower = area.adjusted(0, area.height() // 2, 0, 0)
            area.setBottom(lower.top())
            self._paint_bar(painter, option.palette, lower, index.row())
            self._paint_figures(painter, option.palette, lower, candidate, figures)
        self._paint_words(painter, option.palette, area, search, candidate)
        painter.restore()

    def _paint_words(
        self,
        painter: QPainter,
        palette: QPalette,
        area: QRect,
        search: SplitSearch,
        candidate: Candidate,
    ) -> None:
        font, elide = self._owner.font(), Qt.TextElideMode.ElideRight
        painter.setPen((palette.link() if candidate.made else palette.placeholderText()).color())
        painter.setFont(restyled(font, _SMALL, bold=candidate.made))
        remark = f"{'✓ ' * candidate.made}{ranking.remark(search, candidate)}"
        remark = painter.fontMetrics().elidedText(remark, elide, area.width() * 3 // 5)
        left = self._write(painter, remark, area, area.right())
        painter.setPen(_ink(palette, candidate))
        painter.setFont(restyled(font, bold=candidate.made))
        name = search.name(candidate)
        short = self._owner.short_names.get(name, name)
        title = one_line(short + ranking.title(search, candidate).removeprefix(name))
        title = painter.fontMetrics().elidedText(title, elide, left - area.left() - _PADDING)
        self._write(painter, title, area)

    def _paint_figures(
        self,
        painter: QPainter,
        palette: QPalette,
        area: QRect,
        candidate: Candidate,
        figures: list[float],
    ) -> None:
        right = area.right()
        for figure, width, decides, text in reversed(self._owner.columns):
            painter.setPen(
                _ink(palette, candidate) if decides else palette.placeholderText().color()
            )
            painter.setFont(restyled(self._owner.font(), bold=decides and candidate.made))
            self._write(painter, text(figures[figure], self._model.digits), area, right)
            right -= width

    def _paint_bar(self, painter: QPainter, palette: QPalette, area: QRect, place: int) -> None:
        candidate, colour = self._model.candidate(place), palette.mid().color()
        if candidate.standing <= Standing.RUNNING:
            colour = blend(palette.base().color(), _accent(palette), 1 if candidate.made else 0.55)
        room = max(area.width() - _PADDING - self._owner.figures_width, 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(colour)
        length = self._model.bar_share(place) * room
        painter.drawRoundedRect(
            QRectF(area.left(), area.center().y() - 2, length, _BAR_HEIGHT), 2, 2
        )

    def _write(self, painter: QPainter, text: str, area: QRect, right: int | None = None) -> int:
        """Write at the area's left, or to end at `right`. Gives where the text begins."""
        left = (
            area.left() if right is None else right - painter.fontMetrics().horizontalAdvance(text)
        )
        baseline = area.center().y() + 1 + self._owner.fontMetrics().capHeight() // 2
        painter.drawText(QPoint(left, baseline), text)
        return left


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


def _ink(palette: QPalette, candidate: Candidate) -> QColor:
    competes = candidate.standing <= Standing.RUNNING or candidate.made
    return (palette.text() if competes else palette.placeholderText()).color()


def _accent(palette: QPalette) -> QColor:
    return palette.color(QPalette.ColorGroup.Active, QPalette.ColorRole.Highlight)
