"""From a table's cells to each column's rules and type."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import numpy as np

from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import Phrase, phrase
from dtree_gui.core.table.categories import case_carries_meaning
from dtree_gui.core.table.cell_store import Cells, NumberCells
from dtree_gui.core.table.cells import (
    USUAL_MARKS,
    CellRules,
    could_be_missing,
    currency_of,
    folded,
    is_code,
    marks_a_missing_number,
    marks_among_numbers,
    marks_among_text,
)
from dtree_gui.core.table.column_facts import not_numbers_note, quoted_list
from dtree_gui.core.table.contents import Contents, reporting
from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.ignoring import MANY_VALUES, has_more_numbers_than, reason_to_ignore
from dtree_gui.core.table.table import Column, ColumnType, Table, step

STRAY_SHARE = 0.05


@dataclass(frozen=True, eq=False)
class RawColumn:
    """A column whose cells are known, but not yet what they mean."""

    name: str
    cells: Cells
    contents: Contents
    decimal_mark: str = "."
    declared_type: ColumnType | None = None  # by the source, as ARFF does
    unnamed: bool = False  # the header left its name blank


class _Kind(Enum):
    NUMBERS = auto()
    CODES = auto()  # such as postal codes
    TEXT = auto()


def infer_table(
    raw_columns: Sequence[RawColumn],
    missing_marks: frozenset[str] | None = None,
    features: Sequence[Feature] = (),
    progress: Progress = no_progress,
) -> Table:
    """Give each column its rules and type: a tree's where `features` name it, else inferred."""
    count = len(raw_columns)
    known = {feature.name: feature for feature in features}
    kinds = [
        _kind(raw, missing_marks, step(part(progress, 0, 0.3), index, count))
        for index, raw in enumerate(raw_columns)
    ]
    used_by_numbers = frozenset(
        word
        for raw, kind in zip(raw_columns, kinds, strict=True)
        if kind is _Kind.NUMBERS
        for word in filter(marks_a_missing_number, raw.contents.words)
    )
    columns = []
    for index, (raw, kind) in enumerate(zip(raw_columns, kinds, strict=True)):
        report = step(part(progress, 0.3, 1), index, count)
        report(0)
        if raw.name in known:
            columns.append(_as_the_tree_reads(raw, known[raw.name], missing_marks))
            continue
        marks = missing_marks or _inferred_marks(raw, kind, used_by_numbers)
        columns.append(_inferred(raw, kind, marks, index == 0, report))
    columns = _with_only_feature_kept(columns)
    noted = [column for column in columns if not known or column.name in known]
    return Table(tuple(columns), tuple(n for column in noted for n in _notes(column, progress)))


def with_case_reversed(table: Table, name: str, progress: Progress = no_progress) -> Table:
    """The table with one column's spellings kept apart if they were merged, or the reverse."""
    old = table.column(name)
    new = replace(old, rules=replace(old.rules, merge_case=not old.rules.merge_case))
    new.prepare(progress)
    old_note, new_note = case_note(old), case_note(new)
    notes = (new_note if note == old_note else note for note in table.notes)
    columns = (new if column is old else column for column in table.columns)
    return Table(tuple(columns), tuple(note for note in notes if note))


def _kind(raw: RawColumn, missing_marks: frozenset[str] | None, progress: Progress) -> _Kind:
    contents = raw.contents
    progress(0)
    word_numbers = contents.word_numbers(raw.decimal_mark, progress)
    if raw.declared_type is not None:
        return _Kind.NUMBERS if raw.declared_type is ColumnType.CONTINUOUS else _Kind.TEXT
    if isinstance(raw.cells, NumberCells):
        return _Kind.NUMBERS
    if missing_marks:
        absent = contents.words_among(missing_marks)
    else:
        absent = np.fromiter(map(could_be_missing, reporting(contents.words, progress)), dtype=bool)
    spells_number = ~np.isnan(word_numbers) & ~absent
    number_count = contents.bare_count + int(contents.word_counts[spells_number].sum())
    strays = int(contents.word_counts[~spells_number & ~absent].sum())
    if number_count == 0 or (strays > 1 and strays >= STRAY_SHARE * (strays + number_count)):
        return _Kind.TEXT
    if not strays and not spells_number.any():
        return _Kind.NUMBERS

    numbers = np.concatenate([contents.bare_numbers, word_numbers[spells_number]])
    if strays and not has_more_numbers_than(numbers, MANY_VALUES):
        return _Kind.TEXT
    dressed = [contents.words[code] for code in np.flatnonzero(spells_number).tolist()]
    if len({currency_of(word) for word in reporting(dressed, progress)} - {""}) > 1:
        return _Kind.TEXT
    codes = [folded(word) for word in dressed if is_code(word)]
    if (numbers > np.floor(numbers)).any():
        return _Kind.NUMBERS
    if any(code.startswith("0") for code in codes):
        return _Kind.CODES
    return _Kind.TEXT if len(codes) > contents.bare_count else _Kind.NUMBERS


def _inferred_marks(raw: RawColumn, kind: _Kind, used_by_numbers: frozenset[str]) -> frozenset[str]:
    if kind is _Kind.TEXT:
        return marks_among_text(raw.contents.words, used_by_numbers)
    return marks_among_numbers(raw.contents.words)


def _inferred(
    raw: RawColumn, kind: _Kind, marks: frozenset[str], first: bool, progress: Progress
) -> Column:
    free_text = kind is _Kind.TEXT and raw.declared_type is None
    merge_case = free_text and _should_merge_case(raw.contents, marks, progress)
    rules = CellRules(marks, raw.decimal_mark, merge_case)
    column = Column(raw.name, raw.cells, raw.contents, rules, holds_numbers=kind is _Kind.NUMBERS)
    reason = reason_to_ignore(
        column, first=first, unnamed=raw.unnamed, free_text=free_text, progress=progress
    )
    if reason:
        return column.retyped(ColumnType.IGNORED, reason)
    return column.retyped(raw.declared_type or _natural_type(column))


def _as_the_tree_reads(raw: RawColumn, feature: Feature, marks: frozenset[str] | None) -> Column:
    """The tree's rules, but this file's decimal mark and any missing marks set for it."""
    marks = feature.rules.missing_marks | (marks or frozenset())
    rules = CellRules(marks, raw.decimal_mark, feature.rules.merge_case)
    column_type = ColumnType(feature.kind)
    return Column(
        raw.name, raw.cells, raw.contents, rules, column_type, None, feature.is_numeric, True
    )


def _natural_type(column: Column) -> ColumnType:
    if column.holds_numbers and has_more_numbers_than(column.numbers(), 2):
        return ColumnType.CONTINUOUS
    return ColumnType.DISCRETE


def _with_only_feature_kept(columns: list[Column]) -> list[Column]:
    """Beside the label there may be a single column with anything in it: it is never ignored."""
    filled = [column for column in columns if not column.missing.all()]
    if len(filled) != 2 or filled[0].ignored_because is None:
        return columns
    return [c.retyped(_natural_type(c)) if c is filled[0] else c for c in columns]


def _should_merge_case(contents: Contents, marks: frozenset[str], progress: Progress) -> bool:
    words = [word for word in contents.words if word not in marks]
    groups = contents.case_groups(marks, progress)
    if not groups:
        # Nothing to merge here, but a file to predict on may write YES for yes.
        return not words or not all(map(case_carries_meaning, words))
    if any(case_carries_meaning(word) for group in groups for word in group):
        return False
    return contents.bare_count > 0 or not set(groups[0]).issuperset(map(folded, words))


def _notes(column: Column, progress: Progress) -> list[Phrase]:
    progress(1)
    if column.inferred_type is ColumnType.IGNORED:
        return []
    if column.holds_numbers:
        has_words = not column.missing[column.contents.word_rows].all()
        notes = [not_numbers_note(column.name, column.facts) if has_words else None]
    else:
        notes = [case_note(column), _marks_note(column)]
    return [note for note in notes if note]


def _marks_note(column: Column) -> Phrase | None:
    unusual = column.rules.missing_marks - USUAL_MARKS
    met = sorted(unusual.intersection(column.contents.words))
    if not met:
        return None
    return phrase(
        "Reading",
        "In “{name}”, {marks} is read as missing.",
        name=column.name,
        marks=quoted_list(met),
    )


def case_note(column: Column) -> Phrase | None:
    """Says whether spellings that differ only in case were merged, if there are any."""
    if not column.case_matters:
        return None
    spellings = quoted_list(column.case_groups[0], more=len(column.case_groups) > 1)
    if column.rules.merge_case:
        return phrase(
            "Reading",
            "In “{name}”, spellings that differ only in case are one value: {spellings}.",
            name=column.name,
            spellings=spellings,
        )
    return phrase(
        "Reading",
        "In “{name}”, spellings that differ only in case are kept apart: {spellings}.",
        name=column.name,
        spellings=spellings,
    )
