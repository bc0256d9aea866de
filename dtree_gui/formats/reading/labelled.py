"""SPSS and Stata files, with their descriptions, value labels and missing codes."""

import io
import json
import pickle
import re
import sys
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path
from subprocess import DEVNULL, PIPE, Popen, TimeoutExpired
from typing import Any

import pandas as pd

from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.core.base.progress import Progress, reporting
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.codebook import Codebook, one_line
from dtree_gui.core.table.inference import RawColumn
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading import readstat_process
from dtree_gui.formats.reading.encodings import detect_encoding
from dtree_gui.formats.reading.frames import raw_column, value_text
from dtree_gui.formats.reading.options import MAX_BYTES
from dtree_gui.formats.reading.records import check_column_count
from dtree_gui.formats.reading.shape.layout import no_rows

MAX_CELLS = MAX_BYTES // 8
MAX_CODES = 100  # of a missing range, or of an ordinal variable
_OPENINGS = {
    "SPSS": rb"\$FL[23]@\(#\)",
    "Stata": rb"<stata_dta>|[\x68\x69\x6c\x6e-\x73][\x01\x02]\x01",  # the second, before Stata 13
}
_STATA_IN_UNICODE = rb"<stata_dta><header><release>1(1[89]|2)"


def program_of(opening: bytes) -> str | None:
    """SPSS or Stata, if a file starts as one of theirs."""
    return next((name for name, start in _OPENINGS.items() if re.match(start, opening)), None)


def read_variables(
    path: Path,
    opening: bytes,
    encoding: str | None,
    schema: Schema | None,
    max_rows: int | None,
    progress: Progress,
) -> tuple[list[RawColumn], str]:
    """A file's variables with their codebooks, and its encoding: as given, stated or detected."""
    parse = partial(_parsed, path, str(program_of(opening)), max_rows, progress)
    is_unicode = re.match(_STATA_IN_UNICODE, opening)
    frame, about, encoding = parse(encoding or ("UTF-8" if is_unicode else None))
    if encoding is None:
        words = "\n".join(dict.fromkeys(_words(frame, about))).encode(
            readstat_process.BYTE_FOR_BYTE
        )
        frame, about, encoding = parse(detect_encoding(io.BytesIO(words), schema))
    check_column_count(about.number_columns)
    if (about.number_rows or len(frame)) * about.number_columns > MAX_CELLS:
        message = translate("Reading", "The file has over {limit:,} cells, which is the limit.")
        raise LimitError(message.format(limit=MAX_CELLS))
    if frame.empty:
        raise no_rows()
    names = reporting(list(frame), progress, every=1)
    return [_variable(name, frame[name], about) for name in names], encoding


def _parsed(
    path: Path, program: str, max_rows: int | None, progress: Progress, encoding: str | None
) -> Any:
    """The cells, the metadata and the encoding; or, if that is unknown, a sample of bytes."""
    # pyreadstat takes iconv's names, of which only these differ from the ones that are offered.
    encoding = encoding and re.sub("(?i)mac.?roman", "MACINTOSH", encoding).replace("_", "-")
    request = json.dumps([str(path), program == "SPSS", encoding, max_rows, MAX_CELLS])
    command = [sys.executable, "-P", readstat_process.__file__, readstat_process.FLAG, request]
    output = None
    with Popen(command, stdin=DEVNULL, stdout=PIPE, stderr=PIPE) as child:
        try:
            while output is None:
                progress(0)
                with suppress(TimeoutExpired):
                    output, errors = child.communicate(timeout=0.05)
        finally:
            child.kill()
    if child.returncode == 1:  # Python's own failure, which is no fault of the file
        raise RuntimeError(errors.decode(errors="replace"))
    if child.returncode or (answer := pickle.loads(output)) is None:
        message = translate(
            "Reading",
            "This {program} file cannot be read: it is damaged, cut short, or in another "
            "encoding. Open it in {program} and save it again.",
        )
        raise InputError(message.format(program=program))
    return answer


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
