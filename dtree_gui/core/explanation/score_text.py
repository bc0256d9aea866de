"""Printing scores, weights and lists of names."""

from collections.abc import Sequence

import numpy as np

from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.tree.scores import TIE

DECIMALS = 3
MOST_NAMES = 8
MOST_DECIMALS = 9


def decimals_for(score: float, decimals: int = DECIMALS) -> int:
    """Three, as the books print; more where those would pass a small score off as 0."""
    if TIE < abs(score) < 10**-decimals:
        return min(1 - int(np.floor(np.log10(abs(score)))), MOST_DECIMALS)
    return decimals


def score_text(score: float, decimals: int = DECIMALS) -> str:
    """A score to at least so many decimals."""
    shown = score if abs(score) > TIE else 0.0
    return f"{shown:.{decimals_for(score, decimals)}f}".replace("-", "−")


def short_score_text(score: float) -> str:
    """A score that fits a narrow column."""
    if TIE < score < 0.0005:
        return "<0.001"
    return f"{score if abs(score) > TIE else 0:.3f}".replace("-", "−")


def told_apart(one: float, other: float, decimals: int = DECIMALS) -> tuple[str, str]:
    """Two figures that were compared, with enough decimals to show a difference if there is one."""
    while True:
        texts = score_text(one, decimals), score_text(other, decimals)
        if texts[0] != texts[1] or abs(one - other) <= TIE or decimals >= MOST_DECIMALS:
            return texts
        decimals += 1


def amount_text(weight: float) -> str:
    """A weight as it enters a formula: 17, 7.933, or 0.0556 with its three digits."""
    zeros = max(-int(np.floor(np.log10(weight))) - 1, 0) if weight > TIE else 0
    return score_text(weight, DECIMALS + zeros).rstrip("0").rstrip(".")


def listed(names: Sequence[str], total: int | None = None) -> str:
    """The names with commas between. The end of a long list, of `total` in all, is only counted."""
    text = list_text(names[:MOST_NAMES])
    left_out = (total or len(names)) - MOST_NAMES
    if left_out <= 0:
        return text
    return translate("Explanation", "{names} and {count:,} more").format(names=text, count=left_out)
