"""Each feature's best split in each node, and the rule that picks among them."""

from dataclasses import dataclass, field

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.tree.scores import TIE, first_best
from dtree_gui.core.tree.settings import Score, Settings
from dtree_gui.core.tree.split import Groups, SplitKind


@dataclass(eq=False)
class Candidates:
    """Arrays of features x nodes, which the searches fill in, each its own features."""

    gain: Floats  # the fall in impurity times the known share; -inf where no split is allowed
    intrinsic_value: Floats  # for gain ratio; shared-out missing rows count as one more branch
    split_bits: Floats  # log2 of the number of possible splits, where they are penalised
    separates: Bools  # some split exists, if perhaps too small to be allowed
    kind: Ints
    missing_branch: Ints
    lower_row: Ints  # the rows whose values lie either side of a threshold
    upper_row: Ints
    groups: list[tuple[Ints, Groups]] = field(default_factory=list)  # with each entry's feature

    @staticmethod
    def none(feature_count: int, node_count: int) -> "Candidates":
        """Empty candidates, for the searches to fill in."""
        shape = (feature_count, node_count)
        return Candidates(
            gain=np.full(shape, -np.inf),
            intrinsic_value=np.zeros(shape),
            split_bits=np.zeros(shape),
            separates=np.zeros(shape, dtype=bool),
            kind=np.full(shape, SplitKind.NONE, dtype=np.int8),
            missing_branch=np.full(shape, -1, dtype=np.int32),
            lower_row=np.zeros(shape, dtype=np.int32),
            upper_row=np.zeros(shape, dtype=np.int32),
        )


@dataclass(frozen=True, eq=False)
class Ranking:
    """How the candidates of each node compare."""

    penalty: Floats  # features x nodes, taken off the gain
    average_gain: Floats  # per node, after the penalty, of the features in the running
    score: Floats  # features x nodes; -inf for a feature that is out of the running
    winner: Ints  # per node, or -1


def rank(candidates: Candidates, node_rows: Floats, settings: Settings) -> Ranking:
    """Score the candidates by the settings. Of equals, the leftmost column wins."""
    penalty = candidates.split_bits * settings.impurity.mdl_factor / node_rows
    gain = candidates.gain - penalty
    # An amount's penalty only ranks the features: pruning decides which splits pay.
    needed = candidates.gain if settings.score is Score.SQUARED_ERROR else gain
    running = np.isfinite(gain) if settings.split_at_zero_gain else needed > TIE
    if settings.is_chaid:
        running = gain >= -np.log(settings.alpha) - TIE
    average = np.where(running, gain, 0).sum(axis=0) / np.maximum(running.sum(axis=0), 1)
    score = np.where(running, gain, -np.inf)
    if settings.score is Score.GAIN_RATIO:
        ratio = score / np.maximum(candidates.intrinsic_value, TIE)
        score = np.where(gain >= average - TIE, ratio, -np.inf)
    winner = first_best(score.T) if len(score) else 0
    return Ranking(penalty, average, score, np.where(running.any(axis=0), winner, -1))


def with_missing(split_bits: Floats, has_missing: Bools) -> Floats:
    """log2 of the number of splits: S, or 2S + 1 if missing values go either way or alone."""
    return np.logaddexp2(split_bits + 1, 0, out=np.maximum(split_bits, 0), where=has_missing)


def grouping_bits(value_counts: Ints, has_missing: Bools) -> Floats:
    """log2 of the ways to part so many values in two: 2^(V - 1) - 1, without overflow."""
    others = np.arange(value_counts.max(), dtype=np.float64)
    with np.errstate(divide="ignore"):
        return with_missing((others + np.log2(1 - 0.5**others))[value_counts - 1], has_missing)
