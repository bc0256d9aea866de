"""Distinct, readable names for a table's columns."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtree_gui.core.base.words import Phrase, phrase, short_list
from dtree_gui.core.table.cells import composed, trimmed
from dtree_gui.core.table.ignoring import is_id_name
from dtree_gui.core.table.inference import RawColumn
from dtree_gui.core.table.names import made_up_name
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.matching import agreement, names_by_place, with_tree_spellings

_SAMPLE_ROWS = 50
_NAMES_LISTED = 10


def named(
    columns: Sequence[RawColumn],
    header: Sequence[str] | None,
    schema: Schema | None,
    notes: list[Phrase],
    renamed: Sequence[tuple[str, str]] = (),
) -> list[RawColumn]:
    """The columns under the header's names, less any empty, nameless ones to the left."""
    names = None if header is None else [" ".join(_lines(name)) for name in header]
    margin = 0
    while margin < len(columns) - 1 and _is_blank(columns[margin]):
        if (names and names[margin]) or (names is None and schema):
            break
        margin += 1
    columns = columns[margin:]
    if names is None:
        given = _without_header(columns, schema, notes)
    elif len(names) - margin < len(columns):
        given = _completed(names[margin:], columns, schema, notes)
    else:
        given = names[margin:]
    distinct = _distinct(given, notes if given == (names or [])[margin:] else [])
    # The open table has none, or saving it would undo the user's renaming.
    headings = distinct if schema else [""] * len(distinct)
    if schema:
        matched = {own: known for own, known in renamed if known not in distinct}
        distinct = with_tree_spellings([matched.get(name, name) for name in distinct], schema)
    return [
        replace(column, name=name, heading=heading, unnamed=names is not None and not typed)
        for column, name, heading, typed in zip(columns, distinct, headings, given, strict=True)
    ]


def _lines(name: str) -> list[str]:
    return [trimmed(line) for line in composed(trimmed(name)).splitlines() if line.strip()]


def _is_blank(column: RawColumn) -> bool:
    return column.contents.bare_count == 0 and not any(column.contents.words)


def _samples(columns: Sequence[RawColumn]) -> list[list[str]]:
    return [column.cells.texts(0, min(len(column.cells), _SAMPLE_ROWS)) for column in columns]


def _without_header(
    columns: Sequence[RawColumn], schema: Schema | None, notes: list[Phrase]
) -> list[str]:
    if schema is None:
        notes.append(phrase("Reading", "The first row is data, so the columns are numbered."))
        return [""] * len(columns)
    names = names_by_place(_samples(columns), schema)
    notes.append(
        phrase(
            "Reading",
            "There is no header, so the columns are taken in the tree's order: {names}.",
            names=short_list(filter(None, names[:_NAMES_LISTED]), more=len(names) > _NAMES_LISTED),
        )
    )
    return names


def _completed(
    names: list[str], columns: Sequence[RawColumn], schema: Schema | None, notes: list[Phrase]
) -> list[str]:
    """A header that is one name short, with a blank for the column that it leaves out."""
    first_blank, last_blank = ["", *names], [*names, ""]
    lead = 0.0
    if schema:
        samples = _samples(columns)
        lead = agreement(first_blank, samples, schema) - agreement(last_blank, samples, schema)
    # A first name such as ID claims the first column that identifies the rows, unless two do.
    claimed = is_id_name(names[0]) and not _holds_row_names(columns[1])
    if lead > 0 or (lead == 0 and not claimed and _holds_row_names(columns[0])):
        notes.append(
            phrase("Reading", "The header is one name short: the first column holds row names.")
        )
        return first_blank
    notes.append(phrase("Reading", "The header is one name short: the last column has no name."))
    return last_blank


def _holds_row_names(column: RawColumn) -> bool:
    """Whether a column could name the rows: its cells are distinct, and none is a fraction."""
    contents = column.contents
    numbers = contents.bare_numbers[~np.isnan(contents.bare_numbers)]
    distinct = len(np.unique(numbers)) + len(contents.words)
    return distinct == len(contents) and bool((numbers == np.floor(numbers)).all())


def _distinct(names: Sequence[str], notes: list[Phrase]) -> list[str]:
    reserved = set(names)
    copies: dict[str, int] = {}
    distinct: dict[str, None] = {}
    for index, typed in enumerate(names):
        name = stem = typed or made_up_name(index)
        while name in distinct or (name != typed and name in reserved):
            copies[stem] = copies.get(stem, 1) + 1
            name = f"{stem} ({copies[stem]})"
        distinct[name] = None
    renamed = [name for name, typed in zip(distinct, names, strict=True) if name != typed]
    if renamed:
        listed = short_list(renamed, _NAMES_LISTED)
        notes.append(
            phrase("Reading", "Blank or repeated names are replaced by: {names}.", names=listed)
        )
    return list(distinct)
