"""The way back from a subtree to the whole tree."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.drawing.description import branch_description
from dtree_gui.views.widgets.controls import STRETCH, describe, hint_label, row, without_mnemonic

_MOST_CRUMBS = 5  # the whole tree, "…" for the steps left out, and the last three
_WIDEST_CRUMB = 160
_MOST_VALUES = 6


class TreeBreadcrumb(QWidget):
    """A button for each step from the root to the top node. Hidden while that is the root."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._nodes: list[int] = []
        self.crumbs = [QToolButton() for _ in range(_MOST_CRUMBS)]
        self._arrows = [hint_label("›", wrap=False) for _ in range(_MOST_CRUMBS - 1)]
        items: list[QWidget] = [self.crumbs[0]]
        for arrow, crumb in zip(self._arrows, self.crumbs[1:], strict=True):
            items += [arrow, crumb]
        for place, crumb in enumerate(self.crumbs):
            crumb.setAutoRaise(True)
            crumb.clicked.connect(partial(self._choose, place))
            self._name(crumb, translate("TreeBreadcrumb", "Whole tree"))
        steps = row(*items, STRETCH, margin=2)
        steps.setSpacing(2)
        self.setLayout(steps)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_path(self, tree: Tree | None, top: int) -> None:
        path = tree.path(top) if tree else [ROOT]
        self._nodes = [ROOT, *path[1:][1 - _MOST_CRUMBS :]]
        self.setVisible(len(path) > 1)
        for place in range(1, _MOST_CRUMBS):
            crumb, used = self.crumbs[place], place < len(self._nodes)
            crumb.setVisible(used)
            self._arrows[place - 1].setVisible(used)
            if tree and used:
                self._name(crumb, branch_description(tree, self._nodes[place], _MOST_VALUES))
        if len(path) > _MOST_CRUMBS:
            self.crumbs[1].setText("…")

    def _name(self, crumb: QToolButton, step: str) -> None:
        line = " ".join(step.split())
        shortened = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, _WIDEST_CRUMB)
        crumb.setText(without_mnemonic(shortened))
        describe(crumb, step, translate("TreeBreadcrumb", "Go back to: {step}").format(step=step))

    def _choose(self, place: int, _checked: bool = False) -> None:
        self.chosen.emit(self._nodes[place])
