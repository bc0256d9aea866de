"""Scored rows, and all that may be asked of them whichever kind of label they have."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from enum import StrEnum
from functools import cached_property
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded, Floats, Ints
from dtree_gui.core.base.blocks import Chart, Grid, Headline
from dtree_gui.core.base.words import Phrase, translate, weight_text
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.table.categories import UNSEEN
from dtree_gui.core.tree.settings import Method, Settings
from dtree_gui.core.tree.tree import Tree

Z_95 = 1.959963984540054  # standard deviations either side that hold 95% of a normal curve


class Verdict(StrEnum):
    """How the tree stands against always guessing the commonest class, or the mean."""

    UNMEASURED = "unmeasured"
    ONE_CLASS = "one-class"
    NO_BETTER = "no-better-than-guessing"
    UNCLEAR = "not-clearly-better"
    BETTER = "better-than-guessing"


@dataclass(frozen=True)
class Estimate:
    """A figure, and the range that holds its true value with 95% confidence."""

    value: float
    low: float
    high: float

    def against(self, guessing: float) -> Verdict:
        """The verdict on this figure against the baseline's."""
        if self.value <= guessing:
            return Verdict.NO_BETTER
        return Verdict.BETTER if self.low > guessing else Verdict.UNCLEAR


class Measure(NamedTuple):
    """A way to grade predictions, on which 1 is perfect."""

    key: str  # for scripts
    name: Phrase  # as it stands within a sentence
    meaning: Phrase
    text: Callable[[float], str]
    tick_text: Callable[[float], str]
    overfitting_gap: float  # training this far above held-out rows, and outside their range

    @property
    def heading(self) -> str:
        return capitalised(str(self.name))

    def range_text(self, estimate: Estimate) -> str:
        """'78.5% to 83.6%'."""
        return range_text(self.text(estimate.low), self.text(estimate.high))


class Performance(ABC):
    """How well some rows were predicted."""

    rows: float

    @property
    @abstractmethod
    def estimate(self) -> Estimate:
        """The score and its interval, in the `measure` of the outcomes that it came from."""

    @property
    @abstractmethod
    def detail(self) -> str:
        """The score in plain terms: '5 of 7 right'."""


class Criterion(NamedTuple):
    """What a verdict goes by: a measure, the tree's figure in it, and what guessing gets."""

    measure: Measure
    estimate: Estimate
    detail: str
    guessing: float


@dataclass(frozen=True)
class Figure:
    """A named figure, ready to show."""

    name: str
    value: str
    details: tuple[str, ...]
    share: float  # how full its bar is
    estimate: Estimate | None = None  # only for rows that were held out

    @property
    def detail(self) -> str:
        return translate("Evaluation", "; ").join(self.details)


@dataclass(frozen=True, eq=False)
class Predictions:
    """Some labelled rows, and what a tree made of each."""

    table_rows: Ints
    actual: Encoded
    ends: Ints  # the node that answered each row
    predicted: Encoded
    rates: Floats  # of each row's leaf: its mean, or its probability of the focus or first class
    weights: Floats  # of all a row's cases together
    cases: Floats

    @staticmethod
    def of(rows: Dataset, tree: Tree, ends: Ints) -> "Predictions":
        cases = np.ones(len(rows)) if rows.cases is None else rows.cases
        weights = cases if rows.weights is None else cases * rows.weights
        values = tree.values
        rates = values.predicted_rates[ends]
        predicted = values.predictions[ends]
        return Predictions(rows.table_rows, rows.labels, ends, predicted, rates, weights, cases)

    @staticmethod
    def joined(parts: Sequence["Predictions"]) -> "Predictions":
        """The rows of all the parts, in table order."""
        names = [field.name for field in fields(Predictions)]
        columns = [np.concatenate([getattr(part, name) for part in parts]) for name in names]
        order = np.argsort(columns[0], kind="stable")
        return Predictions(*(column[order] for column in columns))


@dataclass(frozen=True, eq=False)
class Confusion:
    """Rows by actual and predicted class."""

    counts: Floats  # with a last row for classes that training never saw, if there are any
    names: Sequence[str]  # of the rows
    costs: Floats | None  # of one row in each cell, if a cost is set

    def cell_text(self, actual: int, predicted: int) -> str:
        """'12', or '12 (cost 60)'."""
        count = self.counts[actual, predicted]
        cost = 0 if self.costs is None else count * self.costs[actual, predicted]
        text = translate("Evaluation", "{count} (cost {cost})") if cost else "{count}"
        return text.format(count=weight_text(count), cost=weight_text(cost))

    def commonest_mistakes(self, most: int) -> list[tuple[int, int]]:
        """The fullest cells off the diagonal, as (actual, predicted)."""
        actual, predicted = np.nonzero(self.counts)
        counts = np.where(actual == predicted, 0, self.counts[actual, predicted])
        cells = np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]
        return list(zip(actual[cells].tolist(), predicted[cells].tolist(), strict=True))


class Diagnostic(NamedTuple):
    """A chart, and how to read it."""

    chart: Chart
    note: str
    figure: Headline | None = None  # that sums it up


class Outcomes(ABC):
    """Predictions graded against the truth. Each kind of label has its own figures and charts."""

    measure: Measure

    def __init__(self, tree: Tree, predictions: Predictions, distinct_share: float = 1) -> None:
        """`distinct_share` of the rows are not copies of others, which add nothing to a range."""
        self.tree, self.predictions, self.distinct_share = tree, predictions, distinct_share
        self.rows = float(predictions.cases.sum())
        self.weights = predictions.weights * (self.rows / predictions.weights.sum())
        self.effective_size = effective_size(self.weights, predictions.cases) * distinct_share

    @classmethod
    def ranking_measure(cls, settings: Settings) -> Measure:
        """What the sizes of a tree are compared by."""
        return cls.measure

    @staticmethod
    @abstractmethod
    def graded(merit: Floats, total: Floats) -> Floats:
        """A tree's merit, on rows whose sums are `total`, converted to the `ranking_measure`."""

    @property
    @abstractmethod
    def performance(self) -> Performance: ...

    @property
    @abstractmethod
    def baseline(self) -> Performance:
        """The performance of always making the same guess, on the same rows."""

    @property
    @abstractmethod
    def baseline_name(self) -> str:
        """'Always guessing “No”'."""

    @property
    def ranking(self) -> Estimate:
        """The score and its interval in the `ranking_measure`."""
        return self.performance.estimate

    def criterion_for(self, method: Method) -> Criterion:
        """What somebody who chose that method, and this tree's other settings, asks of a tree."""
        own, guessing = self.performance, self.baseline.estimate.value
        return Criterion(self.measure, own.estimate, own.detail, guessing)

    @cached_property
    def criterion(self) -> Criterion:
        return self.criterion_for(self.tree.settings.method)

    def beside(self, other: "Outcomes") -> tuple[Estimate, Estimate]:
        """Its figure and the other's: in the criterion if they share one, else in `measure`."""
        if self.criterion.measure is other.criterion.measure:
            return self.criterion.estimate, other.criterion.estimate
        return self.performance.estimate, other.performance.estimate

    @property
    def standing(self) -> Verdict:
        """The verdict, if the rows were held out."""
        return self.criterion.estimate.against(self.criterion.guessing)

    @property
    def tells_groups_apart(self) -> bool:
        """Whether, if the rows were held out, the leaves differ on them by more than chance."""
        return self.standing is Verdict.BETTER

    @property
    def scores(self) -> list[tuple[Measure, float]]:
        """The figures that are set beside the criterion when methods are compared."""
        return [(self.measure, self.performance.estimate.value)]

    @abstractmethod
    def in_brief(self) -> str:
        """A sentence that sets `performance` beside the baseline's."""

    def lead(self, new_rows: str) -> str:
        """The verdict's opening sentence, if the criterion is other than `performance`."""
        return ""

    @abstractmethod
    def score_text(self) -> str:
        """A sentence on how well a predicted file's own labels were met."""

    def criterion_figures(self) -> list[Figure]:
        """The figures that tell what the criterion means in practice."""
        return []

    @property
    def shows_baseline(self) -> bool:
        """Whether the tree tries to beat the baseline's `performance`."""
        return True

    def advice(self) -> str:
        """What to make of a verdict that the figures could seem to contradict."""
        return ""

    def outliers(self) -> str:
        """A warning if a few of the labels are far from all the others."""
        return ""

    def remarks(self) -> list[str]:
        """What the figures alone would not tell."""
        return []

    @property
    def wrong(self) -> Bools:
        """Which rows were predicted wrong. An amount never is: it is off by more or less."""
        return np.zeros(len(self.weights), dtype=bool)

    @property
    def confusion(self) -> Confusion | None:
        return None

    def cell_rows(self, actual: int, predicted: int) -> Ints:
        """The table's rows that one cell of the confusion matrix counts."""
        scored = self.predictions
        is_actual = scored.actual == (actual if actual < self.tree.schema.target.width else UNSEEN)
        return np.unique(scored.table_rows[is_actual & (scored.predicted == predicted)])

    @abstractmethod
    def table(self) -> Grid:
        """The table of detailed metrics."""

    @abstractmethod
    def table_tips(self) -> tuple[str, ...]:
        """What each of the table's columns holds."""

    @abstractmethod
    def diagnostic(self) -> Diagnostic | None: ...

    @abstractmethod
    def data(self) -> dict[str, object]:
        """The detailed metrics, for scripts. An undefined one is NaN."""


def effective_size(weights: Floats, cases: Floats) -> float:
    """Kish's effective size: how many rows of equal weight would tell as much as these."""
    return float(weights.sum() ** 2 / (weights**2 / cases).sum())


def mean_reach(variances: Floats, rows: Floats) -> Floats:
    """Half the width of a mean's 95% range, by Student's t. NaN with under two rows."""
    from scipy.special import stdtrit  # slow to import

    freedom = np.where(rows >= 2, rows - 1, np.nan)
    reach: Floats = stdtrit(freedom, 0.975) * np.sqrt(variances / freedom)
    return reach


def range_text(low: str, high: str) -> str:
    return translate("Evaluation", "{low} to {high}").format(low=low, high=high)


def share_tick(share: float) -> str:
    return f"{100 * share:.4g}%"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]
