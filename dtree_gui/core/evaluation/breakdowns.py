"""The rows that grew a tree, by one column: its best condition, its chart, and its totals."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Floats, Ints
from dtree_gui.core.base.blocks import TRAINING_TINT, Axis, Chart, Mark, Series
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import quoted_list, translate, weight_text
from dtree_gui.core.evaluation.outcomes import Predictions, share_tick
from dtree_gui.core.evaluation.segment_statistics import Segment, SegmentStatistic
from dtree_gui.core.evaluation.segments import LARGE_ROWS, LARGE_SHARE
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.categories import MISSING
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.conditions import Condition, branch_conditions, branch_text
from dtree_gui.core.tree.routing import cell_matrix, route
from dtree_gui.core.tree.tree import ROOT

_MAX_BARS = 8  # and one for missing values
_MAX_SPLITS_TRIED = 32  # from the root down


@dataclass(frozen=True)
class Breakdown:
    """The columns, if any, that the user wants totalled by group and charted."""

    total: str = ""
    chart_by: str = ""

    def within(self, fit: Fit) -> "Breakdown":
        """Only the columns that can serve this tree."""
        return Breakdown(
            self.total if self.total in amount_columns(fit) else "",
            self.chart_by if self.chart_by in chart_columns(fit) else "",
        )


class Totals(NamedTuple):
    """An amount summed over the rows at each node id, of which only leaves hold any."""

    feature: Feature
    of_all: Floats
    of_focus: Floats | None


def amount_columns(fit: Fit) -> list[str]:
    """The columns that can be totalled, ignored ones too."""
    return [name for name, is_amount in _columns(fit).items() if is_amount]


def chart_columns(fit: Fit) -> list[str]:
    """The columns that the rate or mean can be charted by. Without a focus there is no rate."""
    label = fit.tree.schema.label
    has_level = label.is_numeric or fit.tree.focus
    return [name for name in _columns(fit) if has_level and name != label.name]


def totals(fit: Fit, statistic: SegmentStatistic, name: str) -> Totals:
    """The sum of a column in each leaf. Counts multiply it, and weights do not."""
    refusal = translate("Findings", "“{name}” cannot be totalled. These columns can: {names}.")
    feature, cells = _column(fit, name, amount_columns(fit), refusal)
    tree, rows = fit.tree, _scored(fit, at_leaves=True)
    amounts = np.nan_to_num(cells) * rows.cases
    of_all, of_focus = (
        np.bincount(rows.ends, each, tree.id_count).astype(np.float64)
        for each in (amounts, amounts * statistic.readings(rows))
    )
    return Totals(feature, of_all, of_focus if tree.focus else None)


def column_chart(fit: Fit, statistic: SegmentStatistic, name: str) -> Chart:
    """A bar for the rate or mean at each of a column's values, or in each of its bands."""
    refusal = translate("Findings", "There is no chart by “{name}”. There is by: {names}.")
    if not statistic.is_ranked:
        refusal = translate("Findings", "A chart by “{name}” needs a focus class.")
    feature, cells = _column(fit, name, chart_columns(fit), refusal)
    names, bands = _bands(feature, cells)
    groups = list(_groups(_scored(fit), statistic, bands))
    if not feature.is_numeric:
        groups.sort(key=lambda group: -group.level)
    labels = [f"{names[group.node]} ({weight_text(group.rows)})" for group in groups]
    title = translate("Findings", "{figure} by {name}").format(figure=statistic.heading, name=name)
    rows = translate("Findings", "{name} (rows)").format(name=name)
    return bar_chart(statistic, title, rows, labels, np.array([group.level for group in groups]))


def bar_chart(
    statistic: SegmentStatistic, title: str, axis: str, labels: list[str], levels: Floats
) -> Chart:
    """A lying bar for each level, from the top down, against the level of all the rows."""
    places, ends = np.arange(len(labels), dtype=np.float64), (-0.5, len(labels) - 0.5)
    span, usual = (min(levels.min() * 1.04, 0), max(levels.max() * 1.04, 0)), statistic.levels[ROOT]
    training = translate("Findings", "Training rows")
    return Chart(
        title,
        Axis(statistic.meaning, share_tick if statistic.is_share else statistic.text, span),
        Axis(axis, lambda place: labels[-1 - round(place)], ends, places.tolist()),
        [
            Series(statistic.everyone, np.full(2, usual), np.array(ends), Mark.GUIDE),
            Series(training, levels[::-1], places, Mark.BARS, TRAINING_TINT),
        ],
    )


def best_condition(fit: Fit, statistic: SegmentStatistic) -> tuple[Condition, Segment] | None:
    """The branch whose condition alone, asked of all the rows, gives the surest high group.

    A tree can scatter such a group over several branches, so that no node shows it.
    """
    if fit.grown_on is None:
        return None
    tree, rows, found = fit.tree, _scored(fit), []
    min_rows = max(LARGE_ROWS, LARGE_SHARE * tree.rows[ROOT])
    for node in tree.splits[:_MAX_SPLITS_TRIED].tolist():
        cells = cell_matrix([fit.grown_on.columns[tree.nodes.feature[node]]])[0]
        branch = tree.packed_splits.branches(np.full(len(cells), node), cells)
        branch = np.where(branch == MISSING, tree.nodes.missing_branch[node], branch)
        conditions = branch_conditions(tree, node)
        found += [
            (conditions[group.node], group)
            for group in _groups(rows, statistic, branch)
            if group.rows >= min_rows and group.low > statistic.levels[ROOT]
        ]
    return max(found, key=lambda each: each[1].low, default=None)


def _columns(fit: Fit) -> dict[str, bool]:
    """Each column that is at hand, and whether it holds amounts."""
    if fit.grown_on is None:
        return {}
    columns = fit.recipe.table.columns if fit.recipe else ()
    known = {each.name: each.inferred_type is ColumnType.CONTINUOUS for each in columns}
    return known | {each.name: each.kind is Kind.CONTINUOUS for each in fit.tree.schema.columns}


def _column(fit: Fit, name: str, allowed: list[str], refusal: str) -> tuple[Feature, Encoded]:
    """A column's cells in the rows that grew the tree."""
    if (rows := fit.grown_on) is None:
        message = translate("Findings", "Totals and charts need the table, which a model lacks.")
        raise InputError(message)
    if name not in allowed:
        raise InputError(refusal.format(name=name, names=quoted_list(allowed, 12) or "–"))
    for feature, cells in zip(rows.schema.columns, (*rows.columns, rows.labels), strict=True):
        if feature.name == name:
            return feature, cells
    assert fit.recipe is not None
    column = fit.recipe.table.column(name)
    feature = Feature(name, Kind.CONTINUOUS, column.rules, notation=column.notation)
    if name not in amount_columns(fit):
        feature = Feature(name, Kind.DISCRETE, column.rules, column.categories(column.rules).values)
    return feature, feature.encode(column)[rows.table_rows]


def _scored(fit: Fit, at_leaves: bool = False) -> Predictions:
    """The rows that grew the tree, at their leaves or all at the root."""
    rows = fit.grown_on
    assert rows is not None
    ends = route(fit.tree, rows.columns, len(rows)).leaf if at_leaves else np.full(len(rows), ROOT)
    return Predictions.of(rows, fit.tree, ends)


def _groups(rows: Predictions, statistic: SegmentStatistic, places: Ints) -> Iterator[Segment]:
    """The figures of the rows at each place, which stands as its `node`. Under 0 is no place."""
    places = np.maximum(places, -1) + 1
    # From the overall level, so that small differences between large numbers survive.
    usual = 0 if statistic.is_share else statistic.levels[ROOT]
    weights, offsets = rows.weights, statistic.readings(rows) - usual
    terms = rows.cases, weights, weights**2 / rows.cases, weights * offsets, weights * offsets**2
    sums = np.array([np.bincount(places, term)[1:] for term in terms])
    held = np.flatnonzero(sums[0])
    cases, weight, squares, first, second = sums[:, held]
    levels, variances = usual + first / weight, (second / weight - (first / weight) ** 2).clip(0)
    ranges = statistic.ranges(levels, variances, weight**2 / squares)
    return map(Segment, *(each.tolist() for each in (held, cases, levels, *ranges)))


def _bands(feature: Feature, cells: Encoded) -> tuple[list[str], Ints]:
    """A few named bands of a column, the last for missing values, and each row's band."""
    is_known = feature.is_seen(cells)
    values, counts = np.unique(cells[is_known], return_counts=True)
    if len(values) <= _MAX_BARS:
        names, bands = list(map(feature.text, values.tolist())), np.searchsorted(values, cells)
    elif feature.is_numeric:
        shares = np.arange(1, _MAX_BARS) / _MAX_BARS
        cuts = np.unique(np.quantile(cells[is_known], shares, method="lower").clip(max=values[-2]))
        ends = zip([-math.inf, *cuts], [*cuts, math.inf], strict=True)
        names = [branch_text(feature, Condition(0, *each), 2) for each in ends]
        bands = np.searchsorted(cuts, cells)
    else:
        commonest = values[np.argsort(-counts, kind="stable")[: _MAX_BARS - 1]]
        names = [*map(feature.text, commonest), translate("Conditions", "other known values")]
        band_of_value = np.full(len(feature.values), len(commonest))
        band_of_value[commonest] = np.arange(len(commonest))
        bands = band_of_value[cells.clip(0)]
    return [*names, translate("Conditions", "missing")], np.where(is_known, bands, len(names))
