import csv

import numpy as np
import openpyxl
import pandas as pd
import pytest

from dtree_gui.core.base.errors import Cancelled, InputError, LimitError, OutputError
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Recipe, fit
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method, Problem
from dtree_gui.formats.reading import ReadOptions, read_table, table_from_frame
from dtree_gui.formats.tables import spreadsheets
from dtree_gui.formats.tables.predictions import predict_table, save_batch
from tests.formats.trees import (
    AWKWARD,
    batch_of,
    classes_of,
    column_tree,
    fit_of,
    mixed_fit,
    mixed_frame,
)

FORMULAS = ["=1+1", "+A1", "-1+1", "@SUM(A1)", '=HYPERLINK("x")', "-2+3+cmd|' /C calc'!A0"]
NOT_FORMULAS = ["-5", "-1.5e3", "+86", "-1,234.50", "-5%", "-$5", "+", "-", "++", "+/-", "007"]


@pytest.fixture(scope="module")
def tree():
    frame = pd.DataFrame(
        {"纹理": ["清晰"] * 4 + ["模糊"] * 2, "unused": list("aabbab"), "好": list("+++---")}
    )
    return fit_of(frame, max_depth=1).tree


def read_csv(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


def with_notes(tree, notes):
    return batch_of(tree, pd.DataFrame({"note": notes, "纹理": "清晰"}))


def test_columns_are_matched_by_name_and_extras_carried_along(tree, tmp_path):
    path = tmp_path / "new.csv"
    path.write_text("id,好,纹理\n007,+,清晰\n008,+,模糊\n009,,\n010,-,新的\n", encoding="utf-8")
    batch = predict_table(tree, read_table(path, schema=tree.schema).table)
    assert batch.headers == ("id", "好", "纹理", "prediction", "P(+)", "P(-)", "rule")
    cells = [batch.text(0, column) for column in range(7)]
    assert cells == ["007", "+", "清晰", "+", "0.750", "0.250", "Rule 1: 纹理 = 清晰"]
    assert classes_of(batch) == ["+", "-", "+", "+"]
    assert batch.rule_text(3) == "Rule 1: 纹理 = 清晰 (Also allows: 纹理 is missing or new)"
    assert batch.wrong.tolist() == [False, True, False, True]
    assert batch.summary() == [
        "Predicted 4 rows.",
        "2 rows met a missing or unseen value on the way.",
        "Accuracy 33.3%: 1 of 3 rows with a label.",
    ]


def test_without_labels_there_is_no_accuracy(tree):
    assert with_notes(tree, ["a"]).summary() == ["Predicted 1 row."]


def test_an_absent_column_is_named(tree):
    with pytest.raises(InputError, match="纹理"):
        batch_of(tree, pd.DataFrame({"unused": ["a"]}))


def test_added_columns_give_way_to_the_inputs_own(tree):
    frame = pd.DataFrame([["清晰", "x", "y", "z"]])
    frame.columns = ["纹理", "prediction", "prediction (2)", "P(+)"]
    assert batch_of(tree, frame).headers[4:] == ("prediction (3)", "P(+) (2)", "P(-)", "rule")


def test_csv_guards_formulas_and_nothing_else(tree, tmp_path):
    path, kept = tmp_path / "out.csv", [*NOT_FORMULAS, *(t for t in AWKWARD if t != "=1+1")]
    notes = save_batch(path, with_notes(tree, FORMULAS + kept), with_rules=False)
    header, *rows = read_csv(path)
    assert path.read_bytes().startswith(b"\xef\xbb\xbf")
    assert header == ["note", "纹理", "prediction", "P(+)", "P(-)"]
    assert [row[0] for row in rows] == [f"'{text}" for text in FORMULAS] + kept
    assert rows[0][1:] == ["清晰", "+", "0.75", "0.25"]
    assert "(6 in all)" in notes[0]


@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # from pandas' use of calamine
def test_a_workbook_keeps_every_cell_as_typed(tree, tmp_path):
    path = tmp_path / "out.xlsx"
    texts = [*FORMULAS, *NOT_FORMULAS, *AWKWARD, "{=1}", "http://a.b", "_x000D_", "<r><t>&</r>"]
    save_batch(path, with_notes(tree, texts))
    rows = pd.read_excel(path, engine="calamine", header=None, na_filter=False).to_numpy().tolist()
    assert [row[0] for row in rows] == ["note", *texts]
    assert rows[1][1:] == ["清晰", "+", 0.75, 0.25, "Rule 1: 纹理 = 清晰"]
    assert {cell.data_type for cell in openpyxl.load_workbook(path).active["A"]} == {"s"}


def test_a_workbook_holds_numbers_as_numbers_and_long_ids_as_text(tree, tmp_path):
    columns = {"plain": ["-5", "0.25", "?"], "padded": ["1.50", "2", "3"], "纹理": "清晰"}
    frame = pd.DataFrame({**columns, "long": ["123456789012345678", "1", "2"]})
    save_batch(tmp_path / "out.xlsx", batch_of(tree, frame))
    _, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert [(row[0], row[1], row[3]) for row in rows] == [
        (-5, 1.5, "123456789012345678"),
        (0.25, 2, "1"),
        ("?", 3, "2"),
    ]


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_the_files_columns_keep_their_own_names(tmp_path, name):
    frame = pd.DataFrame({"Home town": list("ppqq"), "plan": list("abab"), "y": list("0112")})
    tree = fit_of(frame, discrete=["y"]).tree
    (tmp_path / "new.csv").write_text("home_town,Tariff\np,a\nq,b\n")
    options = ReadOptions(renamed=(("Tariff", "plan"),))
    table = read_table(tmp_path / "new.csv", options, schema=tree.schema).table
    save_batch(tmp_path / name, predict_table(tree, table))
    saved = read_table(tmp_path / name).table
    assert saved.names[:3] == ("home_town", "Tariff", "prediction")
    assert saved.column("prediction").texts() == ["0", "2"]


def test_what_a_sheet_cannot_hold_is_refused_not_cut(tree, tmp_path, monkeypatch):
    with pytest.raises(LimitError, match="32,767 characters"):
        save_batch(tmp_path / "out.xlsx", with_notes(tree, ["x" * 32_768]))
    monkeypatch.setattr(spreadsheets, "MAX_ROWS", 2)
    with pytest.raises(LimitError, match="Save as CSV"):
        save_batch(tmp_path / "out.xlsx", with_notes(tree, ["a", "b", "c"]))
    assert list(tmp_path.iterdir()) == []


@pytest.mark.parametrize("name", ["out.csv", "out.xlsx"])
def test_a_cancel_at_any_moment_leaves_the_old_file(tree, tmp_path, name):
    path, batch, calls = tmp_path / name, with_notes(tree, ["a", "b"]), []
    save_batch(path, batch, progress=calls.append)
    path.write_bytes(b"old")
    for allowed in range(len(calls)):
        left = iter(range(allowed))

        def progress(_, left=left):
            if next(left, None) is None:
                raise Cancelled

        with pytest.raises(Cancelled):
            save_batch(path, batch, progress=progress)
        assert path.read_bytes() == b"old"
    assert list(tmp_path.iterdir()) == [path]


def test_rows_keep_their_order_across_stretches(tree, tmp_path):
    textures = np.random.default_rng(0).choice(["清晰", "模糊"], 12_000)
    save_batch(tmp_path / "out.csv", batch_of(tree, pd.DataFrame({"纹理": textures})))
    _, *rows = read_csv(tmp_path / "out.csv")
    assert [row[0] for row in rows] == textures.tolist()
    assert {(row[0], row[1], row[4]) for row in rows} == {
        ("清晰", "+", "Rule 1: 纹理 = 清晰"),
        ("模糊", "-", "Rule 2: 纹理 = 模糊"),
    }


def test_the_input_and_other_extensions_are_refused(tree, tmp_path):
    source, batch = tmp_path / "in.csv", with_notes(tree, ["a"])
    source.write_bytes(b"old")
    with pytest.raises(OutputError, match="input file"):
        save_batch(source, batch, [source])
    with pytest.raises(OutputError, match=r"\.xlsx or \.csv"):
        save_batch(tmp_path / "out.json", batch)


def test_an_accuracy_short_of_all_rows_is_not_shown_as_100_percent():
    tree = fit_of(pd.DataFrame({"x": list("pq"), "label": list("ab")})).tree
    scored = pd.DataFrame({"x": ["p"] * 3000, "label": ["a"] * 2999 + ["b"]})
    assert batch_of(tree, scored).summary()[-1].startswith("Accuracy >99.9%: 2,999 of 3,000")


@pytest.mark.parametrize("labels", [[">50K.", "<=50K."], ["1", "0"], [">50K", "low"]])
def test_classes_spelt_differently_are_named_and_not_scored(labels):
    tree = column_tree(["p", "q"], [">50K", "<=50K"])
    batch = batch_of(tree, pd.DataFrame({"x": ["p", "q"], "class": labels}))
    assert batch.summary() == ["Predicted 2 rows."]
    assert "spelt differently" in batch.notes[0]
    assert f"“{labels[1]}”" in batch.notes[0] and "“<=50K”" in batch.notes[0]


def test_a_class_beside_all_of_the_trees_is_new_and_counts_as_wrong():
    tree = column_tree(["p", "q"], "ab")
    batch = batch_of(tree, pd.DataFrame({"x": list("pqq"), "class": list("abc")}))
    assert batch.wrong_count == 1 and batch.labelled_count == 3
    assert batch.notes == ["“class” has a class that the tree never saw in 1 row: “c”."]


@pytest.mark.parametrize("has_rows", [False, True])
def test_the_training_file_is_said_to_have_trained_the_tree(has_rows):
    fitted = mixed_fit(Method.CART)

    def first_note(frame):
        table = table_from_frame(frame, schema=fitted.tree.schema)
        training = fitted.dataset if has_rows else None
        return predict_table(fitted.tree, table, training=training).notes[0]

    assert first_note(mixed_frame(0)).startswith("300 rows of this file trained the tree")
    assert "trained" not in first_note(mixed_frame(1))
    assert ("50 rows of this file trained" in first_note(mixed_frame(0).head(50))) == has_rows


def test_amounts_go_out_in_full_with_their_range(tmp_path):
    prices = [f"${price}" for price in (100, 200, 400, 9000, 9100, 9200)]
    table = table_from_frame(pd.DataFrame({"x": list("pppqqq"), "price": prices}))
    tree = fit(Recipe(table, Choices.inferred(table), Problem(6, True).settings())).tree
    batch = batch_of(tree, pd.DataFrame({"x": ["p", "q"], "price": ["$250", "$9000"]}))
    assert [batch.text(0, at) for at in (2, 3, 4)] == ["$233", "$100", "$400"]
    assert batch.summary()[-1] == "Off by $58.33 on average, over 2 rows with a label."
    save_batch(tmp_path / "out.xlsx", batch, with_rules=False)
    header, first, _ = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert (header[2:], first[2:]) == (
        ("prediction", "low", "high"),
        (batch.predicted[0], 100, 400),
    )


def test_predictions_follow_a_cost_and_probabilities_stay_real(tree):
    batch = with_notes(tree.focused("-", 5), ["a"])
    assert batch.outputs(0) == ["-", "0.75", "0.25"]


def test_codes_keep_their_zeros_and_a_bare_row_keeps_its_place(tmp_path):
    tree = column_tree(["00501", "00544", "00544"], ["007", "010", "010"])
    (tmp_path / "new.csv").write_text("x,n\n00501,1\n,\n00544,2\n")
    table = read_table(tmp_path / "new.csv", schema=tree.schema).table
    save_batch(tmp_path / "out.xlsx", predict_table(tree, table))
    _, *rows = openpyxl.load_workbook(tmp_path / "out.xlsx").active.values
    assert [(row[0], row[2]) for row in rows] == [("00501", "007"), (None, "010"), ("00544", "010")]


def test_an_empty_label_column_is_no_obstacle(tree):
    batch = batch_of(tree, pd.DataFrame({"纹理": ["清晰"], "好": [None]}))
    assert (batch.summary(), batch.notes) == (["Predicted 1 row."], [])


def test_the_accuracy_goes_by_a_count_column():
    frame = pd.DataFrame({"x": list("aabb"), "n": [90, 10, 20, 80], "y": ["no", "yes"] * 2})
    table = table_from_frame(frame)
    choices = Choices.inferred(table).with_types(table, ["n"], ColumnType.COUNT)
    tree = fit(Recipe(table, choices, Problem(4).settings())).tree
    assert batch_of(tree, frame).summary()[-1] == "Accuracy 85.0%: 170 of 200 rows with a label."
