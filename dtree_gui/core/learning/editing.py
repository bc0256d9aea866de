"""The user's own changes to a tree. Each gives a new tree, and no surviving node changes its id.

`training` and `validation` are the rows that grew the tree and those that pruned it.
"""

from dataclasses import fields, replace
from itertools import chain, pairwise

import numpy as np

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.learning import capping, cost_complexity, pruning
from dtree_gui.core.learning.budget import budget_of, within_budget
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.grower import grow, split_once
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.one_node import (
    level_at,
    node_cells,
    survey,
    with_missing_placed,
)
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.learning.learner import PruningData, pruned
from dtree_gui.core.tree.conditions import branch_condition, condition_text
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.scores import first_best
from dtree_gui.core.tree.settings import Pruning, Settings
from dtree_gui.core.tree.split import Groups, Split
from dtree_gui.core.tree.tree import NO_NODE, ROOT, Nodes, Reason, Stop, Tree

_LIMITS = (Stop.DEPTH_LIMIT, Stop.MIN_ROWS, Stop.TOO_FEW_TO_SPLIT, Stop.NO_GAIN, Stop.NOT_GROWN)
_MAX_VALUES_NAMED = 6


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
            if settings.is_chaid and training.columns:  # the least p, significant or not
                winner = int(first_best(found.candidates.gain[:, 0]))
            if winner >= 0 and (split := found.split_on(winner)):
                plan, rest = Plan(split, Reason.BEST_SCORE), part(progress, 0.2, 1)
                subtree = grow(training, tree.growth_settings, level, plan, rest)
                subtree = pruned_alike(tree, training, node, subtree, validation)
                return _with_mark(graft(tree, node, subtree), node, Stop.NONE)
    raise InputError(translate("Editing", "No feature can split this node any further."))


def split_node(
    tree: Tree,
    training: Dataset,
    node: int,
    split: Split | int,
    validation: Dataset | None = None,
    progress: Progress = no_progress,
    *,
    grow_below: bool = True,
    keep_below: bool = False,
) -> Tree:
    """Give a node a split, or the best split on the feature of that index.

    The method grows on below it, unless `grow_below` is off. With `keep_below`, a node that has as
    many branches on this feature already keeps the splits under it that still part the rows.
    """
    settings, level = tree.growth_settings, level_at(tree, training, node, part(progress, 0, 0.1))
    if isinstance(split, Split):
        split = checked_split(training, settings, level, split)
    else:
        split = _best_split_on(training, settings, level, split, part(progress, 0.1, 0.2))
    _check_missing_arrive(tree, node, split)
    plan, old = Plan(split, Reason.BY_HAND), (len(tree.children(node)), tree.nodes.feature[node])
    if keep_below and old == (split.branch_count, split.feature):
        plan = replace(plan, below=Plan.of(tree, node).below)
    if grow_below or plan.below:
        subtree = grow(training, settings, level, plan, part(progress, 0.2, 1))
    else:
        subtree = split_once(training, settings, level, plan)
    subtree = pruned_alike(tree, training, node, subtree, validation)
    subtree = _shaped_like(subtree, tree, node) if plan.below else subtree
    return _with_mark(graft(tree, node, subtree), node, Stop.NONE)


def checked_split(training: Dataset, settings: Settings, level: Level, split: Split) -> Split:
    """The split as it would be made in a level of one node. Raises InputError if it cannot be.

    Values in no group join the largest, and missing values with no branch go as the method says.
    """
    feature, codes = training.schema.features[split.feature], list(chain(*split.groups))
    is_well_formed = (
        not (split.groups if feature.is_numeric else split.cuts)
        and all(low < high for low, high in pairwise((-np.inf, *split.cuts, np.inf)))
        and len(codes) == len(set(codes).intersection(range(len(feature.values))))
        and split.missing_branch in (None, *range(split.known_count + 1))
    )
    if not is_well_formed:
        message = translate("Editing", "Cuts must rise, and a value can be in only one group.")
        raise InputError(message)
    if not all(split.groups) or split.branch_count < 2:
        message = translate("Editing", "A split needs two branches or more, each with a value.")
        raise InputError(message)
    taken = split.branches(node_cells(training, level, split.feature))
    empty = np.setdiff1d(np.arange(split.branch_count), taken)
    plan = Plan(split, Reason.BY_HAND).fitted(training, settings, level)
    if plan is None or (len(empty) and not split.per_value):
        asked = branch_condition(split, int(empty[0]) if len(empty) else 0)
        message = translate("Editing", "No row of this node would take the branch “{condition}”.")
        raise InputError(
            message.format(condition=condition_text(feature, asked, _MAX_VALUES_NAMED))
        )
    return with_missing_placed(training, settings, level, replace(split, groups=plan.split.groups))


def _check_missing_arrive(tree: Tree, node: int, split: Split) -> None:
    """Refuse a branch for missing values where a split above has shared them out."""
    above = (tree.split(each) for each in tree.path(node)[:-1] if split.missing_alone)
    if any(each.feature == split.feature and each.missing_branch is None for each in above):
        message = translate(
            "Editing",
            "A split above shares out the rows that have no “{name}”. Give them a branch there.",
        )
        raise InputError(message.format(name=tree.schema.features[split.feature].name))


def _best_split_on(
    training: Dataset, settings: Settings, level: Level, feature: int, progress: Progress
) -> Split:
    unlimited = replace(_unlimited(settings), continuous_once=False)
    for tried in (settings, unlimited) if len(level.pieces) else ():
        if split := survey(training, tried, level, progress).split_on(feature):
            return split
    message = translate("Editing", "The rows of this node do not differ in “{name}”.")
    raise InputError(message.format(name=training.schema.features[feature].name))


def _unlimited(settings: Settings) -> Settings:
    return replace(settings, least_rows=0, sized_thresholds=False, split_at_zero_gain=True)


def _with_mark(tree: Tree, node: int, mark: Stop) -> Tree:
    marks, edited = tree.pruned.copy(), tree.edited.copy()
    marks[node], edited[node] = mark, True
    return replace(tree, pruned=marks, edited=edited)


def pruned_alike(
    tree: Tree, training: Dataset, node: int | None, subtree: Tree, validation: Dataset | None
) -> Tree:
    """A node's new subtree, or with no node a whole tree, pruned by the tree's rule and budget."""
    settings = tree.growth_settings
    if tree.chosen_alpha is not None or settings.pruning is Pruning.COST_COMPLEXITY:
        subtree = _prune_at_same_alpha(tree, subtree, training, node is None)
    else:
        if validation is not None and node:
            stub = _with_mark(tree, node, Stop.BY_HAND)
            reached = route(stub, validation.columns, len(validation)).leaf == node
            validation = validation.take(np.flatnonzero(reached))
        given = PruningData(settings, training, validation, no_progress)
        subtree = pruned(subtree.calibrated_like(tree), given)
    if budget := budget_of(settings):
        room = budget - tree.leaf_count + int(tree.leaves_below[node or ROOT])
        subtree = within_budget(subtree, max(room, int(subtree.nodes.child_count[ROOT])))
    return subtree


def _shaped_like(subtree: Tree, tree: Tree, node: int) -> Tree:
    """The subtree pruned as the tree is under the node, as far down as their splits agree."""
    marks, waiting = subtree.pruned.copy(), [(ROOT, node)]
    while waiting:
        new, old = waiting.pop()
        count = int(subtree.nodes.child_count[new])
        if count and (tree.pruned[old] or tree.stop(old) is Stop.NOT_GROWN):
            marks[new] = marks[new] or Stop.BY_HAND
        elif (
            count
            and count == len(tree.children(old))
            and subtree.nodes.feature[new] == tree.nodes.feature[old]
        ):
            marks[new], first = Stop.NONE, int(subtree.nodes.first_child[new])
            waiting += enumerate(tree.children(old), first)
    return replace(subtree, pruned=marks, edited=marks != subtree.pruned)


def _prune_at_same_alpha(tree: Tree, subtree: Tree, training: Dataset, is_whole: bool) -> Tree:
    """The subtree after cost-complexity pruning at the whole tree's alpha."""
    whole, own = (tree.schema.target.weight(each.scored_sums[ROOT]) for each in (tree, subtree))
    alphas_of = cost_complexity.collapse_alphas if is_whole else cost_complexity.own_alphas
    alphas = alphas_of(subtree) * own / whole
    if tree.is_capped and tree.chosen_alpha is None:  # its alpha is on the capped amounts' scale
        alphas *= capping.share_left(training)
    chosen = np.full(subtree.id_count, tree.prune_figures[ROOT, 1])
    reason = Stop.COST_COMPLEXITY if tree.chosen_alpha is None else Stop.CHOSEN_SIZE
    return pruning.marked(subtree, alphas <= chosen, reason, alphas, chosen)


def graft(tree: Tree, node: int, subtree: Tree) -> Tree:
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
