"""The Node tab: the replay above, the node and its working, and steering below."""

import re
from collections.abc import Sequence

from PySide6.QtCore import QEvent, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPalette, QShowEvent
from PySide6.QtWidgets import QFrame, QLabel, QScrollArea, QSizePolicy, QWidget

from dtree_gui.core.base.words import list_text, sentences_text, translate, weight_text
from dtree_gui.core.explanation import ranking
from dtree_gui.core.explanation.detail import Detail
from dtree_gui.core.explanation.node_summary import Summary
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.core.tree.target import Part
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.inspector.candidate_list import CandidateList
from dtree_gui.views.inspector.steer_bar import SteerBar, StepBar
from dtree_gui.views.inspector.threshold_plot import ThresholdPlot
from dtree_gui.views.inspector.working_view import WorkingView
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    ElidedLabel,
    column,
    describe,
    heading,
    hint_label,
    plain_label,
    push_button,
    row,
    tool_button,
)

MOST_CLASSES_NAMED = 30
MOST_CLASSES_IN_THE_TOOLTIP = 200
_BAR_HEIGHT, _SWATCH, _GAP = 7, 9, 4
_NAME_WIDTH = 150
_LONG_WORD = re.compile(r"[!-~]{30,}")


class ClassCounts(QWidget):
    """Names the largest classes. The tooltip lists many more."""

    def __init__(self) -> None:
        super().__init__()
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Minimum)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._classes: Sequence[Part] = ()
        self._entries: list[tuple[str, str | None]] = []  # text and colour
        self._lengths: list[int] = []  # of the entries, since a layout asks for many heights

    def show_classes(self, classes: Sequence[Part]) -> None:
        largest = sorted(classes, key=lambda each: -each.rows)[:MOST_CLASSES_NAMED]
        self._classes = classes
        self._entries = [self._entry(each) for each in sorted(largest, key=lambda each: each.tint)]
        if len(classes) > len(largest):
            more = translate("Inspector", "and {count:,} more")
            self._entries.append((more.format(count=len(classes) - len(largest)), None))
        self._measure()
        listed = [self._entry(each)[0] for each in classes[:MOST_CLASSES_IN_THE_TOOLTIP]]
        describe(self, translate("Inspector", "Rows of each class"), list_text(listed))
        self.setVisible(bool(classes))
        self.updateGeometry()
        self.update()

    def heightForWidth(self, width: int) -> int:
        return int(max((place.bottom() for place in self._places(width)), default=0))

    def paintEvent(self, event: QPaintEvent) -> None:
        total, left = sum(each.rows for each in self._classes), 0.0
        with QPainter(self) as painter:
            for each in self._classes:
                width = self.width() * each.rows / total
                colour = QColor(tint_colour(each.tint))
                painter.fillRect(QRectF(left, 0, width, _BAR_HEIGHT), colour)
                left += width
            for (text, swatch), place in zip(
                self._entries, self._places(self.width()), strict=True
            ):
                if swatch:
                    top = place.center().y() - _SWATCH / 2
                    painter.fillRect(QRectF(place.left(), top, _SWATCH, _SWATCH), QColor(swatch))
                    place.adjust(_SWATCH + _GAP, 0, 0, 0)
                painter.drawText(place, Qt.AlignmentFlag.AlignVCenter, text)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._measure()
        super().changeEvent(event)

    def _measure(self) -> None:
        advance = self.fontMetrics().horizontalAdvance
        self._lengths = [_SWATCH + 2 * _GAP + advance(text) for text, _ in self._entries]

    def _entry(self, count: Part) -> tuple[str, str]:
        name = self.fontMetrics().elidedText(
            one_line(count.name), Qt.TextElideMode.ElideRight, _NAME_WIDTH
        )
        text = translate("Summary", "{name}: {count}")
        return text.format(name=name, count=weight_text(count.rows)), tint_colour(count.tint)

    def _places(self, width: int) -> list[QRectF]:
        """The entries in lines, none of them broken."""
        line, places = self.fontMetrics().height() + 1, []
        left, top = 0, _BAR_HEIGHT + _GAP
        for length in self._lengths:
            if left and left + length > width:
                left, top = 0, top + line
            places.append(QRectF(left, top, length, line))
            left += length + 2 * _GAP
        return places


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
