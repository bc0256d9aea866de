"""The Evaluation tab: the headline first, then one section under another."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.views.evaluation.confusion import ConfusionSection
from dtree_gui.views.evaluation.details import (
    BuildsSection,
    ChartSection,
    ComparisonSection,
    ImportanceSection,
    StabilitySection,
    TableSection,
)
from dtree_gui.views.evaluation.headline import EvaluationSummary
from dtree_gui.views.evaluation.plan_row import PlanRow
from dtree_gui.views.evaluation.sizes import SizeSection
from dtree_gui.views.evaluation.warnings import Warnings
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    ScrollPage,
    column,
    placeholder,
    push_button,
)

_SECTION_GAP = 16


class EvaluationPane(ScrollPage):
    """Shows an evaluation, or why there is none. It never shows that of an earlier tree."""

    retry_requested = Signal()

    def __init__(self) -> None:
        super().__init__(translate("Evaluation", "Evaluation"))
        self.message = placeholder()
        self.message.setAlignment(Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignHCenter)
        self.retry = push_button(
            translate("Evaluation", "Evaluate"),
            translate("Evaluation", "Measure how well the tree does on new rows"),
            self.retry_requested.emit,
        )
        self.warnings = Warnings()
        self.summary = EvaluationSummary()
        self.test_on = PlanRow()
        self.sizes = SizeSection()
        self.confusion = ConfusionSection()
        self.table = TableSection()
        self.diagnostic = ChartSection(lines=14)
        self.importance = ImportanceSection()
        self.comparison = ComparisonSection()
        self.stability = StabilitySection()
        self.builds = BuildsSection()
        self._figures = (self.summary, self.confusion, self.table, self.diagnostic, self.importance)

        top = column(self.test_on, self.message, self.retry, self.warnings, self.summary)
        sections = (self.sizes, self.comparison, self.stability, self.builds, *self._figures[1:])
        layout = column(top, *sections, STRETCH, margin=MARGIN)
        layout.setSpacing(_SECTION_GAP)
        page = QWidget()
        page.setLayout(layout)
        self.setWidget(page)

    def show_message(self, text: str, *, can_retry: bool = False) -> None:
        """Say why there are no figures."""
        self.message.setText(text)
        self.message.setMinimumHeight(0)
        self.message.show()
        self.retry.setVisible(can_retry)
        for section in self._figures:
            _set_shown(section, False)

    def show_waiting(self) -> None:
        """Say what is to come, with nothing else in view for it to push down."""
        text = translate("Evaluation", "Still to come: how well the tree does on new rows…")
        self.show_message(text)
        self.message.setMinimumHeight(self.screen().size().height())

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
        self.sizes.agree_with(evaluation)
        self.importance.show_tree(evaluation.tree)
        if confusion:
            self.confusion.show_confusion(confusion)
            self.confusion.show_figures(evaluation)
        if outcomes:
            self.table.show_outcomes(outcomes)
        if diagnostic:
            self.diagnostic.show_diagnostic(diagnostic)
        contents = (evaluation, confusion, outcomes, diagnostic, evaluation.tree.used_features)
        for section, content in zip(self._figures, contents, strict=True):
            _set_shown(section, bool(content))


def _set_shown(widget: QWidget, shown: bool, *, keep_room: bool = False) -> None:
    policy = widget.sizePolicy()
    policy.setRetainSizeWhenHidden(keep_room)
    widget.setSizePolicy(policy)
    widget.setVisible(shown)
