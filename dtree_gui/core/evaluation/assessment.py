"""Choosing the rows that can honestly score a tree, and scoring it on them."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.evaluation.folds import CrossValidation, cross_validate
from dtree_gui.core.evaluation.metrics import Outcomes, score_predictions
from dtree_gui.core.evaluation.overlap import NO_ORIGINAL, is_training_file, originals
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.scores import TIE, first_best
from dtree_gui.core.tree.tree import ROOT, Tree


def evaluate(
    fit: Fit, progress: Progress = no_progress, folds: CrossValidation | None = None
) -> Evaluation:
    """Score a tree on the most telling rows there are.

    Those are a test file's, else the folds', which `folds` supplies if they are already known.
    Folds describe a method, so they never score an edited tree.
    """
    tree, dataset, validation, test = fit.tree, fit.dataset, fit.validation, fit.test
    found = _on_own_rows(fit, part(progress, 0, 0.05))
    if test is not None:
        new = _new_rows(tree, test, dataset, validation, part(progress, 0.05, 0.1))
        found = replace(found, copied_test_rows=len(test) - len(new))
        if len(new):
            rows = test if len(new) == len(test) else test.take(new)
            outcomes = _predict(tree, rows, part(progress, 0.1, 1))
            return replace(found, source=Source.TEST_FILE, outcomes=outcomes, held_out=True)
    if dataset is None or len(dataset) < 2 or tree.is_edited:
        return found
    if folds is None or not folds.is_of(dataset, tree.settings, validation):
        folds = cross_validate(
            dataset, tree.settings, validation, part(progress, 0.1, 1), tree.fell_back
        )
    return replace(
        found,
        source=Source.CROSS_VALIDATION if len(folds.folds) > 1 else Source.HOLD_OUT,
        outcomes=folds.outcomes(tree.chosen_alpha),
        held_out=tree.chosen_alpha is None and not tree.adopted,
        folds=folds,
    )


def _on_own_rows(fit: Fit, progress: Progress) -> Evaluation:
    """The figures that the validation rows give, or failing them the training rows."""
    tree = fit.tree
    majority = int(first_best(tree.nodes.sums[ROOT]))
    found = Evaluation(
        tree, Source.NONE, None, False, None, None, majority, feature_importance(tree)
    )
    if fit.grown_on is None:
        return found
    outcomes = _predict(tree, fit.grown_on, part(progress, 0, 0.7))
    found = replace(found, source=Source.TRAINING, outcomes=outcomes, training=outcomes.tally)
    rows = fit.pruned_on if fit.validation is None else fit.validation
    if rows is None or len(rows) == 0:
        return found
    outcomes = _predict(tree, rows, part(progress, 0.7, 1))
    source = Source.VALIDATION_SHARE if fit.validation is None else Source.VALIDATION_FILE
    return replace(found, source=source, outcomes=outcomes, validation=outcomes.tally)


def _new_rows(
    tree: Tree,
    test: Dataset,
    dataset: Dataset | None,
    validation: Dataset | None,
    progress: Progress,
) -> Ints:
    """The test rows that are not copies of rows that grew or pruned the tree."""
    is_new = np.full(len(test), dataset is not None or not is_training_file(test, tree, progress))
    for known in dataset, validation if tree.settings.pruning.needs_validation else None:
        if known is not None:
            is_new &= originals(test, known, progress) == NO_ORIGINAL
    return np.flatnonzero(is_new)


def _predict(tree: Tree, rows: Dataset, progress: Progress) -> Outcomes:
    leaf = route(tree, rows.columns, len(rows), progress).leaf
    return score_predictions(
        rows.table_rows,
        rows.labels,
        tree.values.predictions[leaf],
        tree.values.figures[leaf, 0],
        tree.nodes.sums[ROOT],
    )


def feature_importance(tree: Tree) -> Floats:
    """Each feature's share of the impurity that the splits remove; all 0 if they remove none."""
    impurity = tree.growth_settings.impurity
    live, nodes = tree.live, tree.nodes
    mass = np.zeros(tree.id_count)
    mass[live] = impurity.mass(nodes.sums[live] * tree.class_weights)
    children = live[1:]
    mass_below = np.bincount(nodes.parent[children], mass[children], tree.id_count)

    splits = live[~tree.is_leaf[live]]
    removed = np.zeros(len(tree.schema.features))
    np.add.at(removed, nodes.feature[splits], np.maximum(mass[splits] - mass_below[splits], 0))
    total = float(removed.sum())
    return removed / total if total > TIE else np.zeros_like(removed)
