"""A node's scores worked out line by line, in the notation of Zhou's Machine Learning."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_gui.core.conditions import condition_text
from dtree_gui.core.explanation.contest import Candidate, Contest, Standing
from dtree_gui.core.explanation.figures import amount_text, listed
from dtree_gui.core.explanation.formulas import (
    MEASURES,
    difference,
    entropy_sum,
    figure,
    mean_of,
    quotient,
    share,
    weighted_sum,
    worked,
)
from dtree_gui.core.explanation.notation import (
    LOG2,
    MINUS,
    PLUS,
    TIMES,
    Atom,
    Block,
    Equation,
    Fraction,
    Note,
    Style,
    Term,
    applied,
)
from dtree_gui.core.explanation.ranking import goes_by_gini_index, why_out
from dtree_gui.core.explanation.summary import counts_text
from dtree_gui.core.explanation.trial import Trial
from dtree_gui.core.settings import Score
from dtree_gui.core.tree import SplitKind
from dtree_gui.core.words import rows_text, translate

MOST_BRANCHES = 12
_MOST_VALUES = 8
_LONGEST_NAME = 14
_MOST_VALUES_COUNTED_OUT = 30  # beyond this the number of groupings is left as a power of 2

_ROWS, _SHARE, _SPLITS, _ANY_FEATURE = (Atom(letter, Style.LETTER) for letter in "DρSa")


def node_working(contest: Contest) -> list[Block]:
    """How mixed the node's rows are: the line that every candidate starts from."""
    tree, level = contest.tree, contest.level
    blocks: list[Block] = []
    if (level.weights != 1).any():
        text = translate(
            "Arithmetic", "Rows that lacked a value at a split above count here as fractions."
        )
        blocks.append(Note(text))
    if (level.class_weights != 1).any():
        text = translate("Arithmetic", "Classes are balanced, so each row is weighted: {weights}.")
        weights = [
            f"{tree.schema.classes[index]} × {amount_text(level.class_weights[index])}"
            for index in np.flatnonzero(level.counts[0]).tolist()
        ]
        blocks.append(Note(text.format(weights=listed(weights))))
    measure = MEASURES[contest.settings.impurity]
    return [*blocks, measure.of(_ROWS, level.counts[0] * level.class_weights)]


def candidate_working(contest: Contest, candidate: Candidate) -> list[Block]:
    """From the candidate's branches to the score that it is ranked by."""
    blocks = list(_Working(contest, candidate, candidate.trial).lines()) if candidate.trial else []
    reason = why_out(contest, candidate)
    return [*blocks, Note(reason)] if reason else blocks


def average_working(contest: Contest) -> list[Block]:
    """The average gain, where the method sets that as a bar."""
    gains = contest.averaged_gains
    if contest.settings.score is not Score.GAIN_RATIO or len(gains) < 2:
        return []
    text = translate("Arithmetic", "To compete, a feature needs at least the average gain:")
    if any(each.standing is Standing.NO_GAIN for each in contest.candidates):
        text = translate(
            "Arithmetic", "To compete, a feature needs at least the average of the gains above 0:"
        )
    mean = worked((Atom("MeanGain", Style.WORD),), mean_of(gains), result=contest.average_gain)
    return [Note(text), mean]


def rounding_note() -> Note:
    text = translate(
        "Arithmetic",
        "Figures are rounded only for display, so a last digit may differ from working that "
        "rounds at every line.",
    )
    return Note(text)


class _Working:
    """The lines for one candidate."""

    def __init__(self, contest: Contest, candidate: Candidate, trial: Trial) -> None:
        self._contest, self._candidate, self._trial = contest, candidate, trial
        self._settings = contest.settings
        self._measure = MEASURES[contest.settings.impurity]
        self._feature = contest.tree.schema.features[candidate.feature]
        self._known = replace(_ROWS, tilde=trial.shared > 0)
        self._gain = trial.gini_fall if self._settings.score is Score.GINI else trial.gain
        # No way of escaping a name suits every LaTeX renderer, so only plain ones enter formulas.
        name = self._feature.name
        is_plain = len(name) <= _LONGEST_NAME and name.replace(" ", "").isalnum()
        self._name = Atom(name, Style.NAME) if is_plain else _ANY_FEATURE

    def lines(self) -> Iterator[Block]:
        if self._name is _ANY_FEATURE:
            text = translate("Arithmetic", "the feature “{name}”")
            yield Note(text.format(name=self._feature.name), (_ANY_FEATURE,))
        if self._trial.shared:
            yield from self._known_rows()
        yield from self._branches()
        yield from self._fall()
        if self._settings.charge_splits:
            yield from self._charge()
        if self._settings.score is Score.GAIN_RATIO:
            yield from self._ratio()

    def _score(self, word: str) -> Term:
        return applied(word, _ROWS, Atom(", "), self._name)

    def _known_rows(self) -> Iterator[Block]:
        trial = self._trial
        text = translate("Arithmetic", "the rows that have a value of “{name}”; ρ is their share.")
        yield Note(text.format(name=self._feature.name), (self._known,))
        known = float(trial.known.sum())
        yield worked((_SHARE,), [(share(known, known + trial.shared),)], result=trial.known_share)
        yield self._measure.of(self._known, trial.known)

    def _branches(self) -> Iterator[Block]:
        trial, tree = self._trial, self._contest.tree
        value_count = len(trial.split.groups.value)
        if value_count > 2 and self._candidate.standing is not Standing.BY_HAND:
            text = translate(
                "Arithmetic", "Of the ways tried to part its {count:,} values in two, the best is:"
            )
            yield Note(text.format(count=value_count))
        text = translate("Arithmetic", "{condition}, {rows} ({classes})")
        for index, condition in enumerate(trial.conditions[:MOST_BRANCHES]):
            symbol = replace(self._known, above=str(index + 1))
            rows = trial.counts[index] / tree.class_weights
            asked = condition_text(self._feature, condition, _MOST_VALUES)
            size, classes = rows_text(float(rows.sum())), counts_text(tree, rows)
            yield Note(text.format(condition=asked, rows=size, classes=classes), (symbol,))
            yield self._measure.of(symbol, trial.counts[index])
        if len(trial.branches) > MOST_BRANCHES:
            text = translate("Arithmetic", "And so on, for all {count:,} branches that have rows.")
            yield Note(text.format(count=len(trial.branches)))
        if trial.missing_branch is not None and trial.kind is not SplitKind.KNOWN:
            yield Note(
                translate("Arithmetic", "Rows with no value go whole to the side that scores best.")
            )

    def _fall(self) -> Iterator[Block]:
        trial, measure = self._trial, self._measure
        sizes, impurities = trial.counts.sum(axis=1), measure.impurity(trial.counts)
        is_gini = self._settings.score is Score.GINI
        after = trial.gini_index if is_gini else trial.conditional_entropy
        mean = applied(measure.split_word, self._known, Atom(measure.split_sign), self._name)
        yield Note(translate("Arithmetic", "The branches, weighted by their rows:"))
        yield worked(mean, weighted_sum(sizes, impurities), result=after)
        if goes_by_gini_index(self._contest):
            return
        symbols: list[Term] = [applied(measure.word, self._known), (MINUS, *mean)]
        numbers: list[Term] = [difference(float(measure.impurity(trial.known)), after)]
        if trial.shared:
            symbols = [(_SHARE, TIMES, Atom("("), *symbols[0]), (*symbols[1], Atom(")"))]
            numbers = [(figure(trial.known_share), TIMES, Atom("("), *numbers[0], Atom(")"))]
        yield worked(self._score(measure.fall_word), symbols, numbers, result=self._gain)

    def _charge(self) -> Iterator[Block]:
        charge, rows = self._candidate.charge, float(self._contest.level.node_rows[0])
        yield from self._possible_splits()
        yield Note(
            translate("Arithmetic", "Many possible splits make a lucky one likely, so they cost:")
        )
        symbols = Fraction((LOG2, _SPLITS), (Atom("|"), _ROWS, Atom("|")))
        numbers = Fraction((figure(charge * rows),), (Atom(amount_text(rows)),))
        yield worked(self._score("Charge"), [(symbols,)], [(numbers,)], result=charge)
        net = [difference(self._gain, charge)]
        yield worked(self._score("NetGain"), net, result=self._gain - charge)

    def _possible_splits(self) -> Iterator[Block]:
        values, continuous = self._trial.value_count, self._feature.continuous
        first = Atom(str(values)) if continuous else Atom("2", above=f"{values}−1")
        term: Term = (first, MINUS, Atom("1"))
        count = values - 1 if continuous else 2 ** min(values - 1, _MOST_VALUES_COUNTED_OUT) - 1
        text = translate("Arithmetic", "the number of ways to part {count:,} values in two")
        if self._trial.missing_branch is not None:
            term = (Atom("2"), TIMES, Atom("("), *term, Atom(")"), PLUS, Atom("1"))
            count = 2 * count + 1
            text = translate(
                "Arithmetic",
                "the number of ways to part the values in two, with missing values on either side "
                "or alone",
            )
        yield Note(text.format(count=values), (_SPLITS,))
        counted = continuous or values <= _MOST_VALUES_COUNTED_OUT
        yield Equation((_SPLITS,), ([term], [(Atom(str(count)),)]) if counted else ([term],))

    def _ratio(self) -> Iterator[Block]:
        trial = self._trial
        text = translate("Arithmetic", "The intrinsic value is the entropy of the branches' sizes:")
        if trial.shared:
            text = translate(
                "Arithmetic",
                "The intrinsic value is the entropy of the branches' sizes, with the rows that "
                "have no value as one more branch:",
            )
        yield Note(text)
        spread = trial.intrinsic_value
        yield worked(applied("IV", self._name), entropy_sum(trial.sizes), result=spread)
        ratio = quotient(self._gain - self._candidate.charge, spread)
        yield worked(self._score("GainRatio"), [(ratio,)], result=self._candidate.score)
