"""The methods and two yardsticks tried on the same folds, and how stable the tree is."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part, parts
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation import folds
from dtree_gui.core.evaluation.findings import findings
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
_MAX_CELLS, _MIN_ROWS, _MAX_ROWS = 2_000_000, 2_000, folds.MAX_ROWS_FOR_FOLDS  # of a sample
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
class MethodComparison:
    """All that Compare Methods finds about a fit."""

    fit: Fit
    methods: tuple[MethodResult, ...]
    yardsticks: Mapping[str, Result]  # "linear" and "forest"
    own: MethodResult | None  # under the settings of the fit's tree
    stability: Stability | None
    rows: int  # that took part
    fold_count: int  # that were scored
    trees: int  # in each forest

    @property
    def skips_folds(self) -> bool:
        """Whether some of the folds were left unscored to save time."""
        return self.rows > SCORED_ROWS and self.fold_count < folds.MAX_FOLDS

    def carried_to(self, fit: Fit) -> "MethodComparison | None":
        """As much of this as holds for another tree. Another method keeps the table of methods."""
        if _basis(fit) != _basis(self.fit):
            return None
        results = (*self.methods, self.own)
        own = next((of for of in results if of and of.settings == fit.tree.settings), None)
        stability = self.stability if fit.tree is self.fit.tree else None
        return replace(self, fit=fit, own=own, stability=stability)


def compare(
    fit: Fit, evaluation: Evaluation | None, progress: Progress = no_progress
) -> MethodComparison:
    """The whole comparison. The evaluation decides which group of the tree is the highest."""
    if fit.dataset is None:
        raise InputError(translate("Evaluation", "This model keeps no rows to compare methods on."))
    tree, settings = fit.tree, fit.tree.settings
    rows = _sample(fit.dataset, settings.seed)
    methods = compare_methods(rows, settings, part(progress, 0, 0.5), tree.focus)
    own = next((of for of in methods if of.settings == settings), None)
    own = own or _tried(rows, settings, settings.method, tree.focus, part(progress, 0.5, 0.55))
    forest = partial(forest_figures, trees=forest_size(rows), seed=settings.seed)
    yardsticks = {
        "linear": _yardstick(linear_figures, rows, tree, part(progress, 0.55, 0.6)),
        "forest": _yardstick(forest, rows, tree, part(progress, 0.6, 0.85)),
    }
    highest = findings(fit, evaluation).segments.highest
    stability = stability_of(fit, rows, highest, part(progress, 0.85, 1))
    count, _ = scored_folds(rows, settings.seed)
    return MethodComparison(
        fit, methods, yardsticks, own, stability, len(rows), count, forest_size(rows)
    )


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
    if not folds.can_fold(dataset):
        raise InputError(translate("Evaluation", "Comparing methods takes two rows at least."))
    problem, results = problem_of(dataset), []
    methods = [m for m in problem.methods if m is not Method.CHAID or not refusal(dataset)]
    for method, step in zip(methods, parts(progress, len(methods)), strict=True):
        tried = settings.with_method(method, problem)
        results.append(_tried(dataset, tried, settings.method, focus, step))
    return tuple(results)


def _tried(
    rows: Dataset, settings: Settings, asked: Method, focus: Focus | None, progress: Progress
) -> MethodResult:
    tree = replace(learn(rows, settings, None, part(progress, 0, 0.15)), focus=focus)
    scored = folds.cross_validate(rows, settings, None, part(progress, 0.15, 1), _most_folds(rows))
    return MethodResult(*_figures(scored.outcomes(tree), asked), settings, tree.leaf_count)


def _yardstick(
    model: Callable[[Dataset, Dataset, Progress], Floats],
    rows: Dataset,
    tree: Tree,
    progress: Progress,
) -> Result:
    """How a model does on the methods' folds, under the tree's focus, cost and balance."""
    (count, divisions), predictions = scored_folds(rows, tree.settings.seed), []
    for fold, step in zip(divisions, parts(progress, count), strict=True):
        figures = model(fold.kept, fold.held, step)
        focus = tree.schema.label.values.index(tree.focus.name) if tree.focus else 0
        predicted: Encoded = figures[:, 0]
        if not tree.schema.label.is_numeric:
            scored, cost = figures * tree.class_weights, tree.focus and tree.focus.cost
            predicted = cheapest(figures, scored, focus, cost) if cost else first_best(scored)
        at_root = Predictions.of(fold.held, tree, np.full(len(fold.held), ROOT))
        predictions.append(replace(at_root, predicted=predicted, rates=figures[:, focus]))
    share = independent_share(rows, Splitter(rows, 0).copied_rows)
    outcomes = folds.graded(tree, Predictions.joined(predictions), rows, share)
    return Result(*_figures(outcomes, tree.settings.method))


def _figures(
    of: Outcomes, asked: Method
) -> tuple[Criterion, Estimate, list[tuple[Measure, float]]]:
    return of.criterion_for(asked), of.ranking, of.scores


def scored_folds(rows: Dataset, seed: int) -> tuple[int, Iterator[Division]]:
    """How many of the folds a comparison scores, and each in turn."""
    return folds.outer_folds(Splitter(rows, seed), len(rows), _most_folds(rows))


def forest_size(rows: Dataset) -> int:
    """How many trees the forest of each fold can afford."""
    trees = _FOREST_CELLS // (_most_folds(rows) * len(rows) * len(rows.schema.columns))
    return min(max(trees, _MIN_TREES), _MAX_TREES)


def _most_folds(rows: Dataset) -> int:
    return min(math.ceil(folds.MAX_FOLDS * SCORED_ROWS / len(rows)), folds.MAX_FOLDS)


def _sample(dataset: Dataset, seed: int) -> Dataset:
    """The dataset, or a stratified sample of one that is very long or wide."""
    most = min(max(_MAX_CELLS // len(dataset.schema.columns), _MIN_ROWS), _MAX_ROWS)
    if len(dataset) <= most:
        return dataset
    return Splitter(dataset, seed).hold_out(1 - most / len(dataset)).kept


def _basis(fit: Fit) -> object:
    """What the table of methods depends on, of the recipe and the focus."""
    settings = fit.tree.settings.with_method(Method.ID3)
    return fit.recipe and fit.recipe._replace(settings=settings, validation=None), fit.tree.focus
