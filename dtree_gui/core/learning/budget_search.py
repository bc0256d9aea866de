"""Under a leaf budget, trying other splits than the best-scoring at the nodes that are kept."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.learning import pruning
from dtree_gui.core.learning.budget import Option, SearchNode, best_tree, choices_in, solve
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.batching import grow_each
from dtree_gui.core.learning.growth.level import Level, whole_table
from dtree_gui.core.learning.growth.one_node import descend, isolated, survey
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.tree.settings import Score
from dtree_gui.core.tree.split import Split
from dtree_gui.core.tree.tree import Reason, Tree

# Gain ratio peels off small groups, which a small tree cannot afford. These part rows more evenly.
_SCORES = (Score.GAIN, Score.GINI)
MAX_COLUMNS = 7  # by each score
MAX_NODES_WIDENED = 24
MAX_CELLS = 24_000_000  # rows x columns, summed over the subtrees that are tried


def searched_plan(greedy: Tree, training: Dataset, progress: Progress) -> Plan | None:
    """The splits of a better tree within the budget than the pruned, greedy one holds, if any."""
    settings, budget = greedy.settings, greedy.settings.max_leaves
    if not (settings.uses("search_budget") and budget and 1 < budget < greedy.leaf_count):
        return None
    top, cells = choices_in(greedy, budget), 0
    widened: set[SearchNode] = set()
    levels = {top: whole_table(training, settings)}
    while True:
        solve(top, budget)
        best = {choice: option for choice, option in best_tree(top, budget) if option}
        for choice, option in best.items():
            _add_levels(levels, training, choice, option)
        waiting = [choice for choice in best if choice not in widened]
        depth = min((levels[choice].depth for choice in waiting), default=None)
        if depth is None or len(widened) >= MAX_NODES_WIDENED:
            return _plan(best, top)
        for choice in (each for each in waiting if levels[each].depth == depth):
            done = min(len(widened) / budget, 1)
            widened.add(choice)
            work = len(levels[choice].pieces) * len(training.columns) * MAX_COLUMNS * len(_SCORES)
            if cells + work <= MAX_CELLS:
                cells += work
                _widen(choice, levels[choice], training, budget - depth, part(progress, done, done))


def _add_levels(
    levels: dict[SearchNode, Level], training: Dataset, choice: SearchNode, option: Option
) -> None:
    wanted = [child for child in option.children if child.options and child not in levels]
    if wanted:
        descent = descend(training, levels[choice], _split(option))
        for child in wanted:
            levels[child], _, _ = descent.next_level(
                np.array([c is child for c in option.children])
            )


def _widen(
    choice: SearchNode, level: Level, training: Dataset, room: int, progress: Progress
) -> None:
    """Give the node the best splits of its best columns, each completed greedily."""
    above = choice.options[0].tree
    settings = above.settings
    deepest = min(level.depth + room - 1, settings.max_depth or 2**30)
    training, level = isolated(training, level)
    for score in _SCORES:
        quick = replace(settings, score=score, max_depth=deepest, look_ahead=False)
        quick = replace(quick, charge_splits=settings.charge_splits and score is not Score.GINI)
        found = survey(training, quick, level, progress)
        scores = found.ranking.score[:, 0]
        best = [each for each in np.argsort(-scores, kind="stable").tolist() if scores[each] > 0]
        splits = filter(None, map(found.split_on, best[:MAX_COLUMNS]))
        starts = ((level, Plan(split, Reason.SIZE_SEARCH)) for split in splits)
        for subtree in grow_each(training, quick, starts, progress):
            subtree = replace(subtree, settings=settings).calibrated_like(above)
            subtree.nodes.reason[:] = Reason.SIZE_SEARCH
            options = choices_in(pruning.error_based(subtree), room).options
            choice.options += [replace(option, is_alternative=True) for option in options]


def _plan(best: dict[SearchNode, Option], top: SearchNode) -> Plan | None:
    if not any(option.is_alternative for option in best.values()):
        return None
    plans = {c: Plan(_split(o), Reason(int(o.tree.nodes.reason[o.node]))) for c, o in best.items()}
    for choice, option in best.items():
        below = ((branch, c) for branch, c in enumerate(option.children) if c in plans)
        plans[choice].below.update((branch, plans[child]) for branch, child in below)
    return plans[top]


def _split(option: Option) -> Split:
    return option.tree.split(option.node)
