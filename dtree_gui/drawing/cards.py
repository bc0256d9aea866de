"""What is written on each node and on the edge into it, and the room that takes."""

import math
from enum import IntEnum
from typing import NamedTuple

from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.conditions import Condition, branch_conditions, branch_text
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.drawing.text.wrapping import BADGE, BRANCH, CLASS, DETAIL, FEATURE, Block, wrapped

EDITED_MARK = "✎"
PADDING_X = 8
PADDING_Y = 4
BAR_HEIGHT = 4
BAR_ROOM = BAR_HEIGHT + 2
_LEAST_WIDTH = 52
_TITLE_WIDTH = 140
_NOTE_WIDTH = 96
_LABEL_WIDTH = 120
_MOST_LABEL_LINES = 4
_MOST_VALUES = 12


class Role(IntEnum):
    SPLIT = 0
    PENDING = 1  # a split that the step-through has not reached
    LEAF = 2
    EMPTY = 3


class Card(NamedTuple):
    """A node's box."""

    title: Block
    detail: Block
    width: float
    height: float


class Cards:
    """The cards and edge labels of one tree, each measured when it is first asked for."""

    def __init__(self, tree: Tree) -> None:
        self.tree = tree
        self._cards: dict[tuple[int, int], Card] = {}
        self._labels = {ROOT: Block((), BRANCH, 0)}

    def card(self, node: int, role: int) -> Card:
        if (node, role) not in self._cards:
            self._cards[node, role] = _card(self.tree, node, role)
        return self._cards[node, role]

    def label(self, node: int) -> Block:
        """The words on the edge into the node."""
        if node not in self._labels:
            tree, parent = self.tree, int(self.tree.nodes.parent[node])
            feature = tree.schema.features[tree.nodes.feature[parent]]
            branches = zip(tree.children(parent), branch_conditions(tree, parent), strict=True)
            self._labels.update((child, _label(feature, asked)) for child, asked in branches)
        return self._labels[node]

    def badge(self, node: int) -> Block:
        """The count of the leaves that a fold hides."""
        return wrapped(f"+{self.tree.leaves_below[node]:,}", BADGE, math.inf)


def feature_name(tree: Tree, node: int) -> str:
    """The feature that a split tests."""
    return tree.schema.features[int(tree.nodes.feature[node])].name


def _card(tree: Tree, node: int, role: int) -> Card:
    is_leaf = role >= Role.LEAF
    title = wrapped(_title(tree, node, role), CLASS if is_leaf else FEATURE, _TITLE_WIDTH)
    detail = _detail(tree, node, role, title.width)
    width = max(_LEAST_WIDTH, math.ceil(max(title.width, detail.width)) + 2 * PADDING_X)
    height = title.height + detail.height + 2 * PADDING_Y + (0 if is_leaf else BAR_ROOM)
    return Card(title, detail, width, height)


def _detail(tree: Tree, node: int, role: int, title_width: float) -> Block:
    if role == Role.EMPTY:
        return wrapped(
            translate("Drawing", "no rows: takes parent’s majority"), DETAIL, _NOTE_WIDTH
        )
    if role != Role.LEAF:
        return wrapped(rows_text(float(tree.rows[node])), DETAIL, math.inf)
    share = tree.values[node].detail
    detail = wrapped(share, DETAIL, math.inf)
    if "." in share and detail.width > title_width:
        # Fractions of rows are long, and width is what a tree is short of.
        return wrapped(share.replace(" · ", "\n"), DETAIL, math.inf)
    return detail


def _title(tree: Tree, node: int, role: int) -> str:
    if role == Role.PENDING:
        return "?"
    name = feature_name(tree, node) if role == Role.SPLIT else tree.values[node].text
    return f"{EDITED_MARK} {name}" if tree.edited[node] else name


def _label(feature: Feature, condition: Condition) -> Block:
    """As many of a group's values as a few lines hold."""
    for most in range(min(len(condition.values or ()), _MOST_VALUES), 1, -1):
        label = wrapped(branch_text(feature, condition, most), BRANCH, _LABEL_WIDTH)
        if len(label.lines) <= _MOST_LABEL_LINES:
            return label
    return wrapped(branch_text(feature, condition, 1), BRANCH, _LABEL_WIDTH)
