"""SPSS and Stata files, with their descriptions, value labels and missing codes."""

import io
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any, BinaryIO

import pandas as pd

from dtree_gui.core.base.errors import Cancelled, InputError, LimitError
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.codebook import Codebook, one_line
from dtree_gui.core.table.inference import RawColumn
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading.encodings import detect_encoding
from dtree_gui.formats.reading.frames import raw_column, value_text
from dtree_gui.formats.reading.options import MAX_BYTES
from dtree_gui.formats.reading.other_kinds import OPENING_BYTES
from dtree_gui.formats.reading.records import MAX_COLUMNS, too_many_columns

MAX_CELLS = MAX_BYTES // 8
MAX_CODES = 100  # of a missing range, or of an ordinal variable
_ROWS_SAMPLED = 1_000
_OPENINGS = {
    "SPSS": rb"\$FL[23]@\(#\)",
    "Stata": rb"<stata_dta>|[\x68\x69\x6c\x6e-\x73][\x01\x02]\x01",  # the second, before Stata 13
}
_STATA_IN_UNICODE = rb"<stata_dta><header><release>1(1[89]|2)"
# A file that states no encoding is reported as Western European, or as none.
_UNSTATED = "WINDOWS-1252"
_BYTE_FOR_BYTE = "ISO-8859-1"


def program_of(opening: bytes) -> str | None:
    """SPSS or Stata, if a file starts as one of theirs."""
    return next((name for name, start in _OPENINGS.items() if re.match(start, opening)), None)


class LabelledFile:
    """An open .sav, .zsav or .dta file. pyreadstat reads through it, which lets a job cancel."""

    def __init__(self, file: BinaryIO, program: str) -> None:
        self._file, self._program, self._size = file, program, file.seek(0, 2)
        self._progress: Progress = no_progress
        self._cancelled: Cancelled | None = None
        self.seek, self.tell = file.seek, file.tell

    def read(self, size: int) -> bytes:
        try:
            self._progress(self.tell() / self._size)
        except Cancelled as cancelled:  # which pyreadstat would swallow
            self._cancelled = cancelled
        return b"" if self._cancelled else self._file.read(size)

    def encoding(self, schema: Schema | None) -> str:
        """The encoding that the file states, or else the one that its words are in."""
        self.seek(0)
        if re.match(_STATA_IN_UNICODE, self._file.read(OPENING_BYTES)):
            return "UTF-8"
        with suppress(InputError):  # the words may not be in the encoding that is stated
            stated = self._parsed(None, row_limit=_ROWS_SAMPLED)[1].file_encoding
            if stated and stated.upper() != _UNSTATED:
                return str(stated)
        frame, about = self._parsed(_BYTE_FOR_BYTE, row_limit=_ROWS_SAMPLED)
        words = "\n".join(dict.fromkeys(_words(frame, about)))
        return detect_encoding(io.BytesIO(words.encode(_BYTE_FOR_BYTE)), schema)

    def columns(self, encoding: str, max_rows: int | None, progress: Progress) -> list[RawColumn]:
        """The variables under their names, each with its codebook and declared type."""
        about = self._parsed(encoding, metadataonly=True)[1]
        if about.number_columns > MAX_COLUMNS:
            raise too_many_columns(about.number_columns)
        limit = MAX_CELLS // max(about.number_columns, 1)
        if (rows := about.number_rows or 0) <= limit:  # a file need not state its rows
            self._progress = progress
            frame, about = self._parsed(encoding, row_limit=max_rows or limit + 1)
            rows = len(frame)
        if rows > limit:
            message = translate("Reading", "The file has over {limit:,} cells, which is the limit.")
            raise LimitError(message.format(limit=MAX_CELLS))
        columns = []
        for name, series in frame.items():
            progress(1)
            columns.append(_variable(str(name), series, about))
        return columns

    def _parsed(self, encoding: str | None, **limits: int) -> tuple[pd.DataFrame, Any]:
        import pyreadstat

        is_spss = self._program == "SPSS"
        parse: Any = pyreadstat.read_sav if is_spss else pyreadstat.read_dta
        self.seek(0)
        try:
            frame, about = parse(self, encoding=encoding, user_missing=is_spss, **limits)
        except Exception as error:  # damage surfaces as many kinds of error
            message = translate(
                "Reading",
                "This {program} file cannot be read: it is damaged, cut short, or in another "
                "encoding. Open it in {program} and save it again.",
            )
            raise InputError(message.format(program=self._program)) from error
        finally:
            if self._cancelled:
                raise self._cancelled
        return frame, about


def _words(frame: pd.DataFrame, about: Any) -> Iterator[str]:
    labels = (label for each in about.variable_value_labels.values() for label in each.values())
    cells = frame.select_dtypes(exclude="number").to_numpy().ravel()
    texts = (*about.column_names, *about.column_labels, *labels, *cells)
    return (text for text in texts if isinstance(text, str))


def _variable(name: str, series: pd.Series, about: Any) -> RawColumn:
    storage = about.readstat_variable_types[name]
    series = series.astype("float32") if storage == "float" else series.infer_objects()
    labels = about.variable_value_labels.get(name, {})
    missing = []
    if storage != "string":  # Stata's .a to .z, whose cells are read as empty
        labels = {f".{c}" if isinstance(c, str) else c: label for c, label in labels.items()}
        missing = [code for code in labels if isinstance(code, str)]
    for ends in about.missing_ranges.get(name, ()):
        if ends["lo"] == ends["hi"]:
            missing.append(ends["lo"])
        elif series.dtype.kind == "f":
            met = pd.Series([*labels, *series.unique()], dtype=float)
            met = met[met.between(ends["lo"], ends["hi"])].drop_duplicates().sort_values()
            missing += met.tolist()[:MAX_CODES]
            series = series.mask(series.isin(met.iloc[MAX_CODES:]))
    texts = ((value_text(code), one_line(str(label))) for code, label in labels.items())
    codebook = Codebook(
        one_line(about.column_names_to_labels.get(name) or ""),
        {code: label for code, label in texts if code and label},
        tuple(dict.fromkeys(filter(None, map(value_text, missing)))),
    )
    declared = _declared_type(series, codebook, about.variable_measure.get(name))
    return replace(raw_column(series), name=name, declared_type=declared, codebook=codebook)


def _declared_type(series: pd.Series, codebook: Codebook, measure: str | None) -> ColumnType | None:
    """Measures are often left at their default, so nominal and scale count only with labels."""
    if not (codebook.value_labels or measure == "ordinal"):
        return None
    distinct = series.dropna().unique()
    if len(distinct) > MAX_CODES + len(codebook.labels):
        return None
    if measure == "ordinal":
        return ColumnType.ORDERED
    codes = set(map(value_text, distinct)).difference(codebook.missing, [""])
    is_coded = measure == "nominal" or codes <= codebook.labels.keys()
    return ColumnType.DISCRETE if is_coded else None
