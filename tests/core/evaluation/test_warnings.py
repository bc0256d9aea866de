"""Repeated rows, columns that give the label away, and test files unlike the training table."""

from pathlib import Path

import numpy as np
import pandas as pd
import pytest

from dtree_gui.api import build_tree
from dtree_gui.cli import main
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.evaluation.assessment import evaluate
from dtree_gui.core.evaluation.leaks import leaking_columns
from dtree_gui.core.evaluation.outcomes import Verdict
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.fit import Recipe, fit, problem_of
from dtree_gui.core.learning.learner import learn
from dtree_gui.formats.documents.evaluation_text import evaluation_json
from dtree_gui.formats.reading import read_pasted, read_table
from tests.core.samples import amounts_of, dataset_of, shared_dataset

CASES = Path(__file__).parent / "cases"
RANDOM = np.random.default_rng(0)
X, Z = RANDOM.random((2, 300))
LEFT = RANDOM.random(300) < 0.3
REASONS = RANDOM.choice(["price", "moved", "service"], 300)
SLIPS = np.arange(300) % 100 == 0


def fitted(table):
    choices = Choices.inferred(table)
    return fit(Recipe(table, choices, problem_of(training_set(table, choices)).settings()))


def case(name, **options):
    return read_table(CASES / f"{name}.csv", **options).table


def leaks(dataset):
    return tuple(leaking_columns(learn(dataset, problem_of(dataset).settings()), dataset))


def test_repeated_coin_flips_are_not_praised_and_are_counted():
    found = evaluate(fitted(case("repeated_rows")))
    assert found.outcomes.performance.accuracy < 0.62
    assert found.verdict is not Verdict.BETTER
    assert "Repeated rows: 600 of the 800" in evaluation_json(found)["notes"][1]
    estimate = found.outcomes.ranking
    assert estimate.high - estimate.low > 0.13  # that of 200 rows, not of 800


def test_a_cancellation_reason_is_named_and_the_tree_not_praised():
    data = evaluation_json(evaluate(fitted(case("leaking_column"))))
    assert data["leaks"] == ["cancel_reason"]
    assert "“cancel_reason” gives “left” away. Is it known before" in data["notes"][1]
    assert "clearly better" not in data["notes"][0]


@pytest.mark.parametrize(
    "column",
    [
        np.where(LEFT & (X < 0.8), REASONS, None),
        np.where(LEFT ^ SLIPS, REASONS, None),
        np.where(LEFT, REASONS, "none"),
        np.where(LEFT, np.nan, Z),
        np.where(LEFT, 5 + Z, 0),
        np.where(LEFT, "closed", "active"),
        LEFT * 1.0,
        np.where(LEFT, -Z, Z),
        np.where(LEFT ^ (X < 0.03), "closed", "open"),
        np.where(LEFT & (X < 0.6), "final notice", REASONS),
        np.where(LEFT & (X < 0.6), -1, Z),
        np.where(~LEFT & (X < 0.6), 5 + Z, 0),
    ],
)
def test_other_forms_of_a_leak(column):
    assert leaks(dataset_of(LEFT, x=X, leak=column)) == ("leak",)


def test_a_leak_of_one_class_among_three_and_a_second_leak_behind_it():
    labels = np.where(LEFT, "left", np.where(X < 0.5, "new", "old"))
    why, when = np.where(LEFT, REASONS, None), np.where(LEFT, Z, np.nan)
    assert leaks(dataset_of(labels, why=why, x=X, when=when)) == ("why", "when")


@pytest.mark.parametrize("number", "123")
def test_leaks_of_other_kinds_are_asked_about(number):
    data = evaluation_json(evaluate(fitted(case(f"leaks_of_other_kinds_{number}"))))
    assert data["leaks"] == ["suspect"]
    assert "Is it known beforehand?" in data["notes"][1]


def test_grades_cut_from_a_score_are_a_leak():
    assert leaks(dataset_of(np.digitize(Z, [0.25, 0.5, 0.75]), x=X, score=Z)) == ("score",)


def test_running_numbers_with_gaps_in_a_sorted_file_are_named():
    data = evaluation_json(evaluate(fitted(case("sorted_reference"))))
    assert data["leaks"] == ["ref"]
    assert all("is sorted" in note for note in data["notes"][:2])
    ref = np.cumsum(1 + np.arange(60) % 7) * 1.0
    assert leaks(dataset_of(np.repeat(list("bca"), 20), x=X[:60], ref=ref)) == ("ref",)
    assert leaks(dataset_of(LEFT[:60], x=X[:60], ref=ref)) == ()


def test_an_amount_in_other_units_is_a_leak():
    assert leaks(amounts_of(100 * Z, x=X, with_tax=120 * Z)) == ("with_tax",)


@pytest.mark.parametrize(
    "dataset",
    [
        dataset_of(X + Z > 1, x=X, z=Z),
        dataset_of((X > 0.5) & LEFT, x=X, kind=LEFT),
        dataset_of(LEFT, x=np.where(Z < 0.3, np.nan, X + LEFT), z=Z),
        dataset_of(list("ab") * 7, x=list("pq") * 7, z=Z[:14]),
        amounts_of(X + Z / 2, x=X, z=Z),
    ],
)
def test_an_honest_table_raises_no_alarm_however_well_it_is_learnt(dataset):
    assert leaks(dataset) == ()


@pytest.mark.parametrize("name", ["iris", "zoo", "soybean", "labor", "penguins"])
def test_easy_public_tables_raise_no_alarm(name):
    assert leaks(shared_dataset(f"benchmark/{name}.csv")) == ()


def test_a_value_spelt_anew_in_the_test_file_is_named_with_its_column():
    trained = fitted(case("recoded_values"))
    tested = trained.tested_on(case("recoded_values_new", schema=trained.tree.schema))
    notes = evaluation_json(evaluate(tested))["notes"]
    assert any("“contract”" in note and "“2 years”" in note for note in notes)


@pytest.mark.parametrize(
    ("own", "theirs"),
    [((">50K", "<=50K"), (">50K.", "<=50K.")), (("Yes", "No"), "10"), (("Yes", "No"), ("Y", "No"))],
)
def test_classes_spelt_differently_are_refused_by_name(own, theirs):
    trained = fitted(read_pasted("x,label\n" + "p,{}\nq,{}\n".format(*own) * 2).table)
    test = read_pasted("x,label\np,{}\nq,{}".format(*theirs), schema=trained.tree.schema).table
    with pytest.raises(InputError, match=f"spelt differently.*“{theirs[0]}”.*“{own[0]}”"):
        trained.tested_on(test)


def test_one_really_new_class_is_named_and_counted_as_wrong():
    trained = fitted(read_pasted("x,label\n" + "p,a\nq,b\nr,c\n" * 2).table)
    test = read_pasted("x,label\n" + "p,b\nq,a\n" * 10 + "q,d", schema=trained.tree.schema).table
    assert any(
        "“d”" in note for note in evaluation_json(evaluate(trained.tested_on(test)))["notes"]
    )


@pytest.mark.parametrize("slips", [1, 3])
def test_huge_outliers_in_an_amount_are_named_wherever_a_tree_is_built(slips, tmp_path, capsys):
    prices = (100 + 50 * (X > 0.5) + 10 * Z).round()
    assert not build_tree(pd.DataFrame({"x": X, "price": prices})).notes
    prices[:slips] = 999_999
    frame = pd.DataFrame({"x": X, "price": prices})
    frame.to_csv(tmp_path / "prices.csv", index=False)
    (note,) = build_tree(frame).notes
    assert note.startswith(f"“price” is far from all the rest in {slips} row") and "999,999" in note
    assert main(["build", str(tmp_path / "prices.csv")]) == 0
    assert note in capsys.readouterr().err
    assert (
        note
        in evaluation_json(evaluate(fitted(read_table(tmp_path / "prices.csv").table)))["notes"]
    )


def test_a_skewed_amount_has_no_outliers():
    assert not build_tree(pd.DataFrame({"x": X, "price": np.exp(4 * Z + X).round(2)})).notes


def test_a_leak_is_named_without_an_evaluation():
    assert any("away" in note for note in build_tree(CASES / "leaking_column.csv").notes)
