from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.learning.editing import prune_here
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.rules import Rules
from dtree_gui.core.tree.settings import Method, Settings
from dtree_gui.core.tree.values import SCALE
from dtree_gui.drawing.cards import Cards, Role
from dtree_gui.drawing.colours import UNTINTED, box_colours, channels
from dtree_gui.drawing.finding import neighbour
from dtree_gui.drawing.layout import lay_out, layout_steps
from dtree_gui.drawing.legend import legend_notes
from dtree_gui.drawing.pictures.picture import picture_bytes
from dtree_gui.drawing.view import Direction, ViewState
from dtree_gui.formats.reading import read_table
from tests.core.samples import amounts_of, dataset_of
from tests.drawing import trees
from tests.drawing.test_layout import assert_tidy
from tests.drawing.test_picture import pixels, svg_texts

WITH_PRUNED = ViewState(shows_pruned=True)


def said(layout):
    cards = map(layout.card, range(len(layout.nodes)))
    return [" | ".join(line for block in card.blocks for line in block.lines) for card in cards]


def test_a_large_table_shows_rates_rows_and_rule_numbers():
    layout = lay_out(Cards(trees.churn_tree()), ViewState())
    assert said(layout) == [
        "37% Yes | 3,000 rows | plan?",
        "69% Yes | #1 · 1,000 rows | predicts: Yes",
        "40% Yes | #2 · 1,000 rows | predicts: No",
        "2% Yes | #3 · 1,000 rows | predicts: No",
    ]
    (track, _), (filled, _) = layout.card(1).strips()
    assert (filled[2] - filled[0]) / (track[2] - track[0]) == pytest.approx(0.69)
    assert SCALE[-1] == layout.tints[1] > layout.tints[2] > layout.tints[3] == SCALE[0]
    assert_tidy(layout)


def test_a_folded_box_counts_its_groups_in_place_of_a_feature_with_no_branches():
    layout = lay_out(Cards(trees.churn_tree()), ViewState(frozenset({0})))
    assert said(layout) == ["37% Yes | 3,000 rows | 3 groups"]


def test_rare_rates_are_told_apart():
    layout = lay_out(Cards(trees.churn_tree((0.0013, 0.012), 10_000)), ViewState())
    assert [layout.card(row).figure.lines for row in (1, 2)] == [("0.13% Yes",), ("1.2% Yes",)]
    assert layout.tints[1] < layout.tints[2]


def test_a_cost_changes_what_a_leaf_says_and_not_its_rate():
    layout = lay_out(Cards(trees.churn_tree().focused("Yes", 5)), ViewState())
    assert said(layout)[2] == "40% Yes | #2 · 1,000 rows | predicts: Yes"
    assert legend_notes(layout) == ["At a cost of 5, a leaf says “label = Yes” from a rate of 17%"]


def test_a_small_table_keeps_its_counts_under_a_focus():
    plain = lay_out(Cards(trees.melon_tree().focused(None)), ViewState())
    focused = lay_out(Cards(trees.melon_tree().focused("是")), ViewState())
    assert said(focused) == said(plain)
    assert focused.tints.tolist() == plain.tints.tolist() and plain.tints[0] == UNTINTED


def test_leaves_have_the_numbers_of_their_rules():
    tree = prune_here(trees.noisy_tree(classes=2), 4).focused("0")
    cards, rules = Cards(tree), Rules(tree)
    numbers = [cards.card(leaf, Role.LEAF).detail.lines[0].split()[0] for leaf in rules.leaves]
    assert numbers == [f"#{rule.number}" for rule in rules.each()]


def test_every_node_of_a_regression_tree_has_its_mean_and_rows():
    tree = trees.grown(amounts_of([1, 1, 1, 9.0], x=[1.0, 2, 3, 4]), Method.CART)
    layout = lay_out(Cards(tree), ViewState())
    assert said(layout) == ["x | 3 | 4 rows", "1 | 3 rows", "9 | 1 row"]
    assert SCALE[0] == layout.tints[1] < layout.tints[0] < layout.tints[2] == SCALE[-1]
    assert {entry.text for entry in tree.values.key} <= set(svg_texts(tree))


def test_an_export_has_the_focus_look_and_a_title():
    texts = svg_texts(trees.churn_tree(), title="Who <leaves>?")
    assert {"Who <leaves>?", "69% Yes", "predicts: Yes", "Rate of label = Yes"} <= set(texts)
    plain, titled = (pixels(picture_bytes(trees.churn_tree(), "png", title=t)) for t in ("", "Who"))
    assert (titled[-len(plain) :] == plain).all() and titled[: -len(plain)].min() < 60
    assert (plain == list(channels(box_colours(SCALE[-1])[0]))).all(axis=2).sum() > 10_000


def test_dates_and_ordered_values_label_their_branches(tmp_path):
    path = tmp_path / "orders.csv"
    path.write_text(
        "day,size,late\n"
        + "".join(f"2024-03-0{d},{s},{d > 3 and s == 'L'}\n" for d in (1, 3, 5, 7) for s in "LSM")
    )
    table = read_table(path).table
    choices = Choices.inferred(table).with_types(table, ["size"], ColumnType.ORDERED)
    dataset = training_set(table, choices.with_values("size", {}, ("S", "M", "L")))
    assert {"up to 2024-03-04", "after 2024-03-04", "S, M", "L"} <= set(
        svg_texts(trees.grown(dataset))
    )


def test_pruned_branches_are_faint_and_cannot_be_picked():
    tree = prune_here(trees.melon_tree(), 1)
    assert not lay_out(Cards(tree), ViewState()).faint.any()
    layout = lay_out(Cards(tree), WITH_PRUNED)
    assert layout.nodes[layout.faint].tolist() == [4, 5, 6]
    assert (layout.roles[1], layout.depth, layout.label(4).lines) == (Role.LEAF, 1, ("蜷缩",))
    assert layout.node_at(*layout.boxes[4].reshape(2, 2).mean(axis=0)) is None
    assert neighbour(layout, 1, 0, 1) == 1
    image = pixels(picture_bytes(tree, "png", ViewState(shows_pruned=True)))
    top, bottom = (3 * (18 + layout.boxes[4, 1::2])).astype(int)
    assert image[:top].min() < 60 < 140 < image[top:bottom].min() < 200


@pytest.mark.parametrize("direction", Direction)
def test_a_large_pruned_branch_is_shown_in_part(direction):
    tree = prune_here(trees.noisy_tree(), 0)
    layout = lay_out(Cards(tree), replace(WITH_PRUNED, direction=direction))
    hidden = sum(int(layout.cards.badge(node).lines[0]) for node in layout.nodes[layout.folded])
    assert 10 < layout.faint.sum() <= 40
    assert hidden + (layout.roles[1:] == Role.LEAF).sum() == tree.grown_leaf_count
    assert_tidy(layout)


def test_an_undecided_node_gives_nothing_away():
    tree = prune_here(trees.melon_tree(), 1)
    with pytest.raises(StopIteration) as finished:
        steps = layout_steps(Cards(tree), WITH_PRUNED, {0})
        while True:
            next(steps)
    layout = finished.value.value
    assert said(layout)[1:] == ["? | 4 rows", "? | 2 rows", "? | 3 rows"]
    assert (layout.tints == UNTINTED).all()


def test_a_weighted_tree_is_drawn_with_its_real_rows():
    rows = dataset_of(["0"] * 80 + ["1"] * 40, plan=["a"] * 80 + ["b"] * 40)
    tree = learn(replace(rows, weights=np.repeat([0.375, 2.25], [80, 40])), Settings()).focused("1")
    layout = lay_out(Cards(tree), ViewState())
    assert said(layout)[2] == "100% label = 1 | #2 · 40 rows | predicts: 1"
    assert findings(Fit(tree)).line(1).share == "75%"
