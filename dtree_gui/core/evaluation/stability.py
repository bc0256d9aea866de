"""How much of a tree comes back when it is built again on other rows."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Bools
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.evaluation.segment_statistics import Group
from dtree_gui.core.evaluation.segments import Segments
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.forest import BOOTSTRAP_SHARE
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.sampling import Splitter
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.tree import ROOT, Tree

REBUILDS = 20
_MAX_ROWS = 7_000  # in one rebuild
_SAME_GROUP = 0.7  # of the rows in either group are in both


class Top(NamedTuple):
    """The columns that a tree's root and each of its branches ask about. A leaf has None."""

    root: str | None
    branches: tuple[str | None, ...]

    @staticmethod
    def of(tree: Tree) -> "Top":
        nodes = ROOT, *tree.children(ROOT)
        root, *rest = (None if tree.is_leaf[at] else tree.feature(at).name for at in nodes)
        return Top(root, tuple(rest))


@dataclass(frozen=True, eq=False)
class Stability:
    """In how many of the rebuilds a tree's parts recur. None is for a part that it lacks."""

    tree: Tree
    tops: tuple[Top, ...]  # of each rebuild
    highest: int | None
    columns: Mapping[str, int]  # for every feature
    share: float  # of the cases, or of their groups, in each rebuild
    grouped_by: str | None

    @property
    def root(self) -> int | None:
        root = Top.of(self.tree).root
        return None if root is None else sum(top.root == root for top in self.tops)


def stability_of(
    tree: Tree,
    highest: Group | None,
    rows: Dataset,
    validation: Dataset | None,
    sampled: float,
    progress: Progress,
) -> Stability:
    """Rebuild by the tree's settings on parts of the `rows`, which are `sampled` of the table's."""
    share, seed = min(BOOTSTRAP_SHARE, _MAX_ROWS / len(rows)), tree.settings.seed
    own, recurs, tops = _members(tree, highest, rows), 0, []
    uses = dict.fromkeys((feature.name for feature in tree.schema.features), 0)
    for index, draw in enumerate(Splitter(rows, seed).draws(share, REBUILDS, seed)):
        step = part(progress, index / REBUILDS, (index + 1) / REBUILDS)
        step(0)
        again = replace(learn(draw.kept, tree.settings, validation, step), focus=tree.focus)
        tops.append(Top.of(again))
        for feature in again.used_features:
            uses[tree.schema.features[feature].name] += 1
        if highest:
            other = _members(again, Segments(again, draw.kept).highest, rows)
            both, either = (np.average(of, weights=rows.cases) for of in (own & other, own | other))
            recurs += bool(both >= _SAME_GROUP * either > 0)
    grouped_by = rows.groups.column if rows.groups else None
    return Stability(tree, tuple(tops), highest and recurs, uses, share * sampled, grouped_by)


def _members(tree: Tree, group: Group | None, rows: Dataset) -> Bools:
    leaf = route(tree, rows.columns, len(rows)).leaf
    return np.isin(leaf, tree.subtree(group.node) if group else ())
