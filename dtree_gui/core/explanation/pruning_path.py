"""Cost-complexity pruning worked out: g(t) at each node, the trees T₀ to Tₙ, and which one won."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_gui.core.base.blocks import Atom, Grid, Note
from dtree_gui.core.base.words import percent, translate
from dtree_gui.core.explanation.score_text import operand_text, score_text, settled
from dtree_gui.core.learning.cost_complexity import node_costs, path_alphas, sum_over_leaves
from dtree_gui.core.tree.tree import ROOT, Tree

_MAX_ROWS = 20  # of a table; the rest are further from the row that is marked
_GROWN = -1  # the place before T₀


class PruningWorking:
    """The working for an unedited tree that was pruned at some α."""

    def __init__(self, tree: Tree, digits: int) -> None:
        self._tree, self._digits = tree, digits + 1
        self._alphas, self._costs = tree.prune_figures[:, 0], node_costs(tree)
        self._begins = path_alphas(self._alphas[tree.grown])
        self._chosen = int(np.searchsorted(self._begins, tree.prune_figures[ROOT, 1], "right")) - 1

    def blocks(self) -> Iterator[Note | Grid]:
        """The whole working, with g(t) in every tree if they are few."""
        if not self._tree.is_capped and len(self._begins) <= _MAX_ROWS:
            yield self._meaning()
            has_idle_splits = (self._alphas[self._tree.unpruned().splits] <= self._begins[0]).any()
            yield from map(self._links, range(_GROWN if has_idle_splits else 0, self._last))
        yield from self._outcome()

    def at(self, node: int) -> list[Note | Grid]:
        """The working of the step at which this node's split is the weakest."""
        if self._tree.is_capped:  # its alphas are not on the scale of its nodes' costs
            return list(self._outcome())
        place = int(np.searchsorted(self._begins, self._alphas[node])) - 1
        return [self._meaning(), self._links(place), *self._outcome()]

    @property
    def _last(self) -> int:
        return len(self._begins) - 1

    def _meaning(self) -> Note:
        text = translate(
            "Pruning",
            "g(t) = (C(t) − C(Tₜ)) / (|Tₜ| − 1). C(t) is the impurity of node t × its share of the "
            "rows, and C(Tₜ) the sum of those of its |Tₜ| leaves. Nodes are numbered by the step "
            "that split them. The least g(t) is the next α, and its nodes become leaves.",
        )
        return Note(text)

    def _links(self, place: int) -> Grid:
        """g(t) of the splits in one tree of the sequence, the weakest first."""
        tree = grown = self._tree.unpruned()
        if place != _GROWN:
            tree = replace(grown, pruned=(self._alphas <= self._begins[place]).astype(np.int8))
        below = self._costs * tree.is_leaf
        for level in reversed(list(tree.levels())[1:]):
            np.add.at(below, tree.nodes.parent[level], below[level])
        leaves, steps = tree.leaves_below, {n: i for i, n in enumerate(grown.splits_in_order(), 1)}
        links = {
            node: settled((self._costs[node] - below[node]) / (leaves[node] - 1), tree.unit)
            for node in tree.splits_in_order()
        }
        rows = [
            [
                f"{Atom('t', below=str(steps[node]))} {tree.feature(node).name}",
                *map(self._text, (self._costs[node], below[node])),
                str(leaves[node]),
                self._text(links[node]),
            ]
            for node in sorted(links, key=links.__getitem__)[:_MAX_ROWS]
        ]
        name = translate("Pruning", "Nodes of {tree}").format(tree=_name(place))
        name = translate("Pruning", "The unpruned tree") if place == _GROWN else name
        return Grid([name, "C(t)", "C(Tₜ)", "|Tₜ|", "g(t)"], rows, 0)

    def _outcome(self) -> Iterator[Note | Grid]:
        tree, begins, chosen = self._tree, self._begins, self._chosen
        leaves, costs = (
            sum_over_leaves(tree, self._alphas, each, begins)
            for each in (np.ones(tree.id_count), self._costs)
        )
        header = [translate("Pruning", "Tree"), "α ≥", "|T|", "C(T)"]
        errors = tree.path_errors if len(tree.path_errors) == len(begins) else ()
        header += [translate("Pruning", "Held-out error")] * bool(errors)
        shown = range(max(chosen - _MAX_ROWS // 2, 0), len(begins))[:_MAX_ROWS]
        shown = range(len(begins)) if len(begins) <= _MAX_ROWS else shown
        rows = [
            [_name(at), self._text(begins[at]), f"{leaves[at]:.0f}", self._text(costs[at])]
            + [self._error(each) for each in errors[at : at + 1]]
            for at in shown
        ]
        title = translate("Pruning", "The sequence of trees, T₀ to {last}")
        yield Grid(header, rows, shown.index(chosen), title.format(last=_name(self._last)))
        yield Note(self._why(errors))

    def _why(self, errors: tuple[float, ...]) -> str:
        tree, chosen, typed = self._tree, self._chosen, self._tree.settings.ccp_alpha
        if tree.chosen_alpha is not None:
            return translate("Pruning", "{tree} was picked by hand.").format(tree=_name(chosen))
        if typed is not None:
            text = translate(
                "Pruning", "At the given α = {alpha}, {tree} has the least C(T) + α|T|."
            )
            return text.format(alpha=operand_text(typed, 9), tree=_name(chosen))
        if not errors:
            return translate("Pruning", "Cross-validation chose {tree}.").format(tree=_name(chosen))
        text = translate(
            "Pruning",
            "Each fold's tree was pruned at an α in each tree's range, and tried on the rows that "
            "it had not seen. {tree} wins: no tree errs less, and none that errs as little is "
            "smaller.",
        )
        if self._error(errors[chosen]) != self._error(min(errors)):
            text = translate(
                "Pruning",
                "Each fold's tree was pruned at an α in each tree's range, and tried on the rows "
                "that it had not seen. The least error is {least}. {tree} wins as the smallest "
                "tree within the error margin of that.",
            )
        return text.format(tree=_name(chosen), least=self._error(min(errors)))

    def _error(self, error: float) -> str:
        """A share of the rows that are wrong, or a mean squared error."""
        return self._text(error) if self._tree.schema.label.is_numeric else percent(error)

    def _text(self, figure: float) -> str:
        return score_text(settled(figure, self._tree.unit), self._digits)


def _name(place: int) -> str:
    return str(Atom("T", below=str(place)))
