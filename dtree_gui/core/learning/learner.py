"""From a dataset and settings to a finished tree: grow it, then prune it."""

from collections.abc import Callable
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.learning import cost_complexity, pruning
from dtree_gui.core.learning.budget import budget_of, within_budget
from dtree_gui.core.learning.budget_search import searched_plan
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.sampling import Deck
from dtree_gui.core.tree.scores import TIE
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
    growing = 1 / _most_folds(training) if settings.pruning is Pruning.COST_COMPLEXITY else 1.0
    tree = grow(training, settings, progress=part(progress, 0, growing))
    given = PruningData(settings, training, validation, part(progress, growing, 1))
    tree = pruned(tree, given, None)
    if plan := searched_plan(tree, training, progress):
        tree = pruned(grow(training, settings, None, plan, part(progress, 1, 1)), given, None)
    # Validation rows have had their say, and a single leaf is then the answer asked for.
    looks_again = settings.regrow_single_leaf and validation is None and _is_bare(tree)
    if looks_again and (again := _look_again(training, settings, progress)):
        return within_budget(again, settings.max_leaves)
    return pruning.without_same_class(within_budget(tree, budget_of(settings)))


def pruned(tree: Tree, given: PruningData, budget: int | None) -> Tree:
    """A grown tree as its settings' rule prunes it, to at most `budget` leaves."""
    tree = PRUNERS[given.settings.pruning](tree, given)
    return pruning.without_same_class(within_budget(tree, budget))


def training_parts(
    dataset: Dataset, settings: Settings, validation: Dataset | None = None
) -> tuple[Dataset, Dataset | None]:
    """The rows that the tree grows on, and those that prune it if its rule needs any."""
    if not settings.pruning.needs_validation:
        return dataset, None
    if validation is not None:
        return dataset, validation
    division = Deck(dataset, settings.seed).hold_out(settings.validation_share)
    return division.kept, division.held


def held_out_merits(candidates: Floats, given: PruningData, fine: bool) -> Floats:
    """How well the folds' trees do, pruned at each of the candidate alphas."""
    deck = Deck(given.training, given.settings.seed)
    count, merits = min(_most_folds(given.training), len(deck)), np.zeros(len(candidates))
    for index, fold in enumerate(deck.folds(count)):
        progress = part(given.progress, index / count, (index + 1) / count)
        tree = grow(fold.kept, given.settings, progress=progress)
        held = pruning.sums_at_nodes(tree, fold.held) * tree.class_weights
        merit = (tree.values.fine_merit if fine else tree.values.merit)(held)
        alphas = cost_complexity.collapse_alphas(tree, part(progress, 1, 1))
        merits += cost_complexity.sum_over_leaves(tree, alphas, merit, candidates)
    return merits


def _by_cost_complexity(tree: Tree, given: PruningData, fine: bool = False) -> Tree:
    """At the alpha of the smallest tree that does about as well on the folds as any."""
    alphas = cost_complexity.collapse_alphas(tree, part(given.progress, 0, 0))
    candidates, choice = cost_complexity.candidate_alphas(alphas), 0
    if len(candidates) > 1:
        merits = held_out_merits(candidates, given, fine)
        weight = float(tree.schema.target.weight(tree.scored_sums[ROOT]))
        least_error = (0 if fine else tree.values.best_merit * weight) - merits.max()
        margin = given.settings.error_margin * least_error + TIE * weight * tree.unit
        choice = int(np.flatnonzero(merits >= merits.max() - margin)[-1])
    return cost_complexity.prune_at(tree, alphas, float(candidates[choice]), Stop.COST_COMPLEXITY)


PRUNERS: dict[Pruning, Callable[[Tree, PruningData], Tree]] = {
    Pruning.NONE: lambda tree, _: tree,
    Pruning.ERROR_BASED: lambda tree, given: pruning.error_based(tree, given.settings.confidence),
    Pruning.COST_COMPLEXITY: _by_cost_complexity,
    Pruning.PRE: lambda tree, given: pruning.pre_prune(tree, given.validation_rows),
    Pruning.POST: lambda tree, given: pruning.post_prune(tree, given.validation_rows),
    Pruning.LEAF_COST: lambda tree, _: pruning.by_leaf_cost(tree),
}


def _is_bare(tree: Tree) -> bool:
    """Whether the tree is one leaf by the method's judgement, not for want of anything to split."""
    return tree.stop(ROOT) in (
        Stop.NO_GAIN,
        Stop.ERROR_BASED,
        Stop.COST_COMPLEXITY,
        Stop.SAME_CLASS,
    )


def _look_again(dataset: Dataset, settings: Settings, progress: Progress) -> Tree | None:
    """CART pruned on the Brier score, which sees a risky segment that stays a minority, and XOR."""
    cart, growing = settings.as_fallback(), 1 / _most_folds(dataset)
    tree = grow(dataset, cart, progress=part(progress, 0, growing))
    given = PruningData(cart, dataset, None, part(progress, growing, 1))
    tree = _by_cost_complexity(tree, given, fine=True)
    return None if tree.is_leaf[ROOT] else replace(tree, settings=settings, fell_back=True)


def _most_folds(dataset: Dataset) -> int:
    return _FOLDS if dataset.case_count <= _LARGE_TABLE else _FOLDS_ON_LARGE_TABLES
