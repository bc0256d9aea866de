"""The sections that only show: each class's scores, the ROC curve and feature importance."""

from __future__ import annotations

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from dtree_gui.core.evaluation import Evaluation, Outcomes, Roc
from dtree_gui.core.words import translate
from dtree_gui.drawing.colours import Theme, class_colour
from dtree_gui.formats.evaluation_text import class_table, importance_table
from dtree_gui.models.table_model import Index
from dtree_gui.views.chart import Chart
from dtree_gui.views.controls import hint_label
from dtree_gui.views.evaluation.parts import Section, TextTableView, paint_bar

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_BAR_WIDTH, _FIGURE_WIDTH = 110, 56


class ClassSection(Section):
    """Precision, recall and F1."""

    def __init__(self) -> None:
        title = translate("Evaluation", "Each class")
        header_tips = (
            translate("Evaluation", "A value of the label"),
            translate("Evaluation", "How many of the scored rows really have the class"),
            translate("Evaluation", "Of the rows predicted as the class, the share that have it"),
            translate("Evaluation", "Of the rows that have the class, the share predicted as it"),
            translate("Evaluation", "Precision and recall in one figure: their harmonic mean"),
        )
        tip = translate("Evaluation", "How well each class is predicted")
        self.table = TextTableView(title, tip, header_tips)
        super().__init__(title, self.table)

    def show_outcomes(self, outcomes: Outcomes, names: Sequence[str]) -> None:
        colours = [class_colour(label) for label in range(outcomes.class_count)]
        self.table.show_table(class_table(outcomes, names), colours)


class RocSection(Section):
    """The ROC curve of a two-class tree."""

    def __init__(self) -> None:
        title = translate("Evaluation", "ROC curve")
        tip = translate(
            "Evaluation", "Rows found against false alarms, as the probability asked for falls"
        )
        self.chart = Chart(title, tip, height=200)
        self.hint = hint_label()
        super().__init__(title, self.hint, self.chart)

    def show_roc(self, roc: Roc, name: str) -> None:
        text = translate(
            "Evaluation",
            "How well the probability of “{name}” ranks the rows. "
            "An area (AUC) of 1 is perfect, and 0.5 is guessing.",
        )
        self.hint.setText(text.format(name=name))
        self.chart.show_plot(partial(_paint_roc, roc))


class ImportanceSection(Section):
    """The features that the tree uses, as bars."""

    def __init__(self) -> None:
        title = translate("Evaluation", "Feature importance")
        tip = translate("Evaluation", "Each feature's share in telling the classes apart.")
        self.table = TextTableView(title, tip)
        self.table.horizontalHeader().hide()
        self._bars = _Bars(self.table)
        self.table.setItemDelegateForColumn(1, self._bars)
        super().__init__(title, hint_label(tip), self.table)

    def show_evaluation(self, evaluation: Evaluation) -> None:
        self._bars.shares = [share for _, share in evaluation.ranked_features]
        self.table.show_table(importance_table(evaluation))
        self.table.setColumnWidth(1, _BAR_WIDTH + _FIGURE_WIDTH)


class _Bars(QStyledItemDelegate):
    shares: Sequence[float] = ()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cell, palette = QRectF(option.rect), option.palette
        area = QRectF(cell.left(), cell.center().y() - 4, _BAR_WIDTH, 8)
        painter.save()
        paint_bar(painter, area, self.shares[index.row()], palette.highlight().color(), palette)
        painter.restore()


def _paint_roc(roc: Roc, axes: Axes, theme: Theme) -> None:
    colour, points = class_colour(roc.positive), (roc.false_positive_rate, roc.true_positive_rate)
    label = translate("Evaluation", "AUC {auc:.3f}").format(auc=roc.auc)
    axes.fill_between(*points, color=colour, alpha=0.15, linewidth=0)
    axes.plot(*points, label=label, color=colour, linewidth=1.8, clip_on=False, zorder=3)
    guessing = translate("Evaluation", "Guessing")
    axes.plot([0, 1], label=guessing, color=theme.grey(0.5), linewidth=1, linestyle=(0, (3, 2)))
    axes.set(xlim=(0, 1), ylim=(0, 1))
    axes.set_xlabel(translate("Evaluation", "False positive rate"))
    axes.set_ylabel(translate("Evaluation", "True positive rate"))
