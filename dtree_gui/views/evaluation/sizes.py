"""The chart of accuracy against tree size, from which a size is picked."""

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHelpEvent, QPalette
from PySide6.QtWidgets import QToolTip

from dtree_gui.core.base.words import leaves_text, percent, translate
from dtree_gui.core.evaluation.sizes import SizeCurve
from dtree_gui.core.tree.tree import Tree
from dtree_gui.views.evaluation.parts import Section
from dtree_gui.views.widgets.chart import Chart, Line, Plot
from dtree_gui.views.widgets.controls import hint_label, push_button, row, tooltip

_MOST_LEAVES_ON_A_LINEAR_AXIS = 12


class SizeSection(Section):
    """Training and held-out accuracy at each size, with the present size marked."""

    size_picked = Signal(int)  # an index into the curve

    def __init__(self) -> None:
        title = translate("Evaluation", "Tree size")
        tip = translate("Evaluation", "Accuracy against tree size. Click to pick a size.")
        self.chart = Chart(title, tip, height=170)
        self.hint = hint_label()
        self.smaller = push_button(
            translate("Evaluation", "Smaller"), translate("Evaluation", "Take the next size down")
        )
        self.best = push_button(
            translate("Evaluation", "Best"),
            translate("Evaluation", "Take the smallest size that does best on held-out rows"),
        )
        self.larger = push_button(
            translate("Evaluation", "Larger"), translate("Evaluation", "Take the next size up")
        )
        super().__init__(title, self.chart, row(self.smaller, self.best, self.larger), self.hint)
        self._curve: SizeCurve | None = None
        self._targets: dict[QObject, int] = {}
        self._leaf_count = 0
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)
        self.chart.installEventFilter(self)
        self.chart.picked.connect(self._pick_nearest)
        for button in self.smaller, self.best, self.larger:
            button.clicked.connect(self._pick_target)

    def show_curve(self, curve: SizeCurve, tree: Tree) -> None:
        """Show the sizes, marking that of the tree in use."""
        leaf_count = tree.leaf_count
        self._curve, self._leaf_count = curve, leaf_count
        self._targets = {
            self.smaller: int(np.searchsorted(curve.leaves, leaf_count)) - 1,
            self.best: curve.best,
            self.larger: int(np.searchsorted(curve.leaves, leaf_count, side="right")),
        }
        for button in self.smaller, self.best, self.larger:
            size = self._targets[button]
            button.setEnabled(0 <= size < len(curve) and int(curve.leaves[size]) != leaf_count)
        self.chart.show_plot(_plot(curve, tree))
        hint = translate(
            "Evaluation",
            "Click the chart to see the tree at that size. It cuts the weakest branches first, "
            "so it can differ from the method's own tree of the same size.",
        )
        self._show(hint)

    def show_message(self, text: str) -> None:
        """Say why there is no chart."""
        self._curve = None
        self.chart.show_plot(None)
        self._show(text)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or self._curve is None:
            return False
        size = _nearest(self._curve, self.chart.x_at(event.pos().toPointF()) or 1)
        text = translate("Evaluation", "{leaves}: {held_out} in the folds, {training} in training")
        text = text.format(
            leaves=leaves_text(int(self._curve.leaves[size])),
            held_out=percent(self._curve.held_out[size]),
            training=percent(self._curve.training[size]),
        )
        QToolTip.showText(event.globalPos(), tooltip(text), self.chart)
        return True

    def _show(self, hint: str) -> None:
        for widget in self.chart, self.smaller, self.best, self.larger:
            widget.setVisible(self._curve is not None)
        self.hint.setText(hint)

    def _pick_nearest(self, leaves: float) -> None:
        if self._curve is not None:
            size = _nearest(self._curve, leaves)
            if self._curve.leaves[size] != self._leaf_count:
                self.size_picked.emit(size)

    def _pick_target(self) -> None:
        self.size_picked.emit(self._targets[self.sender()])


def _nearest(curve: SizeCurve, leaves: float) -> int:
    return int(np.abs(np.log(curve.leaves / max(leaves, 1))).argmin())


def _plot(curve: SizeCurve, tree: Tree) -> Plot:
    held_out = translate("Evaluation", "Held out")
    if tree.chosen_alpha is not None or tree.adopted:
        held_out = translate("Evaluation", "Folds")  # they chose this tree
    now = translate("Evaluation", "Now: {leaves}").format(leaves=leaves_text(tree.leaf_count))
    leaves, role = curve.leaves.astype(np.float64), QPalette.ColorRole
    lines = [
        Line(held_out, leaves, curve.held_out, role.Link, width=2),
        Line(translate("Evaluation", "Training"), leaves, curve.training, role.PlaceholderText),
        Line(now, np.array([float(tree.leaf_count)]), None, role.Text, dashed=True),
    ]
    most = max(int(curve.leaves[-1]), tree.leaf_count)
    logarithmic = most > _MOST_LEAVES_ON_A_LINEAR_AXIS
    ticks = _round_sizes(most) if logarithmic else range(1, most + 1)
    return Plot(
        lines,
        translate("Evaluation", "Leaves"),
        [(tick, f"{tick:,}") for tick in ticks],
        translate("Evaluation", "Mean of the classes") if curve.is_balanced else "",
        logarithmic,
    )


def _round_sizes(most: int) -> list[int]:
    steps = (1, 2, 5) if most < 500 else (1,)
    sizes = (step * 10**power for power in range(len(str(most))) for step in steps)
    return [size for size in sizes if size <= most]
