"""A table's columns, one to a row, with the part that each plays."""

from typing import NamedTuple

from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject

from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.column_facts import not_numbers_note
from dtree_gui.core.table.table import Column, ColumnType, Table
from dtree_gui.models import roles
from dtree_gui.models.table_model import Index

_NO_PARENT = QModelIndex()


def type_name(column_type: ColumnType) -> str:
    return {
        ColumnType.DISCRETE: translate("Columns", "Discrete"),
        ColumnType.CONTINUOUS: translate("Columns", "Continuous"),
        ColumnType.DATE: translate("Columns", "Date"),
        ColumnType.ORDERED: translate("Columns", "Ordered"),
        ColumnType.COUNT: translate("Columns", "Count"),
        ColumnType.WEIGHT: translate("Columns", "Weight"),
        ColumnType.IGNORED: translate("Columns", "Ignored"),
    }[column_type]


class ColumnEntry(NamedTuple):
    """A column and its type, which is None for the label."""

    column: Column
    column_type: ColumnType | None

    @property
    def part(self) -> str:
        return type_name(self.column_type) if self.column_type else translate("Columns", "Label")

    @property
    def counts(self) -> str:
        """'3 values · 2 missing'."""
        facts = self.column.ready_facts
        if facts is None:
            return "…"
        if facts.distinct == 1:
            parts = [translate("Columns", "1 value")]
        else:
            parts = [translate("Columns", "{count:,} values").format(count=facts.distinct)]
        if facts.missing:
            parts.append(translate("Columns", "{count:,} missing").format(count=facts.missing))
        return " · ".join(parts)

    @property
    def note(self) -> str:
        """Why it is ignored, or which of its cells count as missing because they are text."""
        column = self.column
        if self.column_type is ColumnType.IGNORED:
            return str(column.ignored_because or "")
        if self.column_type is ColumnType.CONTINUOUS and column.ready_facts:
            return str(not_numbers_note(column.name, column.facts) or "")
        return ""


class ColumnsModel(QAbstractListModel):
    """Lists the columns whose names hold the text searched for."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._columns: list[Column] = []
        self.choices = Choices("", {})

    def show_columns(self, table: Table | None, search: str = "") -> None:
        wanted = search.strip().casefold()
        self.beginResetModel()
        self._columns = [c for c in table.columns if wanted in c.name.casefold()] if table else []
        self.endResetModel()

    def entry(self, row: int) -> ColumnEntry:
        column = self._columns[row]
        is_label = column.name == self.choices.label
        return ColumnEntry(column, None if is_label else self.choices.types.get(column.name))

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._columns)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        if role == roles.TEXT:
            return self._columns[index.row()].name
        if role == roles.SPOKEN:
            entry = self.entry(index.row())
            return f"{entry.column.name}, {entry.part}, {entry.counts}"
        return None
