"""Bytes to text, a stretch of whole lines at a time."""

import codecs
from collections.abc import Iterator
from typing import BinaryIO

import chardet

from dtree_gui.core.errors import InputError, LimitError
from dtree_gui.core.progress import Progress
from dtree_gui.core.words import translate
from dtree_gui.formats.reading.records import binary_data, first_control

# The first stretch is small, so that a preview and a refusal come at once.
FIRST_STRETCH = 1 << 17
STRETCH = 1 << 21
LONGEST_LINE = 1 << 24
_DETECTED_BYTES = 1 << 24
_FEW_LINES = 20
_END_OF_DOS_FILE = "\x1a"


def detect_encoding(file: BinaryIO) -> str:
    """Ask chardet about the file's first 16 MB."""
    file.seek(0)
    sample = file.read(_DETECTED_BYTES) + file.readline(FIRST_STRETCH)
    found = chardet.detect(sample, max_bytes=len(sample), prefer_superset=not sample.isascii())
    if found["encoding"] is None:
        raise InputError(
            translate("Reading", "The file holds binary data: it is neither text nor a workbook.")
        )
    # The superset of ASCII must be one that refuses, not garbles, any other text further on.
    return "utf-8" if found["encoding"] == "ascii" else found["encoding"]


def decoded(file: BinaryIO, encoding: str, progress: Progress) -> Iterator[str]:
    """The file's text, in pieces that may end anywhere."""
    decoder = _decoder(encoding)
    size = file.seek(0, 2)
    file.seek(0)
    # Each stretch costs a little for every column, so a wide table takes longer ones.
    wide = file.read(FIRST_STRETCH).count(b"\n") < _FEW_LINES
    file.seek(0)
    stretch, data = STRETCH * (4 if wide else 1), b"start"
    while data:
        progress(file.tell() / max(size, 1))
        start, state = file.tell(), decoder.getstate()
        data = file.read(stretch if start else FIRST_STRETCH)
        try:
            yield decoder.decode(data, final=not data)
        except UnicodeError as error:
            line = 1 + _lines_before(
                file, start + getattr(error, "start", 0) - len(state[0]), encoding
            )
            message = translate(
                "Reading", "Line {line} is not {encoding} text. Choose the file's encoding."
            )
            raise InputError(message.format(line=line, encoding=encoding)) from error


def whole_lines(pieces: Iterator[str]) -> Iterator[str]:
    """The same text in stretches that end with a line, every line end being a line feed."""
    rest, at_start = "", True
    for piece in pieces:
        text = rest + (piece.lstrip("\ufeff") if at_start else piece)
        at_start = False
        # A carriage return at the very end may be half of a line end.
        cut = text.rfind("\n") + 1 or text.rfind("\r", 0, -1) + 1
        rest = text[cut:]
        if len(rest) > LONGEST_LINE:
            message = translate("Reading", "A line of the file is over {limit:,} characters long.")
            raise LimitError(message.format(limit=LONGEST_LINE))
        if cut:
            yield _with_line_feeds(text[:cut])
    if rest := rest.rstrip(_END_OF_DOS_FILE):
        yield _with_line_feeds(rest + "\n")


def require_text(text: str, first_line: int) -> None:
    """Refuse the control characters that only binary data hold."""
    place = first_control(text)
    if place >= 0:
        raise binary_data(first_line + text.count("\n", 0, place))


def _with_line_feeds(text: str) -> str:
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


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
