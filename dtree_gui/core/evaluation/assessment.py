"""Choosing the rows that can honestly score a tree, and scoring it on them."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.evaluation.drift import drift_notes, new_class_notes
from dtree_gui.core.evaluation.folds import CrossValidation, can_fold, cross_validate
from dtree_gui.core.evaluation.kinds import outcomes_type
from dtree_gui.core.evaluation.leaks import leaking_columns
from dtree_gui.core.evaluation.outcomes import Outcomes, Predictions
from dtree_gui.core.evaluation.overlap import NO_ORIGINAL, is_training_file, originals
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.tree import Tree


def evaluate(
    fit: Fit, progress: Progress = no_progress, folds: CrossValidation | None = None
) -> Evaluation:
    """Score a tree on the most telling rows there are.

    Those are a test file's, else the folds', which `folds` supplies if they are already known.
    Folds describe a method, so they never score an edited tree.
    """
    tree, dataset, validation, test = fit.tree, fit.dataset, fit.validation, fit.test
    found = on_own_rows(fit, part(progress, 0, 0.05))
    if test is not None:
        new = _new_rows(tree, test, dataset, validation, part(progress, 0.05, 0.1))
        found = replace(found, copied_test_rows=len(test) - len(new))
        if len(new):
            rows = test if len(new) == len(test) else test.take(new)
            distinct_share = 1 - Splitter(rows, 0).copied_rows / len(rows)
            return replace(
                found,
                source=Source.TEST_FILE,
                outcomes=_predict(tree, rows, part(progress, 0.1, 0.8), distinct_share),
                held_out=True,
                drift=_drift(tree, fit.test_table, part(progress, 0.8, 1)),
            )
    if dataset is None or not can_fold(dataset) or tree.is_edited:
        return found
    if folds is None or not folds.is_of(dataset, tree.settings, validation):
        folds = cross_validate(
            dataset, tree.settings, validation, part(progress, 0.1, 1), tree.fell_back
        )
    return replace(
        found,
        source=Source.CROSS_VALIDATION if len(folds.folds) > 1 else Source.HOLD_OUT,
        outcomes=folds.outcomes(tree),
        held_out=tree.chosen_alpha is None and not tree.adopted,
        folds=folds,
    )


def on_own_rows(fit: Fit, progress: Progress = no_progress) -> Evaluation:
    """The figures that the validation rows give, or failing them the training rows."""
    tree = fit.tree
    if fit.grown_on is None:
        return Evaluation(tree)
    leaks = leaking_columns(tree, fit.grown_on, part(progress, 0, 0.2))
    outcomes = _predict(tree, fit.grown_on, part(progress, 0.2, 0.7))
    found = Evaluation(tree, Source.TRAINING, outcomes, training=outcomes.performance)
    found = replace(found, leaks=leaks, outliers=outcomes.outliers())
    rows = fit.pruned_on if fit.validation is None else fit.validation
    if rows is None or len(rows) == 0:
        return found
    outcomes = _predict(tree, rows, part(progress, 0.7, 1))
    source = Source.VALIDATION_SHARE if fit.validation is None else Source.VALIDATION_FILE
    return replace(found, source=source, outcomes=outcomes, validation=outcomes.performance)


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


def _drift(tree: Tree, table: Table | None, progress: Progress) -> tuple[str, ...]:
    if table is None:
        return ()
    label = tree.schema.label
    return (*new_class_notes(label, table.column(label.name)), *drift_notes(tree, table, progress))


def _predict(tree: Tree, rows: Dataset, progress: Progress, distinct_share: float = 1) -> Outcomes:
    leaf = route(tree, rows.columns, len(rows), progress).leaf
    return outcomes_type(tree)(tree, Predictions.of(rows, tree, leaf), distinct_share)
