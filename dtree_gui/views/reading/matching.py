"""The dialog in which a second file's columns and values are matched with the tree's."""

from collections.abc import Sequence

from PySide6.QtWidgets import QComboBox, QDialog, QGridLayout, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.mismatches import Mismatch
from dtree_gui.views.widgets import controls

_MAX_LISTED = 100
_ROWS_IN_VIEW = 10
_WIDTH_IN_LETTERS = 85
_LONGEST_TEXT = 60


class MatchingDialog(QDialog):
    """A drop-down for each mismatch, starting on a likely match; `matches()` is the result."""

    def __init__(
        self, name: str, mismatches: Sequence[Mismatch], parent: QWidget | None = None
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("Matching", "Match Columns and Values"))
        self.boxes = {mismatch: _box(mismatch) for mismatch in mismatches[:_MAX_LISTED]}
        grid = QGridLayout()
        grid.setContentsMargins(0, 0, 0, 0)
        for row, box in enumerate(self.boxes.values()):
            label = controls.plain_label(box.accessibleName(), wrap=True)
            grid.addWidget(label, row, 0)
            grid.addWidget(box, row, 1)
        grid.setColumnStretch(0, 3)
        grid.setColumnStretch(1, 2)
        grid.setRowStretch(len(self.boxes), 1)
        area = controls.ScrollPage(self.windowTitle(), sideways=True)
        area.setWidget(controls.holding(grid))

        self.match_button = controls.push_button(
            translate("Matching", "Continue"),
            translate("Matching", "Read the file with these matches"),
            self.accept,
        )
        self.match_button.setDefault(True)
        advice = translate(
            "Matching",
            "“{name}” differs from the table that the tree learnt from. Say what stands for what; "
            "the file itself is not changed.",
        )
        asked = controls.plain_label(advice.format(name=name), wrap=True)
        controls.dialog_layout(self, asked, area, ok=self.match_button)
        metrics = self.fontMetrics()
        lines = 2 * min(len(self.boxes), _ROWS_IN_VIEW) + 7
        self.resize(_WIDTH_IN_LETTERS * metrics.horizontalAdvance("x"), lines * metrics.height())
        next(iter(self.boxes.values())).setFocus()

    def matches(self) -> dict[Mismatch, str]:
        """What each mismatch was matched with, if anything."""
        boxes = self.boxes.items()
        return {m: m.choices[box.currentIndex() - 1] for m, box in boxes if box.currentIndex()}


def _box(mismatch: Mismatch) -> QComboBox:
    if mismatch.value is None:
        name = translate("Matching", "The tree's column “{column}” is the file's")
        tip = translate("Matching", "The column of the file that holds the same thing")
        unmatched = translate("Matching", "(not in the file)")
    else:
        name = translate("Matching", "In “{column}”, the file's “{value}” is the tree's")
        tip = translate("Matching", "The value that meant the same in training")
        unmatched = translate("Matching", "(a new value)")
    column, value = mismatch.column[:_LONGEST_TEXT], (mismatch.value or "")[:_LONGEST_TEXT]
    box = controls.combo_box(name.format(column=column, value=value), tip)
    box.addItems([unmatched, *mismatch.choices])
    if mismatch.match in mismatch.choices:
        box.setCurrentIndex(1 + mismatch.choices.index(mismatch.match))
    return box
