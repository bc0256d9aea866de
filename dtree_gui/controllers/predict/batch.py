"""Predicts a whole file with the document's tree, and saves the result."""

from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject
from PySide6.QtWidgets import QWidget

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.second_table import SecondReader
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.words import translate
from dtree_gui.formats.tables.predictions import Batch, batch_sheet, predict_table
from dtree_gui.models.batch_model import Selection, shown_rows
from dtree_gui.models.state import SecondTable
from dtree_gui.views.predict.batch_window import BatchWindow
from dtree_gui.views.widgets.controls import action

READING, PREDICTING, ARRANGING = "batch file", "batch", "batch rows"


class BatchController(QObject):
    """Owns the batch window. While that is open, its predictions follow the tree."""

    def __init__(self, window: QWidget, context: Context) -> None:
        super().__init__(window)
        self._context, self._document, self._jobs = context, context.document, context.jobs
        self._parent = window
        self._file: SecondTable | None = None
        self._lit_leaf: int | None = None
        self.predict_file = action(
            self,
            translate("Batch", "Predict a &File…"),
            translate("Batch", "Predict every row of another file"),
            "Ctrl+Shift+P",
            "batch",
        )
        self.window = BatchWindow(window)

        self.predict_file.triggered.connect(self._choose_file)
        self.window.choose.clicked.connect(self._choose_file)
        self.window.change_reading.triggered.connect(self._change_reading)
        self.window.match.clicked.connect(self._match)
        self.window.save.clicked.connect(self._save)
        self.window.cancel.triggered.connect(self._jobs.cancel_foremost)
        self.window.arrangement_changed.connect(self._arrange)
        self.window.row_selected.connect(self._light_path)
        self.window.finished.connect(self._let_go)
        self._jobs.status_changed.connect(self.window.status.show_job)
        self._document.replaced.connect(self.window.close)
        self._document.tree_changed.connect(self._follow_tree)
        self._document.exercise_changed.connect(self._follow_tree)
        self._let_go()
        self._follow_tree()

    def _reader(self, parent: QWidget) -> SecondReader:
        tree = self._document.state.tree
        assert tree is not None
        return SecondReader(
            self._context, parent, READING, tree.schema, self._predict, labelled=False
        )

    def _choose_file(self) -> None:
        if self._document.state.tree:
            self._reader(self._parent).choose(translate("Batch", "Predict a File"))

    def _change_reading(self) -> None:
        if self._file and self._document.state.tree:
            self._reader(self.window).change(self._file)

    def _match(self) -> None:
        if self._file and self._document.state.tree:
            self._reader(self.window).match(self._file)

    def _follow_tree(self) -> None:
        self.predict_file.setEnabled(self._document.state.revealed_tree is not None)
        if self._document.state.is_exercise:
            self.window.close()
        self._jobs.cancel(PREDICTING)
        if self._file is not None:
            self._show_message(translate("Batch", "Predicting…"))
            self._predict(self._file)

    def _predict(self, file: SecondTable) -> None:
        if fit := self._document.state.fit:
            self._jobs.run(
                PREDICTING,
                translate("Batch", "Predicting…"),
                partial(predict_table, fit.tree, file.table, training=fit.dataset),
                partial(self._show, file),
                partial(self._fail, file),
                self._stopped,
            )

    def _show(self, file: SecondTable, batch: Batch) -> None:
        is_new, self._file = file is not self._file, file
        self._jobs.cancel(ARRANGING)
        self.window.show_batch(file, batch)
        if is_new:
            self.window.show()
            self.window.activateWindow()
            self.window.view.setFocus()

    def _fail(self, file: SecondTable, error: DTreeError) -> None:
        if file is self._file:
            self._show_message(str(error))
            return
        # Columns may only seem absent, their names having been misread.
        remedy = translate("Batch", "Change How It Is Read…")
        if self._context.prompts.tell(translate("Batch", "Predict a File"), str(error), remedy):
            self._reader(self._parent).change(file)

    def _stopped(self) -> None:
        if self.window.model.batch is None:
            self.window.close()

    def _show_message(self, text: str) -> None:
        self._jobs.cancel(ARRANGING)
        self.window.show_message(self._file, text)

    def _arrange(self) -> None:
        if batch := self.window.model.batch:
            selection, sorting = self.window.arrangement
            if selection is Selection.ALL and sorting is None:
                self._jobs.cancel(ARRANGING)
                self.window.show_rows(None)
                return
            work = partial(shown_rows, batch, selection, sorting)
            self._jobs.run(ARRANGING, translate("Batch", "Sorting…"), work, self.window.show_rows)

    def _light_path(self) -> None:
        batch, row = self.window.model.batch, self.window.selected_row
        earlier = self._lit_leaf
        self._lit_leaf = None if batch is None or row is None else int(batch.leaf[row])
        if self._lit_leaf is not None or self._document.state.lit_node == earlier:
            self._document.light_path_to(self._lit_leaf)

    def _save(self) -> None:
        file, batch = self._file, self.window.model.batch
        if file is None or batch is None:
            return
        title, inputs = translate("Batch", "Save Predictions"), [file.path] if file.path else []
        stem = Path(file.name).stem + translate("Batch", "-predictions")
        context = replace(self._context, notify=self._notify_both_windows)
        context.save_table(title, stem, partial(batch_sheet, batch), inputs)

    def _notify_both_windows(self, text: str) -> None:
        self._context.notify(text)
        self.window.status.show_message(text)

    def _let_go(self) -> None:
        for kind in READING, PREDICTING:
            self._jobs.cancel(kind)
        self._file = None
        self._show_message("")
