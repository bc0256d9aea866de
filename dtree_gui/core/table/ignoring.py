"""Which columns start as ignored, and why."""

import re

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.table.cells import folded
from dtree_gui.core.table.table import Column

MANY_VALUES = 10
_ROWS_GLANCED_AT = 200
_FEWEST_ROW_NUMBERS = 3
_ID_NAME = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|uuid)|id[\W_].*|#|№|no\.?|nr\.?|index|idx|unnamed: 0"
    r"|(?:row|serial|sample|case|record|s)[\W_]*(?:no\.?|num|number|names?)|row)"
    r"|.*[a-z]I[dD]|.*[^\x00-\x7f](?i:id)|.*(?:编号|編號|序号|序號|学号|學號|工号|行号|番号)"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = (
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d{4}[-/]\d\d|\d\d?/\d\d?/\d\d(?:\d\d)?|\d\d?[-.]\d\d?[-.]\d{4}"
    r"|\d\d\.\d\d\.\d\d|(?:\d{4}年)?\d\d?月\d\d?日|\d{4}年\d\d?月"
    rf"|\d\d?[- ]{_MONTH}[- ]\d\d(?:\d\d)?|{_MONTH} \d\d?,? \d{{4}}"
)
_DATE = re.compile(rf"(?:{_DAY})(?:[ T]\d\d?:\d\d.*)?", re.IGNORECASE)


def is_date(text: str) -> bool:
    """Whether `text` is a date, with or without a time."""
    return _DATE.fullmatch(folded(text)) is not None


def is_id_name(name: str) -> bool:
    """Whether a column's name is one such as ID, PassengerId or 编号."""
    return _ID_NAME.fullmatch(folded(name)) is not None


def has_more_numbers_than(numbers: Floats, count: int) -> bool:
    """Whether there are over `count` distinct numbers. The first rows usually settle it."""
    return any(
        np.count_nonzero(~np.isnan(np.unique(stretch))) > count
        for stretch in (numbers[:_ROWS_GLANCED_AT], numbers)
    )


def reason_to_ignore(
    column: Column, *, first: bool, unnamed: bool, free_text: bool, progress: Progress
) -> Phrase | None:
    """Why the column would only mislead a tree, or None. `free_text` excludes numbers and codes."""
    present = len(column) - int(np.count_nonzero(column.missing))
    if present == 0:
        return phrase("Reading", "it is empty")
    if present == len(column) > 1 and _is_constant(column, progress):
        return phrase("Reading", "every row has the same value")
    if first and _counts_rows(column):
        return phrase("Reading", "it numbers the rows")
    named_as_id = is_id_name(column.name) or (first and unnamed)
    if named_as_id and present > 1 and _identifies_rows(column, present, progress):
        return phrase("Reading", "it identifies the rows")
    values = column.categories(progress=progress).values if free_text else ()
    if len(values) <= MANY_VALUES:
        return None
    glanced = values[:_ROWS_GLANCED_AT]
    if sum(map(is_date, glanced)) > 0.9 * len(glanced):
        return phrase("Reading", "it holds many different dates")
    if 2 * len(values) <= present:
        return None
    if 2 * column.contents.bare_count > present:
        return phrase("Reading", "most of its values are different, and not all are numbers")
    return phrase("Reading", "most of its values are different, like names")


def _is_constant(column: Column, progress: Progress) -> bool:
    if column.holds_numbers:
        numbers = column.numbers()
        return not has_more_numbers_than(numbers, 1)
    return len(column.categories(progress=progress).values) == 1


def _counts_rows(column: Column) -> bool:
    numbers = column.numbers()
    if len(numbers) < _FEWEST_ROW_NUMBERS or numbers[0] not in (0, 1):
        return False
    return bool((np.diff(numbers) == 1).all())


def _identifies_rows(column: Column, present: int, progress: Progress) -> bool:
    if not column.holds_numbers:
        return len(column.categories(progress=progress).values) == present
    numbers = column.numbers()
    numbers = numbers[~np.isnan(numbers)]
    # Fractions are measurements, whatever the name: an inner diameter is an ID too.
    return bool((numbers == np.floor(numbers)).all()) and len(np.unique(numbers)) == len(numbers)
