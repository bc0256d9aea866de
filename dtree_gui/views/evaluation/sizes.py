"""The chart of the figures against tree size, from which a size is picked."""

import math

import numpy as np
from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QHelpEvent
from PySide6.QtWidgets import QToolTip

from dtree_gui.core.base.blocks import TRAINING_TINT, Axis, Chart, Mark, Series
from dtree_gui.core.base.words import leaves_text, sentences_text, translate
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.evaluation.sizes import SizeCurve
from dtree_gui.core.tree.tree import Tree
from dtree_gui.views.evaluation.parts import Section
from dtree_gui.views.widgets.chart import ChartView
from dtree_gui.views.widgets.controls import hint_label, push_button, row, tooltip

_MAX_LEAVES_ALL_MARKED = 12
_LINES_IN_ALL = 18  # of the chart, its buttons and its hint
_LOWEST_SHOWN = -1  # R² has no floor, and one wild size would flatten the rest


class SizeSection(Section):
    """Training and held-out figures at each size, with the present size marked."""

    size_picked = Signal(int)  # an index into the curve

    def __init__(self) -> None:
        title = translate("Evaluation", "Tree size")
        tip = translate("Evaluation", "How well each size does. Click to pick a size.")
        self.chart = ChartView(title, tip, lines=12)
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
        super().__init__(
            title,
            self.chart,
            row(self.smaller, self.best, self.larger),
            self.hint,
            copy=self.chart.copy,
        )
        self._curve: SizeCurve | None = None
        self._evaluation: Evaluation | None = None  # the latest, which the chart must not belie
        self._targets: dict[QObject, int] = {}
        self._leaf_count = 0
        self.chart.setCursor(Qt.CursorShape.PointingHandCursor)
        self.chart.installEventFilter(self)
        self.chart.picked.connect(self._pick_nearest)
        for button in self.smaller, self.best, self.larger:
            button.clicked.connect(self._pick_target)

    def agree_with(self, evaluation: Evaluation) -> None:
        """Take note of what the verdict above goes by."""
        self._evaluation = evaluation
        if self._curve is not None:
            self.show_curve(self._curve, evaluation.tree)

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
        self.chart.show_chart(_chart(curve, tree, self._evaluation))
        hint = translate(
            "Evaluation",
            "Click the chart to see the tree at that size. It cuts the weakest branches first, "
            "so it can differ from the method's own tree of the same size.",
        )
        if tree.focus and tree.focus.cost is not None:
            hint = sentences_text([translate("Evaluation", "It leaves the cost aside."), hint])
        outcomes = self._evaluation and self._evaluation.outcomes
        judged_by = outcomes.criterion.measure if outcomes else curve.measure
        if judged_by is not curve.measure:
            text = translate(
                "Evaluation",
                "This chart goes by accuracy, not {measure}: a size that looks as good "
                "may be worse.",
            )
            hint = sentences_text([text.format(measure=judged_by.name), hint])
        self._show(hint)
        self.best.setVisible(judged_by is curve.measure)

    def show_message(self, text: str, *, is_coming: bool = False) -> None:
        """Say why there is no chart, keeping its room if it is on its way."""
        self._curve = None
        self.chart.show_chart(None)
        self._show(text, _LINES_IN_ALL * is_coming)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QHelpEvent) or self._curve is None:
            return False
        size = _nearest(self._curve, self.chart.x_at(event.pos().toPointF()))
        text = translate("Evaluation", "{leaves}: {held_out} in the folds, {training} in training")
        text = text.format(
            leaves=leaves_text(int(self._curve.leaves[size])),
            held_out=self._curve.measure.text(self._curve.held_out[size]),
            training=self._curve.measure.text(self._curve.training[size]),
        )
        QToolTip.showText(event.globalPos(), tooltip(text), self.chart)
        return True

    def _show(self, hint: str, lines: int = 0) -> None:
        for widget in self.chart, self.smaller, self.best, self.larger:
            widget.setVisible(self._curve is not None)
        self.chart.copy.setEnabled(self._curve is not None)
        self.hint.setText(hint)
        self.hint.setMinimumHeight(lines * self.fontMetrics().lineSpacing())

    def _pick_nearest(self, x: float) -> None:
        if self._curve is not None:
            size = _nearest(self._curve, x)
            if self._curve.leaves[size] != self._leaf_count:
                self.size_picked.emit(size)

    def _pick_target(self) -> None:
        self.size_picked.emit(self._targets[self.sender()])


def _nearest(curve: SizeCurve, x: float) -> int:
    return int(np.abs(np.log(curve.leaves) - x).argmin())


def _chart(curve: SizeCurve, tree: Tree, evaluation: Evaluation | None) -> Chart:
    """The figures against the number of leaves, on a logarithmic axis."""
    name = translate("Evaluation", "Held out")
    has_other_rows = evaluation and (evaluation.on_test_rows or evaluation.source is Source.LATEST)
    if has_other_rows or tree.chosen_alpha is not None or tree.adopted:
        name = translate("Evaluation", "Folds")  # they chose this tree, or are not the headline's
    now = translate("Evaluation", "Now: {leaves}").format(leaves=leaves_text(tree.leaf_count))
    x, both = np.log(curve.leaves), np.maximum([curve.held_out, curve.training], _LOWEST_SHOWN)
    ticks = _ticks(max(int(curve.leaves[-1]), tree.leaf_count))
    return Chart(
        translate("Evaluation", "Tree size"),
        Axis(translate("Evaluation", "Leaves"), lambda x: f"{math.exp(x):,.0f}", ticks=ticks),
        Axis(curve.measure.heading, curve.measure.tick_text),
        [
            Series(name, x, both[0]),
            Series(translate("Evaluation", "Training"), x, both[1], tint=TRAINING_TINT),
            Series(
                now, np.log([tree.leaf_count] * 2), np.array([both.min(), both.max()]), Mark.GUIDE
            ),
        ],
    )


def _ticks(most: int) -> list[float]:
    steps = range(1, 10) if most <= _MAX_LEAVES_ALL_MARKED else (1, 2, 5) if most < 500 else (1,)
    sizes = (step * 10**power for power in range(len(str(most))) for step in steps)
    return [math.log(size) for size in sizes if size <= most]
