"""CSV that a spreadsheet opens as UTF-8, and in which no cell becomes a formula."""

import codecs
import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import BinaryIO

_FORMULA_STARTS = frozenset("=+-@\t\r＝＋－＠")
# A signed number, or nothing but signs (the classes "+" and "-", the grade "++"), is no formula.
_HARMLESS = re.compile(r"[+-][$€£¥]?[\d.,\s]*+(?:[eE][+-]?\d+)?\s?[%$€£¥]?|[+\-/]+|.")


class SafeCsv:
    """Writes rows, putting an apostrophe before each cell that a spreadsheet would run."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.guarded_count = 0
        file.write(codecs.BOM_UTF8)

    def write_rows(self, rows: Iterable[Sequence[str]]) -> None:
        text = io.StringIO()
        csv.writer(text).writerows(
            [self._guarded(cell) if cell[:1] in _FORMULA_STARTS else cell for cell in row]
            for row in rows
        )
        self._file.write(text.getvalue().encode())

    def _guarded(self, cell: str) -> str:
        if _HARMLESS.fullmatch(cell):
            return cell
        self.guarded_count += 1
        return f"'{cell}"
