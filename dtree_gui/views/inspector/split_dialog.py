"""Choosing any feature, and a threshold, to split a node on."""

from collections.abc import Sequence

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFormLayout, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.views.inspector.steer_bar import ThresholdField
from dtree_gui.views.widgets.controls import MARGIN, column, combo_box, hint_label, plain_label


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
