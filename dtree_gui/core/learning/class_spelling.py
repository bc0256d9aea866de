"""Noticing that a test or validation file spells the classes otherwise than training did."""

import numpy as np

from dtree_gui.core.base.arrays import Encoded
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import list_text, translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.table import UNSEEN, Column

_MOST_NAMED = 4
# Among many classes, one this rare may really be new while another happens to be absent.
_RARE = 0.1


def unknown_classes(label: Feature, column: Column, labels: Encoded) -> list[str]:
    """The file's classes that training never saw, as it spells them. `labels` encode `column`."""
    rows = np.flatnonzero(~label.is_seen(labels) & ~label.is_missing(labels))
    if len(rows) == 0:
        return []
    _, firsts = np.unique(column.categories(label.rules).codes[rows], return_index=True)
    return [column.text(row) for row in rows[np.sort(firsts)]]


def check_spelling(label: Feature, column: Column, labels: Encoded) -> None:
    """Refuse a file whose unknown classes stand in for known ones: all would count as wrong."""
    if not (unknown := unknown_classes(label, column, labels)):
        return
    met = set(np.unique(labels).tolist())
    absent = [name for code, name in enumerate(label.values) if code not in met]
    share = np.count_nonzero(labels == UNSEEN) / np.count_nonzero(~label.is_missing(labels))
    one_for_one = len(unknown) == len(absent) and (len(label.values) == 2 or share >= _RARE)
    if one_for_one or share >= 0.5:
        message = translate(
            "Dataset",
            "The classes of “{name}” are spelt differently in this file: it has {unknown} where "
            "the tree has {known}.",
        )
        raise InputError(
            message.format(
                name=label.name, unknown=quoted(unknown), known=quoted(absent or [*label.values])
            )
        )


def quoted(names: list[str]) -> str:
    """The first few names, each in quotes."""
    shown = [f"“{name}”" for name in names[:_MOST_NAMED]]
    return list_text(shown + ["…"] * (len(names) > _MOST_NAMED))
