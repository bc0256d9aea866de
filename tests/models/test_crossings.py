"""Test plans, formulas, codebooks, counts and totals, each changed under another."""

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.learning.evaluation_plan import EvaluationPlan, PlanKind
from dtree_gui.core.table.codebook import Codebook
from dtree_gui.core.table.derived import checked
from dtree_gui.core.table.edits.changes import DeriveColumn, RenameColumn, SetCodebook
from dtree_gui.core.table.formula import parse_formula
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.values import Focus
from dtree_gui.formats.reading import read_table
from dtree_gui.formats.tables.predictions import predict_table
from dtree_gui.models.batch_model import BatchModel
from dtree_gui.models.table_changes import after_edits, after_reading


@pytest.fixture
def frame():
    random = np.random.default_rng(0)
    columns = {"price": random.random(200).round(3), "tenure": random.random(200).round(3)}
    columns |= {"sex": random.integers(1, 3, 200), "n": random.integers(1, 9, 200)}
    return pd.DataFrame(columns | {"y": random.choice(["yes", "no"], 200)})


@pytest.fixture
def edit(document, open_table, frame):
    """Opens the frame. Call it with edits to make them."""
    open_table(frame.to_csv(index=False))
    return lambda *edits: document.revise(
        edits[0].title, **after_edits(document.state, edits, no_progress).fields
    )


def derived(document, formula):
    return DeriveColumn("new", checked(parse_formula(formula), document.state.table))


def labelled(**codes):
    labels = {code: label for label, code in codes.items()}
    return SetCodebook("sex", Codebook(labels=labels), ColumnType.DISCRETE)


def test_counts_do_not_let_a_tree_recall_a_coin(document, edit, build):
    document.set_types(["n"], ColumnType.COUNT)
    estimate = evaluate(build()).outcomes.performance.estimate
    assert estimate.low < 0.55 and estimate.high - estimate.low > 0.1


def test_random_folds_divide_a_rows_cases(document, edit, build):
    document.set_types(["n"], ColumnType.COUNT)
    document.set_test_plan(EvaluationPlan(PlanKind.FOLDS))
    assert evaluate(build(max_depth=1)).folds.copied_rows == 0


def test_a_count_that_marks_the_test_rows_still_counts(document, edit, build, frame):
    document.set_types(["n"], ColumnType.COUNT)
    document.set_test_plan(EvaluationPlan(PlanKind.WHERE, "n", "2"))
    assert build(max_depth=1).dataset.case_count == frame.n[frame.n != 2].sum()


def test_a_rate_stays_weighted_by_its_divisor(document, edit, build):
    document.set_types(["n"], ColumnType.WEIGHT)
    edit(derived(document, "[price] / [n]"))
    document.set_label("new")
    schema = build(max_depth=1).tree.schema
    assert (schema.weight, [f.name for f in schema.features]) == ("n", ["tenure", "sex", "y"])


def test_a_column_that_the_user_ignored_stays_so_after_a_label_made_from_it(document, edit):
    document.set_types(["price"], ColumnType.IGNORED)
    edit(derived(document, "[price] > 0.5"))
    document.set_label("new")
    document.set_label("y")
    assert document.state.choices.types["price"] is ColumnType.IGNORED


@pytest.mark.parametrize("sign", ["=", "!="])
def test_a_formula_keeps_its_rows_as_value_labels_come_change_and_go(document, edit, sign):
    edit(derived(document, f"[sex] {sign} 2"))
    cells = document.state.table.column("new").texts()
    for labels in labelled(m="1", f="2"), labelled(f="1", m="2"), labelled():
        edit(labels)
        assert document.state.table.column("new").texts() == cells


def test_the_test_rows_stay_as_value_labels_change(document, edit, build, frame):
    edit(labelled(m="1", f="2"))
    document.set_test_plan(EvaluationPlan(PlanKind.WHERE, "sex", "f"))
    edit(labelled(f="1", m="2"))
    assert set(frame.sex[build(max_depth=1).test.table_rows]) == {2}


def test_reload_says_that_the_test_plans_column_is_gone(document, edit, frame, tmp_path):
    document.set_test_plan(EvaluationPlan(PlanKind.WHERE, "sex", "2"))
    frame.drop(columns="sex").to_csv(path := tmp_path / "a.csv", index=False)
    lost = after_reading(document.state, read_table(path), no_progress).lost
    assert lost == ["There is no column “sex”, so Test on is now Automatic."]


def test_the_totalled_column_follows_its_renames(document, edit):
    document.set_breakdown(Breakdown("price", "sex"))
    edit(RenameColumn("price", "p"), RenameColumn("p", "cost"))
    assert document.state.breakdown == Breakdown("cost", "sex")
    document.undo()
    assert document.state.breakdown == Breakdown("price", "sex")


def test_a_predicted_file_shows_the_sources_of_a_derived_label_in_front(document, edit, build):
    file = document.state.table
    edit(derived(document, "[tenure] > 0.5"))
    document.set_label("new")
    model = BatchModel()
    model.show_batch(batch := predict_table(build(max_depth=1).tree, file))
    assert [batch.headers[column] for column in model.columns[:2]] == ["prediction", "tenure"]
    assert sorted(model.columns) == list(range(len(batch.headers)))


@pytest.mark.parametrize(("code", "label"), [("1", "m"), ("2", "f")])
def test_the_cost_stays_on_its_class_when_that_is_labelled(document, edit, build, code, label):
    document.set_label("sex")
    document.set_focus(code)
    document.set_cost(5)
    build(max_depth=1)
    edit(labelled(m="1", f="2"))
    assert document.state.tree.focus == Focus(code, 5)
    assert build().tree.focus == Focus(label, 5)
