"""The chart of accuracy against tree size, from which a size is picked."""

from __future__ import annotations

from functools import partial
from typing import TYPE_CHECKING

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip

from dtree_gui.core.evaluation import SizeCurve
from dtree_gui.core.evaluation.wording import percent
from dtree_gui.core.tree import Tree
from dtree_gui.core.words import leaves_text, translate
from dtree_gui.drawing.colours import Theme
from dtree_gui.views.chart import Chart
from dtree_gui.views.controls import hint_label, push_button, row, tooltip
from dtree_gui.views.evaluation.parts import Section

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_SIZES_DOTTED = 40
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
        self.chart.show_plot(partial(_paint_curve, curve, tree, self.chart))
        self._show(translate("Evaluation", "Click the chart to see the tree at that size."))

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


def _paint_curve(curve: SizeCurve, tree: Tree, chart: Chart, axes: Axes, theme: Theme) -> None:
    leaf_count, held_out = tree.leaf_count, translate("Evaluation", "Held out")
    if tree.chosen_alpha is not None:
        held_out = translate("Evaluation", "Folds")  # they chose this size
    marker = "o" if len(curve) <= _MOST_SIZES_DOTTED else ""
    plot = partial(axes.plot, curve.leaves, marker=marker, markersize=3)
    accent, training = chart.palette().link().color().name(), translate("Evaluation", "Training")
    plot(curve.held_out, label=held_out, color=accent, linewidth=1.8, zorder=3)
    plot(curve.training, label=training, color=theme.grey(0.5), linewidth=1.1)
    now = translate("Evaluation", "Now: {leaves}").format(leaves=leaves_text(leaf_count))
    axes.axvline(leaf_count, label=now, color=theme.ink, linewidth=1, linestyle=(0, (3, 2)))
    _label_sizes(axes, max(int(curve.leaves[-1]), leaf_count))
    axes.set_xlabel(translate("Evaluation", "Leaves"))
    if curve.is_balanced:
        axes.set_ylabel(translate("Evaluation", "Mean of the classes"))
    axes.locator_params(axis="y", steps=[1, 2, 5, 10])
    axes.yaxis.set_major_formatter(
        lambda share, _: f"{100 * share:.4g}%" if share <= 1.0001 else ""
    )


def _label_sizes(axes: Axes, most_leaves: int) -> None:
    ticks = list(range(1, most_leaves + 1))
    if most_leaves > _MOST_LEAVES_ON_A_LINEAR_AXIS:
        axes.set_xscale("log")
        axes.minorticks_off()
        steps = (1, 2, 5) if most_leaves < 500 else (1,)
        ticks = [step * 10**power for power in range(len(str(most_leaves))) for step in steps]
    ticks = [tick for tick in ticks if tick <= most_leaves]
    axes.set_xticks(ticks, [f"{tick:,}" for tick in ticks])
