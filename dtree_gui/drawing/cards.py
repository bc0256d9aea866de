"""What is written on each node and on the edge into it, and the room that takes."""

import math
from enum import IntEnum
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.words import translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.conditions import Condition, as_values, branch_conditions, branch_text
from dtree_gui.core.tree.naming import group_name
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.drawing.look import Look, look_of
from dtree_gui.drawing.text.glyphs import forget_lost_fonts
from dtree_gui.drawing.text.wrapping import (
    BADGE,
    BRANCH,
    CLASS,
    DETAIL,
    FEATURE,
    FIGURE,
    HEADING,
    TextBlock,
    TextStyle,
    wrapped,
)

EDITED_MARK = "✎"
PADDING_X = 8
PADDING_Y = 4
BAR_HEIGHT = 4
BAR_ROOM = BAR_HEIGHT + 2
_MIN_WIDTH = 52
_TITLE_WIDTH = 140
_NOTE_WIDTH = 96
_LABEL_WIDTH = 120
_SHADED_LABEL_WIDTH = 150  # those boxes are wider, and their trees short of height
_MAX_LABEL_LINES = 4
_MAX_VALUES = 12


class Role(IntEnum):
    SPLIT = 0
    PENDING = 1  # a node that the step-through has not decided
    LEAF = 2
    EMPTY = 3


class Card(NamedTuple):
    """A node's box."""

    title: TextBlock
    figure: TextBlock  # may have no lines
    detail: TextBlock
    width: float
    height: float
    name: TextBlock = TextBlock((), HEADING, 0)  # the user's, for the group
    gap: float = 0  # room for a bar or line, which puts the title last and apart
    bar: float | None = None  # the share of the bar that is filled

    @property
    def blocks(self) -> tuple[TextBlock, ...]:
        """The card's blocks of text, from the top down."""
        if self.gap:
            return self.name, self.figure, self.detail, self.title
        return self.name, self.title, self.figure, self.detail

    def strips(self) -> list[tuple[tuple[float, float, float, float], float]]:
        """The rectangles of that bar or line, from the box's corner, each with its share of ink."""
        if not self.gap:
            return []
        left, length = PADDING_X, self.width - 2 * PADDING_X
        top = PADDING_Y + sum(block.height for block in self.blocks[:-1]) + 2
        if self.bar is None:
            return [((left, top, left + length, top + 1), 0.6)]
        parts = (length, 0), (length * self.bar, 0.85)
        return [((left, top, left + own, top + BAR_HEIGHT), ink) for own, ink in parts if own]


class Cards:
    """The cards and edge labels of one tree, each measured when it is first asked for."""

    def __init__(self, tree: Tree, numbers_rules: bool = True) -> None:
        forget_lost_fonts()
        self.tree, self.look = tree, look_of(tree, numbers_rules)
        self.grown = tree.unpruned()
        self.in_use = np.zeros(tree.id_count, dtype=bool)
        self.in_use[tree.live] = True
        self._cards: dict[tuple[int, int, bool], Card] = {}
        self._labels = {ROOT: TextBlock((), BRANCH, 0)}

    def card(self, node: int, role: int, is_folded: bool = False) -> Card:
        key = node, role, bool(is_folded and self.in_use[node])
        if key not in self._cards:
            self._cards[key] = _card(self.look, *key)
        return self._cards[key]

    def label(self, node: int) -> TextBlock:
        """The words on the edge into the node."""
        if node not in self._labels:
            tree, parent = self.grown, int(self.tree.nodes.parent[node])
            feature = tree.feature(parent)
            branches = zip(tree.children(parent), branch_conditions(tree, parent), strict=True)
            width = _SHADED_LABEL_WIDTH if self.look.is_shaded else _LABEL_WIDTH
            self._labels.update((child, _label(feature, asked, width)) for child, asked in branches)
        return self._labels[node]

    def badge(self, node: int) -> TextBlock:
        """The count of the leaves that a fold hides."""
        tree = self.tree if self.in_use[node] else self.grown
        return wrapped(f"+{tree.leaves_below[node]:,}", BADGE, math.inf)


def _card(look: Look, node: int, role: int, is_folded: bool) -> Card:
    is_leaf, heading = role >= Role.LEAF, _title(look, node, role, is_folded)
    title = wrapped(heading, CLASS if is_leaf else FEATURE, _TITLE_WIDTH)
    figure = _block("" if role == Role.EMPTY else look.figure(node, is_leaf), FIGURE)
    name = _block(group_name(look.tree, node), HEADING)
    detail = _detail(look, node, role, is_folded, title.width)
    gap, bar = 0, None
    if look.is_parted and figure.lines:
        title = wrapped(heading, DETAIL._replace(ink=1), _TITLE_WIDTH) if is_leaf else title
        bar = look.bar(node)
        gap = 4 if bar is None else BAR_ROOM + 1
    blocks = name, title, figure, detail
    width = math.ceil(max(block.width for block in blocks)) + 2 * PADDING_X
    height = sum(block.height for block in blocks) + 2 * PADDING_Y + gap
    bar_room = 0 if is_leaf or look.is_shaded else BAR_ROOM
    return Card(title, figure, detail, max(_MIN_WIDTH, width), height + bar_room, name, gap, bar)


def _block(words: str, style: TextStyle) -> TextBlock:
    return wrapped(words, style, _TITLE_WIDTH) if words else TextBlock((), style, 0)


def _detail(look: Look, node: int, role: int, is_folded: bool, title_width: float) -> TextBlock:
    if role == Role.EMPTY:
        return wrapped(
            translate("Drawing", "no rows: takes parent’s majority"), DETAIL, _NOTE_WIDTH
        )
    words = look.detail(node, role == Role.LEAF)
    if role == Role.SPLIT and not is_folded and (test := look.tree.test(node)):
        words = "\n".join([words, *test.lines()])
    if look.is_shaded:  # grey would be lost on the darker steps
        return wrapped(words, DETAIL._replace(ink=1), math.inf)
    detail = wrapped(words, DETAIL, math.inf)
    if "." in words.partition(" · ")[0] and detail.width > title_width:
        # Fractions of rows are long, and width is what a tree is short of.
        return wrapped(words.replace(" · ", "\n"), DETAIL, math.inf)
    return detail


def _title(look: Look, node: int, role: int, is_folded: bool) -> str:
    if role == Role.PENDING:
        return "?"
    name = look.name(node) if role == Role.SPLIT else look.outcome(node)
    if is_folded and look.is_shaded:  # with no branches, a feature would seem to have that rate
        name = translate("Drawing", "{count:,} groups").format(count=look.tree.leaves_below[node])
    elif look.is_parted and role == Role.SPLIT and not name.endswith(("?", "？")):
        name = translate("Drawing", "{feature}?").format(feature=name)
    return f"{EDITED_MARK} {name}" if look.tree.edited[node] else name


def _label(feature: Feature, condition: Condition, width: float) -> TextBlock:
    """An edge's label. A group lists as many of its values as a few lines hold."""
    for most in range(min(len(as_values(feature, condition).values or ()), _MAX_VALUES), 1, -1):
        label = wrapped(branch_text(feature, condition, most), BRANCH, width)
        if len(label.lines) <= _MAX_LABEL_LINES:
            return label
    return wrapped(branch_text(feature, condition, 1), BRANCH, width)
