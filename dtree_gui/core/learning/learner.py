"""From a dataset and settings to a finished tree: grow it, then prune it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from dtree_gui.core.base.progress import Progress, no_progress, part, parts
from dtree_gui.core.learning import capping, cost_complexity, pruning
from dtree_gui.core.learning.budget import budget_of, within_budget
from dtree_gui.core.learning.budget_search import searched_plan
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fold_trees import FoldTrees, Grown
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.settings import Method, Pruning, Settings
from dtree_gui.core.tree.tree import ROOT, Stop, Tree

_FOLDS = 10
_FOLDS_ON_LARGE_TABLES = 3
_LARGE_TABLE = 50_000
_MAX_ROWS_FOR_BOTH = 5_000
_CLEARLY_LESS = 0.02
_SKEWED = 2 / 3  # capping leaves less than this share of a skewed amount's squared error
_PRIOR_ROWS = {Method.COMPACT: 10.0, Method.SEGMENTS: 10.0}


@dataclass(frozen=True, eq=False)
class PruningData:
    """What a pruning rule may use."""

    settings: Settings
    training: Dataset
    validation: Dataset | None
    progress: Progress
    grown: Mapping[Settings, Grown] = field(default_factory=dict)  # already, on the training rows

    def unpruned(self, progress: Progress) -> Grown:
        """The tree that the settings grow."""
        known = self.grown.get(self.settings)
        return known or (grow(self.training, self.settings, progress=progress), ())

    @property
    def validation_rows(self) -> Dataset:
        assert self.validation is not None
        return self.validation


def learn(
    dataset: Dataset,
    settings: Settings,
    validation: Dataset | None = None,
    progress: Progress = no_progress,
    grown: Mapping[Settings, Grown] | None = None,
) -> Tree:
    """The tree that the settings give. `validation` serves pre- and post-pruning.

    `grown` may hold the trees of all the dataset's rows, by their `growth_settings`.
    """
    training, validation = training_parts(dataset, settings, validation)
    given = PruningData(settings, training, validation, progress, grown or {})
    if settings.cross_validates:
        tree = pruning.without_same_class(_capped_if_bare(_cross_validated(given), given))
    else:
        tree = pruned(pruning.calibrated(given.unpruned(progress)[0]), given)
        tree = pruning.unless_chance(tree, training)
    if plan := searched_plan(tree, training, progress):
        regrown = grow(training, settings, None, plan, part(progress, 1, 1))
        tree = pruned(regrown.calibrated_like(tree), given)
    tree = pruning.without_same_class(within_budget(tree, budget_of(settings)))
    return replace(tree, prior_rows=_PRIOR_ROWS.get(settings.method, 0.0))


def pruned(tree: Tree, given: PruningData) -> Tree:
    """A grown tree as its settings' rule prunes it."""
    return pruning.without_same_class(PRUNERS[given.settings.pruning](tree, given))


def training_parts(
    dataset: Dataset, settings: Settings, validation: Dataset | None = None
) -> tuple[Dataset, Dataset | None]:
    """The rows that the tree grows on, and those that prune it if its rule needs any."""
    if not settings.pruning.needs_validation:
        return dataset, None
    if validation is not None:
        return dataset, validation
    division = Splitter(dataset, settings.seed).hold_out(settings.validation_share)
    return division.kept, division.held


def growth_settings(dataset: Dataset, settings: Settings) -> list[Settings]:
    """The settings of each tree that learning grows, the preferred first."""
    if not (settings.cross_validates and settings.uses("try_larger_branches")):
        return [settings]
    tries_both = dataset.case_count <= _MAX_ROWS_FOR_BOTH
    return [settings.with_larger_branches(), *[settings] * tries_both]


def _by_cost_complexity(given: PruningData) -> tuple[Tree, float]:
    """The smallest tree within the margin of the least cross-validated error, and that error."""
    growing = 1 / _max_folds(given.training)
    tree, paths = given.unpruned(part(given.progress, 0, growing))
    given = replace(given, progress=part(given.progress, growing, 1))
    alphas = cost_complexity.collapse_alphas(tree, part(given.progress, 0, 0))
    candidates = cost_complexity.candidate_alphas(alphas)
    weight_of = tree.schema.target.weight
    weight = float(weight_of(tree.scored_sums[ROOT]))
    errors, margin = np.full(1, np.inf), TIE * weight * tree.unit
    if len(candidates) > 1:
        scored = sum(float(weight_of(path.total)) for path in paths) or weight
        if not paths:
            splitter = Splitter(given.training, given.settings.seed)
            count = min(_max_folds(given.training), len(splitter))
            paths = FoldTrees(given.training, given.settings, splitter, count).paths(given.progress)
        merits = np.sum([path.merit_at(candidates) for path in paths], axis=0)
        errors = tree.values.best_merit * weight - merits * (weight / scored)
        margin += given.settings.error_margin * errors[-1]
    near = errors <= errors.min() + margin
    alpha = float(candidates[np.flatnonzero(near)[-1]])
    tree = cost_complexity.prune_at(tree, alphas, alpha, Stop.COST_COMPLEXITY)
    path_errors = (errors[np.isfinite(errors)].clip(0) / weight).tolist()
    return replace(tree, path_errors=tuple(path_errors)), float(errors.min())


def _cross_validated(given: PruningData) -> Tree:
    """The cost-complexity tree, with larger branches if asked, unless the folds favour smaller."""
    tried = list(given.grown) or growth_settings(given.training, given.settings)
    (tree, error), *others = (
        _by_cost_complexity(replace(given, settings=settings, progress=step))
        for settings, step in zip(tried, parts(given.progress, len(tried)), strict=True)
    )
    for finer, finer_error in others:
        if finer_error < (1 - _CLEARLY_LESS) * error:
            return finer
    return replace(tree, settings=given.settings, larger_branches=tried[0] != given.settings)


def _capped_if_bare(tree: Tree, given: PruningData) -> Tree:
    """Compact's regression tree or, if a few huge amounts left it one leaf, that of capped ones."""
    applies = given.settings.method is Method.COMPACT and tree.schema.label.is_numeric
    if not (applies and tree.pruned[ROOT] and capping.share_left(given.training) < _SKEWED):
        return tree
    rows, progress = capping.capped(given.training), part(given.progress, 1, 1)
    again = _cross_validated(replace(given, training=rows, progress=progress, grown={}))
    return tree if again.is_leaf[ROOT] else capping.with_real_labels(again, given.training)


# Without a given alpha, cost-complexity pruning does not come here: it grows trees of its own.
PRUNERS: dict[Pruning, Callable[[Tree, PruningData], Tree]] = {
    Pruning.NONE: lambda tree, _: tree,
    Pruning.ERROR_BASED: lambda tree, given: pruning.by_errors_or_rates(tree),
    Pruning.COST_COMPLEXITY: lambda tree, given: cost_complexity.at_given_alpha(
        tree, given.settings.ccp_alpha or 0
    ),
    Pruning.PRE: lambda tree, given: pruning.pre_prune(tree, given.validation_rows),
    Pruning.POST: lambda tree, given: pruning.post_prune(tree, given.validation_rows),
    Pruning.LEAF_COST: lambda tree, given: pruning.by_leaf_cost(tree, given.settings.leaf_cost),
}


def _max_folds(dataset: Dataset) -> int:
    return _FOLDS if dataset.case_count <= _LARGE_TABLE else _FOLDS_ON_LARGE_TABLES
