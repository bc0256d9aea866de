"""Which part of a tree is shown, the ways to change that, and what is pointed out on it."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

import numpy as np

from dtree_gui.core.base.arrays import Bools, Ints, spans
from dtree_gui.core.tree.tree import ROOT, Tree

_MAX_NODES_UNFOLDED_AT_ONCE = 16
_MAX_NEW_NODES = 60


class Direction(StrEnum):
    """The way the tree grows on the page."""

    DOWN = "down"
    RIGHT = "right"


@dataclass(frozen=True)
class ViewState:
    """The part of a tree that is drawn. Zoom and scrolling are not part of it."""

    folded: frozenset[int] = frozenset()
    top: int = ROOT
    direction: Direction = Direction.DOWN
    shows_pruned: bool = False  # faintly, under the leaves that took their place


def node_mask(tree: Tree, nodes: Collection[int]) -> Bools:
    """Which ids are among `nodes`. Ids that an undone edit took away are passed over."""
    ids = np.fromiter(nodes, dtype=np.intp, count=len(nodes))
    mask = np.zeros(tree.id_count, dtype=bool)
    mask[ids[(ids >= 0) & (ids < tree.id_count)]] = True
    return mask


def open_levels(tree: Tree, top: int, closed: Bools) -> Iterator[Ints]:
    """The nodes under `top`, a level at a time, going below no node that is `closed`."""
    level: Ints = np.array([top])
    while len(level):
        yield level
        level = level[~(closed[level] | tree.is_leaf[level])]
        level = spans(tree.nodes.first_child[level], tree.nodes.child_count[level])


def shown_levels(tree: Tree, view: ViewState) -> Iterator[Ints]:
    """The nodes that a view shows, a level at a time."""
    return open_levels(tree, view.top, node_mask(tree, view.folded))


def in_use(tree: Tree, node: int) -> bool:
    """Whether the node is in the tree, and not pruned away or replaced."""
    return bool((tree.live == node).any())


def valid_view(tree: Tree, view: ViewState) -> ViewState:
    """The view, from the root if its top is no longer in the tree."""
    return view if in_use(tree, view.top) else replace(view, top=ROOT)


def folded_to_depth(tree: Tree, view: ViewState, depth: int) -> ViewState:
    """The view that shows `depth` levels below its top."""
    at_depth = tree.live[tree.node_depth[tree.live] == tree.node_depth[view.top] + depth]
    return replace(view, folded=_splits_among(tree, at_depth))


def folded_at(view: ViewState, node: int) -> ViewState:
    """The view with everything below `node` hidden."""
    return replace(view, folded=view.folded | {node})


def unfolded_at(tree: Tree, view: ViewState, node: int) -> ViewState:
    """The view with the node's children shown, and as many more levels as stay easy to take in."""
    folded = view.folded - {node}
    levels = open_levels(tree, node, node_mask(tree, folded))
    next(levels)
    last = next(levels, np.array([node]))
    count = len(last)
    for level in levels:
        count += len(level)
        if count > _MAX_NODES_UNFOLDED_AT_ONCE:
            return replace(view, folded=folded | _splits_among(tree, last))
        last = level
    return replace(view, folded=folded)


def unfolded_below(tree: Tree, view: ViewState, node: int) -> ViewState:
    """The view with the node's whole subtree shown."""
    return replace(view, folded=view.folded.difference(tree.subtree(node).tolist()))


def without_sprawl(tree: Tree, view: ViewState, shown_before: Ints) -> ViewState:
    """The view after an edit, with the new nodes folded if there are too many of them."""
    shown = np.concatenate(list(shown_levels(tree, view)))
    if len(shown) <= len(shown_before) + _MAX_NEW_NODES:
        return view
    new = shown[1:][~np.isin(shown[1:], shown_before)]
    first_new = new[~np.isin(tree.nodes.parent[new], new)]
    return replace(view, folded=view.folded | _splits_among(tree, first_new))


def revealing(tree: Tree, view: ViewState, node: int) -> ViewState:
    """The view unfolded just enough to show `node`."""
    path = tree.path(node)
    top = view.top if view.top in path else ROOT
    above = path[path.index(top) : -1]
    first_fold = next((i for i, step in enumerate(above) if step in view.folded), len(above))
    opened = above[first_fold:]
    beside = np.array([child for step in opened for child in tree.children(step)], dtype=np.intp)
    folded = (view.folded | _splits_among(tree, beside)).difference(opened)
    return replace(view, folded=folded, top=top)


def _splits_among(tree: Tree, nodes: Ints) -> frozenset[int]:
    return frozenset(nodes[~tree.is_leaf[nodes]].tolist())


@dataclass(frozen=True, eq=False)
class Marks:
    """The nodes to highlight: selected, under the pointer, on the lit path, or found by search."""

    selected: int | None = None
    hovered: int | None = None
    lit: Bools | None = None  # the path of a prediction
    found: Bools | None = None  # by a search


NO_MARKS = Marks()
