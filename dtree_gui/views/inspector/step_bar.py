"""Back and Next, for replaying a tree's growth."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import ElidedLabel, action, row, tool_button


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
