"""The four methods side by side, on the same folds."""

from dataclasses import dataclass

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.folds import cross_validate
from dtree_gui.core.evaluation.metrics import Estimate
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import Method, Settings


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
