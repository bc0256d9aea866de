"""The confusion matrix, whose cells can be chosen to see their rows."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from PySide6.QtCore import QAbstractTableModel, Qt, Signal
from PySide6.QtGui import QColor, QResizeEvent
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.blocks import Grid
from dtree_gui.core.base.words import Phrase, phrase, rows_text, translate, weight_text
from dtree_gui.core.evaluation.outcomes import Confusion
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.formats.documents.evaluation_text import confusion_table, focus_table, mistakes_table
from dtree_gui.models import roles
from dtree_gui.models.roles import Index
from dtree_gui.views.evaluation.parts import (
    CELL_PADDING,
    FigureTable,
    FittedTable,
    Section,
)
from dtree_gui.views.widgets.controls import MARGIN, hint_label, tooltip

# Past this many classes the matrix no longer fits, so its largest errors are listed too.
_MAX_CLASSES_AT_A_GLANCE = 6
_MISTAKES_LISTED = 8
_NAMES_SHARE = 0.36  # of the width, at most
_RIGHT, _WRONG = "#0072b2", "#d55e00"


def cell_name(names: Sequence[str], actual: int, predicted: int) -> Phrase:
    """A description of the rows that a cell of the confusion matrix counts."""
    return phrase(
        "Evaluation",
        "Really “{actual}”, predicted “{predicted}”",
        actual=names[actual],
        predicted=names[predicted],
    )


class ConfusionSection(Section):
    """The matrix, its largest errors if it has many classes, and the focus class's figures."""

    cell_chosen = Signal(int, int)  # actual, predicted

    def __init__(self) -> None:
        title = translate("Evaluation", "Confusion matrix")
        self.matrix = _Matrix(title)
        self.mistakes = FigureTable(
            translate("Evaluation", "Commonest mistakes"),
            translate("Evaluation", "The commonest mistakes. Click one to see its rows."),
        )
        hint = translate(
            "Evaluation",
            "Actual classes run down, predicted across. Click a count to see its rows.",
        )
        self._listed = Section(self.mistakes.accessibleName(), self.mistakes)
        self._listed.setContentsMargins(0, MARGIN, 0, 0)
        meanings = translate(
            "Evaluation",
            "Sensitivity is the share of the class that is caught, and specificity the share of "
            "the rest that is cleared. PPV and NPV are the shares right among the rows predicted "
            "to have it, and not to. Risk is the share of all rows predicted wrong.",
        )
        self.figures = FigureTable(translate("Evaluation", "Figures of the focus class"), meanings)
        self._focused = Section("", self.figures, hint_label(meanings), copy=self.figures.copy)
        self._focused.setContentsMargins(0, MARGIN, 0, 0)
        parts = hint_label(hint), self.matrix, self._listed, self._focused
        super().__init__(title, *parts, copy=self.matrix.copy)
        self._mistaken_cells: list[tuple[int, int]] = []
        self.matrix.selectionModel().selectionChanged.connect(self._choose_cell)
        self.mistakes.row_selected.connect(self._choose_mistake)

    def show_confusion(self, confusion: Confusion) -> None:
        self.matrix.show_confusion(confusion)
        self._mistaken_cells = confusion.commonest_mistakes(_MISTAKES_LISTED)
        self.mistakes.show_table(mistakes_table(confusion, _MISTAKES_LISTED))
        is_large = confusion.counts.shape[1] > _MAX_CLASSES_AT_A_GLANCE
        self._listed.setVisible(is_large and bool(self._mistaken_cells))

    def show_figures(self, evaluation: Evaluation) -> None:
        grid = focus_table(evaluation)
        self._focused.title.setText(grid.title)
        self._focused.setVisible(bool(grid.rows))
        self.figures.show_table(replace(grid, rows=list(_stacked(grid))))

    def clear_choice(self) -> None:
        self.matrix.clearSelection()
        self.mistakes.clearSelection()

    def _choose_cell(self) -> None:
        if selected := self.matrix.selectedIndexes():
            cell = selected[0].row(), selected[0].column()
            if cell not in [
                self._mistaken_cells[at.row()] for at in self.mistakes.selectedIndexes()
            ]:
                self.mistakes.clearSelection()
            self.cell_chosen.emit(*cell)

    def _choose_mistake(self, position: int) -> None:
        self.matrix.setCurrentIndex(self.matrix.model().index(*self._mistaken_cells[position]))


def _stacked(grid: Grid) -> Iterator[tuple[str, ...]]:
    """The rows with each bracketed range on a line under its figure, to fit the narrow tab."""
    for name, *cells in grid.rows:
        figures, _, ranges = zip(*(cell.partition(" ") for cell in cells), strict=True)
        yield (name, *figures)
        if any(ranges):
            yield ("", *ranges)


class _Matrix(FittedTable):
    def __init__(self, name: str) -> None:
        super().__init__(name, translate("Evaluation", "Rows by actual and predicted class"))
        self._model = _MatrixModel(self)
        self.setModel(self._model)
        self.setHorizontalScrollMode(FittedTable.ScrollMode.ScrollPerPixel)
        self._widest_name = self._widest_count = 0

    def show_confusion(self, confusion: Confusion) -> None:
        self._model.show_confusion(confusion)
        self.fit()

    def grid(self) -> Grid:
        return confusion_table(self._model.confusion)

    def fit(self) -> None:
        if not self._model.columnCount():
            return
        confusion, width_of = self._model.confusion, self.fontMetrics().horizontalAdvance
        self._widest_name = max(map(width_of, confusion.names)) + CELL_PADDING
        texts = [weight_text(max(confusion.counts.max(), len(confusion.names), 10))]
        if confusion.costs is not None:
            dearest = int((confusion.counts * confusion.costs).argmax())
            texts.append(confusion.cell_text(*divmod(dearest, confusion.counts.shape[1])))
        self._widest_count = max(map(width_of, texts)) + 10
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._share_width()

    def _share_width(self) -> None:
        """Share out the width. Where names do not fit over the columns, number the classes."""
        class_count = self._model.columnCount()
        if not class_count:
            return
        width = self.width() - 2 * self.frameWidth()
        if self.verticalScrollBar().maximum():
            width -= self.verticalScrollBar().sizeHint().width()
        max_for_names = round(width * _NAMES_SHARE)
        room = (width - min(self._widest_name, max_for_names)) // class_count
        is_numbered = max(room, self._widest_count) + 6 < self._widest_name and class_count > 3
        self._model.number_classes(is_numbered)
        numbers = self.fontMetrics().horizontalAdvance(f"{class_count}  ") if is_numbered else 0
        names_width = min(self._widest_name + numbers, max_for_names)
        column_width = max((width - names_width) // class_count, self._widest_count)
        self.verticalHeader().setFixedWidth(max(names_width, width - column_width * class_count))
        self.horizontalHeader().setDefaultSectionSize(column_width)
        scrolls = names_width + column_width * class_count > width
        policy = Qt.ScrollBarPolicy
        self.setHorizontalScrollBarPolicy(
            policy.ScrollBarAlwaysOn if scrolls else policy.ScrollBarAlwaysOff
        )
        self.fit_height(scrolls_sideways=scrolls)


class _MatrixModel(QAbstractTableModel):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.confusion = Confusion(np.zeros((0, 0)), (), None)
        self._is_numbered = False

    def show_confusion(self, confusion: Confusion) -> None:
        self.beginResetModel()
        self.confusion = confusion
        self.endResetModel()

    def number_classes(self, is_numbered: bool) -> None:
        if is_numbered != self._is_numbered:
            self._is_numbered = is_numbered
            self.headerDataChanged.emit(Qt.Orientation.Horizontal, 0, self.columnCount() - 1)
            self.headerDataChanged.emit(Qt.Orientation.Vertical, 0, self.rowCount() - 1)

    def rowCount(self, parent: Index | None = None) -> int:
        return int(self.confusion.counts.shape[0])

    def columnCount(self, parent: Index | None = None) -> int:
        return int(self.confusion.counts.shape[1])

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        actual, predicted = index.row(), index.column()
        count = float(self.confusion.counts[actual, predicted])
        if role == roles.TEXT:
            is_shown = count or self.rowCount() <= _MAX_CLASSES_AT_A_GLANCE
            return self.confusion.cell_text(actual, predicted) if is_shown else ""
        if role == roles.ALIGNMENT:
            return Qt.AlignmentFlag.AlignCenter
        if role == roles.BACKGROUND and count:
            # Translucent, so that it suits a light theme and a dark one.
            tint = QColor(_RIGHT if actual == predicted else _WRONG)
            tint.setAlphaF(0.04 + 0.46 * (count / self.confusion.counts[actual].sum()) ** 0.5)
            return tint
        if role == roles.TOOLTIP:
            return tooltip(
                f"{cell_name(self.confusion.names, actual, predicted)}\n{rows_text(count)}"
            )
        return None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = roles.TEXT
    ) -> object:
        if role == roles.TOOLTIP:
            return tooltip(self.confusion.names[section])
        if role != roles.TEXT:
            return None
        name = " ".join(self.confusion.names[section].split())
        if not self._is_numbered:
            return name
        return (
            f"{section + 1}  {name}" if orientation is Qt.Orientation.Vertical else str(section + 1)
        )
