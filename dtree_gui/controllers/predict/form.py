"""Predicting one row, typed or selected in the table, and lighting its path."""

from collections.abc import Sequence

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.core.tree.routing import answered, trace
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.views.predict.dialog import PredictDialog
from dtree_gui.views.shell.main_window import MainWindow


class PredictController(QObject):
    """Runs the Predict dialog, and lights the path of its values or else of the selected row."""

    def __init__(self, window: MainWindow, context: Context) -> None:
        super().__init__(window)
        self._document, self._command = context.document, window.commands.predict
        self._row: Sequence[float] | None = None
        self.dialog = PredictDialog(window)
        commands = window.commands
        self.dialog.addActions(
            [commands.open, commands.save, commands.build, commands.export, commands.quit]
        )
        self.dialog.values_changed.connect(self._predict)
        self.dialog.row_wanted.connect(self._fill)
        self.dialog.finished.connect(self._predict)
        self._command.triggered.connect(self._open)
        self._document.replaced.connect(self.dialog.forget_values)
        self._document.tree_changed.connect(self._follow_tree)
        self._document.exercise_changed.connect(self._follow_tree)
        self._follow_tree()
        self._predict()

    def set_row(self, cells: Sequence[float] | None) -> None:
        """Take the row selected in the table, encoded for the present tree."""
        self._row = cells
        self.dialog.offer_row(cells is not None)
        self._fill()

    def _open(self) -> None:
        if tree := self._document.state.tree:
            was_open = self.dialog.isVisible()
            self.dialog.show_tree(tree)
            self.dialog.bring_up()
            if not was_open:
                self._fill()

    def _follow_tree(self) -> None:
        tree = self._document.state.revealed_tree
        self._command.setEnabled(tree is not None)
        self._row = None  # it was encoded for the old tree
        self.dialog.offer_row(False)
        if tree is None:
            self.dialog.hide()
            self._document.light_path_to(None)
        elif self.dialog.isVisible():
            self.dialog.show_tree(tree)
            self._predict()

    def _fill(self) -> None:
        if self._row is not None and self.dialog.isVisible():
            self.dialog.fill(self._row)
        self._predict()

    def _predict(self) -> None:
        tree, is_open = self._document.state.revealed_tree, self.dialog.isVisible()
        if tree is None or (is_open and tree is not self.dialog.tree):
            return
        row = self._row and self._row[: len(tree.schema.features)]
        cells = self.dialog.cells() if is_open else row
        unanswered = self.dialog.unanswered if is_open else ()
        steps = None if cells is None else answered(tree, trace(tree, cells), unanswered)
        reached = None if steps is None else steps[-1].child if steps else ROOT
        if is_open:
            self.dialog.result_view.show_path(tree, steps)
            self.dialog.mark_question(reached)
        self._document.light_path_to(reached)
