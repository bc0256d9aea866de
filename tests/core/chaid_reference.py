"""CHAID written plainly, a row at a time and with SciPy's own tests, to check the real one."""

import math
from itertools import combinations

import numpy as np
from scipy import stats

from dtree_gui.core.table.feature import Kind

MISSING = math.inf  # a category that sorts last


def categories_of(feature, cells):
    """Each row's category: its code, its rank, or the largest value of its bin."""
    known = ~feature.is_missing(cells)
    found = np.where(known, cells, MISSING)
    if feature.kind is Kind.CONTINUOUS and known.any():
        values = cells[known]
        bins = (20 * stats.rankdata(values)).astype(int) // (2 * (len(values) + 1))
        found[known] = [values[bins == each].max() for each in bins]
    return found


def p_of(samples, amount):
    if len(samples) < 2:
        return 1.0
    if not amount:
        table = [[np.sum(s == k) for k in np.unique(np.concatenate(samples))] for s in samples]
        return stats.chi2_contingency(table, correction=False).pvalue
    if all(np.ptp(each) == 0 for each in samples):
        return float(np.ptp(np.concatenate(samples)) == 0)
    return stats.f_oneway(*samples).pvalue


def stirling(n, k):
    return int(n == k) if min(n, k) == 0 else k * stirling(n - 1, k) + stirling(n - 1, k - 1)


def grouped(cells, labels, ordered, amount, settings):
    """The groups of one column's categories, and their adjusted p."""
    groups = [[each] for each in np.unique(cells)]
    count, floats = len(groups), ordered and MISSING in cells

    def p(some):
        return p_of([labels[np.isin(cells, each)] for each in some], amount)

    def pairs():
        every = combinations(range(len(groups)), 2)
        return [(i, j) for i, j in every if not ordered or j == i + 1 or groups[j] == [MISSING]]

    def most_alike(some):
        ps = [p([groups[i], groups[j]]) for i, j in some]
        return next(
            (pair, x) for pair, x in zip(some, ps, strict=True) if x >= max(ps) * 0.999999999
        )

    def merged(i, j):
        return [each + groups[j] if k == i else each for k, each in enumerate(groups) if k != j]

    alone = [groups.pop()] if floats else []
    while len(groups) > 2 and (best := most_alike(pairs()))[1] > settings.alpha:
        groups = merged(*best[0])
    groups += alone
    if floats and count > 1:
        last = len(groups) - 1
        joined = merged(*most_alike([(i, last) for i in range(last)])[0])
        groups = joined if p(joined) <= p(groups) * 1.000000001 else groups
    while len(groups) > 1:
        small = [np.isin(cells, each).sum() < settings.least_rows for each in groups]
        if not any(small):
            break
        groups = merged(*most_alike([(i, j) for i, j in pairs() if small[i] or small[j]])[0])
    if (r := len(groups)) < 2:
        return groups, math.inf
    ways = math.comb(count - 1, r - 1) if ordered else stirling(count, r)
    if floats:
        ways = math.comb(count - 2, r - 2) + r * math.comb(count - 2, r - 1)
    return groups, min(1, ways * p(groups))


def reference_tree(dataset, settings):
    """A leaf is its number of rows, and a split is (feature, adjusted p, branches)."""
    features, amount = dataset.schema.features, dataset.schema.label.is_numeric
    columns = list(map(categories_of, features, dataset.columns))

    def node(rows, depth):
        labels = dataset.labels[rows]
        if depth == settings.max_depth or len(rows) < settings.least_rows_to_split:
            return len(rows)
        found = [
            grouped(cells[rows], labels, feature.is_numeric, amount, settings)
            for feature, cells in zip(features, columns, strict=True)
        ]
        least = min(p for _, p in found)
        if least > settings.alpha:
            return len(rows)
        at = next(k for k, (_, p) in enumerate(found) if p <= least * 1.000000001)
        parts = [rows[np.isin(columns[at][rows], group)] for group in found[at][0]]
        return at, least, [node(part, depth + 1) for part in parts]

    return node(np.arange(len(dataset)), 0)
