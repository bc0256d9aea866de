"""CSV that a spreadsheet opens as UTF-8, and in which no cell becomes a formula."""

import codecs
import csv
import io
import re
from collections.abc import Sequence
from itertools import chain
from typing import BinaryIO

# A signed number, or nothing but signs (the classes "+" and "-", the grade "++"), is no formula.
_HARMLESS = r"[+-][$€£¥]?[\d., ]*+(?:[eE][+-]?\d+)? ?[%$€£¥]?|[+\-/]+|."
# Cells are searched many at once, each between NULs, which no cell holds.
_FORMULA = re.compile(rf"\0(?=[=+\-@\t\r＝＋－＠])(?!(?:{_HARMLESS})\0)")


class SafeCsv:
    """Writes rows, putting an apostrophe before each cell that a spreadsheet would run."""

    def __init__(self, file: BinaryIO) -> None:
        self._file = file
        self.guarded_count = 0
        file.write(codecs.BOM_UTF8)

    def write_rows(self, rows: Sequence[Sequence[str]]) -> None:
        if _FORMULA.search("\0".join(["", *chain.from_iterable(rows), ""])):
            rows = [list(map(self._guarded, row)) for row in rows]
        text = io.StringIO()
        csv.writer(text).writerows(rows)
        self._file.write(text.getvalue().encode())

    def _guarded(self, cell: str) -> str:
        if not _FORMULA.match(f"\0{cell}\0"):
            return cell
        self.guarded_count += 1
        return f"'{cell}"
