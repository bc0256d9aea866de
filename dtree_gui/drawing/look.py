"""What a tree's colours stand for, and the figures written on its nodes."""

from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Ints, run_starts
from dtree_gui.core.base.words import rate_text, translate
from dtree_gui.core.evaluation.outcomes import capitalised
from dtree_gui.core.table.names import short_names
from dtree_gui.core.tree.naming import class_name, class_rows, counted, meaning
from dtree_gui.core.tree.tree import ROOT, Tree

_LONGEST_OUTCOME = 16


class Look:
    """Each node by what it predicts. On a scale, splits are shaded and say so too."""

    def __init__(self, tree: Tree, numbers_rules: bool) -> None:
        self.tree = tree
        self.heading = tree.schema.label.name  # of the legend
        self.key = tree.values.key
        self.is_shaded = tree.values.on_scale
        # A box then gives its own group first, and what comes next under a line.
        self.is_parted = self.is_shaded and not tree.is_of_a_small_table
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

    def bar(self, node: int) -> float | None:
        """How much of a parted box's bar is filled. Without one, a line parts the box."""
        return None

    def detail(self, node: int, is_leaf: bool) -> str:
        """The line that gives a node's size."""
        if not is_leaf:
            return self._size(node)
        if not self.is_shaded:
            return self.tree.values[node].detail
        number = self._rule_numbers[node] if self._numbers_rules else 0
        return f"#{number} · {self._size(node)}" if number else self._size(node)

    def _size(self, node: int) -> str:
        return counted(self.tree, float(self.tree.rows[node]))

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
    """Each node by its rate of the focus class."""

    def __init__(self, tree: Tree, numbers_rules: bool) -> None:
        super().__init__(tree, numbers_rules)
        assert tree.focus is not None and tree.values.rates is not None
        focus, self._rates = tree.focus.name, tree.values.rates
        words = translate("Drawing", "Rate of {label} = {outcome}")
        self.heading = words.format(label=tree.schema.label.name, outcome=focus)
        if meaning(tree, focus):
            self.heading = capitalised(class_rows(tree, focus))
        self._word = meaning(tree, focus) or focus
        if not any(map(str.isalpha, self._word)):  # never '38% 1'; the legend has a long name
            named = class_name(tree, focus)
            self._word = named if len(named) <= _LONGEST_OUTCOME else ""

    def outcome(self, node: int) -> str:
        name = super().outcome(node)
        words = translate("Drawing", "predicts: {outcome}")
        return words.format(outcome=meaning(self.tree, name) or name)

    def figure(self, node: int, is_leaf: bool) -> str:
        words = translate("Drawing", "{rate} {focus}")
        return words.format(rate=rate_text(float(self._rates[node])), focus=self._word).strip()

    def bar(self, node: int) -> float:
        return float(self._rates[node])


def look_of(tree: Tree, numbers_rules: bool = True) -> Look:
    """A small table is checked by counting, and a large one is read for its rates."""
    return (FocusLook if tree.focus and tree.values.on_scale else Look)(tree, numbers_rules)
