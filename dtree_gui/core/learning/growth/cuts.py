"""The best cut of a line of pieces in rising order, in every node, with missing values last."""

from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import (
    Bools,
    Encoded,
    Floats,
    Ints,
    first_in_runs,
    spans,
)
from dtree_gui.core.learning.growth.candidates import Candidates, with_missing
from dtree_gui.core.learning.growth.level import Level
from dtree_gui.core.learning.growth.scorers import ONE
from dtree_gui.core.learning.growth.sweep import Lines, Sweeper
from dtree_gui.core.tree.scores import TIE, x_log2_x
from dtree_gui.core.tree.settings import Score
from dtree_gui.core.tree.tree import SplitKind

# An entry packs a piece's id under the rank of its value, so that one move carries both.
ID_BITS = 32
ID = (1 << ID_BITS) - 1
MISSING_RANK = (1 << 30) << ID_BITS


@dataclass(frozen=True, eq=False)
class _Cuts:
    """The best cut of some features in each node."""

    gain: Floats
    position: Ints  # of the last piece on the left, counted along the line
    left_share: Floats
    known_share: Floats

    def where(self, better: Bools, other: "_Cuts") -> "_Cuts":
        return _Cuts(
            np.where(better, other.gain, self.gain),
            np.where(better, other.position, self.position),
            np.where(better, other.left_share, self.left_share),
            self.known_share,
        )


def search_cuts(
    level: Level,
    sweeper: Sweeper,
    entries: Ints,
    features: Ints,
    found: Candidates,
    *,
    has_ties: bool,
    has_missing: bool,
) -> None:
    """Fill in some features' candidates, from a line of entries for each."""
    settings, ends = sweeper.settings, level.starts + level.sizes - 1
    is_cut = _value_changes(entries, ends) if has_ties or has_missing else None

    if is_cut is None or not has_missing:
        cuts = _best_cuts(level, sweeper, sweeper.lines(entries & ID), is_cut)
    elif settings.share_missing:
        cuts = _best_among_known(level, sweeper, entries, is_cut)
    else:
        cuts, found.missing_branch[features] = _best_side(level, sweeper, entries, is_cut)

    lower = _along(entries, cuts.position)
    upper = _along(entries, np.minimum(cuts.position + 1, entries.shape[1] - 1))
    found.gain[features] = cuts.gain
    found.kind[features] = np.where(upper >= MISSING_RANK, SplitKind.KNOWN, SplitKind.THRESHOLD)
    found.lower_row[features] = level.pieces.rows.take(lower & ID)
    found.upper_row[features] = level.pieces.rows.take(upper & ID)
    if settings.score is Score.GAIN_RATIO:
        shares = (cuts.left_share, cuts.known_share - cuts.left_share, 1 - cuts.known_share)
        found.intrinsic_value[features] = -sum(x_log2_x(share) for share in shares)

    if is_cut is None:
        cut_count = np.broadcast_to(level.sizes - 1, lower.shape)
    else:
        cut_count = np.add.reduceat(is_cut, level.starts, axis=1, dtype=np.int32)
    found.separates[features] = cut_count > 0
    if settings.charge_splits or settings.charge_thresholds:
        first, last = entries[:, level.starts], entries[:, ends]
        apart = (first < MISSING_RANK) & (last >= MISSING_RANK) & (not settings.share_missing)
        with np.errstate(divide="ignore"):
            found.split_bits[features] = with_missing(np.log2(cut_count - apart), apart)


def _best_among_known(level: Level, sweeper: Sweeper, entries: Ints, is_cut: Bools) -> _Cuts:
    missing = entries >= MISSING_RANK
    is_cut[:, :-1] &= ~missing[:, 1:]
    return _best_cuts(level, sweeper, sweeper.lines(entries & ID, missing), is_cut)


def _best_side(level: Level, sweeper: Sweeper, entries: Ints, is_cut: Bools) -> tuple[_Cuts, Ints]:
    """Try the missing values on the right, where they lie, and then rotated to the left."""
    missing = np.add.reduceat(entries >= MISSING_RANK, level.starts, axis=1, dtype=np.int32)
    known = level.sizes - missing
    starts = level.starts + np.arange(len(entries))[:, None] * entries.shape[1]
    rotation = spans(
        np.stack([starts + known, starts], axis=-1).ravel(),
        np.stack([missing, known], axis=-1).ravel(),
    ).reshape(entries.shape)
    lines = sweeper.lines(entries & ID)
    right = _best_cuts(level, sweeper, lines, is_cut)
    left = _best_cuts(level, sweeper, lines.take(rotation), is_cut.take(rotation))
    left.position[:] -= np.where(left.gain > -np.inf, missing, 0)
    ties = left.gain >= right.gain - TIE
    better = (left.gain > right.gain + TIE) | (ties & (left.position < right.position))
    better &= left.gain > -np.inf
    return right.where(better, left), np.where(missing == 0, -1, np.where(better, 0, 1))


def _value_changes(entries: Ints, ends: Ints) -> Bools:
    """Whether the next piece in the node has another value."""
    changes = np.empty(entries.shape, dtype=bool)
    np.greater(entries[:, 1:] ^ entries[:, :-1], ID, out=changes[:, :-1])
    changes[:, ends] = False
    return changes


def _best_cuts(level: Level, sweeper: Sweeper, lines: Lines, is_cut: Bools | None) -> _Cuts:
    """The first cut that ties with the best, in each line and node."""
    merits, sides = sweeper.merits(lines)
    if is_cut is not None:
        merits *= is_cut
    best = np.maximum.reduceat(merits, level.starts, axis=1)
    bar = np.maximum(best - int(TIE * ONE), 1)
    first_hit = first_in_runs(merits >= np.repeat(bar, level.sizes, axis=1), level.starts)
    position = np.where(best > 0, first_hit, 0)
    gain = np.where(best > 0, best / ONE - 1, -np.inf)
    return _Cuts(gain, position, _along(sides.left, position), sides.totals)


def _along(lines: Encoded, positions: Ints) -> Encoded:
    """Each line's entries at its own positions. A single line serves all."""
    # One flat gather is several times as quick as indexing by two arrays.
    found: Encoded = lines.take(positions + np.arange(len(lines))[:, None] * lines.shape[1])
    return found
