"""From a dataset and settings to a finished tree: grow it, then prune it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.learning import cost_complexity, pruning
from dtree_gui.core.learning.dataset import Dataset, hold_out, stratified_folds
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.tree.scores import first_best
from dtree_gui.core.tree.settings import Pruning, Settings
from dtree_gui.core.tree.tree import ROOT, Stop, Tree

_FOLDS = 10
_FOLDS_ON_LARGE_TABLES = 3
_LARGE_TABLE = 50_000


@dataclass(frozen=True, eq=False)
class PruningData:
    """What a pruning rule may use."""

    settings: Settings
    training: Dataset
    validation: Dataset | None
    progress: Progress

    @property
    def validation_rows(self) -> Dataset:
        assert self.validation is not None
        return self.validation


def learn(
    dataset: Dataset,
    settings: Settings,
    validation: Dataset | None = None,
    progress: Progress = no_progress,
) -> Tree:
    """The tree that the settings give. `validation` serves pre- and post-pruning."""
    return grow_and_prune(*training_parts(dataset, settings, validation), settings, progress)


def grow_and_prune(
    training: Dataset, validation: Dataset | None, settings: Settings, progress: Progress
) -> Tree:
    """The same, from the two `training_parts`."""
    growing = 1.0
    if settings.pruning is Pruning.COST_COMPLEXITY:
        growing = 1 / _fold_count(training)
    tree = grow(training, settings, progress=part(progress, 0, growing))
    tree = PRUNERS[settings.pruning](
        tree, PruningData(settings, training, validation, part(progress, growing, 1))
    )
    # Validation rows have had their say, and a single leaf is then the answer asked for.
    if settings.regrow_single_leaf and validation is None and _is_bare(tree):
        return _look_again(training, settings, progress) or tree
    return tree


def training_parts(
    dataset: Dataset, settings: Settings, validation: Dataset | None = None
) -> tuple[Dataset, Dataset | None]:
    """The rows that the tree grows on, and those that prune it if its rule needs any."""
    if not settings.pruning.needs_validation:
        return dataset, None
    if validation is not None:
        return dataset, validation
    kept, held = hold_out(dataset.strata, settings.validation_share, settings.seed)
    return dataset.take(kept), dataset.take(held)


def cross_validated_alpha(alphas: Floats, given: PruningData, fine: bool) -> float:
    """The alpha whose trees do best on held-out folds; of equals, the one with the smallest."""
    candidates = cost_complexity.candidate_alphas(alphas)
    if len(candidates) == 1:
        return float(candidates[0])
    dataset, settings = given.training, given.settings
    fold_count = _fold_count(dataset)
    folds = stratified_folds(dataset.strata, fold_count, settings.seed)
    merits = np.zeros(len(candidates))
    for fold in range(fold_count):
        progress = part(given.progress, fold / fold_count, (fold + 1) / fold_count)
        tree = grow(dataset.take(np.flatnonzero(folds != fold)), settings, progress=progress)
        held = pruning.sums_at_nodes(tree, dataset.take(np.flatnonzero(folds == fold)))
        merit = (tree.values.fine_merit if fine else tree.values.merit)(held * tree.class_weights)
        fold_alphas = cost_complexity.collapse_alphas(tree, part(progress, 1, 1))
        merits += cost_complexity.sum_over_leaves(tree, fold_alphas, merit, candidates)
    return float(candidates[::-1][first_best(merits[::-1] / len(dataset))])


def _by_cost_complexity(tree: Tree, given: PruningData, fine: bool = False) -> Tree:
    alphas = cost_complexity.collapse_alphas(tree, part(given.progress, 0, 0))
    alpha = cross_validated_alpha(alphas, given, fine)
    return cost_complexity.prune_at(tree, alphas, alpha, Stop.COST_COMPLEXITY)


PRUNERS: dict[Pruning, Callable[[Tree, PruningData], Tree]] = {
    Pruning.NONE: lambda tree, _: tree,
    Pruning.ERROR_BASED: lambda tree, given: pruning.error_based(tree, given.settings.confidence),
    Pruning.COST_COMPLEXITY: _by_cost_complexity,
    Pruning.PRE: lambda tree, given: pruning.pre_prune(tree, given.validation_rows),
    Pruning.POST: lambda tree, given: pruning.post_prune(tree, given.validation_rows),
}


def _is_bare(tree: Tree) -> bool:
    """Whether the tree is one leaf by the method's judgement, not for want of anything to split."""
    return tree.stop(ROOT) in (Stop.NO_GAIN, Stop.ERROR_BASED, Stop.COST_COMPLEXITY)


def _look_again(dataset: Dataset, settings: Settings, progress: Progress) -> Tree | None:
    """CART pruned on the Brier score, which sees a risky segment that stays a minority, and XOR."""
    cart, growing = settings.as_fallback(), 1 / _fold_count(dataset)
    tree = grow(dataset, cart, progress=part(progress, 0, growing))
    given = PruningData(cart, dataset, None, part(progress, growing, 1))
    tree = _by_cost_complexity(tree, given, fine=True)
    return None if tree.is_leaf[ROOT] else replace(tree, settings=settings, fell_back=True)


def _fold_count(dataset: Dataset) -> int:
    return min(_FOLDS, len(dataset)) if len(dataset) <= _LARGE_TABLE else _FOLDS_ON_LARGE_TABLES
