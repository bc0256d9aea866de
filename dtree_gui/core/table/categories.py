"""Reading a column as discrete values: which spellings are one value, and what it is called."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import pairwise

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.base.progress import Progress, no_progress, part, reporting
from dtree_gui.core.table.cell_store import Cells, first_places
from dtree_gui.core.table.cells import (
    EXACT_WHOLE_NUMBERS,
    CellRules,
    composed,
    folded,
    is_code,
    value_key,
)
from dtree_gui.core.table.contents import Contents

MISSING = -1
UNSEEN = -2


@dataclass(frozen=True)
class Categories:
    """A column read as discrete values."""

    codes: Ints  # int32 index into `values`, or MISSING
    values: tuple[str, ...]  # in the order first seen
    other_spellings: Mapping[str, str] = field(default_factory=dict)  # "YES" -> "yes"


def categories_of(
    cells: Cells,
    contents: Contents,
    missing: Bools,
    rules: CellRules,
    progress: Progress = no_progress,
) -> Categories:
    """The column's values, each under its commonest spelling."""
    only_words = contents.bare_count == 0 and not rules.renames
    if only_words and (found := _words_as_values(contents, missing, rules, progress)):
        return found
    present = np.flatnonzero(~missing)
    spelling_codes = pd.factorize(_spelling_ids(cells, contents)[present])[0]
    first_rows = present[first_places(spelling_codes)]
    counts = np.bincount(spelling_codes).tolist()
    spellings = [cells.text(row) for row in reporting(first_rows.tolist(), part(progress, 0, 0.4))]
    numbers = contents.bare_numbers[first_rows].tolist()

    new_names = {value_key(old, rules): new for old, new in rules.renames}
    names = list(spellings)
    code_of_key: dict[float | str, int] = {}
    value_codes = []
    commonest: list[int] = []  # each value's commonest spelling
    for index, spelling in enumerate(reporting(spellings, part(progress, 0.4, 1))):
        number = numbers[index]
        is_number = number == number and not rules.numbers_as_text
        key = number if is_number else value_key(spelling, rules)
        if key in new_names:
            names[index] = new_names[key]
            key = value_key(names[index], rules)
        code = code_of_key.setdefault(key, len(code_of_key))
        value_codes.append(code)
        if code == len(commonest):
            commonest.append(index)
        elif counts[index] > counts[commonest[code]]:
            commonest[code] = index

    values = tuple(composed(names[index]) for index in commonest)
    pairs = zip(spellings, value_codes, strict=True)
    others = {spelling: values[code] for spelling, code in pairs if spelling != values[code]}
    codes = np.full(len(contents), MISSING, dtype=np.int32)
    codes[present] = np.array(value_codes, dtype=np.int32)[spelling_codes]
    codes.flags.writeable = False
    return Categories(codes, values, others)


def _words_as_values(
    contents: Contents, missing: Bools, rules: CellRules, progress: Progress
) -> Categories | None:
    """A fast path for a text column in which each spelling is its own value; else None."""
    present = np.flatnonzero(~missing)
    value_codes, used = pd.factorize(contents.word_codes[present])
    if not np.isnan(contents.word_numbers(rules, progress)[used]).all():
        return None
    values = tuple(contents.words[code] for code in reporting(used.tolist(), progress))
    if any(folded(value) != value for value in reporting(values, progress)):
        return None
    if rules.merge_case and contents.case_groups(rules.missing_marks, progress):
        return None
    codes = np.full(len(contents), MISSING, dtype=np.int32)
    codes[present] = value_codes
    codes.flags.writeable = False
    return Categories(codes, values)


def recoded(own: Categories, own_rules: CellRules, values: Sequence[str], rules: CellRules) -> Ints:
    """Each cell's index in another table's `values`, which were read by `rules`."""
    by_text = {value: code for code, value in enumerate(values)}
    by_key = _codes_without_zeros(values)
    by_key |= {value_key(value, rules): code for code, value in enumerate(values)}
    same_mark = own_rules.decimal_mark == rules.decimal_mark

    def code_of(value: str) -> int:
        # Under another decimal mark, the same text can be another number.
        if same_mark and value in by_text:
            return by_text[value]
        return by_key.get(value_key(value, own_rules), by_text.get(value, UNSEEN))

    return np.array([*map(code_of, own.values), MISSING], dtype=np.int32)[own.codes]


def _codes_without_zeros(values: Sequence[str]) -> dict[float | str, int]:
    """Each zero-padded code's index by its number, if unique: Excel turns 00202 into 202."""
    places: dict[float, list[int]] = {}
    for place, value in enumerate(values):
        if is_code(value) and abs(float(value)) < EXACT_WHOLE_NUMBERS:
            places.setdefault(float(value), []).append(place)
    return {number: found[0] for number, found in places.items() if len(found) == 1}


def case_carries_meaning(word: str) -> bool:
    """Whether `word` is a single letter or has inner capitals, as `b` and `mW` have."""
    letters = sum(character.lower() != character.upper() for character in word)
    if letters <= 1 or word.islower() or word.isupper():
        return letters == 1
    return any(map(_has_inner_capital, word.split()))


def _has_inner_capital(word: str) -> bool:
    pairs = pairwise(word)
    return not word.isupper() and any(left.isalpha() and right.isupper() for left, right in pairs)


def _spelling_ids(cells: Cells, contents: Contents) -> Ints:
    """For each cell, an integer that it shares with the cells spelt like it."""
    if contents.bare_count == 0:
        return contents.word_codes
    ids = pd.factorize(contents.bare_numbers)[0].astype(np.int64) << 32 | cells.spelling_hints()
    ids[contents.word_rows] = -1 - contents.word_codes
    return ids
