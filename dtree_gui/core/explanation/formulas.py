"""The textbook's formulas with numbers in them."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.blocks import (
    CLOSE,
    LOG2,
    MINUS,
    OPEN,
    PLUS,
    TIMES,
    Atom,
    Equation,
    Expression,
    Fraction,
    Term,
    applied,
    bracketed,
    joined,
)
from dtree_gui.core.explanation.score_text import (
    DECIMALS,
    MOST_DECIMALS,
    amount_text,
    decimals_for,
    score_text,
)
from dtree_gui.core.tree.scores import Impurity, entropy, gini

MOST_TERMS = 30


def figure(score: float) -> Atom:
    return Atom(score_text(score))


def difference(one: float, other: float) -> Term:
    """0.998 − 0.889, with as many decimals as the answer needs."""
    decimals = decimals_for(one - other)
    return (Atom(score_text(one, decimals)), MINUS, Atom(score_text(other, decimals)))


def quotient(top: float, bottom: float) -> Fraction:
    """0.262 / 0.787, with enough decimals that dividing them is off in the last digit at most."""
    for decimals in range(DECIMALS, MOST_DECIMALS + 1):
        shown_top, shown_bottom = (round(x, decimals_for(x, decimals)) for x in (top, bottom))
        if abs(shown_top * bottom - top * shown_bottom) <= bottom * shown_bottom * 10**-DECIMALS:
            break
    return Fraction((Atom(score_text(top, decimals)),), (Atom(score_text(bottom, decimals)),))


def share(part: float, whole: float) -> Fraction:
    return Fraction((Atom(amount_text(part)),), (Atom(amount_text(whole)),))


def worked(left: Term, *steps: Expression, result: float) -> Equation:
    """An equation that ends in a figure."""
    return Equation(left, (*steps, [(figure(result),)]))


def entropy_sum(weights: Floats) -> Expression:
    """−(8/17 log₂ 8/17 + 9/17 log₂ 9/17)"""
    shares, cut_short = _shares(weights)
    terms: list[Term] = [(each, LOG2, each) for each in shares]
    if len(terms) == 1:
        return [(Atom("−"), *terms[0])]
    return bracketed(joined(terms, PLUS, cut_short=cut_short), before=(Atom("−"),))


def gini_sum(weights: Floats) -> Expression:
    """1 − (8/17)² − (9/17)²"""
    shares, cut_short = _shares(weights)
    squares: list[Term] = [(OPEN, each, replace(CLOSE, above="2")) for each in shares]
    return joined([(Atom("1"),), *squares], MINUS, cut_short=cut_short)


def weighted_sum(weights: Floats, scores: Floats) -> Expression:
    """6/17 × 1.000 + 6/17 × 0.918 + 5/17 × 0.722"""
    shares, cut_short = _shares(weights)
    terms = [(each, TIMES, figure(score)) for each, score in zip(shares, scores, strict=False)]
    return joined(terms, PLUS, cut_short=cut_short)


def mean_of(scores: Floats) -> Expression:
    """1/3 (0.108 + 0.143 + 0.141)"""
    terms = joined([(figure(each),) for each in scores[:MOST_TERMS]], PLUS, cut_short=_long(scores))
    return bracketed(terms, before=(share(1, len(scores)),))


@dataclass(frozen=True)
class Measure:
    """How a kind of impurity is written."""

    impurity: Impurity
    word: str
    terms: Callable[[Floats], Expression]
    split_word: str  # for its mean over a split's branches
    split_sign: str  # between the rows and the feature
    fall_word: str

    def of(self, rows: Atom, counts: Floats) -> Equation:
        """Its value for one set of rows, worked out."""
        result = float(self.impurity(counts))
        return worked(applied(self.word, rows), self.terms(counts), result=result)


MEASURES = {
    entropy: Measure(entropy, "Ent", entropy_sum, "Ent", " | ", "Gain"),
    gini: Measure(gini, "Gini", gini_sum, "GiniIndex", ", ", "GiniGain"),
}


def _shares(weights: Floats) -> tuple[list[Fraction], bool]:
    """The first weights that are not 0, each over the total, and whether there are more."""
    present, total = weights[weights > 0], float(weights.sum())
    return [share(weight, total) for weight in present[:MOST_TERMS]], _long(present)


def _long(numbers: Floats) -> bool:
    return len(numbers) > MOST_TERMS
