"""What groups of rows are compared by: the rate of the focus, a mean, or a leaf's confidence."""

import math
from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.words import percent, rate_text, translate
from dtree_gui.core.evaluation.class_metrics import wilson
from dtree_gui.core.evaluation.outcomes import Predictions, mean_reach
from dtree_gui.core.tree.naming import class_name, class_rows, counted, meaning, rows_word
from dtree_gui.core.tree.regression import SQUARED_ERROR
from dtree_gui.core.tree.scores import TINY
from dtree_gui.core.tree.shrinkage import shrunk
from dtree_gui.core.tree.tree import ROOT, Tree


class Segment(NamedTuple):
    """The figures of some rows that a sentence names. One that they lack is NaN."""

    node: int
    rows: float
    level: float
    low: float = math.nan
    high: float = math.nan
    expected: float = math.nan


class SegmentStatistic(ABC):
    """The mean of a reading that is taken of each row. The arrays have an entry per node."""

    key: str  # for scripts
    heading: str
    meaning: str
    title = ""  # the subject of a sentence on the levels, if they are ranked
    outcome_heading: str  # over what the leaves predict
    variances: Floats  # of the readings
    usual: Floats  # the level among all rows, which lift divides by; NaN where that means nothing
    is_ranked = True  # every node's level measures the same thing
    is_share = False  # its levels run from 0 to 1
    whole = ""  # what the readings add up to, if they do: 'all “Yes” rows'

    def __init__(self, tree: Tree, levels: Floats) -> None:
        self._tree, self._label, self.levels = tree, tree.schema.label, levels

    def shrunk_levels(self, prior_rows: Floats) -> Floats:
        """Nodes x priors: the levels, each drawn toward its parent's by so many rows."""
        return shrunk(self._tree, np.tile(self.levels[:, None], len(prior_rows)), prior_rows)

    @abstractmethod
    def readings(self, predictions: Predictions) -> Floats: ...

    @abstractmethod
    def ranges(self, levels: Floats, variances: Floats, rows: Floats) -> tuple[Floats, Floats]:
        """The 95% interval about each level, on that many rows. NaN where they are too few."""

    @abstractmethod
    def text(self, level: float) -> str: ...

    @abstractmethod
    def overall(self) -> str:
        """A sentence about all the rows."""

    @abstractmethod
    def group(self, group: Segment) -> str:
        """'69% of 1,036 rows'."""

    @abstractmethod
    def backing(self, node: int) -> dict[str, float]:
        """The figures that go with a rule, by heading."""

    @abstractmethod
    def backing_text(self, node: int) -> str:
        """'confidence 83.3%'."""

    @property
    def everyone(self) -> str:
        """'All customers'."""
        return translate("Findings", "All {rows}").format(rows=rows_word(self._tree))

    @property
    def _root(self) -> Segment:
        return Segment(ROOT, self._tree.rows[ROOT], self.levels[ROOT])


def statistic_of(tree: Tree) -> SegmentStatistic:
    """The statistic that the findings give for each of a tree's groups."""
    if tree.schema.label.is_numeric:
        return _Mean(tree)
    return _Rate(tree, tree.focus.name) if tree.focus else _Confidence(tree)


class _Mean(SegmentStatistic):
    key = "mean"

    def __init__(self, tree: Tree) -> None:
        super().__init__(tree, tree.values.predictions)
        self.variances = tree.nodes.summary[:, SQUARED_ERROR] / np.maximum(tree.weights, TINY)
        self.heading = self.outcome_heading = translate("Findings", "Mean")
        text = translate("Findings", "The mean of {label} among the group's {rows}")
        self.meaning = text.format(label=self._label.name, rows=rows_word(tree))
        self.title = translate("Findings", "Mean {label}").format(label=self._label.name)
        # Shares of a total mean nothing where amounts can cancel out.
        adds_up = self._label.span and self._label.span[0] >= 0 and self.levels[ROOT] > 0
        self.usual = np.full(tree.id_count, self.levels[ROOT] if adds_up else math.nan)
        if adds_up:
            self.whole = translate("Findings", "total {label}").format(label=self._label.name)

    def readings(self, predictions: Predictions) -> Floats:
        return predictions.actual

    def ranges(self, levels: Floats, variances: Floats, rows: Floats) -> tuple[Floats, Floats]:
        reach = mean_reach(variances, rows)
        return levels - reach, levels + reach

    def text(self, level: float) -> str:
        return "–" if math.isnan(level) else self._label.brief(level)

    def overall(self) -> str:
        text = translate("Findings", "Mean {label}: {mean}, over {rows}.")
        return self._filled(text, self._root)

    def group(self, group: Segment) -> str:
        return self._filled(translate("Findings", "{rows} with a mean of {mean}"), group)

    def backing(self, node: int) -> dict[str, float]:
        ends = translate("Rules", "Middle 80% from"), translate("Rules", "Middle 80% to")
        return dict(zip(ends, self._tree.values.figures[node].tolist(), strict=True))

    def backing_text(self, node: int) -> str:
        return self._tree.values[node].spread

    def _filled(self, text: str, group: Segment) -> str:
        mean, rows = self.text(group.level), counted(self._tree, group.rows)
        return text.format(label=self._label.name, mean=mean, rows=rows)


class _Share(SegmentStatistic):
    is_share = True

    def __init__(self, tree: Tree, levels: Floats, usual: Floats) -> None:
        super().__init__(tree, levels)
        self.usual, self.variances = usual, levels * (1 - levels)
        self.outcome_heading = translate("Rules", "Class")

    def ranges(self, levels: Floats, variances: Floats, rows: Floats) -> tuple[Floats, Floats]:
        return wilson(levels, rows)

    def text(self, level: float) -> str:
        return "–" if math.isnan(level) else rate_text(level)

    def backing(self, node: int) -> dict[str, float]:
        return {
            translate("Rules", "Confidence"): round(float(self._tree.values.confidence[node]), 6)
        }

    def backing_text(self, node: int) -> str:
        share = percent(self._tree.values.confidence[node])
        return translate("Rules", "confidence {share}").format(share=share)

    def _filled(self, text: str, group: Segment, name: str) -> str:
        share, rows = self.text(group.level), counted(self._tree, group.rows)
        return text.format(share=share, rows=rows, label=self._label.name, name=name)

    def _overall(self, name: str) -> str:
        text = translate("Findings", "{share} of {rows} have {label} = {name}.")
        if said := meaning(self._tree, name):
            text, name = translate("Findings", "{share} of {rows} {name}."), said
        return self._filled(text, self._root, name)


class _Rate(_Share):
    key = "rate"

    def __init__(self, tree: Tree, focus: str) -> None:
        self._focus, self._index = focus, tree.schema.label.values.index(focus)
        rates = tree.nodes.sums[:, self._index] / np.maximum(tree.weights, TINY)
        super().__init__(tree, rates, np.broadcast_to(rates[ROOT] or math.nan, rates.shape))
        self.heading = translate("Findings", "Rate")
        text = translate("Findings", "The share of {rows}")
        self.meaning = self.title = text.format(rows=class_rows(tree, focus))
        if rates[ROOT]:
            self.whole = translate("Findings", "all {rows}").format(rows=class_rows(tree, focus))

    def readings(self, predictions: Predictions) -> Floats:
        return np.asarray(predictions.actual == self._index, dtype=np.float64)

    def overall(self) -> str:
        return self._overall(self._focus)

    def group(self, group: Segment) -> str:
        text = translate("Findings", "{share} of {rows} {name}")
        return self._filled(text, group, meaning(self._tree, self._focus)).strip()


class _Confidence(_Share):
    key, is_ranked = "confidence", False

    def __init__(self, tree: Tree) -> None:
        self._shares = tree.nodes.sums / np.maximum(tree.weights, TINY)[:, None]
        self._own_class = np.arange(tree.id_count), tree.values.predictions
        super().__init__(
            tree, self._shares[self._own_class], self._shares[ROOT, tree.values.predictions]
        )
        self.heading = translate("Rules", "Confidence")
        self.meaning = translate("Findings", "The share of the group's rows that have its class")

    def shrunk_levels(self, prior_rows: Floats) -> Floats:
        # A parent may predict another class, so every class's share is drawn toward it.
        each = (shrunk(self._tree, self._shares, rows)[self._own_class] for rows in prior_rows)
        return np.column_stack(list(each))

    def readings(self, predictions: Predictions) -> Floats:
        return np.asarray(predictions.actual == predictions.predicted, dtype=np.float64)

    def overall(self) -> str:
        return self._overall(self._tree.values[ROOT].text)

    def group(self, group: Segment) -> str:
        text = translate("Findings", "{rows}, {share} of them “{name}”")
        return self._filled(text, group, class_name(self._tree, self._tree.values[group.node].text))
