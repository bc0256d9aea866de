"""The Node tab's controls: stepping through the growth, and overruling the method."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QLineEdit, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.split_search import Candidate, Standing
from dtree_gui.core.table.cells import typed_number
from dtree_gui.core.table.feature import Feature
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    ElidedLabel,
    action,
    column,
    combo_box,
    describe,
    hint_label,
    plain_label,
    push_button,
    row,
    tool_button,
    without_mnemonic,
)

_NAME_WIDTH = 80
_FIELD_WIDTH = 76


class ThresholdField(QLineEdit):
    """A number, or nothing for the threshold that scores best."""

    def __init__(self) -> None:
        super().__init__()
        self.feature: Feature | None = None
        describe(
            self,
            translate("Steering", "Threshold"),
            translate("Steering", "A threshold of your own; leave it empty for the best one"),
        )
        self.setPlaceholderText(translate("Steering", "best"))

    @property
    def threshold(self) -> float | None:
        return typed_number(self.text())

    @property
    def is_valid(self) -> bool:
        return not self.text().strip() or self.threshold is not None

    def show_threshold(self, threshold: float | None) -> None:
        feature = self.feature
        self.setText(feature.text(threshold) if feature and threshold is not None else "")
        self.setCursorPosition(0)


class SteerBar(QWidget):
    """Split on the candidate in view, and prune or grow."""

    split_requested = Signal(object, object)  # a feature and a threshold; either may be None

    def __init__(self) -> None:
        super().__init__()
        self._candidate: Candidate | None = None
        self._name = ""
        self._can_split = False
        self.split = push_button(
            "",
            translate("Steering", "Split this node on the feature chosen, and regrow below it"),
            self._request_split,
        )
        self.field = ThresholdField()
        self.field.setFixedWidth(_FIELD_WIDTH)
        self.field.returnPressed.connect(self._confirm_threshold)
        self.field.textChanged.connect(self._update_split)
        self.prune = push_button(
            translate("Steering", "Prune Here"), translate("Steering", "Make this node a leaf")
        )
        self.grow = push_button(
            translate("Steering", "Grow from Here"),
            translate(
                "Steering", "Split this leaf despite the pruning or the limit that stopped it"
            ),
        )
        self.setLayout(row(self.split, self.field, STRETCH, self.prune, self.grow))
        self.offer(None, None)

    def allow(self, *, split: bool, prune: bool, grow: bool) -> None:
        """Say which changes the node can take."""
        self._can_split = split
        self._update_split()
        self.prune.setVisible(prune)
        self.grow.setVisible(not prune)
        self.grow.setEnabled(grow)

    def offer(self, candidate: Candidate | None, feature: Feature | None) -> None:
        """Offer a split on the candidate, or if it has none to give, on a feature to be chosen."""
        self._candidate = (
            candidate if candidate and candidate.standing < Standing.CONSTANT else None
        )
        self._name = one_line(feature.name) if feature else ""
        self.field.setVisible(bool(self._candidate and feature and feature.is_numeric))
        self.field.feature = feature
        self.field.show_threshold(self._own_threshold)
        self._update_split()

    @property
    def _own_threshold(self) -> float | None:
        partition = self._candidate.partition if self._candidate else None
        return partition.threshold if partition else None

    @property
    def _feature(self) -> int | None:
        """The feature on offer; none if the node is split just so already."""
        candidate = self._candidate
        if candidate is None or (candidate.made and self.field.threshold == self._own_threshold):
            return None
        return candidate.feature

    def _update_split(self) -> None:
        text = translate("Steering", "Split on…")
        if self._feature is not None:
            name = self.fontMetrics().elidedText(
                self._name, Qt.TextElideMode.ElideRight, _NAME_WIDTH
            )
            text = translate("Steering", "Split on {name}").format(name=name)
        self.split.setText(without_mnemonic(text))
        self.split.setAccessibleName(text)
        self.split.setEnabled(self._can_split and self.field.is_valid)

    def _confirm_threshold(self) -> None:
        if self._feature is not None:
            self.split.click()

    def _request_split(self) -> None:
        self.split_requested.emit(self._feature, self.field.threshold)


class SplitDialog(QDialog):
    def __init__(self, features: Sequence[Feature], first: int, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Steering", "Split This Node"))
        self._features = features
        self.feature = combo_box(
            translate("Steering", "Feature"), translate("Steering", "The feature to split on")
        )
        self.feature.addItems([feature.name for feature in features])
        self.feature.setCurrentIndex(first)
        self.field = ThresholdField()
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Cancel)
        buttons.button(QDialogButtonBox.StandardButton.Cancel).setIcon(QIcon())
        self.split = buttons.addButton(
            translate("Steering", "Split"), QDialogButtonBox.ButtonRole.AcceptRole
        )
        self.split.setDefault(True)

        form = QFormLayout()
        for control in self.feature, self.field:
            form.addRow(plain_label(control.accessibleName()), control)
        hint = hint_label(translate("Steering", "What lies below the node is grown afresh."))
        self.setLayout(column(form, hint, buttons, margin=MARGIN))
        self.setMinimumWidth(340)
        self.setTabOrder(self.field, self.split)

        buttons.accepted.connect(self.accept)
        buttons.rejected.connect(self.reject)
        self.feature.currentIndexChanged.connect(self._follow_feature)
        self.field.textChanged.connect(self._check_threshold)
        self._follow_feature()

    def _follow_feature(self) -> None:
        self.field.clear()
        self.field.setEnabled(self._features[self.feature.currentIndex()].is_numeric)

    def _check_threshold(self) -> None:
        self.split.setEnabled(self.field.is_valid)


class StepBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.back_action = action(
            self,
            translate("Steps", "Back"),
            translate("Steps", "Take back one split of the growth"),
            "Alt+Left",
            "back",
        )
        self.next_action = action(
            self,
            translate("Steps", "Next"),
            translate("Steps", "Replay the growth, one split at a time"),
            "Alt+Right",
            "next",
        )
        self.whole_tree_action = action(
            self,
            translate("Steps", "Whole Tree"),
            translate("Steps", "End the replay and show the whole tree"),
        )
        self.position = ElidedLabel()
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        back, forward = (
            tool_button(each, with_text=True) for each in (self.back_action, self.next_action)
        )
        self._whole_tree = tool_button(self.whole_tree_action)
        self.setLayout(line := row(back, forward, self.position, self._whole_tree, margin=3))
        line.setStretchFactor(self.position, 1)
        self.show_step(None, 0)

    def show_step(self, step: int | None, step_count: int) -> None:
        """`step` splits have been made so far; None is the whole tree, outside a replay."""
        self.back_action.setEnabled(step_count > 0 and step != 0)
        self.next_action.setEnabled(step_count > 0 and step != step_count)
        self.whole_tree_action.setEnabled(step is not None)
        self._whole_tree.setVisible(step is not None)
        text = translate("Steps", "Step {step:,} of {count:,}")
        if step is None:
            text = translate("Steps", "Step through the growth") if step_count else ""
        self.position.setText(text.format(step=step, count=step_count))
