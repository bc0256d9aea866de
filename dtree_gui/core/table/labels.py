"""Which column a table starts with as its label, and whether a label is an amount."""

import re

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.table.cells import folded
from dtree_gui.core.table.ignoring import is_identifier, is_side_remark
from dtree_gui.core.table.survey import has_more_numbers_than
from dtree_gui.core.table.table import Column, ColumnType, Table

MAX_NUMBERS_AS_CLASSES = 20
_MIN_REGRESSION_VALUES = 6
_MAX_ROWS_AS_TYPED = 100  # a table this short was made for the purpose, with its label last
_MAX_ROWS_OF_ONE_CLASS = 10
MAX_OFFERED = 4
_ROWS_JUDGED = 2_000
_WEAK_NAMES = ("class", "类别", "類別")  # as often a ticket's or a product's
# The surest first: beside `survived`, `class` is a passenger's.
_USUAL_NAMES = (
    *("target", "label", "survived", "churn", "churned", "exited", "attrition", "outcome"),
    *("diagnosis", "species", "目标", "标签", "標籤", "流失", "生还", *_WEAK_NAMES),
)
# Too common among features to move the label, but enough to leave it on the last column.
_LIKELY_NAMES = ("y", "result", "response", "decision", "play", "type", "结果", "分类", "是否")
_LABEL_NAMES = (*_USUAL_NAMES, *_LIKELY_NAMES)
_BETWEEN_WORDS = re.compile(r"[\W_]+|(?<=[a-z])(?=[A-Z])")
_PADDING = re.compile(r"^(?:is |是否)| (?:label|class|flag|variable)$|变量$")
_FLAG = re.compile(r"^(?:is|has|was) |是否| flag$")
_SCORE = re.compile(r"score|prob|pred|classifier|risk|reason|概率|预测|得分|评分|原因")
# What people most often set out to predict.
_OUTCOME = re.compile(
    r"\b(?:delet|cancel|fraud|default|conver[ts]|approv|return|purchas|bought|subscri|click|admit"
    r"|readmit|satisf|recommend|profit|revenue|price|sales|salary|income|charge|score|rating|grade"
    r"|quality|status|(?:late|left|won|pass|passed|died|death|cost|rent|amount|total)\b)"
    r"|删除|取消|欺诈|违约|逾期|离职|购买|通过|满意|推荐|利润|价格|销量|销售额|收入|成绩|评分|状态"
)
_SEX = re.compile(r"\b(?:sex|gender|g[eé]nero|geschlecht|пол\b|(?:fe)?male\b)|性别|性別|男")


def last_label(table: Table) -> str:
    """The column that the file names as its label, else the last that holds data."""
    declared = (column for column in table.columns if column.declared_label)
    own = (column for column in reversed(table.columns) if column.formula is None)
    filled = (c for c in own if not (c.missing.all() or is_side_remark(c)))
    return (next(declared, None) or next(filled, table.columns[-1])).name


def usual_label(table: Table) -> str | None:
    """A column that is likelier to be the label than the last, going by their names."""
    last = table.column(last_label(table))
    if last.declared_label:
        return None
    usable = {
        _key(c.name): c
        for c in table.columns
        if c.inferred_type is not ColumnType.IGNORED and not c.formula
    }
    named = [usable[usual] for usual in _USUAL_NAMES if usual in usable]
    key = _key(last.name)
    if _SCORE.search(key) and not _has_two_values(last):
        scored = (c for c in (*named, *usable.values()) if c is not last and _names(key, c))
        if found := next((c for c in scored if c in named or _has_two_values(c)), None):
            return found.name
    if _suggests_a_label(last.name):
        named = [last]
    if named and _key(named[0].name) in _WEAK_NAMES:
        named = [*filter(_is_outcome_flag, usable.values()), *named]
    return named[0].name if named and named[0] is not last else None


def starting_label(table: Table) -> str:
    """The label that the window starts on: the last column, unless another is likelier."""
    if usual := usual_label(table):
        return usual
    last = table.column(last_label(table))
    if not last.declared_label and (group := _leading_group(table, last)):
        return group
    if last.declared_label or _key(last.name) in _LABEL_NAMES or _can_be_label(last):
        return last.name
    return next(iter(_likeliest(table)), last.name)


def labels_to_offer(table: Table) -> list[str]:
    """The likeliest labels, from the starting one, where nothing in the table says which it is."""
    start = table.column(starting_label(table))
    is_last = start.name == last_label(table)
    is_named = _suggests_a_label(start.name) and (is_last or _key(start.name) not in _WEAK_NAMES)
    if start.declared_label or is_named or (is_last and table.row_count <= _MAX_ROWS_AS_TYPED):
        return []
    offered = list(dict.fromkeys([start.name, *_likeliest(table)]))[:MAX_OFFERED]
    outcomes = [n for n in offered if _OUTCOME.search(_key(n)) or _key(n) in _LABEL_NAMES]
    is_plain = is_last and outcomes == [start.name]  # the last, and alone in naming an outcome
    return [] if is_plain or len(offered) < 2 else offered


def other_label_note(table: Table) -> Phrase | None:
    """For a script that named no label, and so got the last column."""
    if (likelier := starting_label(table)) == last_label(table):
        return None
    return phrase(
        "Reading",
        "The label is the last column, “{last}”. To predict “{usual}”, name it as the label.",
        last=last_label(table),
        usual=likelier,
    )


def holds_durations(column: Column) -> bool:
    """Whether its cells are lengths of time, or times of day, of which a mean can be taken."""
    return column.inferred_type is ColumnType.DATE and not column.scale.is_calendar


def amounts(column: Column) -> Floats:
    """The cells as the label of a regression: numbers, or durations in seconds."""
    return column.times(column.scale) if holds_durations(column) else column.numbers()


def is_regression(column: Column) -> bool:
    """Whether, as a label, its numbers or durations are so many that they are not classes."""
    if not (column.holds_numbers or holds_durations(column)):
        return False
    numbers = amounts(column)
    if has_more_numbers_than(numbers, MAX_NUMBERS_AS_CLASSES):
        return True
    known = numbers[~np.isnan(numbers)]
    distinct = len(np.unique(known))
    return distinct >= _MIN_REGRESSION_VALUES and 2 * distinct > len(known)


def may_be_regression(column: Column) -> bool:
    """Whether it has enough numbers to be offered for regression, as marks out of 10 have."""
    is_numeric = column.holds_numbers or holds_durations(column)
    return is_numeric and has_more_numbers_than(
        amounts(column)[:_ROWS_JUDGED], _MIN_REGRESSION_VALUES - 1
    )


def _leading_group(table: Table, last: Column) -> str | None:
    """A first column of two labelled groups, sex aside: SPSS files often start with the outcome."""
    first = next((c for c in table.columns if not c.ignored_because), last)
    labels = first.codebook.value_labels.values()
    about_first = _key(" ".join([first.name, first.codebook.description, *labels]))
    about_last = f"{last.name} {last.codebook.description}"
    is_last_likely = _suggests_a_label(about_last) or _OUTCOME.search(_key(about_last))
    return None if len(labels) != 2 or is_last_likely or _SEX.search(about_first) else first.name


def _likeliest(table: Table) -> list[str]:
    """The columns that could be the label, the likeliest first, and of equals the later."""

    def likelihood(column: Column) -> int:
        is_named = _key(column.name) in _LABEL_NAMES or _is_outcome_flag(column)
        is_outcome = bool(_OUTCOME.search(_key(column.name)))
        return 4 * is_named + 2 * is_outcome + _has_two_values(column)

    usable = (c for c in reversed(table.columns) if _can_be_label(c) and not c.ignored_because)
    return [column.name for column in sorted(usable, key=likelihood, reverse=True)]


def _can_be_label(column: Column) -> bool:
    """Whether it is no name, identifier or date. A table being typed may have one class so far."""
    if column.inferred_type is ColumnType.DATE:
        return holds_durations(column)
    return not column.ignored_because or (
        len(column) <= _MAX_ROWS_OF_ONE_CLASS and not is_identifier(column)
    )


def _has_two_values(column: Column) -> bool:
    if not column.holds_numbers:
        return column.facts.distinct == 2
    return not has_more_numbers_than(column.numbers()[:_ROWS_JUDGED], 2)


def _is_outcome_flag(column: Column) -> bool:
    """Whether it says yes or no to an outcome, under a name such as `is_deleted`."""
    words = _words(column.name)
    return bool(_FLAG.search(words) and _OUTCOME.search(words)) and _has_two_values(column)


def _words(name: str) -> str:
    """A name in lower case, with a space between its words: `isDeleted` is `is deleted`."""
    return _BETWEEN_WORDS.sub(" ", folded(name)).casefold().strip()


def _key(name: str) -> str:
    return _PADDING.sub("", _words(name))


def _has_word(words: str, word: str) -> bool:
    return f" {word} " in f" {words} " if word.isascii() else word in words


def _names(words: str, column: Column) -> bool:
    """Whether the words hold the column's name, as `churn score` holds `Churn`."""
    return _has_word(words, _key(column.name))


def _suggests_a_label(name: str) -> bool:
    words = _words(name)
    return any(_has_word(words, usual) for usual in _LABEL_NAMES)
