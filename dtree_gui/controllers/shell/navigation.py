"""The commands that move about: among the panes, the tabs and the tree."""

from functools import partial

from PySide6.QtCore import QObject, Qt
from PySide6.QtGui import QAction, QKeySequence

from dtree_gui.core.base.words import translate
from dtree_gui.models.document import Document
from dtree_gui.views.shell.workspace import Workspace
from dtree_gui.views.widgets.controls import action


class NavigationController(QObject):
    def __init__(self, workspace: Workspace, document: Document) -> None:
        super().__init__(workspace)
        self._workspace, self._document = workspace, document
        tools = workspace.tree.toolbar
        tools.fit.setShortcut("Ctrl+0")
        tools.zoom_in.setShortcuts([QKeySequence("Ctrl++"), QKeySequence("Ctrl+=")])
        tools.zoom_out.setShortcut("Ctrl+-")
        search = action(
            self,
            translate("Commands", "&Find in Tree"),
            translate("Commands", "Mark the nodes of a feature or class"),
            "Ctrl+F",
            "search",
        )
        search.triggered.connect(workspace.tree.focus_search)
        self.zooming = [tools.fit, tools.zoom_in, tools.zoom_out]
        self.arranging = [tools.unfold_all, tools.focus, tools.sideways, tools.minimap, search]
        self.tabs = [self._tab_command(index) for index in range(workspace.tabs.count())]
        self.next_pane = action(
            self,
            translate("Commands", "Next &Pane"),
            translate("Commands", "Move the keyboard to the next part of the window"),
            "F6",
        )
        self.next_pane.triggered.connect(workspace.focus_next_pane)
        self._needing_tree = [*self.zooming, tools.sideways, tools.minimap, *self.tabs]
        self._search = search
        document.tree_changed.connect(self._enable)
        document.steps_changed.connect(self._enable)
        self._enable()

    def _tab_command(self, index: int) -> QAction:
        tabs = self._workspace.tabs
        command = action(self, tabs.tabText(index), "", f"Ctrl+{index + 1}")
        command.setToolTip(tabs.tabToolTip(index))
        command.triggered.connect(partial(self._show_tab, index))
        return command

    def _show_tab(self, index: int) -> None:
        self._workspace.show_tab(index)
        self._workspace.tabs.setFocus(Qt.FocusReason.ShortcutFocusReason)

    def _enable(self) -> None:
        has_tree = self._document.state.fit is not None
        for command in self._needing_tree:
            command.setEnabled(has_tree)
        is_exercise = self._document.state.is_exercise
        self._search.setEnabled(has_tree and not is_exercise)
        for index, command in enumerate(self.tabs[1:], 1):  # they would give the answers away
            command.setEnabled(has_tree and not is_exercise)
            self._workspace.tabs.setTabVisible(index, not is_exercise)
        if not has_tree:  # with a tree, the pane enables these two as they apply
            self._workspace.tree.toolbar.unfold_all.setEnabled(False)
            self._workspace.tree.toolbar.focus.setEnabled(False)
