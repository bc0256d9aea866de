"""The making of a tree, step by step: its growth in full, and then its pruning."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.blocks import Grid, Note
from dtree_gui.core.base.words import leaves_text, list_text, sentences_text, translate
from dtree_gui.core.explanation import pruning_text
from dtree_gui.core.explanation.measures import MEASURES
from dtree_gui.core.explanation.node_summary import stop_text
from dtree_gui.core.explanation.notation import MAX_ROWS_NAMED, row_names
from dtree_gui.core.explanation.pruning_path import PruningWorking
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.pruning import sums_at_nodes
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.tree import ROOT, Stop, Tree

MAX_SPLITS_IN_FULL = 100  # a tree that grew more is replayed without what pruning took away


@dataclass(frozen=True, eq=False)
class Stage:
    """A moment of a replay or an exercise."""

    tree: Tree  # with the finished tree's ids, but only the pruning done so far
    decided: frozenset[int]  # any other node, split or leaf, is a question with nothing below it
    is_exercise: bool = False  # so nothing may give a question's answer away

    def shows(self, node: int) -> bool:
        """Whether the node has been reached."""
        parent = self.tree.nodes.parent[node]
        return node == ROOT or (parent in self.decided and node in self.tree.live)


class Decision(NamedTuple):
    """Whether a split stays, in words."""

    question: str
    rows: str  # the validation rows that reach the node, where they are few
    change: str  # the whole tree's figure before, and what the change would make it
    reason: str
    principle: str  # of the rule, if that decided
    outcome: str
    working: Sequence[Note | Grid] = ()  # of cost-complexity pruning


def shortening_note(tree: Tree) -> str:
    """Why the replay of a finished tree has no steps of pruning; nothing if it has them all."""
    if _is_replayed_in_full(tree) or tree.leaf_count == tree.grown_leaf_count:
        return ""
    text = translate(
        "Pruning",
        "The tree grew to {grown}, too many to prune in turn, so the steps are only the splits "
        "that pruning kept, each with its figures.",
    )
    return text.format(grown=leaves_text(tree.grown_leaf_count))


def _is_replayed_in_full(tree: Tree) -> bool:
    return len(tree.grown) - tree.grown_leaf_count <= MAX_SPLITS_IN_FULL


class Replay:
    """A tree's making, in steps from 1: first the splits, and then the decisions of pruning."""

    def __init__(self, fit: Fit) -> None:
        tree = self._tree = fit.tree
        self._validation, self._has_rows = fit.pruned_on, fit.grown_on is not None
        self._names = () if fit.pruned_on is None else row_names(fit, fit.pruned_on)
        self.is_in_full = _is_replayed_in_full(tree)
        self.grown = tree.unpruned() if self.is_in_full else tree
        self.splits = self.grown.splits_in_order()
        self.rule = pruning_text.rule_of(tree)
        self._judged = list(self._pruning_order()) if self.is_in_full else []

    @property
    def step_count(self) -> int:
        return len(self.splits) + len(self._judged)

    @property
    def pruning_steps(self) -> range:
        return range(len(self.splits) + 1, self.step_count + 1)

    def node(self, step: int) -> int:
        """The node that a step is about."""
        return [ROOT, *self.splits, *(node for node, _ in self._judged)][step]

    def stage(self, step: int) -> Stage:
        """The tree once that step has been taken."""
        if step in self.pruning_steps:
            tree = replace(self._tree, pruned=self._marks(step - len(self.splits)))
            return Stage(tree, frozenset(tree.live.tolist()))
        leaves = self.grown.live[self.grown.is_leaf[self.grown.live]].tolist()
        return Stage(self.grown, frozenset([*self.splits[:step], *leaves]))

    @property
    def principle(self) -> str:
        return pruning_text.principle(self._tree, self.rule) if self.rule else ""

    def working(self, digits: int) -> PruningWorking | None:
        """The working of cost-complexity pruning, unless an edit has made it untrue.

        A model without rows has none, since it lacks the nodes that were cut.
        """
        by_alpha = self._has_rows and self.rule in (Stop.COST_COMPLEXITY, Stop.CHOSEN_SIZE)
        return PruningWorking(self._tree, digits) if by_alpha and not self._tree.is_edited else None

    def decision(self, step: int, digits: int) -> Decision:
        """The decision that pruning takes at one of the `pruning_steps`."""
        tree, index = self._tree, step - len(self.splits) - 1
        (node, mark), before = self._judged[index], self._marks(index)
        after = before.copy()
        after[node] = Stop.NONE if before[node] else mark
        question = translate("Pruning", "Should the split on “{name}” be cut?")
        change = translate("Pruning", "{what}, whole tree: {before} before the cut, {after} after.")
        outcome = translate("Pruning", "No: the split stays.")
        leaf = translate("Pruning", "Yes: the node becomes a leaf that predicts “{name}”.")
        if before[node]:
            question = translate("Pruning", "Should the split on “{name}” be made?")
            change = translate(
                "Pruning", "{what}, whole tree: {before} before the split, {after} after."
            )
            outcome = translate("Pruning", "Yes: the node is split.")
            leaf = translate("Pruning", "No: the node stays a leaf that predicts “{name}”.")
        what = translate("Pruning", "Size")
        if self._validation is not None:
            what = str(MEASURES[tree.growth_settings.impurity].held_out_name)
        working = self.working(digits) if mark is self.rule else None
        return Decision(
            question.format(name=tree.feature(node).name),
            self._rows_at(node),
            change.format(
                what=what, before=self._figure(before, digits), after=self._figure(after, digits)
            ),
            self._reason(node, mark, digits),
            self.principle if mark is self.rule else "",
            leaf.format(name=tree.values[node].text) if tree.pruned[node] == mark else outcome,
            working.at(node) if working else (),
        )

    def _pruning_order(self) -> Iterator[tuple[int, Stop]]:
        """Each node that is judged, with the mark that would cut it. The rule goes first."""
        tree, rule = self._tree, self.rule
        if rule:
            ruled = replace(tree, pruned=np.where(tree.pruned == rule, tree.pruned, 0))
            yield from ((node, rule) for node in _ORDERS.get(rule, _deepest_first)(ruled))
        for node in tree.live[::-1].tolist():
            if tree.pruned[node] and tree.pruned[node] != rule:
                yield node, tree.stop(node)

    def _marks(self, count: int) -> Ints:
        """The splits that are cut after so many decisions. Pre-pruning starts with none made."""
        tree, marks = self._tree, np.zeros_like(self._tree.pruned)
        if self.rule is Stop.PRE_PRUNED:
            marks[tree.nodes.child_count > 0] = Stop.PRE_PRUNED
        for node, mark in self._judged[:count]:
            marks[node] = mark if tree.pruned[node] == mark else Stop.NONE
        return marks

    def _rows_at(self, node: int) -> str:
        """The validation rows at a node, each with its label, for a reader to count."""
        rows, label = self._validation, self._tree.schema.label
        if rows is None or not 0 < len(self._names) <= MAX_ROWS_NAMED:
            return ""
        leaves = route(self.grown, rows.columns, len(rows)).leaf.tolist()
        entry, is_known = translate("Pruning", "{row} ({label})"), label.is_seen(rows.labels)
        here = [
            entry.format(row=name, label=label.text(rows.labels.item(at)) if is_known[at] else "?")
            for at, name in enumerate(self._names)
            if node in self.grown.path(leaves[at])
        ]
        if not here:
            return translate("Pruning", "No validation row reaches this node.")
        text = translate("Pruning", "Validation rows at this node: {rows}.")
        return text.format(rows=list_text(here))

    def _figure(self, marks: Ints, digits: int) -> str:
        tree = replace(self._tree, pruned=marks)
        if self._validation is None:
            return leaves_text(tree.leaf_count)
        merit = float(self._merits[tree.live[tree.is_leaf[tree.live]]].sum())
        weights = self._validation.row_weights
        weight = len(self._validation) if weights is None else float(weights.sum())
        return MEASURES[tree.growth_settings.impurity].held_out(merit, weight, digits)

    @cached_property
    def _merits(self) -> Floats:
        assert self._validation is not None
        tree = self._tree.focused(None)
        return tree.values.merit(sums_at_nodes(tree, self._validation))

    def _reason(self, node: int, mark: Stop, digits: int) -> str:
        tree = self._tree
        if mark is not self.rule:
            return stop_text(tree, node)
        edited = translate("Summary", "This node was edited by hand.") * bool(tree.edited[node])
        if pruning_text.has_edit_below(tree, node):
            return edited or translate("Pruning", "It was judged before the edit below it.")
        return sentences_text([pruning_text.compared(tree, node, mark, digits), edited])


def _deepest_first(tree: Tree) -> list[int]:
    nodes = np.concatenate(list(tree.levels(grown=True))[::-1])
    order: list[int] = nodes[tree.nodes.child_count[nodes] > 0].tolist()
    return order


def _top_down(tree: Tree) -> list[int]:
    order: list[int] = tree.live[tree.nodes.child_count[tree.live] > 0].tolist()
    return order


def _weakest_first(tree: Tree) -> list[int]:
    """The links that are cut, by rising alpha, and then the weakest one that holds."""
    alphas, parents = tree.prune_figures[:, 0], tree.nodes.parent

    def is_link(node: int) -> bool:
        return (
            node == ROOT or not tree.pruned[parents[node]] or alphas[node] < alphas[parents[node]]
        )

    cut = [node for node in _deepest_first(tree) if tree.pruned[node] and is_link(node)]
    kept = sorted(tree.splits_in_order(), key=alphas.item)
    return [*sorted(cut, key=alphas.item), *kept[:1]]


_ORDERS: dict[Stop, Callable[[Tree], list[int]]] = {
    Stop.PRE_PRUNED: _top_down,
    Stop.COST_COMPLEXITY: _weakest_first,
    Stop.CHOSEN_SIZE: _weakest_first,
}
