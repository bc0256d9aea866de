"""What a node predicts under balanced classes, a focus and a cost."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.values import SCALE, SCALE_HUE
from tests.core.samples import dataset_of

# Of 100 rows each, 2, 20 and 60 leave.
ROWS = dataset_of(
    ["leaves" if row < count else "stays" for count in (2, 20, 60) for row in range(100)],
    x=np.repeat(list("abc"), 100),
)


def said(tree):
    return [tree.values[leaf].text for leaf in tree.children(0)]


def test_balancing_weighs_the_choice_of_class_and_leaves_the_shares_real():
    rows = ROWS.take(np.arange(200))
    tree = learn(rows, replace(Settings(), balance_classes=True))
    assert said(tree)[:2] == ["stays", "leaves"]
    assert tree.values.figures[1:3, 0] == pytest.approx([0.02, 0.2])
    assert (tree.values.confidence[2], tree.values[2].detail) == (0.2, "20/100 · 20%")


@pytest.mark.parametrize(("cost", "leaving"), [(None, 1), (0.5, 0), (3.9, 1), (4, 2), (49, 3)])
def test_a_leaf_predicts_the_focus_where_its_rate_pays_the_cost(cost, leaving):
    tree = learn(ROWS, Settings()).focused("leaves", cost)
    assert said(tree) == ["stays"] * (3 - leaving) + ["leaves"] * leaving
    assert tree.values.rates[1:] == pytest.approx([0.02, 0.2, 0.6])


@pytest.mark.parametrize("focus", ROWS.schema.label.values)
def test_the_focus_has_the_hue_of_the_scale_wherever_classes_are_coloured(focus):
    values = learn(ROWS, Settings()).focused(focus).values
    tints = {part.name: part.tint for part in values[0].parts}
    assert tints[focus] == SCALE_HUE and len(set(tints.values())) == len(tints)
    assert {text: tint for tint, text in values.label_key} == tints


def test_a_focus_shades_a_large_table_by_rate():
    values = learn(ROWS, Settings()).focused("leaves").values
    assert values.tints[[1, 3]].tolist() == [SCALE[0], SCALE[-1]]
    assert values.key[0].text == "0–10%"
    assert not learn(ROWS.take(np.arange(0, 300, 3)), Settings()).focused("leaves").values.on_scale


@pytest.mark.parametrize(("name", "cost"), [("goes", None), ("leaves", 0), (None, 2)])
def test_a_focus_or_cost_that_means_nothing_is_refused(name, cost):
    with pytest.raises(InputError):
        learn(ROWS, Settings()).focused(name, cost)
