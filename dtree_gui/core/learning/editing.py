"""The user's own changes to a tree. Each gives a new tree, and no surviving node changes its id.

`training` and `validation` are the rows that grew the tree and those that pruned it.
"""

from collections.abc import Collection
from dataclasses import fields, replace

import numpy as np

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning import cost_complexity, pruning
from dtree_gui.core.learning.budget import budget_of, within_budget
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import grouped_at, level_at, split_at, survey
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.learning.learner import PruningData, pruned
from dtree_gui.core.tree.routing import Splits, route
from dtree_gui.core.tree.settings import Pruning, Settings
from dtree_gui.core.tree.tree import NO_NODE, ROOT, Groups, Nodes, Reason, Stop, Tree

_LIMITS = (Stop.DEPTH_LIMIT, Stop.LEAST_ROWS, Stop.TOO_FEW_TO_SPLIT, Stop.NO_GAIN)


def prune_here(tree: Tree, node: int) -> Tree:
    """Make a split a leaf."""
    if tree.is_leaf[node]:
        raise InputError(translate("Editing", "This node is a leaf already."))
    return _with_mark(tree, node, Stop.BY_HAND)


def can_grow(tree: Tree, node: int) -> bool:
    """Whether the node is a leaf because of pruning or a limit, which `grow_from` can overrule."""
    return bool(tree.pruned[node]) or tree.stop(node) in _LIMITS


def grow_from(
    tree: Tree,
    training: Dataset,
    node: int,
    validation: Dataset | None = None,
    progress: Progress = no_progress,
) -> Tree:
    """Split a leaf whatever stopped it. The tree's limits and pruning still hold further down."""
    if tree.pruned[node]:
        return _with_mark(tree, node, Stop.NONE)
    if can_grow(tree, node):
        level = level_at(tree, training, node, part(progress, 0, 0.1))
        for settings in (tree.growth_settings, _unlimited(tree.growth_settings)):
            found = survey(training, settings, level, part(progress, 0.1, 0.2))
            winner = int(found.ranking.winner[0])
            if winner >= 0 and (split := found.split_on(winner)):
                plan = Plan(split, Reason.BEST_SCORE)
                return _regrow(tree, training, node, level, plan, validation, progress)
    raise InputError(translate("Editing", "No feature can split this node any further."))


def force_split(
    tree: Tree,
    training: Dataset,
    node: int,
    feature: int,
    threshold: float | None = None,
    validation: Dataset | None = None,
    progress: Progress = no_progress,
    *,
    group: Collection[int] | None = None,
    keep_below: bool = False,
) -> Tree:
    """Split a node on a feature: as scores best, at a threshold, or some values from the rest.

    What lies below is grown afresh. With `keep_below`, a node that is split in two on this feature
    already keeps the splits under it, wherever they still part the rows.
    """
    level = level_at(tree, training, node, part(progress, 0, 0.1))
    settings, asked = tree.growth_settings, tree.schema.features[feature]
    if group is not None:
        split = grouped_at(training, settings, level, feature, group)
        if split is None:
            raise InputError(translate("Editing", "Each group needs a value that this node has."))
    elif threshold is not None:
        split = split_at(training, settings, level, feature, threshold)
        if split is None:
            message = translate(
                "Editing", "No two rows of this node lie either side of {name} = {threshold}."
            )
            raise InputError(message.format(name=asked.name, threshold=asked.text(threshold)))
    else:
        split = _best_split_on(training, settings, level, feature, part(progress, 0.1, 0.2))
        if split is None:
            message = translate("Editing", "The rows of this node do not differ in “{name}”.")
            raise InputError(message.format(name=asked.name))
    plan = Plan(split, Reason.BY_HAND)
    if keep_below and len(tree.children(node)) == 2 and tree.nodes.feature[node] == feature:
        plan = replace(plan, below=Plan.of(tree, node).below)
    return _regrow(tree, training, node, level, plan, validation, progress)


def _best_split_on(
    training: Dataset, settings: Settings, level: Level, feature: int, progress: Progress
) -> Splits | None:
    if len(level.pieces) == 0:
        return None
    unlimited = replace(_unlimited(settings), continuous_once=False)
    within_limits = survey(training, settings, level, progress).split_on(feature)
    return within_limits or survey(training, unlimited, level, progress).split_on(feature)


def _unlimited(settings: Settings) -> Settings:
    return replace(settings, least_rows=0, sized_thresholds=False, split_at_zero_gain=True)


def _with_mark(tree: Tree, node: int, mark: Stop) -> Tree:
    marks, edited = tree.pruned.copy(), tree.edited.copy()
    marks[node], edited[node] = mark, True
    return replace(tree, pruned=marks, edited=edited)


def _regrow(
    tree: Tree,
    training: Dataset,
    node: int,
    level: Level,
    plan: Plan,
    validation: Dataset | None,
    progress: Progress,
) -> Tree:
    settings = tree.growth_settings
    subtree = grow(training, settings, level, plan, part(progress, 0.2, 1))
    if tree.chosen_alpha is not None or settings.pruning is Pruning.COST_COMPLEXITY:
        subtree = _prune_at_same_alpha(tree, subtree)
    else:
        if validation is not None:
            stub = _with_mark(tree, node, Stop.BY_HAND)
            reached = route(stub, validation.columns, len(validation)).leaf == node
            validation = validation.take(np.flatnonzero(reached))
        given = PruningData(settings, training, validation, no_progress)
        subtree = pruned(subtree, given)
    if budget := budget_of(settings):
        room = budget - tree.leaf_count + int(tree.leaves_below[node])
        subtree = within_budget(subtree, max(room, int(subtree.nodes.child_count[ROOT])))
    if plan.below:
        subtree = _shaped_like(subtree, tree, node)
    return _with_mark(_graft(tree, node, subtree), node, Stop.NONE)


def _shaped_like(subtree: Tree, tree: Tree, node: int) -> Tree:
    """The subtree pruned as the tree is under the node, as far down as their splits agree."""
    marks, waiting = subtree.pruned.copy(), [(ROOT, node)]
    while waiting:
        new, old = waiting.pop()
        count = int(subtree.nodes.child_count[new])
        if count and tree.pruned[old]:
            marks[new] = marks[new] or Stop.BY_HAND
        elif (
            count
            and count == len(tree.children(old))
            and subtree.nodes.feature[new] == tree.nodes.feature[old]
        ):
            marks[new], first = Stop.NONE, int(subtree.nodes.first_child[new])
            waiting += enumerate(tree.children(old), first)
    return replace(subtree, pruned=marks, edited=marks != subtree.pruned)


def _prune_at_same_alpha(tree: Tree, subtree: Tree) -> Tree:
    """Charge a leaf of the subtree what a leaf of the whole tree is charged."""
    whole, own = (tree.schema.target.weight(each.scored_sums[ROOT]) for each in (tree, subtree))
    alphas = cost_complexity.own_alphas(subtree) * own / whole
    chosen = np.full(subtree.id_count, tree.prune_figures[ROOT, 1])
    reason = Stop.COST_COMPLEXITY if tree.chosen_alpha is None else Stop.CHOSEN_SIZE
    return pruning.marked(subtree, alphas <= chosen, reason, alphas, chosen)


def _graft(tree: Tree, node: int, subtree: Tree) -> Tree:
    """Put the subtree's root in the node's place, and its other nodes after all the old ones."""
    ids = np.append(node, np.arange(1, subtree.id_count) + tree.id_count - 1)
    new = subtree.nodes
    new = replace(
        new,
        parent=np.append(tree.nodes.parent[node], ids[new.parent[1:]]),
        first_child=np.where(new.child_count > 0, ids[new.first_child], NO_NODE),
    )
    # Where each entry of the result lies among the old entries followed by the new.
    source = np.arange(tree.id_count + subtree.id_count - 1)
    source[ids] = tree.id_count + np.arange(subtree.id_count)
    both = Nodes.joined([tree.nodes, new])
    kept_groups = tree.groups.take(tree.groups.node != node)
    new_groups = replace(subtree.groups, node=ids[subtree.groups.node])
    return replace(
        tree,
        nodes=Nodes(*(getattr(both, field.name)[source] for field in fields(Nodes))),
        groups=Groups.joined([kept_groups, new_groups]),
        pruned=np.concatenate([tree.pruned, subtree.pruned])[source],
        prune_figures=np.concatenate([tree.prune_figures, subtree.prune_figures])[source],
        edited=np.concatenate([tree.edited, subtree.edited])[source],
    )
