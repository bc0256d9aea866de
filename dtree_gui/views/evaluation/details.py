"""The plainer sections: the finer figures, their chart, importance, and the comparison."""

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

from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.evaluation.builds import Build
from dtree_gui.core.evaluation.comparison import MethodComparison, ranked
from dtree_gui.core.evaluation.importance import ranked_features
from dtree_gui.core.evaluation.outcomes import Diagnostic, Outcomes
from dtree_gui.core.evaluation.stability import Stability
from dtree_gui.core.tree.settings import Method, method_name
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.documents import comparison_text
from dtree_gui.formats.documents.evaluation_text import importance_table
from dtree_gui.models.roles import Index
from dtree_gui.views.evaluation.parts import FigureTable, Section, paint_bar
from dtree_gui.views.widgets.chart import ChartView
from dtree_gui.views.widgets.controls import (
    SPACING,
    action,
    all_commands,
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
_LINES = len(Method) + 2  # the yardsticks follow the methods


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
        self.table = _ImportanceTable(title, tip)
        self.stability: Stability | None = None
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
        stability = self.stability if self.stability and self.stability.tree is tree else None
        self.table.horizontalHeader().setVisible(stability is not None)
        self.table.show_table(importance_table(tree, stability))

    def _copy(self) -> None:
        self.table.clearSelection()
        copy_picture(self.table)


class _ImportanceTable(FigureTable):
    def fit(self) -> None:
        super().fit()
        figure_width = self.fontMetrics().horizontalAdvance("100.0%") + 2 * SPACING
        self.setColumnWidth(1, _BAR_WIDTH + figure_width)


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
            translate("Evaluation", "Try other methods and models, and see how stable the tree is"),
        )
        self.hint = hint_label()
        self.results = QWidget()
        self.verdict = plain_label(wrap=True, selectable=True)
        parts = self.results, self.verdict, self.hint, self.start
        super().__init__(translate("Evaluation", "Methods"), *parts)
        self.start.clicked.connect(self.comparison_requested)

        grid = QGridLayout(self.results)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(SPACING)
        grid.setVerticalSpacing(0)
        self._cells = [[hint_label() for _ in range(_COLUMNS)]]
        self._cells += [
            [hint_label() if at == _RANGE else plain_label(wrap=not at) for at in range(_COLUMNS)]
            for _ in range(_LINES)
        ]
        for line, cells in enumerate(self._cells):
            for place, cell in enumerate(cells):
                side = Qt.AlignmentFlag.AlignRight if place else Qt.AlignmentFlag.AlignLeft
                cell.setAlignment(side | Qt.AlignmentFlag.AlignVCenter)
                if place == _RANGE:  # under its figure, as the tab is too narrow for it beside
                    grid.addWidget(cell, 2 * line + 1, 0, 1, _RANGE)
                else:
                    grid.addWidget(cell, 2 * line, place)
        grid.setColumnStretch(0, 1)
        self.adopt = []
        buttons = QButtonGroup(self, exclusive=False)
        buttons.idClicked.connect(self.method_adopted)
        for line in range(1, len(Method) + 1):
            button = push_button(use := translate("Evaluation", "Use"), use)
            button.setFixedWidth(self.fontMetrics().horizontalAdvance(button.text()) + 4 * SPACING)
            buttons.addButton(button, line - 1)
            grid.addWidget(button, 2 * line, _COLUMNS, 2, 1, Qt.AlignmentFlag.AlignRight)
            self.adopt.append(button)
        self.show_ready()

    def show_ready(self, problem: str = "") -> None:
        offer = translate(
            "Evaluation", "See whether another model does better, and how stable this tree is."
        )
        self._show(problem or offer, can_start=True)

    def show_running(self) -> None:
        self._show(translate("Evaluation", "Comparing methods…"), can_start=False)

    def show_results(self, comparison: MethodComparison) -> None:
        """Show the ranked methods and the yardsticks, and offer whatever is yet to be found."""
        results, fit = ranked(comparison.methods), comparison.fit
        in_use = None if fit.is_altered else fit.tree.settings
        table = comparison_text.comparison_table(
            results, comparison_text.named_yardsticks(comparison)
        )
        lines = [table.header, *table.rows, *[()] * (_LINES - len(table.rows))]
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
        show_text(self.verdict, comparison_text.yardstick_sentence(comparison))
        self.hint.setText(comparison_text.methods_note(comparison))
        self.start.setVisible(comparison.stability is None)
        self.start.setEnabled(True)
        self.results.show()

    def _show(self, hint: str, *, can_start: bool) -> None:
        self.hint.setText(hint)
        self.results.hide()
        self.verdict.hide()
        self.start.show()
        self.start.setEnabled(can_start)


class StabilitySection(Section):
    """How often the tree's parts came back, and the tops of a few rebuilds."""

    def __init__(self) -> None:
        title = translate("Trust", "Stability")
        self.text = plain_label(wrap=True, selectable=True)
        tip = translate(
            "Trust",
            "The columns that rebuilt trees ask about first and next. A forest averages many such "
            "trees, so that their differences cancel out.",
        )
        self.table = FigureTable(title, tip)
        super().__init__(title, self.text, self.table, hint_label(tip), copy=self.table.copy)

    def show_stability(self, stability: Stability | None) -> None:
        self.setVisible(stability is not None)
        if stability:
            self.text.setText(comparison_text.stability_sentences(stability))
            self.table.show_table(comparison_text.tops_table(stability))


class BuildsSection(Section):
    """The trees built so far, any of which a click brings back."""

    build_chosen = Signal(Build)

    def __init__(self) -> None:
        title = translate("Trust", "Earlier builds")
        self._tip = translate("Trust", "Click a tree to bring it back.")
        self.table, self.hint = FigureTable(title, self._tip), hint_label()
        super().__init__(title, self.table, self.hint, copy=self.table.copy)
        self._builds: Sequence[Build] = ()
        self.table.clicked.connect(self._choose)
        self.table.activated.connect(self._choose)

    def show_builds(self, builds: Sequence[Build]) -> None:
        """Show the builds, of which the first is the present tree."""
        self.setVisible(len(builds) > 1)
        if len(builds) > 1:
            self._builds = comparison_text.ranked_builds(builds)
            self.table.show_table(comparison_text.builds_table(builds))
            self.hint.setText(sentences_text([self._tip, comparison_text.builds_note(builds)]))

    def _choose(self, index: Index) -> None:
        if self.table.selectedIndexes():  # the list is made anew, so a double click acts once
            build = self._builds[index.row()]
            all_commands().triggered.emit()  # edits in progress finish first, as for any command
            self.build_chosen.emit(build)
