"""A table's cells under edit. Only what was typed is stored; the rest stays where it was read."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from enum import IntEnum
from functools import cached_property
from itertools import chain
from typing import Any

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cell_store import Cells
from dtree_gui.core.table.cells import CellRules, trimmed
from dtree_gui.core.table.contents import Contents
from dtree_gui.core.table.edits.typed_cells import TypedCells
from dtree_gui.core.table.table import Column, Table

# A NUL, the separators of a project's cells, and the halves of surrogate pairs.
_UNSTORABLE = dict.fromkeys((0, 0x1E, 0x1F, *range(0xD800, 0xE000)), "\ufffd")
_CELLS_AT_ONCE = 20_000
ERASED = "⌫"  # stands in a saved project for a cell that was deleted or typed over


class Use(IntEnum):
    """Whether a row is trained on, left out, held for validation or deleted."""

    BUILD = 0
    LEFT_OUT = 1
    VALIDATION = 2
    DELETED = 3


def cell_text(typed: str) -> str:
    """Typed or pasted text as a cell holds it."""
    return trimmed(typed.translate(_UNSTORABLE))


def column_of(name: str, texts: Sequence[str], decimal_mark: str = ".") -> Column:
    """A column of these cells, with its type not yet inferred."""
    return Column.of_texts(name, texts, CellRules(decimal_mark=decimal_mark))


@dataclass(frozen=True, eq=False)
class OverlayColumn:
    """A column that was read or added, and what has been typed over it."""

    name: str
    source: Column  # a row whose id is past its end starts empty
    typed: TypedCells = field(default_factory=TypedCells)

    def text(self, row_id: int) -> str:
        if (text := self.typed.get(row_id)) is not None:
            return text
        return self.source.text(row_id) if row_id < len(self.source) else ""

    def contents(self, ids: Ints) -> Contents:
        """Those rows' cells sorted into numbers and words, without reading their texts again."""
        read, texts = self.source.contents, self.typed.as_dict()
        typed = column_of("", ["", *texts.values()], read.bare_mark).contents
        # Each row's place in the cells that were read, followed by the typed ones.
        places = np.minimum(ids, len(read))
        entries = pd.Index(np.fromiter(texts, dtype=ids.dtype)).get_indexer(pd.Index(ids))
        places[entries >= 0] = len(read) + 1 + entries[entries >= 0]

        words = dict(zip(read.words, range(len(read.words)), strict=True))
        typed_codes = np.array([words.setdefault(word, len(words)) for word in typed.words])
        codes = np.full(len(read) + len(typed), -1, dtype=np.int32)
        codes[read.word_rows] = read.word_codes
        codes[len(read) + typed.word_rows] = typed_codes[typed.word_codes]
        codes = codes[places]
        word_rows = np.flatnonzero(codes >= 0).astype(np.int32)
        word_codes, used = pd.factorize(codes[word_rows])
        spellings = list(words)
        return Contents(
            np.concatenate([read.bare_numbers, typed.bare_numbers])[places],
            read.bare_mark,
            word_rows,
            word_codes.astype(np.int32),
            tuple(spellings[code] for code in used.tolist()),
        )


class OverlayContents(Contents):
    """An edited column's contents, which can be dropped and are worked out again when read."""

    def __init__(self, column: OverlayColumn, ids: Ints) -> None:
        self._column, self._ids = column, ids

    def __getattr__(self, name: str) -> Any:
        if name not in Contents.__dataclass_fields__:
            raise AttributeError(name)
        made = vars(self._column.contents(self._ids))
        vars(self).update(made)
        return made[name]

    def __len__(self) -> int:
        return len(self._ids)

    def release(self) -> None:
        self.__dict__ = {"_column": self._column, "_ids": self._ids}


@dataclass(frozen=True, eq=False)
class OverlayCells(Cells):
    """Some rows of an overlay's column."""

    column: OverlayColumn
    ids: Ints
    places: Ints | None = None  # each row's place in the overlay, if some rows are not here

    def __len__(self) -> int:
        return len(self.ids)

    def text(self, row: int) -> str:
        return self.column.text(self.ids.item(row))

    def texts(self, start: int, stop: int) -> list[str]:
        ids, source, typed = self.ids[start:stop], self.column.source, self.column.typed.as_dict()
        read_ids = ids[ids < len(source)]  # ascending, as edits never move a row
        first, last = (read_ids.item(0), read_ids.item(-1)) if len(read_ids) else (0, -1)
        read = source.texts(first, last + 1)
        return [typed.get(row, read[row - first] if row <= last else "") for row in ids.tolist()]

    def spelling_hints(self) -> Ints:
        """Each cell's length, as in a file."""
        starts = range(0, len(self), _CELLS_AT_ONCE)
        texts = chain.from_iterable(self.texts(start, start + _CELLS_AT_ONCE) for start in starts)
        return np.fromiter(map(len, texts), dtype=np.int32, count=len(self))

    def row_number(self, row: int) -> int:
        return (row if self.places is None else self.places.item(row)) + 1


@dataclass(frozen=True, eq=False)
class Overlay:
    """Columns over rows that keep their ids whatever is inserted or deleted round them.

    A row of `base` has its place there for an id, and an inserted row takes the next one free.
    """

    base: Table  # the opened table, until it is transposed
    columns: tuple[OverlayColumn, ...]
    ids: Ints  # from the top down
    uses: Ints  # a `Use` for each id

    @staticmethod
    def of(base: Table) -> "Overlay":
        columns = tuple(OverlayColumn(column.name, column) for column in base.columns)
        ids = np.arange(base.row_count, dtype=np.int32)
        return Overlay(base, columns, ids, np.zeros(base.row_count, dtype=np.int8))

    @cached_property
    def names(self) -> dict[str, int]:
        """Each column's place, by its name."""
        return {column.name: place for place, column in enumerate(self.columns)}

    @property
    def decimal_mark(self) -> str:
        """The mark for a new column: a comma if any column was read with one."""
        return min(column.rules.decimal_mark for column in self.base.columns)

    def place(self, name: str) -> int:
        if name not in self.names:
            raise InputError(translate("Editing", "There is no column “{name}”.").format(name=name))
        return self.names[name]

    def checked(self, rows: Sequence[int]) -> Ints:
        """These ids as an array, if the rows are all there."""
        ids = np.array(rows, dtype=np.int64)
        if ((ids < 0) | (ids >= len(self.uses))).any() or (self.uses[ids] == Use.DELETED).any():
            raise InputError(translate("Editing", "That row is no longer in the table."))
        return ids

    def with_column(self, column: str, **fields: Any) -> "Overlay":
        columns, place = list(self.columns), self.place(column)
        columns[place] = replace(columns[place], **fields)
        return replace(self, columns=tuple(columns))

    def with_use(self, ids: Ints, use: Use) -> "Overlay":
        uses = self.uses.copy()
        uses[ids] = use
        if not (uses == Use.BUILD).any():
            raise InputError(translate("Editing", "That would leave no rows to build a tree on."))
        kept = self.ids[uses[self.ids] != Use.DELETED] if use is Use.DELETED else self.ids
        return replace(self, ids=kept, uses=uses)

    def column(self, place: int, ids: Ints, places: Ints | None = None) -> Column:
        """Some rows of a column, still under the rules and type that it was read with."""
        column = self.columns[place]
        if not column.typed and len(ids) == len(column.source) == len(self.uses):
            source = column.source
            return source if source.name == column.name else replace(source, name=column.name)
        cells, contents = OverlayCells(column, ids, places), OverlayContents(column, ids)
        return replace(column.source, name=column.name, cells=cells, contents=contents)
