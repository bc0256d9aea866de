"""What a plot shows, in the columns' own units: regions, rows, and the words that qualify them."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import list_text, sentences_text, translate
from dtree_gui.core.evaluation.importance import feature_importance
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.routing import cell_matrix, route
from dtree_gui.core.tree.tree import ROOT, Stop, Tree
from dtree_gui.core.tree.values import SCALE, KeyEntry
from dtree_gui.drawing.plot.regions import regions
from dtree_gui.drawing.view import in_use, node_mask

MAX_DOTS = 3000
_JITTER = 0.32  # of the room between two categories
_MAX_HELD_NAMED = 8


@dataclass(frozen=True, eq=False)
class Plot:
    """With the label up the page, the tree is a line of steps and not a map."""

    tree: Tree
    across: Feature
    up: Feature
    leaves: Ints  # of each region
    areas: Floats  # regions x (left, right, bottom, top), which may be infinite
    area_tints: Ints
    chosen_areas: Bools  # those under the selected node
    dots: Floats  # rows x (across, up)
    dot_tints: Ints
    dimmed_dots: Bools  # those outside the selected node
    key: Sequence[KeyEntry]
    note: str

    @property
    def has_steps(self) -> bool:
        return self.up is self.tree.schema.label


def starting_axes(tree: Tree) -> tuple[int, int]:
    """The two most important features, in the table's order but a number across; or the only
    one, against an amount."""
    features, importance = tree.schema.features, feature_importance(tree)
    ranked = sorted(
        range(len(features)), key=lambda i: (-importance[i], not features[i].is_numeric)
    )
    if len(features) == 1 or (len(tree.used_features) < 2 and tree.schema.label.is_numeric):
        return ranked[0], len(features)
    across, up = sorted(ranked[:2], key=lambda index: (not features[index].is_numeric, index))
    return across, up


def plot_of(
    tree: Tree,
    dataset: Dataset,
    axes: tuple[int, int],
    selected: int | None = None,
    progress: Progress = no_progress,
    *,
    decided: Collection[int] | None = None,
) -> Plot:
    """Other features are held at what is usual in the selected node, so its region is in sight.

    In a replay only the `decided` nodes are split, but the colours are still the whole tree's.
    """
    values, key = tree.values, tree.values.label_key
    if decided is not None:
        tree = replace(tree, pruned=np.where(node_mask(tree, decided), tree.pruned, Stop.BY_HAND))
    columns, cells = tree.schema.columns, (*dataset.columns, dataset.labels)
    node = selected if selected is not None and in_use(tree, selected) else ROOT
    under = node_mask(tree, tree.subtree(node).tolist())
    inside = np.ones(len(dataset), dtype=bool)
    if node != ROOT:
        inside = under[route(tree, dataset.columns, len(dataset), part(progress, 0, 0.5)).leaf]
    among = node if inside.any() else ROOT
    held = {
        index: _usual(columns[index], cells[index] if among == ROOT else cells[index][inside])
        for index in tree.used_features
        if index not in axes
    }
    found = list(regions(tree, axes, held, part(progress, 0.5, 1)))
    leaves = np.array([region.leaf for region in found])
    held = {index: held[index] for index in _features_above(tree, leaves) if index in held}
    known = np.flatnonzero(np.logical_and(*(columns[a].is_seen(cells[a]) for a in axes)))
    rows, dots = _dots([columns[a] for a in axes], [cells[a] for a in axes], known)
    notes = [_held_text(tree, held, among), _dots_text(len(rows), len(known), dataset)]
    if values.tints_of(values.predictions[:1])[0] in SCALE and axes[1] < len(dataset.columns):
        notes.append(translate("Plot", "A dot beyond the scale has the colour of its end."))
    return Plot(
        tree,
        columns[axes[0]],
        columns[axes[1]],
        leaves,
        np.array([(*region.across, *region.up) for region in found]),
        values.tints_of(values.predictions[leaves]),
        under[leaves] & (node != ROOT),
        dots,
        values.tints_of(dataset.labels[rows]),
        ~inside[rows],
        key,
        sentences_text(notes),
    )


def _features_above(tree: Tree, leaves: Ints) -> list[int]:
    """Those that are asked on the way to the leaves. No other shapes their regions."""
    asked = np.zeros(tree.id_count, dtype=bool)
    while len(leaves := np.unique(tree.nodes.parent[leaves[leaves != ROOT]])):
        leaves = leaves[~asked[leaves]]
        asked[leaves] = True
    return list(dict.fromkeys(tree.nodes.feature[asked].tolist()))


def _usual(feature: Feature, cells: Encoded) -> float:
    """The median or the commonest category. It is some row's own, so it passes what they all do."""
    known = cells[feature.is_seen(cells)]
    if not len(known):
        return math.nan
    if feature.is_numeric:
        return float(np.quantile(known, 0.5, method="lower"))
    return float(np.bincount(known).argmax())


def _dots(features: list[Feature], cells: list[Encoded], rows: Ints) -> tuple[Ints, Floats]:
    """Some of the rows and their places, spread out within a category. Always the same ones."""
    random = np.random.default_rng(0)
    if len(rows) > MAX_DOTS:
        rows = random.choice(rows, MAX_DOTS, replace=False)
    dots = cell_matrix([column[rows] for column in cells]).T
    spread = [_JITTER if feature.values else 0 for feature in features]
    return rows, dots + random.uniform(-1, 1, dots.shape) * spread


def _held_text(tree: Tree, held: dict[int, float], among: int) -> str:
    if not held:
        return ""
    missing = translate("Plot", "missing")
    settings = [
        f"{feature.name} = {missing if math.isnan(value) else feature.text(value)}"
        for index, value in held.items()
        for feature in [tree.schema.features[index]]
    ]
    if len(settings) > _MAX_HELD_NAMED:
        settings[_MAX_HELD_NAMED:] = ["…"]
    if among == ROOT:
        text = translate(
            "Plot",
            "The tree uses other features too, held here at the table’s median or commonest "
            "value: {values}. Each dot keeps its own.",
        )
    else:
        text = translate(
            "Plot",
            "The tree uses other features too, held here at the selected node’s median or "
            "commonest value: {values}. Each dot keeps its own.",
        )
    return text.format(values=list_text(settings))


def _dots_text(drawn: int, known: int, dataset: Dataset) -> str:
    sample = translate("Plot", "A random {drawn:,} of {known:,} rows are drawn.")
    gaps = translate("Plot", "Rows left out for a missing value: {count:,}.")
    return sentences_text(
        [
            sample.format(drawn=drawn, known=known) * (drawn < known),
            gaps.format(count=len(dataset) - known) * (known < len(dataset)),
        ]
    )
