"""A zipped workbook's parts, read in pieces, so that none can fill the memory."""

import copy
import struct
import zipfile
from collections.abc import Iterator

from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.options import MAX_BYTES

_PIECE = 1 << 19
_TIMESTAMP_FIELD, _UNKNOWN_FIELD = b"UT", b"\xff\xff"


class Parts:
    """The files in a workbook's archive, read with progress and a limit on their unpacked size."""

    def __init__(self, archive: zipfile.ZipFile, progress: Progress) -> None:
        self.names = archive.namelist()
        self._archive, self._progress = archive, progress
        self._total, self._done = sum(member.file_size for member in archive.infolist()), 0
        if self._total > MAX_BYTES:
            message = translate("Reading", "The file unpacks to over 1 GB, which is the limit.")
            raise LimitError(message)

    def pieces(self, name: str) -> Iterator[bytes]:
        """A part's bytes, cut after a row or a tag. The size that it declares is not trusted."""
        member = self._archive.getinfo(name)
        unbounded = copy.copy(member)
        unbounded.file_size = MAX_BYTES + 2 * _PIECE
        size, rest = 0, b""
        with self._archive.open(unbounded) as stream:
            while piece := stream.read(_PIECE):
                size += len(piece)
                if size > member.file_size:
                    raise zipfile.BadZipFile("longer than declared")
                self._done += len(piece)
                self._progress(min(self._done / self._total, 1))
                cut = piece.find(b">", piece.rfind(b"row>")) + 1 or piece.rfind(b">") + 1
                yield rest + piece[: cut or None]
                rest = piece[cut:] if cut else b""
        yield rest

    def whole(self, name: str) -> bytes:
        """A part's bytes, or none if there is no such part."""
        return b"".join(self.pieces(name)) if name in self.names else b""


def without_timestamps(data: bytes, archive: zipfile.ZipFile) -> bytes:
    """The archive without its extended timestamps, some of which make calamine refuse it."""
    mended = bytearray(data)
    # Each part has an entry in the directory and a header of its own, laid out as ZIP specifies.
    entry = archive.start_dir
    for member in archive.infolist():
        name, extra, comment = struct.unpack_from("<3H", data, entry + 28)
        _blank_timestamps(mended, entry + 46 + name, extra)
        entry += 46 + name + extra + comment
        name, extra = struct.unpack_from("<2H", data, member.header_offset + 26)
        _blank_timestamps(mended, member.header_offset + 30 + name, extra)
    return bytes(mended)


def _blank_timestamps(data: bytearray, start: int, size: int) -> None:
    """Give the timestamps among a header's extra fields a tag that no reader knows."""
    end = start + size
    while start + 4 <= end:
        if data[start : start + 2] == _TIMESTAMP_FIELD:
            data[start : start + 2] = _UNKNOWN_FIELD
        start += 4 + int.from_bytes(data[start + 2 : start + 4], "little")


def too_spread_out() -> LimitError:
    """The error for a sheet that spans more cells than can be held."""
    return LimitError(
        translate(
            "Reading",
            "A sheet of the workbook spans too many cells. Delete any cells far from the table, "
            "or save the table as CSV.",
        )
    )
