"""The learning rules written plainly, a node at a time, to check the fast grower against."""

import math
from dataclasses import dataclass, field
from itertools import pairwise
from statistics import NormalDist, fmean

import numpy as np

from dtree_gui.core.base.numbers import midpoints, plain_thresholds
from dtree_gui.core.tree.settings import Score

TIE = 1e-9


@dataclass
class Node:
    counts: list
    test: tuple = None  # (feature, kind, threshold or groups, learnt missing branch)
    children: list = field(default_factory=list)


@dataclass
class Option:
    """One way to split: `parts` holds each branch's (row, weight) pairs."""

    kind: str
    detail: object
    parts: list
    missing_branch: int = None


def first_best(items, score):
    top = max(map(score, items))
    return next(item for item in items if score(item) >= top - TIE)


def entropy(weights):
    total = sum(weights)
    return -sum(w / total * math.log2(w / total) for w in weights if w > 0)


def gini(weights):
    total = sum(weights)
    return 1 - sum((w / total) ** 2 for w in weights) if total else 0


def size(rows):
    return sum(weight for _, weight in rows)


class Reference:
    def __init__(self, dataset, settings):
        self.settings = settings
        self.features = dataset.schema.features
        self.labels = dataset.labels.tolist()
        self.cells = [
            [None if gone else cell for cell, gone in zip(c.tolist(), f.is_missing(c), strict=True)]
            for f, c in zip(self.features, dataset.columns, strict=True)
        ]
        self.classes = range(len(dataset.schema.label.values))
        self.class_weights = [
            len(self.labels) / (len(self.classes) * self.labels.count(c))
            if settings.balance_classes
            else 1
            for c in self.classes
        ]
        self.amounts = settings.score is Score.SQUARED_ERROR
        self.impurity = gini if settings.score is Score.GINI else entropy

    def counts(self, rows):
        if self.amounts:
            return [size(rows)]
        counts = [0.0 for _ in self.classes]
        for row, weight in rows:
            counts[self.labels[row]] += weight
        return counts

    def weighted(self, rows):
        if self.amounts:
            return [size(rows)]
        return [n * w for n, w in zip(self.counts(rows), self.class_weights, strict=True)]

    def mean(self, rows):
        return fmean(self.labels[row] for row, _ in rows)

    def mass(self, rows):
        if self.amounts:
            return sum((self.labels[row] - self.mean(rows)) ** 2 for row, _ in rows)
        return sum(self.weighted(rows)) * self.impurity(self.weighted(rows))

    def grow(self, rows=None, depth=0, used=()):
        settings = self.settings
        if rows is None:
            rows = [(row, 1.0) for row in range(len(self.labels))]
        node = Node(self.counts(rows))
        if len({self.labels[row] for row, _ in rows}) < 2 or size(rows) <= 1 + TIE:
            return node
        if depth == settings.max_depth or size(rows) < settings.least_rows_to_split - TIE:
            return node
        found = [
            self.candidate(f, rows)
            for f, feature in enumerate(self.features)
            if not (settings.continuous_once and feature.is_numeric and f in used)
        ]
        needed = "fall" if self.amounts else "gain"
        found = [c for c in found if c and (settings.split_at_zero_gain or c[needed] > TIE)]
        if not found:
            return node
        if settings.score is Score.GAIN_RATIO:
            average = sum(c["gain"] for c in found) / len(found)
            found = [c for c in found if c["gain"] >= average - TIE]
            best = first_best(found, lambda c: c["gain"] / c["intrinsic"])
        else:
            best = first_best(found, lambda c: c["gain"])

        f, option = best["feature"], best["option"]
        node.test = (f, option.kind, option.detail, option.missing_branch)
        shared = [p for p in rows if self.cells[f][p[0]] is None and settings.share_missing]
        known = sum(map(size, option.parts))
        for part in option.parts:
            pieces = [(row, weight * size(part) / known) for row, weight in shared if part]
            below = used if option.kind == "KNOWN" else (*used, f)
            node.children.append(self.grow(part + pieces, depth + 1, below))
        return node

    def candidate(self, f, rows):
        settings, cells = self.settings, self.cells[f]
        known = [piece for piece in rows if cells[piece[0]] is not None]
        missing = [piece for piece in rows if cells[piece[0]] is None]
        placed = [] if settings.share_missing else missing
        values = sorted({cells[row] for row, _ in known})
        weight = self.mass(rows) if self.amounts else sum(self.weighted(rows))

        def gain(option):
            before = self.mass([piece for part in option.parts for piece in part])
            return (before - sum(map(self.mass, option.parts))) / weight

        if self.features[f].is_numeric:
            options = self.placings(self.thresholds(cells, known, values), known, placed)
            possible = len(values) - 1
        else:
            possible = 2 ** max(len(values) - 1, 0) - 1
            if settings.two_groups:
                options = self.placings(self.groupings(cells, known, values), known, placed)
                options = [self.first_value_first(option) for option in options]
            else:
                options = self.per_value(f, known, placed, gain)
        least, is_numeric = settings.least_rows - TIE, self.features[f].is_numeric
        if settings.sized_thresholds and is_numeric:
            least = max(least, min(0.1 * size(rows) / len(self.classes), 25) - TIE)
        options = [o for o in options if sum(bool(p) and size(p) >= least for p in o.parts) >= 2]
        if not options:
            return None
        option = first_best(options, gain)
        possible = 2 * possible + 1 if placed else possible
        penalised = settings.charge_splits or (settings.charge_thresholds and is_numeric)
        cost = 2 * math.log(possible) if self.amounts else math.log2(possible)
        penalty = cost / size(rows) if penalised else 0
        parts = [*option.parts, missing if settings.share_missing else []]
        return {
            "feature": f,
            "option": option,
            "fall": gain(option),
            "gain": gain(option) - penalty,
            "intrinsic": entropy([sum(self.weighted(part)) for part in parts]),
        }

    def thresholds(self, cells, known, values):
        for lower, upper in pairwise(values):
            left = [piece for piece in known if cells[piece[0]] <= lower]
            right = [piece for piece in known if cells[piece[0]] > lower]
            gap = np.array([[lower], [upper]], dtype=float)
            threshold = midpoints(*gap)[0]
            if self.settings.plain_thresholds:
                whole = all(cell is None or cell.is_integer() for cell in cells)
                threshold = plain_thresholds(*gap, whole)[0]
            yield Option("THRESHOLD", threshold, [left, right])

    def groupings(self, cells, known, values):
        def rows_of(chosen):
            return [piece for piece in known if cells[piece[0]] in chosen]

        def share(value, c):
            weighted = self.weighted(rows_of([value]))
            return round(weighted[c] / sum(weighted), 9)

        if len(values) <= 8:
            rights = [
                [value for bit, value in enumerate(values[1:]) if number >> bit & 1]
                for number in range(1, 2 ** max(len(values) - 1, 0))
            ]
        else:
            orders = [sorted(values, key=lambda value: share(value, c)) for c in self.classes]
            if self.amounts:
                orders = [sorted(values, key=lambda value: round(self.mean(rows_of([value])), 9))]
            rights = [order[cut:] for order in orders for cut in range(1, len(values))]
        for right in rights:
            groups = tuple(v for v in values if v not in right), tuple(sorted(right))
            yield Option("GROUPS", groups, [rows_of(group) for group in groups])

    def placings(self, options, known, placed):
        if not placed:
            return list(options)
        both_ways = []
        for option in options:
            left, right = option.parts
            both_ways.append(Option(option.kind, option.detail, [left, right + placed], 1))
            both_ways.append(Option(option.kind, option.detail, [left + placed, right], 0))
        return [*both_ways, Option("KNOWN", None, [known, placed], 1)]

    def first_value_first(self, option):
        if option.kind != "GROUPS" or option.detail[0] < option.detail[1]:
            return option
        side = None if option.missing_branch is None else 1 - option.missing_branch
        return Option("GROUPS", option.detail[::-1], option.parts[::-1], side)

    def per_value(self, f, known, placed, gain):
        branches = range(len(self.features[f].values))
        parts = [[piece for piece in known if self.cells[f][piece[0]] == v] for v in branches]
        if not placed or not known:
            return [Option("PER_VALUE", None, parts)]
        options = [
            Option("PER_VALUE", None, [*parts[:v], parts[v] + placed, *parts[v + 1 :]], v)
            for v in branches
            if parts[v]
        ]
        return [first_best(options, gain)]


def upper_errors(rows, errors, confidence):
    if rows == 0:
        return 0
    if errors < 1:
        none = rows * (1 - confidence ** (1 / rows))
        return none + errors * (upper_errors(rows, 1, confidence) - none)
    if errors + 0.5 >= rows:
        return max(rows, errors)
    z, rate = NormalDist().inv_cdf(1 - confidence), (errors + 0.5) / rows
    spread = z * math.sqrt(rate / rows - rate**2 / rows + z**2 / (4 * rows**2))
    return rows * (rate + z**2 / (2 * rows) + spread) / (1 + z**2 / rows)


def prune_by_errors(node, confidence):
    """Prunes in place and gives the bound on what is left."""
    rows = sum(node.counts)
    as_leaf = upper_errors(rows, rows - max(node.counts), confidence)
    as_subtree = sum(prune_by_errors(child, confidence) for child in node.children)
    if node.children and as_leaf > as_subtree + 0.1 + TIE:
        return as_subtree
    node.test, node.children = None, []
    return as_leaf


def prune_by_cost(node, alpha, impurity, total):
    """Prunes in place to the smallest tree of least impurity + alpha x leaves, and gives that."""
    as_leaf = sum(node.counts) * impurity(node.counts) / total + alpha
    as_subtree = sum(prune_by_cost(child, alpha, impurity, total) for child in node.children)
    if node.children and as_leaf > as_subtree + 1e-13:
        return as_subtree
    node.test, node.children = None, []
    return as_leaf


def outline(node):
    """Each node's test and counts, parents first."""
    yield node.test, node.counts
    for child in node.children:
        yield from outline(child)
