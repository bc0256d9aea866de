"""The user's choice among splits that tie for best. It is no edit: the method allows each."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.learning import editing, pruning
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.growth.grower import grow, split_once
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import level_at, node_cells, survey
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.tree.scores import TIE
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import ROOT, Reason, Tree

_NOT_BY_SCORE = (Reason.LOOK_AHEAD, Reason.SIZE_SEARCH, Reason.CAPPED)


def chosen_ties(tree: Tree) -> list[int]:
    """The nodes of the grown tree where the user broke a tie."""
    nodes: list[int] = tree.grown[tree.nodes.reason[tree.grown] == Reason.TIE].tolist()
    return nodes


def break_tie(
    fit: Fit, node: int, *wanted: Split | int, progress: Progress = no_progress
) -> Tree | None:
    """The tree as if the node's tie had gone to the first of `wanted` that is in it, if any is.

    A feature's index stands for its best split.
    """
    tree, training, settings = fit.tree, fit.grown_on, fit.tree.growth_settings
    assert training is not None
    if not tree.nodes.child_count[node] or tree.nodes.reason[node] in _NOT_BY_SCORE:
        return None
    level = level_at(tree, training, node, part(progress, 0, 0.1))
    found = survey(training, settings, level, part(progress, 0.1, 0.2))
    scores = found.ranking.score[:, 0]
    tied = np.isfinite(scores) & (scores >= scores.max() - TIE)
    for each in wanted:
        feature = each if isinstance(each, int) else each.feature
        if not (tied[feature] and (best := found.split_on(feature))):
            continue
        split = best if isinstance(each, int) else _as_good(tree, training, level, each, best)
        is_usual = split == best and feature == found.ranking.winner[0]
        if split and (not is_usual or tied.sum() > 1 or tree.nodes.reason[node] == Reason.TIE):
            plan = Plan(split, Reason.BEST_SCORE if is_usual else Reason.TIE)
            subtree = grow(training, settings, level, plan, part(progress, 0.2, 1))
            return _pruned_again(fit, training, editing.graft(tree, node, subtree))
    return None


def _as_good(
    tree: Tree, training: Dataset, level: Level, split: Split, best: Split
) -> Split | None:
    """The split, if it is its feature's best, or parts the rows in another way just as well."""
    settings = tree.growth_settings
    try:
        split = editing.checked_split(training, settings, level, split)
    except InputError:
        return None
    if replace(split, groups=best.groups) == best and set(split.groups) == set(best.groups):
        return best
    cells = node_cells(training, level, split.feature)
    is_like = split.kind is best.kind and split.branch_count == best.branch_count
    if settings.is_chaid or not is_like or (split.branches(cells) == best.branches(cells)).all():
        return None
    stumps = (split_once(training, settings, level, Plan(s, Reason.TIE)) for s in (split, best))
    own, least = (settings.impurity.mass(stump.scored_sums[ROOT + 1 :]).sum() for stump in stumps)
    return split if abs(own - least) <= TIE * tree.unit * level.node_weights[0] else None


def _pruned_again(fit: Fit, training: Dataset, grafted: Tree) -> Tree:
    """The whole tree pruned afresh, but for the user's edits and the splits that lead to them."""
    tree = editing.pruned_alike(fit.tree, training, None, grafted.unpruned(), fit.pruned_on)
    marks = pruning.unless_chance(tree, training).pruned.copy()
    for edit in grafted.live[grafted.edited[grafted.live]].tolist():
        marks[grafted.path(edit)] = grafted.pruned[grafted.path(edit)]
    return replace(tree, pruned=marks, path_errors=())
