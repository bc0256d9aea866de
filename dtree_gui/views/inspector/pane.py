"""The Node tab: the replay above, the node and its working, and steering below."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QFrame, QToolButton, QWidget

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.explanation.detail import Detail
from dtree_gui.core.explanation.node_summary import Summary
from dtree_gui.core.explanation.score_text import DECIMALS
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.views.inspector.candidate_list import CandidateList
from dtree_gui.views.inspector.class_counts import ClassCounts
from dtree_gui.views.inspector.labels import bold, paragraph, say
from dtree_gui.views.inspector.lesson_cards import DecisionCard, PracticeCard
from dtree_gui.views.inspector.steer_bar import SteerBar
from dtree_gui.views.inspector.step_bar import StepBar
from dtree_gui.views.inspector.threshold_plot import SpreadPlot, ThresholdPlot
from dtree_gui.views.inspector.working_view import WorkingView
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    ElidedLabel,
    ScrollPage,
    check_box,
    column,
    describe,
    holding,
    push_button,
    row,
    tool_button,
)


class InspectorPane(QWidget):
    detail_requested = Signal(object, object)  # a Candidate, and a threshold or None
    shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._search: SplitSearch | None = None
        self._candidate: Candidate | None = None
        self._threshold: float | None = None  # the one worked out
        self.steps, self.steering = StepBar(), SteerBar()
        self.rule, self.size_line = bold(paragraph()), paragraph(quiet=True)
        self.classes = ClassCounts()
        self.spread_line, self.spread = paragraph(), SpreadPlot()
        self.decision, self.practice = DecisionCard(), PracticeCard()
        self.outcome, self.verdict, self.accuracy = paragraph(), paragraph(), paragraph()
        self.remarks, self.status, self.pruning = (paragraph(quiet=True) for _ in range(3))
        self.retry = push_button(
            translate("Inspector", "Try Again"), translate("Inspector", "Work this node out again")
        )
        self.candidates = CandidateList()
        self._detail = self._make_detail()
        self.formulas = check_box(
            translate("Inspector", "Show the formulas"),
            translate("Inspector", "Work out the chosen split's score, step by step"),
        )
        self._is_plain = self._is_presenting = False
        self._arithmetic = ""
        self._scroll = self._make_page()

        self.foot = holding(column(self.accuracy, self.steering, margin=MARGIN - 2))
        parts = self.steps, _rule(), self._scroll, _rule(), self.foot
        self._body = holding(column(*parts, spacing=0))
        self.setLayout(column(self._body))
        self.setFocusProxy(self._scroll)

        self.candidates.chosen.connect(self._choose)
        self.plot.picked.connect(self._pick_threshold)
        self.steering.field.textEdited.connect(self._try_threshold)
        self.formulas.toggled.connect(self._fold_formulas)
        self.opener.toggled.connect(self._toggle_others)
        self.show_accuracy("")
        self.show_nothing()

    def show_nothing(self) -> None:
        self.show_status("")
        self._body.hide()

    def withdraw(self) -> None:
        """The candidates in view are another node's or tree's, so none can be acted on any more."""
        self._search = None
        self.steering.withdraw()

    def show_summary(self, summary: Summary) -> None:
        """Begin on a node, with what the tree alone says of it."""
        self._body.show()
        self._is_plain, self._arithmetic = summary.is_plain, summary.arithmetic
        say(self.rule, summary.rule)
        say(self.size_line, summary.size)
        self.classes.show_classes(summary.classes)
        say(self.spread_line, summary.spread)
        self.spread.show_spread(None)
        say(self.outcome, sentences_text(summary.outcome))
        say(self.remarks, sentences_text(summary.remarks))
        self._scroll.verticalScrollBar().setValue(0)

    def show_status(self, status: str, *, retry: bool = False) -> None:
        """Show no candidates, and say why."""
        self.show_search(None, None, DECIMALS, status)
        self.retry.setVisible(retry)

    def show_search(
        self,
        search: SplitSearch | None,
        current: Candidate | None,
        digits: int,
        note: str,
        verdict: str = "",
    ) -> None:
        """Rank the node's candidates."""
        self._search = search
        say(self.status, note)
        self.retry.hide()
        say(self.verdict, verdict)
        self.candidates.show_search(search, current, digits)
        self.candidates.setVisible(search is not None)
        self._fold_formulas()
        self._offer(current)

    def show_detail(self, detail: Detail) -> None:
        """Show the working of the candidate last chosen."""
        self._threshold = detail.threshold
        self.title.setText(detail.title)
        self.working.show_blocks(detail.lines)
        self.gist.show_blocks(detail.gist)
        self.plot.setVisible(detail.scan is not None)
        self.plot.show_scan(detail.scan, detail.threshold)
        others, is_open = detail.others, self.opener.isChecked()
        self.opener.setText(others.title if others else "")
        self.opener.setArrowType(Qt.ArrowType.DownArrow if is_open else Qt.ArrowType.RightArrow)
        self.opener.setVisible(others is not None)
        self.others.show_blocks(others.lines if others and is_open else [])
        self.others.setVisible(others is not None and is_open)

    def show_accuracy(self, text: str) -> None:
        """Say how the whole tree does on held-out rows, next to the controls that change that."""
        say(self.accuracy, text)

    def set_presenting(self, presenting: bool) -> None:
        """In large type, a brief ranking and then the score's formula are all that fits."""
        self.gist.setVisible(presenting)
        self._is_presenting = presenting
        self._fold_formulas()
        self.steps.set_brief(presenting)

    def showEvent(self, event: QShowEvent) -> None:
        self.shown.emit()

    def _make_detail(self) -> QWidget:
        self.title = bold(ElidedLabel())
        self.gist, self.working, self.others = WorkingView(), WorkingView(), WorkingView()
        self.gist.hide()
        self.plot = ThresholdPlot()
        self.opener = describe(
            QToolButton(autoRaise=True),
            translate("Inspector", "Every split on this feature"),
            translate("Inspector", "List each threshold or grouping with its score"),
        )
        self.opener.setCheckable(True)
        self.opener.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        copy = tool_button(self.working.copy_action)
        top, opener = row(self.title, STRETCH, copy), row(self.opener, STRETCH)
        parts = top, self.gist, self.plot, opener, self.others, self.working
        return holding(column(_rule(), *parts, spacing=2))

    def _make_page(self) -> ScrollPage:
        identity = column(
            self.rule, self.size_line, self.classes, self.spread_line, self.spread, spacing=3
        )
        lesson = self.decision, self.practice
        said = self.outcome, self.verdict, self.status, row(self.retry, STRETCH)
        worked = self.candidates, self.remarks, self.formulas, self.pruning, self._detail
        page = holding(column(identity, *lesson, *said, *worked, STRETCH, margin=MARGIN))
        page.setBackgroundRole(QPalette.ColorRole.Base)
        scroll = ScrollPage(translate("Inspector", "The selected node"))
        # A bar that came and went would shift the figures from one node to the next.
        scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        scroll.setWidget(page)
        return scroll

    def _fold_formulas(self) -> None:
        is_folded, has_search = self._is_plain and not self.formulas.isChecked(), bool(self._search)
        self.formulas.setVisible(self._is_plain and (has_search or bool(self._arithmetic)))
        self._detail.setVisible(has_search and not is_folded)
        self.candidates.set_brief(is_folded or self._is_presenting)
        say(self.pruning, "" if is_folded else self._arithmetic)

    def _toggle_others(self) -> None:
        """They are scored only while they are in sight."""
        if self._candidate:
            self.detail_requested.emit(self._candidate, self._threshold)

    def _offer(self, candidate: Candidate | None) -> None:
        self._candidate, self._threshold, search = candidate, None, self._search
        self.plot.show_scan(None, None)
        self.steering.offer(candidate, search.feature(candidate) if search and candidate else None)

    def _choose(self, candidate: Candidate) -> None:
        self._offer(candidate)
        self.detail_requested.emit(candidate, None)

    def _pick_threshold(self, threshold: float) -> None:
        field = self.steering.field
        if threshold != field.threshold:
            field.show_threshold(threshold)
            self._try_threshold()

    def _try_threshold(self) -> None:
        if self._candidate and self.steering.field.is_valid:
            self.detail_requested.emit(self._candidate, self.steering.field.threshold)


def _rule() -> QFrame:
    line = QFrame(frameShape=QFrame.Shape.HLine)
    line.setForegroundRole(QPalette.ColorRole.Mid)
    line.setFixedHeight(1)
    return line
