"""The controls that overrule the method at a node."""

from typing import NamedTuple

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QCheckBox,
    QDialog,
    QDialogButtonBox,
    QFormLayout,
    QWidget,
)

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.split_search import Candidate, Standing
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.tree import SplitKind, Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.inspector.split_fields import GroupField, ThresholdField
from dtree_gui.views.widgets.controls import (
    MARGIN,
    SPACING,
    STRETCH,
    check_box,
    column,
    combo_box,
    hint_label,
    plain_label,
    push_button,
    row,
    without_mnemonic,
)

_NAME_LETTERS, _FIELD_LETTERS, _MOST_FIELD_LETTERS = 12, 8, 20


class SplitRequest(NamedTuple):
    """A split of the user's. With neither a threshold nor a group, it is the feature's best."""

    feature: int
    threshold: float | None = None
    group: tuple[int, ...] | None = None
    keep_below: bool = False


def can_keep_below(tree: Tree, node: int, feature: int) -> bool:
    """Whether a split on the feature would only move the node's own, and has splits under it."""
    is_own = len(tree.children(node)) == 2 and tree.nodes.feature[node] == feature
    return bool(is_own and tree.leaves_below[node] > 2)


def _keep_below_box() -> QCheckBox:
    name = translate("Steering", "Keep the splits below")
    tip = translate("Steering", "Otherwise what lies below the node is grown afresh")
    return check_box(name, tip)


class SteerBar(QWidget):
    """Split on the candidate in view, and prune or grow. It takes two lines where it must."""

    split_requested = Signal(object)  # a SplitRequest
    dialog_requested = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._candidate: Candidate | None = None
        self._name = ""
        self._can_split = self._can_keep = False
        self.split = push_button(
            "",
            translate("Steering", "Split this node on the feature chosen, and regrow below it"),
            self._request_split,
        )
        self.field = ThresholdField()
        self.field.returnPressed.connect(self._confirm_threshold)
        self.field.textChanged.connect(self._update_split)
        self.groups = push_button(
            translate("Steering", "Groups…"),
            translate("Steering", "Choose which values go to each of two branches"),
            self.dialog_requested.emit,
        )
        self.keep_below = _keep_below_box()
        self.prune = push_button(
            translate("Steering", "Prune Here"), translate("Steering", "Make this node a leaf")
        )
        self.grow = push_button(
            translate("Steering", "Grow from Here"),
            translate(
                "Steering", "Split this leaf despite the pruning or the limit that stopped it"
            ),
        )
        self._splitting = row(self.split, self.field, self.groups, STRETCH)
        self._sizing = row(STRETCH, self.prune, self.grow)
        self._line = row(self._splitting, self._sizing)
        self.setLayout(column(self.keep_below, self._line))
        self.setMinimumWidth(1)
        self.offer(None, None)

    @property
    def offered(self) -> SplitRequest | None:
        """The candidate in view, at the threshold in the field."""
        if self._candidate is None:
            return None
        keeps = self._can_keep and self.keep_below.isChecked()
        partition, group = self._candidate.partition, None
        if partition and partition.kind is SplitKind.GROUPS:
            group = partition.conditions[0].values
        return SplitRequest(self._candidate.feature, self.field.threshold, group, keeps)

    def allow(self, *, split: bool, prune: bool, grow: bool) -> None:
        """Say which changes the node can take."""
        self._can_split = split
        self.prune.setVisible(prune)
        self.grow.setVisible(not prune)
        self.grow.setEnabled(grow)
        self._update_split()

    def offer(
        self, candidate: Candidate | None, feature: Feature | None, can_keep: bool = False
    ) -> None:
        """Offer a split on the candidate, or if it has none to give, on a feature to be chosen."""
        if candidate is None or feature is None or candidate.standing >= Standing.CONSTANT:
            candidate = feature = None
        self._candidate, self._can_keep = candidate, can_keep
        self._name = one_line(feature.name) if feature else ""
        self.field.setVisible(bool(feature and feature.is_numeric))
        has_groups = feature and not feature.is_numeric and len(feature.values) > 2
        self.groups.setVisible(bool(has_groups and candidate and not candidate.made))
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
        self.groups.setEnabled(self._can_split)
        self.keep_below.setVisible(self._can_keep and self._is_a_change)
        self._reflow()

    def _reflow(self) -> None:
        letters = min(max(len(self.field.text()), _FIELD_LETTERS), _MOST_FIELD_LETTERS)
        self.field.setFixedWidth(self.fontMetrics().horizontalAdvance("0" * (letters + 1)))
        needed = sum(part.sizeHint().width() for part in (self._splitting, self._sizing)) + SPACING
        ways = QBoxLayout.Direction
        self._line.setDirection(ways.LeftToRight if needed <= self.width() else ways.TopToBottom)

    def _confirm_threshold(self) -> None:
        if self._is_a_change:
            self.split.click()

    def _request_split(self) -> None:
        if self._is_a_change and self.offered:
            self.split_requested.emit(self.offered._replace(group=None))  # it is the feature's best
        else:
            self.dialog_requested.emit()


class SplitDialog(QDialog):
    """Any feature, at any threshold or in any two groups. It starts on the split given."""

    def __init__(self, tree: Tree, node: int, first: SplitRequest, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Steering", "Split This Node"))
        self._tree, self._node, self._first = tree, node, first
        self.feature = combo_box(
            translate("Steering", "Feature"), translate("Steering", "The feature to split on")
        )
        self.feature.addItems([feature.name for feature in tree.schema.features])
        self.feature.setCurrentIndex(first.feature)
        self.field = ThresholdField()
        hint = translate(
            "Steering", "Tick the values of the first branch, or none for the method's own split."
        )
        self.values = GroupField(hint)
        self._hint, self.keep_below = hint_label(hint), _keep_below_box()
        self.keep_below.setChecked(first.keep_below)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setIcon(QIcon())
        self.split = buttons.addButton(
            translate("Steering", "Split"), QDialogButtonBox.ButtonRole.AcceptRole
        )

        self._form = QFormLayout()
        for control in self.feature, self.field, self.values:
            self._form.addRow(plain_label(control.accessibleName()), control)
        self.setLayout(
            column(self._form, self._hint, self.keep_below, STRETCH, buttons, margin=MARGIN)
        )
        self.setMinimumWidth(340)
        self.split.setDefault(True)
        self.feature.setFocus()

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.feature.currentIndexChanged.connect(self._follow_feature)
        self.field.textChanged.connect(self._check)
        self.values.itemChanged.connect(self._check)
        self._follow_feature()
        self.field.show_threshold(first.threshold)

    @property
    def request(self) -> SplitRequest:
        keeps = self.keep_below.isEnabled() and self.keep_below.isChecked()
        feature = self.feature.currentIndex()
        return SplitRequest(feature, self.field.threshold, self.values.ticked or None, keeps)

    def _follow_feature(self) -> None:
        tree, index = self._tree, self.feature.currentIndex()
        feature = tree.schema.features[index]
        ticked = self._first.group if index == self._first.feature else None
        self.values.take_feature(tree, self._node, index, ticked or ())
        self.field.take_feature(feature)
        self._form.setRowVisible(self.field, feature.is_numeric)
        self._form.setRowVisible(self.values, self.values.count() > 0)
        self._hint.setVisible(self.values.count() > 0)
        self.keep_below.setEnabled(can_keep_below(tree, self._node, index))
        self._check()

    def _check(self) -> None:
        is_all = 0 < self.values.count() == len(self.values.ticked)
        self.split.setEnabled(self.field.is_valid and not is_all)
