"""Every method tried on the same folds, and ranked by what the verdict goes by."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.folds import can_fold, cross_validate
from dtree_gui.core.evaluation.outcomes import Criterion, Estimate, Measure
from dtree_gui.core.learning.chaid.search import refusal
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import problem_of
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import Method, Settings
from dtree_gui.core.tree.values import Focus


@dataclass(frozen=True)
class MethodResult:
    """How one method did. Building with `settings` gives the tree of `leaf_count` leaves."""

    settings: Settings
    criterion: Criterion  # what the methods are ranked by
    held_out: Estimate  # in the measure that sizes are compared by
    scores: Sequence[tuple[Measure, float]]
    leaf_count: int

    @property
    def beside(self) -> list[tuple[Measure, float]]:
        """The one other figure to show, if any: the AUC, or the accuracy where the AUC ranks."""
        return [score for score in self.scores if score[0] is not self.criterion.measure][:1]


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
        tree = replace(learn(dataset, tried, None, part(step, 0, 0.15)), focus=focus)
        outcomes = cross_validate(dataset, tried, None, part(step, 0.15, 1)).outcomes(tree)
        figures = outcomes.criterion_for(settings.method), outcomes.ranking, outcomes.scores
        results.append(MethodResult(tried, *figures, tree.leaf_count))
    return tuple(results)
