"""A column's values with their counts, one to a row."""

from PySide6.QtCore import QAbstractTableModel, QObject, Qt, Signal

from dtree_gui.core.base.words import short_list, translate
from dtree_gui.core.table.value_groups import ValueGroups
from dtree_gui.models import roles
from dtree_gui.models.roles import NO_PARENT, Index

NAME, ROWS, MEMBERS = range(3)
_MAX_MEMBERS_SHOWN = 20


class ValuesModel(QAbstractTableModel):
    name_typed = Signal(object, str)  # the places that it is for, and the name

    def __init__(self, groups: ValueGroups, parent: QObject) -> None:
        super().__init__(parent)
        self.groups = groups

    def show_groups(self, groups: ValueGroups) -> None:
        self.beginResetModel()
        self.groups = groups
        self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.groups.groups)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else MEMBERS + 1

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = roles.TEXT
    ) -> object:
        if role != roles.TEXT or orientation is not Qt.Orientation.Horizontal:
            return None
        return (
            translate("Values", "Value"),
            translate("Values", "Rows"),
            translate("Values", "In the file"),
        )[section]

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        if role == roles.ALIGNMENT and index.column() == ROWS:
            return roles.RIGHT
        if role not in (roles.TEXT, roles.EDIT):
            return None
        name, members = group = self.groups.groups[index.row()]
        if index.column() != MEMBERS:
            return name if index.column() == NAME else f"{self.groups.rows(group):,}"
        return "" if members == (name,) else short_list(members, _MAX_MEMBERS_SHOWN)

    def setData(self, index: Index, value: object, role: int = roles.EDIT) -> bool:
        if value != self.groups.groups[index.row()].name:
            self.name_typed.emit({index.row()}, value)
        return True

    def flags(self, index: Index) -> Qt.ItemFlag:
        if not index.isValid():
            return Qt.ItemFlag.ItemIsDropEnabled
        flags = super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled
        return flags | Qt.ItemFlag.ItemIsEditable if index.column() == NAME else flags

    def supportedDropActions(self) -> Qt.DropAction:
        return Qt.DropAction.MoveAction
