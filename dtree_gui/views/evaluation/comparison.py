"""The four methods side by side, each with a button that adopts it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QButtonGroup, QGridLayout, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation import MethodResult
from dtree_gui.core.tree.settings import Method, Settings, method_name
from dtree_gui.formats.documents.evaluation_text import comparison_table
from dtree_gui.views.evaluation.parts import Section
from dtree_gui.views.widgets.controls import SPACING, hint_label, plain_label, push_button

_COLUMNS = 4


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
