"""A node's scores worked out line by line, in the notation of Zhou's Machine Learning."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_gui.core.base.blocks import (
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
from dtree_gui.core.base.words import rows_text, translate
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
from dtree_gui.core.explanation.node_summary import counts_text
from dtree_gui.core.explanation.ranking import goes_by_gini_index, why_out
from dtree_gui.core.explanation.score_text import amount_text, listed
from dtree_gui.core.explanation.split_search import Candidate, Partition, SplitSearch, Standing
from dtree_gui.core.tree.conditions import condition_text
from dtree_gui.core.tree.settings import Score
from dtree_gui.core.tree.tree import SplitKind

MOST_BRANCHES = 12
_MOST_VALUES = 8
_LONGEST_NAME = 14
_MOST_VALUES_COUNTED_OUT = 30  # beyond this the number of groupings is left as a power of 2

_ROWS, _SHARE, _SPLITS, _ANY_FEATURE = (Atom(letter, Style.LETTER) for letter in "DρSa")


def node_working(search: SplitSearch) -> list[Block]:
    """How mixed the node's rows are: the line that every candidate starts from."""
    tree, level = search.tree, search.level
    blocks: list[Block] = []
    if (level.cases != 1).any():
        text = translate(
            "Arithmetic", "Rows that lacked a value at a split above count here as fractions."
        )
        blocks.append(Note(text))
    if (level.class_weights != 1).any():
        text = translate("Arithmetic", "Classes are balanced, so each row is weighted: {weights}.")
        weights = [
            f"{tree.schema.label.values[index]} × {amount_text(level.class_weights[index])}"
            for index in np.flatnonzero(level.sums[0]).tolist()
        ]
        blocks.append(Note(text.format(weights=listed(weights))))
    measure = MEASURES[search.settings.impurity]
    return [*blocks, measure.of(_ROWS, level.sums[0] * level.class_weights)]


def candidate_working(search: SplitSearch, candidate: Candidate) -> list[Block]:
    """From the candidate's branches to the score that it is ranked by."""
    blocks = (
        list(_Working(search, candidate, candidate.partition).lines())
        if candidate.partition
        else []
    )
    reason = why_out(search, candidate)
    return [*blocks, Note(reason)] if reason else blocks


def average_working(search: SplitSearch) -> list[Block]:
    """The average gain, where the method sets that as a bar."""
    gains = search.averaged_gains
    if search.settings.score is not Score.GAIN_RATIO or len(gains) < 2:
        return []
    text = translate("Arithmetic", "To compete, a feature needs at least the average gain:")
    if any(each.standing is Standing.NO_GAIN for each in search.candidates):
        text = translate(
            "Arithmetic", "To compete, a feature needs at least the average of the gains above 0:"
        )
    mean = worked((Atom("MeanGain", Style.WORD),), mean_of(gains), result=search.average_gain)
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

    def __init__(self, search: SplitSearch, candidate: Candidate, partition: Partition) -> None:
        self._search, self._candidate, self._partition = search, candidate, partition
        self._settings = search.settings
        self._measure = MEASURES[search.settings.impurity]
        self._feature = search.tree.schema.features[candidate.feature]
        self._known = replace(_ROWS, tilde=partition.shared > 0)
        self._gain = partition.fall(self._settings.impurity)
        # No way of escaping a name suits every LaTeX renderer, so only plain ones enter formulas.
        name = self._feature.name
        is_plain = len(name) <= _LONGEST_NAME and name.replace(" ", "").isalnum()
        self._name = Atom(name, Style.NAME) if is_plain else _ANY_FEATURE

    def lines(self) -> Iterator[Block]:
        if self._name is _ANY_FEATURE:
            text = translate("Arithmetic", "the feature “{name}”")
            yield Note(text.format(name=self._feature.name), (_ANY_FEATURE,))
        if self._partition.shared:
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
        partition = self._partition
        text = translate("Arithmetic", "the rows that have a value of “{name}”; ρ is their share.")
        yield Note(text.format(name=self._feature.name), (self._known,))
        known = float(partition.known.sum())
        yield worked(
            (_SHARE,), [(share(known, known + partition.shared),)], result=partition.known_share
        )
        yield self._measure.of(self._known, partition.known)

    def _branches(self) -> Iterator[Block]:
        partition, tree = self._partition, self._search.tree
        value_count = len(partition.split.groups.value)
        if value_count > 2 and self._candidate.standing is not Standing.BY_HAND:
            text = translate(
                "Arithmetic", "Of the ways tried to part its {count:,} values in two, the best is:"
            )
            yield Note(text.format(count=value_count))
        text = translate("Arithmetic", "{condition}, {rows} ({classes})")
        for index, condition in enumerate(partition.conditions[:MOST_BRANCHES]):
            symbol = replace(self._known, above=str(index + 1))
            rows = partition.counts[index] / tree.class_weights
            asked = condition_text(self._feature, condition, _MOST_VALUES)
            size, classes = rows_text(float(rows.sum())), counts_text(tree, rows)
            yield Note(text.format(condition=asked, rows=size, classes=classes), (symbol,))
            yield self._measure.of(symbol, partition.counts[index])
        if len(partition.branches) > MOST_BRANCHES:
            text = translate("Arithmetic", "And so on, for all {count:,} branches that have rows.")
            yield Note(text.format(count=len(partition.branches)))
        if partition.missing_branch is not None and partition.kind is not SplitKind.KNOWN:
            yield Note(
                translate("Arithmetic", "Rows with no value go whole to the side that scores best.")
            )

    def _fall(self) -> Iterator[Block]:
        partition, measure = self._partition, self._measure
        sizes, impurities = partition.counts.sum(axis=1), measure.impurity(partition.counts)
        is_gini = self._settings.score is Score.GINI
        after = partition.gini_index if is_gini else partition.conditional_entropy
        mean = applied(measure.split_word, self._known, Atom(measure.split_sign), self._name)
        yield Note(translate("Arithmetic", "The branches, weighted by their rows:"))
        yield worked(mean, weighted_sum(sizes, impurities), result=after)
        if goes_by_gini_index(self._search):
            return
        symbols: list[Term] = [applied(measure.word, self._known), (MINUS, *mean)]
        numbers: list[Term] = [difference(float(measure.impurity(partition.known)), after)]
        if partition.shared:
            symbols = [(_SHARE, TIMES, Atom("("), *symbols[0]), (*symbols[1], Atom(")"))]
            numbers = [(figure(partition.known_share), TIMES, Atom("("), *numbers[0], Atom(")"))]
        yield worked(self._score(measure.fall_word), symbols, numbers, result=self._gain)

    def _charge(self) -> Iterator[Block]:
        charge, rows = self._candidate.charge, float(self._search.level.node_rows[0])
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
        values, continuous = self._partition.value_count, self._feature.is_numeric
        first = Atom(str(values)) if continuous else Atom("2", above=f"{values}−1")
        term: Term = (first, MINUS, Atom("1"))
        count = values - 1 if continuous else 2 ** min(values - 1, _MOST_VALUES_COUNTED_OUT) - 1
        text = translate("Arithmetic", "the number of ways to part {count:,} values in two")
        if self._partition.missing_branch is not None:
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
        partition = self._partition
        text = translate("Arithmetic", "The intrinsic value is the entropy of the branches' sizes:")
        if partition.shared:
            text = translate(
                "Arithmetic",
                "The intrinsic value is the entropy of the branches' sizes, with the rows that "
                "have no value as one more branch:",
            )
        yield Note(text)
        spread = partition.intrinsic_value
        yield worked(applied("IV", self._name), entropy_sum(partition.sizes), result=spread)
        ratio = quotient(self._gain - self._candidate.charge, spread)
        yield worked(self._score("GainRatio"), [(ratio,)], result=self._candidate.score)
