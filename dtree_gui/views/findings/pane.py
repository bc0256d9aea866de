"""The Findings tab: a few sentences, a line for each leaf, and the gains chart."""

import html
import re

import numpy as np
from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.evaluation.findings import Findings
from dtree_gui.core.evaluation.outcomes import Diagnostic
from dtree_gui.core.tree.rules import also_explanation
from dtree_gui.formats.plain_text import one_line
from dtree_gui.models.rules_model import Order, RulesModel
from dtree_gui.views.evaluation.details import ChartSection
from dtree_gui.views.evaluation.warnings import Warnings
from dtree_gui.views.findings.figure_columns import SortBar
from dtree_gui.views.findings.rule_card import unbroken
from dtree_gui.views.findings.rules_list import RulesList
from dtree_gui.views.widgets.controls import (
    MARGIN,
    SPACING,
    STRETCH,
    ScrollPage,
    action,
    column,
    combo_box,
    describe,
    heading,
    hint_label,
    menu_button,
    placeholder,
    plain_label,
    push_button,
    row,
    show_text,
    tool_button,
)

LEAVES_THAT_FIT = 8
_MAX_SENTENCES = 8  # under the first
_LINES_TO_COME = 5  # the verdict, and what to expect of the highest and lowest groups
_RISING_AT_FIRST = ("number", "prediction", "cumulative")


class FindingsPane(ScrollPage):
    """Shows a tree's findings, or why there are none."""

    breakdown_chosen = Signal(Breakdown)

    def __init__(self) -> None:
        super().__init__(translate("Findings", "Findings"))
        self.message = placeholder()
        self.warnings = Warnings()
        self.overall = heading(scale=1.15)
        self.overall.setWordWrap(True)
        self.sentences = [plain_label(wrap=True, selectable=True) for _ in range(_MAX_SENTENCES)]
        coming = translate("Findings", "Still to come: figures for new rows, and a final order…")
        self.waiting, self._words = hint_label(coming), QWidget()
        self.offer = _Offer()
        self.model = RulesModel(self)
        self.sort_bar = SortBar()
        self.list = describe(
            RulesList(self.model, self.sort_bar),
            translate("Rules", "Rules"),
            translate("Rules", "Select a rule to see its leaf and its rows"),
        )
        self.reliance, self.meaning = plain_label(wrap=True, selectable=True), hint_label()
        self.total = combo_box(
            translate("Findings", "Total"), translate("Findings", "Add up an amount in each group")
        )
        self.chart_by = combo_box(
            translate("Evaluation", "Chart"),
            translate("Findings", "Chart the rate or mean by one column"),
        )
        self.gains = ChartSection(lines=16)
        self._findings: Findings | None = None
        self._chosen_order: Order | None = None
        self._node: int | None = None
        self._class_name: str | None = None
        self._is_behind = False  # out of sight, the list does not follow the selection

        for label in (
            self.overall,
            *self.sentences,
            self.reliance,
            self.sort_bar.note,
            self.gains.title,
        ):
            label.setMinimumWidth(1)  # a long word of the user's must not widen the tab
        for label in self.sentences:
            label.setTextFormat(Qt.TextFormat.RichText)
        words = column(self.warnings, self.overall, *self.sentences, self.waiting, STRETCH)
        self._words.setLayout(words)
        words.setSpacing(SPACING - 2)
        top = column(self._words, self._tools(), self.sort_bar.note)
        top.setContentsMargins(MARGIN, MARGIN, MARGIN, 0)
        top.setSpacing(2)
        choices = row(self.total, self.chart_by)
        bottom = column(self.offer, choices, self.gains, self.reliance, self.meaning)
        bottom.setContentsMargins(MARGIN, SPACING, MARGIN, SPACING)
        body = column(top, self.sort_bar, self.list, bottom)
        body.setSpacing(0)
        body.setStretchFactor(self.list, 1)
        self._body, page = QWidget(), QWidget()
        self._body.setLayout(body)
        page.setLayout(column(self.message, self._body))
        self.setWidget(page)
        self.setFocusProxy(self.list)
        self.sort_bar.sort_requested.connect(self._sort)
        for box in self.total, self.chart_by:
            box.activated.connect(self._choose_breakdown)

    def show_message(self, text: str) -> None:
        """Say why there are no findings."""
        self._findings = self._node = None
        self._arrange()
        self.message.setText(text)
        self.message.show()
        self._body.hide()

    def show_waiting(self, is_waiting: bool) -> None:
        """Say that the evaluation is to come, in room that its sentences then take over."""
        if is_waiting or self.waiting.isVisible():
            self._words.setMinimumHeight(0 if is_waiting else self._words.height())
        lines = 0 if self._findings and self._findings.segments.tree.is_edited else _LINES_TO_COME
        self.waiting.setMinimumHeight(lines * self.fontMetrics().lineSpacing())
        self.waiting.setVisible(is_waiting)

    def show_findings(self, found: Findings) -> None:
        """Show findings, keeping the sort order, the class filter and, for one tree, the scroll."""
        is_same_tree = self._findings and self._findings.segments.tree is found.segments.tree
        place, self._findings = self.list.verticalScrollBar().value(), found
        self._node = self._node if is_same_tree else None
        self.message.hide()
        self._body.show()
        self.overall.setText(one_line(found.sentences[0]))
        above = (sentence for sentence in found.sentences[1:] if sentence != found.reliance)
        for label in self.sentences:
            show_text(label, _marked_up(next(above, "")))
        show_text(self.reliance, one_line(found.reliance))
        show_text(self.meaning, found.meanings().get("expected", ""))
        self.gains.setVisible((chart := found.column_chart or found.gains) is not None)
        if chart:
            self.gains.show_diagnostic(Diagnostic(chart, ""))
        self._list_classes(found)
        self._arrange()
        if is_same_tree:
            self.list.verticalScrollBar().setValue(place)

    def show_breakdown(self, chosen: Breakdown, amounts: list[str], columns: list[str]) -> None:
        """Offer the columns that can be totalled, and those that can be charted by."""
        total, by = translate("Findings", "Total {name}"), translate("Findings", "Chart by {name}")
        for box, names, first, text, name in (
            (self.total, amounts, translate("Findings", "No total"), total, chosen.total),
            (self.chart_by, columns, translate("Findings", "Chart by…"), by, chosen.chart_by),
        ):
            box.clear()
            box.addItem(first, "")
            for each in names:
                box.addItem(text.format(name=one_line(each)), each)
            box.setCurrentIndex(box.findData(name))
            box.setVisible(bool(names))

    def show_node(self, node: int | None) -> None:
        """Point out the rules at or under a node. A leaf that is filtered out lifts the filter."""
        self._node = node
        if self._findings is None:
            return
        is_leaf = node is not None and self._findings.segments.tree.is_leaf[node]
        if node is not None and is_leaf and not len(self.model.rows_under(node)):
            self.class_filter.setCurrentIndex(0)
            self._filter()
        elif self.isVisible():
            self.list.show_node(node)
        else:
            self._is_behind = True

    def showEvent(self, event: QEvent) -> None:
        super().showEvent(event)
        if self._is_behind:
            self._is_behind = False
            self.list.show_node(self._node)

    @property
    def order(self) -> Order:
        """The sort order: the user's, if the findings have that column, and else the default."""
        found, chosen = self._findings, self._chosen_order
        if found and chosen and chosen.by in (*_RISING_AT_FIRST[:2], *found.headings()):
            return chosen
        if found is None or found.is_of_a_small_table:
            return Order("number", falling=False)
        return Order("range" if found.segments.statistic.is_ranked else "rows", falling=True)

    def _tools(self) -> QWidget:
        self.class_filter = combo_box(
            translate("Rules", "Class"), translate("Rules", "Show only the rules for one class")
        )
        self.find_segments = push_button(
            translate("Findings", "Find Segments"),
            translate("Findings", "Build with the Segments method: groups whose rates differ"),
        )
        self.copy = action(
            self,
            translate("Copying", "Copy Table"),
            translate("Findings", "Copy every line, to paste into a spreadsheet"),
            icon_name="copy",
        )
        self.save = action(
            self,
            translate("Findings", "Save Table…"),
            translate("Findings", "Save every line as .xlsx or CSV"),
        )
        tip = translate("Findings", "Save this table, or the rows of the selected group")
        saving = menu_button(action(self, translate("Files", "Save"), tip, icon_name="save"))
        self.save_menu = saving.menu()
        self.save_menu.aboutToShow.connect(self._list_savings)
        self.copy_sentences = action(
            self,
            translate("Findings", "Copy Sentences"),
            translate("Copying", "Copy it, to paste into another program"),
        )
        self.by_prediction = action(
            self,
            translate("Findings", "Sort by Prediction"),
            translate("Findings", "Put the rules that predict the same together"),
        )
        self.also = action(self, translate("Findings", "Show “Also Allows”"), also_explanation())
        self.also.setCheckable(True)
        self.own_words = action(
            self,
            translate("Naming", "Your Words…"),
            translate("Naming", "Say what the rows are and what the focus means"),
        )
        more = menu_button(action(self, "⋯", translate("Findings", "More")))
        more.setAccessibleName(translate("Findings", "More"))
        more.menu().addActions([self.own_words, self.also, self.by_prediction, self.copy_sentences])
        self.list.commands = [self.copy, self.save, self.also]

        self.class_filter.activated.connect(self._filter)
        self.by_prediction.triggered.connect(self._sort_by_prediction)
        self.also.toggled.connect(self._arrange)
        tools = QWidget()
        buttons = row(tool_button(self.copy), saving, more)
        buttons.setSpacing(0)
        tools.setLayout(line := row(self.class_filter, self.find_segments, buttons))
        line.setStretch(0, 1)
        return tools

    def _list_savings(self) -> None:
        self.save_menu.clear()
        self.save_menu.addAction(self.save)
        if self._node is None:
            hint = translate("Findings", "Select a Group to Save Its Rows")
            self.save_menu.addAction(hint).setEnabled(False)
        else:
            self.list.menu_opening.emit(self.save_menu, self._node)

    def _list_classes(self, found: Findings) -> None:
        box, segments = self.class_filter, found.segments
        box.clear()
        box.addItem(translate("Rules", "All rules ({count:,})").format(count=len(segments)))
        predictions = segments.tree.values.predictions[segments.rules.leaves]
        names = segments.tree.schema.label.values
        for code, count in enumerate(np.bincount(predictions).tolist() if names else ()):
            if count:
                name = names[code]
                box.addItem(f"{one_line(name)} ({count:,})", code)
                if name == self._class_name:
                    box.setCurrentIndex(box.count() - 1)

    def _choose_breakdown(self) -> None:
        self.breakdown_chosen.emit(Breakdown(self.total.currentData(), self.chart_by.currentData()))

    def _filter(self) -> None:
        code = self.class_filter.currentData()
        if self._findings is not None:
            names = self._findings.segments.tree.schema.label.values
            self._class_name = None if code is None else names[code]
        self._arrange()

    def _sort(self, by: str) -> None:
        order = self.order
        falling = not order.falling if by == order.by else by not in _RISING_AT_FIRST
        self._chosen_order = Order(by, falling)
        self._arrange()

    def _sort_by_prediction(self) -> None:
        self._sort("prediction")

    def _arrange(self) -> None:
        self.list.order, self.list.shows_also = self.order, self.also.isChecked()
        self.model.show_findings(self._findings, self.order, self.class_filter.currentData())
        self.list.show_node(self._node)


def _marked_up(sentence: str) -> str:
    """With a short lead, such as 'Highest:', in bold."""
    return re.sub(r"^[\w ,，]{1,24}[:：]", r"<b>\g<0></b>", html.escape(unbroken(sentence)))


class _Offer(QWidget):
    """For a tree too large to read, the best one that fits."""

    def __init__(self) -> None:
        super().__init__()
        self._text = hint_label()
        self.accept = push_button(
            translate("Findings", "Best with {count}").format(count=LEAVES_THAT_FIT),
            translate("Findings", "Build the best tree that has at most {count} leaves").format(
                count=LEAVES_THAT_FIT
            ),
        )
        self.setLayout(line := row(self._text, self.accept))
        line.setStretch(0, 1)

    def show_offer(self, leaves: int) -> None:
        text = translate("Findings", "{count:,} leaves are a lot to read.")
        self._text.setText(text.format(count=leaves))
        self.show()
