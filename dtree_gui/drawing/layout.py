"""Where every box, label, badge and edge goes, in pixels at 100% zoom, with y running down.

The work is done along two axes, across the levels and along the branches, which the view's
direction turns into x and y. A rectangle is a row of left, top, right and bottom.
"""

from collections.abc import Collection, Generator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints, run_starts, spans
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.cards import Card, Cards, Role
from dtree_gui.drawing.colours import UNTINTED
from dtree_gui.drawing.text.wrapping import BADGE, TextBlock
from dtree_gui.drawing.tidy import tidy_centres
from dtree_gui.drawing.view import Direction, ViewState, node_mask, open_levels

_STEM = 10  # from the end of a level to the elbows
_LEAD = 9  # from the elbows to the labels
_TAIL = 4  # from a label to its box
_LABEL_PADDING = 3
_BADGE_PADDING = 6
_BADGE_INSET = 3  # how far a badge lies over its own box
_MAX_FAINT_NODES = 40  # beyond the first level of each pruned branch
_NODES_PER_STEP = 100
_MEASURING_SHARE = 0.8


@dataclass(frozen=True, eq=False)
class Layout:
    """Where each shown node is drawn. Each array has a row per node, level by level."""

    cards: Cards
    view: ViewState
    nodes: Ints
    parents: Ints  # the parent's row; the top's own for the top
    levels: Ints
    roles: Ints
    folded: Bools
    boxes: Floats
    labels: Floats
    badges: Floats  # where a badge is, or would be if the node were folded
    edges: Floats  # rows x 4 x 2: from the parent, by two elbows, to the box

    @property
    def tree(self) -> Tree:
        return self.cards.tree

    @property
    def depth(self) -> int:
        return int(self.levels[~self.faint][-1])

    @cached_property
    def faint(self) -> Bools:
        """Which rows are nodes that were pruned away. They are drawn, but cannot be selected."""
        faint: Bools = ~self.cards.in_use[self.nodes]
        return faint

    @cached_property
    def tints(self) -> Ints:
        """The tint of each node's box."""
        look = self.cards.look
        return np.where(
            look.is_shaded | (self.roles >= Role.LEAF), self.tree.values.tints[self.nodes], UNTINTED
        )

    @cached_property
    def extents(self) -> Floats:
        """The rectangle round each node's box, label and badge."""
        badges = np.where(self.folded[:, None], self.badges, self.boxes)
        return _around(self.boxes, self.labels, badges)

    @cached_property
    def reaches(self) -> Floats:
        """The rectangle round all that is drawn for each node, its edge included."""
        return _around(self.extents, np.tile(self.edges[:, 0], 2))

    @cached_property
    def size(self) -> tuple[float, float]:
        return float(self.extents[:, 2].max()), float(self.extents[:, 3].max())

    @cached_property
    def row_of(self) -> Ints:
        """Each node id's row, or -1 if it is not shown."""
        rows = np.full(self.tree.id_count, -1)
        rows[self.nodes] = np.arange(len(self.nodes))
        return rows

    def shows(self, node: int) -> bool:
        return node < self.tree.id_count and bool(self.row_of[node] >= 0)

    def card(self, row: int) -> Card:
        return self.cards.card(int(self.nodes[row]), int(self.roles[row]), self.folded[row])

    def label(self, row: int) -> TextBlock:
        return self.cards.label(int(self.nodes[row]))

    def node_at(self, x: float, y: float) -> int | None:
        """The node whose box or label is at the point."""
        spot = (x, y, x, y)
        return self._first(touching(self.boxes, spot) | touching(self.labels, spot))

    def fold_handle_at(self, x: float, y: float) -> int | None:
        """The split whose badge, or the place for one, is at the point."""
        return self._first(touching(self.badges, (x, y, x, y)) & (self.roles == Role.SPLIT))

    def _first(self, rows: Bools) -> int | None:
        rows = rows & ~self.faint
        return int(self.nodes[rows.argmax()]) if rows.any() else None


def touching(rectangles: Floats, area: tuple[float, float, float, float]) -> Bools:
    """Which rectangles meet `area`."""
    left, top, right, bottom = rectangles.T
    meets: Bools = (right >= area[0]) & (bottom >= area[1]) & (left <= area[2]) & (top <= area[3])
    return meets


def lay_out(cards: Cards, view: ViewState, progress: Progress = no_progress) -> Layout:
    """The layout of the view."""
    steps = layout_steps(cards, view)
    while True:
        try:
            progress(next(steps))
        except StopIteration as finished:
            layout: Layout = finished.value
            return layout


def layout_steps(
    cards: Cards, view: ViewState, decided: Collection[int] | None = None
) -> Generator[float, None, Layout]:
    """Lay out a few milliseconds at a time, yielding the share done, so a window can stay alive.

    With `decided`, every other node is pending, and nothing is shown below it.
    """
    tree = cards.tree
    pending = np.zeros(tree.id_count, dtype=bool) if decided is None else ~node_mask(tree, decided)
    folded = node_mask(tree, view.folded) & ~tree.is_leaf & ~pending
    closed = folded | tree.is_leaf | pending
    if view.shows_pruned:
        closed, folded = _with_pruned_branches(cards, view.top, pending, closed, folded)
    by_level = list(open_levels(cards.grown, view.top, closed))
    nodes = np.concatenate(by_level)
    level_sizes = np.array([len(level) for level in by_level])
    child_counts = np.where(closed[nodes], 0, tree.nodes.child_count[nodes])
    roles, folded = _roles(cards, nodes, pending[nodes]), folded[nodes]

    sizes = np.empty((len(nodes), 3, 2))  # of the box, label and badge; across, then along
    for row, (node, role) in enumerate(zip(nodes.tolist(), roles.tolist(), strict=True)):
        if row % _NODES_PER_STEP == 0:
            yield _MEASURING_SHARE * row / len(nodes)
        sizes[row] = _sizes(cards, node, role, has_label=row > 0, is_folded=folded[row])
    if view.direction is Direction.RIGHT:
        sizes = sizes[:, :, ::-1]

    packing = tidy_centres(sizes[:, :, 0].max(axis=1), child_counts)
    while True:
        try:
            next(packing)
        except StopIteration as finished:
            centres = finished.value
            break
        yield _MEASURING_SHARE
    parents = np.concatenate([[0], np.repeat(np.arange(len(nodes)), child_counts)])
    levels = np.repeat(np.arange(len(by_level)), level_sizes)
    rectangles, edges = _place(sizes, centres, parents, level_sizes, folded)
    if view.direction is Direction.RIGHT:
        rectangles, edges = rectangles[:, :, [1, 0, 3, 2]], edges[:, :, ::-1]
    boxes, labels, badges = rectangles.swapaxes(0, 1)
    return Layout(cards, view, nodes, parents, levels, roles, folded, boxes, labels, badges, edges)


def _roles(cards: Cards, nodes: Ints, pending: Bools) -> Ints:
    """The `Role` of each node. One that was pruned away has the role that it was grown with."""
    tree, in_use = cards.tree, cards.in_use[nodes]
    is_leaf = np.where(in_use, tree.is_leaf[nodes], cards.grown.is_leaf[nodes])
    roles = np.where(is_leaf, np.where(tree.rows[nodes] > 0, Role.LEAF, Role.EMPTY), Role.SPLIT)
    return np.where(pending & in_use, Role.PENDING, roles)


def _with_pruned_branches(
    cards: Cards, top: int, pending: Bools, closed: Bools, folded: Bools
) -> tuple[Bools, Bools]:
    """Which nodes are closed and which folded, once a few pruned levels are shown too."""
    tree, grown = cards.tree, cards.grown
    closed = closed | ~cards.in_use
    shown = np.concatenate(list(open_levels(tree, top, closed)))
    level, count = shown[(tree.is_leaf & ~pending & ~grown.is_leaf)[shown]], 0
    while len(level):
        below = spans(tree.nodes.first_child[level], tree.nodes.child_count[level])
        if count and count + len(below) > _MAX_FAINT_NODES:
            break
        closed[level] = False
        level, count = below[~grown.is_leaf[below]], count + len(below)
    return closed, np.where(cards.in_use, folded, closed & ~grown.is_leaf)


def _sizes(
    cards: Cards, node: int, role: int, has_label: bool, is_folded: bool
) -> tuple[tuple[float, float], ...]:
    card = cards.card(node, role, is_folded)
    label = cards.label(node) if has_label else None
    badge_width = cards.badge(node).width + 2 * _BADGE_PADDING if is_folded else BADGE.line_height
    return (
        (card.width, card.height),
        (label.width + 2 * _LABEL_PADDING, label.height) if label else (0, 0),
        (badge_width, BADGE.line_height),
    )


def _place(
    sizes: Floats, centres: Floats, parents: Ints, level_sizes: Ints, folded: Bools
) -> tuple[Floats, Floats]:
    """Give each level a band for its labels and one for its boxes, and join them with edges."""
    across, along = sizes[:, :, 0], sizes[:, :, 1]
    centres = centres - (centres - across.max(axis=1) / 2).min()
    box, label, badge = along.T
    heads = run_starts(level_sizes)
    overhang = np.where(folded, badge - _BADGE_INSET, 0)
    box_bands = np.maximum.reduceat(box + overhang, heads)
    label_bands = _LEAD + np.maximum.reduceat(label, heads) + _TAIL
    bands = label_bands + box_bands + _STEM
    elbows = np.repeat(np.cumsum(bands) - bands - label_bands[0], level_sizes)
    box_starts = elbows + np.repeat(label_bands, level_sizes)
    label_starts = np.maximum(box_starts - _TAIL - label, 0)
    starts = np.column_stack([box_starts, label_starts, box_starts + box - _BADGE_INSET])
    sides = centres[:, None] - across / 2
    rectangles = np.stack([sides, starts, sides + across, starts + along], axis=2)

    edge_across = np.column_stack([centres[parents], centres[parents], centres, centres])
    edge_along = np.column_stack([(box_starts + box)[parents], elbows, elbows, box_starts])
    edge_along[0] = 0
    return rectangles, np.stack([edge_across, edge_along], axis=2)


def _around(*rectangles: Floats) -> Floats:
    stacked = np.stack(rectangles)
    return np.hstack([stacked[:, :, :2].min(axis=0), stacked[:, :, 2:].max(axis=0)])
