"""Counts, weights, amounts, and choices that outlive their table."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.learning.encoding import Choices, scoring_set, training_set
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.scores import entropy
from dtree_gui.formats.reading import read_pasted, read_table
from tests.core.table.tables import inferred, rules_of, tree_of
from tests.shared_data import shared


def with_n(table, column_type):
    return Choices.inferred(table).with_types(table, ["n"], column_type)


def test_a_table_of_counts_gives_the_expanded_table_s_tree():
    x, z, y, counts = "cabab", "ppqqp", "uuvvv", [0, 7, 2, 3, 1]
    table = inferred(x=x, z=z, n=counts, y=y)
    counted = tree_of(table, with_n(table, ColumnType.COUNT))
    columns = {"x": x, "z": z, "y": y}
    expanded = tree_of(inferred(**{k: np.repeat([*c], counts) for k, c in columns.items()}))
    assert counted.schema == expanded.schema
    assert rules_of(counted) == rules_of(expanded)
    assert counted.rows.tolist() == expanded.rows.tolist()


def test_a_test_file_is_scored_by_its_counts_if_it_has_them():
    table = inferred(x="ab", n=[7, 2], y="uv")
    tree = tree_of(table, with_n(table, ColumnType.COUNT))
    counted = scoring_set(inferred(tree, x="aba", n=[3, 0, 5], y="uvv"), tree.schema)
    assert (counted.table_rows.tolist(), counted.total.tolist()) == ([0, 2], [3, 5])
    assert scoring_set(inferred(tree, x="aba", y="uvv"), tree.schema).total.tolist() == [1, 2]


def test_the_employee_counts_give_the_book_s_gains():
    table = read_table(shared("lessons/han_employee_counts.csv")).table
    choices = Choices.inferred(table).with_label(table, "status")
    dataset = training_set(table, choices.with_types(table, ["count"], ColumnType.COUNT))
    whole = entropy.mass(dataset.total)
    gains = [
        (whole - entropy.mass(dataset.sums(c, c.max() + 1)).sum()) / 165 for c in dataset.columns
    ]
    assert [whole / 165, *gains] == pytest.approx([0.8990, 0.0486, 0.4247, 0.5375], abs=1e-4)


@pytest.mark.parametrize("scale", [1, 1e-9, 1e307])
def test_weights_average_one(scale):
    table = inferred(x="abab", n=[scale * n for n in (1, 0, 3, 8)], y="uvvu")
    dataset = training_set(table, with_n(table, ColumnType.WEIGHT))
    assert dataset.weights == pytest.approx([0.25, 0.75, 2])
    assert [feature.name for feature in dataset.schema.features] == ["x"]


@pytest.mark.parametrize(
    ("column_type", "cell", "said"),
    [
        (ColumnType.COUNT, "-1", "“-1”"),
        (ColumnType.COUNT, "2.5", "“2.5”"),
        (ColumnType.COUNT, "", "empty"),
        (ColumnType.WEIGHT, "-0.5", "“-0.5”"),
        (ColumnType.WEIGHT, "lots", "“lots”"),
    ],
)
def test_a_bad_figure_is_refused_by_its_line(column_type, cell, said):
    table = read_pasted(f"x,n,y\na,1,u\nb,4,v\nb,{cell},v\n").table
    with pytest.raises(InputError, match=rf"“n” is {said} in line 4 of the file \(row 3\)"):
        training_set(table, with_n(table, column_type))
    with pytest.raises(InputError, match="in row 3"):
        training_set(replace(table, line_of=None), with_n(table, column_type))


@pytest.mark.parametrize(
    ("counts", "said"), [([0, 0], "Every row"), ([1, 1e308], "add up to over")]
)
def test_counts_of_nothing_or_of_too_much(counts, said):
    table = inferred(x="ab", n=counts, y="uv")
    with pytest.raises(InputError, match=said):
        training_set(table, with_n(table, ColumnType.COUNT))


def test_one_column_is_the_count():
    table = inferred(m=[5, 2, 9], n=[4, 2, 9], y="uvu")
    choices = with_n(table, ColumnType.COUNT).with_types(table, ["m"], ColumnType.COUNT)
    assert choices.types["n"] is ColumnType.CONTINUOUS
    with pytest.raises(InputError, match="Only one column"):
        training_set(table, choices.with_types(table, ["m", "n"], ColumnType.COUNT))


def test_a_word_among_amounts_is_no_label():
    table = inferred(x="ab" * 7, price=[*range(0, 130, 10), "ask"])
    choices = Choices.inferred(table)
    assert training_set(table, choices).labels.tolist() == list(range(0, 130, 10))
    assert np.flatnonzero(choices.unlabelled(table)).tolist() == [13]
    assert "ask" in training_set(table, replace(choices, regression=False)).schema.label.values
    with pytest.raises(InputError, match="“x” holds no numbers"):
        training_set(table, replace(choices, label="x"))


def test_choices_follow_a_renamed_column_and_another_file():
    old = inferred(a="pqpqpq", n=[5, 2, 9] * 2, gone="abcabc", y=range(0, 60, 10))
    choices = with_n(old, ColumnType.WEIGHT).with_values("a", {"p": "r"}, ["q", "r"])
    choices = replace(choices.with_values("gone", {"a": "b"}), regression=False)
    new = inferred(a=[1, 5, 9] * 2, n=[5, 2, 9] * 2, y=range(0, 120, 20), extra="ababab")
    carried = choices.carried(old, new)
    assert (carried.label, carried.regression, carried.renames) == ("y", False, {"a": {"p": "r"}})
    assert (carried.types["a"], carried.types["n"]) == (ColumnType.CONTINUOUS, ColumnType.WEIGHT)
    assert choices.carried(old, new, ["a"]).types["a"] is ColumnType.DISCRETE
    assert choices.renamed("a", "b").orders == {"b": ("q", "r")}
    assert choices.renamed("y", "z").label == "z"
