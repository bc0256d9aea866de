"""A split with any number of branches, and the splits of many nodes packed into arrays."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from enum import IntEnum
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.table.categories import MISSING, UNSEEN
from dtree_gui.core.tree.schema import Schema

_PER_NODE = ("kind", "feature", "threshold", "missing_branch")


class SplitKind(IntEnum):
    """How a `Split` is packed into arrays. The numbers are part of the saved format."""

    NONE = 0
    THRESHOLD = 1  # one cut, which is the node's threshold
    PER_VALUE = 2  # branch i is the feature's value i
    GROUPS = 3  # each value that reached the node is listed with its branch
    KNOWN = 4  # branch 0 is any value, branch 1 is missing
    PRESENT = 5  # a branch for each listed value, then an empty one for the others
    CUTS = 6  # several cuts, each listed with the branch that it ends


@dataclass(frozen=True)
class Split:
    """One node's test: cuts on a numeric feature, or groups of a discrete feature's values.

    With neither, all the known values take one branch, and missing values another.
    """

    feature: int
    cuts: tuple[float, ...] = ()  # rising; a value equal to a cut takes the lower branch
    groups: tuple[tuple[int, ...], ...] = ()  # each branch's value codes
    missing_branch: int | None = None  # None if none was learnt; `known_count` for its own branch
    per_value: bool = False  # as ID3 splits: every value has a branch, with or without rows

    @property
    def known_count(self) -> int:
        """The number of branches that take known values."""
        return len(self.groups) or len(self.cuts) + 1

    @property
    def missing_alone(self) -> bool:
        """Whether missing values have a last branch to themselves."""
        return self.missing_branch == self.known_count

    @property
    def branch_count(self) -> int:
        return self.known_count + self.missing_alone

    @property
    def kind(self) -> SplitKind:
        if self.per_value:
            return SplitKind.PRESENT if len(self.groups[-1]) > 1 else SplitKind.PER_VALUE
        if self.cuts:
            return SplitKind.CUTS if len(self.cuts) > 1 else SplitKind.THRESHOLD
        return SplitKind.GROUPS if self.groups else SplitKind.KNOWN

    @property
    def listed(self) -> Sequence[Sequence[float]]:
        """For each branch, the value codes or the cut that its kind lists in `Groups`."""
        if self.per_value:
            return self.groups[:-1] if self.kind is SplitKind.PRESENT else ()
        return tuple(zip(self.cuts)) if len(self.cuts) > 1 else self.groups

    def branches(self, cells: Floats) -> Ints:
        """Each cell's branch: UNSEEN for a value in no group, MISSING if that has no branch."""
        packed = Splits.packed([self])
        branch = packed.branches(np.zeros(len(cells), dtype=np.intp), cells)
        branch[branch == MISSING] = packed.missing_branch[0]
        return branch


@dataclass(frozen=True, eq=False)
class Groups:
    """The values and cuts that splits list, with their branches, sorted by node and then value."""

    node: Ints
    value: Encoded
    branch: Ints

    @staticmethod
    def of_splits(splits: Sequence[Split]) -> "Groups":
        """The entries of the split of each node in turn."""
        entries = sorted(
            (node, value, branch)
            for node, split in enumerate(splits)
            for branch, values in enumerate(split.listed)
            for value in values
        )
        node, value, branch = np.array(entries).reshape(-1, 3).T
        return Groups(node.astype(np.intp), value, branch.astype(np.intp))

    @staticmethod
    def joined(parts: Sequence["Groups"] = ()) -> "Groups":
        """The entries of all the parts, sorted."""
        none = np.empty(0, dtype=np.intp)
        node = np.concatenate([none, *(part.node for part in parts)])
        value = np.concatenate([none, *(part.value for part in parts)])
        branch = np.concatenate([none, *(part.branch for part in parts)])
        return Groups(node, value, branch).take(np.lexsort((value, node)))

    def take(self, entries: slice | Ints | Bools) -> "Groups":
        """Some of the entries."""
        return Groups(self.node[entries], self.value[entries], self.branch[entries])


@dataclass(frozen=True, eq=False)
class Splits:
    """The splits of a tree or of a level, an entry per node, for routing many rows at once."""

    kind: Ints
    feature: Ints
    threshold: Floats  # NaN unless the kind is THRESHOLD
    missing_branch: Ints  # or -1 where none was learnt
    groups: Groups

    @staticmethod
    def packed(splits: Sequence[Split]) -> "Splits":
        """The split of each node in turn."""
        return Splits(
            np.array([each.kind for each in splits]),
            np.array([each.feature for each in splits]),
            np.array([each.cuts[0] if len(each.cuts) == 1 else np.nan for each in splits]),
            np.array(
                [-1 if each.missing_branch is None else each.missing_branch for each in splits]
            ),
            Groups.of_splits(splits),
        )

    def replaced(self, splits: Mapping[int, Split]) -> "Splits":
        """A copy in which some nodes have the given splits."""
        if not splits:
            return self
        nodes, new = np.array(list(splits)), Splits.packed(list(splits.values()))
        arrays = {name: getattr(self, name).copy() for name in _PER_NODE}
        for name, array in arrays.items():
            array[nodes] = getattr(new, name)
        kept = self.groups.take(~np.isin(self.groups.node, nodes))
        added = replace(new.groups, node=nodes[new.groups.node])
        return Splits(**arrays, groups=Groups.joined([kept, added]))

    def unpacked(self, node: int, schema: Schema) -> Split:
        """The split of one node."""
        kind, feature = int(self.kind[node]), int(self.feature[node])
        missing = None if self.missing_branch[node] < 0 else int(self.missing_branch[node])
        if kind == SplitKind.NONE:
            raise ValueError(f"node {node} has no split")
        if kind == SplitKind.THRESHOLD:
            return Split(feature, (float(self.threshold[node]),), (), missing)
        listed = self.groups.take(slice(*self.groups.node.searchsorted([node, node + 1])))
        if kind in (SplitKind.CUTS, SplitKind.KNOWN):
            return Split(feature, tuple(listed.value.tolist()), (), missing)
        codes = listed.value.astype(np.intp)
        if kind == SplitKind.GROUPS:
            groups = (codes[listed.branch == branch] for branch in range(listed.branch.max() + 1))
            return Split(feature, (), tuple(tuple(group.tolist()) for group in groups), missing)
        others = np.delete(np.arange(schema.value_counts[feature]), codes).tolist()
        last = [tuple(others)] if kind == SplitKind.PRESENT else zip(others)
        return Split(feature, (), (*zip(codes.tolist()), *last), missing, per_value=True)

    def child_counts(self, schema: Schema) -> Ints:
        """The number of branches of each node."""
        counts = np.where(self.kind == SplitKind.THRESHOLD, 2, self.kind != SplitKind.NONE)
        per_value = self.kind == SplitKind.PER_VALUE
        counts[per_value] = schema.value_counts[self.feature[per_value]]
        node = self.groups.node
        np.maximum.at(counts, node, self.groups.branch + 1 + (self.kind[node] != SplitKind.GROUPS))
        counts += (self.missing_branch == counts) & (counts > 0)
        return counts

    def branches(self, node: Ints, cells: Floats) -> Ints:
        """The branch that each cell takes at its node; MISSING or UNSEEN where it has none."""
        threshold = self.threshold.take(node)
        above = cells > threshold
        branch = above.astype(np.intp)
        # Neither holds with a NaN, which is a missing cell or another kind of split.
        others = np.flatnonzero(above == (cells <= threshold))
        if len(others):
            branch[others] = self._other_branches(node[others], cells[others])
        return branch

    def _other_branches(self, node: Ints, cells: Floats) -> Ints:
        missing = np.isnan(cells)
        kind = self.kind.take(node) * ~missing
        branch = np.where(missing, MISSING, 0)
        per_value = np.flatnonzero(kind == SplitKind.PER_VALUE)
        branch[per_value] = cells[per_value]
        present = kind == SplitKind.PRESENT
        if len(grouped := np.flatnonzero(present | (kind == SplitKind.GROUPS))):
            keys = _code_keys(node[grouped], cells[grouped])
            found = np.searchsorted(self._listed_codes[:-1], keys)
            listed = self._listed_codes[found] == keys
            branch[grouped] = np.where(listed, self.groups.branch[found], UNSEEN)
            others = np.flatnonzero(present & (branch == UNSEEN) & (cells != UNSEEN))
            branch[others] = self._starts[node[others] + 1] - self._starts[node[others]]
        if len(cut := np.flatnonzero(kind == SplitKind.CUTS)):
            found = np.searchsorted(self._listed_cuts, _cut_keys(node[cut], cells[cut]))
            branch[cut] = found - self._starts[node[cut]]
        return branch

    @cached_property
    def _starts(self) -> Ints:
        """Where each node's entries begin in `groups`, and where the last node's end."""
        return np.searchsorted(self.groups.node, np.arange(len(self.kind) + 1))

    @cached_property
    def _listed_codes(self) -> Ints:
        # Clipping keeps the cuts among them in order, and within their nodes' keys.
        return _code_keys(self.groups.node, self.groups.value.clip(0, 2**31))

    @cached_property
    def _listed_cuts(self) -> Encoded:
        return _cut_keys(self.groups.node, self.groups.value)


def _code_keys(node: Ints, codes: Encoded) -> Ints:
    """Integers that sort by node and then by value code."""
    keys: Ints = (node.astype(np.int64) << 32) + codes.astype(np.int64)
    return keys


def _cut_keys(node: Ints, numbers: Encoded) -> Encoded:
    """Complex numbers, which NumPy sorts by the real part, the node, and then by the number."""
    return np.column_stack([node, numbers]).astype(np.float64).view(np.complex128).ravel()
