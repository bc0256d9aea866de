"""Mending dates that a spreadsheet read in the wrong order.

Opening 02/01/2024 and 13/01/2024 with the month first, Excel makes a date of the one, 1 February,
and leaves the other as text.
"""

import math
import re
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from dtree_gui.core.base.progress import Progress, reporting
from dtree_gui.core.table.inference import RawColumn
from dtree_gui.core.table.survey import GLANCED_AT
from dtree_gui.core.table.times import DAY, Scale, order_clues, seconds_of
from dtree_gui.formats.reading.scanning import scan_packed

_DATE_CELL = re.compile(r"(\d{4})-(\d\d)-(\d\d)")
_MONTHS = 12
_EARLY_SHARE = _MONTHS / 30.4  # of all dates, those whose day could be a month
_MAX_CHANCE = 0.01
_NEAR = 31 * DAY


def mended(column: RawColumn, asked_order: str | None, progress: Progress) -> RawColumn:
    """The column with day and month changed back in its date cells, or itself if they are right."""
    words = column.contents.words
    if not any(map(_DATE_CELL.match, words[:GLANCED_AT])):
        return column
    swapped, texts = {}, []
    for word in reporting(words, progress):
        if not (date := _DATE_CELL.match(word)):
            texts.append(word)
        elif int(date[3]) > _MONTHS:
            return column
        else:
            swapped[word] = date.expand(r"\1-\3-\2") + word[date.end() :]
    order, doubtful = order_clues(texts)
    if not order or doubtful or asked_order not in (None, order):
        return column
    kept = seconds_of(texts, Scale.DAY, order)
    if not _were_swapped(list(swapped), list(swapped.values()), kept[~np.isnan(kept)].tolist()):
        return column
    packed = "".join(
        f"{swapped.get(text, text)}\0" for text in column.cells.texts(0, len(column.cells))
    )
    cells, contents = scan_packed(iter([packed.encode()]), column.contents.bare_mark, progress)
    return replace(column, cells=cells, contents=contents)


def _were_swapped(dates: Sequence[str], swapped: Sequence[str], kept: Sequence[float]) -> bool:
    """Whether chance would seldom part the days so, and swapping takes none away from the rest."""
    chance = math.pow(_EARLY_SHARE, len(dates)) * math.pow(1 - _EARLY_SHARE, len(kept))
    if not kept or chance > _MAX_CHANCE or dates == swapped:
        return False
    before, after = (
        np.count_nonzero((days >= min(kept) - _NEAR) & (days <= max(kept) + _NEAR))
        for days in (seconds_of(each, Scale.DAY, None) for each in (dates, swapped))
    )
    return bool(after >= before)
