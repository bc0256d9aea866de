"""How well amounts were predicted."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.blocks import Axis, Chart, Grid, Mark, Series
from dtree_gui.core.base.words import percent, phrase, rows_text, translate
from dtree_gui.core.evaluation.outcomes import (
    Criterion,
    Diagnostic,
    Estimate,
    Measure,
    Outcomes,
    Performance,
    mean_reach,
)
from dtree_gui.core.tree.scores import TINY, squared_error
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.tree import ROOT

_DOTS_ACROSS = 120
_MAX_DOTS = 2_000
_MIN_ROWS_FOR_AN_OUTLIER = 20
_TIMES_THE_REST = 5  # how much farther from the median an outlier is than any ordinary row


def _r2_text(r2: float) -> str:
    if math.isnan(r2):
        return "–"
    if 0.9995 <= r2 < 1:
        return ">0.999"
    return f"{round(r2, 3) + 0.0:{'.3f' if r2 > -100 else '.3g'}}".replace("-", "−")


R2 = Measure(
    "r2",
    phrase("Evaluation", "R²"),
    phrase(
        "Evaluation",
        "The share of the label's variation that the tree explains: 1 is perfect, and 0 is what "
        "guessing the mean gets.",
    ),
    _r2_text,
    "{:.3g}".format,
    overfitting_gap=0.1,
)


@dataclass(frozen=True)
class Errors(Performance):
    """How far some predictions were from the truth."""

    rows: float
    r2: Estimate  # NaN if the rows all have one amount
    mae: float
    rmse: float
    brief: Callable[[float], str]

    @property
    def estimate(self) -> Estimate:
        return self.r2

    @property
    def detail(self) -> str:
        return translate("Evaluation", "mean error {error}").format(error=self.brief(self.mae))


class RegressionOutcomes(Outcomes):
    """Regression outcomes. R² is about the scored rows' mean; the baseline is the training mean."""

    measure = R2

    @staticmethod
    def graded(merit: Floats, total: Floats) -> Floats:
        r2: Floats = 1 + merit / max(float(squared_error.mass(total)), TINY)
        return r2

    @property
    def mean(self) -> float:
        return float(self.tree.values.predictions[ROOT])

    @cached_property
    def performance(self) -> Errors:
        return self._errors(self._misses)

    @cached_property
    def baseline(self) -> Errors:
        return self._errors(self.predictions.actual - self.mean)

    @property
    def baseline_name(self) -> str:
        return translate("Evaluation", "Always guessing {mean}").format(mean=self._brief(self.mean))

    def criterion_for(self, method: Method) -> Criterion:
        # Where the label has drifted, the training mean scores far under 0 and is no bar at all.
        return super().criterion_for(method)._replace(guessing=0.0)

    def advice(self) -> str:
        own = self.performance.r2
        if not self.baseline.r2.value < own.low <= 0:
            return ""
        return translate(
            "Evaluation",
            "It is nearer than the training mean, but guessing these rows' own mean would get an "
            "R² of 0.",
        )

    def in_brief(self) -> str:
        text = translate("Findings", "It is off by {own} on average, against {guessing} (R² {r2}).")
        own, guessing = self.performance, self.baseline
        return text.format(
            own=self._brief(own.mae), guessing=self._brief(guessing.mae), r2=R2.text(own.r2.value)
        )

    def score_text(self) -> str:
        text = translate("Batch", "Off by {error} on average, over {rows} with a label.")
        return text.format(error=self._brief(self.performance.mae), rows=rows_text(self.rows))

    def outliers(self) -> str:
        actual, cases = self.predictions.actual, self.predictions.cases
        distances = np.abs(actual - np.median(actual))
        most = int(max(min(3, len(actual) // 6), len(actual) // 50))
        ordinary = np.partition(distances, -most - 1)[-most - 1]
        far, squares = distances > _TIMES_THE_REST * ordinary, self.weights * distances**2
        if not ordinary or cases[far].sum() > most or squares[far].sum() <= squares.sum() / 2:
            return ""
        text = translate(
            "Evaluation",
            "“{label}” is far from all the rest in {rows}, such as {value}. So few rows can decide "
            "the means, the splits and the pruning. Correct them or leave them out, and build "
            "again.",
        )
        if ordinary > _TIMES_THE_REST * np.quantile(distances, 0.75):  # the rest is skewed too
            text = translate(
                "Evaluation",
                "“{label}” is skewed: most of its variation lies in {rows}, such as {value}. If "
                "they are real, keep them, and read the means as rough.",
            )
        value, rows = self._brief(actual[distances.argmax()]), rows_text(cases[far].sum())
        return text.format(label=self.tree.schema.label.name, rows=rows, value=value)

    def remarks(self) -> list[str]:
        squares = self.weights * self._misses**2
        worst = int(squares.argmax())
        alone = squares[worst] / self.predictions.cases[worst]
        if self.rows < _MIN_ROWS_FOR_AN_OUTLIER or alone <= squares.sum() / 2:
            return []
        text = translate(
            "Evaluation",
            "One row, with {value}, makes {share} of the squared error, and so decides R² and "
            "RMSE. Check that it is right.",
        )
        value = self._brief(self.predictions.actual[worst])
        return [text.format(value=value, share=percent(alone / squares.sum()))]

    def table(self) -> Grid:
        both = self.performance, self.baseline
        header = (
            translate("Evaluation", "Measure"),
            translate("Evaluation", "This tree"),
            translate("Evaluation", "The mean"),
        )
        rows = [
            (R2.heading, *(R2.text(errors.r2.value) for errors in both)),
            (translate("Evaluation", "Mean absolute error"), *(self._brief(e.mae) for e in both)),
            (translate("Evaluation", "RMSE"), *(self._brief(errors.rmse) for errors in both)),
        ]
        return Grid(header, rows, title=translate("Evaluation", "Errors"))

    def table_tips(self) -> tuple[str, ...]:
        return (
            translate(
                "Evaluation",
                "RMSE, the root of the mean squared error, counts large errors more heavily than "
                "the mean absolute error does",
            ),
            translate("Evaluation", "On the rows of the headline"),
            translate("Evaluation", "Always guessing the training mean, on the same rows"),
        )

    def diagnostic(self) -> Diagnostic:
        actual, predicted = self.predictions.actual, self.predictions.predicted
        ends = np.array([min(actual.min(), predicted.min()), max(actual.max(), predicted.max())])
        chart = Chart(
            translate("Evaluation", "Predicted against actual"),
            Axis(translate("Amount", "Actual"), self._brief),
            Axis(translate("Amount", "Predicted"), self._brief),
            [
                Series(rows_text(self.rows), *_dots(actual, predicted, ends), Mark.DOTS),
                Series(translate("Evaluation", "Exactly right"), ends, ends, Mark.GUIDE),
            ],
        )
        note = translate(
            "Evaluation",
            "The nearer the line, the better. All of a leaf's rows get its mean, so the dots lie "
            "in bands.",
        )
        return Diagnostic(chart, note)

    def data(self) -> dict[str, object]:
        own, guessing = self.performance, self.baseline
        return {
            "mae": own.mae,
            "rmse": own.rmse,
            "baseline_mean": self.mean,
            "baseline_mae": guessing.mae,
            "baseline_rmse": guessing.rmse,
        }

    @property
    def _misses(self) -> Floats:
        misses: Floats = self.predictions.actual - self.predictions.predicted
        return misses

    def _brief(self, amount: float) -> str:
        return self.tree.schema.label.brief(amount)

    def _average(self, readings: Floats) -> float:
        return float(self.weights @ readings) / self.rows

    def _errors(self, misses: Floats) -> Errors:
        # From one of the rows, so that small differences between large numbers survive.
        offsets = self.predictions.actual - self.predictions.actual[0]
        errors, spreads = misses**2, (offsets - self._average(offsets)) ** 2
        error, spread = self._average(errors), self._average(spreads)
        r2 = Estimate(math.nan, math.nan, math.nan) if spread == 0 else Estimate(1, 1, 1)
        if spread and error:
            # The delta method on the logarithm of the ratio, which keeps the range under 1.
            variance = self._average((errors / error - spreads / spread) ** 2)
            reach = math.exp(
                min(float(mean_reach(np.array(variance), np.array(self.effective_size))), 50)
            )
            ratio = error / spread
            r2 = Estimate(1 - ratio, 1 - ratio * reach, 1 - ratio / reach)
        mae = self._average(np.abs(misses))
        return Errors(self.rows, r2, mae, math.sqrt(error), self._brief)


def _dots(x: Floats, y: Floats, ends: Floats) -> tuple[Floats, Floats]:
    """Rows snapped to a fine grid, which keeps every outlier and reveals no row's exact value."""
    across = _DOTS_ACROSS
    while True:
        step = (ends[1] - ends[0]) / across or 1
        column, line = (np.round((axis - ends[0]) / step).astype(np.intp) for axis in (x, y))
        places = np.flatnonzero(np.bincount(column * (across + 1) + line))
        if len(places) <= _MAX_DOTS:
            column, line = np.divmod(places, across + 1)
            return ends[0] + step * column, ends[0] + step * line
        across = across * 3 // 4
