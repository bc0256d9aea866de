"""Choosing and printing thresholds, so that a printed rule and a prediction cannot disagree."""

import math
from functools import lru_cache


def number_text(number: float) -> str:
    """The shortest text that reads back as exactly `number`: 8, 0.3815, 1e-07."""
    return repr(float(number) + 0.0).removesuffix(".0")


@lru_cache(maxsize=4096)  # features with few values meet the same pairs again and again
def threshold_between(lower: float, upper: float) -> float:
    """The shortest decimal at the midpoint, up to float noise, with lower <= t < upper."""
    middle = lower / 2 + upper / 2
    noise = min(2 * math.ulp(max(abs(lower), abs(upper))), (upper - lower) / 4)
    if abs(middle) <= noise and lower <= 0 < upper:
        return 0.0
    # Most decimals of up to 15 digits are found at once; only huge ranges hide a shorter one.
    first_digits = 14 if noise < abs(middle) * 4e-15 else 1
    for digits in range(first_digits, 18):
        rounded = float(f"{middle:.{digits}g}")
        if abs(rounded - middle) <= noise and lower <= rounded < upper:
            return rounded
    return lower


@lru_cache(maxsize=4096)
def plain_threshold(lower: float, upper: float, whole: bool) -> float:
    """The number with the fewest digits in the middle half of the gap; a whole one if `whole`."""
    middle, reach = lower / 2 + upper / 2, upper / 4 - lower / 4
    if abs(middle) <= reach:
        return 0.0
    for digits in range(17):
        rounded = float(f"{middle:.{digits}e}")
        if whole and not rounded.is_integer():
            return float(math.floor(middle))
        if abs(rounded - middle) <= reach * (1 + 1e-9) and lower <= rounded < upper:
            return rounded
    return lower
