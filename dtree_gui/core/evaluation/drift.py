"""Where a file to test or predict on is unlike the table that trained the tree."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtree_gui.core.base.arrays import Bools, Encoded
from dtree_gui.core.base.progress import Progress, no_progress, reporting
from dtree_gui.core.base.words import list_text, quoted_list, rows_text, translate
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.table import Column, Table
from dtree_gui.core.tree.tree import Tree

_MAX_EXAMPLES = 4
_MAX_ROWS_SAMPLED = 5_000
_LONGEST_EXAMPLE = 60
_MIN_ROWS_IN_A_SHIFT = 3


def drift_notes(tree: Tree, table: Table, progress: Progress = no_progress) -> list[str]:
    """Names each tested column whose values are new, far outside training or missing."""
    features = [tree.schema.features[index] for index in tree.used_features]
    # A source may lie anywhere, so long as it can be read: later dates have the same weekdays.
    sources = (replace(each, span=None) for f in features for each in f.inputs if each.is_numeric)
    checked = {feature.name: feature for feature in (*sources, *features)}
    notes: list[str] = []
    gaps = []
    for feature in reporting(list(checked.values()), progress, every=1):
        column = feature.column_in(table)
        cells = feature.encode(column)
        missing = feature.is_missing(cells) & column.missing
        notes += _column_notes(feature, column, cells, ~feature.is_seen(cells) & ~missing)
        if count := int(missing.sum()):
            gap = translate("Drift", "“{name}” ({rows})")
            gaps.append(gap.format(name=feature.name, rows=rows_text(count)))
    if gaps:
        note = translate("Drift", "Values are missing in {columns}.")
        notes.append(note.format(columns=list_text(gaps)))
    return notes


def new_class_notes(label: Feature, column: Column) -> list[str]:
    """Names the labels that the tree cannot predict, if there are any."""
    cells = label.encode(column)
    new = ~label.is_seen(cells) & ~label.is_missing(cells)
    if not new.any():
        return []
    note = translate("Drift", "“{name}” has a class that the tree never saw in {rows}: {examples}.")
    return [_filled(note, label, column, new)]


def _column_notes(feature: Feature, column: Column, cells: Encoded, new: Bools) -> Iterator[str]:
    if new.any():
        unmet = feature.values_not_among(cells)
        if not feature.values:
            note = translate(
                "Drift", "“{name}” cannot be read in {rows}, and counts as missing: {examples}."
            )
        elif 0 < len(unmet) <= _MAX_EXAMPLES:
            note = translate(
                "Drift",
                "“{name}” has a value that training never saw in {rows}: {examples}. "
                "No row has training's {known}.",
            )
        else:
            note = translate(
                "Drift", "“{name}” has a value that training never saw in {rows}: {examples}."
            )
        yield _filled(note, feature, column, new, known=quoted_list(unmet, _MAX_EXAMPLES))
    if feature.span and not feature.values and (far := _far_outside(cells, *feature.span)).any():
        note = translate(
            "Drift",
            "“{name}” is far outside training's {lowest} to {highest} in {rows}: {examples}.",
        )
        lowest, highest = map(feature.brief, feature.span)
        yield _filled(note, feature, column, far, lowest=lowest, highest=highest)


def _far_outside(cells: Encoded, lowest: float, highest: float) -> Bools:
    """The cells beyond the training range by over its width; or beyond it at all, if most are."""
    beyond = np.maximum(lowest - cells, cells - highest)
    outside = np.count_nonzero(beyond > 0)
    is_shifted = outside >= _MIN_ROWS_IN_A_SHIFT and outside > np.count_nonzero(beyond <= 0)
    far: Bools = beyond > (0 if is_shifted else highest - lowest)
    return far


def _filled(note: str, feature: Feature, column: Column, chosen: Bools, **fields: str) -> str:
    """The note with the chosen rows' count, and their commonest cells as typed."""
    rows = np.flatnonzero(chosen)
    sampled = rows[:: len(rows) // _MAX_ROWS_SAMPLED + 1]
    commonest = Counter(map(column.text, sampled)).most_common()
    examples = quoted_list((text[:_LONGEST_EXAMPLE] for text, _ in commonest), _MAX_EXAMPLES)
    return note.format(name=feature.name, rows=rows_text(len(rows)), examples=examples, **fields)
