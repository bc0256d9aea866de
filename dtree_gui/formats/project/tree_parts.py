"""A tree as a record in the manifest and an array per member, checked before it is trusted."""

from dataclasses import dataclass, field, fields
from itertools import islice

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Floats, Ints, spans
from dtree_gui.core.base.records import converted
from dtree_gui.core.learning.encoding import MAX_CLASSES
from dtree_gui.core.table.feature import Kind
from dtree_gui.core.tree.regression import HIGH, LOW, MEAN, SQUARED_ERROR
from dtree_gui.core.tree.schema import TARGETS, Schema
from dtree_gui.core.tree.settings import Problem, Settings
from dtree_gui.core.tree.significance import LOG_ZERO, SplitTest
from dtree_gui.core.tree.split import Groups, SplitKind
from dtree_gui.core.tree.tree import NO_NODE, ROOT, SUBTREE_MARGIN, Nodes, Reason, Stop, Tree
from dtree_gui.core.tree.values import Focus, Names
from dtree_gui.formats.project.archive import ArchiveReader, ArchiveWriter
from dtree_gui.formats.project.plain_data import require

_INTEGER, _FLOAT = np.dtype("<i4"), np.dtype("<f8")
_FLOAT_ARRAYS = {
    "counts",
    "rows",
    "sums",
    "summary",
    "test",
    "threshold",
    "group_value_or_cut",
    "class_weights",
    "prune_figures",
    "chosen_alpha",
}
MAX_LEVELS = 100_000
_MAX_WEIGHT = 1e12  # keeps every sum and product of counts finite
_MAX_LABEL, _MAX_SQUARE = 1e101, 1e220


@dataclass(frozen=True)
class TreeRecord:
    """All of a tree but its arrays."""

    schema: Schema
    settings: Settings
    node_count: int
    group_count: int
    adopted: bool
    focus: Focus | None = None
    larger_branches: bool = False
    held_out_cases: int = 0
    subtree_margin: float = SUBTREE_MARGIN
    rate_bits: float | None = None
    prior_rows: float = 0
    path_errors: tuple[float, ...] = ()
    names: Names = field(default_factory=Names)

    @staticmethod
    def of(tree: Tree) -> "TreeRecord":
        return converted(
            tree, TreeRecord, node_count=tree.id_count, group_count=len(tree.groups.node)
        )


def write_tree_arrays(archive: ArchiveWriter, tree: Tree) -> None:
    """Write a member for each of the tree's arrays."""
    arrays = dict(vars(tree.nodes))
    arrays |= {
        "group_node": tree.groups.node,
        "group_value_or_cut": tree.groups.value,
        "group_branch": tree.groups.branch,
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
    shapes: dict[str, tuple[int, ...]] = {each.name: (count,) for each in fields(Nodes)}
    shapes |= {"sums": (count, width), "summary": (count, record.schema.target.summary_width)}
    shapes["test"] = (count, len(SplitTest._fields) * record.settings.is_chaid)
    nodes: dict[str, Encoded] = {} if record.settings.is_chaid else {"test": np.zeros((count, 0))}
    if version == 1:
        sums, zeros = _array(archive, "counts", shapes["sums"]), np.zeros(count, dtype=np.intp)
        nodes |= {"sums": sums, "rows": sums.sum(axis=1), "shared": zeros, "reason": zeros}
        nodes["summary"] = np.zeros(shapes["summary"])
    nodes |= {name: _array(archive, name, shapes[name]) for name in shapes if name not in nodes}
    nodes["shared"] = nodes["shared"] != 0
    listed = "group_node", "group_value" if version < 3 else "group_value_or_cut", "group_branch"
    groups = [_array(archive, name, (record.group_count,)) for name in listed]
    alpha = float(_array(archive, "chosen_alpha", (1,))[0])
    tree = converted(
        record,
        Tree,
        nodes=Nodes(**nodes),
        groups=Groups(*groups),
        class_weights=_array(archive, "class_weights", (width,)),
        pruned=_array(archive, "pruned", (count,)),
        prune_figures=_array(archive, "prune_figures", (count, 2)),
        edited=_array(archive, "edited", (count,)) != 0,
        chosen_alpha=None if np.isnan(alpha) else alpha,
    )
    check_tree(tree)
    return tree


def _array(archive: ArchiveReader, name: str, shape: tuple[int, ...]) -> Encoded:
    member = f"tree/{name}"
    stored, used = (_FLOAT, np.float64) if name in _FLOAT_ARRAYS else (_INTEGER, np.intp)
    require(archive.size(member) == stored.itemsize * np.prod(shape, dtype=object), member)
    return np.frombuffer(archive.read(member), stored).astype(used).reshape(shape)


def check_tree(tree: Tree) -> None:
    """Raise `Damaged` unless the tree is sound. Each check relies on those before it."""
    check_schema(tree.schema)
    _check_settings(tree)
    _check_links(tree)
    _check_sums(tree)
    require(_within(tree.groups.node, 0, tree.id_count), "tree/group_node")
    _check_splits(tree)
    _check_groups(tree)
    _check_branches(tree)
    _check_tests(tree)
    _check_focus(tree)
    require(next(islice(tree.levels(grown=True), MAX_LEVELS, None), None) is None, "tree depth")


def check_schema(schema: Schema) -> None:
    """Raise `Damaged` unless the schema is sound."""
    columns = schema.columns
    require(len({column.name for column in columns}) == len(columns), "tree.schema")
    require(schema.label.kind in TARGETS and 0 < schema.target.width <= MAX_CLASSES, "tree.schema")
    require(not (schema.label.is_numeric and schema.label.values), "tree.schema values")
    for column in columns:
        values = set(column.values)
        require(len(values) == len(column.values), "tree.schema values")
        require(values.issuperset(column.other_spellings.values()), "tree.schema other_spellings")
        require(column.rules.decimal_mark in (".", ","), "tree.schema decimal_mark")
        require(column.span is None or column.span[0] <= column.span[1], "tree.schema span")


def _check_settings(tree: Tree) -> None:
    problem = Problem(0, tree.schema.label.is_numeric)
    require(tree.settings.score in problem.scores, "tree.settings")
    require(0 <= tree.prior_rows < _MAX_WEIGHT, "tree.prior_rows")
    require(tree.rate_bits is None or not problem.regression, "tree.rate_bits")


def _check_links(tree: Tree) -> None:
    """Check that children follow their parent and name it, which rules out cycles."""
    nodes, count = tree.nodes, tree.id_count
    require(count > 0 and nodes.parent[ROOT] == NO_NODE, "tree/parent")
    require(_within(nodes.parent[1:], 0, np.arange(1, count)), "tree/parent")
    require(_within(nodes.child_count, 0, count), "tree/child_count")
    require(nodes.child_count.sum() < count, "tree/child_count")
    require(_within(nodes.first_child, NO_NODE, count + 1), "tree/first_child")
    splits = np.flatnonzero(nodes.child_count)
    first, sizes = nodes.first_child[splits], nodes.child_count[splits]
    require(_within(first, splits + 1, count - sizes + 1), "tree/first_child")
    require((nodes.parent[spans(first, sizes)] == np.repeat(splits, sizes)).all(), "tree/parent")


def _check_sums(tree: Tree) -> None:
    nodes = tree.nodes
    require(_within(nodes.rows, 0, _MAX_WEIGHT), "tree/rows")
    if tree.schema.label.is_numeric:
        _check_regression(nodes)
    else:
        require(_within(nodes.sums, 0, _MAX_WEIGHT), "tree/sums")
    require(_within(tree.class_weights, 0, _MAX_WEIGHT), "tree/class_weights")
    filled = tree.rows > 0
    require(filled[ROOT] and filled[nodes.parent[1:]].all(), "tree/rows")
    require((tree.schema.target.weight(tree.scored_sums[filled]) > 0).all(), "tree/class_weights")


def _check_regression(nodes: Nodes) -> None:
    require(_within(nodes.sums[:, 0], 0, _MAX_WEIGHT), "tree/sums")
    require(_within(np.abs(nodes.sums), 0, _MAX_SQUARE), "tree/sums")
    errors, most = nodes.summary[:, SQUARED_ERROR], nodes.sums[:, 0] * _MAX_LABEL**2
    require(((errors >= 0) & (errors <= most))[nodes.rows > 0].all(), "tree/summary")
    require(_within(errors, 0, _MAX_SQUARE), "tree/summary")
    require(_within(np.abs(nodes.summary[:, [MEAN, LOW, HIGH]]), 0, _MAX_LABEL), "tree/summary")
    require((nodes.summary[:, LOW] <= nodes.summary[:, HIGH]).all(), "tree/summary")


def _check_tests(tree: Tree) -> None:
    if tree.settings.is_chaid:
        statistic, df, _, log_p = tree.nodes.test.T
        require((statistic >= 0).all() and _within(df, 0, _MAX_WEIGHT), "tree/test")
        require(((log_p >= LOG_ZERO) & (log_p <= 0)).all(), "tree/test")


def _check_focus(tree: Tree) -> None:
    if focus := tree.focus:
        require(focus.name in tree.schema.label.values, "tree.focus")
        require(focus.cost is None or focus.cost > 0, "tree.focus")


def _check_splits(tree: Tree) -> None:
    nodes, features = tree.nodes, tree.schema.features
    require(np.isin(nodes.stop, list(Stop)).all(), "tree/stop")
    require(np.isin(tree.pruned, list(Stop)).all(), "tree/pruned")
    require(np.isin(nodes.kind, list(SplitKind)).all(), "tree/kind")
    require(np.isin(nodes.reason, list(Reason)).all(), "tree/reason")
    require(_within(nodes.feature, -1, len(features)), "tree/feature")
    split = nodes.child_count > 0
    require((split == (nodes.kind != SplitKind.NONE)).all(), "tree/kind")
    require((split | (nodes.stop != Stop.NONE) | (tree.pruned != Stop.NONE)).all(), "tree/stop")

    kind, feature = nodes.kind[split], nodes.feature[split]
    require((feature >= 0).all(), "tree/feature")
    tested = [features[index] for index in np.unique(feature)]
    require(all(each.values for each in tested if each.kind is Kind.ORDERED), "tree.schema values")
    continuous = np.array([column.is_numeric for column in features], dtype=bool)[feature]
    is_cut = np.isin(kind, (SplitKind.THRESHOLD, SplitKind.CUTS))
    require(((continuous == is_cut) | (kind == SplitKind.KNOWN)).all(), "tree/kind")
    on_threshold = nodes.kind == SplitKind.THRESHOLD
    require(np.isfinite(nodes.threshold[on_threshold]).all(), "tree/threshold")
    require(np.isnan(nodes.threshold[split & ~on_threshold]).all(), "tree/threshold")


def _check_groups(tree: Tree) -> None:
    groups, nodes = tree.groups, tree.nodes
    require(np.isfinite(groups.value).all(), "tree/group_value")
    node_steps, rises = np.diff(groups.node), groups.value[1:] > groups.value[:-1]
    require(((node_steps > 0) | ((node_steps == 0) & rises)).all(), "tree/groups")
    listing = np.isin(nodes.kind, (SplitKind.GROUPS, SplitKind.PRESENT, SplitKind.CUTS))
    require(np.array_equal(np.unique(groups.node), np.flatnonzero(listing)), "tree/groups")

    kind = nodes.kind[groups.node]
    places = np.arange(len(kind)) - np.searchsorted(groups.node, groups.node)
    require(((groups.branch == places) | (kind == SplitKind.GROUPS)).all(), "tree/group_branch")
    require(_within(groups.branch, 0, nodes.child_count[groups.node]), "tree/group_branch")
    children = nodes.first_child[groups.node] + groups.branch
    require(np.isin(children[groups.branch > 0] - 1, children).all(), "tree/group_branch")

    coded, present = kind != SplitKind.CUTS, kind == SplitKind.PRESENT
    codes, value_counts = groups.value[coded], tree.schema.value_counts[nodes.feature[groups.node]]
    require(_within(codes, 0, value_counts[coded]) and not (codes % 1).any(), "tree/group_value")
    require((places + 2 < value_counts)[present].all(), "tree/group_value")


def _check_branches(tree: Tree) -> None:
    nodes, split = tree.nodes, tree.nodes.child_count > 0
    branches, expected = nodes.child_count[split], tree.packed_splits.child_counts(tree.schema)
    require((branches == expected[split]).all() and (branches > 1).all(), "tree/child_count")
    require(_within(nodes.heaviest_branch[split], 0, branches), "tree/heaviest_branch")
    require(_within(nodes.missing_branch[split], -1, branches), "tree/missing_branch")


def _within(values: Ints | Floats, lowest: Ints | float, below: Ints | float) -> bool:
    return bool(((values >= lowest) & (values < below)).all())
