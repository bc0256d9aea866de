"""CHAID's working for one column: its categories, their merges, and the test of its groups."""

import math
from collections.abc import Iterator
from dataclasses import replace

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.blocks import (
    MINUS,
    PLUS,
    Atom,
    Equation,
    Fraction,
    Grid,
    Note,
    Style,
    Term,
    joined,
)
from dtree_gui.core.base.words import rows_text, sentences_text, translate, weight_text
from dtree_gui.core.explanation.formulas import Formulas, Printed
from dtree_gui.core.explanation.measures import MEASURES
from dtree_gui.core.explanation.partition import Partition
from dtree_gui.core.explanation.split_search import Candidate, SplitSearch, Standing
from dtree_gui.core.learning.chaid.categories import BINS, NodeCategories, is_binned
from dtree_gui.core.learning.chaid.merging import Group, Merging, Outcome
from dtree_gui.core.learning.chaid.statistics import expected_counts, sums_of_squares
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.tree.conditions import Condition, branch_text
from dtree_gui.core.tree.significance import p_text, power_text

_MAX_LINES = 30
_MAX_TERMS = 12
_MAX_VALUES = 6
_MAX_IN_FULL = 10**9


def chaid_lines(
    search: SplitSearch, candidate: Candidate, digits: int
) -> Iterator[Note | Equation | Grid]:
    """How CHAID came to the candidate's groups, unless they are the user's, and their test."""
    feature = search.feature(candidate)
    if candidate.standing not in (Standing.OTHER, Standing.CONSTANT):
        categories = NodeCategories.of(search.training, search.level, candidate.feature)
        merging = Merging(categories, search.level, search.settings)
        yield Note(_rules(search, feature, merging))
        if merging.steps:
            yield _merges(feature, merging, digits)
    if partition := candidate.partition:
        yield Note(translate("Chaid", "The groups that are tested:"))
        yield _groups(search, feature, partition)
        worked = _f_ratio if search.tree.schema.label.is_numeric else _chi_square
        yield from worked(partition, Formulas(digits))
        yield Note(_adjustment(partition, digits))


def _rules(search: SplitSearch, feature: Feature, merging: Merging) -> str:
    """The sentences that introduce a column's merges."""
    outcomes = {step.outcome for step in merging.steps}
    pairs = translate(
        "Chaid",
        "While over two groups remain, the pair with the largest P is merged if that is over "
        "{alpha:g}.",
    )
    sentences = {
        translate(
            "Chaid", "The values are put into up to {bins} bins of the training rows, by rank."
        ): is_binned(feature),
        translate("Chaid", "Categories in this node: {count:,}."): True,
        pairs: outcomes & {Outcome.ALIKE, Outcome.DIFFERENT},
        translate("Chaid", "Only neighbours can be a pair."): feature.is_numeric and outcomes,
        translate(
            "Chaid",
            "Missing values then join the group most like them, unless that raises the P of all "
            "the groups.",
        ): outcomes & {Outcome.MISSING_JOINS, Outcome.MISSING_ALONE},
        translate("Chaid", "A group of under {rows} is merged whatever its P."): (
            Outcome.TOO_SMALL in outcomes
        ),
        translate("Chaid", "These are the first {shown} of {steps:,} steps."): (
            len(merging.steps) > _MAX_LINES
        ),
    }
    return sentences_text([text for text, applies in sentences.items() if applies]).format(
        bins=BINS,
        count=len(merging.categories),
        alpha=search.settings.alpha,
        rows=rows_text(search.settings.least_rows),
        shown=_MAX_LINES,
        steps=len(merging.steps),
    )


def _merges(feature: Feature, merging: Merging, digits: int) -> Grid:
    merged, apart = translate("Chaid", "merged"), translate("Chaid", "kept apart")
    words = {Outcome.DIFFERENT: apart, Outcome.MISSING_ALONE: apart}
    words[Outcome.TOO_SMALL] = translate("Chaid", "merged: small")
    rows = [
        [
            " | ".join(_group_text(feature, merging.categories, each) for each in (first, second)),
            p_text(log_p, digits),
            words.get(outcome, merged),
        ]
        for first, second, log_p, outcome in merging.steps[:_MAX_LINES]
    ]
    header = [translate("Chaid", "Most alike"), "P", translate("WorkedSolution", "Result")]
    return Grid(header, rows, remark_columns=1)


def _group_text(feature: Feature, categories: NodeCategories, group: Group) -> str:
    values = categories.values.tolist()
    known = sorted(each for each in group if each < len(values))
    asked = Condition(0, takes_known=bool(known), takes_missing=len(known) < len(group))
    if not is_binned(feature):
        asked = replace(asked, values=tuple(int(values[each]) for each in known))
    elif known:
        ends = [-math.inf, *values[:-1], math.inf]
        asked = replace(asked, above=ends[known[0]], up_to=ends[known[-1] + 1])
    return branch_text(feature, asked, _MAX_VALUES)


def _groups(search: SplitSearch, feature: Feature, partition: Partition) -> Grid:
    label, contents = search.tree.schema.label, MEASURES[search.settings.impurity].contents
    groups = zip(partition.conditions, partition.sums, partition.summary, strict=True)
    text = translate("WorkedSolution", "{rows} ({classes})")
    rows = [
        [
            text.format(
                rows=branch_text(feature, asked, _MAX_VALUES),
                classes=contents(label, sums, summary),
            ),
            weight_text(float(partition.level.target.weight(sums))),
        ]
        for asked, sums, summary in groups
    ]
    return Grid([translate("Chaid", "Group"), translate("WorkedSolution", "Rows")], rows)


def _chi_square(partition: Partition, formulas: Formulas) -> Iterator[Note | Equation]:
    table: Floats = partition.sums[:, partition.known > 0]
    cells = list(zip(table.ravel().tolist(), expected_counts(table).ravel().tolist(), strict=True))
    terms: list[Term] = []
    total = 0.0 if len(cells) <= _MAX_TERMS else math.nan  # of the terms as they are printed
    for found, expected in ([*map(formulas.amount, cell)] for cell in cells[:_MAX_TERMS]):
        square = Atom("("), found, MINUS, expected, Atom(")", above="2")
        terms.append((Fraction(square, (expected,)),))
        total += (float(found.text) - float(expected.text)) ** 2 / float(expected.text)
    text = translate(
        "Chaid",
        "Each count is compared with that expected if the groups did not differ: the group's rows "
        "times the class's share of the node.",
    )
    yield Note(text)
    numbers = Printed(joined(terms, PLUS, cut_short=len(cells) > _MAX_TERMS), total)
    symbol = Atom("χ", Style.LETTER, above="2")
    yield formulas.worked((symbol,), numbers=numbers, result=partition.tested.test.statistic)


def _f_ratio(partition: Partition, formulas: Formulas) -> Iterator[Note | Equation]:
    test, (between, within) = partition.tested.test, sums_of_squares(partition.tested.table)
    if not within:
        yield Note(translate("Chaid", "Within each group, all the rows have one amount."))
        return
    text = translate(
        "Chaid",
        "F is the sum of squares between the groups over that within them, each divided by its "
        "degrees of freedom.",
    )
    yield Note(text)
    top, bottom = (
        (formulas.figure(float(squares)), Atom("/"), formulas.amount(df))
        for squares, df in ((between, test.df), (within, test.df_within))
    )
    ratio = float(top[0].text) / test.df / (float(bottom[0].text) / test.df_within)
    numbers = Printed([(Fraction(top, bottom),)], ratio)
    yield formulas.worked((Atom("F", Style.LETTER),), numbers=numbers, result=test.statistic)


def _adjustment(partition: Partition, digits: int) -> str:
    tested = partition.tested
    ways = tested.groupings
    text = translate(
        "Chaid",
        "That gives P = {p} (df = {df}). Bonferroni's multiplier, the number of ways to make "
        "{groups:,} groups of {count:,} categories, is {ways}, so the adjusted P is {adjusted}.",
    )
    return text.format(
        df=tested.test.df_text,
        p=p_text(tested.test.log_p, digits),
        groups=len(tested.table),
        count=tested.category_count,
        ways=f"{ways:,}" if ways < _MAX_IN_FULL else power_text(math.log(ways)),
        adjusted=p_text(tested.adjusted.log_p, digits),
    )
