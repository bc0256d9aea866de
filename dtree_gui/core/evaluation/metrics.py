"""Measures of a set of predictions against the true classes."""

import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints

Z_95 = 1.959963984540054  # standard deviations either side that hold 95% of a normal curve


@dataclass(frozen=True)
class Estimate:
    """A share, and the range that holds its true value with 95% confidence."""

    value: float
    low: float
    high: float


@dataclass(frozen=True)
class Tally:
    """How many of some rows were predicted right."""

    right: int
    rows: int

    @property
    def accuracy(self) -> float:
        return self.right / self.rows

    @property
    def estimate(self) -> Estimate:
        """The accuracy with Wilson's interval, which stays sensible at 0%, 100% and few rows."""
        padded = self.rows + Z_95**2
        centre = (self.right + Z_95**2 / 2) / padded
        reach = Z_95 * math.sqrt(self.right * (1 - self.accuracy) + Z_95**2 / 4) / padded
        return Estimate(self.accuracy, max(centre - reach, 0.0), min(centre + reach, 1.0))


@dataclass(frozen=True, eq=False)
class ClassScores:
    """An entry per class. A score is NaN where it would divide by no rows."""

    rows: Ints
    precision: Floats
    recall: Floats
    f1: Floats


@dataclass(frozen=True, eq=False)
class Roc:
    """The true and false positive rates as the probability asked of `positive` falls."""

    positive: int
    false_positive_rate: Floats
    true_positive_rate: Floats
    fewer_rows: int  # of whichever class has fewer

    @property
    def auc(self) -> float:
        """The area under the curve."""
        heights = (self.true_positive_rate[1:] + self.true_positive_rate[:-1]) / 2
        return float(np.diff(self.false_positive_rate) @ heights)

    @property
    def beats_chance(self) -> bool:
        """Whether the area is clearly over a half, even at its largest possible variance."""
        return self.auc - Z_95 * math.sqrt(self.auc * (1 - self.auc) / self.fewer_rows) > 0.5


@dataclass(frozen=True, eq=False)
class Outcomes:
    """The rows that were scored, and what became of each."""

    table_rows: Ints
    actual: Ints  # `class_count` stands for any class that training never saw
    predicted: Ints
    confusion: Ints  # actual x predicted, with a last row for unseen classes if there are any
    roc: Roc | None  # for two classes, where both are among the rows

    @cached_property
    def tally(self) -> Tally:
        return Tally(int(np.trace(self.confusion)), len(self.actual))

    @property
    def class_count(self) -> int:
        return int(self.confusion.shape[1])

    @property
    def unseen_rows(self) -> int:
        """How many rows have a class that training never saw."""
        return int(self.confusion[self.class_count :].sum())

    @cached_property
    def class_scores(self) -> ClassScores:
        right = np.diagonal(self.confusion)
        rows = self.confusion[: self.class_count].sum(axis=1)
        predictions = self.confusion.sum(axis=0)
        with np.errstate(invalid="ignore"):
            return ClassScores(
                rows, right / predictions, right / rows, 2 * right / (rows + predictions)
            )

    @property
    def classes_met(self) -> int:
        """How many classes the rows have between them, unseen ones counting as one."""
        return int(np.count_nonzero(self.confusion.sum(axis=1)))

    @cached_property
    def balanced_accuracy(self) -> Estimate:
        """The mean recall of the classes met, with an interval after Agresti and Coull."""
        rows = self.confusion.sum(axis=1)
        right = np.append(np.diagonal(self.confusion), 0)[: len(rows)][rows > 0]
        rows = rows[rows > 0]
        padding = Z_95**2 / len(rows)
        recall = (right + padding / 2) / (rows + padding)
        reach = Z_95 * math.sqrt((recall * (1 - recall) / (rows + padding)).sum()) / len(rows)
        value = float((right / rows).mean())
        return Estimate(value, max(value - reach, 0.0), min(value + reach, 1.0))

    def commonest_mistakes(self, most: int) -> list[tuple[int, int]]:
        """The fullest cells off the diagonal, as (actual, predicted)."""
        actual, predicted = np.nonzero(self.confusion)
        counts = np.where(actual == predicted, 0, self.confusion[actual, predicted])
        cells = np.argsort(-counts, kind="stable")[: min(most, np.count_nonzero(counts))]
        return list(zip(actual[cells].tolist(), predicted[cells].tolist(), strict=True))

    def cell_rows(self, actual: int, predicted: int) -> Ints:
        """The table's rows that one cell of the confusion matrix counts."""
        rows: Ints = self.table_rows[(self.actual == actual) & (self.predicted == predicted)]
        return rows


def confusion_matrix(actual: Ints, predicted: Ints, class_count: int) -> Ints:
    """Rows counted by actual and predicted class."""
    height = max(class_count, int(actual.max()) + 1)
    cells = actual.astype(np.intp) * class_count + predicted
    return np.bincount(cells, minlength=height * class_count).reshape(height, class_count)


def roc_curve(actual: Ints, positive: int, probability: Floats) -> Roc | None:
    """The curve of a two-class prediction, from each row's probability of being `positive`."""
    levels, level_of_row = np.unique(-probability, return_inverse=True)
    false, true = (
        np.append(0, np.bincount(level_of_row[actual == label], minlength=len(levels)).cumsum())
        for label in (1 - positive, positive)
    )
    if false[-1] == 0 or true[-1] == 0:
        return None
    return Roc(positive, false / false[-1], true / true[-1], int(min(false[-1], true[-1])))


def score_predictions(
    table_rows: Ints, labels: Ints, predicted: Ints, first_class_share: Floats, totals: Floats
) -> Outcomes:
    """Score predictions of `labels`. `totals` is the training rows of each class."""
    class_count = len(totals)
    actual = np.where(labels < 0, class_count, labels)
    roc = None
    if class_count == 2:
        rarer = 0 if totals[0] <= totals[1] else 1
        roc = roc_curve(actual, rarer, 1 - first_class_share if rarer else first_class_share)
    confusion = confusion_matrix(actual, predicted, class_count)
    return Outcomes(table_rows, actual, predicted, confusion, roc)
