"""Which column a table starts with as its label, and whether a label is an amount."""

import re

import numpy as np

from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.table.cells import folded
from dtree_gui.core.table.ignoring import is_side_remark
from dtree_gui.core.table.survey import has_more_numbers_than
from dtree_gui.core.table.table import Column, ColumnType, Table

MAX_NUMBERS_AS_CLASSES = 20
_MIN_REGRESSION_VALUES = 6
# The surest first: beside `survived`, `class` is a passenger's.
_USUAL_NAMES = (
    *("target", "label", "survived", "churn", "churned", "exited", "attrition", "outcome"),
    *("diagnosis", "species", "class", "目标", "标签", "標籤", "流失", "生还", "类别", "類別"),
)
# Too common among features to move the label, but enough to leave it on the last column.
_LIKELY_NAMES = ("y", "result", "response", "decision", "play", "type", "结果", "分类", "是否")
_PADDING = re.compile(r"^(?:is[\W_]|是否)|[\W_](?:label|class|flag|variable)$|变量$|\W+$")


def last_label(table: Table) -> str:
    """The column that the file names as its label, else the last that holds data."""
    declared = (column for column in table.columns if column.declared_label)
    filled = (c for c in reversed(table.columns) if not (c.missing.all() or is_side_remark(c)))
    return (next(declared, None) or next(filled, table.columns[-1])).name


def usual_label(table: Table) -> str | None:
    """A column with a label's usual name, where the last column has none."""
    last = table.column(last_label(table))
    if last.declared_label or _suggests_a_label(last.name):
        return None
    names = {
        _PADDING.sub("", folded(column.name).casefold()): column.name
        for column in table.columns
        if column.inferred_type is not ColumnType.IGNORED
    }
    return next((names[usual] for usual in _USUAL_NAMES if usual in names), None)


def other_label_note(table: Table) -> Phrase | None:
    """For a script that named no label, and so got the last column."""
    if (usual := usual_label(table)) is None:
        return None
    return phrase(
        "Reading",
        "The label is the last column, “{last}”. To predict “{usual}”, name it as the label.",
        last=last_label(table),
        usual=usual,
    )


def is_regression(column: Column) -> bool:
    """Whether, as a label, its numbers are so many that they are amounts and not classes."""
    if not column.holds_numbers:
        return False
    numbers = column.numbers()
    if has_more_numbers_than(numbers, MAX_NUMBERS_AS_CLASSES):
        return True
    known = numbers[~np.isnan(numbers)]
    distinct = len(np.unique(known))
    return distinct >= _MIN_REGRESSION_VALUES and 2 * distinct > len(known)


def _suggests_a_label(name: str) -> bool:
    name = folded(name).casefold()
    words = re.split(r"[\W_]+", name)
    return any(
        usual in (words if usual.isascii() else name) for usual in (*_USUAL_NAMES, *_LIKELY_NAMES)
    )
