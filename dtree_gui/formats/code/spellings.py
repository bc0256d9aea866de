"""The ways that another program may write a discrete value, for engines that only compare text."""

import math
import string
from collections import Counter
from collections.abc import Callable, Iterable
from functools import cached_property

from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.table.cells import EXACT_WHOLE_NUMBERS, folded, is_code, plain_number, value_key
from dtree_gui.core.table.feature import Feature

# Databases and pandas load columns of these words as booleans, and the words are lost.
_TRUTH_WORDS = (("false", "true"), ("no", "yes"), ("f", "t"))
_ASCII_LOWER = str.maketrans(string.ascii_uppercase, string.ascii_lowercase)


def truth_values(feature: Feature) -> dict[bool, int]:
    """The value that False and True stand for, if the feature is a yes-or-no one."""
    words = [value.lower() for value in feature.values]
    for pair in _TRUTH_WORDS:
        if sorted(words) == list(pair):
            return {bool(truth): words.index(word) for truth, word in enumerate(pair)}
    return {}


def codes_as_numbers(feature: Feature) -> dict[float, int]:
    """The value that a number names once a code has lost its zeros, if it can name only one."""
    codes = {index: float(value) for index, value in enumerate(feature.values) if is_code(value)}
    claims = Counter([*codes.values(), *(value_key(v, feature.rules) for v in feature.values)])
    return {
        number: index
        for index, number in codes.items()
        if claims[number] == 1 and abs(number) < EXACT_WHOLE_NUMBERS
    }


def missing_numbers(feature: Feature) -> list[float]:
    """The missing marks that are numbers, such as -999."""
    numbers = {plain_number(mark.replace(",", "."), ".") for mark in feature.rules.missing_marks}
    return sorted(number for number in numbers if not math.isnan(number))


def number_spellings(number: float) -> list[str]:
    """A number as integer, floating-point and decimal columns print it: 1, 1.0, 1.00."""
    padded = (f"{number:.{places}f}" for places in (1, 2))
    return [number_text(number), *(text for text in padded if float(text) == number)]


class Spellings:
    """Of one discrete feature. Cells are to be trimmed, and if `lower_case`, lowered."""

    def __init__(
        self, feature: Feature, of_number: Callable[[float], list[str]] = number_spellings
    ) -> None:
        self._feature = feature
        self._of_number = of_number
        marks = feature.rules.missing_marks
        numbers = (text for number in missing_numbers(feature) for text in of_number(number))
        self.missing = sorted({"", *marks, *map(folded, marks), *numbers})
        lowered = {value.lower() for value in feature.values}
        self.lower_case = (
            feature.rules.merge_case
            and any(value != value.upper() for value in lowered)
            and lowered.isdisjoint(mark.lower() for mark in marks)  # Na is a value, NA is missing
        )

    def of(self, values: Iterable[int]) -> list[str]:
        """Every spelling of those values."""
        return [text for value in sorted(values) for text in self._by_value[value]]

    @cached_property
    def _by_value(self) -> list[list[str]]:
        feature = self._feature
        code = {value: index for index, value in enumerate(feature.values)}
        typed = [*code.items(), *((t, code[value]) for t, value in feature.other_spellings.items())]
        likely = [(other, index) for text, index in typed for other in self._variants(text)]
        for number, index in codes_as_numbers(feature).items():
            likely += [(text, index) for text in self._of_number(number)]
        for truth, index in truth_values(feature).items():
            likely += [(text, index) for text in (str(truth).lower(), str(truth), str(int(truth)))]

        # A spelling belongs to one value only, and the training table's own come first.
        owners: dict[str, int] = {}
        for text, index in typed + likely:
            # SQLite lowers only A to Z.
            for form in (text.lower(), text.translate(_ASCII_LOWER)) if self.lower_case else [text]:
                owners.setdefault(form, index)
        by_value: list[list[str]] = [[] for _ in feature.values]
        for text, index in owners.items():
            if text not in self.missing:
                by_value[index].append(text)
        return by_value

    def _variants(self, text: str) -> list[str]:
        rules = self._feature.rules
        key = value_key(text, rules)
        if isinstance(key, float):
            return self._of_number(key)
        forms = (folded(text), text.lower(), text.upper(), text.title(), text.capitalize())
        return [form for form in forms if value_key(form, rules) == key]
