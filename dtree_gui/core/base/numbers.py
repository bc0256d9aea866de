"""Choosing and printing thresholds, so that a printed rule and a prediction cannot disagree."""

from decimal import Decimal

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints

_EXACT_POWERS = np.array([float(10**power) for power in range(23)])
_MAX_DIGITS = 16  # with one more, a number is itself


def number_text(number: float) -> str:
    """The shortest text that reads back as exactly `number`: 8, 0.3815, 1e-07."""
    return repr(float(number) + 0.0).removesuffix(".0")


def midpoints(lower: Floats, upper: Floats) -> Floats:
    """The shortest decimal at each midpoint, up to float noise, with lower <= t < upper."""
    ulp = np.spacing(np.maximum(np.abs(lower), np.abs(upper)) / 2) * 2
    return _shortest(lower, upper, np.minimum(2 * ulp, upper / 4 - lower / 4))


def plain_thresholds(lower: Floats, upper: Floats, whole: Bools) -> Floats:
    """The number with the fewest digits in the middle half of each gap; a whole one if `whole`."""
    plain = _shortest(lower, upper, (upper / 4 - lower / 4) * (1 + 1e-9))
    return np.where(whole & (plain % 1 != 0), np.floor(lower / 2 + upper / 2), plain)


def _shortest(lower: Floats, upper: Floats, reach: Floats) -> Floats:
    """The rounding of each midpoint to the fewest digits that stays within reach of it."""
    middle = lower / 2 + upper / 2
    found = np.where((lower <= middle) & (middle < upper), middle, lower)
    is_zero = (np.abs(middle) <= reach) & (lower <= 0) & (upper > 0)
    found[is_zero] = 0
    waiting = np.flatnonzero(~is_zero & (middle != 0))
    magnitude = np.floor(np.log10(np.abs(middle[waiting]))).astype(np.intp)
    # A number that is near enough at some digits is its own rounding at any more, up to 14.
    is_fine = reach[waiting] < np.abs(middle[waiting]) * 4e-15
    places = np.where(is_fine, 13, 0) - magnitude
    while len(waiting):
        rounded = _rounded(middle[waiting], places)
        fits = np.abs(rounded - middle[waiting]) <= reach[waiting]
        fits &= (lower[waiting] <= rounded) & (rounded < upper[waiting])
        found[waiting[fits]] = rounded[fits]
        going = ~fits & (places + magnitude + 1 < _MAX_DIGITS)
        waiting, places, magnitude = waiting[going], places[going] + 1, magnitude[going]
    return found


def _rounded(numbers: Floats, places: Ints) -> Floats:
    """The numbers rounded to so many decimal places, as `round` does it."""
    is_extreme = np.abs(places) >= len(_EXACT_POWERS)
    own, power = np.where(is_extreme, 0, numbers), _EXACT_POWERS.take(np.abs(places), mode="clip")
    up, down = np.where(places < 0, 1, power), np.where(places < 0, power, 1)
    product = own * up
    whole = np.rint(product / down)
    # What the product lost, by Dekker's method, decides those that lie close to a half.
    (a, b), (c, d) = _halves(own), _halves(up)
    lost, over = a * c - product + a * d + b * c + b * d, product / down - whole
    whole += (lost > 0.5 - over) * 1.0 - (lost < -0.5 - over)
    rounded = np.where(np.abs(whole) < 2**53, whole / up * down, own)
    for at in np.flatnonzero(is_extreme).tolist():
        rounded[at] = float(round(Decimal(numbers[at]), int(places[at])))
    return rounded


def _halves(numbers: Floats) -> tuple[Floats, Floats]:
    """Veltkamp's split of each number into two parts of 26 bits, whose products are exact."""
    spread = numbers * (2**27 + 1)
    high = spread - (spread - numbers)
    return high, numbers - high
