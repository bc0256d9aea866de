"""Cross-validation: the whole of learning repeated without each fold, for one method or all."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.metrics import Estimate, Outcomes, score_predictions
from dtree_gui.core.evaluation.overlap import originals
from dtree_gui.core.evaluation.sizes import PruningPath, SizeCurve, scoring_weights, size_curve
from dtree_gui.core.learning.dataset import Dataset, hold_out, stratified_folds
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import Method, Settings

MOST_FOLDS = 10
MOST_ROWS_FOR_FOLDS = 50_000
HOLD_OUT_SHARE = 0.2


@dataclass(frozen=True, eq=False)
class Fold:
    """Some rows, and what a tree learnt without them made of them.

    The tree itself is let go: with many classes, ten of them would not fit in memory.
    """

    rows: Ints
    leaf: Ints  # where each row ended
    label: Ints  # of each node
    first_class_share: Floats  # of each node
    path: PruningPath

    def ends(self, alpha: float | None) -> Ints:
        """Each row's leaf: in the tree as it was learnt, or as pruned at `alpha` instead."""
        return self.leaf if alpha is None else self.path.ends(alpha)


@dataclass(frozen=True, eq=False)
class CrossValidation:
    """The folds of one dataset under one set of settings. A hold-out is a single fold."""

    dataset: Dataset
    settings: Settings
    validation: Dataset | None
    folds: tuple[Fold, ...]  # none for a table of one row

    def is_of(self, dataset: Dataset, settings: Settings, validation: Dataset | None) -> bool:
        """Whether cross-validating these would only repeat it."""
        same_pruning = validation is self.validation or not settings.pruning.needs_validation
        return dataset is self.dataset and settings == self.settings and same_pruning

    def outcomes(self, alpha: float | None = None) -> Outcomes:
        """Every fold's predictions together, in table order."""
        ends = [(fold, fold.ends(alpha)) for fold in self.folds]
        rows = np.concatenate([fold.rows for fold in self.folds])
        order = np.argsort(rows, kind="stable")
        predicted = np.concatenate([fold.label[leaf] for fold, leaf in ends])[order]
        share = np.concatenate([fold.first_class_share[leaf] for fold, leaf in ends])[order]
        data, rows = self.dataset, rows[order]
        return score_predictions(
            data.table_rows[rows], data.labels[rows], predicted, share, data.total
        )

    def size_curve(self, fit: Fit, progress: Progress = no_progress) -> SizeCurve:
        """Accuracy at every size of a tree that was learnt from all of the dataset."""
        assert fit.grown_on is not None
        return size_curve(fit.tree, fit.grown_on, [fold.path for fold in self.folds], progress)


def deal(strata: Ints, seed: int) -> list[Ints]:
    """The rows to hold out in turn: ten folds, fewer for fewer rows, one for very many."""
    if len(strata) < 2:
        return []
    if len(strata) > MOST_ROWS_FOR_FOLDS:
        return [hold_out(strata, HOLD_OUT_SHARE, seed)[1]]
    fold_count = min(MOST_FOLDS, len(strata))
    fold_of_row = stratified_folds(strata, fold_count, seed)
    return [np.flatnonzero(fold_of_row == fold) for fold in range(fold_count)]


def cross_validate(
    dataset: Dataset,
    settings: Settings,
    validation: Dataset | None = None,
    progress: Progress = no_progress,
    fell_back: bool = False,
) -> CrossValidation:
    """Predict every fold by a tree that neither grew nor was pruned on it.

    `fell_back` is whether the tree of all the rows did. A fold's tree may differ in that, but its
    sizes must be measured in the same impurity.
    """
    impurity = (settings.as_fallback() if fell_back else settings).impurity
    dealt = deal(dataset.strata, settings.seed)
    pruning_rows = validation if settings.pruning.needs_validation else None
    pruners = _pruning_rows(dealt, dataset, pruning_rows, part(progress, 0, 0))
    weights = scoring_weights(dataset, settings.balance_classes)
    folds = []
    for index, (rows, pruning) in enumerate(zip(dealt, pruners, strict=True)):
        step = part(progress, index / len(dealt), (index + 1) / len(dealt))
        step(0)
        others = np.delete(np.arange(len(dataset)), rows)
        tree = learn(dataset.take(others), settings, pruning, step)
        held, finishing = dataset.take(rows), part(step, 1, 1)
        leaf = route(tree, held.columns, len(held), finishing).leaf
        path = PruningPath.of(tree, held, weights, impurity, finishing)
        folds.append(
            Fold(rows, leaf, tree.values.predictions, tree.values.figures[:, 0].copy(), path)
        )
    return CrossValidation(dataset, settings, validation, tuple(folds))


def _pruning_rows(
    dealt: list[Ints], dataset: Dataset, validation: Dataset | None, progress: Progress
) -> Iterator[Dataset | None]:
    """For each fold, the validation file less any copies of the fold, which must not prune it."""
    if validation is None:
        yield from [None] * len(dealt)
        return
    copied_from = originals(validation, dataset, progress)
    for rows in dealt:
        others = np.flatnonzero(~np.isin(copied_from, rows))
        yield validation.take(others) if len(others) else None


@dataclass(frozen=True)
class MethodResult:
    """How one method did. Building with `settings` gives the tree of `leaf_count` leaves."""

    settings: Settings
    accuracy: Estimate  # held out; the mean over the classes if they are balanced
    leaf_count: int


def compare_methods(
    dataset: Dataset, settings: Settings, progress: Progress = no_progress
) -> tuple[MethodResult, ...]:
    """Each method's preset, keeping those of `settings` that no method decides.

    A test file takes no part: its rows would have chosen the method, and be held out no longer.
    """
    if len(dataset) < 2:
        raise InputError(translate("Evaluation", "Comparing methods takes two rows at least."))
    results = []
    for index, method in enumerate(Method):
        step = part(progress, index / len(Method), (index + 1) / len(Method))
        tried = settings.with_method(method)
        outcomes = cross_validate(dataset, tried, None, part(step, 0, 0.85)).outcomes()
        accuracy = outcomes.balanced_accuracy if tried.balance_classes else outcomes.tally.estimate
        tree = learn(dataset, tried, None, part(step, 0.85, 1))
        results.append(MethodResult(tried, accuracy, tree.leaf_count))
    return tuple(results)
