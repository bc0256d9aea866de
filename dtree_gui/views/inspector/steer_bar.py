"""The controls that overrule the method at a node."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.split_search import Candidate, Standing
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.split import Split
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.inspector.labels import paragraph, say
from dtree_gui.views.inspector.split_fields import ThresholdField
from dtree_gui.views.widgets.controls import (
    SPACING,
    STRETCH,
    column,
    push_button,
    row,
    without_mnemonic,
)

_NAME_LETTERS, _FIELD_LETTERS, _MAX_FIELD_LETTERS = 12, 8, 20


class SteerBar(QWidget):
    """Split on the candidate in view, and prune or grow. It takes two lines where it must."""

    split_requested = Signal(object)  # a Split, or a feature to be split as scores best
    dialog_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._candidate: Candidate | None = None
        self._name = ""
        self._can_split = False
        self.split = push_button(
            "",
            translate("Steering", "Split this node on the feature chosen"),
            self._request_split,
        )
        self.field = ThresholdField()
        self.field.returnPressed.connect(self._confirm_threshold)
        self.field.textChanged.connect(self._update_split)
        self.other = push_button(
            translate("Steering", "Other…"),
            translate("Steering", "Split the node at cuts, or into groups, of your choice"),
            self.dialog_requested.emit,
        )
        self.problem = paragraph()
        self.prune = push_button(
            translate("Steering", "Prune Here"), translate("Steering", "Make this node a leaf")
        )
        self.grow = push_button(
            translate("Steering", "Grow from Here"),
            translate(
                "Steering", "Split this leaf despite the pruning or the limit that stopped it"
            ),
        )
        self._splitting = row(self.split, self.field, STRETCH)
        self._sizing = row(self.other, STRETCH, self.prune, self.grow)
        self._line = row(self._splitting, self._sizing)
        self.setLayout(column(self.problem, self._line))
        self.setMinimumWidth(1)
        self.offer(None, None)

    @property
    def offered(self) -> Split | int | None:
        """The feature in view, or its split at the threshold in the field."""
        if (candidate := self._candidate) is None:
            return None
        threshold = self.field.threshold
        return candidate.feature if threshold is None else Split(candidate.feature, (threshold,))

    def allow(self, *, split: bool, prune: bool, grow: bool) -> None:
        """Say which changes the node can take."""
        self._can_split = split
        self.prune.setVisible(prune)
        self.grow.setVisible(not prune)
        self.grow.setEnabled(grow)
        self._update_split()

    def withdraw(self) -> None:
        """Forget a candidate of another node or tree. The field stays, or it would flicker."""
        self._candidate = None

    def offer(self, candidate: Candidate | None, feature: Feature | None) -> None:
        """Offer a split on the candidate, or if it has none to give, on a feature to be chosen."""
        if candidate is None or feature is None or candidate.standing >= Standing.CONSTANT:
            candidate = feature = None
        self._candidate = candidate
        self._name = one_line(feature.name) if feature else ""
        self.field.setVisible(bool(feature and feature.is_numeric))
        self.field.take_feature(feature, self._own_threshold)
        self._update_split()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._update_split()

    @property
    def _own_threshold(self) -> float | None:
        partition = self._candidate.partition if self._candidate else None
        return partition.threshold if partition else None

    @property
    def _is_a_change(self) -> bool:
        """Whether a split is on offer, and the node is not split just so already."""
        candidate = self._candidate
        return bool(
            candidate and not (candidate.made and self.field.threshold == self._own_threshold)
        )

    def _update_split(self) -> None:
        metrics, text = self.fontMetrics(), translate("Steering", "Split on…")
        if self._is_a_change:
            room = min(_NAME_LETTERS * metrics.averageCharWidth(), self.width() // 4)
            name = metrics.elidedText(self._name, Qt.TextElideMode.ElideRight, room)
            text = translate("Steering", "Split on {name}").format(name=name)
        self.split.setText(without_mnemonic(text))
        self.split.setAccessibleName(text)
        self.split.setEnabled(self._can_split and self.field.is_valid)
        self.other.setVisible(self._is_a_change)
        self.other.setEnabled(self._can_split)
        say(self.problem, self.field.complaint)
        self._reflow()

    def _reflow(self) -> None:
        letters = min(max(len(self.field.text()), _FIELD_LETTERS), _MAX_FIELD_LETTERS)
        self.field.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * (letters + 1)))
        needed = sum(part.sizeHint().width() for part in (self._splitting, self._sizing)) + SPACING
        ways = QBoxLayout.Direction
        self._line.setDirection(ways.LeftToRight if needed <= self.width() else ways.TopToBottom)

    def _confirm_threshold(self) -> None:
        if self._is_a_change:
            self.split.click()

    def _request_split(self) -> None:
        if self._is_a_change:
            self.split_requested.emit(self.offered)
        else:
            self.dialog_requested.emit()
