"""The significance test of a split, as a CHAID tree keeps it and as people read it."""

import math
from typing import NamedTuple

from dtree_gui.core.base.blocks import Atom
from dtree_gui.core.base.words import translate

LOG_ZERO = -1e15  # stands for the logarithm of a p of 0


class SplitTest(NamedTuple):
    """Pearson's χ² for classes, or the one-way F for regression."""

    statistic: float
    df: float
    df_within: float  # F's second degrees of freedom; NaN for χ²
    log_p: float  # the natural logarithm, since p itself can underflow

    @property
    def symbol(self) -> str:
        return "χ²" if math.isnan(self.df_within) else "F"

    @property
    def df_text(self) -> str:
        return ", ".join(f"{df:.0f}" for df in (self.df, self.df_within) if not math.isnan(df))

    def adjusted(self, groupings: int) -> "SplitTest":
        """The test with Bonferroni's adjustment for so many possible groupings."""
        log_p = self.log_p + math.log(groupings) * (self.log_p > LOG_ZERO)
        return self._replace(log_p=min(log_p, 0.0))

    def lines(self) -> list[str]:
        """An adjusted test as journals print it: 'χ² = 662.457, df = 2' and 'adj. P < 0.001'."""
        p = math.exp(self.log_p)
        size = "< 0.001" if p < 0.001 else f"= {p:.3f}"
        return [
            f"{self.symbol} = {statistic_text(self.statistic)}, df = {self.df_text}",
            translate("Chaid", "adj. P {size}").format(size=size),
        ]


def statistic_text(statistic: float, decimals: int = 3) -> str:
    return "∞" if math.isinf(statistic) else f"{statistic:.{decimals}f}"


def p_text(log_p: float, decimals: int = 3) -> str:
    """A p from its logarithm: 0.032, or 1.4×10⁻¹⁴⁴ where the decimals would hide it."""
    if log_p <= LOG_ZERO:
        return "0"
    if (p := math.exp(log_p)) >= 10**-decimals:
        return f"{p:.{decimals}f}"
    return power_text(log_p)


def power_text(logarithm: float) -> str:
    """A very small or very large number, from its natural logarithm: 1.4×10⁻¹⁴⁴."""
    power, fraction = divmod(logarithm / math.log(10), 1)
    digits, carry = f"{10**fraction:.1e}".split("e")
    return f"{digits}×{Atom('10', above=str(int(power) + int(carry)).replace('-', '−'))}"
