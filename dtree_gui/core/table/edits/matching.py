"""Finding a table's rows again in another reading of its file, by their cells."""

from functools import cached_property

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.edits.overlay import ERASED, Overlay, Use
from dtree_gui.core.table.table import Column, Table

GONE = -1


class RowMatch:
    """Where the rows of an old table are in a new one. An erased cell matches any other."""

    def __init__(self, old: Table, new: Table) -> None:
        self.old, self._new = old, new
        erased = {c.name: _erased(c) for c in old.columns if c.name in new.names}
        self._erased = {name: cells for name, cells in erased.items() if not cells.all()}
        self._wholly_erased = np.logical_and.reduce(
            [np.full(old.row_count, bool(erased)), *self._erased.values()]
        )

    def ids(self, rows: tuple[int, ...], overlay: Overlay) -> Ints:
        """Each row's id in the overlay over the new table, or GONE."""
        ids = np.array(rows, dtype=np.int64)
        read = ids < self.old.row_count
        found = ids - self.old.row_count + self._new.row_count  # inserted rows are inserted alike
        if read.any():
            found[read] = self._places[ids[read]]
        uses = np.append(overlay.uses, Use.DELETED)  # GONE picks the last
        return np.where(uses[np.minimum(found, len(overlay.uses))] == Use.DELETED, GONE, found)

    def inserted_and_read(self, edited: Edited) -> tuple[int, ...]:
        """The inserted rows that are just like rows which are new in the file."""
        ids, read = edited.overlay.ids, self._new.row_count
        if edited.overlay.base is not self._new or ids.max() < read:
            return ()
        keys = _row_keys(edited.whole, list(edited.whole.names))
        is_new = (ids < read) & ~np.isin(ids, self._places)
        return tuple(ids[(ids >= read) & np.isin(keys, keys[is_new])].tolist())

    @property
    def has_same_cases(self) -> bool:
        return bool((self._places != GONE).any())

    @property
    def found_by_position(self) -> Ints:
        """The new table's rows that stand where wholly erased rows stood."""
        if not self._wholly_erased.any():
            return np.empty(0, dtype=np.int64)
        places = self._places[self._wholly_erased]
        return np.extract(places != GONE, places)

    def cells_differ(self, old: Column, new: Column) -> bool:
        """Whether an old column and a new one disagree in most of the rows that were found."""
        rows = np.flatnonzero((self._places[: len(old)] != GONE) & ~_erased(old))
        rows = rows[self._places[rows] < len(new)]
        unequal = _cell_keys(old)[rows] != _cell_keys(new)[self._places[rows]]
        return bool(2 * np.count_nonzero(unequal) > len(rows))

    @cached_property
    def _places(self) -> Ints:
        """Each old row's place: in the unchanged top or bottom, or where no other row is like it.

        Where most are not found, the file holds other rows, and one that is alike is so by chance.
        """
        places = np.full(self.old.row_count, GONE)
        if self._erased:
            self._find_in_ends(places)
            self._find_unique(places)
        if 2 * np.count_nonzero(places != GONE) < np.count_nonzero(~self._wholly_erased):
            return np.full(len(places), GONE)
        self._find_by_position(places)
        return places

    def _find_in_ends(self, places: Ints) -> None:
        old_rows, new_rows = np.arange(self.old.row_count), np.arange(self._new.row_count)
        shorter = min(len(old_rows), len(new_rows))
        from_top, from_bottom = np.ones((2, shorter), dtype=bool)
        for name, erased in self._erased.items():
            old, new = _cell_keys(self.old.column(name)), _cell_keys(self._new.column(name))
            from_top &= (old[:shorter] == new[:shorter]) | erased[:shorter]
            from_bottom &= ((old[-shorter:] == new[-shorter:]) | erased[-shorter:])[::-1]
        top = _leading(from_top, self._wholly_erased)
        bottom = _leading(from_bottom[: shorter - top], self._wholly_erased[::-1])
        places[:top] = new_rows[:top]
        places[old_rows[::-1][:bottom]] = new_rows[::-1][:bottom]

    def _find_unique(self, places: Ints) -> None:
        """Rows with the same cells erased are looked up together, by their other cells."""
        sought = np.flatnonzero((places == GONE) & ~self._wholly_erased)
        erased = pd.DataFrame({name: cells[sought] for name, cells in self._erased.items()})
        for group in erased.groupby(list(erased.columns)).indices.values():
            rows = sought[group]
            names = [name for name, cells in self._erased.items() if not cells[rows[0]]]
            old, new = _row_keys(self.old, names), _row_keys(self._new, names)
            rows, alone = np.intersect1d(rows, _unique(old)), _unique(new)
            found = np.append(alone, GONE)[pd.Index(new[alone]).get_indexer(pd.Index(old[rows]))]
            places[rows] = np.where(np.isin(found, places), GONE, found)

    def _find_by_position(self, places: Ints) -> None:
        """A run of wholly erased rows takes a gap of its own size between the rows around it."""
        unplaced = self._wholly_erased & (places == GONE)
        runs = np.flatnonzero(np.diff(unplaced, prepend=False, append=False)).reshape(-1, 2)
        taken = np.isin(np.arange(self._new.row_count), places)
        for start, stop in runs.tolist():
            first = places[start - 1] + 1 if start else 0
            end = first + stop - start
            if stop < len(places):
                fits = places[stop] == end
            else:  # rows may have been added below, unless nothing else shows the file to be ours
                fits = end <= len(taken) if start else end == len(taken)
            if fits and (first or not start) and not taken[first:end].any():
                places[start:stop] = np.arange(first, end)


def _erased(column: Column) -> Bools:
    contents, erased = column.contents, np.zeros(len(column), dtype=bool)
    if ERASED in contents.words:
        erased[contents.word_rows] = contents.word_codes == contents.words.index(ERASED)
    return erased


def _cell_keys(column: Column) -> Ints:
    contents = column.contents
    keys = pd.util.hash_array(contents.bare_numbers)
    words = pd.util.hash_array(np.array(contents.words, dtype=object))
    keys[contents.word_rows] = words[contents.word_codes]
    return keys.view(np.int64)


def _row_keys(table: Table, names: list[str]) -> Ints:
    """A hash of each row's cells in those columns."""
    keys = np.zeros(table.row_count, dtype=np.int64)
    for name in names:
        keys = pd.util.hash_array(keys).view(np.int64) ^ _cell_keys(table.column(name))
    return keys


def _leading(same: Bools, wholly_erased: Bools) -> int:
    """How many first rows are the same. Erased ones count only if a row after them confirms it."""
    count = len(same) if same.all() else int(np.argmin(same))
    return int(np.flatnonzero(~wholly_erased[:count]).max(initial=-1)) + 1


def _unique(keys: Ints) -> Ints:
    return np.flatnonzero(~pd.Index(keys).duplicated(keep=False))
