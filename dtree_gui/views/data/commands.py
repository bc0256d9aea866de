"""The Table menu's commands."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import action


class TableCommands(QObject):
    """All but the saving ones act on the selection in the grid."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._add_cells()
        self._add_rows()
        self._add_columns()
        self._add_saving()

    @property
    def groups(self) -> list[list[QAction]]:
        return [
            [self.cut, self.copy, self.paste, self.clear],
            [self.insert_rows, self.add_row, self.delete_rows],
            [self.leave_out, self.leave_out_where, self.tick],
            [self.new_column],
            [self.insert_column, self.add_column, self.rename_column, self.delete_columns],
            [self.describe_columns],
            [self.transpose],
        ]

    def _add_cells(self) -> None:
        """The grid takes their usual keys itself, since elsewhere those mean other things."""
        self.cut = action(
            self,
            translate("Editing", "Cu&t Cells"),
            translate("Editing", "Copy the selected cells, and empty them"),
        )
        self.copy = action(
            self,
            translate("Editing", "&Copy Cells"),
            translate("Editing", "Copy the selected cells; the whole table goes with its names"),
        )
        self.paste = action(
            self,
            translate("Editing", "&Paste Cells"),
            translate("Editing", "Paste from the selected cell on, adding rows and columns to fit"),
        )
        self.clear = action(
            self,
            translate("Editing", "Cl&ear Cells"),
            translate("Editing", "Empty the selected cells"),
        )

    def _add_rows(self) -> None:
        self.insert_rows = action(
            self,
            translate("Editing", "&Insert Rows Above"),
            translate("Editing", "Insert as many empty rows as are selected"),
        )
        self.add_row = action(
            self,
            translate("Editing", "&Add Row at End"),
            translate("Editing", "Add an empty row under the last"),
        )
        self.delete_rows = action(
            self,
            translate("Editing", "&Delete Rows"),
            translate("Editing", "Delete the selected rows. The opened file is not changed."),
        )
        self.leave_out = action(
            self,
            translate("Editing", "&Leave Rows Out"),
            translate("Editing", "Keep the selected rows in view, but out of the tree"),
            "Ctrl+L",
        )
        self.leave_out_where = action(
            self,
            translate("Editing", "Leave Out &Where…"),
            translate("Editing", "Leave out the rows that meet a condition"),
        )
        self.tick = action(
            self,
            translate("Editing", "Tick as &Validation Rows"),
            translate("Editing", "Prune and score the tree on the selected rows, not grow it"),
            "Ctrl+Shift+L",
        )
        self.leave_out.setCheckable(True)
        self.tick.setCheckable(True)

    def _add_columns(self) -> None:
        self.new_column = action(
            self,
            translate("Editing", "New Col&umn…"),
            translate("Editing", "Work out a date's part, a difference, bands, or yes and no"),
        )
        self.insert_column = action(
            self,
            translate("Editing", "Insert Column Be&fore"),
            translate("Editing", "Insert an empty column to the left"),
        )
        self.add_column = action(
            self,
            translate("Editing", "Add C&olumn at End"),
            translate("Editing", "Add an empty column after the last"),
        )
        self.rename_column = action(
            self,
            translate("Editing", "&Rename Column"),
            translate("Editing", "Type another name over this column's"),
        )
        self.delete_columns = action(
            self,
            translate("Editing", "Delete Colu&mns"),
            translate("Editing", "Delete the selected columns. The opened file is not changed."),
        )
        self.describe_columns = action(
            self,
            translate("Editing", "Descri&be Columns…"),
            translate(
                "Editing", "Give all the columns their names, value labels and missing codes"
            ),
        )
        self.transpose = action(
            self,
            translate("Editing", "Tra&nspose"),
            translate("Editing", "Turn a sideways table: its first column becomes the names"),
        )

    def _add_saving(self) -> None:
        self.save_table = action(
            self,
            translate("Editing", "Save Ta&ble As…"),
            translate("Editing", "Write the table with your edits as an Excel or CSV file"),
        )
        self.copy_shown = action(
            self,
            translate("Editing", "Copy These Rows"),
            translate("Editing", "Copy the rows shown, with all their columns and the names"),
        )
        self.save_shown = action(
            self,
            translate("Editing", "&Save These Rows…"),
            translate("Editing", "Write the rows shown, with all their columns, for Excel"),
            icon_name="save",
        )
