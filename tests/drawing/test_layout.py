from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.words import share_text
from dtree_gui.core.learning.editing import prune_here
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.drawing.cards import Cards, Role
from dtree_gui.drawing.layout import lay_out
from dtree_gui.drawing.view import Direction, ViewState
from tests.core.samples import random_dataset
from tests.drawing import trees

NOISE = 1e-6
WORDS = ["a", "WWWWWWWWWWWW", "纹理清晰", "two words", "line\nbreak", "$10-$20", "under_score", " "]


def with_random_names(tree, random):
    def name():
        return "x" + "".join(random.choice(WORDS, size=random.choice([0, 1, 2, 9])))

    def renamed(feature):
        return replace(feature, name=name(), values=tuple(name() for _ in feature.values))

    schema = tree.schema
    features, label = tuple(map(renamed, schema.features)), renamed(schema.label)
    return replace(tree, schema=replace(schema, features=features, label=label))


def overlapping(first, second):
    """Which of the first rectangles cut into which of the second."""
    a, b = first[:, None], second[None]
    return ((a[..., :2] < b[..., 2:] - NOISE) & (b[..., :2] < a[..., 2:] - NOISE)).all(axis=2)


def assert_tidy(layout):
    rows = np.arange(len(layout.nodes))
    parts = np.vstack([layout.boxes, layout.labels[1:], layout.badges[layout.folded]])
    owners = np.concatenate([rows, rows[1:], rows[layout.folded]])
    assert not (overlapping(parts, parts) & (owners[:, None] != owners)).any()
    assert not overlapping(layout.boxes, layout.labels[1:]).any()
    assert (parts[:, :2] >= -NOISE).all() and (parts[:, 2:] <= np.add(layout.size, NOISE)).all()

    for start in range(3):
        ends = layout.edges[1:, start : start + 2]
        stretches = np.hstack([ends.min(axis=1), ends.max(axis=1)])
        assert not overlapping(stretches, layout.boxes).any()
        assert not (overlapping(stretches, parts) & (rows[1:, None] != owners)).any()

    for row in rows:
        card, (left, top, right, bottom) = layout.card(row), layout.boxes[row]
        assert max(block.width for block in card.blocks) < right - left
        assert sum(block.height for block in card.blocks) < bottom - top


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize("seed", range(60))
def test_nothing_overlaps_or_is_clipped(seed, direction):
    random = np.random.default_rng(seed)
    tree = trees.grown(random_dataset(seed, max_rows=90), list(Method)[seed % 4])
    tree = with_random_names(tree, random)
    folded = frozenset(node for node in tree.live.tolist()[1:] if random.random() < 0.15)
    top = ROOT if seed % 5 else int(random.choice(tree.live))
    assert_tidy(lay_out(Cards(tree), ViewState(folded, top, direction)))


@pytest.mark.parametrize("direction", Direction)
@pytest.mark.parametrize("make", trees.HARD_TREES[:-1])
def test_hard_trees_are_tidy(make, direction):
    assert_tidy(lay_out(Cards(make()), ViewState(direction=direction)))


def test_two_thousand_levels_each_lie_below_the_last():
    layout = lay_out(Cards(trees.deep_tree()), ViewState())
    assert (layout.depth, len(layout.nodes)) == (2000, 4001)
    assert (layout.labels[1:, 1] > layout.boxes[layout.parents[1:], 3]).all()
    assert (layout.extents[1::2, 2] < layout.extents[2::2, 0]).all()


def test_subtrees_tuck_under_their_neighbours():
    layout = lay_out(Cards(trees.noisy_tree()), ViewState())
    leaves = layout.boxes[layout.roles == Role.LEAF]
    assert layout.size[0] < 0.6 * (leaves[:, 2] - leaves[:, 0]).sum()


def test_branches_keep_their_order_and_labels_sit_just_above_their_boxes():
    layout = lay_out(Cards(trees.melon_tree()), ViewState())
    assert [layout.label(row).lines for row in (1, 2, 3)] == [("清晰",), ("稍糊",), ("模糊",)]
    assert (np.diff(layout.boxes[1:4, 0]) > 0).all()
    gaps = layout.boxes[1:, 1] - layout.labels[1:, 3]
    assert ((gaps > 0) & (gaps < 6)).all()


def test_what_the_cards_say():
    layout = lay_out(Cards(trees.melon_tree()), ViewState())
    said = [" ".join(card.title.lines + card.detail.lines) for card in map(layout.card, range(7))]
    assert said[:3] == ["纹理 9 rows", "根蒂 4 rows", "否 2/2 · 100%"]
    assert said[6] == "是 no rows: takes parent’s majority"
    assert layout.card(2).title.style.bold and not layout.card(0).title.style.bold


def test_an_edited_node_is_marked():
    layout = lay_out(Cards(prune_here(trees.melon_tree(), 1)), ViewState())
    assert layout.card(1).title.lines == ("✎ 是",)
    assert layout.card(1).detail.lines == ("3/4 · 75%",)


def test_a_fold_counts_the_leaves_it_hides():
    layout = lay_out(Cards(trees.melon_tree()), ViewState(frozenset({1, 2, 999})))
    assert layout.nodes.tolist() == [0, 1, 2, 3]
    assert layout.folded.tolist() == [False, True, False, False]
    assert layout.cards.badge(1).lines == ("+3",)


def test_a_long_group_ends_with_a_count_of_the_rest():
    text = " ".join(Cards(trees.many_values_tree(Method.CART)).label(1).lines)
    assert text.endswith(f" +{100 - text.count('town')} more")


@pytest.mark.parametrize(
    ("count", "total", "text"),
    [
        (5, 6, "5/6 · 83%"),
        (999, 1000, "999/1,000 · 99.9%"),
        (9987, 10_000, "9,987/10,000 · 99.87%"),
        (988, 1000, "988/1,000 · 98.8%"),
        (13, 10_000, "13/10,000 · 0.13%"),
        (12, 1000, "12/1,000 · 1.2%"),
        (999, 10_000, "999/10,000 · 10%"),
        (1, 50, "1/50 · 2%"),
        (1, 1000, "1/1,000 · 0.1%"),
        (0.1 + 0.2, 0.3, "0.3/0.3 · 100%"),
    ],
)
def test_shares_are_not_rounded_to_all_or_none(count, total, text):
    assert share_text(count, total) == text
