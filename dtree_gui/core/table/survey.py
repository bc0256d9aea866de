"""What a column's cells are, taken together: numbers, times, codes or text."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.base.progress import Progress, reporting
from dtree_gui.core.table.cell_store import NumberCells
from dtree_gui.core.table.cells import (
    MULTIPLES,
    CellRules,
    DateOrder,
    could_be_missing,
    currency_of,
    folded,
    is_code,
    split_unit,
    typed_number,
)
from dtree_gui.core.table.contents import Contents
from dtree_gui.core.table.table import Column, ColumnType
from dtree_gui.core.table.times import is_time, order_clues, scale_of, seconds_of

STRAY_SHARE = 0.05
MANY_VALUES = 10
MAX_CATEGORIES = 25
GLANCED_AT = 200  # rows or words
_TIMES_TRIED = 5_000
_MAX_WORDS_FOR_MISSING = 2
_VERSION = re.compile(r"\d\.\d\d?\.\d\d|\d\d\.\d\.\d\d")  # 1.2.10 is seldom a date
_GRADE_OR_BAND = re.compile(r"\d\d?-")  # among few values, 2- and 60- are not negative
_NUMERIC_TYPES = (ColumnType.CONTINUOUS, ColumnType.COUNT, ColumnType.WEIGHT)


class Holds(Enum):
    NUMBERS = auto()
    TIMES = auto()
    CODES = auto()  # such as postal codes
    TEXT = auto()


class Survey(NamedTuple):
    """The kind of data in a column, and the reading rules that its cells call for."""

    holds: Holds
    units: frozenset[str] = frozenset()
    numbers_as_text: bool = False
    date_order: DateOrder | None = None  # where its own dates show it
    doubtful_dates: Sequence[str] = ()  # those that either order can read


def survey(
    column: Column, declared: ColumnType | None, marks: frozenset[str] | None, progress: Progress
) -> Survey:
    """Classify a column's cells, using only its decimal mark and a likely date order."""
    contents, mark = column.contents, column.rules.decimal_mark
    progress(0)
    word_numbers = contents.word_numbers(column.rules, progress)
    if declared in _NUMERIC_TYPES or (not declared and isinstance(column.cells, NumberCells)):
        return Survey(Holds.NUMBERS)
    if marks:
        absent = contents.words_among(marks)
    else:
        absent = np.fromiter(map(could_be_missing, reporting(contents.words, progress)), dtype=bool)
    others = np.flatnonzero(np.isnan(word_numbers) & ~absent)
    words = [contents.words[code] for code in others.tolist()]
    has_times = any(map(is_time, words[:GLANCED_AT]))
    order, doubtful = order_clues(reporting(words * has_times, progress), column.rules.date_order)
    if declared:
        holds = Holds.TIMES if declared is ColumnType.DATE else Holds.TEXT
        return Survey(holds, date_order=order, doubtful_dates=doubtful)

    units = _units(contents, words, ~np.isnan(word_numbers) & ~absent, mark)
    with_units = contents.word_numbers(replace(column.rules, units=units), progress)
    holds = _by_its_numbers(contents, with_units, absent, progress)
    if holds is Holds.NUMBERS:
        twins = _twin_fractions(column)
        # The tenth of a section or a version; other trailing zeros are a matter of style.
        holds = Holds.CODES if "10" in twins else holds
        return Survey(holds, units, numbers_as_text=bool(twins))
    if has_times and _are_times(contents, others[:: 1 + len(others) // _TIMES_TRIED], order):
        holds = Holds.TIMES
    return Survey(holds, date_order=order, doubtful_dates=doubtful)


def has_more_numbers_than(numbers: Floats, count: int) -> bool:
    """Whether there are over `count` distinct numbers. The first rows usually settle it."""
    if len({number for number in numbers[: 2 * count + 2].tolist() if number == number}) > count:
        return True
    stretches = (numbers[:GLANCED_AT], numbers)
    return any(np.count_nonzero(~np.isnan(np.unique(part))) > count for part in stretches)


def _by_its_numbers(
    contents: Contents, word_numbers: Floats, absent: Bools, progress: Progress
) -> Holds:
    spells_number = ~np.isnan(word_numbers) & ~absent
    number_count = contents.bare_count + int(contents.word_counts[spells_number].sum())
    stray_words = np.flatnonzero(~spells_number & ~absent)
    strays = int(contents.word_counts[stray_words].sum())
    if not _can_be_missing(contents, stray_words, number_count):
        return Holds.TEXT
    if not strays and not spells_number.any():
        return Holds.NUMBERS

    numbers = np.concatenate([contents.bare_numbers, word_numbers[spells_number]])
    dressed = [contents.words[code] for code in np.flatnonzero(spells_number).tolist()]
    may_be_text = strays or any(map(_GRADE_OR_BAND.fullmatch, dressed[:GLANCED_AT]))
    if may_be_text and not has_more_numbers_than(numbers, MANY_VALUES):
        return Holds.TEXT
    if len({currency_of(word) for word in reporting(dressed, progress)} - {""}) > 1:
        return Holds.TEXT
    codes = [folded(word) for word in dressed if is_code(word)]
    if (numbers > np.floor(numbers)).any():
        return Holds.NUMBERS
    if any(code.startswith("0") for code in codes):
        return Holds.CODES
    return Holds.TEXT if len(codes) > contents.bare_count else Holds.NUMBERS


def _are_times(contents: Contents, codes: Ints, order: DateOrder | None) -> bool:
    words = [contents.words[code] for code in codes.tolist()]
    if len(words) <= MANY_VALUES and any(map(_VERSION.fullmatch, words)):
        return False
    scale = scale_of(words)
    are_times = ~np.isnan(seconds_of(words, scale, order or DateOrder.DMY))
    times = int(contents.word_counts[codes[are_times]].sum())
    # A few durations beside other words are a scale of answers: 1 day, 2 days, longer.
    mostly_dates = scale.is_calendar and 2 * times > contents.word_counts[codes].sum()
    is_plain = mostly_dates or are_times.all() or are_times.sum() > MANY_VALUES
    has_few_numbers = contents.bare_count <= max(STRAY_SHARE * times, 1)
    return (
        bool(is_plain) and has_few_numbers and _can_be_missing(contents, codes[~are_times], times)
    )


def _can_be_missing(contents: Contents, strays: Ints, others: int) -> bool:
    """Whether the stray words are few enough, beside `others` valid cells, to count as missing.

    One or two recurring words such as `unknown` are allowed, unless they have a digit (`<5`).
    """
    counts: Counter[str] = Counter()
    for code in strays[np.argsort(-contents.word_counts[strays])[:MANY_VALUES]].tolist():
        word = contents.words[code]
        if not any(map(str.isdigit, word)) or word.startswith("0000-00-00"):
            counts[word.casefold()] += int(contents.word_counts[code])
    recurring = sum(n for _, n in counts.most_common(_MAX_WORDS_FOR_MISSING) if n > 1)
    rest = int(contents.word_counts[strays].sum()) - recurring
    return others > 0 and (rest <= 1 or rest < STRAY_SHARE * (rest + others))


def _units(
    contents: Contents, words: Sequence[str], spell_number: Bools, decimal_mark: str
) -> frozenset[str]:
    """The units to accept after numbers: multiples such as K, or one unit that all cells share."""
    rules = CellRules(decimal_mark=decimal_mark)
    parts = map(split_unit, words[:GLANCED_AT])
    found = Counter(
        unit for number, unit in parts if unit and typed_number(number, rules) is not None
    )
    if not found:
        return frozenset()
    if found.keys() <= MULTIPLES.keys() and found.keys() != {"B"}:  # 12B is a seat or a house
        return frozenset(MULTIPLES)
    if contents.bare_count or spell_number.any():
        return frozenset()
    # As in `1 year` and `2 years`, or `5kg` and `6KG`.
    one_unit = len({unit.casefold().removesuffix("s") or "s" for unit in found}) == 1
    return frozenset(found) if one_unit else frozenset()


def _twin_fractions(column: Column) -> set[str]:
    """The fractions that a column of few values spells with and without a last 0: 1.10, 1.1."""
    numbers = column.contents.bare_numbers
    if has_more_numbers_than(numbers[:GLANCED_AT], MAX_CATEGORIES):
        return set()
    if not (numbers > np.floor(numbers)).any() or has_more_numbers_than(numbers, MAX_CATEGORIES):
        return set()
    found = column.categories(CellRules(numbers_as_text=True))
    counts = dict(zip(found.values, np.bincount(found.codes + 1)[1:].tolist(), strict=True))
    twins = set()
    for spelling, count in counts.items():
        fraction = spelling.partition(column.contents.bare_mark)[2]
        if fraction.endswith("0") and fraction.strip("0") and spelling[:-1] in counts:
            recur = min(count, counts[spelling[:-1]]) > 1
            twins |= {fraction} if recur or fraction == "10" else set()
    return twins
