"""A tree as a record in the manifest and an array per member."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Encoded
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import Groups, Nodes, Tree
from dtree_gui.formats.project.archive import ArchiveReader, ArchiveWriter
from dtree_gui.formats.project.damage import require
from dtree_gui.formats.project.tree_checks import check_schema, check_tree

_INTEGER, _FLOAT = np.dtype("<i4"), np.dtype("<f8")
_FLOAT_ARRAYS = {
    "counts",
    "rows",
    "sums",
    "threshold",
    "class_weights",
    "prune_figures",
    "chosen_alpha",
}
_NODE_ARRAYS = (
    "parent",
    "first_child",
    "child_count",
    "stop",
    "kind",
    "feature",
    "threshold",
    "heaviest_branch",
    "missing_branch",
)
_GROUP_ARRAYS = ("node", "value", "branch")


@dataclass(frozen=True)
class TreeRecord:
    """All of a tree but its arrays."""

    schema: Schema
    settings: Settings
    node_count: int
    group_count: int
    fell_back: bool
    adopted: bool

    @staticmethod
    def of(tree: Tree) -> "TreeRecord":
        sizes = tree.id_count, len(tree.groups.node)
        return TreeRecord(tree.schema, tree.settings, *sizes, tree.fell_back, tree.adopted)


def write_tree_arrays(archive: ArchiveWriter, tree: Tree) -> None:
    """Write a member for each of the tree's arrays."""
    arrays = {name: getattr(tree.nodes, name) for name in (*_NODE_ARRAYS, "rows", "sums")}
    arrays |= {f"group_{name}": getattr(tree.groups, name) for name in _GROUP_ARRAYS}
    arrays |= {
        "class_weights": tree.class_weights,
        "pruned": tree.pruned,
        "prune_figures": tree.prune_figures,
        "edited": tree.edited,
        "chosen_alpha": [np.nan if tree.chosen_alpha is None else tree.chosen_alpha],
    }
    for name, array in arrays.items():
        stored = np.asarray(array, _FLOAT if name in _FLOAT_ARRAYS else _INTEGER)
        archive.write(f"tree/{name}", [stored.tobytes()])


def read_tree(archive: ArchiveReader, record: TreeRecord, version: int) -> Tree:
    """The tree of a record, checked throughout."""
    check_schema(record.schema)
    count, width = record.node_count, record.schema.target.width
    require(count > 0, "tree")
    nodes = {name: _array(archive, name, (count,)) for name in _NODE_ARRAYS}
    if version == 1:
        nodes["sums"] = _array(archive, "counts", (count, width))
        nodes["rows"] = nodes["sums"].sum(axis=1)
    else:
        nodes["sums"] = _array(archive, "sums", (count, width))
        nodes["rows"] = _array(archive, "rows", (count,))
    groups = [_array(archive, f"group_{name}", (record.group_count,)) for name in _GROUP_ARRAYS]
    alpha = float(_array(archive, "chosen_alpha", (1,))[0])
    tree = Tree(
        record.schema,
        record.settings,
        Nodes(**nodes),
        Groups(*groups),
        class_weights=_array(archive, "class_weights", (width,)),
        pruned=_array(archive, "pruned", (count,)),
        prune_figures=_array(archive, "prune_figures", (count, 2)),
        edited=_array(archive, "edited", (count,)) != 0,
        fell_back=record.fell_back,
        adopted=record.adopted,
        chosen_alpha=None if np.isnan(alpha) else alpha,
    )
    check_tree(tree)
    return tree


def _array(archive: ArchiveReader, name: str, shape: tuple[int, ...]) -> Encoded:
    member = f"tree/{name}"
    stored, used = (_FLOAT, np.float64) if name in _FLOAT_ARRAYS else (_INTEGER, np.intp)
    require(archive.size(member) == stored.itemsize * np.prod(shape, dtype=object), member)
    return np.frombuffer(archive.read(member), stored).astype(used).reshape(shape)
