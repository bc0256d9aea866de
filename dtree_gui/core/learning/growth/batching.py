"""Growing several trees as one level. On few rows, a level's cost is mostly fixed."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.grower import Builder, grow, grow_roots
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import Tree

_MAX_CELLS = 500_000  # rows x columns, in all the trees that grow together

# A level of one node, and any plan for it.
Start = tuple[Level, Plan | None]


def grow_each(
    dataset: Dataset, settings: Settings, starts: Iterable[Start], progress: Progress = no_progress
) -> Iterator[Tree]:
    """The tree that `grow` gives from each start. They lie at one depth, and are alike in size."""
    waiting = iter(starts)
    for first in waiting:
        cells = len(first[0].pieces) * max(len(dataset.columns), 1)
        # These two depend on the whole of a tree, and not on a node's rows alone.
        more = 0 if settings.balance_classes or settings.look_ahead else _MAX_CELLS // cells
        yield from _together(dataset, settings, [first, *islice(waiting, more)], progress)


def _together(
    dataset: Dataset, settings: Settings, starts: Sequence[Start], progress: Progress
) -> Iterator[Tree]:
    tops, plans = zip(*starts, strict=True)
    if len(tops) == 1 or Builder(dataset, settings, level := Level.joined(tops)).stops.any():
        return (grow(dataset, settings, top, plan, progress) for top, plan in starts)
    planned = {root: plan for root, plan in enumerate(plans) if plan}
    batch = grow_roots(dataset, settings, level, planned, progress)
    return (batch.of_nodes(batch.subtree(root)) for root in range(len(tops)))
