"""How well classes were predicted, and each leaf's rate or confidence."""

import math
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats
from dtree_gui.core.base.blocks import Axis, Chart, Grid, Headline, Mark, Series
from dtree_gui.core.base.words import (
    percent,
    phrase,
    rate_text,
    rows_text,
    translate,
    weight_text,
)
from dtree_gui.core.evaluation.class_metrics import (
    ClassScores,
    Roc,
    Tally,
    balanced_accuracy,
    class_scores,
    confusion_matrix,
    roc_curve,
    wilson,
)
from dtree_gui.core.evaluation.outcomes import (
    Z_95,
    Confusion,
    Diagnostic,
    Estimate,
    Figure,
    Measure,
    Outcomes,
    Predictions,
    SegmentStatistic,
    Verdict,
    share_tick,
)
from dtree_gui.core.tree.scores import first_best
from dtree_gui.core.tree.settings import Settings
from dtree_gui.core.tree.tree import ROOT, Tree

ACCURACY = Measure(
    "accuracy",
    phrase("Evaluation", "accuracy"),
    phrase("Evaluation", "The share of rows predicted right."),
    percent,
    share_tick,
    overfitting_gap=0.05,
)
CLASS_MEAN = ACCURACY._replace(name=phrase("Evaluation", "mean of the classes"))


class ClassOutcomes(Outcomes):
    """Classification outcomes. A class that training never saw is wrong, and is listed last."""

    measure = ACCURACY

    def __init__(self, tree: Tree, predictions: Predictions, distinct_share: float = 1) -> None:
        super().__init__(tree, predictions, distinct_share)
        self.classes = tree.schema.label.values
        self.majority = int(first_best(tree.values.figures[ROOT]))
        self.actual = np.where(predictions.actual < 0, len(self.classes), predictions.actual)
        self.counts = confusion_matrix(
            self.actual, predictions.predicted, self.weights, len(self.classes)
        )
        self._costs = self._cell_costs()

    @classmethod
    def ranking_measure(cls, settings: Settings) -> Measure:
        return CLASS_MEAN if settings.balance_classes else ACCURACY

    @staticmethod
    def statistic(tree: Tree) -> SegmentStatistic:
        return _Rate(tree, tree.focus.name) if tree.focus else _Confidence(tree)

    @staticmethod
    def graded(merit: Floats, total: Floats) -> Floats:
        shares: Floats = merit / total.sum()
        return shares

    @property
    def performance(self) -> Tally:
        return self._tally(float(np.trace(self.counts)))

    @property
    def baseline(self) -> Tally:
        return self._tally(float(self.counts[self.majority].sum()))

    @property
    def baseline_name(self) -> str:
        name = self.classes[self.majority]
        return translate("Evaluation", "Always guessing “{name}”").format(name=name)

    @property
    def balanced_accuracy(self) -> Estimate:
        return balanced_accuracy(self.counts * (self.effective_size / self.rows))

    @property
    def ranking(self) -> Estimate:
        return self.balanced_accuracy if self._is_balanced else self.performance.estimate

    @cached_property
    def class_scores(self) -> ClassScores:
        return class_scores(self.counts)

    @cached_property
    def roc(self) -> Roc | None:
        """The ROC curve of the focus against the rest, or else of the rarer of two classes."""
        shares, weights = self.predictions.rates, self.weights * (self.actual < len(self.classes))
        if focus := self.tree.focus:
            return roc_curve(self.actual, self.classes.index(focus.name), shares, weights)
        if len(self.classes) != 2:
            return None
        rarer = int(np.argmin(self.tree.values.figures[ROOT]))
        return roc_curve(self.actual, rarer, 1 - shares if rarer else shares, weights)

    @property
    def standing(self) -> Verdict:
        # With a cost or balanced classes, the tree gives up plain accuracy on purpose.
        if self._costs is not None:
            return self._saving(self._costs).against(0)
        if self._is_balanced:
            return self.balanced_accuracy.against(self._balanced_guessing)
        return super().standing

    @property
    def tells_groups_apart(self) -> bool:
        # Rates can differ although every leaf predicts the commonest class.
        ranks_rows = self.roc is not None and self.roc.beats_chance(self.effective_size / self.rows)
        return ranks_rows or super().tells_groups_apart

    @property
    def stands_by_headline(self) -> bool:
        return self._costs is None and not self._is_balanced

    def in_brief(self) -> str:
        if self._costs is not None:
            guess, own, guessing = self._totals(self._costs)
            text = translate(
                "Findings", "Its mistakes cost {own}, against {guessing} for always “{name}”."
            )
            return text.format(
                own=weight_text(own), guessing=weight_text(guessing), name=self.classes[guess]
            )
        if self._is_balanced:
            text = translate(
                "Findings", "It gets {own} of the average class right, against {guessing}."
            )
            own, guessing = self.balanced_accuracy.value, self._balanced_guessing
        else:
            text = translate("Findings", "It gets {own} right, against {guessing}.")
            own, guessing = self.performance.accuracy, self.baseline.accuracy
        return text.format(own=percent(own), guessing=percent(guessing))

    def score_text(self) -> str:
        text = translate("Batch", "Accuracy {accuracy}: {right} of {rows} with a label.")
        accuracy, right = percent(self.performance.accuracy), weight_text(self.performance.right)
        return text.format(accuracy=accuracy, right=right, rows=rows_text(self.rows))

    def more_figures(self) -> list[Figure]:
        shown = []
        if self._is_balanced:
            mean, detail = (
                self.balanced_accuracy.value,
                translate("Evaluation", "guessing gets {share}"),
            )
            detail = detail.format(share=percent(self._balanced_guessing))
            shown.append(Figure(CLASS_MEAN.heading, percent(mean), (detail,), mean))
        if self._costs is not None:
            guess, own, guessing = self._totals(self._costs)
            name = translate("Evaluation", "Cost of always “{name}”")
            for title, cost in (
                (translate("Evaluation", "Cost of the mistakes"), own),
                (name.format(name=self.classes[guess]), guessing),
            ):
                each = translate("Evaluation", "{cost:.3g} a row").format(cost=cost / self.rows)
                share = cost / (max(own, guessing) or 1)
                shown.append(Figure(title, weight_text(cost), (each,), share))
        return shown

    def advice(self) -> str:
        roc = self.roc
        if self._is_balanced or not roc or not self.tells_groups_apart:
            return ""
        text = translate(
            "Evaluation", "It does tell which rows are likelier to be “{name}” (AUC {auc:.2f})."
        )
        predicted, actual = self.counts[:, roc.positive].sum(), self.counts[roc.positive].sum()
        if self._costs is None and predicted < actual / 2:
            text = translate(
                "Evaluation",
                "It does tell which rows are likelier to be “{name}” (AUC {auc:.2f}). "
                "Set a cost, or balance the classes, to have it predict them.",
            )
        return text.format(name=self.classes[roc.positive], auc=roc.auc)

    def remarks(self) -> list[str]:
        lines = []
        if self._costs is not None and (focus := self.tree.focus):
            text = translate(
                "Evaluation", "Missing a “{name}” row costs {cost:g}, and a false alarm costs 1."
            )
            lines.append(text.format(name=focus.name, cost=focus.cost))
        if unseen := float(self.counts[len(self.classes) :].sum()):
            text = translate(
                "Evaluation", "Counted as wrong, having a class that training never saw: {rows}."
            )
            lines.append(text.format(rows=rows_text(unseen)))
        return lines

    @property
    def wrong(self) -> Bools:
        wrong: Bools = self.predictions.actual != self.predictions.predicted
        return wrong

    @property
    def confusion(self) -> Confusion:
        names = [*self.classes, translate("Evaluation", "(not in training)")]
        return Confusion(self.counts, names[: len(self.counts)], self._costs)

    def table(self) -> Grid:
        scores = self.class_scores
        header = (
            translate("Evaluation", "Class"),
            translate("Evaluation", "Rows"),
            translate("Evaluation", "Precision"),
            translate("Evaluation", "Recall"),
            translate("Evaluation", "F1"),
        )
        shares = np.column_stack([scores.precision, scores.recall, scores.f1]).tolist()
        rows = [
            (name, weight_text(scores.rows[label]), *map(percent, shares[label]))
            for label, name in enumerate(self.classes)
        ]
        return Grid(header, rows, title=translate("Evaluation", "Each class"))

    def table_tips(self) -> tuple[str, ...]:
        return (
            translate("Evaluation", "A value of the label"),
            translate("Evaluation", "How many of the scored rows really have the class"),
            translate("Evaluation", "Of the rows predicted as the class, the share that have it"),
            translate("Evaluation", "Of the rows that have the class, the share predicted as it"),
            translate("Evaluation", "Precision and recall in one figure: their harmonic mean"),
        )

    def diagnostic(self) -> Diagnostic | None:
        if (roc := self.roc) is None:
            return None
        auc, ends = translate("Evaluation", "AUC {auc:.3f}").format(auc=roc.auc), np.array([0.0, 1])
        chart = Chart(
            translate("Evaluation", "ROC curve"),
            Axis(translate("Evaluation", "False positive rate"), share_tick),
            Axis(translate("Evaluation", "True positive rate"), share_tick),
            [
                Series(auc, roc.false_positive_rate, roc.true_positive_rate),
                Series(translate("Evaluation", "Guessing"), ends, ends, Mark.GUIDE),
            ],
        )
        note = translate(
            "Evaluation",
            "How well the probability of “{name}” ranks the rows. "
            "An area (AUC) of 1 is perfect, and 0.5 is guessing.",
        )
        area = Headline(translate("Evaluation", "Area under the ROC curve"), f"{roc.auc:.3f}")
        return Diagnostic(chart, note.format(name=self.classes[roc.positive]), area)

    def data(self) -> dict[str, object]:
        scores = self.class_scores
        named = {"precision": scores.precision, "recall": scores.recall, "f1": scores.f1}
        data: dict[str, object] = {
            "right": _count(self.performance.right),
            "baseline_class": self.classes[self.majority],
            "balanced_accuracy": self.balanced_accuracy.value,
            "auc": self.roc.auc if self.roc else math.nan,
            "classes": [
                {"name": name, "rows": _count(scores.rows[label])}
                | {key: float(of[label]) for key, of in named.items()}
                for label, name in enumerate(self.classes)
            ],
            "confusion": [list(map(_count, line)) for line in self.counts.tolist()],
        }
        if self._costs is not None:
            guess, data["cost"], data["baseline_cost"] = self._totals(self._costs)
            data["baseline_cost_class"] = self.classes[guess]
        return data

    @property
    def _is_balanced(self) -> bool:
        return self.tree.settings.balance_classes

    @property
    def _balanced_guessing(self) -> float:
        return 1 / int(np.count_nonzero(self.counts.sum(axis=1)))

    def _tally(self, right: float) -> Tally:
        return Tally(_count(right), self.rows, self.effective_size)

    def _cell_costs(self) -> Floats | None:
        """The cost matrix: only misses of the focus and false alarms cost anything."""
        if (focus := self.tree.focus) is None or focus.cost is None:
            return None
        costs, index = np.zeros_like(self.counts), self.classes.index(focus.name)
        costs[index, :], costs[:, index] = focus.cost, 1
        costs[index, index] = 0
        return costs

    def _totals(self, costs: Floats) -> tuple[int, float, float]:
        """The cheapest class to guess always, the tree's cost, and that guess's."""
        guessing = self.counts.sum(axis=1) @ costs
        guess = int(np.lexsort((-self.tree.values.figures[ROOT], guessing))[0])
        return guess, float((self.counts * costs).sum()), float(guessing[guess])

    def _saving(self, costs: Floats) -> Estimate:
        """What the tree saves on a row, against the cheapest guess on that same row."""
        guess, own, guessing = self._totals(costs)
        mean = (guessing - own) / self.rows
        variance = (self.counts * (costs[:, [guess]] - costs - mean) ** 2).sum() / self.rows
        # One more row that went badly, so that a few lucky rows do not pass for certainty.
        reach = Z_95 * math.sqrt(
            (variance + costs.max() ** 2 / self.effective_size) / self.effective_size
        )
        return Estimate(mean, mean - reach, mean + reach)


class _Share(SegmentStatistic):
    def __init__(self, tree: Tree, levels: Floats, usual: Floats) -> None:
        self._tree, self.levels, self.usual = tree, levels, usual
        self.variances = levels * (1 - levels)
        self.outcome_heading = translate("Rules", "Class")

    def ranges(self, effective_size: Floats) -> tuple[Floats, Floats]:
        return wilson(self.levels, effective_size)

    def text(self, level: float) -> str:
        return "–" if math.isnan(level) else rate_text(level)

    def backing(self, node: int) -> dict[str, float]:
        return {
            translate("Rules", "Confidence"): round(float(self._tree.values.confidence[node]), 6)
        }

    def backing_text(self, node: int) -> str:
        share = percent(self._tree.values.confidence[node])
        return translate("Rules", "confidence {share}").format(share=share)

    def _filled(self, text: str, node: int, name: str) -> str:
        share, rows = self.text(self.levels[node]), rows_text(self._tree.rows[node])
        return text.format(share=share, rows=rows, label=self._tree.schema.label.name, name=name)

    def _overall(self, name: str) -> str:
        return self._filled(
            translate("Findings", "{share} of {rows} have {label}: {name}."), ROOT, name
        )


class _Rate(_Share):
    key = "rate"

    def __init__(self, tree: Tree, focus: str) -> None:
        self._focus, self._index = focus, tree.schema.label.values.index(focus)
        rates = tree.values.figures[:, self._index]
        super().__init__(tree, rates, np.broadcast_to(rates[ROOT] or math.nan, rates.shape))
        self.heading = translate("Findings", "Rate")
        meaning = translate("Findings", "The share of the group's rows that are “{name}”")
        self.meaning = meaning.format(name=focus)
        if rates[ROOT]:
            self.whole = translate("Findings", "all “{name}” rows").format(name=focus)

    def readings(self, predictions: Predictions) -> Floats:
        return np.asarray(predictions.actual == self._index, dtype=np.float64)

    def overall(self) -> str:
        return self._overall(self._focus)

    def group(self, node: int) -> str:
        return self._filled(translate("Findings", "{share} of {rows}"), node, self._focus)


class _Confidence(_Share):
    key, is_ranked = "confidence", False

    def __init__(self, tree: Tree) -> None:
        values = tree.values
        super().__init__(tree, values.confidence, values.figures[ROOT, values.predictions])
        self.heading = translate("Rules", "Confidence")
        self.meaning = translate("Findings", "The share of the group's rows that have its class")

    def readings(self, predictions: Predictions) -> Floats:
        return np.asarray(predictions.actual == predictions.predicted, dtype=np.float64)

    def overall(self) -> str:
        return self._overall(self._tree.values[ROOT].text)

    def group(self, node: int) -> str:
        text = translate("Findings", "{rows}, {share} of them “{name}”")
        return self._filled(text, node, self._tree.values[node].text)


def _count(rows: float) -> float:
    """A number of rows, which is whole unless they are weighted."""
    return round(rows) if math.isclose(rows, round(rows)) else float(rows)
