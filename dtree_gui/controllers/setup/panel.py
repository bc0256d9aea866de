"""The side panel: column choices, settings and the validation file."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.reading.table_reader import read_second_table
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.encoding import training_set
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import METHODS
from dtree_gui.models.status import default_method_note, label_note
from dtree_gui.views.setup.panel import SetupPanel

VALIDATION_JOB = "validation file"
FACTS_JOB = "column facts"


class SetupController(QObject):
    def __init__(self, panel: SetupPanel, context: Context) -> None:
        super().__init__(panel)
        self._panel, self._context = panel, context
        document = context.document
        panel.label_chosen.connect(document.set_label)
        panel.columns.types_chosen.connect(document.set_types)
        panel.settings.method_chosen.connect(document.set_method)
        panel.settings.settings_edited.connect(document.set_settings)
        panel.settings.validation_file_requested.connect(self._prepare_validation)
        panel.settings.validation_file_dropped.connect(self._drop_validation)
        document.table_changed.connect(self._show_table)
        document.choices_changed.connect(self._show_choices)
        document.settings_changed.connect(self._show_settings)
        self._show_table()
        self._show_settings()

    def _show_table(self) -> None:
        table, jobs = self._context.document.state.table, self._context.jobs
        self._panel.show_table(table)
        self._show_choices()
        jobs.cancel(FACTS_JOB)
        if table and not all(column.ready_facts for column in table.columns):
            count = partial(_count_facts, table)
            jobs.run_in_background(FACTS_JOB, "", count, lambda _: self._show_choices())

    def _show_choices(self) -> None:
        if recipe := self._context.document.state.recipe:
            label = recipe.table.column(recipe.choices.label)
            self._panel.show_choices(recipe.choices, label_note(label))

    def _show_settings(self) -> None:
        state = self._context.document.state
        method = state.settings.method
        note = str(METHODS[method].purpose) if state.method_chosen else default_method_note(method)
        file_name = state.validation.name if state.validation else None
        self._panel.settings.show_settings(state.settings, note, file_name)

    def _prepare_validation(self) -> None:
        """Work out the columns' types first, since the file is read by them."""
        recipe = self._context.document.state.recipe
        if recipe is None:
            return

        def schema(progress: Progress) -> Schema:
            choices = replace(recipe.choices, label_confirmed=True)
            return training_set(recipe.table, choices, progress).schema

        title = translate("Setup", "Reading the columns…")
        self._context.jobs.run(VALIDATION_JOB, title, schema, self._choose_validation)

    def _choose_validation(self, schema: Schema) -> None:
        title, done = translate("Setup", "Validation File"), self._context.document.set_validation
        read_second_table(self._context, title, schema, done, VALIDATION_JOB)

    def _drop_validation(self) -> None:
        self._context.jobs.cancel(VALIDATION_JOB)
        self._context.document.set_validation(None)


def _count_facts(table: Table, progress: Progress) -> None:
    """The counts and distributions of long columns, which opening the table does not wait for."""
    for index, column in enumerate(table.columns):
        progress(index / len(table.columns))
        _ = column.facts
