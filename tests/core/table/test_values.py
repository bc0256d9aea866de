"""Renaming, merging and ordering a column's values."""

import random

import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.table.ordering import guessed_order
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.table.value_groups import ValueGroups
from tests.core.table.tables import inferred, predictions, rules_of, tree_of


@pytest.mark.parametrize(
    "order",
    [
        "low|Medium|HIGH|very-high",
        "low|med|high|vhigh",
        "unacc|acc|good|vgood",
        "S|M|L|XL",
        "cool|mild|hot",
        "youth|middle_aged|senior",
        "Strongly disagree|Disagree|Neutral|Agree|Don't know",
        "Jan|Feb|Apr|Dec",
        "<18|18-25|26-65|65|65+",
        "<=30|31...40|>40",
        "under $5,000|$5,000-20,000|$100K or more",
        "2|4|10|more",
        "-10 to -5|-5 to 0|0 to 5",
        "差|中|良|优",
        "青年|中年|老年",
        "周一|周三|周六|周日",
        "一级|二级|十级",
        "30.12.2023|2.1.2024",
        "A|b|C",
    ],
)
def test_the_first_guess_at_an_order(order):
    values = order.split("|")
    assert list(guessed_order(values[::-1])) == values
    assert list(guessed_order(random.Random(0).sample(values, len(values)))) == values


def ordered(table, order=()):
    choices = Choices.inferred(table).with_types(table, ["size"], ColumnType.ORDERED)
    return choices.with_values("size", {}, order)


def test_an_ordered_column_is_cut_like_a_number_and_written_as_values():
    table = inferred(size=["big", "small", "huge", "medium"], ok=["yes", "no", "no", "yes"])
    tree = tree_of(table, ordered(table))
    assert rules_of(tree) == ["size = small", "size = medium or big", "size = huge"]
    assert predictions(tree, size=["BIG", "small"]) == ["yes", "no"]
    size = tree.schema.features[0]
    assert (size.parse("Medium"), size.parse("other"), size.text(1.5)) == (1, None, "medium")


def test_an_order_may_name_values_that_training_lacks_but_not_leave_any_out():
    table = inferred(size=["one", "three", "four"], ok=["no", "no", "yes"])
    tree = tree_of(table, ordered(table, ["One", "two", "three", "four", "five"]))
    assert predictions(tree, size=["two", "five"]) == ["no", "yes"]
    with pytest.raises(InputError, match="“size” leaves out “three”"):
        tree_of(table, ordered(table, ["one", "four"]))


def test_a_label_s_classes_take_the_order_and_stay_classes():
    table = inferred(x="abc", risk=["mid", "high", "low"])
    choices = Choices.inferred(table).with_values("risk", {}, ["low", "gone", "mid"])
    dataset = training_set(table, choices)
    assert dataset.schema.label.values == ("low", "mid", "high")
    assert dataset.labels.tolist() == [1, 2, 0]


def test_the_tree_reads_the_original_spellings():
    table = inferred(sex=["male", "man", "female", "1"], ok=["no", "no", "yes", "yes"])
    renames = {"male": "M", "man": "M", "female": "F", "1": "F"}
    tree = tree_of(table, Choices.inferred(table).with_values("sex", renames))
    assert rules_of(tree) == ["sex = M", "sex = F"]
    assert tree.schema.features[0].other_spellings == renames
    assert predictions(tree, sex=["FEMALE", "man", "1.0", "F"]) == ["yes", "no", "yes", "yes"]


def test_names_can_be_swapped_and_a_blank_named():
    table = inferred(x="abab", ticked=["", "x", "x", ""], ok="uvuv")
    choices = Choices.inferred(table).with_values("x", {"a": "b", "b": "a"})
    choices = choices.with_values("ticked", {"(blank)": "no", "x": "yes"})
    tree = tree_of(table, choices)
    assert [feature.values for feature in tree.schema.features] == [("b", "a"), ("no", "yes")]
    assert predictions(tree, x="ab") == ["u", "v"]


def test_groups_are_merged_lumped_moved_and_restored():
    column = inferred(x=["red"] * 5 + ["blue"] * 4 + ["rde", "teal", "pink"]).columns[0]
    groups = ValueGroups.of(column, {}).merged({0, 2})
    assert [(g.name, groups.rows(g)) for g in groups.groups][:2] == [("red + rde", 6), ("blue", 4)]
    assert ValueGroups.of(column, {}).merged(range(5)).names == ("red + blue + rde + 2 more",)
    groups = groups.renamed({0}, "red")
    groups = groups.renamed(groups.rarer_than(2), " Other ").moved({2}, 0)
    assert groups.names == ("Other", "red", "blue")
    assert groups.renames == {"rde": "red", "teal": "Other", "pink": "Other"}
    assert ValueGroups.of(column, groups.renames, groups.names) == groups
    assert groups.renamed({2}, "RED").names == ("Other", "red")
    assert groups.restored({0, 1}).names == ("teal", "pink", "red", "rde", "blue")
    for name in ("", "?", "a\0"):
        with pytest.raises(InputError, match="cannot be the name"):
            groups.renamed({0}, name)
