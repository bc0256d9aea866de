"""Reading the numbers, dates and lists of cuts that a user types, or saying why they cannot be."""

import math
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.words import quoted_list, translate
from dtree_gui.core.table.cells import CellRules, folded, typed_number
from dtree_gui.core.table.feature import Feature, Kind

ANY_NUMBER = Feature("", Kind.CONTINUOUS)
# The surest first: a bare comma or a space can also lie inside a number, a date or a value.
_SEPARATORS = (";", "；", "、", "，", ", ", " ", ",")


def check_decimal_mark(text: str, rules: CellRules) -> None:
    """Refuse a decimal comma where numbers have a point: `12,36` may as well be 12 and 36."""
    number = typed_number(text, rules) if rules.decimal_mark == "." else None
    if number is not None and number != typed_number(folded(text).replace(",", ""), rules):
        message = translate("Typing", "“{text}” is not one number. For a decimal, type {number}.")
        raise InputError(message.format(text=text.strip(), number=number_text(number)))


def typed_value(feature: Feature, text: str) -> float:
    """One typed value of a feature, encoded."""
    if feature.kind is Kind.CONTINUOUS:
        check_decimal_mark(text, feature.rules)
    if (value := feature.parse(text)) is not None:
        return value
    example = ""
    if feature.kind is Kind.CONTINUOUS:
        message = translate("Typing", "“{text}” is not a number.")
    elif feature.kind is Kind.DATE:
        message = translate("Typing", "“{text}” cannot be read. Type it as in {example}.")
        example = feature.text(feature.span[1] if feature.span else 0)
    else:
        message = translate("Typing", "“{text}” is not one of {example}.")
        example = quoted_list(feature.values, 8)
    raise InputError(message.format(text=text.strip(), example=example))


def complaint_about(feature: Feature, text: str) -> str:
    """Why `typed_value` refuses the text; nothing if it takes it, or if nothing is typed yet."""
    try:
        typed_value(feature, text)
    except InputError as error:
        return str(error) if text.strip() else ""
    return ""


def text_to_type(feature: Feature, value: float) -> str:
    """An encoded value as `typed_value` takes it, with the column's own decimal mark."""
    text = feature.text(value)
    is_number = feature.kind is Kind.CONTINUOUS
    return text.replace(".", feature.rules.decimal_mark) if is_number else text


def typed_cuts(feature: Feature, text: str) -> tuple[float, ...]:
    """The cuts in `12, 36` or `36; 12`, in rising order."""
    cuts = sorted(_listed(feature, text.strip(" ,;，；、"), _SEPARATORS))
    for cut, following in pairwise(cuts):
        if cut == following:
            message = translate("Typing", "{cut} is there twice.")
            raise InputError(message.format(cut=feature.text(cut)))
    return tuple(cuts)


def cuts_text(feature: Feature, cuts: Sequence[float]) -> str:
    """Cuts as `typed_cuts` takes them."""
    texts = [text_to_type(feature, cut) for cut in cuts]
    return ("; " if any("," in text for text in texts) else ", ").join(texts)


def _listed(feature: Feature, text: str, separators: Sequence[str]) -> list[float]:
    """`100,200` is one number, unless only 100 and 200 lie among the column's values."""
    if not text.strip():
        return []
    low, high = feature.span or (-math.inf, math.inf)
    whole: list[float] = []
    failure: InputError | None = None
    with suppress(InputError):
        whole = [typed_value(feature, text)]
    if whole and low <= whole[0] <= high:
        return whole
    for place, separator in enumerate(separators):
        if separator not in text:
            continue
        try:
            parts, others = text.split(separator), separators[place + 1 :]
            cuts = [cut for part in parts for cut in _listed(feature, part, others)]
        except InputError as error:
            failure = failure or error
            continue
        if not whole or (cuts == sorted(cuts) and low <= cuts[0] and cuts[-1] <= high):
            return cuts
    if failure and not whole:
        raise failure
    return whole or [typed_value(feature, text)]
