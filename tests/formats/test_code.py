"""Exported Python, SQL and PMML give the product's prediction on every row."""

import math
import subprocess
import sys
from decimal import Decimal

import duckdb
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_gui.core.cells import CellRules, typed_number
from dtree_gui.core.errors import OutputError
from dtree_gui.core.settings import Method
from dtree_gui.core.tree import SplitKind
from dtree_gui.formats.code.pmml import pmml_text
from dtree_gui.formats.code.python import python_text
from dtree_gui.formats.code.sql import sql_text
from tests.formats.engines import (
    ENGINES,
    in_duckdb,
    in_python,
    in_sqlite,
    pmml_scores,
    python_module,
)
from tests.formats.trees import (
    awkward_frame,
    awkward_subject,
    batch_of,
    deep_frame,
    deep_subject,
    mixed_frame,
    mixed_subject,
    subject_of,
)

in_each_engine = pytest.mark.parametrize("engine", ENGINES)


def assert_agrees(engine, tree, frame):
    assert engine(tree, frame) == batch_of(tree, frame).class_names


def column_tree(cells, classes, method=Method.CART, **settings):
    """A tree on the one column `x`."""
    frame = pd.DataFrame({"x": cells * 4, "class": list(classes) * 4})
    return subject_of(frame, method, **settings).tree


@in_each_engine
@pytest.mark.parametrize(("method", "pruned"), [*((m, False) for m in Method), (Method.C45, True)])
def test_missing_and_unseen_values(engine, method, pruned):
    tree = mixed_subject(method, pruned=pruned).tree
    assert_agrees(engine, tree, mixed_frame(1, rows=100, strangers=True))


def test_those_trees_hold_every_kind_of_split():
    trees = [mixed_subject(method, pruned=False).tree for method in Method]
    assert {kind for tree in trees for kind in tree.nodes.kind} == set(SplitKind)


@in_each_engine
@pytest.mark.parametrize("method", [Method.ID3, Method.CART])
def test_a_table_held_as_text_with_other_spellings_and_missing_marks(engine, method):
    random, frame = np.random.default_rng(0), mixed_frame(2, rows=150, strangers=True)
    spellings = [str, str.upper, str.title, " {} ".format]

    def typed(cell):
        if isinstance(cell, str):
            return random.choice(spellings)(cell)
        if math.isnan(cell):
            return str(random.choice(["", "?", " ?", "-", "NA", "null", "#DIV/0!"]))
        return str(random.choice([repr(cell), repr(cell).removesuffix(".0"), f" {cell}"]))

    frame.loc[::9, "size"] = np.nan
    frame = frame.map(typed)
    frame.loc[::17, "depth"] = np.resize(["unknown", "3+", "1-2", "12 kg", "inf", "e", "."], 9)
    tree = mixed_subject(method, pruned=False).tree
    if engine.__name__ == "in_pmml":  # its field is a double, which an engine may read as infinite
        frame = frame.replace("inf", "?")
    assert_agrees(engine, tree, frame)


@in_each_engine
@pytest.mark.parametrize("trained_on", [["1", "2", "12345678"], ["1.0", "2.0", "12345678.0"]])
@pytest.mark.parametrize("kind", [int, float, str, "{:.1f}".format])
def test_codes_match_however_they_are_held(engine, trained_on, kind):
    tree = column_tree([*trained_on, "0", "0"], "abcdd", Method.ID3, discrete=["x"])
    frame = pd.DataFrame({"x": [kind(code) for code in (1, 2, 12345678, 0, 9)]})
    assert engine(tree, frame) == list("abcdd")


@in_each_engine
@pytest.mark.parametrize("kind", [int, float, str])
def test_a_code_that_lost_its_zeros_matches_unless_two_could_be_meant(engine, kind):
    tree = column_tree(["00202", "007", "07", "05", "5", "099", "099"], "abcdeff", Method.ID3)
    frame = pd.DataFrame({"x": [kind(code) for code in (202, 7, 5)]})
    assert engine(tree, frame) == batch_of(tree, frame).class_names == list("afe")


@in_each_engine
def test_what_the_reader_keeps_apart_stays_apart(engine):
    for values in (["007", "07", "7"], ["mW", "MW", "W"], ["-", "+", "2+"], ["Été", "Ära", "ok"]):
        tree = column_tree([*values, "zz", "zz"], "abcdd", Method.ID3)
        frame = pd.DataFrame({"x": [*values, *map(str.upper, values), "0007", "?"]})
        assert engine(tree, frame)[:3] == list("abc")
        assert_agrees(engine, tree, frame)


@in_each_engine
@pytest.mark.parametrize("words", [["TRUE", "FALSE"], ["yes", "no"], ["t", "f"]])
def test_a_yes_or_no_column_may_be_held_as_booleans(engine, words):
    tree = column_tree(words, "ab", Method.ID3)
    assert engine(tree, pd.DataFrame({"x": [True, False]})) == ["a", "b"]


@in_each_engine
@pytest.mark.parametrize("low", [0.1, 0.30000000000000004, 1e-7, 1234567.1234567892, -1e22, 3e15])
def test_a_threshold_is_exact_to_the_last_bit(engine, low):
    high = math.nextafter(low, math.inf)
    tree = column_tree([low - abs(low), low, high], "aab", Method.ID3)
    assert engine(tree, pd.DataFrame({"x": [low, high]})) == ["a", "b"]


@in_each_engine
@pytest.mark.parametrize("method", [Method.ID3, Method.CART])
def test_awkward_names_and_values_stay_text(engine, method):
    frame = awkward_frame().head(30)
    assert engine(awkward_subject(method).tree, frame) == frame.iloc[:, -1].tolist()


@in_each_engine
def test_a_tree_2000_levels_deep(engine):
    frame = deep_frame().iloc[::37]
    assert engine(deep_subject().tree, frame) == frame["class"].tolist()


@in_each_engine
def test_a_single_leaf(engine):
    assert engine(column_tree(["p", "q"], "aa"), pd.DataFrame({"x": ["p"]})) == ["a"]


def test_pmml_gives_the_probabilities_too():
    tree, frame = mixed_subject(Method.C45).tree, mixed_frame(1, rows=40, strangers=True)
    scores = [score[1:] for score in pmml_scores(tree, frame)]
    assert np.allclose(scores, tree.shares[batch_of(tree, frame).leaf])


def test_pmml_refuses_a_character_that_xml_cannot_hold():
    with pytest.raises(OutputError, match=r"U\+0007"):
        pmml_text(column_tree(["p", "q"], ["bell\a", "b"]))


def test_sql_takes_a_stored_nan_for_missing():
    tree = column_tree([1.0, 2.0, 3.0, None], "abba")
    query = f"SELECT {sql_text(tree)} FROM (SELECT 'NaN'::DOUBLE AS x)"
    assert duckdb.sql(query).fetchall() == [("a",)]


@pytest.mark.parametrize("engine", [in_sqlite, in_duckdb])
def test_sql_gives_null_for_a_dressed_number_and_never_a_wrong_class(engine):
    frame = pd.DataFrame({"x": ["$1,200", "12%", "1,200", "(3.50)", "1.2.3", "1200", "1.2E3"]})
    assert engine(column_tree([1, 2, 3000], "aab"), frame) == [None] * 5 + ["a"] * 2


@pytest.mark.parametrize("engine", [in_python, in_sqlite, in_duckdb])
def test_a_tree_from_decimal_commas_reads_them_and_real_numbers(engine):
    tree = column_tree(["1,25", "1,5", "2,75"], "abb")
    assert engine(tree, pd.DataFrame({"x": ["1,3", "1,4"]})) == ["a", "b"]
    assert engine(tree, pd.DataFrame({"x": [1.234, 1.456]})) == ["a", "b"]


def test_sql_refuses_columns_that_a_database_would_confuse():
    frame = pd.DataFrame({"a": list("ppqq"), "A": list("pqpq"), "class": list("xxyy")})
    with pytest.raises(OutputError, match="only in case"):
        sql_text(subject_of(frame).tree)


def test_python_takes_any_kind_of_number_or_gap():
    predict = python_module(column_tree([1.0, 2.0, 3.0, None], "abbc"))["predict"]
    for cell in (2, np.int8(2), np.float32(2), Decimal(2), "２", "200%", "$2.00"):
        assert predict({"x": cell}) == "b"
    for cell in (None, math.nan, np.float32("nan"), pd.NA, pd.NaT, math.inf, "?", "N/A", "lots"):
        assert predict({"x": cell}) == "c"


def test_python_names_an_absent_column_and_forgives_a_byte_order_mark():
    predict = python_module(column_tree(["p", "q"], "ab"))["predict"]
    assert predict({"\ufeffx ": "q"}) == "b"
    with pytest.raises(KeyError, match="lacks"):
        predict({"y": "q"})


def test_python_runs_with_nothing_installed(tmp_path):
    program = python_text(column_tree(["p", "q"], "ab")) + "print(predict({'x': 'q'}))"
    (tmp_path / "tree.py").write_text(program, encoding="utf-8")
    command = [sys.executable, "-I", "-S", "-W", "error", tmp_path / "tree.py"]
    assert subprocess.run(command, capture_output=True, check=True).stdout.strip() == b"b"


PIECES = [*"0123,.,.-+ '%$€元e()１−", "US$", "000", "234", "12"]


@settings(max_examples=600, derandomize=True, database=None, deadline=None)
@given(text=st.lists(st.sampled_from(PIECES), max_size=7).map("".join), mark=st.sampled_from(".,"))
def test_python_reads_numbers_as_the_reader_does(read_cell, text, mark):
    column = {"missing": [], "decimal mark": mark}
    assert read_cell(text, column) == typed_number(text, CellRules(decimal_mark=mark))


@pytest.fixture(scope="module")
def read_cell():
    return python_module(column_tree(["p", "q"], "ab"))["_value"]
