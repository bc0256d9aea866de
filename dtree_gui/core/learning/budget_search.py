"""Under a leaf budget, trying other splits than the best-scoring at the nodes that are kept."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.learning import pruning
from dtree_gui.core.learning.budget import Choice, Option, best_tree, choices_in, solve
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.growth.level import Level, whole_table
from dtree_gui.core.learning.growth.one_node import descend, isolated, survey
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.tree.routing import Splits
from dtree_gui.core.tree.settings import Pruning
from dtree_gui.core.tree.tree import Reason, Tree

MOST_CANDIDATES = 8
MOST_NODES_WIDENED = 24
MOST_CELLS = 12_000_000  # rows x columns, summed over the subtrees that are tried


def searched_plan(greedy: Tree, training: Dataset, progress: Progress) -> Plan | None:
    """The splits of a better tree within the budget than the pruned, greedy one holds, if any."""
    settings, budget = greedy.settings, greedy.settings.max_leaves
    searches = settings.search_budget and settings.pruning is Pruning.ERROR_BASED
    if not (searches and budget and 1 < budget < greedy.leaf_count):
        return None
    top, cells = choices_in(greedy, budget), 0
    widened: set[Choice] = set()
    levels = {top: whole_table(training, settings)}
    while True:
        solve(top, budget)
        best = {choice: option for choice, option in best_tree(top, budget) if option}
        for choice, option in best.items():
            _add_levels(levels, training, choice, option)
        waiting = [choice for choice in best if choice not in widened]
        depth = min((levels[choice].depth for choice in waiting), default=None)
        if depth is None or len(widened) >= MOST_NODES_WIDENED:
            return _plan(best, top)
        for choice in (each for each in waiting if levels[each].depth == depth):
            done = min(len(widened) / budget, 1)
            widened.add(choice)
            work = len(levels[choice].members) * len(training.columns) * MOST_CANDIDATES
            if cells + work <= MOST_CELLS:
                cells += work
                _widen(choice, levels[choice], training, budget - depth, part(progress, done, done))


def _add_levels(
    levels: dict[Choice, Level], training: Dataset, choice: Choice, option: Option
) -> None:
    wanted = [child for child in option.children if child.options and child not in levels]
    if wanted:
        descent = descend(training, levels[choice], _split(option))
        for child in wanted:
            levels[child], _, _ = descent.next_level(
                np.array([c is child for c in option.children])
            )


def _widen(choice: Choice, level: Level, training: Dataset, room: int, progress: Progress) -> None:
    """Give the node the best splits of other columns, each completed greedily."""
    own = choice.options[0]
    settings, feature = own.tree.settings, own.tree.nodes.feature[own.node]
    deepest = min(level.depth + room - 1, settings.max_depth or 2**30)
    quick = replace(settings, max_depth=deepest, look_ahead=False)
    training, level = isolated(training, level)
    found = survey(training, settings, level, progress)
    gains = found.candidates.gain[:, 0] - found.ranking.charge[:, 0]
    if own.tree.nodes.reason[own.node] == Reason.BEST_SCORE:
        gains[feature] = 0
    for other in np.argsort(-gains, kind="stable")[: MOST_CANDIDATES - 1].tolist():
        if gains[other] > 0 and (split := found.split_on(other)):
            subtree = grow(training, quick, level, Plan(split, Reason.SIZE_SEARCH), progress)
            options = choices_in(pruning.error_based(subtree, settings.confidence), room).options
            choice.options += [replace(option, is_alternative=True) for option in options]


def _plan(best: dict[Choice, Option], top: Choice) -> Plan | None:
    if not any(option.is_alternative for option in best.values()):
        return None
    plans = {c: Plan(_split(o), Reason(int(o.tree.nodes.reason[o.node]))) for c, o in best.items()}
    for choice, option in best.items():
        below = ((branch, c) for branch, c in enumerate(option.children) if c in plans)
        plans[choice].below.update((branch, plans[child]) for branch, child in below)
    return plans[top]


def _split(option: Option) -> Splits:
    return Splits.of(option.tree).only(option.node)
