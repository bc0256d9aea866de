"""Growing several trees as one level. On few rows, a level's cost is mostly fixed."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import islice

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.growth.grower import Builder, Sieve, grow_roots
from dtree_gui.core.learning.growth.level import Level, whole_table
from dtree_gui.core.learning.growth.plan import Plan
from dtree_gui.core.learning.sampling import Division
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import ROOT, Tree

_MAX_CELLS = 500_000  # rows x columns or classes, in all the trees that grow together

# A level of one node, and any plan for it.
Start = tuple[Level, Plan | None]


def top_of(division: Division, settings: Settings) -> Level:
    """The root of a tree of the kept rows, numbered as in the whole dataset."""
    top = whole_table(division.kept, settings)
    return replace(top, pieces=replace(top.pieces, rows=division.kept_rows[top.rows]))


def grow_each(
    dataset: Dataset,
    settings: Settings,
    starts: Iterable[Start],
    progress: Progress = no_progress,
    sieve: Sieve | None = None,
) -> Iterator[Tree]:
    """The tree that `grow` gives from each start. They lie at one depth, and are alike in size."""
    grown = partial(grow_roots, dataset, settings, progress=progress, sieve=sieve)
    waiting = iter(starts)
    for first in waiting:
        cells = len(first[0].pieces) * max(len(dataset.columns), first[0].target.width)
        # Class weights are a tree's own, and shared-out rows multiply until one may fill memory.
        more = 0 if settings.balance_classes or settings.share_missing else _MAX_CELLS // cells
        tops, plans = zip(first, *islice(waiting, more), strict=True)
        if len(tops) == 1 or Builder(dataset, settings, level := Level.joined(tops)).stops.any():
            for top, plan in zip(tops, plans, strict=True):
                yield grown(top, {ROOT: plan} if plan else {})
        else:
            batch = grown(level, {root: plan for root, plan in enumerate(plans) if plan})
            yield from (batch.of_nodes(batch.subtree(root)) for root in range(len(tops)))
