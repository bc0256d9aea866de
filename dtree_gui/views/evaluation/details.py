"""The plainer sections: each class's scores, the ROC curve, importance, and the methods."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import (
    QButtonGroup,
    QGridLayout,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.folds import MethodResult
from dtree_gui.core.evaluation.metrics import Outcomes, Roc
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.tree.settings import Method, Settings, method_name
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.documents.evaluation_text import (
    class_table,
    comparison_table,
    importance_table,
)
from dtree_gui.models.table_model import Index
from dtree_gui.views.evaluation.parts import Section, TextTableView, paint_bar
from dtree_gui.views.widgets.chart import Chart, Line, Plot
from dtree_gui.views.widgets.controls import SPACING, hint_label, plain_label, push_button

_BAR_WIDTH, _FIGURE_WIDTH = 110, 56
_COLUMNS = 4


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
        colours = [tint_colour(label) for label in range(outcomes.class_count)]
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
        self.chart.show_plot(_roc_plot(roc))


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


def _roc_plot(roc: Roc) -> Plot:
    auc = translate("Evaluation", "AUC {auc:.3f}").format(auc=roc.auc)
    colour, diagonal = QColor(tint_colour(roc.positive)), np.array([0.0, 1.0])
    guessing, quiet = translate("Evaluation", "Guessing"), QPalette.ColorRole.PlaceholderText
    return Plot(
        [
            Line(auc, roc.false_positive_rate, roc.true_positive_rate, colour, width=2),
            Line(guessing, diagonal, diagonal, quiet, dashed=True),
        ],
        translate("Evaluation", "False positive rate"),
        [(percent / 100, f"{percent}%") for percent in range(0, 101, 20)],
        translate("Evaluation", "True positive rate"),
    )


class ComparisonSection(Section):
    """A button that starts the comparison, and then its table."""

    comparison_requested = Signal()
    method_adopted = Signal(int)  # an index into the results

    def __init__(self) -> None:
        self.start = push_button(
            translate("Evaluation", "Compare Methods"),
            translate("Evaluation", "Try ID3, C4.5, CART and Compact on the same folds"),
        )
        self.hint = hint_label()
        self.results = QWidget()
        super().__init__(translate("Evaluation", "Methods"), self.results, self.hint, self.start)
        self.start.clicked.connect(self.comparison_requested)

        grid = QGridLayout(self.results)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(SPACING)
        grid.setVerticalSpacing(2)
        self._cells = [[hint_label(wrap=False) for _ in range(_COLUMNS)]]
        self._cells += [
            [plain_label(), plain_label(), hint_label(wrap=False), plain_label()] for _ in Method
        ]
        for line, cells in enumerate(self._cells):
            for place, cell in enumerate(cells):
                side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                grid.addWidget(cell, line, place, side)
        self.adopt = []
        buttons = QButtonGroup(self, exclusive=False)
        buttons.idClicked.connect(self.method_adopted)
        for line, method in enumerate(Method, start=1):
            tip = translate("Evaluation", "Build the tree with {method}")
            button = push_button(
                translate("Evaluation", "Use"), tip.format(method=method_name(method))
            )
            button.setAccessibleName(button.accessibleDescription())
            button.setFixedWidth(self.fontMetrics().horizontalAdvance(button.text()) + 4 * SPACING)
            buttons.addButton(button, line - 1)
            grid.addWidget(button, line, _COLUMNS, Qt.AlignmentFlag.AlignRight)
            self.adopt.append(button)
        self.show_ready()

    def show_ready(self, problem: str = "") -> None:
        offer = translate("Evaluation", "See whether another method suits this table better.")
        self._show(problem or offer, can_start=True)

    def show_running(self) -> None:
        self._show(translate("Evaluation", "Comparing methods…"), can_start=False)

    def show_results(self, results: Sequence[MethodResult], in_use: Settings | None) -> None:
        """Show the table. `in_use` built the present tree, unless that was changed since."""
        table = comparison_table(results)
        for cells, texts in zip(self._cells, (table.header, *table.rows), strict=True):
            for cell, text in zip(cells, texts, strict=True):
                cell.setText(text)
        for result, cells, button in zip(results, self._cells[1:], self.adopt, strict=True):
            font = cells[0].font()
            font.setBold(result.settings == in_use)
            cells[0].setFont(font)
            button.setEnabled(result.settings != in_use)
        self.hint.setText(
            translate(
                "Evaluation",
                "All were tried on the same held-out rows. Where ranges overlap, a lead may be "
                "chance, so prefer the smaller tree.",
            )
        )
        self.start.hide()
        self.results.show()

    def _show(self, hint: str, *, can_start: bool) -> None:
        self.hint.setText(hint)
        self.results.hide()
        self.start.show()
        self.start.setEnabled(can_start)
