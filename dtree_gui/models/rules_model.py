"""A tree's rules, filtered and sorted, for Qt's views."""

from collections.abc import Callable
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractListModel, QModelIndex, QObject

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.tree.conditions import condition_text
from dtree_gui.core.tree.rules import Rule, Rules
from dtree_gui.models import roles
from dtree_gui.models.table_model import Index

_MOST_VALUES_SHOWN = 8
_RULES_REMEMBERED = 512
_NO_PARENT = QModelIndex()


class RuleOrder(StrEnum):
    TREE = "tree"
    MOST_ROWS = "most-rows"
    FEWEST_ROWS = "fewest-rows"
    MOST_CONFIDENT = "most-confident"
    LEAST_CONFIDENT = "least-confident"
    CLASS = "class"


class ShownRule(NamedTuple):
    """A rule with its conditions apart, and long lists of values cut short."""

    rule: Rule
    conditions: list[str]


class RulesModel(QAbstractListModel):
    """Words a rule only when it is shown, so the number of leaves costs nothing."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.rules: Rules | None = None
        self._order: Ints = np.zeros(0, dtype=np.intp)
        self.shown: Callable[[int], ShownRule] = lru_cache(_RULES_REMEMBERED)(self._word)

    def show_rules(self, rules: Rules | None, order: RuleOrder, tint: int | None) -> None:
        """Show the rules of one tint, or all if it is None."""
        self.beginResetModel()
        self.rules = rules
        self._order = self._order[:0] if rules is None else _arranged(rules, order, tint)
        self.shown = lru_cache(_RULES_REMEMBERED)(self._word)
        self.endResetModel()

    def leaf(self, row: int) -> int:
        assert self.rules is not None
        return int(self.rules.leaves[self._order[row]])

    def whole_rule(self, row: int) -> Rule:
        assert self.rules is not None
        return self.rules.rule(int(self._order[row]))

    def rows_under(self, node: int) -> Ints:
        """The rows whose leaves are at or under a node."""
        if self.rules is None:
            return self._order
        tree, leftmost = self.rules.tree, node
        while not tree.is_leaf[leftmost]:
            leftmost = tree.children(leftmost)[0]
        first = self.rules.position[leftmost]
        return np.flatnonzero(
            (self._order >= first) & (self._order < first + tree.leaves_below[node])
        )

    def rowCount(self, parent: Index = _NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._order)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        return self.shown(index.row()).rule.text if role in (roles.TEXT, roles.SPOKEN) else None

    def _word(self, row: int) -> ShownRule:
        assert self.rules is not None
        rule, tree = self.rules.rule(int(self._order[row]), _MOST_VALUES_SHOWN), self.rules.tree
        conditions = [
            condition_text(tree.schema.features[asked.feature], asked, _MOST_VALUES_SHOWN)
            for asked in rule.tests
        ]
        return ShownRule(rule, conditions)


def _arranged(rules: Rules, order: RuleOrder, tint: int | None) -> Ints:
    # The last key sorts first. An empty branch only borrows its confidence, so it comes last.
    keys = {
        RuleOrder.TREE: [np.arange(len(rules))],
        RuleOrder.MOST_ROWS: [-rules.rows],
        RuleOrder.FEWEST_ROWS: [rules.rows],
        RuleOrder.MOST_CONFIDENT: [-rules.rows, -rules.confidence, rules.rows == 0],
        RuleOrder.LEAST_CONFIDENT: [-rules.rows, rules.confidence, rules.rows == 0],
        RuleOrder.CLASS: [-rules.rows, rules.tints],
    }[order]
    shown: Ints = np.lexsort(keys)
    return shown if tint is None else shown[rules.tints[shown] == tint]
