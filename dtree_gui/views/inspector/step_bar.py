"""The top of the Node tab: stepping through a tree's making, and how its working is written."""

from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QAction, QActionGroup
from PySide6.QtWidgets import QMenu, QToolButton, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.notation import BOOKS
from dtree_gui.core.explanation.options import DIGITS, WorkingOptions
from dtree_gui.views.widgets.controls import (
    ElidedLabel,
    action,
    fill_menu,
    menu,
    menu_button,
    row,
    tool_button,
)


class WorkingMenu(QMenu):
    """The menu that sets the working's notation and decimals."""

    changed = Signal(object)  # the WorkingOptions

    def __init__(self, parent: QWidget) -> None:
        super().__init__(translate("Working", "Working"), parent, toolTipsVisible=True)
        self._options = WorkingOptions()
        self.notations = self._choices(
            self, "notation", {notation: str(book.name) for notation, book in BOOKS.items()}
        )
        self.addSeparator()
        self.addMenu(decimals := menu(self, translate("Working", "Decimals")))
        self.digits = self._choices(decimals, "digits", {each: str(each) for each in DIGITS})

    def show_options(self, options: WorkingOptions) -> None:
        self._options = options
        self.notations[options.notation].setChecked(True)
        self.digits[options.digits].setChecked(True)

    def _choices(self, within: QMenu, field: str, texts: dict[Any, str]) -> dict[Any, QAction]:
        group, entries = QActionGroup(self), {}
        for value, text in texts.items():
            entries[value] = entry = group.addAction(within.addAction(text))
            entry.setCheckable(True)
            entry.triggered.connect(partial(self._choose, {field: value}))
        return entries

    def _choose(self, change: dict[str, Any], _checked: bool = False) -> None:
        self.changed.emit(replace(self._options, **change))


class StepBar(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.back_action = action(
            self,
            translate("Steps", "Back"),
            translate("Steps", "Take back one step"),
            "Alt+Left",
            "back",
        )
        self.next_action = action(
            self,
            translate("Steps", "Next"),
            translate("Steps", "Replay the growth one split at a time, and then the pruning"),
            "Alt+Right",
            "next",
        )
        self.pruning_action = action(
            self,
            translate("Steps", "Skip to Pruning"),
            translate("Steps", "Show the tree fully grown, so that Next takes the first decision"),
        )
        self.whole_tree_action = action(
            self,
            translate("Steps", "Whole Tree"),
            translate("Steps", "End the replay and show the whole tree"),
        )
        self.practise_action = action(
            self,
            translate("Practice", "Practise"),
            translate("Practice", "Grow the tree yourself, node by node, and be marked"),
            icon_name="steps",
        )
        self.working_menu = WorkingMenu(self)
        self.position = ElidedLabel()
        self.position.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._arrows = [
            tool_button(each, with_text=True) for each in (self.back_action, self.next_action)
        ]
        self._whole_tree = tool_button(self.whole_tree_action)
        self.lesson = self._lesson_button()
        parts = *self._arrows, self.position, self._whole_tree, self.lesson
        line = row(*parts, margin=3, spacing=1, grows=self.position)
        self.setLayout(line)
        self.show_position("", back=False, forward=False, is_staged=False)

    def show_position(self, text: str, *, back: bool, forward: bool, is_staged: bool) -> None:
        self.position.setText(text)
        self.back_action.setEnabled(back)
        self.next_action.setEnabled(forward)
        self.whole_tree_action.setEnabled(is_staged)
        self._whole_tree.setVisible(is_staged)

    def set_brief(self, is_brief: bool) -> None:
        """Leave the room of the arrows' words to the position."""
        style = Qt.ToolButtonStyle.ToolButtonTextBesideIcon
        for arrow in self._arrows:
            arrow.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonIconOnly if is_brief else style)

    def _lesson_button(self) -> QToolButton:
        more = action(
            self,
            translate("Steps", "Lesson"),
            translate(
                "Steps", "Practise, skip to the pruning, or choose the notation and decimals"
            ),
            icon_name="more",
        )
        button = menu_button(more)
        lessons = [self.practise_action, self.pruning_action]
        fill_menu(button.menu(), lessons, self.working_menu.actions())
        button.setStyleSheet("QToolButton::menu-indicator { image: none; }")
        return button
