"""The tests of whether groups differ. A table is groups x sums, with any axes before those."""

import math
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.tree.scores import TINY
from dtree_gui.core.tree.significance import LOG_ZERO

# From tables to the fields of a `SplitTest`, each with an entry per table.
Test = Callable[[Floats], tuple[Floats, Floats, Floats, Floats]]

_UNDERFLOW = 1e-300  # below it, the first term of a tail's continued fraction is within 0.2%
_NOISE = 1e-12  # of a sum of squares


def expected_counts(tables: Floats) -> Floats:
    """The rows of each group and class, if the class did not depend on the group."""
    groups, classes = tables.sum(axis=-1, keepdims=True), tables.sum(axis=-2, keepdims=True)
    expected: Floats = groups * classes / classes.sum(axis=-1, keepdims=True)
    return expected


def chi_square_test(tables: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """Pearson's χ² on the classes present, without Yates' correction."""
    from scipy import special  # slow to import

    expected = expected_counts(tables)
    statistic = (np.square(tables - expected) / np.maximum(expected, TINY)).sum(axis=(-2, -1))
    df = (tables.shape[-2] - 1.0) * ((expected[..., 0, :] > 0).sum(axis=-1) - 1)
    if (df <= 1).all():  # the same tail, far quicker, for the many pairs that merging tests
        p = special.erfc(np.sqrt(statistic / 2))
    else:
        p = special.chdtrc(np.maximum(df, 1), statistic)
    log_p = np.log(np.maximum(p, TINY))
    if (far := p < _UNDERFLOW).any():
        a, x = df[far] / 2, statistic[far] / 2
        log_p[far] = a * np.log(x) - x - special.gammaln(a) - np.log(x + 1 - a)
    return statistic, df, df * np.nan, log_p


def sums_of_squares(tables: Floats) -> tuple[Floats, Floats]:
    """The sums of squares between the groups and within them."""
    rows, totals, squares = tables[..., 0], tables[..., 1], tables[..., 2].sum(axis=-1)
    means, mean = totals / rows, (totals.sum(axis=-1) / rows.sum(axis=-1))[..., None]
    between = (rows * np.square(means - mean)).sum(axis=-1)
    within = squares - (totals * means).sum(axis=-1)
    return between * (between > _NOISE * squares), np.where(within > _NOISE * squares, within, 0)


def f_test(tables: Floats) -> tuple[Floats, Floats, Floats, Floats]:
    """One-way F. With spread between the groups and none within them, p is 0."""
    from scipy import special  # slow to import

    between, within = sums_of_squares(tables)
    df = np.full_like(between, tables.shape[-2] - 1)
    df_within = tables[..., 0].sum(axis=-1) - tables.shape[-2]
    with np.errstate(divide="ignore", invalid="ignore"):
        statistic = np.where(within > 0, between / df / (within / df_within), np.inf)
    statistic[between == 0] = 0
    p = special.fdtrc(np.maximum(df, 1), np.maximum(df_within, 1), statistic)
    log_p = np.where(np.isinf(statistic), LOG_ZERO, np.log(np.maximum(p, TINY)))
    if (far := (p < _UNDERFLOW) & (within > 0)).any():
        a, b, x = df_within[far] / 2, df[far] / 2, within[far] / (within + between)[far]
        lead = a * np.log(x) + b * np.log1p(-x) - np.log(a) - special.betaln(a, b)
        log_p[far] = lead - np.log1p(-x * (a + b) / (a + 1))
    return statistic, df, df_within, log_p


@lru_cache(maxsize=4096)
def possible_groupings(categories: int, groups: int, is_ordered: bool, has_missing: bool) -> int:
    """Bonferroni's multiplier: the ways to merge so many categories into so many groups."""
    if not is_ordered:  # Stirling's number of the second kind
        terms = (
            (-1) ** k * math.comb(groups, k) * (groups - k) ** categories for k in range(groups)
        )
        return int(sum(terms)) // math.factorial(groups)
    if has_missing:
        gaps = categories - 2
        return math.comb(gaps, groups - 2) + groups * math.comb(gaps, groups - 1)
    return math.comb(categories - 1, groups - 1)
