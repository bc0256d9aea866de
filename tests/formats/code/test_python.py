"""The exported Python module reads cells as the product does, and carries no more than it needs."""

import math
import subprocess
import sys
from decimal import Decimal

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from dtree_gui.core.table.cells import CellRules, trimmed, typed_number, value_key
from dtree_gui.core.tree.settings import Method
from dtree_gui.formats.code.python import python_text
from dtree_gui.formats.reading import ReadOptions, read_pasted
from tests.formats.code.engines import in_python, python_module
from tests.formats.trees import batch_of, classes_of, column_tree, fit_of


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
def test_python_reads_cells_as_the_reader_does(module, text, mark):
    row, rules = {"x": text}, CellRules(decimal_mark=mark)
    assert module["_number"](row, "x", {".": ".,", ",": ",."}[mark]) == typed_number(text, rules)
    key = value_key(trimmed(text), rules)
    assert module["_code"](row, "x", marks=mark) == (None if key == "" else key)


@pytest.fixture(scope="module")
def module():
    return python_module(column_tree([1, 2], "ab"))


@pytest.mark.parametrize(
    ("cells", "classes", "functions"),
    [
        (["p", "q"], "aa", set()),
        (["p", "q"], "ab", {"_category", "_cell", "_text"}),
        ([1, 2, 3], "abb", {"_number", "_spelt", "_cell", "_text"}),
    ],
)
def test_a_module_has_only_what_its_tree_needs(cells, classes, functions):
    module = python_module(column_tree(cells, classes))
    assert {name for name, value in module.items() if callable(value)} == {"predict", *functions}
    assert "_MISSING" not in module


def test_missing_marks_are_listed_once_and_only_where_they_go_a_way_of_their_own():
    cells = [(x, y) for x in ("p", "p", "q", "?") for y in ("r", "r", "s", "?")] * 4
    frame = pd.DataFrame(cells, columns=["x", "y"])
    frame["class"] = np.where(frame.x == "p", np.where(frame.y == "r", "a", "b"), "c")
    tree = fit_of(frame, Method.CART).tree
    assert python_text(tree).count("'?'") == 1
    new = pd.DataFrame({"x": ["?", "new", "p", "p"], "y": ["r", "r", "-", "new"]})
    assert in_python(tree, new) == classes_of(batch_of(tree, new))
    assert in_python(tree, new)[::2] == ["c", "b"]


def test_a_missing_mark_is_not_taken_for_the_value_that_it_resembles():
    text = "x,class\n" + "Na,a\nFe,b\nFe,b\nNA,b\n" * 3
    tree = fit_of(read_pasted(text, ReadOptions(missing_marks=("NA",))).table).tree
    assert in_python(tree, pd.DataFrame({"x": ["Na", "NA"]})) == ["a", "b"]
