"""The textbook's formulas with numbers in them."""

import math
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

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
    bracketed,
    joined,
)
from dtree_gui.core.explanation.score_text import (
    MAX_DECIMALS,
    decimals_for,
    fixed_text,
    operand_text,
    settled,
)

MAX_TERMS = 30
_MAX_SQUARES = 12
_SQUARES_OF_MANY = 2


class Printed(NamedTuple):
    """Numbers in a formula, and what a reader gets from them as they stand."""

    terms: Expression
    value: float  # NaN if terms were left out


@dataclass(frozen=True)
class Formulas:
    """Writes figures to so many decimals."""

    decimals: int

    def worked(self, left: Term, *symbols: Expression, numbers: Printed, result: float) -> Equation:
        """An equation that ends in a figure: after ≈, if the printed numbers give another."""
        shown = self.figure(result)
        reached = fixed_text(
            settled(numbers.value, abs(result)), decimals_for(result, self.decimals)
        )
        is_off = not math.isnan(numbers.value) and reached != shown.text
        return Equation(left, (*symbols, numbers.terms, [(shown,)]), approximate=is_off)

    def figure(self, score: float) -> Atom:
        return Atom(fixed_text(score, self.decimals))

    def amount(self, amount: float) -> Atom:
        return Atom(operand_text(amount, self.decimals))

    def share(self, part: float, whole: float) -> Printed:
        """14/17"""
        return _over(self.amount(part), self.amount(whole))

    def per_row(self, score: float, rows: float) -> Printed:
        """4.000/17"""
        return _over(self.figure(score), self.amount(rows))

    def difference(self, one: float, other: float) -> Printed:
        """0.998 − 0.889, with as many decimals as the answer needs."""
        decimals = decimals_for(settled(one - other, abs(one)), self.decimals)
        first, second = Atom(fixed_text(one, decimals)), Atom(fixed_text(other, decimals))
        return Printed([(first, MINUS, second)], _read(first) - _read(second))

    def scaled(self, factor: float, inner: Printed) -> Printed:
        """0.824 × (0.985 − 0.679)"""
        shown = self.figure(factor)
        return Printed([times(shown, inner.terms)], _read(shown) * inner.value)

    def quotient(self, top: float, bottom: float) -> Printed:
        """0.262/0.787, with enough decimals that dividing them is off in the last digit at most."""
        for decimals in range(self.decimals, MAX_DECIMALS + 1):
            printed = _over(*(Atom(fixed_text(each, decimals)) for each in (top, bottom)))
            if abs(printed.value - top / bottom) <= 10**-self.decimals:
                break
        return printed

    def entropy(self, weights: Floats) -> Printed:
        """−(8/17 log₂ 8/17 + 9/17 log₂ 9/17)"""
        shares, values, cut_short = self._shares(weights)
        terms: list[Term] = [(*each, LOG2, *each) for each in shares]
        value = _unless(cut_short, -values @ np.log2(values))
        if len(terms) == 1:
            return Printed([(Atom("−"), *terms[0])], value)
        return Printed(bracketed(joined(terms, PLUS, cut_short=cut_short), (Atom("−"),)), value)

    def gini(self, weights: Floats) -> Printed:
        """1 − (8/17)² − (9/17)²"""
        shares, values, cut_short = self._shares(weights)
        squares: list[Term] = [(OPEN, *each, replace(CLOSE, above="2")) for each in shares]
        terms = joined([(Atom("1"),), *squares], MINUS, cut_short=cut_short)
        return Printed(terms, _unless(cut_short, 1 - values @ values))

    def squared_error(self, labels: Floats, weights: Floats, mean: float) -> Printed:
        """(4.5 − 4.72)² + (4.75 − 4.72)² + 2 × (4.91 − 4.72)²"""
        cut_short = len(labels) > _MAX_SQUARES
        kept = _SQUARES_OF_MANY if cut_short else len(labels)
        centre, terms, value = self.amount(mean), [], 0.0
        sign, size = PLUS if mean < 0 else MINUS, self.amount(abs(mean))
        for label, weight in zip(labels[:kept].tolist(), weights[:kept].tolist(), strict=True):
            own, factor = self.amount(label), self.amount(weight)
            square: Term = (Atom("("), own, sign, size, Atom(")", above="2"))
            terms.append(square if weight == 1 else (factor, TIMES, *square))
            value += _read(factor) * (_read(own) - _read(centre)) ** 2
        return Printed(joined(terms, PLUS, cut_short=cut_short), _unless(cut_short, value))

    def weighted_sum(self, weights: Floats, scores: Floats) -> Printed:
        """6/17 × 1.000 + 6/17 × 0.918 + 5/17 × 0.722"""
        shares, values, cut_short = self._shares(weights)
        figures = list(map(self.figure, scores[weights > 0][:MAX_TERMS]))
        terms = [(*each, TIMES, figure) for each, figure in zip(shares, figures, strict=True)]
        value = _unless(cut_short, values @ list(map(_read, figures)))
        return Printed(joined(terms, PLUS, cut_short=cut_short), value)

    def total(self, scores: Floats) -> Printed:
        """1.058 + 2.301"""
        figures, cut_short = list(map(self.figure, scores[:MAX_TERMS])), len(scores) > MAX_TERMS
        terms = joined([(each,) for each in figures], PLUS, cut_short=cut_short)
        return Printed(terms, _unless(cut_short, math.fsum(map(_read, figures))))

    def mean(self, scores: Floats) -> Printed:
        """1/3 (0.108 + 0.143 + 0.141)"""
        total, share = self.total(scores), self.share(1, len(scores))
        return Printed(bracketed(total.terms, share.terms[0]), total.value * share.value)

    def _shares(self, weights: Floats) -> tuple[list[Term], Floats, bool]:
        """The first weights that are not 0, each over the total, and whether there are more."""
        present, total = weights[weights > 0], float(weights.sum())
        shares = [self.share(weight, total) for weight in present[:MAX_TERMS]]
        values = np.array([each.value for each in shares])
        return [each.terms[0] for each in shares], values, len(present) > MAX_TERMS


def times(factor: Atom, terms: Expression) -> Term:
    """ρ × (…)"""
    return (factor, TIMES, Atom("("), *(piece for term in terms for piece in term), Atom(")"))


def _over(top: Atom, bottom: Atom) -> Printed:
    return Printed([(Fraction((top,), (bottom,)),)], _read(top) / _read(bottom))


def _read(number: Atom) -> float:
    return float(number.text.replace("−", "-"))


def _unless(cut_short: bool, value: float | Floats) -> float:
    return math.nan if cut_short else float(value)
