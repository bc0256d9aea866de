"""The methods and two yardsticks tried on the same folds, and how stable the tree is."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.evaluation.folds import (
    MAX_FOLDS,
    MAX_ROWS_FOR_FOLDS,
    can_fold,
    cross_validate,
    graded,
    outer_folds,
)
from dtree_gui.core.evaluation.outcomes import Criterion, Estimate, Measure, Outcomes, Predictions
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.evaluation.stability import Stability, stability_of
from dtree_gui.core.learning.chaid.search import refusal
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit, problem_of
from dtree_gui.core.learning.forest import forest_figures
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.linear import linear_figures
from dtree_gui.core.learning.sampling import Division, Splitter, independent_share
from dtree_gui.core.tree.classes import cheapest
from dtree_gui.core.tree.scores import first_best
from dtree_gui.core.tree.settings import Method, Settings
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.core.tree.values import Focus

SCORED_ROWS = 8_000  # once so many are scored, more folds narrow the ranges very little
_MAX_CELLS, _MIN_ROWS_SAMPLED = 2_000_000, 2_000
_FOREST_CELLS, _MIN_TREES, _MAX_TREES = 15_000_000, 15, 100  # the cells are of all the folds


@dataclass(frozen=True)
class Result:
    """How one kind of model did on the folds."""

    criterion: Criterion  # what the methods are ranked by
    held_out: Estimate  # in the measure that sizes are compared by
    scores: Sequence[tuple[Measure, float]]

    @property
    def beside(self) -> list[tuple[Measure, float]]:
        """The one other figure to show, if any: the AUC, or the accuracy where the AUC ranks."""
        return [score for score in self.scores if score[0] is not self.criterion.measure][:1]


@dataclass(frozen=True)
class MethodResult(Result):
    """How one method did. Building with `settings` gives the tree of `leaf_count` leaves."""

    settings: Settings
    leaf_count: int


@dataclass(frozen=True, eq=False)
class Comparison:
    """All that Compare Methods finds about a fit."""

    fit: Fit
    asked: Method  # all are judged as a tree of this method is
    methods: tuple[MethodResult, ...]
    yardsticks: Mapping[str, Result]  # "linear" and "forest"
    own: MethodResult | None  # under the settings of the fit's tree
    stability: Stability | None
    rows: int  # that took part
    folds: int  # that were scored
    trees: int  # in each forest

    def carried_to(self, fit: Fit) -> "Comparison | None":
        """As much of this as holds for another tree. Another method keeps the table of methods."""
        if _basis(fit) != _basis(self.fit):
            return None
        results = (*self.methods, self.own)
        own = next((of for of in results if of and of.settings == fit.tree.settings), None)
        stability = self.stability if fit.tree is self.fit.tree else None
        return replace(self, fit=fit, own=own, stability=stability)


def compare(
    fit: Fit,
    evaluation: Evaluation | None = None,
    progress: Progress = no_progress,
    known: Comparison | None = None,
) -> Comparison:
    """The whole comparison. `known` is one that was carried to this fit, and lacks some parts."""
    if fit.dataset is None:
        raise InputError(translate("Evaluation", "This model keeps no rows to compare methods on."))
    tree, asked, seed = fit.tree, fit.tree.settings.method, fit.tree.settings.seed
    rows = _sample(fit.dataset, seed)
    if known is None:
        methods = compare_methods(rows, tree.settings, part(progress, 0, 0.5), tree.focus)
        folds, trees = scored_folds(rows, seed)[0], forest_size(rows)
        forest = partial(forest_figures, trees=trees, seed=seed)
        yardsticks = {
            "linear": _yardstick(linear_figures, rows, tree, part(progress, 0.5, 0.55)),
            "forest": _yardstick(forest, rows, tree, part(progress, 0.55, 0.85)),
        }
        known = Comparison(fit, asked, methods, yardsticks, None, None, len(rows), folds, trees)
        progress = part(progress, 0.85, 1)
    own = next((of for of in known.methods if of.settings == tree.settings), known.own)
    own = own or _tried(rows, tree.settings, known.asked, tree.focus, part(progress, 0, 0.3))
    highest, sampled = findings(fit, evaluation).segments.highest, len(rows) / len(fit.dataset)
    found = stability_of(tree, highest, rows, fit.validation, sampled, part(progress, 0.3, 1))
    return replace(known, own=own, stability=found)


def ranked(results: Sequence[MethodResult]) -> tuple[MethodResult, ...]:
    """The best first, and of equals the smallest tree."""
    return tuple(sorted(results, key=lambda of: (-of.criterion.estimate.value, of.leaf_count)))


def compare_methods(
    dataset: Dataset,
    settings: Settings,
    progress: Progress = no_progress,
    focus: Focus | None = None,
) -> tuple[MethodResult, ...]:
    """The preset of each method that applies, keeping those of `settings` that no method decides.

    All are judged as the verdict judges a tree with those settings and that focus and cost.
    A test file takes no part: its rows would have chosen the method, and be held out no longer.
    """
    if not can_fold(dataset):
        raise InputError(translate("Evaluation", "Comparing methods takes two rows at least."))
    problem, results = problem_of(dataset), []
    methods = [m for m in problem.methods if m is not Method.CHAID or not refusal(dataset)]
    for index, method in enumerate(methods):
        step = part(progress, index / len(methods), (index + 1) / len(methods))
        tried = settings.with_method(method, problem)
        results.append(_tried(dataset, tried, settings.method, focus, step))
    return tuple(results)


def _tried(
    rows: Dataset, settings: Settings, asked: Method, focus: Focus | None, progress: Progress
) -> MethodResult:
    tree = replace(learn(rows, settings, None, part(progress, 0, 0.15)), focus=focus)
    folds = cross_validate(rows, settings, None, part(progress, 0.15, 1), _most_folds(rows))
    return MethodResult(*_figures(folds.outcomes(tree), asked), settings, tree.leaf_count)


def _yardstick(
    model: Callable[[Dataset, Dataset, Progress], Floats],
    rows: Dataset,
    tree: Tree,
    progress: Progress,
) -> Result:
    """How a model does on the methods' folds, under the tree's focus, cost and balance."""
    (count, folds), parts = scored_folds(rows, tree.settings.seed), []
    for index, fold in enumerate(folds):
        figures = model(fold.kept, fold.held, part(progress, index / count, (index + 1) / count))
        focus = tree.schema.label.values.index(tree.focus.name) if tree.focus else 0
        predicted = figures[:, 0]
        if not tree.schema.label.is_numeric:
            scored, cost = figures * tree.class_weights, tree.focus and tree.focus.cost
            predicted = cheapest(figures, scored, focus, cost) if cost else first_best(scored)
        at_root = Predictions.of(fold.held, tree, np.full(len(fold.held), ROOT))
        parts.append(replace(at_root, predicted=predicted, rates=figures[:, focus]))
    share = independent_share(rows, Splitter(rows, 0).copied_rows)
    return Result(
        *_figures(graded(tree, Predictions.joined(parts), rows, share), tree.settings.method)
    )


def _figures(
    of: Outcomes, asked: Method
) -> tuple[Criterion, Estimate, list[tuple[Measure, float]]]:
    return of.criterion_for(asked), of.ranking, of.scores


def scored_folds(rows: Dataset, seed: int) -> tuple[int, Iterator[Division]]:
    """How many of the folds a comparison scores, and each in turn."""
    return outer_folds(Splitter(rows, seed), len(rows), _most_folds(rows))


def forest_size(rows: Dataset) -> int:
    """How many trees the forest of each fold can afford."""
    trees = _FOREST_CELLS // (_most_folds(rows) * len(rows) * len(rows.schema.columns))
    return min(max(trees, _MIN_TREES), _MAX_TREES)


def _most_folds(rows: Dataset) -> int:
    return min(math.ceil(MAX_FOLDS * SCORED_ROWS / len(rows)), MAX_FOLDS)


def _sample(dataset: Dataset, seed: int) -> Dataset:
    """The dataset, or a stratified sample of one that is very long or wide."""
    most = min(
        max(_MAX_CELLS // len(dataset.schema.columns), _MIN_ROWS_SAMPLED), MAX_ROWS_FOR_FOLDS
    )
    if len(dataset) <= most:
        return dataset
    return Splitter(dataset, seed).hold_out(1 - most / len(dataset)).kept


def _basis(fit: Fit) -> object:
    """What the table of methods depends on, of the recipe and the focus."""
    settings = fit.tree.settings.with_method(Method.ID3)
    return fit.recipe and fit.recipe._replace(settings=settings, validation=None), fit.tree.focus
