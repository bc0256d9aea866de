"""A predicted table, or some of its rows in some order, for Qt's views."""

from enum import StrEnum

import numpy as np
from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QColor

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.rules import Rules
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.plain_text import one_line
from dtree_gui.formats.tables.predictions import Batch
from dtree_gui.models import roles
from dtree_gui.models.roles import NO_PARENT, Index
from dtree_gui.models.table_model import MAX_CHARACTERS_SHOWN, Sorting, TableModel, sorted_rows

# Past this many classes their probabilities follow the file's columns, which they would hide.
_MAX_CLASSES_IN_FRONT = 6
_TINT_ALPHA = 56


class Selection(StrEnum):
    """Which rows are shown."""

    ALL = "all"
    MET_UNKNOWN = "met-unknown"
    WRONG = "wrong"


class BatchModel(TableModel):
    """The file's table with the prediction put first, where it needs no scrolling to be seen."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.batch: Batch | None = None
        self.columns: list[int] = []  # what is shown, as indices into the batch's headers

    def show_batch(self, batch: Batch | None, rows: Ints | None = None) -> None:
        """Show `rows` of the batch in that order; None is all of them."""
        self.batch, self.columns = batch, _column_order(batch) if batch else []
        self.show_rows(batch.table if batch else None, rows)

    def text(self, shown_row: int, shown_column: int) -> str:
        """A cell in full."""
        assert self.batch is not None
        return self.batch.text(self.table_row(shown_row), self.columns[shown_column])

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.columns)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        batch, column = self.batch, self.columns[index.column()]
        if batch is None or column < batch.input_count:
            return super().data(self.createIndex(index.row(), column), role)
        if role == roles.TEXT:
            return one_line(self.text(index.row(), index.column())[:MAX_CHARACTERS_SHOWN])
        if role == roles.BACKGROUND and column == batch.input_count:
            tint = QColor(
                tint_colour(batch.tree.values[batch.leaf[self.table_row(index.row())]].tint)
            )
            tint.setAlpha(_TINT_ALPHA)
            return tint
        return _alignment(batch, column) if role == roles.ALIGNMENT else None

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = roles.TEXT
    ) -> object:
        if (
            orientation is not roles.HORIZONTAL
            or self.batch is None
            or section >= len(self.columns)
        ):
            return super().headerData(section, orientation, role)
        column = self.columns[section]
        if column < self.batch.input_count:
            return super().headerData(column, orientation, role)
        if role == roles.TEXT:
            return _title(self.batch, column)
        return _alignment(self.batch, column) if role == roles.ALIGNMENT else None


def shown_rows(
    batch: Batch, selection: Selection, sorting: Sorting | None, progress: Progress = no_progress
) -> Ints:
    """The selected rows, sorted by one of the batch's columns or else in file order."""
    marks = {Selection.MET_UNKNOWN: batch.met_unknown, Selection.WRONG: batch.wrong}.get(selection)
    rows = np.arange(batch.row_count) if marks is None else np.flatnonzero(marks)
    if sorting is None:
        return rows
    if sorting.column < batch.input_count:
        return sorted_rows(batch.table.columns[sorting.column], rows, sorting.descending, progress)
    tree, added = batch.tree, sorting.column - batch.input_count
    of_leaf: Ints | Floats
    if added == 0:
        of_leaf = np.unique(tree.values.outputs, return_inverse=True)[1]
    elif added <= len(tree.values.figure_names):
        of_leaf = tree.values.figures[:, added - 1]
    else:
        of_leaf = Rules(tree).position
    keys = of_leaf[batch.leaf[rows]]
    return rows[np.argsort(-keys if sorting.descending else keys, kind="stable")]


def _column_order(batch: Batch) -> list[int]:
    """The prediction, any true label or its sources, probabilities and the rule, then the rest."""
    inputs, rule = list(range(batch.input_count)), len(batch.headers) - 1
    probabilities = list(range(batch.input_count + 1, rule))
    front = [batch.input_count]
    if batch.labelled_count:
        sources = {each.name for each in batch.tree.schema.label.inputs}
        front += (place for place in inputs if batch.table.names[place] in sources)
        inputs = [place for place in inputs if place not in front]
    if len(probabilities) <= _MAX_CLASSES_IN_FRONT:
        return [*front, *probabilities, rule, *inputs]
    return [*front, rule, *inputs, *probabilities]


def _title(batch: Batch, column: int) -> str:
    if column == batch.input_count:
        return translate("Batch", "Prediction")
    if column == len(batch.headers) - 1:
        return translate("Batch", "Rule")
    return one_line(batch.tree.values.figure_titles[column - batch.input_count - 1])


def _alignment(batch: Batch, column: int) -> int:
    return roles.RIGHT if batch.input_count < column < len(batch.headers) - 1 else roles.LEFT
