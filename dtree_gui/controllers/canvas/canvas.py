"""Keeps the canvas and the document in step."""

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.core.learning.fit import Fit
from dtree_gui.views.canvas.pane import TreePane


class CanvasController(QObject):
    def __init__(self, pane: TreePane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._document = pane, context.document
        self._shown: Fit | None = None
        pane.node_selected.connect(self._document.select_node)
        pane.view_changed.connect(self._document.set_view)
        self._document.replaced.connect(self._forget)
        self._document.tree_changed.connect(self._show_tree)
        self._document.view_changed.connect(self._show_view)
        self._document.selection_changed.connect(self._show_selection)
        self._document.lit_path_changed.connect(self._show_lit_path)
        self._document.steps_changed.connect(self._show_steps)
        self._show_tree()

    def _forget(self) -> None:
        self._shown = None

    def _show_tree(self) -> None:
        state = self._document.state
        old, self._shown = self._shown, state.fit
        if old and state.fit and state.view and old.dataset is state.fit.dataset:
            self._pane.update_tree(state.fit.tree)
        else:
            self._pane.set_tree(state.tree, state.view)
        self._show_steps()
        self._show_lit_path()

    def _show_view(self) -> None:
        if view := self._document.state.view:
            self._pane.set_view(view)

    def _show_selection(self) -> None:
        self._pane.select(self._document.state.selected_node)

    def _show_lit_path(self) -> None:
        self._pane.light_path(self._document.state.lit_node)

    def _show_steps(self) -> None:
        self._pane.show_stage(self._document.state.stage)
        self._show_selection()
