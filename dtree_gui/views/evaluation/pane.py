"""The Evaluation tab: the headline first, then one section under another."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.models.state import SecondTable
from dtree_gui.views.evaluation.confusion import ConfusionSection
from dtree_gui.views.evaluation.details import (
    ChartSection,
    ComparisonSection,
    ImportanceSection,
    TableSection,
)
from dtree_gui.views.evaluation.headline import EvaluationSummary
from dtree_gui.views.evaluation.sizes import SizeSection
from dtree_gui.views.evaluation.warnings import Warnings
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    ElidedLabel,
    ScrollPage,
    action,
    column,
    placeholder,
    plain_label,
    push_button,
    row,
    tool_button,
    tooltip,
)

_SECTION_GAP = 16
_MAX_NOTES = 3


class EvaluationPane(ScrollPage):
    """Shows an evaluation, or why there is none. It never shows that of an earlier tree."""

    retry_requested = Signal()

    def __init__(self) -> None:
        super().__init__(translate("Evaluation", "Evaluation"))
        self.message = placeholder()
        self.retry = push_button(
            translate("Evaluation", "Evaluate"),
            translate("Evaluation", "Measure how well the tree does on new rows"),
            self.retry_requested.emit,
        )
        self.warnings = Warnings()
        self.summary = EvaluationSummary()
        self.test_file = _TestFileRow()
        self.sizes = SizeSection()
        self.confusion = ConfusionSection()
        self.table = TableSection()
        self.diagnostic = ChartSection(lines=14)
        self.importance = ImportanceSection()
        self.comparison = ComparisonSection()
        self._figures = (self.summary, self.confusion, self.table, self.diagnostic, self.importance)

        top = column(self.message, self.retry, self.warnings, self.summary, self.test_file)
        sections = (self.sizes, self.comparison, *self._figures[1:])
        layout = column(top, *sections, STRETCH, margin=MARGIN)
        layout.setSpacing(_SECTION_GAP)
        page = QWidget()
        page.setLayout(layout)
        self.setWidget(page)

    def show_message(self, text: str, *, can_retry: bool = False) -> None:
        """Say why there are no figures."""
        self.message.setText(text)
        self.message.show()
        self.retry.setVisible(can_retry)
        for section in self._figures:
            _set_shown(section, False)

    def blank_figures(self) -> None:
        """Hide the figures until new ones come, moving nothing that the user may be clicking."""
        for section in self._figures:
            if not section.isHidden():
                _set_shown(section, False, keep_room=True)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        self.message.hide()
        self.retry.hide()
        outcomes = evaluation.outcomes
        confusion, diagnostic = (
            (outcomes.confusion, outcomes.diagnostic()) if outcomes else (None, None)
        )
        self.summary.show_evaluation(evaluation)
        self.importance.show_tree(evaluation.tree)
        if confusion:
            self.confusion.show_confusion(confusion)
        if outcomes:
            self.table.show_outcomes(outcomes)
        if diagnostic:
            self.diagnostic.show_diagnostic(diagnostic)
        contents = (evaluation, confusion, outcomes, diagnostic, evaluation.tree.used_features)
        for section, content in zip(self._figures, contents, strict=True):
            _set_shown(section, bool(content))


class _TestFileRow(QWidget):
    """The test file's name, with the buttons that choose and clear it."""

    def __init__(self) -> None:
        super().__init__()
        self.choose = push_button(
            translate("Evaluation", "Test File…"),
            translate(
                "Evaluation", "Score the tree on a file of labelled rows that it has not seen"
            ),
        )
        self.name = ElidedLabel()
        self.match = push_button(
            translate("Evaluation", "Match…"),
            translate("Evaluation", "Match the columns or values that the file calls otherwise"),
        )
        self.clear = action(
            self,
            translate("Evaluation", "Clear the test file"),
            translate("Evaluation", "Stop using the test file"),
            icon_name="close",
        )
        self.notes = plain_label(wrap=True)
        self._clear_button = tool_button(self.clear)
        self.setLayout(
            column(row(self.choose, self.name, self._clear_button, STRETCH, self.match), self.notes)
        )

    def show_file(self, file: SecondTable | None, problem: str = "") -> None:
        """Name the file, if any, with its reading notes, or else why it cannot be used."""
        self.name.setText(file.name if file else "")
        self._clear_button.setVisible(file is not None)
        self.match.setVisible(file is not None and file.path is not None)
        notes = [str(note) for note in file.table.notes] if file else []
        if problem:
            notes = [translate("Evaluation", "The test file is not used."), problem]
        shown = notes[:_MAX_NOTES] + ["…"] * (len(notes) > _MAX_NOTES)
        self.notes.setText("\n".join(shown))
        self.notes.setToolTip(tooltip("\n".join(notes)) if shown != notes else "")
        self.notes.setVisible(bool(notes))


def _set_shown(widget: QWidget, shown: bool, *, keep_room: bool = False) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keep_room)
    widget.setSizePolicy(policy)
    widget.setVisible(shown)
