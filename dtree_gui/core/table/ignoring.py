"""Which columns start as ignored, and why."""

import re

import numpy as np

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.table.cells import folded
from dtree_gui.core.table.survey import (
    GLANCED_AT,
    MANY_VALUES,
    MAX_CATEGORIES,
    Holds,
    has_more_numbers_than,
)
from dtree_gui.core.table.table import Column, ColumnType

_MIN_ROW_NUMBERS = 3  # in the first column, from 0 or 1
_MIN_RUNNING_NUMBERS = 20  # anywhere
_MIN_ROWS_A_VALUE = 6
_LONG_LIST, _MIN_ROWS_A_VALUE_OF_A_LONG_LIST = 100, 20  # as of product titles
_REMARK_SHARE = 0.2
_SMALLEST_CODE = 1_000
_YEARS = range(1600, 2201)
_NUMBERED = (
    r"(?:user|cust|customer|client|member|student|patient|emp|employee|passenger|account|card"
    r"|order|invoice|ticket|transaction|product|item|loan|policy|claim|roll|contact|code)"
)
# Names under which whole numbers are codes, and judged as text is.
_CODE_NAME = re.compile(
    rf"(?i:.*{_NUMBERED}[\W_]?(?:no\.?|nr|num|number|key|ref|#)|.*code|(?:.*[\W_])?"
    r"(?:sku|isbn|ean|upc|plz|cep|zip\d|postal)|ticket)|.*(?:[^信]号|代码|编码|联系方式)"
)
_ID_NAME = re.compile(
    r"(?i:(?:.*[\W_])?(?:id|uuid)|id[\W_].*|#|№|no\.?|nr\.?|index|idx|unnamed: 0"
    r"|(?:row|serial|sample|case|record|s)[\W_]*(?:no\.?|num|number|names?)|row)"
    rf"|(?i:{_NUMBERED}id)|.*[a-z]I[dD]|.*[^\x00-\x7f](?i:id)|.*(?:编号|編號|序号|序號|学号|學號|工号|行号|番号)"
)
_PERSONAL_NAME = re.compile(
    r"(?i:(?:(?:first|last|full|given|family|sur|user|customer|client|student|patient|employee)"
    r"[\W_]?)?name|(?:.*[\W_])?(?:e-?mail(?:[\W_]?address)?|(?:tele)?phone|tel|mobile|fax|ssn"
    r"|zip|(?:zip|post|postal)[\W_]?code|(?:account|card|order|invoice|ticket|customer|phone)"
    r"[\W_]?(?=n))(?:[\W_]?(?:no\.?|num|number))?)"
    r"|.*(?:姓名|名字|邮箱|郵箱|电话|電話|手机号?|号码|號碼|邮编|邮政编码|身份证号?|账号|卡号|单号)"
)
_COUNTED = re.compile(r"(?i)(?:^|[\W_])(?:of|per|since|last|n|num|days|total)[\W_]")
_EMAIL = re.compile(r"[^@\s]+@[^@\s]+\.[^@\s]+")


def is_id_name(name: str) -> bool:
    """Whether a column's name is one such as ID, PassengerId or 编号."""
    return _ID_NAME.fullmatch(folded(name)) is not None


def is_side_remark(column: Column) -> bool:
    """Whether it is only a cell or two that stand beside the table."""
    return column.unnamed and float(column.missing.mean()) >= 1 - _REMARK_SHARE


def reason_to_ignore(
    column: Column, holds: Holds, first: bool, progress: Progress
) -> Phrase | None:
    """Why the column would only mislead a tree, or None."""
    if reason := _lacks_data(column, progress):
        return reason
    present = len(column) - int(np.count_nonzero(column.missing))
    if holds is Holds.TIMES:
        return None
    if _counts_rows(column, first):
        return phrase("Reading", "it numbers the rows")
    named_as_id = is_id_name(column.name) or (first and column.unnamed)
    if named_as_id and present > 1 and _could_be_codes(column, present - 1, progress):
        return phrase("Reading", "it identifies the rows")
    if column.declared_type:
        return None
    named_so = is_id_name(column.name) or _is_personal(column)
    if named_so and _could_be_codes(column, MANY_VALUES, progress):
        return phrase("Reading", "by its name, it identifies people or things")
    if holds is Holds.NUMBERS and not _is_named_as_code(column, progress):
        return None
    return _by_its_values(column, holds, present, progress)


def is_identifier(column: Column) -> bool:
    """Whether it is ignored for telling rows apart, as row numbers, codes and names do."""
    return column.ignored_because is not None and not _lacks_data(column, no_progress)


def _lacks_data(column: Column, progress: Progress) -> Phrase | None:
    if column.declared_type is ColumnType.IGNORED:
        return phrase("Reading", "the file marks it so")
    if column.missing.all():
        return phrase("Reading", "it is empty")
    if is_side_remark(column):
        return phrase("Reading", "it has no name, and is nearly empty")
    is_full = len(column) > 1 and not column.missing.any()
    if is_full and not _has_more_values_than(column, 1, progress):
        return phrase("Reading", "every row has the same value")
    return None


def _by_its_values(column: Column, holds: Holds, present: int, progress: Progress) -> Phrase | None:
    values = column.categories(progress=progress).values
    glanced = values[:GLANCED_AT]
    if 2 * sum(bool(_EMAIL.fullmatch(value[:GLANCED_AT])) for value in glanced) > len(glanced):
        return phrase("Reading", "it holds email addresses")
    if holds is Holds.TEXT and len(values) > MANY_VALUES and 2 * len(values) > present:
        if 2 * column.contents.bare_count > present:
            return phrase("Reading", "most of its values are different, and not all are numbers")
        return phrase("Reading", "most of its values are different, like names")
    needed = _MIN_ROWS_A_VALUE_OF_A_LONG_LIST if len(values) > _LONG_LIST else _MIN_ROWS_A_VALUE
    if len(values) > MAX_CATEGORIES and present < needed * len(values):
        return phrase(
            "Reading",
            "its {count:,} values have too few rows each to learn from",
            count=len(values),
        )
    return None


def _is_personal(column: Column) -> bool:
    """Whether its name suggests personal data. Small numbers, as in `opened_email`, are counts."""
    if not _PERSONAL_NAME.fullmatch(folded(column.name)):
        return False
    return not column.holds_numbers or bool(np.nanmedian(column.numbers()) >= _SMALLEST_CODE)


def _is_named_as_code(column: Column, progress: Progress) -> bool:
    name = folded(column.name)
    if not _CODE_NAME.fullmatch(name) or _COUNTED.search(name):
        return False
    return _could_be_codes(column, MAX_CATEGORIES, progress)


def _has_more_values_than(column: Column, count: int, progress: Progress) -> bool:
    if column.holds_numbers and not column.rules.numbers_as_text:
        return has_more_numbers_than(column.numbers(), count)
    return len(column.categories(progress=progress).values) > count


def _counts_rows(column: Column, first: bool) -> bool:
    """Whether it counts up or down by one, but for a few rows that were deleted or have none."""
    numbers = column.numbers()
    starts_the_table = first and numbers[0] in (0, 1)
    minimum = _MIN_ROW_NUMBERS if starts_the_table else _MIN_RUNNING_NUMBERS
    if len(numbers) < minimum or not (abs(np.diff(numbers[:GLANCED_AT])) == 1).any():
        return False
    known = numbers[~np.isnan(numbers)]
    steps = np.diff(known) * np.sign(known[-1] - known[0])
    breaks = len(numbers) - 1 - np.count_nonzero(steps == 1)
    are_years = int(known[0]) in _YEARS and int(known[-1]) in _YEARS
    is_run = steps.min() >= 1 and breaks <= len(numbers) // _MIN_RUNNING_NUMBERS
    return bool(is_run and known[0] % 1 == 0 and not are_years)


def _could_be_codes(column: Column, more_than: int, progress: Progress) -> bool:
    # Fractions are measurements, whatever the name: an inner diameter is an ID too.
    measured = column.holds_numbers and (column.numbers() > np.floor(column.numbers())).any()
    return not measured and _has_more_values_than(column, more_than, progress)
