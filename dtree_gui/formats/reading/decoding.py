"""Bytes to text, a stretch of whole lines at a time."""

import codecs
import re
from collections.abc import Iterator
from typing import BinaryIO

from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.records import binary_data, first_control

# The first stretch is small, so that a preview and a refusal come at once.
FIRST_STRETCH = 1 << 17
STRETCH = 1 << 21
LONGEST_LINE = 1 << 24
_FEW_LINES, _MANY_LINES = 20, 1_000  # in the first stretch
_BYTE_ORDER_MARKS = re.compile(b"^(?:%b)+" % codecs.BOM_UTF8)
_END_OF_DOS_FILE = b"\x1a"


def as_utf8(file: BinaryIO, encoding: str, progress: Progress) -> Iterator[bytes]:
    """The file's text, in pieces that may end anywhere. Cells are kept as UTF-8."""
    decoder = _decoder(encoding)
    is_utf8 = codecs.lookup(encoding).name in ("utf-8", "utf-8-sig")
    size = file.seek(0, 2)
    file.seek(0)
    stretch, data = _stretch_for(file.read(FIRST_STRETCH)), b"start"
    file.seek(0)
    while data:
        progress(file.tell() / max(size, 1))
        start, state = file.tell(), decoder.getstate()
        data = _read_to_line_end(file, stretch) if start else file.read(FIRST_STRETCH)
        if is_utf8 and start and data and data.isascii() and not state[0]:
            yield data  # nothing to check, and decoding would copy it
            continue
        try:
            text = decoder.decode(data, final=not data)
        except UnicodeError as error:
            line = 1 + _lines_before(
                file, start + getattr(error, "start", 0) - len(state[0]), encoding
            )
            message = translate(
                "Reading", "Line {line} is not {encoding} text. Choose the file's encoding."
            )
            raise InputError(message.format(line=line, encoding=encoding)) from error
        yield data if is_utf8 and text else text.encode(errors="replace")


def whole_lines(pieces: Iterator[bytes]) -> Iterator[bytes]:
    """The same text in stretches that end with a line, every line end being a line feed."""
    rest, at_start = b"", True
    for piece in pieces:
        text = rest + (_BYTE_ORDER_MARKS.sub(b"", piece) if at_start else piece)
        at_start = False
        # A carriage return at the very end may be half of a line end.
        cut = text.rfind(b"\n") + 1 or text.rfind(b"\r", 0, -1) + 1
        rest = text[cut:]
        if len(rest) > LONGEST_LINE and len(rest.decode(errors="ignore")) > LONGEST_LINE:
            message = translate("Reading", "A line of the file is over {limit:,} characters long.")
            raise LimitError(message.format(limit=LONGEST_LINE))
        if cut:
            yield _with_line_feeds(text[:cut])
    if rest := rest.rstrip(_END_OF_DOS_FILE):
        yield _with_line_feeds(rest + b"\n")


def require_text(text: bytes, first_line: int) -> None:
    """Refuse the control characters that only binary data hold."""
    place = first_control(text)
    if place >= 0:
        raise binary_data(first_line + text.count(b"\n", 0, place))


def _stretch_for(opening: bytes) -> int:
    """How many bytes to read at a time: more for long lines, as each read costs per column."""
    lines = opening.count(b"\n")
    return STRETCH * (4 if lines < _FEW_LINES else 2 if lines < _MANY_LINES else 1)


def _read_to_line_end(file: BinaryIO, size: int) -> bytes:
    """Read `size` bytes and on to the end of that line, so that the piece needs no cutting."""
    start = file.tell()
    file.seek(start + size)
    size += len(file.readline(FIRST_STRETCH))
    file.seek(start)
    return file.read(size)


def _with_line_feeds(text: bytes) -> bytes:
    return text.replace(b"\r\n", b"\n").replace(b"\r", b"\n") if b"\r" in text else text


def _decoder(encoding: str) -> codecs.IncrementalDecoder:
    try:
        "x".encode(encoding)  # refuses codecs that are not for text, such as zlib
        return codecs.getincrementaldecoder(encoding)()
    except (LookupError, ValueError) as error:
        message = translate("Reading", "“{encoding}” is not a known encoding.")
        raise InputError(message.format(encoding=encoding)) from error


def _lines_before(file: BinaryIO, end: int, encoding: str) -> int:
    file.seek(0)
    decoder = codecs.getincrementaldecoder(encoding)("replace")
    feeds = returns = 0
    while file.tell() < end:
        text = decoder.decode(file.read(min(STRETCH, end - file.tell())))
        feeds, returns = feeds + text.count("\n"), returns + text.count("\r")
    return feeds or returns
