"""The lines of the Split dialog's tables: a feature's values, or a split's branches."""

from collections.abc import Sequence

from PySide6.QtCore import QAbstractTableModel, QObject, Qt

from dtree_gui.formats.plain_text import one_line
from dtree_gui.models import roles
from dtree_gui.models.roles import NO_PARENT, Index


class BranchesModel(QAbstractTableModel):
    """A name in the first column, and figures in the others."""

    def __init__(self, titles: Sequence[str], parent: QObject) -> None:
        super().__init__(parent)
        self._titles = titles
        self.lines: Sequence[Sequence[str]] = ()

    def show_lines(self, lines: Sequence[Sequence[str]]) -> None:
        """As many lines as before keep the selection."""
        if lines and len(lines) == len(self.lines):
            self.lines = lines
            last = self.index(len(lines) - 1, len(self._titles) - 1)
            self.dataChanged.emit(self.index(0, 0), last)
        else:
            self.beginResetModel()
            self.lines = lines
            self.endResetModel()

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self.lines)

    def columnCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._titles)

    def headerData(
        self, section: int, orientation: Qt.Orientation, role: int = roles.TEXT
    ) -> object:
        return self._cell(self._titles, section, role) if orientation is roles.HORIZONTAL else None

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        return self._cell(self.lines[index.row()], index.column(), role)

    @staticmethod
    def _cell(line: Sequence[str], column: int, role: int) -> object:
        if role == roles.ALIGNMENT:
            return roles.RIGHT if column else roles.LEFT
        return one_line(line[column]) if role == roles.TEXT else None
