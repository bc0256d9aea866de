"""A single column whose cells hold spaces or commas looks like a narrow table."""

import numpy as np

from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.options import SPACES
from dtree_gui.formats.reading.questions import Answer, OpenQuestion
from dtree_gui.formats.reading.records import RecordGrid
from dtree_gui.formats.reading.shape.header import CLEAR_EVIDENCE, header_odds, is_quantity
from dtree_gui.formats.reading.shape.table_start import head_of

_MIN_ROWS = 4
_MAX_PIECES = 4
_ABSENT_DELIMITER = "\t"


def ask_if_one_column(grid: RecordGrid, delimiter: str, text: str) -> None:
    """Ask whether a file is one column whose cells hold the delimiter, as `New York` does."""
    if delimiter not in (",", SPACES) or _ABSENT_DELIMITER in text:
        return
    head = head_of(grid, np.flatnonzero(grid.filled))
    if len(head) < _MIN_ROWS:
        return
    first, *rows = (grid.cells(record) for record in head)
    widths = {len(row) for row in rows}
    if len(first) == 1:
        is_open = widths != {1} and (widths == {2} or 1 in map(len, rows[1:-1]))
        is_open = is_open and max(widths) <= _MAX_PIECES and not _has_header(rows)
    else:
        # A table's last column is its label, whose values recur.
        is_open = delimiter == SPACES and len({row[-1] for row in rows}) == len(rows)
        is_open = is_open and not any(is_quantity(cell) for row in rows for cell in row)
    if is_open:
        widest = max(rows, key=len)
        answers = [
            Answer(_ABSENT_DELIMITER, translate("Reading", "One column"), [delimiter.join(widest)]),
            Answer(delimiter, translate("Reading", "Several columns"), widest),
        ]
        question = translate("Reading", "Each line could be one cell or several.")
        raise OpenQuestion("delimiter", question, answers)


def _has_header(rows: list[list[str]]) -> bool:
    """Whether the first row of several cells is a header, so that the lines above are titles."""
    first = next(place for place, row in enumerate(rows) if len(row) > 1)
    is_repeated = rows[first] in rows[first + 1 :]
    return not is_repeated and header_odds(rows[first], rows[first + 1 :]) > CLEAR_EVIDENCE
