"""What a tree found: a few sentences, a line for each leaf, and a gains chart."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints
from dtree_gui.core.base.blocks import Axis, Chart, Grid, Mark, Series
from dtree_gui.core.base.progress import Progress, no_progress, reporting
from dtree_gui.core.base.words import list_text, rate_text, translate, weight_text
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.importance import ranked_features
from dtree_gui.core.evaluation.outcomes import Outcomes, range_text, share_tick
from dtree_gui.core.evaluation.result import Evaluation, Source
from dtree_gui.core.evaluation.segments import Segments
from dtree_gui.core.learning.fit import Fit

_MAX_VALUES_TOLD, _MAX_VALUES_LISTED = 4, 12
_MAX_CLAUSES_TOLD = 5
_MAX_COLUMNS_TOLD, _MIN_IMPORTANCE_TOLD = 3, 0.05
_GAINS_STEPS = np.linspace(0, 1, 201)
_CHANGE_MARKS = ("", " ▲", " ▼")  # indexed by a change


@dataclass(frozen=True)
class SegmentLine:
    """One leaf's figures in words. One that it lacks is a dash."""

    rows: str
    share: str
    level: str
    range: str
    lift: str
    cumulative: str
    test_rows: str  # these two are empty without a test file
    test_level: str


@dataclass(frozen=True, eq=False)
class Findings:
    """The sentences, warnings and groups that the window, the report and the slides show."""

    segments: Segments
    sentences: list[str]  # the first is about all the rows
    warnings: list[str]
    evaluation: Evaluation | None

    @property
    def is_of_a_small_table(self) -> bool:
        return self.segments.tree.is_of_a_small_table

    @property
    def order(self) -> Ints:
        """The leaves by their ranking, or the largest first if levels are not comparable."""
        segments = self.segments
        by_size = np.argsort(-segments.rows, kind="stable")
        return segments.ranking if segments.statistic.is_ranked else by_size

    def line(self, index: int) -> SegmentLine:
        segments, text = self.segments, self.segments.statistic.text
        low, high, lift = segments.lows[index], segments.highs[index], segments.lifts[index]
        test_rows = test_level = ""
        spread = f"{text(low).removesuffix('%')}–{text(high)}"
        spread = spread if low >= 0 else range_text(text(low), text(high))
        if tested := segments.tested:
            test_rows = weight_text(tested.rows[index]) + _CHANGE_MARKS[tested.size_changes[index]]
            test_level = text(tested.levels[index]) + _CHANGE_MARKS[tested.level_changes[index]]
        return SegmentLine(
            weight_text(segments.rows[index]),
            rate_text(segments.shares[index]),
            text(segments.levels[index]),
            "–" if math.isnan(low) else spread,
            "–" if math.isnan(lift) else f"{lift:,.{2 if 0 < lift < 0.095 else 1}f}",
            f"{segments.cumulative[index]:.0%}" if segments.statistic.whole else "–",
            test_rows,
            test_level,
        )

    def headings(self) -> dict[str, str]:
        """The heading of each field of a SegmentLine that this tree has."""
        statistic = self.segments.statistic
        headings = {
            "rows": translate("Findings", "Rows"),
            "share": translate("Findings", "Share"),
            "level": statistic.heading,
            "range": translate("Findings", "95% range"),
        }
        if not np.isnan(self.segments.lifts).all():
            headings["lift"] = translate("Findings", "Lift")
        if statistic.whole:
            headings["cumulative"] = translate("Findings", "Cumulative")
        if self.segments.tested:
            headings["test_rows"] = translate("Findings", "Test rows")
            heading = translate("Findings", "Test {figure}")
            headings["test_level"] = heading.format(figure=statistic.heading.lower())
        return headings

    def grid(self, leaves: Ints | None = None, progress: Progress = no_progress) -> Grid:
        """The table of segments, with a line for each of those leaves, or for all."""
        leaves = self.order if leaves is None else leaves
        segments, headings, rows = self.segments, self.headings(), []
        for index in reporting(leaves.tolist(), progress, every=1):
            rule, line = segments.rules.rule(index, _MAX_VALUES_LISTED), self.line(index)
            words = rule.spoken if segments.statistic.is_ranked and rule.clauses else rule.text
            rows.append((str(rule.number), words, *(getattr(line, name) for name in headings)))
        return Grid(("#", translate("Rules", "Rule"), *headings.values()), rows, name_columns=2)

    @cached_property
    def gains(self) -> Chart | None:
        """The gains chart: how much of the outcome the best-ranked rows hold."""
        segments, ends = self.segments, np.array([0.0, 1.0])
        if not segments.statistic.whole or len(segments) < 2:
            return None
        own = _gains(segments.levels, segments.shares, segments.levels)
        series = [Series(translate("Findings", "Training rows"), *own)]
        if self.evaluation and self.evaluation.held_out and self.evaluation.outcomes:
            held_out, from_file = (
                translate("Findings", "Held out"),
                translate("Findings", "Test file"),
            )
            new = self._gains_of(self.evaluation.outcomes)
            series.append(Series(from_file if segments.tested else held_out, *new))
        series.append(Series(translate("Findings", "At random"), ends, ends, Mark.GUIDE))
        title = translate("Findings", "Gains: the share of {whole} reached")
        return Chart(
            title.format(whole=segments.statistic.whole),
            Axis(translate("Findings", "Rows taken, highest groups first"), share_tick),
            Axis(translate("Findings", "Reached"), share_tick),
            series,
        )

    def _gains_of(self, scored: Outcomes) -> tuple[Floats, Floats]:
        readings = self.segments.statistic.readings(scored.predictions)
        rows, caught = _gains(scored.predictions.rates, scored.weights, readings)
        return _GAINS_STEPS, np.interp(_GAINS_STEPS, rows, caught)


def findings(fit: Fit, evaluation: Evaluation | None = None) -> Findings:
    """The findings of a tree. Without an evaluation, nothing is said of new rows."""
    test = evaluation.outcomes if evaluation and evaluation.source is Source.TEST_FILE else None
    folds = evaluation.folds if evaluation else None
    segments = Segments(fit.tree, fit.dataset, test, folds.distinct_share if folds else 1)
    sentences = [segments.statistic.overall()]
    if fit.tree.is_of_a_small_table or not (evaluation and evaluation.may_be_chance):
        sentences += [*_groups(segments), *_columns(segments)]
    if evaluation:
        sentences += [wording.verdict(evaluation, with_figures=True), *_changes(segments)]
    if weight := fit.tree.schema.weight:
        text = translate("Findings", "The figures are weighted by “{name}”; the rows are counted.")
        sentences.append(text.format(name=weight))
    warnings = wording.warnings(evaluation) if evaluation else []
    return Findings(segments, sentences, warnings, evaluation)


def _gains(expected: Floats, weights: Floats, readings: Floats) -> tuple[Floats, Floats]:
    """The cumulative gains curve: the share of the rows against that of the outcome, best first."""
    group = np.unique(-expected, return_inverse=True)[1]
    rows, caught = (np.nancumsum(np.bincount(group, w)) for w in (weights, weights * readings))
    return np.append(0, rows / rows[-1]), np.append(0, caught / (caught[-1] or 1))


def _groups(segments: Segments) -> Iterator[str]:
    ranking = segments.ranking[segments.rows[segments.ranking] > 0]
    if len(ranking) < 2:
        yield translate("Findings", "The tree found no groups that differ.")
        return
    if not segments.statistic.is_ranked:
        yield _told(
            translate("Findings", "Largest: {group}"), segments, int(segments.rows.argmax())
        )
        return
    large = ranking[~segments.is_small[ranking]]
    levels = segments.levels[large]
    # Of equal levels, the ranking has the group with the most rows first.
    highest, lowest = int(large[levels.argmax()]), int(large[levels.argmin()])
    text = translate("Findings", "Highest: {group}")
    if segments.levels[highest] < np.nanmax(segments.levels):
        text = translate("Findings", "Highest large group: {group}")
    yield _told(text, segments, highest)
    text = translate("Findings", "Lowest: {group}")
    if segments.levels[lowest] > np.nanmin(segments.levels):
        text = translate("Findings", "Lowest large group: {group}")
    yield _told(text, segments, lowest)


def _told(text: str, segments: Segments, index: int) -> str:
    rule = segments.rules.rule(index, _MAX_VALUES_TOLD)
    group = translate("Findings", "{figures}, where {conditions}.")
    if len(rule.clauses) > _MAX_CLAUSES_TOLD:
        group = translate("Findings", "{figures}, in rule {number}.")
    figures = segments.statistic.group(rule.node)
    return text.format(
        group=group.format(figures=figures, conditions=rule.spoken, number=rule.number)
    )


def _columns(segments: Segments) -> Iterator[str]:
    ranked = ranked_features(segments.tree)[:_MAX_COLUMNS_TOLD]
    if names := [name for name, share in ranked if share >= _MIN_IMPORTANCE_TOLD]:
        yield translate("Findings", "What matters most: {columns}.").format(
            columns=list_text(names)
        )


def _changes(segments: Segments) -> Iterator[str]:
    if (tested := segments.tested) is None:
        return
    if count := np.count_nonzero(tested.size_changes | tested.level_changes):
        text = translate("Findings", "Groups that really differ in the test file (▲▼): {count:,}.")
        yield text.format(count=count)
    else:
        yield translate("Findings", "No group differs in the test file by more than chance.")
