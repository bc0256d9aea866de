"""Rows that grew, pruned or chose a tree are never reported as held out."""

from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.folds import cross_validate
from dtree_gui.core.evaluation.outcomes import Verdict
from dtree_gui.core.evaluation.result import Source
from dtree_gui.core.learning.editing import prune_here
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn, training_parts
from dtree_gui.core.tree.settings import PRESETS, Method, Problem, Pruning, Settings
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.reading import read_pasted
from tests.core.samples import amounts_of, dataset_of, evaluate, random_dataset, rows_to_test

POST_PRUNED = Settings(pruning=Pruning.POST)


def noisy(rows, seed=0, signal=1.0):
    random = np.random.default_rng(seed)
    x, y = random.normal(size=(2, rows))
    labels = signal * x + random.normal(size=rows) > 0.3
    return dataset_of(labels, x=x, y=y, kind=random.integers(3, size=rows))


def parts(dataset, *ends):
    return [dataset.take(rows) for rows in np.split(np.arange(len(dataset)), ends)]


@pytest.mark.parametrize("pruning", Pruning)
@pytest.mark.parametrize("method", Method)
def test_shuffled_labels_score_no_better_than_guessing(method, pruning, monkeypatch):
    # Two folds keep this quick; bench_shuffled_labels runs all ten on real tables.
    monkeypatch.setattr("dtree_gui.core.evaluation.folds.MAX_FOLDS", 2)
    monkeypatch.setattr("dtree_gui.core.learning.learner._FOLDS", 2)
    # Even classes leave guessing no advantage that could hide a leak.
    labels, random = np.arange(400) % 2, np.random.default_rng(0)
    columns = {"x": random.integers(2, size=400) * 1.0, "kind": random.integers(6, size=400)}
    settings = replace(PRESETS[method], pruning=pruning)
    accuracies = []
    for seed in range(20):
        dataset = dataset_of(np.random.default_rng(seed).permutation(labels), **columns)
        outcomes = cross_validate(dataset, settings).outcomes(learn(dataset, Settings(max_depth=0)))
        accuracies.append(outcomes.performance.accuracy)
    assert np.mean(accuracies) <= 0.5 + 0.02


@pytest.mark.parametrize(
    ("method", "regression"),
    [(method, kind) for kind in (False, True) for method in Problem(400, kind).methods],
)
def test_a_fold_s_own_rows_have_no_part_in_its_tree(method, regression):
    random = np.random.default_rng(0)
    x, y, noise = random.normal(size=(3, 400))
    amounts = x + (y > 0) + noise
    dataset = (amounts_of if regression else dataset_of)(
        amounts if regression else amounts > 1, x=x, y=y
    )
    settings = Problem(400, regression).settings(method)
    folds = cross_validate(dataset, settings).folds
    for fold in 4, 7:
        # The labels stay, since they deal the folds; the rows now tell another story.
        columns, held = np.array(dataset.columns), folds[fold].rows.table_rows
        columns[:, held] = random.normal(size=(2, len(held)))
        again = cross_validate(replace(dataset, columns=tuple(columns)), settings).folds
        assert again[fold].rows.table_rows.tolist() == held.tolist()
        assert fingerprint(again[fold]) == fingerprint(folds[fold])
        assert fingerprint(again[fold - 1]) != fingerprint(folds[fold - 1])


def fingerprint(fold):
    """The thresholds, what was pruned, and the cross-validated errors that chose it."""
    tree = fold.tree.hollow
    arrays = tree.nodes.threshold, tree.groups.value, tree.pruned, np.round(tree.path_errors, 9)
    return [each.tobytes() for each in arrays]


@pytest.mark.parametrize("pruning", [Pruning.PRE, Pruning.POST])
def test_a_validation_file_that_repeats_the_table_does_not_prune_the_folds(pruning, monkeypatch):
    dataset, settings = noisy(60), Settings(pruning=pruning)
    copy = dataset.take(np.random.default_rng(0).permutation(60))
    tree, met = learn(dataset, settings, copy), []

    def spy(rows, settings, validation, *more):
        met.append(set(validation.table_rows) <= set(rows.table_rows))
        return learn(rows, settings, validation, *more)

    monkeypatch.setattr("dtree_gui.core.evaluation.folds.learn", spy)
    evaluate(tree, dataset, copy)
    assert met == [True] * 10


def test_validation_rows_that_pruned_are_shown_apart_from_the_held_out_figure():
    dataset, validation = parts(noisy(300), 200)
    found = evaluate(learn(dataset, POST_PRUNED, validation), dataset, validation)
    assert (found.source, found.outcomes.performance.rows) == (Source.CROSS_VALIDATION, 200)
    assert found.validation.rows == 100
    assert "pruned the tree" in wording.explanations(found)[1]


def test_training_accuracy_leaves_out_the_share_that_pruned():
    dataset = noisy(200)
    found = evaluate(learn(dataset, POST_PRUNED), dataset)
    assert (found.training.rows, found.validation.rows) == (140, 60)


def test_a_new_test_file_is_held_out():
    dataset, test = parts(noisy(300), 200)
    found = evaluate(learn(dataset, Settings()), dataset, test=test)
    assert (found.source, found.held_out, found.copied_test_rows) == (Source.TEST_FILE, True, 0)
    assert found.outcomes.predictions.table_rows.tolist() == list(range(200, 300))


@pytest.mark.parametrize("rows", [np.arange(200)[::-1], np.arange(50, 90), np.array([7])])
def test_a_test_file_of_training_rows_is_not_used(rows):
    dataset = noisy(200)
    found = evaluate(learn(dataset, Settings()), dataset, test=dataset.take(rows))
    assert found.source is Source.CROSS_VALIDATION
    assert found.outcomes.performance.accuracy < 0.8
    assert "The test rows are not used" in wording.warnings(found)[0]


def test_rows_repeated_in_the_test_file_are_all_left_out():
    dataset = noisy(200)
    twice = dataset.take(np.tile(np.arange(200), 2))
    assert evaluate(learn(dataset, Settings()), dataset, test=twice).copied_test_rows == 400


def test_only_the_new_rows_of_a_test_file_are_scored():
    whole = noisy(300)
    dataset, validation, _ = parts(whole, 150, 220)
    found = evaluate(learn(dataset, POST_PRUNED, validation), dataset, validation, whole)
    assert found.outcomes.predictions.table_rows.tolist() == list(range(220, 300))
    assert "220 rows" in wording.warnings(found)[0]


def test_the_validation_file_can_test_only_a_tree_that_it_did_not_prune():
    dataset, second = parts(noisy(300), 200)
    pruned = evaluate(learn(dataset, POST_PRUNED, second), dataset, second, second)
    unpruned = evaluate(learn(dataset, Settings()), dataset, second, second)
    assert (pruned.source, unpruned.source) == (Source.CROSS_VALIDATION, Source.TEST_FILE)


@pytest.mark.parametrize("values", [2, 4, 8])
@pytest.mark.parametrize("seed", range(5))
def test_rows_that_match_by_chance_are_new_but_the_same_table_is_not(values, seed):
    a, b, c, labels = np.random.default_rng(seed).integers(values, size=(4, 900))
    dataset, test = parts(dataset_of(labels % 2, a=a, b=b, c=c), 600)
    tree = learn(dataset, Settings(max_depth=1))
    assert evaluate(tree, dataset, test=test).copied_test_rows == 0
    assert evaluate(tree, dataset, test=dataset).copied_test_rows == 600


def test_a_model_without_rows_knows_its_training_file():
    dataset, test = parts(noisy(300), 200)
    tree = learn(dataset, Settings())
    assert evaluate(tree, None, test=dataset).source is Source.NONE
    found = evaluate(tree, None, test=test)
    assert (found.source, found.training) == (Source.TEST_FILE, None)
    assert "cannot check" in wording.explanations(found)[1]


def test_a_model_takes_a_test_file_that_only_has_the_same_class_totals():
    labels, random = np.arange(200) % 2, np.random.default_rng(0)
    dataset, test = parts(dataset_of(labels, x=labels + random.normal(size=200)), 100)
    assert evaluate(learn(dataset, Settings()), None, test=test).source is Source.TEST_FILE


def test_a_model_takes_a_test_file_with_its_counts_but_other_ranges():
    table = read_pasted("x,label\n1,a\n2,a\n8,b\n9,b").table
    tree = learn(training_set(table, Choices.inferred(table)), Settings())
    other = read_pasted("x,label\n0,a\n3,a\n7,b\n9,b", schema=tree.schema).table
    assert evaluate(tree, None, test=rows_to_test(other, tree)).source is Source.TEST_FILE
    assert evaluate(tree, None, test=rows_to_test(table, tree)).source is Source.NONE


@pytest.mark.parametrize("pruning", [Pruning.NONE, Pruning.POST])
@pytest.mark.parametrize("method", Method)
def test_a_model_knows_a_training_file_with_gaps_or_a_validation_share(method, pruning):
    for seed in range(8):
        dataset = random_dataset(seed)
        tree = learn(dataset, replace(PRESETS[method], pruning=pruning))
        assert evaluate(tree, None, test=dataset).source is Source.NONE


@pytest.mark.parametrize("size", [0, 3, -1])
def test_a_picked_size_spends_the_folds_but_not_a_test_file(size):
    dataset, test = parts(noisy(300), 200)
    tree = learn(dataset, Settings())
    folds = evaluate(tree, dataset).folds
    picked = folds.size_curve(Fit.of(tree, dataset)).resized(tree, size)

    found = evaluate(picked, dataset, folds=folds)
    assert (found.held_out, found.verdict, found.overfits) == (False, Verdict.UNMEASURED, False)
    assert wording.figures(found)[0].name == "Accuracy on the rows that chose the size"
    assert evaluate(picked, dataset, test=test, folds=folds).held_out


def edited(dataset, settings, validation=None):
    tree = learn(dataset, settings, validation)
    return prune_here(tree, next(child for child in tree.children(ROOT) if not tree.is_leaf[child]))


def test_an_edited_tree_never_takes_the_folds_figure():
    dataset, validation, test = parts(noisy(500, signal=2), 300, 400)
    folds = evaluate(learn(dataset, Settings()), dataset).folds
    tree = edited(dataset, Settings())
    for given, source, held_out in [
        ({}, Source.TRAINING, False),
        ({"validation": validation}, Source.VALIDATION_FILE, False),
        ({"validation": validation, "test": test}, Source.TEST_FILE, True),
    ]:
        found = evaluate(tree, dataset, folds=folds, **given)
        assert (found.source, found.held_out, found.folds) == (source, held_out, None)


def test_an_edited_tree_is_scored_on_the_share_that_pruned_it():
    dataset = noisy(400, signal=2)
    found = evaluate(edited(dataset, POST_PRUNED), dataset)
    assert (found.source, found.held_out) == (Source.VALIDATION_SHARE, False)
    _, share = training_parts(dataset, POST_PRUNED)
    np.testing.assert_array_equal(found.outcomes.predictions.table_rows, share.table_rows)
    assert wording.figures(found)[0].name == "Accuracy on the validation rows"
