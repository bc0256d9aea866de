"""A file that is unlike the training table is not predicted in silence."""

from pathlib import Path

import pandas as pd
import pytest

from dtree_gui.api import build_tree
from dtree_gui.cli import main
from dtree_gui.core.evaluation.drift import drift_notes
from dtree_gui.core.tree.settings import Method
from dtree_gui.formats.reading import table_from_frame
from tests.formats.trees import column_tree, mixed_fit, mixed_frame


def notes_on(tree, cells):
    frame = pd.DataFrame({"x": cells, "row": range(len(cells))})
    return drift_notes(tree, table_from_frame(frame, schema=tree.schema))


def test_a_value_spelt_anew_is_named_beside_the_one_that_has_gone():
    tree = column_tree(["monthly", "Two year"], "ab")
    assert notes_on(tree, ["2 years", "monthly", "2 years"]) == [
        "“x” has a value that training never saw in 2 rows: “2 years”. "
        "No row has training's “Two year”."
    ]


def test_the_commonest_new_values_are_the_examples():
    (note,) = notes_on(column_tree(["p", "q"], "ab"), list("pqrvsstttuuuu"))
    assert note.endswith("in 11 rows: “u”, “t”, “s”, “r”, ….")


@pytest.mark.parametrize(
    ("trained_on", "given", "found"),
    [
        (["2%", "34%", "74%"], ["5", "20", "80"], "in 3 rows: “5”, “20”, “80”"),
        (["5", "20", "80"], ["2%", "34%", "74%"], "5 to 80 in 3 rows: “2%”"),
        (["5", "20", "80"], ["6", "81", "7", "9999"], "in 1 row: “9999”"),
    ],
)
def test_numbers_on_another_scale_are_named(trained_on, given, found):
    (note,) = notes_on(column_tree(trained_on, "abb"), given)
    assert note.startswith("“x” is far outside training") and found in note


def test_missing_and_unreadable_cells_are_counted_apart():
    assert notes_on(column_tree([1, 2, 3], "abb"), ["1", "2", "3", "?", "", "lots"]) == [
        "“x” cannot be read in 1 row, and counts as missing: “lots”.",
        "Values are missing in “x” (2 rows).",
    ]


def test_more_rows_of_the_same_kind_raise_nothing():
    tree = mixed_fit(Method.CART).tree
    assert drift_notes(tree, table_from_frame(mixed_frame(5).dropna(), schema=tree.schema)) == []


@pytest.mark.parametrize(
    ("case", "given", "note"),
    [
        ("recoded_values", "_new", "“contract” has a value that training never saw in 43 rows"),
        ("other_scale", "_new", "“margin” is far outside training's 2% to 98% in 3 rows"),
        ("other_scale", "", "30 rows of this file trained the tree"),
    ],
)
def test_dtree_predict_says_so_on_standard_error(case, given, note, tmp_path, capsys):
    cases, model = Path(__file__).parent / "cases", tmp_path / "model.dtree"
    build_tree(cases / f"{case}.csv").export(model)
    file, out = cases / f"{case}{given}.csv", tmp_path / "out.csv"
    assert main(["predict", str(model), str(file), "--out", str(out)]) == 0
    assert note in capsys.readouterr().err
