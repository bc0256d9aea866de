"""Files to predict on are read with the tree's types and spellings."""

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.learning.encoding import encode_features
from dtree_gui.core.table.categories import MISSING, UNSEEN
from dtree_gui.formats.reading import (
    OpenQuestion,
    ReadOptions,
    read_pasted,
    table_from_frame,
)
from tests.formats.reading.tables import notes_of, schema_of

TRAINING = """unit price,shop kind,zip,grade,buy
1.5,corner shop,007,-,yes
2.25,mall,07,1+,no
3.5,mall,007,2+,yes
"""
NAMES = "unit price,shop kind,zip,grade"


def encoded(text, training=TRAINING, needed=None, **options):
    schema = schema_of(read_pasted(training).table)
    table = read_pasted(text, ReadOptions(**options), schema=schema).table
    needed = needed or range(len(schema.features))
    columns = encode_features(table, schema, needed)
    return [columns[index].tolist() for index in needed]


@pytest.mark.parametrize(
    "text",
    [
        f"{NAMES}\n2.125,mall,07,-\n",
        "grade;zip;extra;shop kind;unit price\n-;07;x;MALL;2,125\n",
        "Unit Price\tSHOP_KIND\tzip\tgrade\n2.125\tmall\t07\t-",
        f"New rows, to score\n\n{NAMES},buy\n2.125,mall,07,-,\n",
        "2.125,mall,07,-\n",
        "2.125,mall,07,-,no\n",
        "41,2.125,mall,07,-\n",
    ],
)
def test_one_row_in_any_form(text):
    assert encoded(text) == [[2.125], [1], [1], [0]]


@pytest.mark.parametrize(
    ("text", "needed", "cells"),
    [
        ("unit price\n1,5\n2,5\n", 0, [1.5, 2.5]),
        ("shop kind\ncorner shop\ncorner shop\n", 1, [0, 0]),
        ("shop kind\nmall\n\nkiosk\nmall\n", 1, [1, MISSING, UNSEEN, 1]),
        ('shop kind\nmall\n""\n""\nmall\n', 1, [1, MISSING, MISSING, 1]),
        ("shop kind\n\nmall\n\nmall\n", 1, [1, 1]),
        ("zip\n7\n007\n", 2, [UNSEEN, 0]),
    ],
)
def test_one_column(text, needed, cells):
    assert encoded(text, needed=[needed]) == [cells]


@pytest.mark.parametrize("row", ["row{0},{0}.5,mall,07,-\n", "{0}.5,mall,07,-,no\n"])
def test_the_trees_values_show_which_name_a_header_lacks(row):
    assert encoded(f"{NAMES}\n" + row.format(1) + row.format(2))[0] == [1.5, 2.5]


def test_rows_that_are_mostly_missing_are_all_kept():
    assert encoded(f"{NAMES}\n1.5,mall,07,-\n,,,1+\n2.5,,,\n")[3] == [0, 1, MISSING]


def test_a_last_row_with_only_its_first_cell_is_kept():
    assert encoded("k,a,b\nred,1,2\nred,2,1\nblue,,\n", "k,a,b,y\nred,1,1,p\nblue,2,2,q\n")[0] == [
        0,
        0,
        1,
    ]


def test_numbers_as_names_among_others_that_the_tree_never_saw():
    training = "2019,2020,kind\n1.5,2.5,a\n3.5,4.5,b\n3.1,4.1,b\n"
    assert encoded("2018,2019,2020,2021,2022\n1,2,3,4,5\n", training) == [[2], [3]]


def test_a_code_that_lost_its_zeros_still_matches_if_no_other_could():
    assert encoded("zip\n202\n0202\n", "zip,y\n10001,a\n00202,b\n") == [[1, UNSEEN]]


def test_discrete_numbers_match_by_value():
    training = "x;k;y\n1,0;1;a\n2,0;0;b\n"
    assert encoded("x,k\n2.00,1.0\n1,0\n", training) == [[1, 0], [0, 1]]


@pytest.mark.parametrize(
    ("training", "cell", "number"),
    [
        ("1,5 2,5 3,5", "1.234", 1.234),
        ("1.500,5 2.500,5 900", "1.234", 1234),
        ("1.5 2.5 3.5", "1,234", 1.234),
        ("1500 2500 900", "1,234", 1234),
    ],
)
def test_the_training_range_settles_a_doubtful_mark(training, cell, number):
    training = "x;y\n" + "".join(f"{cell};a\n" for cell in training.split())
    assert encoded(f"x\n{cell}\n", training) == [[number]]


def test_a_mark_that_the_range_leaves_open_is_a_question():
    with pytest.raises(OpenQuestion):
        encoded("x\n1,234\n", "x,y\n1,a\n50,b\n2000,a\n")


def test_text_in_a_continuous_column_is_named():
    schema = schema_of(read_pasted(TRAINING).table)
    table = read_pasted(f"{NAMES}\ncheap,mall,07,-\n", schema=schema).table
    assert "“cheap” in row 1 is not a number" in notes_of(table)


def test_marks_set_for_the_file_add_to_the_trees():
    assert np.isnan(encoded("unit price\n-1\n", needed=[0], missing_marks=("-1",))[0][0])


def test_a_header_alone_has_no_rows():
    with pytest.raises(InputError, match="no rows"):
        encoded(NAMES)


def test_columns_without_names_are_not_guessed_at():
    with pytest.raises(InputError, match="no header"):
        encoded("1.5,2.5,3.5\n", "a,b,y\n1,1,p\n2,2,q\n4,4,p\n")


@pytest.mark.parametrize("text", ["9,2.5,blue\n", "9,2.5,blue,no\n", "2.5,blue\n"])
def test_files_without_a_header_follow_a_training_file_without_one(text):
    training = "1,1.5,red,yes\n2,2.5,blue,no\n3,3.5,red,no\n"
    assert encoded(text, training) == [[2.5], [1]]


def test_a_frame_is_read_by_the_tree_too():
    schema = schema_of(read_pasted(TRAINING).table)
    table = table_from_frame(pd.DataFrame({"grade": ["-"]}), schema=schema)
    assert encode_features(table, schema, [3])[3].tolist() == [0]
