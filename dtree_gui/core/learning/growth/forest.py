"""Growing the trees of several folds at once. On a small table, a level's cost is mostly fixed.

The folds' rows are stacked under one root, which a column of the fold's number splits.
"""

from collections.abc import Iterator, Sequence
from dataclasses import fields, replace

import numpy as np

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.grower import grow
from dtree_gui.core.learning.growth.level import whole_table
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.tree.routing import Splits
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import NO_NODE, ROOT, Groups, Nodes, Reason, SplitKind, Tree

_MOST_CELLS = 500_000


def trees_at_once(dataset: Dataset, settings: Settings) -> int:
    """How many parts of the dataset `grow_each` can take."""
    # These depend on the whole of a tree's table, and not on a node's rows alone.
    if settings.balance_classes or settings.look_ahead or settings.share_missing:
        return 1
    return max(_MOST_CELLS // (len(dataset) * (len(dataset.columns) + 1)), 1)


def grow_each(
    parts: Sequence[Dataset], settings: Settings, progress: Progress = no_progress
) -> Iterator[Tree]:
    """The unpruned tree of each of some parts of one dataset."""
    if len(parts) == 1:
        return iter([grow(parts[0], settings, progress=progress)])
    stacked, schema = _stacked(parts), parts[0].schema
    test = SplitKind.PER_VALUE, len(schema.features), np.nan, -1
    kind, feature, threshold, missing_branch = (np.array([each]) for each in test)
    plan = Plan(Splits(kind, feature, threshold, missing_branch, Groups.joined()), Reason.BY_HAND)
    top = replace(whole_table(stacked, settings), depth=-1)
    forest = grow(stacked, settings, top, plan, progress)
    return (_subtree(forest, node, schema) for node in forest.children(ROOT))


def _stacked(parts: Sequence[Dataset]) -> Dataset:
    whole, numbers = parts[0].part_of, np.arange(len(parts), dtype=np.int32)
    fold = Feature("fold", Kind.DISCRETE, values=tuple(map(str, numbers)))
    columns = map(np.concatenate, zip(*(part.columns for part in parts), strict=True))
    arrays = {
        name: np.concatenate([getattr(part, name) for part in parts])
        for name in ("labels", "table_rows", "weights", "cases")
        if getattr(parts[0], name) is not None
    }
    return Dataset(
        replace(parts[0].schema, features=(*parts[0].schema.features, fold)),
        (*columns, np.repeat(numbers, [len(part) for part in parts])),
        **arrays,
        part_of=whole,
    )


def _subtree(forest: Tree, top: int, schema: Schema) -> Tree:
    kept = np.concatenate(list(forest.levels(top)))
    new_id = np.full(forest.id_count + 1, NO_NODE)  # the extra last entry maps -1 to itself
    new_id[kept] = np.arange(len(kept))
    nodes = Nodes(*(getattr(forest.nodes, field.name)[kept] for field in fields(Nodes)))
    groups = replace(forest.groups, node=new_id[forest.groups.node])
    return replace(
        forest,
        schema=schema,
        nodes=replace(nodes, parent=new_id[nodes.parent], first_child=new_id[nodes.first_child]),
        groups=groups.take(groups.node != NO_NODE),
        pruned=forest.pruned[kept],
        prune_figures=forest.prune_figures[kept],
        edited=forest.edited[kept],
    )
