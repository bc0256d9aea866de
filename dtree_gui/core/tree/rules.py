"""The tree as one IF … THEN rule per leaf."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.conditions import (
    Condition,
    branch_conditions,
    condition_text,
    exact_conditions,
    quoted,
    values_text,
)
from dtree_gui.core.tree.naming import group_name
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.core.tree.values import NodeValue

_SPLITS_REMEMBERED = 8192
_MAX_VALUES_SAID = 3  # a longer list gives way to a shorter one of the values that do not pass

# What one feature is asked: as training rows met it, and exactly.
_Asked = tuple[Condition, Condition]


@dataclass(frozen=True)
class Rule:
    """One leaf in words."""

    number: int
    node: int
    clauses: tuple[str, ...]  # one for each feature asked about
    also: str  # what else passes the conditions, such as a missing value; may be empty
    label_name: str
    value: NodeValue
    name: str = ""  # the user's, for its group

    @property
    def conditions(self) -> str:
        joined = translate("Conditions", " AND ").join(self.clauses)
        return joined or translate("Conditions", "any row")

    @property
    def spoken(self) -> str:
        """The conditions as they stand in a sentence."""
        return translate("Rules", " and ").join(self.clauses)

    def after_name(self, words: str) -> str:
        """Some words on the rule, led by the group's name if it has one."""
        named = translate("Rules", "{name}: {rule}").format(name=self.name, rule=words)
        return named if self.name else words

    @property
    def text(self) -> str:
        return translate("Rules", "IF {conditions} THEN {label} = {outcome}").format(
            conditions=self.conditions, label=self.label_name, outcome=self.value.text
        )

    @property
    def also_text(self) -> str:
        """The further cases that pass, under their heading; empty if there are none."""
        return self.also and translate("Rules", "Also allows: {cases}").format(cases=self.also)


class Rules:
    """A tree's rules from left to right: figures as arrays, and words made when asked for."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self.leaves = tree.leaves_in_order()
        self.position = np.full(tree.id_count, -1)
        self.position[self.leaves] = np.arange(len(self.leaves))
        self.rows = tree.rows[self.leaves]
        self._last_path: tuple[list[int], list[dict[int, _Asked]]] = [ROOT], [{}]
        self._branches: Callable[[int], list[_Asked]] = lru_cache(_SPLITS_REMEMBERED)(
            lambda node: list(
                zip(branch_conditions(tree, node), exact_conditions(tree, node), strict=True)
            )
        )

    def __len__(self) -> int:
        return len(self.leaves)

    def rule(self, index: int, max_values: int | None = None) -> Rule:
        """The rule of `leaves[index]`, listing at most `max_values` values of a feature."""
        return self.at(int(self.leaves[index]), max_values)

    def at(self, end: int, max_values: int | None = None) -> Rule:
        """The rule that leads to any node. That of a split has the number 0."""
        # Neighbouring rules share most of their path, which may be thousands of nodes long.
        path, (earlier, asked_at) = self.tree.path(end), self._last_path
        shared = sum(own == other for own, other in zip(path, earlier, strict=False))
        asked_at = asked_at[:shared]
        for node in path[shared:]:
            asked_at.append(self._entering(node, asked_at[-1]))
        self._last_path = path, asked_at
        return self._worded(end, asked_at[-1], max_values)

    def each(
        self, max_values: int | None = None, progress: Progress = no_progress
    ) -> Iterator[Rule]:
        """Every rule in order, in one walk of the tree."""
        waiting: list[tuple[int, dict[int, _Asked]]] = [(ROOT, {})]
        while waiting:
            node, above = waiting.pop()
            asked = above if node == ROOT else self._entering(node, above)
            waiting.extend((child, asked) for child in reversed(self.tree.children(node)))
            if self.tree.is_leaf[node]:
                progress(int(self.position[node]) / len(self))
                yield self._worded(node, asked, max_values)

    def _entering(self, node: int, above: dict[int, _Asked]) -> dict[int, _Asked]:
        parent = int(self.tree.nodes.parent[node])
        condition, test = self._branches(parent)[self.tree.branch(node)]
        if earlier := above.get(test.feature):
            condition, test = earlier[0].narrowed(condition), earlier[1].narrowed(test)
        return above | {test.feature: (condition, test)}

    def _worded(self, leaf: int, asked: dict[int, _Asked], max_values: int | None) -> Rule:
        tree, clauses, also = self.tree, [], []
        for index, (shown, exact) in asked.items():
            clause, *others = _cases(tree.schema.features[index], shown, exact, max_values)
            clauses.append(clause)
            also += others
        return Rule(
            int(self.position[leaf]) + 1,
            leaf,
            tuple(clauses),
            translate("Rules", "; ").join(also),
            tree.schema.label.name,
            tree.values[leaf],
            group_name(tree, leaf),
        )


def also_heading() -> str:
    """The heading of a column of `Rule.also`."""
    return translate("Rules", "Also allows")


def also_explanation() -> str:
    """How to read `Rule.also`."""
    return translate(
        "Rules",
        "“Also allows” lists what else meets a rule's condition on that column: a missing value, "
        "a new one that is not in the training table, or one that no training row brought that "
        "far. These follow the branch with the most rows, so every row meets exactly one rule.",
    )


def _cases(
    feature: Feature, shown: Condition, exact: Condition, max_values: int | None
) -> Iterator[str]:
    """A rule's clause for a feature, followed by each further case that `exact` lets through."""
    name = quoted(feature.name)
    missing = exact.takes_missing and not shown.takes_missing
    new = shown.values is not None and exact.all_but
    if new and exact.listed and len(shown.values or ()) > max(len(exact.listed), _MAX_VALUES_SAID):
        text = translate("Rules", "{name} is not {values}")
        if shown.takes_missing:
            text = translate("Rules", "({name} is missing, or is not {values})")
        barred, new = values_text(feature, exact.listed, max_values), False
        yield text.format(name=name, values=barred)
    else:
        yield condition_text(feature, shown, max_values)
        if shown.values is not None:
            passing = (
                set(range(len(feature.values))) - set(exact.listed) if new else set(exact.listed)
            )
            if others := tuple(sorted(passing.difference(shown.values))):
                yield condition_text(feature, Condition(shown.feature, values=others), max_values)
    if missing and new:
        yield translate("Rules", "{name} is missing or new").format(name=name)
    elif missing:
        yield translate("Rules", "{name} is missing").format(name=name)
    elif new:
        yield translate("Rules", "{name} is new").format(name=name)
