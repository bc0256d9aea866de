"""The Rules tab: one IF … THEN per leaf."""

import numpy as np
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.rules import Rules
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.formats.plain_text import one_line
from dtree_gui.models.rules_model import RuleOrder, RulesModel
from dtree_gui.views.evaluation.parts import swatch
from dtree_gui.views.findings.rules_list import RulesList
from dtree_gui.views.widgets.controls import (
    MARGIN,
    SPACING,
    column,
    combo_box,
    describe,
    placeholder,
    row,
)


class RulesPane(QWidget):
    """The rules under two drop-downs that filter and sort them."""

    def __init__(self) -> None:
        super().__init__()
        self.model = RulesModel(self)
        self.list = describe(
            RulesList(self.model),
            translate("Rules", "Rules"),
            translate("Rules", "Select a rule to see its leaf and its rows"),
        )
        self.class_filter = combo_box(
            translate("Rules", "Class"), translate("Rules", "Show only the rules for one class")
        )
        self.order = combo_box(translate("Rules", "Order"), translate("Rules", "Sort the rules"))
        for order, name in _order_names().items():
            self.order.addItem(name, order.value)
        self.message = placeholder()
        self._rules: Rules | None = None
        self._node: int | None = None
        self._class_name: str | None = None
        self._is_behind = False  # out of sight, the list does not follow the selection

        choices = row(self.class_filter, self.order)
        choices.setContentsMargins(MARGIN, SPACING, MARGIN, 0)
        self._page = QWidget()
        self._page.setLayout(column(choices, self.list))
        self.setLayout(column(self.message, self._page))
        self.setFocusProxy(self.list)
        self.class_filter.activated.connect(self._filter)
        self.order.activated.connect(self._arrange)

    def show_message(self, text: str) -> None:
        """Say why there are no rules."""
        self._rules = self._node = None
        self._arrange()
        self.message.setText(text)
        self.message.show()
        self._page.hide()

    def show_rules(self, rules: Rules) -> None:
        """Show a tree's rules, keeping the order and, if it still has rules, the class."""
        self._rules, self._node = rules, None
        self.message.hide()
        self._page.show()
        self._list_classes(rules)
        self._arrange()

    def show_node(self, node: int | None) -> None:
        """Point out the rules at or under a node. A leaf that is filtered out lifts the filter."""
        self._node = node
        if self._rules is None:
            return
        if (
            node is not None
            and self._rules.tree.is_leaf[node]
            and not len(self.model.rows_under(node))
        ):
            self.class_filter.setCurrentIndex(0)
            self._filter()
        elif self.isVisible():
            self.list.show_node(node)
        else:
            self._is_behind = True

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_behind:
            self._is_behind = False
            self.list.show_node(self._node)

    def _list_classes(self, rules: Rules) -> None:
        box, names = self.class_filter, dict(rules.tree.values.key)
        box.clear()
        box.addItem(translate("Rules", "All rules ({count:,})").format(count=len(rules)))
        labels, counts = np.unique(rules.tints, return_counts=True)
        for label, count in zip(labels.tolist(), counts.tolist(), strict=True):
            box.addItem(swatch(tint_colour(label)), f"{one_line(names[label])} ({count:,})", label)
            if names[label] == self._class_name:
                box.setCurrentIndex(box.count() - 1)

    def _filter(self) -> None:
        label = self.class_filter.currentData()
        if self._rules is not None:
            self._class_name = None if label is None else dict(self._rules.tree.values.key)[label]
        self._arrange()

    def _arrange(self) -> None:
        order = RuleOrder(self.order.currentData())
        self.model.show_rules(self._rules, order, self.class_filter.currentData())
        self.list.show_node(self._node)


def _order_names() -> dict[RuleOrder, str]:
    return {
        RuleOrder.TREE: translate("Rules", "In tree order"),
        RuleOrder.MOST_ROWS: translate("Rules", "Most rows first"),
        RuleOrder.FEWEST_ROWS: translate("Rules", "Fewest rows first"),
        RuleOrder.MOST_CONFIDENT: translate("Rules", "Most confident first"),
        RuleOrder.LEAST_CONFIDENT: translate("Rules", "Least confident first"),
        RuleOrder.CLASS: translate("Rules", "By class"),
    }
