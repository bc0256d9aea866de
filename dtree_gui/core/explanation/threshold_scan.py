"""A continuous feature's score at every threshold in a node, and how its classes are spread."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints, run_heads
from dtree_gui.core.base.blocks import Block, Grid, Note
from dtree_gui.core.base.numbers import threshold_between
from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.score_text import listed, score_text
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch
from dtree_gui.core.learning.growth.one_node import node_cells, threshold_gains
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.scores import TIE, gini
from dtree_gui.core.tree.settings import Score

MOST_LISTED = 30
_BINS = 24
_COLUMNS = 400


@dataclass(frozen=True, eq=False)
class Scan:
    """The thresholds that the limits allow, in rising order."""

    feature: Feature
    score_name: str
    lower: Floats  # the values either side of each threshold
    upper: Floats
    scores: Floats
    best: Ints  # those that tie for the best score
    some_barred: bool  # others leave too few rows on a side
    outline: tuple[Floats, Floats]  # thresholds and scores, thinned for plotting
    edges: Floats  # of the bins of `spread`
    spread: Floats  # classes x bins, in rows

    def threshold(self, index: int) -> float:
        return threshold_between(float(self.lower[index]), float(self.upper[index]))

    def nearest(self, value: float) -> float:
        """The threshold that lies closest to a value."""
        after = int(np.searchsorted(self.upper, value))
        near = range(max(after - 1, 0), min(after + 2, len(self.upper)))
        return min(map(self.threshold, near), key=lambda threshold: abs(threshold - value))


def scan_thresholds(search: SplitSearch, candidate: Candidate) -> Scan | None:
    """Score every threshold of the candidate's feature. None if it has none."""
    training, settings, level = search.training, search.settings, search.level
    partition = candidate.partition
    feature = training.schema.features[candidate.feature]
    if partition is None or not feature.is_numeric:
        return None
    lower, upper, gains = threshold_gains(training, settings, level, candidate.feature)
    allowed = ~np.isnan(gains)
    if not allowed.any():
        return None
    lower, upper, gains = lower[allowed], upper[allowed], gains[allowed]
    name, scores = translate("Thresholds", "Information gain"), gains
    if settings.score is Score.GINI:
        name = translate("Thresholds", "Gini index")
        scores = gini(partition.known) - gains / partition.known_share
    best = np.flatnonzero(gains >= gains.max() - TIE)
    outline, spread = _outline(lower / 2 + upper / 2, scores), _spread(search, candidate.feature)
    return Scan(feature, name, lower, upper, scores, best, not allowed.all(), outline, *spread)


def scan_working(scan: Scan, candidate: Candidate) -> list[Block]:
    """How many thresholds were tried, any tie among them, and if they are few, their scores."""
    count = len(scan.scores)
    if count == 1:
        return []
    tried = translate(
        "Thresholds", "{count:,} thresholds were tried, each midway between neighbouring values."
    )
    blocks: list[Block] = [Note(tried.format(count=count))]
    if scan.some_barred:
        blocks.append(Note(translate("Thresholds", "The others leave too few rows on one side.")))
    if len(scan.best) > 1:
        tie = translate("Thresholds", "The best score is shared by {thresholds}. The lowest wins.")
        shown = [
            scan.feature.text(scan.threshold(index)) for index in scan.best[:MOST_LISTED].tolist()
        ]
        blocks.append(Note(tie.format(thresholds=listed(shown, total=len(scan.best)))))
    if count <= MOST_LISTED:
        thresholds = [scan.threshold(index) for index in range(count)]
        own = candidate.partition.threshold if candidate.partition else None
        texts = zip(map(scan.feature.text, thresholds), map(score_text, scan.scores), strict=True)
        header = [translate("Thresholds", "Threshold"), scan.score_name]
        marked = next((row for row, each in enumerate(thresholds) if each == own), None)
        blocks.append(Grid(header, list(texts), marked))
    return blocks


def _outline(thresholds: Floats, scores: Floats) -> tuple[Floats, Floats]:
    """A long curve looks the same with only each column's lowest and highest score."""
    if len(scores) <= 2 * _COLUMNS:
        return thresholds, scores
    heads = run_heads(_bins(thresholds, _edges(thresholds, _COLUMNS)))
    ends = [extreme.reduceat(scores, heads) for extreme in (np.minimum, np.maximum)]
    return np.repeat(thresholds[heads], 2), np.column_stack(ends).ravel()


def _spread(search: SplitSearch, feature: int) -> tuple[Floats, Floats]:
    level = search.level
    cells = node_cells(search.training, level, feature)
    known = ~np.isnan(cells)
    edges = _edges(cells[known], _BINS)
    keys = level.labels[known].astype(np.intp) * _BINS + _bins(cells[known], edges)
    rows = np.bincount(keys, level.weights[known], len(level.class_weights) * _BINS)
    return edges, rows.reshape(-1, _BINS).astype(np.float64)


def _edges(values: Floats, count: int) -> Floats:
    """Even steps from the lowest value to the highest, without subtracting, which can overflow."""
    along = np.linspace(0, 1, count + 1)
    edges: Floats = np.maximum.accumulate(values.min() * (1 - along) + values.max() * along)
    return edges


def _bins(values: Floats, edges: Floats) -> Ints:
    return np.searchsorted(edges[1:-1], values, side="right")
