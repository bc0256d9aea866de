"""What a tree's colours stand for, and the figures written on its nodes."""

from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Ints, run_starts
from dtree_gui.core.base.words import rate_text, rows_text, translate
from dtree_gui.core.table.names import short_names
from dtree_gui.core.tree.tree import ROOT, Tree


class Look:
    """Each node by what it predicts. On a scale, splits are shaded and say so too."""

    def __init__(self, tree: Tree, numbers_rules: bool) -> None:
        self.tree = tree
        self.heading = tree.schema.label.name  # of the legend
        self.key = tree.values.key
        self.is_shaded = tree.values.on_scale
        self._numbers_rules = numbers_rules and not tree.is_of_a_small_table

    def name(self, node: int) -> str:
        """A split's title: its feature's name, less a long beginning that others share."""
        name = self.tree.feature(node).name
        return self._short_names.get(name, name)

    @cached_property
    def _short_names(self) -> dict[str, str]:
        return short_names(feature.name for feature in self.tree.schema.features)

    def outcome(self, node: int) -> str:
        """A leaf's title."""
        return self.tree.values[node].text

    def figure(self, node: int, is_leaf: bool) -> str:
        """The line under the title, if there is one."""
        return self.outcome(node) if self.is_shaded and not is_leaf else ""

    def detail(self, node: int, is_leaf: bool) -> str:
        """The last line."""
        if not is_leaf:
            return self._size(node)
        if not self.is_shaded:
            return self.tree.values[node].detail
        number = self._rule_numbers[node] if self._numbers_rules else 0
        return f"#{number} · {self._size(node)}" if number else self._size(node)

    def _size(self, node: int) -> str:
        return rows_text(float(self.tree.rows[node]))

    @cached_property
    def _rule_numbers(self) -> Ints:
        """Of each node's first leaf, from the left. A level at a time, to spare the window."""
        tree = self.tree
        numbers = np.zeros(tree.id_count, dtype=np.intp)
        numbers[ROOT] = 1
        for level in list(tree.levels())[1:]:
            parents, before = tree.nodes.parent[level], run_starts(tree.leaves_below[level])
            eldest = np.arange(len(level)) - (level - tree.nodes.first_child[parents])
            numbers[level] = numbers[parents] + before - before[eldest]
        return numbers


class FocusLook(Look):
    """Each node by its rate of the focus class, and its share of the rows."""

    def __init__(self, tree: Tree, numbers_rules: bool) -> None:
        super().__init__(tree, numbers_rules)
        assert tree.focus is not None and tree.values.rates is not None
        self._focus, self._rates = tree.focus.name, tree.values.rates
        self._shares = tree.weights / tree.weights[ROOT]
        words = translate("Drawing", "Rate of {outcome}")
        self.heading = words.format(outcome=self._named(self._focus))

    def outcome(self, node: int) -> str:
        return self._named(super().outcome(node))

    def figure(self, node: int, is_leaf: bool) -> str:
        words = translate("Drawing", "{rate} {focus}")
        focus = self._focus if self._focus[:1].isalpha() else f"“{self._focus}”"  # never '38% 1'
        return words.format(rate=rate_text(float(self._rates[node])), focus=focus)

    def _size(self, node: int) -> str:
        return translate("Drawing", "{share} of rows").format(share=rate_text(self._shares[node]))

    def _named(self, outcome: str) -> str:
        words = translate("Drawing", "{label}: {outcome}")
        return words.format(label=self.tree.schema.label.name, outcome=outcome)


def look_of(tree: Tree, numbers_rules: bool = True) -> Look:
    """A small table is checked by counting, and a large one is read for its rates."""
    return (FocusLook if tree.focus and tree.values.on_scale else Look)(tree, numbers_rules)
