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

_NAMES_BIRTH = re.compile(r"(?i)birth|(?<![a-z])(?:dob|born)(?![a-z])|d\.o\.b|出生|生日")


class Latest(NamedTuple):
    """How the latest rows were predicted by a tree built on the rest."""

    column: str
    since: str
    outcomes: Outcomes


def on_latest_rows(
    tree: Tree, dataset: Dataset, validation: Dataset | None, progress: Progress
) -> Latest | None:
    """The latest fifth by the date that the tree relies on most; None if it cuts on no date."""
    features = tree.schema.features
    dates = [
        index
        for index in tree.used_features
        if features[index].kind is Kind.DATE
        and features[index].scale.is_calendar
        and not _NAMES_BIRTH.search(features[index].name)
    ]
    if not dates:
        return None
    index = dates[int(feature_importance(tree)[dates].argmax())]
    date, times = features[index], dataset.columns[index]
    is_late = latest_rows(times, dataset.cases, DEFAULT_SHARES[PlanKind.LATEST])
    if not is_late.any():
        return None
    earlier, later = (dataset.take(np.flatnonzero(rows)) for rows in (~is_late, is_late))
    alike = learn(earlier, tree.settings, validation, part(progress, 0, 0.9))
    if tree.chosen_alpha is not None:
        alike = prune_at(alike, collapse_alphas(alike), tree.chosen_alpha, Stop.CHOSEN_SIZE)
    if tree.focus:
        alike = alike.focused(tree.focus.name, tree.focus.cost)
    outcomes = outcomes_on(alike, later, part(progress, 0.9, 1))
    return Latest(date.name, date.text(times[is_late].min()), outcomes)
