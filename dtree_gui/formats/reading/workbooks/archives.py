"""Refusing a zipped workbook that would fill the memory, before calamine opens it."""

import copy
import re
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass
from typing import BinaryIO

from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.options import MOST_BYTES

_PIECE = 1 << 19
# calamine takes 32 bytes for each cell of the rectangle round the cells in use, written or not.
_MOST_UNWRITTEN_CELLS = 5_000_000
_SPARSENESS_ALLOWED = 10
_EXCEL_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,8})"[^>/]*>')
_OPEN_DOCUMENT_TAG = re.compile(rb"<table:(table|table-row|(?:covered-)?table-cell)([ /][^>]*)?>")
_REPEATS = re.compile(rb'-repeated="([0-9]{1,18})"')


@dataclass
class _Extent:
    """How far the cells with values reach in a sheet's XML, and how many are written out."""

    rows: int = 0
    columns: int = 0
    cells: int = 0
    _row: int = 0
    _column: int = 0

    def add_excel(self, xml: bytes) -> None:
        if places := _EXCEL_CELL.findall(xml):
            letters, numbers = zip(*places, strict=True)
            self.rows = max(self.rows, *map(int, set(numbers)))
            self.columns = max(self.columns, *map(_column_number, set(letters)))
            self.cells += len(places)

    def add_open_document(self, xml: bytes) -> None:
        for tag, attributes in _OPEN_DOCUMENT_TAG.findall(xml):
            repeats = _REPEATS.search(attributes)
            count = int(repeats[1]) if repeats else 1
            if tag == b"table":
                self._row = 0
            elif tag == b"table-row":
                self._row, self._column = self._row + count, 0
            else:
                self._column += count
                if b"value" in attributes:
                    self.rows = max(self.rows, self._row)
                    self.columns = max(self.columns, self._column)
                    self.cells += 1


def check_archive(file: BinaryIO, progress: Progress) -> None:
    """Refuse an archive that unpacks past the limit, or has a vast sheet of next to nothing."""
    with zipfile.ZipFile(file) as archive:
        members = archive.infolist()
        total, done = sum(member.file_size for member in members), 0
        if total > MOST_BYTES:
            message = translate("Reading", "The file unpacks to over 1 GB, which is the limit.")
            raise LimitError(message)
        for member in members:
            extent = _Extent()
            add = extent.add_open_document if member.filename == "content.xml" else extent.add_excel
            for piece in _pieces(archive, member):
                done += len(piece)
                progress(done / total)
                add(piece)
            spanned = extent.rows * extent.columns
            if spanned > _MOST_UNWRITTEN_CELLS + _SPARSENESS_ALLOWED * extent.cells:
                raise too_spread_out()


def too_spread_out() -> LimitError:
    """The error for a sheet that spans more cells than can be held."""
    return LimitError(
        translate(
            "Reading",
            "A sheet of the workbook spans too many cells. Delete any cells far from the table, "
            "or save the table as CSV.",
        )
    )


def _pieces(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> Iterator[bytes]:
    """A member's bytes, cut between tags. The size that it declares is not trusted."""
    unbounded = copy.copy(member)
    unbounded.file_size = MOST_BYTES + 2 * _PIECE
    size, rest = 0, b""
    with archive.open(unbounded) as stream:
        while piece := stream.read(_PIECE):
            size += len(piece)
            if size > member.file_size:
                raise zipfile.BadZipFile("longer than declared")
            cut = piece.rfind(b">") + 1 or len(piece)
            yield rest + piece[:cut]
            rest = piece[cut:]


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
