"""Delimited text to records."""

import csv
import re
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import islice

import clevercsv

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.threads import results_of
from dtree_gui.core.base.words import translate
from dtree_gui.formats.reading.decoding import require_text
from dtree_gui.formats.reading.options import DELIMITERS, FULL_WIDTH_COMMA, SPACES
from dtree_gui.formats.reading.records import (
    CELL_END,
    Records,
    line_count,
    records_of,
    split_records,
)

ONE_COLUMN = CELL_END  # a delimiter that no text holds
_SEP_LINE = re.compile(r'"?sep=([^\n"])"?[^\w\n]*\n', re.IGNORECASE)
_FIRM_DELIMITER = re.compile(r"[;\t|]|(?<!\d),|,(?!\d)")  # not a decimal comma
_SAMPLE_LINES = 100
_SAMPLE_CHARACTERS = 10_000
_PREVIEW_STRETCHES = 2
_QUOTED_STRETCH = 5_000  # lines


@dataclass(frozen=True)
class Dialect:
    """How cells are set apart and quoted."""

    delimiter: str
    quote: str = '"'
    escape: str | None = None


def without_sep_line(text: str) -> tuple[str, str | None]:
    """Excel's `sep=;` line names the delimiter. Gives the text after it, and that delimiter."""
    line = _SEP_LINE.match(text)
    return (text[line.end() :], line[1]) if line and line[1].isascii() else (text, None)


def detect_dialect(text: str, delimiter: str | None) -> Dialect:
    """Ask clevercsv about the first lines that are not blank."""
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
    unfinished: list[str] = []  # lines of a quoted cell that runs on into the next stretch
    for data in stretches:
        require_text(data, line + len(unfinished))
        if not unfinished and dialect.quote.encode() not in data and dialect.delimiter.isascii():
            yield partial(split_records, data, dialect.delimiter, "\n", line)
            line += line_count(data)
            continue
        lines = _lines(data.decode(), dialect)
        for start in range(0, len(lines), _QUOTED_STRETCH):
            unfinished += lines[start : start + _QUOTED_STRETCH]
            rows, starts, used = _quoted_rows(unfinished, dialect, line, more_follow=True)
            line, unfinished = line + used, unfinished[used:]
            yield partial(records_of, rows, starts)
    if unfinished:
        yield partial(records_of, *_quoted_rows(unfinished, dialect, line, more_follow=False)[:2])


def _candidates(lines: list[str]) -> list[str]:
    """Where every line has a firmer delimiter, spaces and full-width commas are text."""
    firm = all(_FIRM_DELIMITER.search(line.strip()) for line in lines)
    return [sign for sign in DELIMITERS if not (firm and sign in (SPACES, FULL_WIDTH_COMMA))]


def _can_delimit(delimiter: str) -> bool:
    if delimiter in ("\t", ONE_COLUMN):
        return True
    return len(delimiter) == 1 and delimiter.isprintable() and delimiter not in "\"'\\"


def _lines(text: str, dialect: Dialect) -> list[str]:
    lines = text.split("\n")[:-1]
    if dialect.delimiter == SPACES:
        return [line.replace("\t", " ").strip(" ") + "\n" for line in lines]
    # Padding after a closing quote would make the strict reader give up.
    blanks = " " if dialect.delimiter == "\t" else " \t"
    if any(dialect.quote + blank in text for blank in blanks):
        ends = re.escape(dialect.delimiter)
        padded = re.compile(rf"(?<!{dialect.quote})({dialect.quote})[{blanks}]+(?=[{ends}]|$)")
        lines = [padded.sub(r"\1", line) for line in lines]
    return [line + "\n" for line in lines]


def _quoted_rows(
    lines: list[str], dialect: Dialect, first_line: int, more_follow: bool
) -> tuple[list[list[str]], list[int], int]:
    """The rows that end within `lines`, the line on which each starts, and the lines used.

    The csv module cuts these, since pandas tells neither a record's line nor its width.
    """
    rows: list[list[str]] = []
    starts: list[int] = []
    used = 0
    while used < len(lines):
        offset = used
        reader = csv.reader(
            map(lines.__getitem__, range(offset, len(lines))),
            delimiter=dialect.delimiter,
            quotechar=dialect.quote,
            escapechar=dialect.escape,
            skipinitialspace=True,
            strict=True,
        )
        try:
            for row in reader:
                rows.append(row)
                starts.append(first_line + used)
                used = offset + reader.line_num
        except csv.Error:
            if more_follow and offset + reader.line_num == len(lines):
                break
            # A quote that opens no quoted cell is text, and must not swallow the next lines.
            rows.append(_cells_with_stray_quote(lines[used][:-1], dialect))
            starts.append(first_line + used)
            used += 1
    return rows, starts, used


def _cells_with_stray_quote(line: str, dialect: Dialect) -> list[str]:
    """Cells that are quoted whole lose their quotes; the others stay as typed."""
    quote, delimiter = dialect.quote, re.escape(dialect.delimiter)
    cell = rf" *(?:{quote}((?:[^{quote}]|{quote * 2})*+){quote} *?|([^{delimiter}]*)){delimiter}"
    found = re.findall(cell, line + dialect.delimiter)
    return [quoted.replace(quote * 2, quote) or bare for quoted, bare in found]
