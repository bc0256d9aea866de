"""Keeps a tab's warnings true, and ignores or keeps the columns that may give the label away."""

from collections.abc import Callable

from PySide6.QtCore import QObject

from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.leaks import Sign
from dtree_gui.core.table.table import ColumnType
from dtree_gui.models.document import Document
from dtree_gui.views.evaluation.warnings import Warnings


class WarningsController(QObject):
    """Shows the warnings of the document's evaluation, and acts on them."""

    def __init__(self, warnings: Warnings, document: Document, build: Callable[[], None]) -> None:
        super().__init__(warnings)
        self._warnings, self._document, self._build = warnings, document, build
        document.evaluation_changed.connect(self._follow)
        document.choices_changed.connect(self._follow)
        warnings.ignore.clicked.connect(self._ignore)
        warnings.keep.clicked.connect(self._keep)
        self._follow()

    def _leaks(self) -> dict[str, Sign]:
        """The columns that give the present label away and are still in the table."""
        evaluation, choices = self._document.state.evaluation, self._document.state.choices
        if not (evaluation and choices) or choices.label != evaluation.tree.schema.label.name:
            return {}
        return {name: sign for name, sign in evaluation.leaks.items() if name in choices.types}

    def _follow(self) -> None:
        evaluation = self._document.state.evaluation
        warnings = wording.warnings(evaluation) if evaluation else []
        self._warnings.show_warnings(warnings, self._leaks().values())

    def _keep(self) -> None:
        self._document.mark_known_beforehand(self._leaks())

    def _ignore(self) -> None:
        self._document.set_types(self._leaks(), ColumnType.IGNORED)
        self._build()
