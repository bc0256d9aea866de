"""Every figure against scikit-learn's."""

import numpy as np
import pytest
from scipy.stats import binomtest
from sklearn import metrics
from sklearn.tree import DecisionTreeClassifier

from dtree_gui.core.evaluation.class_metrics import Tally
from dtree_gui.core.evaluation.class_outcomes import ClassOutcomes
from dtree_gui.core.evaluation.importance import feature_importance
from dtree_gui.core.evaluation.outcomes import Predictions
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.table.categories import UNSEEN
from dtree_gui.core.tree.settings import Score, Settings
from tests.core.samples import dataset_of


def outcomes_of(actual, predicted, class_count, first_share=None):
    actual, rows = np.array(actual), np.arange(len(actual))
    first_share = np.zeros(len(actual)) if first_share is None else first_share
    tree = learn(dataset_of([*range(class_count), *actual[actual >= 0]]), Settings())
    ones = np.ones(len(actual))
    return ClassOutcomes(
        tree, Predictions(rows, actual, rows, np.array(predicted), first_share, ones, ones)
    )


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("seed", range(30))
def test_class_figures_equal_scikit_learns(seed):
    random = np.random.default_rng(seed)
    class_count, rows = int(random.integers(2, 12)), int(random.integers(1, 80))
    actual = random.integers(class_count, size=rows)
    predicted = np.where(random.random(rows) < 0.5, actual, random.integers(class_count, size=rows))
    outcomes, labels = outcomes_of(actual, predicted, class_count), range(class_count)

    expected = metrics.confusion_matrix(actual, predicted, labels=labels)
    np.testing.assert_array_equal(outcomes.counts, expected)
    assert outcomes.performance.accuracy == pytest.approx(metrics.accuracy_score(actual, predicted))
    balanced = metrics.balanced_accuracy_score(actual, predicted)
    assert outcomes.balanced_accuracy.value == pytest.approx(balanced)
    scores = outcomes.class_scores
    np.testing.assert_allclose(
        [scores.precision, scores.recall, scores.f1, scores.rows],
        metrics.precision_recall_fscore_support(
            actual, predicted, labels=labels, zero_division=np.nan
        ),
    )


@pytest.mark.parametrize("seed", range(20))
def test_roc_equals_scikit_learns_with_tied_probabilities(seed):
    random = np.random.default_rng(seed)
    actual = np.append([0, 1], random.random(60) < random.uniform(0.1, 0.9)).astype(int)
    first_share = (random.random(62) * 0.7 + 0.3 * (actual == 0)).round(1)
    roc = outcomes_of(actual, actual, 2, first_share).roc

    assert (actual == roc.positive).sum() <= len(actual) / 2
    probability = 1 - first_share if roc.positive else first_share
    false, true, _ = metrics.roc_curve(actual == roc.positive, probability, drop_intermediate=False)
    np.testing.assert_allclose(roc.false_positive_rate, false)
    np.testing.assert_allclose(roc.true_positive_rate, true)
    assert roc.auc == pytest.approx(metrics.roc_auc_score(actual == 0, first_share))


def test_roc_needs_two_classes_among_the_rows():
    assert outcomes_of([0, 0], [0, 1], 2).roc is None
    assert outcomes_of([0, 1, 2], [0, 1, 1], 3).roc is None


@pytest.mark.parametrize(("score", "criterion"), [(Score.GINI, "gini"), (Score.GAIN, "entropy")])
@pytest.mark.parametrize("balanced", [False, True])
def test_importance_equals_scikit_learns(score, criterion, balanced):
    random = np.random.default_rng(1)
    cells = random.normal(size=(2000, 4)).astype(np.float32).astype(float)
    labels = np.digitize(cells @ [1, 0.8, 0.6, 0] + random.normal(size=2000), [-1.5, 0])
    dataset = dataset_of(labels, **{f"x{index}": cells[:, index] for index in range(4)})
    tree = learn(dataset, Settings(score=score, max_depth=3, balance_classes=balanced))

    weights = "balanced" if balanced else None
    peer = DecisionTreeClassifier(criterion=criterion, max_depth=3, class_weight=weights)
    expected = peer.fit(cells, labels).feature_importances_
    np.testing.assert_allclose(feature_importance(tree), expected, atol=1e-9)


@pytest.mark.parametrize(("right", "rows"), [(0, 1), (1, 1), (11, 17), (725, 891), (500, 500)])
def test_range_is_wilsons(right, rows):
    estimate = Tally(right, rows).estimate
    expected = binomtest(right, rows).proportion_ci(method="wilson")
    assert (estimate.low, estimate.high) == pytest.approx(tuple(expected), abs=1e-12)


def test_unseen_classes_get_a_row_of_their_own_and_count_as_wrong():
    outcomes = outcomes_of([0, 1, UNSEEN, UNSEEN], [0, 1, 1, 1], 2)
    assert outcomes.counts.tolist() == [[1, 0], [0, 1], [0, 2]]
    assert outcomes.performance == Tally(2, 4)
    assert outcomes.remarks()[0].endswith("never saw: 2 rows.")
    assert outcomes.class_scores.precision.tolist() == [1, 1 / 3]
    assert outcomes.cell_rows(2, 1).tolist() == [2, 3]
    assert outcomes.balanced_accuracy.value == pytest.approx(2 / 3)


def test_commonest_mistakes_leave_out_the_diagonal():
    outcomes = outcomes_of([0, 0, 0, 0, 1, 2, 2], [0, 0, 0, 1, 1, 0, 0], 3)
    assert outcomes.confusion.commonest_mistakes(5) == [(2, 0), (0, 1)]
    assert outcomes.confusion.commonest_mistakes(1) == [(2, 0)]
