"""How much of a tree comes back when it is built again on other rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Bools
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.evaluation.segment_statistics import Segment
from dtree_gui.core.evaluation.segments import Segments
from dtree_gui.core.learning.dataset import Dataset, RowGroups
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.learning.forest import BOOTSTRAP_SHARE
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.tree import ROOT, Tree

REBUILDS = 20
_MAX_ROWS = 7_000  # in one rebuild
_SAME_GROUP = 0.7  # of the rows in either group are in both


# The columns that a tree's root and then each of its branches ask about. A leaf has None.
Top = tuple[str | None, ...]


@dataclass(frozen=True, eq=False)
class Stability:
    """In how many of the rebuilds a tree's parts recur. None is for a part that it lacks."""

    tree: Tree
    tops: tuple[Top, ...]  # of each rebuild
    highest: int | None
    columns: Mapping[str, int]  # for every feature
    share: float  # of the cases, or of their groups, in each rebuild
    groups: RowGroups | None

    @property
    def root(self) -> int | None:
        root = _top(self.tree)[0]
        return None if root is None else sum(top[0] == root for top in self.tops)


def stability_of(fit: Fit, rows: Dataset, highest: Segment | None, progress: Progress) -> Stability:
    """Rebuild by the tree's settings on parts of `rows`: the fit's own, or a sample."""
    tree, seed = fit.tree, fit.tree.settings.seed
    share = min(BOOTSTRAP_SHARE, _MAX_ROWS / len(rows))
    of_table = share * len(rows) / len(fit.dataset or rows)
    own, recurs, tops = _members(tree, highest, rows), 0, []
    uses = dict.fromkeys((feature.name for feature in tree.schema.features), 0)
    for index, draw in enumerate(Splitter(rows, seed).draws(share, REBUILDS, seed)):
        step = part(progress, index / REBUILDS, (index + 1) / REBUILDS)
        step(0)
        again = replace(learn(draw.kept, tree.settings, fit.validation, step), focus=tree.focus)
        tops.append(_top(again))
        for feature in again.used_features:
            uses[tree.schema.features[feature].name] += 1
        if highest:
            # Counted at the table's scale, or a group just large enough could never recur.
            again = replace(again, nodes=replace(again.nodes, rows=again.rows / of_table))
            other = _members(again, Segments(again, draw.kept).highest, rows)
            both, either = (np.average(of, weights=rows.cases) for of in (own & other, own | other))
            recurs += bool(both >= _SAME_GROUP * either > 0)
    return Stability(tree, tuple(tops), highest and recurs, uses, of_table, rows.groups)


def _top(tree: Tree) -> Top:
    nodes = ROOT, *tree.children(ROOT)
    return tuple(None if tree.is_leaf[node] else tree.feature(node).name for node in nodes)


def _members(tree: Tree, group: Segment | None, rows: Dataset) -> Bools:
    leaf = route(tree, rows.columns, len(rows)).leaf
    return np.isin(leaf, tree.subtree(group.node) if group else ())
