"""Checking that a tree which cuts on a date still holds after the dates that it has seen."""

import re
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.evaluation.folds import outcomes_on
from dtree_gui.core.evaluation.importance import feature_importance
from dtree_gui.core.evaluation.outcomes import Outcomes
from dtree_gui.core.learning.cost_complexity import collapse_alphas, prune_at
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.evaluation_plan import DEFAULT_SHARES, PlanKind
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.learning.setting_aside import latest_rows
from dtree_gui.core.table.feature import Kind
from dtree_gui.core.tree.tree import Stop, Tree

# Such dates describe a row. They do not say when it came, so new rows need not have later ones.
_NAMES_BIRTH_OR_EXPIRY = re.compile(
    r"(?i)birth|(?<![a-z])(?:dob|born)(?![a-z])|d\.o\.b|expir|valid[\W_]?(?:to|until)"
    r"|出生|生日|到期|有效期"
)


class Latest(NamedTuple):
    """How the latest rows were predicted by a tree built on the rest."""

    column: str
    since: str
    outcomes: Outcomes

    def falls_short_of(self, folds: Outcomes) -> bool:
        """Whether each figure is outside the other's range. A fifth of the rows varies widely."""
        late, usual = self.outcomes.criterion.estimate, folds.criterion.estimate
        if self.outcomes.criterion.measure is not folds.criterion.measure:
            late, usual = self.outcomes.performance.estimate, folds.performance.estimate
        return late.value < usual.low and late.high < usual.value


def on_latest_rows(
    tree: Tree, dataset: Dataset, validation: Dataset | None, progress: Progress
) -> Latest | None:
    """The latest fifth by the date that the tree relies on most.

    None if it cuts on no date, or if those rows all have one label and so can show nothing.
    """
    features = tree.schema.features
    dates = [
        index
        for index in tree.used_features
        if features[index].kind is Kind.DATE
        and features[index].scale.is_calendar
        and not _NAMES_BIRTH_OR_EXPIRY.search(features[index].name)
    ]
    if not dates:
        return None
    index = dates[int(feature_importance(tree)[dates].argmax())]
    date, times = features[index], dataset.columns[index]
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
    return Latest(date.name, date.text(times[is_late].min()), outcomes)
