"""A tree's rules with their figures, filtered and sorted, for Qt's views."""

from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from PySide6.QtCore import QAbstractListModel, QObject

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.words import list_text
from dtree_gui.core.evaluation.findings import Findings, SegmentLine
from dtree_gui.core.tree.rules import Rule
from dtree_gui.models import roles
from dtree_gui.models.roles import NO_PARENT, Index

_MAX_VALUES_SHOWN = 8
_RULES_REMEMBERED = 512


class Order(NamedTuple):
    """By 'number', 'prediction' or a field of a Line."""

    by: str
    falling: bool


class ShownRule(NamedTuple):
    """A rule with long lists of values cut short, and its figures."""

    rule: Rule
    line: SegmentLine


class RulesModel(QAbstractListModel):
    """Words a rule only when it is shown, so the number of leaves costs nothing."""

    def __init__(self, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self.findings: Findings | None = None
        self._order: Ints = np.zeros(0, dtype=np.intp)
        self.shown: Callable[[int], ShownRule] = lru_cache(_RULES_REMEMBERED)(self._word)

    def show_findings(self, found: Findings | None, order: Order, predicted: int | None) -> None:
        """Show the rules that predict one class, or all if it is None."""
        self.beginResetModel()
        self.findings = found
        self._order = self._order[:0] if found is None else _arranged(found, order, predicted)
        self.shown = lru_cache(_RULES_REMEMBERED)(self._word)
        self.endResetModel()

    def leaf(self, row: int) -> int:
        assert self.findings is not None
        return int(self.findings.segments.rules.leaves[self._order[row]])

    def whole_rule(self, row: int) -> Rule:
        assert self.findings is not None
        return self.findings.segments.rules.rule(int(self._order[row]))

    def rows_under(self, node: int) -> Ints:
        """The rows whose leaves are at or under a node."""
        if self.findings is None:
            return self._order
        rules = self.findings.segments.rules
        tree, leftmost = rules.tree, node
        while not tree.is_leaf[leftmost]:
            leftmost = tree.children(leftmost)[0]
        first = rules.position[leftmost]
        return np.flatnonzero(
            (self._order >= first) & (self._order < first + tree.leaves_below[node])
        )

    def rowCount(self, parent: Index = NO_PARENT) -> int:
        return 0 if parent.isValid() else len(self._order)

    def data(self, index: Index, role: int = roles.TEXT) -> object:
        if self.findings is None or role not in (roles.TEXT, roles.SPOKEN):
            return None
        rule, line = self.shown(index.row())
        headings = self.findings.headings().items()
        return list_text([rule.text, *(f"{name} {getattr(line, key)}" for key, name in headings)])

    def _word(self, row: int) -> ShownRule:
        assert self.findings is not None
        index = int(self._order[row])
        rule = self.findings.segments.rules.rule(index, _MAX_VALUES_SHOWN)
        return ShownRule(rule, self.findings.line(index))


def _arranged(found: Findings, order: Order, predicted: int | None) -> Ints:
    segments = found.segments
    predictions = segments.tree.values.predictions[segments.rules.leaves]
    key = {
        "number": np.arange(len(segments)),
        "prediction": predictions,
        "rows": segments.rows,
        "share": segments.shares,
        "level": segments.levels,
        "expected": segments.expected,
        "range": -np.argsort(segments.ranking),
        "lift": segments.lifts,
        "cumulative": np.argsort(segments.ranking),
    }[order.by]
    # The last key sorts first. An empty branch has NaN for its level, so it comes last.
    shown: Ints = np.lexsort((-segments.rows, -key if order.falling else key))
    return shown if predicted is None else shown[predictions[shown] == predicted]
