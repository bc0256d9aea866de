"""The best tree of at most so many leaves, by dynamic programming from the leaves up.

A node's cost[b] is the lesser of its cost as a leaf and the best division of b leaves among the
children of a split. Here, index i of a table of costs stands for at most i + 1 leaves.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.learning import pruning
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.settings import Pruning, Settings
from dtree_gui.core.tree.tree import ROOT, Stop, Tree

MAX_SEGMENTS = 16
# Without this penalty, in standard deviations of a count of errors, a search overfits.
_ALTERNATIVE_PENALTY = 0.75


@dataclass(eq=False)
class Option:
    """A way to split a node: that of `node` in `tree`."""

    tree: Tree
    node: int
    children: list["SearchNode"]
    penalty: float
    is_alternative: bool = False
    partial_costs: list[Floats] = field(default_factory=list)  # of the first 1, 2, … children
    costs: Floats = field(default_factory=lambda: np.empty(0))


@dataclass(eq=False)
class SearchNode:
    """A node in the budget's search, with the splits that it may take in place of being a leaf."""

    as_leaf: float
    options: list[Option] = field(default_factory=list)
    costs: Floats = field(default_factory=lambda: np.empty(0))


def budget_of(settings: Settings) -> int | None:
    """The most leaves that the settings allow."""
    return settings.max_leaves or (MAX_SEGMENTS if settings.pruning is Pruning.LEAF_COST else None)


def own_costs(tree: Tree) -> tuple[Floats, float]:
    """What each node costs as a leaf, and what a split costs, by the tree's own pruning rule."""
    settings = tree.growth_settings
    if settings.pruning is Pruning.ERROR_BASED:
        return pruning.error_bounds(tree, settings.confidence), tree.subtree_margin
    if settings.pruning is Pruning.LEAF_COST:
        return pruning.leaf_costs(tree, settings.leaf_cost), 0
    return settings.impurity.mass(tree.scored_sums), 0


def within_budget(tree: Tree, budget: int | None) -> Tree:
    """The tree, pruned further if it has too many leaves."""
    if budget is None or tree.leaf_count <= budget:
        return tree
    cheapest = _cheapest(tree, budget, own_costs(tree))
    if tree.rate_bits is None:
        return cheapest
    # Leaves that save no errors go to the splits that part rates most.
    bits = pruning.leaf_costs(tree, tree.rate_bits)
    bits[cheapest.splits] = np.inf
    return _cheapest(tree, budget, (bits, 0))


def _cheapest(tree: Tree, budget: int, costs: tuple[Floats, float]) -> Tree:
    top = choices_in(tree, budget, costs)
    solve(top, budget)
    marks = tree.pruned.copy()
    for choice, option in best_tree(top, budget, TIE * tree.unit):
        if option is None and choice.options:
            under = tree.subtree(choice.options[0].node)
            marks[under[~tree.is_leaf[under]]] = Stop.LEAF_BUDGET
    return replace(tree, pruned=marks)


def choices_in(tree: Tree, budget: int, costs: tuple[Floats, float] | None = None) -> SearchNode:
    """The nodes in use that a tree of so many leaves could reach, each with its one split."""
    as_leaf, penalty = costs or own_costs(tree)
    top = SearchNode(float(as_leaf[ROOT]))
    waiting = [(top, ROOT, budget)]
    while waiting:
        choice, node, room = waiting.pop()
        if children := tree.children(node):
            below = [SearchNode(float(as_leaf[child])) for child in children]
            choice.options.append(Option(tree, node, below, penalty))
            if (left := room - len(children) + 1) > 0:
                waiting += zip(below, children, [left] * len(below), strict=True)
    return top


def solve(top: SearchNode, budget: int) -> None:
    """Fill in the costs of every node under `top`."""
    order = [top]
    for choice in order:
        order += (child for option in choice.options for child in option.children)
    for choice in reversed(order):
        choice.costs = np.array([choice.as_leaf])
        for option in choice.options:
            _solve_split(option, budget)
            length = max(len(choice.costs), len(option.costs))
            choice.costs = np.minimum(_padded(choice.costs, length), _padded(option.costs, length))


def best_tree(
    top: SearchNode, budget: int, tie: float = TIE
) -> Iterator[tuple[SearchNode, Option | None]]:
    """The smallest of the cheapest trees: its nodes, parents first, each with its split."""
    waiting = [(top, budget - 1)]
    while waiting:
        choice, most = waiting.pop()
        least = _at(choice.costs, most) + tie
        index = int(np.argmax(choice.costs <= least))
        option = next((o for o in choice.options if index and _at(o.costs, index) <= least), None)
        yield choice, option
        if option:
            index = min(index, len(option.costs) - 1)
            for child, before in zip(
                option.children[:0:-1], option.partial_costs[-2::-1], strict=True
            ):
                own = np.arange(min(len(child.costs), index))
                rest = np.minimum(index - 1 - own, len(before) - 1)
                taken = int(np.argmin(child.costs[own] + before[rest]))
                waiting.append((child, taken))
                index = int(rest[taken])
            waiting.append((option.children[0], index))


def _solve_split(option: Option, budget: int) -> None:
    option.partial_costs = [option.children[0].costs]
    for child in option.children[1:]:
        shorter, longer = sorted((option.partial_costs[-1], child.costs), key=len)
        both = np.full(len(shorter) + len(longer), np.inf)
        for index, cost in enumerate(shorter.tolist(), 1):
            stretch = both[index : index + len(longer)]
            np.minimum(stretch, longer + cost, out=stretch)
        option.partial_costs.append(both[:budget])
    option.costs = option.partial_costs[-1] + option.penalty
    if option.is_alternative:
        option.costs += _ALTERNATIVE_PENALTY * np.sqrt(option.costs)


def _at(costs: Floats, index: int) -> float:
    return float(costs[min(index, len(costs) - 1)])


def _padded(costs: Floats, length: int) -> Floats:
    return costs[np.minimum(np.arange(length), len(costs) - 1)]
