"""The fields in which a user gives a split: a threshold, or one of two groups of values."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QCompleter, QLineEdit, QListWidget, QListWidgetItem

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.typed import complaint_about, text_to_type, typed_value
from dtree_gui.core.tree.conditions import path_conditions
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.plain_text import one_line
from dtree_gui.views.widgets.controls import describe

_MAX_LINES = 10
_CODE, _Check = Qt.ItemDataRole.UserRole, Qt.CheckState


class ThresholdField(QLineEdit):
    """A number, date or value as the feature writes it, or nothing for the best threshold."""

    def __init__(self) -> None:
        super().__init__()
        describe(
            self,
            translate("Steering", "Threshold"),
            translate("Steering", "A threshold of your own; leave it empty for the best one"),
        )
        self.setPlaceholderText(translate("Steering", "best"))
        self._feature: Feature | None = None
        self._shown: float | None = None

    @property
    def threshold(self) -> float | None:
        """A date or a value stands for a stretch of thresholds, so the one shown is remembered."""
        feature, shown = self._feature, self._shown
        if feature and shown is not None and self.text() == text_to_type(feature, shown):
            return shown
        has_one = self.text().strip() and not self.complaint
        return typed_value(feature, self.text()) if feature and has_one else None

    @property
    def complaint(self) -> str:
        """Why the text is no threshold, if it is none."""
        return complaint_about(self._feature, self.text()) if self._feature else ""

    @property
    def is_valid(self) -> bool:
        return not self.complaint

    def take_feature(self, feature: Feature | None, threshold: float | None = None) -> None:
        self._feature = feature if feature and feature.is_numeric else None
        if old := self.completer():
            old.deleteLater()
        self.setCompleter(QCompleter(self._feature.values if self._feature else (), self))
        self.show_threshold(threshold)

    def show_threshold(self, threshold: float | None) -> None:
        feature, self._shown = self._feature, threshold
        self.setText(text_to_type(feature, threshold) if feature and threshold is not None else "")
        self.setCursorPosition(0)


class GroupField(QListWidget):
    """The values that the path to a node allows. Empty unless they can be grouped in many ways."""

    def __init__(self, tip: str) -> None:
        super().__init__()
        describe(self, translate("Steering", "First group"), tip)
        self.setUniformItemSizes(True)

    @property
    def ticked(self) -> tuple[int, ...]:
        items = map(self.item, range(self.count()))
        return tuple(item.data(_CODE) for item in items if item.checkState() is _Check.Checked)

    def take_feature(self, tree: Tree, node: int, index: int) -> None:
        feature = tree.schema.features[index]
        asked = (each.values for each in path_conditions(tree, node) if each.feature == index)
        values = () if feature.is_numeric else next(asked, None) or range(len(feature.values))
        self.clear()
        for value in values if len(values) > 2 else ():
            item = QListWidgetItem(one_line(feature.values[value]))
            item.setData(_CODE, value)
            item.setCheckState(_Check.Unchecked)
            self.addItem(item)
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        lines = min(self.count(), _MAX_LINES) * self.sizeHintForRow(0)
        return QSize(super().minimumSizeHint().width(), lines + 2 * self.frameWidth())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()
