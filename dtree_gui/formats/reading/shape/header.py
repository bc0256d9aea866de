"""Whether a row is names or data, judged by the rows below it."""

import math
import re
import string
from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice, pairwise

from dtree_gui.core.table.categories import case_carries_meaning
from dtree_gui.core.table.cells import could_be_missing, folded, typed_number
from dtree_gui.core.table.questionnaires import own_columns
from dtree_gui.core.table.times import is_date, is_time

Row = Sequence[str]

# Evidence is in log odds: above zero for names, below for data.
CLEAR_EVIDENCE = 2.5
_HEADER_PRIOR_ODDS = 1.1
_TEXT_OVER_NUMBERS = 4.5
_LIKE_ITS_COLUMN = -3.0
_UNLIKE_ITS_COLUMN = 1.0
_MAX_FOR_A_NEW_WORD = 2.0
_MIN_ODDS_IN_DOUBT = -4.0
_COLUMNS_JUDGED = 60
_YEARS = range(1900, 2101)
_DECADE = 10
_TOO_LONG_A_RUN_FOR_CHANCE = 4
_BOUND_SIGNS = "<>=≤≥~+ "
_RULE = re.compile(r":?[-=]{3,}:?")
_UNIT = re.compile(
    r"\(.+\)|\[.+\]|\w{1,4}/\w{1,4}|[%‰$€£¥]|°[CF]?|℃|[kcmµn]?[mgls][23²³]?|[kM]?(?:W|Wh|Pa|Hz|J)"
    r"|mL|mmHg|bpm|ppm|kcal|mph|lbs?|ft|in|min|sec|hrs?|yrs?|(?i:years|months|days|hours|minutes)"
    r"|USD|EUR|GBP|CNY|RMB|[万千]?元|[厘毫千]?米|[千毫]?克|公斤|公里|岁|天|小时|分钟|秒"
)
_NO_VALUE = frozenset({"unknown", "missing", "none", "未知", "无"})
_OF_A_DESCRIPTION = re.compile(r"(?i).*\?|int(?:eger|64)?|float(?:64)?|num(?:eric|ber)|str(?:ing)?")
_OF_A_TITLE = re.compile(r":|(?<![0-9])(?:19|20)[0-9]{2}(?![0-9])")


def header_odds(row: Row, below: Sequence[Row]) -> float:
    """The log odds that `row` holds names."""
    if _is_lettered(row) or _is_lettered(row[:-1]):
        return CLEAR_EVIDENCE  # A, B, C are names, even over the values A and B
    columns = _columns(row, below)
    for_a_number = _evidence_of_numbering(columns)
    odds = _HEADER_PRIOR_ODDS
    for cell, column in columns:
        if for_a_number is not None and typed_number(cell) is not None:
            odds += for_a_number
        else:
            odds += _evidence(cell, column)
    return odds


def is_in_doubt(row: Row, below: Sequence[Row]) -> bool:
    """Whether a row of text has both words that recur below and words unlike any, in balance."""
    columns = _columns(row, below)
    recurs = any(len(cell) > 1 and cell in column for cell, column in columns)
    if not recurs or any(map(is_quantity, row)):
        return False
    conflicts = any(_evidence(cell, column) >= _UNLIKE_ITS_COLUMN for cell, column in columns)
    return conflicts and _MIN_ODDS_IN_DOUBT < header_odds(row, below) < _HEADER_PRIOR_ODDS


def is_second_header_line(row: Row, below: Sequence[Row]) -> bool:
    """Whether `row` is a ruled line, or has only text, such as units, over columns of numbers."""
    if any(row) and all(_RULE.fullmatch(cell) for cell in row if cell):
        return True
    if set(row) == {"", "-"} and row.count("-") > 1:
        return True  # a line of units, for columns that have none
    if not is_wording(row, below):
        return False
    cells = [cell for cell, column in _columns(row, below) if _is_over_numbers(cell, column)]
    if any(map(is_unit, cells)):
        return True
    # One word among numbers is a stray value, unless every other cell is out of place too.
    is_full = len(cells) == 1 and all(row) and _are_all_unlike(row, below)
    return (len(cells) > 1 or is_full) and len(below) > 2


def describes_names(row: Row, names: Row, below: Sequence[Row]) -> bool:
    """Whether `row` holds the names' questions or translation, though no column has numbers."""
    return _describes(row, names) and _cannot_be_a_row(row, below)


def are_names_under(titles: Sequence[Row], row: Row, below: Sequence[Row]) -> bool:
    """Whether `row` holds the names, though the rows above it, if any, are as wide."""
    if not all(row[1:]) or len(set(row)) < len(row) or any(map(is_unit, row)) or row in below:
        return False
    if any(map(own_columns, titles)):  # Qualtrics writes its questions and IDs under the names
        return False
    evidence = [_evidence(cell, column) for cell, column in _columns(row, below)]
    over_numbers = _TEXT_OVER_NUMBERS in evidence
    unlike = sum(odds >= _UNLIKE_ITS_COLUMN for odds in evidence)
    if unlike < (2 if over_numbers else max(len(evidence), 2)) or not is_wording(row, below):
        return False
    if all(_reads_as_title(title, row) for title in titles):
        return True
    is_clear = over_numbers or _cannot_be_a_row(row, below)
    return len(titles) == 1 and is_clear and not _describes(row, titles[0])


def is_wording(row: Row, below: Sequence[Row]) -> bool:
    """Whether no cell of `row` could be a value of its column."""
    if any(map(is_quantity, row)):
        return False
    cells = (pair for pair in _columns(row, below) if not could_be_missing(pair[0]))
    return all(_evidence(cell, column) >= 0 for cell, column in cells)


def is_unit(cell: str) -> bool:
    """Whether a cell is such as `cm`, `km/h` or `(years)`."""
    return _UNIT.fullmatch(folded(cell)) is not None


@lru_cache(maxsize=4096)  # the first rows are judged several times over
def is_quantity(cell: str) -> bool:
    """Whether a cell is a number, a bound such as `<0.1` or `3+`, or a date. Names seldom are."""
    return typed_number(folded(cell).strip(_BOUND_SIGNS)) is not None or is_time(cell)


def _are_all_unlike(row: Row, below: Sequence[Row]) -> bool:
    evidence = [_evidence(cell, column) for cell, column in _columns(row, below)]
    return len(evidence) > 1 and min(evidence) >= _UNLIKE_ITS_COLUMN


def _cannot_be_a_row(row: Row, below: Sequence[Row]) -> bool:
    """Whether each of several words is new, in a column whose other values all recur."""
    evidence = [_evidence(cell, column) for cell, column in _columns(row, below)]
    return len(evidence) > 2 and min(evidence) >= _MAX_FOR_A_NEW_WORD


def _is_over_numbers(cell: str, column: list[str]) -> bool:
    return _evidence(cell, column) == _TEXT_OVER_NUMBERS


def _reads_as_title(row: Row, names: Row) -> bool:
    """Whether `row` holds a year, a date or a colon, or more words than the names do."""
    if any(_OF_A_TITLE.search(folded(cell)) or is_date(cell) for cell in row):
        return True
    return _word_count(row) > _word_count(names)


def _describes(row: Row, names: Row) -> bool:
    """Whether `row` holds the names' questions, types, longer wording or translation."""
    if any(map(_OF_A_DESCRIPTION.fullmatch, map(folded, row))):
        return True
    is_translation = "".join(row).isascii() != "".join(names).isascii()
    return is_translation or _word_count(row) > _word_count(names) + 1


def _word_count(row: Row) -> int:
    return len(" ".join(row).split())


def _is_lettered(row: Row) -> bool:
    letters = [cell.lower() for cell in row[: len(string.ascii_lowercase) + 1]]
    return len(row) > 2 and letters == list(string.ascii_lowercase[: len(row)])


def _columns(row: Row, below: Sequence[Row]) -> list[tuple[str, list[str]]]:
    """Cells of the row, each with the cells below it that are not missing."""
    # Files joined end to end repeat their header, which does not make it data.
    others = [other for other in below if other != row or len(row) == 1] or below
    places = [*range(len(row))[:_COLUMNS_JUDGED], *range(len(row))[_COLUMNS_JUDGED:][-1:]]
    return [
        (row[p], [o[p] for o in others if p < len(o) and not could_be_missing(o[p])])
        for p in places
    ]


def _evidence(cell: str, column: list[str]) -> float:
    if could_be_missing(cell) and not cell.isalpha():
        return -1.0 if cell else 0.0
    if is_quantity(cell):
        return _LIKE_ITS_COLUMN if not column or any(map(is_quantity, column)) else -0.5
    counts = Counter(map(_compared, column))
    if _compared(cell) in counts:
        return _LIKE_ITS_COLUMN
    if mostly_quantities(column):
        is_missing = could_be_missing(cell) or cell.casefold() in _NO_VALUE
        return 0.0 if is_missing else _TEXT_OVER_NUMBERS
    # Good and Turing: the share of values seen once is the chance that the next is new.
    seen_once = sum(count == 1 for count in counts.values())
    return min(math.log((len(column) + 1) / (seen_once + 1)), _MAX_FOR_A_NEW_WORD)


def mostly_quantities(column: list[str]) -> bool:
    """Whether over half of the cells are quantities. Stops looking once they are."""
    past_half = islice(filter(is_quantity, column), len(column) // 2, None)
    return next(past_half, None) is not None


def _compared(cell: str) -> str:
    cell = folded(cell)
    caseless = cell.casefold()
    return cell if caseless == cell or case_carries_meaning(cell) else caseless


def _evidence_of_numbering(columns: list[tuple[str, list[str]]]) -> float | None:
    """Evidence from each number in a row, if they are years or 0, 1, 2… as column names may be."""
    numeric = [(cell, column) for cell, column in columns if typed_number(cell) is not None]
    if not numeric or not all(cell.isdecimal() and len(cell) < 6 for cell, _ in numeric):
        return None
    names = [int(cell) for cell, _ in numeric][:_COLUMNS_JUDGED]
    if all(name in _YEARS for name in names) and len(set(names)) == len(names):
        # One year over four-digit amounts is an amount; a series of years is names even so.
        steps = {right - left for left, right in pairwise(names)}
        is_series = len(names) > 2 and len(steps) == 1 and abs(min(steps)) <= _DECADE
        return 1 if is_series or all(_holds_no_years(column) for _, column in numeric) else None
    if len(names) < 3 or any(right - left != 1 for left, right in pairwise(names)):
        return None
    if 2 * sum(_is_unlike(int(cell), column) for cell, column in numeric) > len(numeric):
        return 1
    # Questions 1 to 5 over answers from 1 to 5: the row's other cells decide.
    return 0 if names[0] <= 1 and len(names) >= _TOO_LONG_A_RUN_FOR_CHANCE else None


def _holds_no_years(column: list[str]) -> bool:
    """Whether hardly any cell is a whole number of a year's size."""
    return 4 * sum(cell.isdecimal() and len(cell) == 4 for cell in column) < len(column)


def _is_unlike(name: int, column: list[str]) -> bool:
    if not column:
        return False
    numbers = [number for number in map(typed_number, column) if number is not None]
    if 2 * sum(number.is_integer() for number in numbers) <= len(column):
        return True
    reach = max(numbers) - min(numbers) + 1
    return len(numbers) > 2 and not min(numbers) - reach <= name <= max(numbers) + reach
