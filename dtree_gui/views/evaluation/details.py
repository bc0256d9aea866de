"""The plainer sections: the finer figures, their chart, importance, and the methods."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import (
    QButtonGroup,
    QGridLayout,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QWidget,
)

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.comparison import MethodResult
from dtree_gui.core.evaluation.importance import ranked_features
from dtree_gui.core.evaluation.outcomes import Diagnostic, Outcomes
from dtree_gui.core.tree.settings import Method, Settings, method_name
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.documents.evaluation_text import comparison_table, importance_table
from dtree_gui.models.roles import Index
from dtree_gui.views.evaluation.parts import FigureTable, Section, paint_bar
from dtree_gui.views.widgets.chart import ChartView
from dtree_gui.views.widgets.controls import (
    SPACING,
    action,
    describe,
    hint_label,
    plain_label,
    push_button,
    restyled,
    show_text,
)
from dtree_gui.views.widgets.copying import copy_picture

_BAR_WIDTH = 110
_COLUMNS, _RANGE = 5, 2  # of the comparison, and which of them is the range


class TableSection(Section):
    """The table of finer figures: per class, or the errors of a regression."""

    def __init__(self) -> None:
        name = translate("Evaluation", "Finer figures")
        self.table = FigureTable(
            name, translate("Evaluation", "Point at a heading for its meaning")
        )
        super().__init__(name, self.table, copy=self.table.copy)

    def show_outcomes(self, outcomes: Outcomes) -> None:
        grid = outcomes.table()
        self.title.setText(grid.title)
        self.table.show_table(grid, outcomes.table_tips())


class ChartSection(Section):
    """A chart under its title, and how to read it."""

    def __init__(self, lines: int) -> None:
        tip = translate("Evaluation", "Right-click to copy the chart")
        self.chart = ChartView(translate("Evaluation", "Chart"), tip, lines)
        self.hint = hint_label()
        super().__init__("", self.hint, self.chart, copy=self.chart.copy)

    def show_diagnostic(self, diagnostic: Diagnostic) -> None:
        self.title.setText(diagnostic.chart.title)
        show_text(self.hint, diagnostic.note)
        self.chart.setAccessibleName(diagnostic.chart.title)
        self.chart.show_chart(diagnostic.chart)


class ImportanceSection(Section):
    """The features that the tree uses, as bars."""

    def __init__(self) -> None:
        title = translate("Evaluation", "Feature importance")
        tip = translate("Evaluation", "Each feature's share of what the splits explain.")
        self.table = FigureTable(title, tip)
        self.table.horizontalHeader().hide()
        self._bars = _Bars(self.table)
        self.table.setItemDelegateForColumn(1, self._bars)
        self.copy = action(
            self.table,
            translate("Copying", "Copy Chart"),
            translate("Copying", "Copy it, to paste into another program"),
            icon_name="copy",
        )
        self.copy.triggered.connect(self._copy)
        self.table.addAction(self.copy)
        super().__init__(title, hint_label(tip), self.table, copy=self.copy)

    def show_tree(self, tree: Tree) -> None:
        self._bars.shares = [share for _, share in ranked_features(tree)]
        self.table.show_table(importance_table(tree))
        figure_width = self.fontMetrics().horizontalAdvance("100.0%") + 2 * SPACING
        self.table.setColumnWidth(1, _BAR_WIDTH + figure_width)

    def _copy(self) -> None:
        self.table.clearSelection()
        copy_picture(self.table)


class _Bars(QStyledItemDelegate):
    shares: Sequence[float] = ()

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        cell, palette = QRectF(option.rect), option.palette
        area = QRectF(cell.left(), cell.center().y() - 4, _BAR_WIDTH, 8)
        painter.save()
        paint_bar(painter, area, self.shares[index.row()], palette.highlight().color(), palette)
        painter.restore()


class ComparisonSection(Section):
    """A button that starts the comparison, and then its table."""

    comparison_requested = Signal()
    method_adopted = Signal(int)  # an index into the results

    def __init__(self) -> None:
        self.start = push_button(
            translate("Evaluation", "Compare Methods"),
            translate("Evaluation", "Try every method on the same folds"),
        )
        self.hint = hint_label()
        self.results = QWidget()
        super().__init__(translate("Evaluation", "Methods"), self.results, self.hint, self.start)
        self.start.clicked.connect(self.comparison_requested)

        grid = QGridLayout(self.results)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(SPACING)
        grid.setVerticalSpacing(0)
        self._cells = [[hint_label() for _ in range(_COLUMNS)]]
        self._cells += [
            [hint_label() if place == _RANGE else plain_label() for place in range(_COLUMNS)]
            for _ in Method
        ]
        for line, cells in enumerate(self._cells):
            for place, cell in enumerate(cells):
                side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                cell.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                if place == _RANGE:  # under its figure, as the tab is too narrow for it beside
                    grid.addWidget(cell, 2 * line + 1, 0, 1, _RANGE)
                else:
                    grid.addWidget(cell, 2 * line, place)
        grid.setColumnStretch(1, 1)
        self.adopt = []
        buttons = QButtonGroup(self, exclusive=False)
        buttons.idClicked.connect(self.method_adopted)
        for line in range(1, len(self._cells)):
            button = push_button(use := translate("Evaluation", "Use"), use)
            button.setFixedWidth(self.fontMetrics().horizontalAdvance(button.text()) + 4 * SPACING)
            buttons.addButton(button, line - 1)
            grid.addWidget(button, 2 * line, _COLUMNS, 2, 1, Qt.AlignmentFlag.AlignRight)
            self.adopt.append(button)
        self.show_ready()

    def show_ready(self, problem: str = "") -> None:
        offer = translate("Evaluation", "See whether another method suits this table better.")
        self._show(problem or offer, can_start=True)

    def show_running(self) -> None:
        self._show(translate("Evaluation", "Comparing methods…"), can_start=False)

    def show_results(self, results: Sequence[MethodResult], in_use: Settings | None) -> None:
        """Show ranked results. `in_use` built the present tree, unless that was changed since."""
        table = comparison_table(results)
        lines = [table.header, *table.rows, *[()] * (len(Method) - len(results))]
        for cells, texts in zip(self._cells, lines, strict=True):
            for place, cell in enumerate(cells):
                show_text(cell, texts[place] if place < len(texts) else "")
        for place, button in enumerate(self.adopt):
            button.setVisible(place < len(results))
        for result, cells, button in zip(results, self._cells[1:], self.adopt, strict=False):
            tip = translate("Evaluation", "Build the tree with {method}")
            tip = tip.format(method=method_name(result.settings.method))
            describe(button, tip, tip)
            cells[0].setFont(restyled(cells[0].font(), bold=result.settings == in_use))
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
