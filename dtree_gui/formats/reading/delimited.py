"""Delimited text to records."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import partial
from itertools import chain, islice

import clevercsv

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.threads import results_of
from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.decoding import require_text
from dtree_gui.formats.reading.options import DELIMITERS, FULL_WIDTH_COMMA, SPACES
from dtree_gui.formats.reading.quoting import Dialect, unquoted
from dtree_gui.formats.reading.records import (
    CELL_END,
    ROW_END,
    Records,
    line_count,
    split_records,
)

ONE_COLUMN = CELL_END  # a delimiter that no text holds
_SEP_LINE = re.compile(r'"?sep=([^\n"])"?[^\w\n]*\n', re.IGNORECASE)
_FIRM_DELIMITER = re.compile(r"[;\t|]|(?<!\d),|,(?!\d)")  # not a decimal comma
_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 10_000
_PREVIEW_STRETCHES = 2


def without_sep_line(text: str) -> tuple[str, str | None]:
    """The text after Excel's `sep=;` line, if it has one, and the delimiter that the line names."""
    line = _SEP_LINE.match(text)
    return (text[line.end() :], line[1]) if line and line[1].isascii() else (text, None)


def detect_dialect(text: str, delimiter: str | None) -> Dialect:
    """The delimiter and quoting, as clevercsv finds them in the first lines that are not blank."""
    if delimiter is not None and not _can_delimit(delimiter):
        message = translate(
            "Reading",
            "“{delimiter}” cannot be a delimiter: use one sign, such as a comma or a tab.",
        )
        raise InputError(message.format(delimiter=delimiter))
    lines = [line for line in text.split("\n", 4 * _SAMPLE_LINES)[:-1] if line.strip()]
    sample = "\n".join(lines[:_SAMPLE_LINES])
    if len(sample) > _SAMPLE_CHARACTERS:
        sample = sample[: max(sample.rfind("\n", 0, _SAMPLE_CHARACTERS), 0) or _SAMPLE_CHARACTERS]
    candidates = [delimiter] if delimiter else _candidates(lines[:_SAMPLE_LINES])
    found = clevercsv.Detector().detect(sample, delimiters=candidates)
    if found is None:
        if delimiter:
            return Dialect(delimiter)
        raise InputError(
            translate("Reading", "It is not clear what sets the cells apart. Choose the delimiter.")
        )
    # clevercsv may take ~ for a quote, or a path's last backslash for an escape.
    quote = found.quotechar if found.quotechar == "'" else '"'
    escaped = found.escapechar == "\\" and "\\" + quote in sample
    return Dialect(delimiter or found.delimiter or ONE_COLUMN, quote, "\\" if escaped else None)


def delimited_records(
    stretches: Iterable[bytes], dialect: Dialect, line: int, only_start: bool = False
) -> list[Records]:
    """The records of UTF-8 text that comes in whole lines, the first being `line`."""
    tasks = _cutting_tasks(stretches, dialect, line)
    return results_of(islice(tasks, _PREVIEW_STRETCHES if only_start else None))


def _cutting_tasks(
    stretches: Iterable[bytes], dialect: Dialect, line: int
) -> Iterator[Callable[[], Records]]:
    unfinished = b""  # a record with a quoted cell that runs on into the next stretch
    for stretch in chain(stretches, [b""]):
        data, unfinished = unfinished + stretch, b""
        require_text(data, line)
        signs = (dialect.quote, dialect.escape or dialect.quote)
        if any(sign.encode() in data for sign in signs) or not dialect.delimiter.isascii():
            cells, lines, unfinished = unquoted(data, dialect, more_follow=bool(stretch))
            if cells:
                yield partial(split_records, cells, CELL_END, ROW_END, line + lines[:-1])
            line += int(lines[-1])
        elif data:
            yield partial(split_records, data, dialect.delimiter, "\n", line)
            line += line_count(data)


def _candidates(lines: list[str]) -> list[str]:
    """The delimiters to try. Spaces and full-width commas are out if every line has another."""
    firm = all(_FIRM_DELIMITER.search(line.strip()) for line in lines)
    return [sign for sign in DELIMITERS if not (firm and sign in (SPACES, FULL_WIDTH_COMMA))]


def _can_delimit(delimiter: str) -> bool:
    if delimiter in ("\t", ONE_COLUMN):
        return True
    return len(delimiter) == 1 and delimiter.isprintable() and delimiter not in "\"'\\"
