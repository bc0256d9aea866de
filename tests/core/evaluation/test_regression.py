"""Evaluating a tree whose label is an amount."""

import json
from dataclasses import replace

import numpy as np
import pytest
from scipy import stats
from sklearn import metrics

from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.comparison import compare_methods
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.evaluation.kinds import OUTCOMES
from dtree_gui.core.evaluation.outcomes import Verdict
from dtree_gui.core.evaluation.result import Source
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.schema import TARGETS
from dtree_gui.core.tree.settings import Problem
from dtree_gui.formats.documents.evaluation_text import evaluation_json, evaluation_text
from tests.core.samples import amounts_of, evaluate

CART = Problem(10, regression=True).settings()
SHALLOW = replace(CART, max_depth=2)


def steps(rows=120, signal=3.0, seed=0, offset=0.0):
    random = np.random.default_rng(seed)
    x, z = random.random((2, rows))
    return amounts_of(offset + (signal * (x > 0.5) + random.normal(size=rows)).round(), x=x, z=z)


def evaluated(dataset, settings=SHALLOW):
    return evaluate(learn(dataset, settings), dataset)


def test_every_kind_of_label_has_its_outcomes():
    assert set(OUTCOMES) == set(TARGETS.values())


@pytest.mark.parametrize("weighted", [False, True])
def test_the_figures_equal_scikit_learns(weighted):
    weights = np.random.default_rng(1).uniform(0.2, 1.8, 120) if weighted else None
    found = evaluated(dataset := replace(steps(), weights=weights))
    data, pair = evaluation_json(found), (dataset.labels, found.outcomes.predictions.predicted)
    assert data["r2"] == pytest.approx(metrics.r2_score(*pair, sample_weight=weights))
    assert data["mae"] == pytest.approx(metrics.mean_absolute_error(*pair, sample_weight=weights))
    assert data["rmse"] ** 2 == pytest.approx(
        metrics.mean_squared_error(*pair, sample_weight=weights)
    )
    assert data["baseline_mean"] == pytest.approx(np.average(dataset.labels, weights=weights))
    assert data["baseline"] == pytest.approx(0, abs=1e-9)
    assert data["r2_range"][0] < data["r2"] < data["r2_range"][1] < 1
    assert "accuracy" not in evaluation_text(found).lower()


def test_the_range_holds_the_true_r2_about_19_times_in_20():
    whole = steps(40_200)
    tree = learn(whole.take(np.arange(200)), SHALLOW)
    truth = evaluate(tree, None, test=whole.take(np.arange(200, 40_200))).outcomes.ranking.value
    tests = np.arange(200, 40_200).reshape(200, -1)
    ranges = [evaluate(tree, None, test=whole.take(rows)).outcomes.ranking for rows in tests]
    assert 0.9 <= np.mean([each.low < truth < each.high for each in ranges]) <= 0.99


def test_verdicts():
    assert evaluated(steps()).verdict is Verdict.BETTER
    noise = evaluated(steps(signal=0), CART)
    assert (noise.verdict, noise.overfits) == (Verdict.NO_BETTER, True)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("amounts", [[5.0], [5.0, 5, 5], [1.0, 2], [1.0, 1, 9]])
def test_tiny_and_constant_labels_give_strict_json(amounts):
    dataset = amounts_of(amounts, x=np.arange(len(amounts), dtype=float))
    found = evaluated(dataset)
    json.dumps(evaluation_json(found), allow_nan=False)
    assert (found.verdict is Verdict.ONE_CLASS) == (len(set(amounts)) == 1)
    assert "nan" not in evaluation_text(found) + str(findings(Fit(found.tree), found).grid())


def test_small_differences_between_huge_values_score_as_small_values_do():
    small, huge = (evaluated(steps(offset=offset)).outcomes.performance for offset in (0, 1e15))
    assert (huge.r2.value, huge.mae) == pytest.approx((small.r2.value, small.mae), abs=0.02)


def test_one_huge_outlier_is_pointed_out_and_kept_in_the_chart():
    rows = steps()
    found = evaluated(
        amounts_of([*rows.labels[:-1], 1e6], x=rows.columns[0]), replace(SHALLOW, least_rows=20)
    )
    assert "One row, with 1,000,000" in wording.explanations(found)[-1]
    assert found.outcomes.diagnostic().chart.series[0].x.max() == pytest.approx(1e6)


def test_every_point_of_the_size_curve_is_what_pruning_there_gives():
    dataset = steps(40)
    tree = learn(dataset, CART)
    folds = evaluate(tree, dataset).folds
    curve = folds.size_curve(Fit.of(tree, dataset))
    for size in range(len(curve)):
        found = evaluate(curve.resized(tree, size), dataset, folds=folds)
        assert found.outcomes.ranking.value == pytest.approx(curve.held_out[size])
        assert found.training.r2.value == pytest.approx(curve.training[size], abs=1e-9)


def test_only_the_methods_that_apply_are_compared():
    results = compare_methods(steps(20), SHALLOW)
    assert [result.settings.method for result in results] == ["cart", "compact", "chaid"]


def test_training_rows_do_not_pass_for_a_test_file():
    whole = steps(200)
    dataset, test = whole.take(np.arange(150)), whole.take(np.arange(150, 200))
    tree = learn(dataset, SHALLOW)
    assert evaluate(tree, dataset, test=whole).copied_test_rows == 150
    assert evaluate(tree, None, test=dataset).source is Source.NONE
    assert evaluate(tree, None, test=test).source is Source.TEST_FILE


@pytest.mark.parametrize("rows", [2, 3, 5, 30])
def test_a_means_range_is_students(rows):
    amounts = np.arange(rows) ** 2.0
    segments = findings(Fit(learn(amounts_of(amounts, x=["same"] * rows), CART))).segments
    low, high = stats.t.interval(0.95, rows - 1, amounts.mean(), stats.sem(amounts))
    assert segments.highs[0] - segments.lows[0] == pytest.approx(high - low, rel=0.005)
