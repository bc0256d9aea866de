"""Which words stand for a missing value."""

import re
from collections.abc import Iterable

from dtree_gui.core.table.cells import CellRules, folded

USUAL_MARKS = CellRules().missing_marks
NUMBER_MARKS = frozenset(
    {"NA", "N/A", "n/a", "NaN", "nan", "null", "NULL", "<NA>", "\\N", "–", "—", "#N/A"}
    | {"#DIV/0!", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "#SPILL!", "#CALC!"}
)
_LOWER_NUMBER_MARKS = frozenset(mark.lower() for mark in NUMBER_MARKS)
_LONGEST_MARK = max(map(len, NUMBER_MARKS))
_SIGN_OR_GRADE = re.compile(r"(?:[0-9]+|[A-Za-z]{1,2})? ?\++|\+/?-|-/?\+|±|--+")


def marks_a_missing_number(word: str) -> bool:
    """Whether `word` is missing among numbers, as NA and spreadsheet errors are, in any case."""
    return len(word) <= _LONGEST_MARK and folded(word).lower() in _LOWER_NUMBER_MARKS


def could_be_missing(word: str) -> bool:
    """Whether `word` is missing in some kind of column."""
    if len(word) > _LONGEST_MARK:
        return False
    return folded(word) in USUAL_MARKS or marks_a_missing_number(word)


def marks_among_numbers(words: Iterable[str]) -> frozenset[str]:
    """The missing marks of a column of numbers that also holds these words."""
    return USUAL_MARKS | NUMBER_MARKS | frozenset(filter(could_be_missing, words))


def marks_among_text(words: Iterable[str], used_by_numbers: frozenset[str]) -> frozenset[str]:
    """The missing marks of a text column. Beside `+` or `2+`, a `-` is a value."""
    short = [word for word in words if len(word) <= _LONGEST_MARK]
    marks = USUAL_MARKS | used_by_numbers | {word for word in short if folded(word) in USUAL_MARKS}
    if any(_SIGN_OR_GRADE.fullmatch(folded(word)) for word in short):
        return frozenset(mark for mark in marks if folded(mark) != "-")
    return marks
