"""Folds, verdicts, sizes and the comparison of methods."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.base.errors import Cancelled, InputError
from dtree_gui.core.base.words import percent
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.class_metrics import Tally
from dtree_gui.core.evaluation.comparison import compare_methods
from dtree_gui.core.evaluation.folds import MAX_ROWS_FOR_FOLDS, outer_folds
from dtree_gui.core.evaluation.importance import ranked_features
from dtree_gui.core.evaluation.outcomes import Verdict
from dtree_gui.core.evaluation.result import Source
from dtree_gui.core.learning.cost_complexity import collapse_alphas, prune_at
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import PRESETS, Method, Problem, Pruning, Settings
from dtree_gui.core.tree.tree import Stop
from dtree_gui.formats.reading import read_pasted
from tests.core.samples import dataset_of, evaluate, random_dataset, rows_to_test, shared_dataset


def dealt_rows(dataset, seed):
    return [part.held_rows for part in outer_folds(Splitter(dataset, seed), len(dataset))[1]]


def evaluated(dataset, settings=PRESETS[Method.ID3]):
    return evaluate(learn(dataset, settings), dataset)


def predicted_by_folds(dataset, settings, change=lambda tree: tree):
    predicted = np.full(len(dataset), -1)
    for rows in dealt_rows(dataset, settings.seed):
        tree = change(learn(dataset.take(np.setdiff1d(range(len(dataset)), rows)), settings))
        predicted[rows] = tree.values.predictions[
            route(tree, dataset.take(rows).columns, len(rows)).leaf
        ]
    return predicted


def rare_segment():
    random = np.random.default_rng(0)
    x = random.random(2000).round(2)
    return dataset_of(random.random(2000) < np.where(x < 0.1, 0.35, 0.02), x=x)


@pytest.mark.parametrize(("rows", "fold_count"), [(2, 2), (7, 7), (10, 10), (95, 10)])
def test_folds_hold_every_row_out_once_with_classes_spread_evenly(rows, fold_count):
    labels = np.arange(rows) % 3
    dealt = dealt_rows(dataset_of(labels), seed=0)
    assert len(dealt) == fold_count
    if dealt:
        assert sorted(np.concatenate(dealt)) == list(range(rows))
        counts = np.array([np.bincount(labels[fold], minlength=3) for fold in dealt])
        assert np.ptp(counts, axis=0).max() <= 1


def test_the_seed_decides_the_folds():
    first, again, other = (dealt_rows(dataset_of(np.arange(50) % 2), s)[0] for s in (1, 1, 2))
    assert first.tolist() == again.tolist() != other.tolist()


def test_a_very_large_table_gets_one_hold_out():
    x = np.arange(MAX_ROWS_FOR_FOLDS + 5) % 7.0
    found = evaluated(dataset_of(x > 2, x=x))
    assert (found.source, found.outcomes.performance) == (Source.HOLD_OUT, Tally(10_001, 10_001))


@pytest.mark.parametrize("method", [Method.ID3, Method.COMPACT])
def test_each_row_is_predicted_by_a_tree_learnt_without_it(method):
    dataset = shared_dataset("textbook/watermelon_3.0.csv")
    found = evaluated(dataset, PRESETS[method])
    expected = predicted_by_folds(dataset, PRESETS[method])
    np.testing.assert_array_equal(found.outcomes.predictions.predicted, expected)


def test_the_baseline_is_the_commonest_class_on_the_same_rows():
    # Taking each fold's own majority would always be wrong here, and flatter any tree.
    assert evaluated(dataset_of(list("ababab"), x=list("pppppp"))).outcomes.baseline == Tally(3, 6)
    whole = dataset_of(list("aaabbbba"), x=np.arange(8.0))
    dataset, test = whole.take(np.arange(4)), whole.take(np.arange(4, 8))
    assert evaluate(learn(dataset, Settings()), dataset, test=test).outcomes.baseline == Tally(1, 4)


def test_verdicts():
    iris = evaluated(shared_dataset("benchmark/iris.csv"), PRESETS[Method.COMPACT])
    assert (iris.verdict, iris.overfits) == (Verdict.BETTER, False)
    melons = evaluated(shared_dataset("textbook/watermelon_2.0.csv"))
    assert (melons.verdict, melons.overfits) == (Verdict.UNCLEAR, True)
    noise = evaluated(dataset_of(np.arange(60) % 3 == 0, x=np.random.default_rng(0).random(60)))
    assert (noise.verdict, noise.overfits) == (Verdict.NO_BETTER, True)
    assert "no better than guessing" in wording.verdict(noise)
    assert "overfits" in wording.verdict(noise)


def test_a_rare_class_is_judged_by_its_ranking_and_balanced_by_the_mean_of_the_classes():
    plain = evaluated(rare_segment(), Settings(max_depth=1))
    assert plain.verdict is Verdict.BETTER
    assert "the usual rate of “label = True”" in wording.verdict(plain)
    balanced = evaluated(rare_segment(), Settings(max_depth=1, balance_classes=True))
    assert balanced.outcomes.performance.accuracy < balanced.outcomes.baseline.accuracy
    assert balanced.verdict is Verdict.BETTER
    assert wording.figures(balanced)[0].details[-1] == "guessing gets 50.0%"


@pytest.mark.parametrize("pruning", Pruning)
@pytest.mark.parametrize("labels", ["a", "aa", "ab", "aab"])
def test_tiny_tables(labels, pruning):
    dataset = dataset_of(list(labels), x=np.arange(len(labels), dtype=float))
    found = evaluated(dataset, Settings(pruning=pruning))
    assert found.held_out == (len(labels) > 1)
    assert (found.verdict is Verdict.ONE_CLASS) == (len(set(labels)) == 1)
    assert wording.figures(found)[0].details[-1].endswith(f"of {len(labels)} right")


def test_a_thousand_classes():
    labels = np.arange(2000) // 2
    found = evaluated(
        dataset_of(labels, x=labels + np.arange(2000) % 2 / 10), Settings(max_depth=3)
    )
    assert found.outcomes.counts.shape == (1000, 1000)
    assert found.outcomes.baseline == Tally(2, 2000)


def test_a_model_without_rows_still_has_its_importance():
    tree = learn(dataset_of(list("aabb"), x=list("ppqq"), y=list("pqpq")), Settings())
    found = evaluate(tree, None)
    assert (found.source, wording.figures(found)) == (Source.NONE, [])
    assert ranked_features(tree) == [("x", 1.0)]


def test_a_test_file_needs_the_label_and_only_the_columns_in_use():
    table = read_pasted("x,y,label\np,u,a\np,v,a\nq,u,b\nq,v,b").table
    tree = learn(training_set(table, Choices.inferred(table)), Settings())

    def rows(text):
        return rows_to_test(read_pasted(text, schema=tree.schema).table, tree)

    found = evaluate(tree, None, test=rows("label,x\na,p\n,p\nc,q\nb,q"))
    assert found.outcomes.counts.tolist() == [[1, 0], [0, 1], [0, 1]]
    assert found.outcomes.confusion.names == ["a", "b", "(not in training)"]
    with pytest.raises(InputError, match="needs: x"):
        rows("y,label\nu,a\nv,b")


@pytest.mark.parametrize("balanced", [False, True])
@pytest.mark.parametrize("seed", range(4))
def test_every_point_of_the_size_curve_is_what_pruning_there_gives(seed, balanced):
    dataset = random_dataset(seed, max_rows=40)
    settings = replace(PRESETS[[Method.ID3, Method.C45][seed % 2]], balance_classes=balanced)
    tree = learn(dataset, settings)
    folds = evaluate(tree, dataset).folds
    curve = folds.size_curve(Fit.of(tree, dataset))
    assert curve.leaves[0] == 1
    assert (np.diff(curve.leaves) > 0).all()

    def share(outcomes):
        return outcomes.balanced_accuracy.value if balanced else outcomes.performance.accuracy

    for size in range(len(curve)):
        picked = curve.resized(tree, size)
        found = evaluate(picked, dataset, folds=folds)
        assert picked.leaf_count == curve.leaves[size]
        assert share(found.outcomes) == pytest.approx(curve.held_out[size])
        assert balanced or found.training.accuracy == pytest.approx(curve.training[size])

    alpha = curve.alphas[len(curve) // 2]
    expected = predicted_by_folds(
        dataset,
        settings,
        lambda fold: prune_at(fold, collapse_alphas(fold), alpha, Stop.CHOSEN_SIZE),
    )
    np.testing.assert_array_equal(
        folds.outcomes(replace(tree, chosen_alpha=alpha)).predictions.predicted, expected
    )


def test_folds_are_reused_only_for_the_same_rows_and_settings():
    dataset = random_dataset(3)
    folds = evaluated(dataset).folds
    assert evaluate(learn(dataset, Settings()), dataset, folds=folds).folds is folds
    assert evaluate(learn(dataset, Settings(seed=1)), dataset, folds=folds).folds is not folds


def test_comparison_gives_what_building_each_method_would():
    dataset = shared_dataset("textbook/lenses.csv")
    results = compare_methods(dataset, Settings(seed=4, max_depth=2))
    assert [result.settings.method for result in results] == list(Method)
    for result in results:
        preset = Problem(len(dataset)).settings(result.settings.method)
        found = evaluated(dataset, replace(preset, seed=4, max_depth=2))
        assert result.held_out == found.outcomes.performance.estimate
        assert result.leaf_count == found.tree.leaf_count


def test_cancel_stops_an_evaluation():
    dataset = random_dataset(3)

    def cancel_midway(done):
        if done > 0.5:
            raise Cancelled

    with pytest.raises(Cancelled):
        evaluate(learn(dataset, Settings()), dataset, progress=cancel_midway)


@pytest.mark.parametrize(
    ("share", "text"),
    [
        (0, "0.0%"),
        (1e-5, "<0.1%"),
        (0.8123, "81.2%"),
        (0.99999, ">99.9%"),
        (1, "100.0%"),
        (np.nan, "–"),
    ],
)
def test_percent_rounds_nothing_to_all_or_none(share, text):
    assert percent(share) == text
