"""The window's own commands. Controllers connect them and keep them enabled or not."""

from PySide6.QtCore import QObject
from PySide6.QtGui import QAction, QKeySequence

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import action

_Key = QKeySequence.StandardKey


class Commands(QObject):
    """One action for each command, shared by menus, toolbar and buttons."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._add_opening()
        self._add_saving()
        self._add_editing()
        self._add_tree()
        self._add_help()

    def _add_opening(self) -> None:
        self.new_table = action(
            self,
            translate("Commands", "&New Table"),
            translate("Commands", "Type a table in"),
            "Ctrl+N",
            "table",
        )
        self.open = action(
            self,
            translate("Commands", "&Open…"),
            translate("Commands", "Open a table, a project or a model"),
            "Ctrl+O",
            "open",
        )
        self.paste = action(
            self,
            translate("Commands", "&Paste Table"),
            translate("Commands", "Open the cells copied from a spreadsheet"),
            _Key.Paste,
            "paste",
        )
        self.reload = action(
            self,
            translate("Commands", "Re&load"),
            translate("Commands", "Read the file again, keeping your edits and column choices"),
            "Ctrl+R",
            "reload",
        )
        self.reload.setShortcuts([QKeySequence("Ctrl+R"), QKeySequence("F5")])
        self.change_reading = action(
            self,
            translate("Commands", "Change &How It Is Read…"),
            translate("Commands", "Set the encoding, delimiter, header row or sheet"),
        )
        self.use_another_file = action(
            self,
            translate("Commands", "&Use Another File…"),
            translate("Commands", "Move this set-up to another file, such as next month's"),
        )
        self.close = action(
            self,
            translate("Commands", "&Close"),
            translate("Commands", "Close this table and its tree"),
            "Ctrl+W",
        )
        self.quit = action(
            self, translate("Commands", "&Quit"), translate("Commands", "Leave dtree-gui"), "Ctrl+Q"
        )
        self.quit.setMenuRole(QAction.MenuRole.QuitRole)

    def _add_saving(self) -> None:
        self.save = action(
            self,
            translate("Commands", "&Save"),
            translate("Commands", "Save the table, the choices and the tree as a project"),
            "Ctrl+S",
            "save",
        )
        self.save_as = action(
            self,
            translate("Commands", "Save &As…"),
            translate("Commands", "Save the project under another name"),
            "Ctrl+Shift+S",
        )
        self.export = action(
            self,
            translate("Commands", "&Export…"),
            translate("Commands", "Write the tree as a picture, a report, rules or code"),
            "Ctrl+E",
            "export",
        )
        self.export_model = action(
            self,
            translate("Commands", "Export &Model…"),
            translate("Commands", "Write the tree without any rows, to view and predict with"),
        )

    def _add_editing(self) -> None:
        self.undo = action(
            self,
            translate("Commands", "&Undo"),
            translate("Commands", "Take back the last change to the table or the tree"),
            _Key.Undo,
            "undo",
        )
        self.redo = action(
            self,
            translate("Commands", "&Redo"),
            translate("Commands", "Make the undone change again"),
            "Ctrl+Shift+Z",
            "redo",
        )
        self.redo.setShortcuts([QKeySequence("Ctrl+Shift+Z"), QKeySequence("Ctrl+Y")])
        self.copy_text = action(
            self,
            translate("Commands", "Copy Tree as &Text"),
            translate("Commands", "Copy the whole tree as indented text"),
        )

    def _add_tree(self) -> None:
        self.build = action(
            self,
            translate("Commands", "&Build"),
            translate("Commands", "Grow a tree from the table"),
            "Ctrl+B",
            "build",
        )
        self.predict = action(
            self,
            translate("Commands", "&Predict…"),
            translate("Commands", "Enter one row's values, and see its class and its path"),
            "Ctrl+P",
            "predict",
        )
        cancel = translate("Commands", "Cancel"), translate("Commands", "Stop the work in progress")
        self.cancel = action(self, *cancel, "Esc", waits=False)
        # The status bar's, which stops background work too.
        self.cancel_shown = action(self, *cancel, waits=False)

    def _add_help(self) -> None:
        self.help = action(
            self,
            translate("Commands", "&Manual"),
            translate("Commands", "Read about the part that you are using"),
            "F1",
            "help",
        )
        self.about = action(
            self,
            translate("Commands", "&About dtree-gui"),
            translate("Commands", "Versions, licences and credits"),
        )
        self.about.setMenuRole(QAction.MenuRole.AboutRole)
