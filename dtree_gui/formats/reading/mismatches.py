"""The columns and values that a second file seems to call otherwise than the tree does."""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, replace
from difflib import get_close_matches

import numpy as np

from dtree_gui.core.base.progress import Progress, no_progress, reporting
from dtree_gui.core.table.categories import UNSEEN
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.table import Column
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.matching import agreement, name_key
from dtree_gui.formats.reading.options import Reading, ReadOptions

_MAX_VALUES = 20  # of one column, the commonest
_MAX_COMPARED = 50
_SAMPLE_ROWS = 50
_SYNONYMS = ({"1", "yes", "y", "true", "是"}, {"0", "no", "n", "false", "否"})


@dataclass(frozen=True)
class Mismatch:
    """A column of the tree that the file lacks, or a `value` in it that the tree never saw."""

    column: str
    value: str | None
    choices: tuple[str, ...]  # the file's other columns, or the tree's values
    match: str | None  # the one that was chosen before, or that looks alike
    is_pressing: bool = False  # the file is of no use until it is matched


def find_mismatches(
    reading: Reading, schema: Schema, needed: Collection[str], progress: Progress = no_progress
) -> list[Mismatch]:
    """What could be matched in the `needed` columns, and what has been."""
    table, asked = reading.table, reading.asked
    renamed = {known: own for own, known in asked.renamed}
    # A source that is only compared with one value has no new values.
    compared = {each.name for each in schema.of_file.columns}.difference(
        each.name for each in schema.columns
    )
    label, schema = schema.label, schema.of_file
    known = {feature.name for feature in schema.columns}
    spare = [column for column in table.columns if column.name not in known]
    names = tuple(column.name for column in spare)
    found = [Mismatch(name, None, (own, *names), own) for name, own in renamed.items()]
    for feature in reporting(schema.columns, progress, every=1):
        if feature.name not in needed:
            continue
        if feature.name in table.names:
            earlier = {own: new for name, own, new in asked.respelt if name == feature.name}
            found += [Mismatch(feature.name, own, feature.values, earlier[own]) for own in earlier]
            if feature.name in compared:
                continue
            found += _new_values(feature, table.column(feature.name), feature is label)
        elif spare:
            free = [c for c in spare if all(m.match != c.name for m in found if m.value is None)]
            match = _likeliest_column(feature.name, free[:_MAX_COMPARED], schema)
            found.append(Mismatch(feature.name, None, names, match, True))
    return found


def with_matches(options: ReadOptions, matches: Mapping[Mismatch, str]) -> ReadOptions:
    """The options that read the file with these matches, and no others."""
    return replace(
        options,
        renamed=tuple((to, m.column) for m, to in matches.items() if m.value is None),
        respelt=tuple((m.column, m.value, to) for m, to in matches.items() if m.value is not None),
    )


def _likeliest_column(name: str, spare: list[Column], schema: Schema) -> str | None:
    """The only column that holds what the tree saw; failing that, one with a similar name."""
    fitting = [c.name for c in spare if agreement([name], [c.texts(0, _SAMPLE_ROWS)], schema) > 0.5]
    return fitting[0] if len(fitting) == 1 else _alike(name, [column.name for column in spare])


def _new_values(feature: Feature, column: Column, is_label: bool) -> Iterator[Mismatch]:
    if not feature.values:
        return
    codes, own = column.codes_among(feature.values, feature.rules), column.categories()
    absent = feature.values_not_among(codes)
    counts = np.bincount(own.codes[codes == UNSEEN])
    commonest = np.argsort(-counts, kind="stable")[: min(np.count_nonzero(counts), _MAX_VALUES)]
    for code in commonest.tolist():
        match = _alike(own.values[code], absent[:_MAX_COMPARED])
        is_pressing = is_label and bool(absent)
        yield Mismatch(feature.name, own.values[code], feature.values, match, is_pressing)


def _alike(text: str, others: list[str]) -> str | None:
    by_key = {name_key(other): other for other in others}
    synonyms = next((words for words in _SYNONYMS if name_key(text) in words), set())
    if len(same := synonyms & by_key.keys()) == 1:
        return by_key[same.pop()]
    return next((by_key[key] for key in get_close_matches(name_key(text), by_key, 1)), None)
