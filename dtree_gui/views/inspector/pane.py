"""The Node tab: the replay above, the node and its working, and steering below."""

import re

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QPalette, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QWidget

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.detail import Detail
from dtree_gui.core.explanation.node_summary import Summary
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.views.inspector.candidate_list import CandidateList
from dtree_gui.views.inspector.class_counts import ClassCounts
from dtree_gui.views.inspector.steer_bar import SteerBar
from dtree_gui.views.inspector.step_bar import StepBar
from dtree_gui.views.inspector.threshold_plot import ThresholdPlot
from dtree_gui.views.inspector.working_view import WorkingView
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    ElidedLabel,
    column,
    heading,
    hint_label,
    plain_label,
    push_button,
    row,
    tool_button,
)

_LONG_WORD = re.compile(r"[!-~]{30,}")


class InspectorPane(QWidget):
    detail_requested = Signal(object, object)  # a Candidate, and a threshold or None
    shown = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._search: SplitSearch | None = None
        self._candidate: Candidate | None = None
        self.steps, self.steering = StepBar(), SteerBar()
        self.rule = _wrapping(heading(scale=1.08))
        self.size_line = hint_label()
        self.classes = ClassCounts()
        self.outcome = _wrapping(plain_label())
        self.verdict = _wrapping(plain_label())
        self.remarks = _wrapping(hint_label())
        self.status = _wrapping(hint_label())
        self.retry = push_button(
            translate("Inspector", "Try Again"), translate("Inspector", "Work this node out again")
        )
        self.candidates = CandidateList()
        self.accuracy = _wrapping(plain_label())
        self._detail = self._make_detail()
        self._scroll = self._make_page()

        self._body = QWidget()
        foot = column(self.accuracy, self.steering, margin=MARGIN - 2)
        self._body.setLayout(stack := column(self.steps, _rule(), self._scroll, _rule(), foot))
        stack.setSpacing(0)
        self.setLayout(column(self._body))
        self.setFocusProxy(self._scroll)

        self.candidates.chosen.connect(self._choose)
        self.plot.picked.connect(self._pick_threshold)
        self.steering.field.textEdited.connect(self._try_threshold)
        self.show_accuracy("")
        self.show_nothing()

    def show_nothing(self) -> None:
        self.show_search(None)
        self._body.hide()

    def show_summary(self, summary: Summary) -> None:
        """Begin on a node, with what the tree alone says of it."""
        self._body.show()
        _say(self.rule, summary.rule)
        self.size_line.setText(summary.size)
        self.classes.show_classes(summary.classes)
        _say(self.outcome, sentences_text(summary.outcome))
        _say(self.remarks, sentences_text(summary.remarks))
        self._scroll.verticalScrollBar().setValue(0)

    def show_search(
        self, search: SplitSearch | None, status: str = "", *, retry: bool = False
    ) -> None:
        """Rank the node's candidates, or say in `status` why there are none to see."""
        self._search = search
        _say(self.status, status)
        self.retry.setVisible(retry)
        _say(self.verdict, sentences_text(ranking.verdict(search)) if search else "")
        self.candidates.show_search(search)
        self.candidates.setVisible(search is not None)
        self._detail.setVisible(search is not None)
        self._offer(search.foremost if search else None)

    def show_detail(self, detail: Detail) -> None:
        """Show the working of the candidate last chosen."""
        self.title.setText(detail.title)
        self.working.show_blocks(detail.blocks)
        self.plot.setVisible(detail.scan is not None)
        self.plot.show_scan(detail.scan, detail.threshold)

    def show_accuracy(self, text: str) -> None:
        """Say how the whole tree does on held-out rows, next to the controls that change that."""
        _say(self.accuracy, text)

    def showEvent(self, event: QShowEvent) -> None:
        self.shown.emit()

    def _make_detail(self) -> QWidget:
        self.title = ElidedLabel()
        self.title.setFont(heading().font())
        self.working = WorkingView()
        self.plot = ThresholdPlot()
        detail = QWidget()
        top = row(self.title, STRETCH, tool_button(self.working.copy_action))
        detail.setLayout(stack := column(_rule(), top, self.plot, self.working))
        stack.setSpacing(2)
        return detail

    def _make_page(self) -> QScrollArea:
        identity = column(self.rule, self.size_line, self.classes)
        identity.setSpacing(3)
        said = self.outcome, self.verdict, self.status, row(self.retry, STRETCH)
        page = QWidget()
        page.setLayout(
            column(
                identity, *said, self.candidates, self._detail, self.remarks, STRETCH, margin=MARGIN
            )
        )
        page.setBackgroundRole(QPalette.ColorRole.Base)
        scroll = QScrollArea(widgetResizable=True)
        scroll.setAccessibleName(translate("Inspector", "The selected node"))
        scroll.setFrameShape(QFrame.Shape.NoFrame)
        scroll.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        # A bar that came and went would shift the figures from one node to the next.
        scroll.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        scroll.setWidget(page)
        return scroll

    def _offer(self, candidate: Candidate | None) -> None:
        self._candidate = candidate
        self.plot.show_scan(None, None)
        features = self._search.tree.schema.features if self._search else ()
        self.steering.offer(candidate, features[candidate.feature] if candidate else None)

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


def _wrapping(label: QLabel) -> QLabel:
    """Let a label wrap and be copied from, and keep a long word from widening the pane."""
    label.setWordWrap(True)
    label.setMinimumWidth(1)
    label.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
    return label


def _say(label: QLabel, text: str) -> None:
    # A label breaks only between words, so a long name is given places to break.
    label.setText(_LONG_WORD.sub(lambda word: "\N{ZERO WIDTH SPACE}".join(word[0]), text))
    label.setVisible(bool(text))


def _rule() -> QFrame:
    line = QFrame(frameShape=QFrame.Shape.HLine)
    line.setForegroundRole(QPalette.ColorRole.Mid)
    line.setFixedHeight(1)
    return line
