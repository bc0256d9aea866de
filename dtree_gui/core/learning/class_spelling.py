"""Noticing that a test or validation file spells the classes otherwise than training did."""

import numpy as np

from dtree_gui.core.base.arrays import Encoded
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import quoted_list, translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.table import Column

_MAX_NAMED = 4
# Among many classes, one this rare may really be new while another happens to be absent.
_RARE = 0.1


def unknown_classes(label: Feature, column: Column, labels: Encoded) -> list[str]:
    """The file's classes that training never saw, as it spells them. `labels` encode `column`."""
    rows = np.flatnonzero(~label.is_seen(labels) & ~label.is_missing(labels))
    if len(rows) == 0:
        return []
    _, firsts = np.unique(column.categories(label.rules).codes[rows], return_index=True)
    return [column.text(row) for row in rows[np.sort(firsts)]]


def is_respelt(label: Feature, labels: Encoded) -> bool:
    """Whether unknown classes stand in for some of the tree's, so that no score is true."""
    seen = label.is_seen(labels[~label.is_missing(labels)])
    if seen.all() or not label.values_not_among(labels):
        return False
    return len(label.values) == 2 or bool(1 - seen.mean() >= _RARE)


def check_spelling(label: Feature, column: Column, labels: Encoded) -> None:
    """Refuse a file that spells the classes otherwise than training, naming both spellings."""
    if is_respelt(label, labels):
        message = translate(
            "Dataset",
            "The classes of “{name}” are spelt differently in this file: it has {unknown} where "
            "the tree has {known}.",
        )
        unknown, known = (
            quoted_list(names, _MAX_NAMED)
            for names in (unknown_classes(label, column, labels), label.values_not_among(labels))
        )
        raise InputError(message.format(name=label.name, unknown=unknown, known=known))
