"""Choosing the rows that can honestly score a tree, and scoring it on them."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.evaluation.drift import drift_notes, new_class_notes
from dtree_gui.core.evaluation.folds import CrossValidation, can_fold, cross_validate, outcomes_on
from dtree_gui.core.evaluation.kinds import outcomes_type
from dtree_gui.core.evaluation.leaks import leaking_columns
from dtree_gui.core.evaluation.outcomes import Outcomes, Predictions, Verdict
from dtree_gui.core.evaluation.overlap import NO_ORIGINAL, is_training_file, originals
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.evaluation.trend import on_latest_rows
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.evaluation_plan import PlanKind
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.setting_aside import times_in
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.tree import Tree


def evaluate(
    fit: Fit, progress: Progress = no_progress, folds: CrossValidation | None = None
) -> Evaluation:
    """Score a tree on the most telling rows there are.

    Those are its test rows, else the folds', which `folds` supplies if they are already known.
    Folds describe a method, so they never score an edited tree.
    """
    tree, dataset, validation = fit.tree, fit.dataset, fit.validation
    found = replace(on_own_rows(fit, part(progress, 0, 0.05)), plan=fit.test_plan)
    if fit.test is not None:
        found = _on_test_rows(found, fit, fit.test, part(progress, 0.05, 0.9))
    if found.held_out or dataset is None or not can_fold(dataset) or tree.is_edited:
        return _with_trend(found, fit, part(progress, 0.9, 1))
    if folds is None or not folds.is_of(dataset, tree.settings, validation):
        folds = cross_validate(dataset, tree.settings, validation, part(progress, 0.1, 0.9))
    outcomes = folds.outcomes(tree)
    found = replace(
        found,
        source=Source.CROSS_VALIDATION if len(folds.folds) > 1 else Source.HOLD_OUT,
        outcomes=outcomes,
        held_out=tree.chosen_alpha is None and not tree.adopted,
        folds=folds,
    )
    if dataset.groups:
        found = replace(found, source=Source.GROUPS, held_out_by=dataset.groups.column)
    return _with_trend(found, fit, part(progress, 0.9, 1))


def _with_trend(found: Evaluation, fit: Fit, progress: Progress) -> Evaluation:
    """Check rows drawn at random against the latest ones, which lead if the plan is automatic."""
    kind, outcomes = fit.test_plan.kind, found.outcomes
    is_random = found.folds or (found.source is Source.TEST_SHARE and kind is PlanKind.SHARE)
    if not (is_random and outcomes and fit.dataset) or outcomes.standing is Verdict.NO_BETTER:
        return found
    latest = on_latest_rows(fit.tree, fit.dataset, fit.validation, progress)
    if latest is None or not latest.falls_short_of(outcomes):
        return found
    if kind is not PlanKind.AUTO:
        return replace(found, trend=latest)
    found = replace(found, source=Source.LATEST, between_dates=outcomes)
    return replace(found, outcomes=latest.outcomes, held_out_by=latest.column, since=latest.since)


def on_own_rows(fit: Fit, progress: Progress = no_progress) -> Evaluation:
    """The figures that the validation rows give, or failing them the training rows."""
    tree = fit.tree
    if fit.grown_on is None:
        return Evaluation(tree)
    known = fit.recipe.choices.known_beforehand if fit.recipe else ()
    leaks = leaking_columns(tree, fit.grown_on, part(progress, 0, 0.2), known)
    outcomes = _predict(tree, fit.grown_on, part(progress, 0.2, 0.7))
    found = Evaluation(tree, Source.TRAINING, outcomes, training=outcomes.performance)
    found = replace(found, leaks=leaks, outliers=outcomes.outliers(), training_outcomes=outcomes)
    rows = fit.pruned_on if fit.validation is None else fit.validation
    if rows is None or len(rows) == 0:
        return found
    outcomes = _predict(tree, rows, part(progress, 0.7, 1))
    source = Source.VALIDATION_SHARE if fit.validation is None else Source.VALIDATION_FILE
    return replace(found, source=source, outcomes=outcomes, validation=outcomes.performance)


def _on_test_rows(found: Evaluation, fit: Fit, test: Dataset, progress: Progress) -> Evaluation:
    """The figures on the test file or the rows set aside, unless they are all copies."""
    tree, plan, file = fit.tree, fit.test_plan, fit.test_table
    is_file = file is not None or not plan.kind.sets_rows_aside
    # A random share takes its copies along, and equal rows of one count table are other cases.
    if is_file or (plan.kind is not PlanKind.SHARE and test.cases is None):
        new = _new_rows(tree, test, fit.dataset, fit.validation, part(progress, 0, 0.1))
        found = replace(found, copied_test_rows=len(test) - len(new))
        if not len(new):
            return found
        test = test if len(new) == len(test) else test.take(new)
    outcomes = outcomes_on(tree, test, part(progress, 0.1, 0.8))
    found = replace(found, outcomes=outcomes, held_out=True)
    if is_file:
        drift = _drift(tree, file, part(progress, 0.8, 1)) if file else ()
        return replace(found, source=Source.TEST_FILE, drift=drift)
    if fit.recipe and plan.kind is PlanKind.LATEST:
        column = fit.recipe.table.column(plan.column)
        since = column.text(test.table_rows[times_in(column)[test.table_rows].argmin()])
        return replace(found, source=Source.LATEST, held_out_by=plan.column, since=since)
    name = plan.column or (test.groups.column if test.groups else None)
    return replace(found, source=Source.TEST_SHARE, held_out_by=name)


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


def _drift(tree: Tree, table: Table, progress: Progress) -> tuple[str, ...]:
    label = tree.schema.label
    return (*new_class_notes(label, label.column_in(table)), *drift_notes(tree, table, progress))


def _predict(tree: Tree, rows: Dataset, progress: Progress) -> Outcomes:
    leaf = route(tree, rows.columns, len(rows), progress).leaf
    return outcomes_type(tree)(tree, Predictions.of(rows, tree, leaf))
