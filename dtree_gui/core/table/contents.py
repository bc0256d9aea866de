"""A column's cells sorted into bare numbers and words, from which every reading follows."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress, reporting
from dtree_gui.core.table.cells import CellRules, folded, plain_number, typed_number


@dataclass(frozen=True, eq=False)
class Contents:
    """A column's bare numbers, and its words: all other cells, such as text, `007` or blanks."""

    bare_numbers: Floats  # NaN at the words
    bare_mark: str  # the decimal mark of the bare numbers
    word_rows: Ints  # ascending
    word_codes: Ints  # for each of `word_rows`, an index into `words`
    words: Sequence[str]  # distinct, as typed
    _numbers_by_rules: dict[CellRules, Floats] = field(default_factory=dict, init=False, repr=False)
    _case_groups_by_marks: dict[frozenset[str], list[list[str]]] = field(
        default_factory=dict, init=False, repr=False
    )

    def __len__(self) -> int:
        return len(self.bare_numbers)

    def release(self) -> None:
        """Free whatever can be worked out again. Contents that were read from a file cannot."""

    @property
    def bare_count(self) -> int:
        return len(self) - len(self.word_rows)

    @cached_property
    def word_counts(self) -> Ints:
        """How many cells hold each word."""
        return np.bincount(self.word_codes, minlength=len(self.words))

    def word_numbers(self, rules: CellRules, progress: Progress = no_progress) -> Floats:
        """The number that each word spells, or NaN."""
        # Only these rules bear on it, so that the others share one reading.
        rules = CellRules(
            decimal_mark=rules.decimal_mark, units=rules.units, accounting=rules.accounting
        )
        if rules not in self._numbers_by_rules:
            found = (
                None if _is_plainly_text(word) else typed_number(word, rules)
                for word in reporting(self.words, progress)
            )
            numbers = (math.nan if number is None else number for number in found)
            self._numbers_by_rules[rules] = np.fromiter(numbers, dtype=np.float64)
        return self._numbers_by_rules[rules]

    def case_groups(
        self, marks: frozenset[str], progress: Progress = no_progress
    ) -> list[list[str]]:
        """The groups of words, other than missing marks, that differ only in letter case."""
        if marks not in self._case_groups_by_marks:
            first_spelling: dict[str, str] = {}
            groups: dict[str, dict[str, None]] = {}
            for word in (folded(w) for w in reporting(self.words, progress) if w not in marks):
                key = word.casefold()
                first = first_spelling.setdefault(key, word)
                if first != word:
                    groups.setdefault(key, {first: None})[word] = None
            self._case_groups_by_marks[marks] = [list(group) for group in groups.values()]
        return self._case_groups_by_marks[marks]

    def words_among(self, marks: frozenset[str]) -> Bools:
        """Which words are one of the marks."""
        forms, _ = _forms_and_numbers(marks)
        longest = max(map(len, forms), default=0)
        found = (len(word) <= longest and folded(word) in forms for word in self.words)
        return np.fromiter(found, dtype=bool, count=len(self.words))

    def missing(self, marks: frozenset[str]) -> Bools:
        """Which cells hold one of the marks. A mark such as -999 matches -999.0 too."""
        missing = np.zeros(len(self), dtype=bool)
        if self.words:
            missing[self.word_rows] = self.words_among(marks)[self.word_codes]
        for number in _forms_and_numbers(marks)[1]:
            missing |= self.bare_numbers == number
        return missing

    def numbers(self, rules: CellRules, missing: Bools) -> Floats:
        """Every cell's number: NaN where it is missing or spells none."""
        word_numbers = self.word_numbers(rules)
        if np.isnan(word_numbers).all() and np.isnan(self.bare_numbers[missing]).all():
            return self.bare_numbers
        numbers = self.bare_numbers.copy()
        numbers[self.word_rows] = word_numbers[self.word_codes]
        numbers[missing] = np.nan
        return numbers


def _is_plainly_text(word: str) -> bool:
    """Whether a word cannot be a number, by a quick test that catches most names and dates."""
    return word[:3].isalpha() or ":" in word or "@" in word or word.count("-") > 2


@lru_cache(maxsize=64)
def _forms_and_numbers(marks: frozenset[str]) -> tuple[frozenset[str], tuple[float, ...]]:
    """The missing marks in folded form, and the values of those that are numbers."""
    numbers = (plain_number(mark.replace(",", "."), ".") for mark in marks)
    return frozenset(map(folded, marks)), tuple(n for n in numbers if not math.isnan(n))


class ContentsBuilder:
    """Builds `Contents` from batches of the cells that are not yet parsed as numbers."""

    def __init__(self, bare_numbers: Floats, decimal_mark: str) -> None:
        self._bare_numbers = bare_numbers
        self._decimal_mark = decimal_mark
        self._words: dict[str, int] = {}
        self._rows: list[Ints] = [np.empty(0, dtype=np.int32)]
        self._codes: list[Ints] = [np.empty(0, dtype=np.int32)]

    def add(self, rows: Ints, codes: Ints, texts: Sequence[str]) -> None:
        """Record that `rows[i]` holds `texts[codes[i]]`. Texts are trimmed, and all are used."""
        words, mark = self._words, self._decimal_mark
        numbers = [math.nan if text in words else plain_number(text, mark) for text in texts]
        word_of_text = [
            words.setdefault(text, len(words)) if math.isnan(number) else -1
            for text, number in zip(texts, numbers, strict=True)
        ]
        self._bare_numbers[rows] = np.array(numbers, dtype=np.float64)[codes]
        word_codes = np.array(word_of_text, dtype=np.int32)[codes]
        is_word = word_codes >= 0
        self._rows.append(rows[is_word].astype(np.int32))
        self._codes.append(word_codes[is_word])

    def finish(self) -> Contents:
        """The finished contents. The batches must have been added in row order."""
        rows, codes = np.concatenate(self._rows), np.concatenate(self._codes)
        return Contents(self._bare_numbers, self._decimal_mark, rows, codes, tuple(self._words))
