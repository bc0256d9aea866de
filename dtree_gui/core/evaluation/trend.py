"""Checking that a tree which cuts on time still holds after the dates that it has seen."""

import re
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Encoded, Floats
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.evaluation.folds import outcomes_on
from dtree_gui.core.evaluation.importance import feature_importance
from dtree_gui.core.evaluation.outcomes import Outcomes
from dtree_gui.core.learning.cost_complexity import collapse_alphas, prune_at
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.evaluation_plan import DEFAULT_SHARES, PlanKind
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.setting_aside import latest_rows
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.formula import Operation
from dtree_gui.core.tree.tree import Stop, Tree

# Such dates describe a row. They do not say when it came, so new rows need not have later ones.
_NAMES_BIRTH_OR_EXPIRY = re.compile(
    r"(?i)birth|(?<![a-z])(?:dob|born)(?![a-z])|d\.o\.b|expir|valid[\W_]?(?:to|until)"
    r"|出生|生日|到期|有效期"
)
# The whole name must say when the row came: "years", "year built" and "days to ship" do not.
_NAMES_A_PERIOD = re.compile(
    r"(?i)(?:fiscal|financial|calendar|academic|school|sales?|order|survey|report|会计|统计)?[\W_]?"
    r"(?:(?P<year>year|yr|fy|年份?|年度|财年)"
    r"|(?:period|date|期数?|期间|日期|(?:year|yyyy)[\W_]?(?:month|mm)|年月)"
    r"|(?P<day>day|天|日)|(?P<week>week|周次?)|(?P<month>month|月份?)|(?P<quarter>quarter|季度))"
    r"[\W_]?(?:no\.?|num|number|index|id|sold|序号)?"
)
# Numbers up to these come round again, as seasons do, or are years of school.
_CYCLES = {"day": 31, "week": 53, "month": 12, "quarter": 4, "year": 13}
_MIN_PERIODS = 3  # two to learn a change from, and one to test it on


class Latest(NamedTuple):
    """How the latest rows were predicted by a tree built on the rest."""

    column: str
    since: str
    outcomes: Outcomes

    def falls_short_of(self, folds: Outcomes) -> bool:
        """Whether each figure is outside the other's range. A fifth of the rows varies widely."""
        late, usual = self.outcomes.beside(folds)
        return late.value < usual.low and late.high < usual.value


def on_latest_rows(
    tree: Tree, dataset: Dataset, validation: Dataset | None, progress: Progress
) -> Latest | None:
    """The latest fifth by the date, year or period that the tree relies on most.

    None if it cuts on none, or if those rows all have one label and so can show nothing.
    """
    features = tree.schema.features
    found = ((at, _times(features[at], dataset.columns[at])) for at in tree.used_features)
    if not (dates := {at: times for at, times in found if times is not None}):
        return None
    index = max(dates, key=feature_importance(tree).__getitem__)
    date, times = features[index], dates[index]
    is_late = latest_rows(times, dataset.cases, DEFAULT_SHARES[PlanKind.LATEST])
    if len(np.unique(dataset.labels[is_late])) < 2:
        return None
    earlier, later = (dataset.take(np.flatnonzero(rows)) for rows in (~is_late, is_late))
    alike = learn(earlier, tree.settings, validation, part(progress, 0, 0.9))
    if tree.chosen_alpha is not None:
        alike = prune_at(alike, collapse_alphas(alike), tree.chosen_alpha, Stop.CHOSEN_SIZE)
    if tree.focus:
        alike = alike.focused(tree.focus.name, tree.focus.cost)
    outcomes = outcomes_on(alike, later, part(progress, 0.9, 1))
    first = later.columns[index][times[is_late].argmin()]
    return Latest(date.name, date.text(first), outcomes)


def _times(feature: Feature, cells: Encoded) -> Floats | None:
    """When each row came, if the feature tells that."""
    if any(_NAMES_BIRTH_OR_EXPIRY.search(each.name) for each in (feature, *feature.inputs)):
        return None
    if feature.kind is Kind.DATE:
        return cells if feature.scale.is_calendar else None
    named = _NAMES_A_PERIOD.fullmatch(feature.name)
    if not (feature.formula.operation is Operation.YEAR if feature.formula else named):
        return None
    if feature.values:  # a few years are often taken as categories
        numbers = [float(value) if value.isdecimal() else np.nan for value in feature.values]
        cells = np.array([*numbers, np.nan])[
            np.where(feature.is_seen(cells), cells, -1).astype(int)
        ]
    if len(np.unique(known := cells[~np.isnan(cells)])) < _MIN_PERIODS:
        return None
    cycle = _CYCLES.get(named.lastgroup or "", 0) if named else 0
    return cells if known.max() > cycle else None
