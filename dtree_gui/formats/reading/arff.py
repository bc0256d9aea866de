"""Weka's ARFF to records, with the declared names and types."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from itertools import islice

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.table import ColumnType
from dtree_gui.formats.reading.decoding import require_text
from dtree_gui.formats.reading.records import Records, check_column_count, records_of

_QUOTED = r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+\""""
_ATTRIBUTE = re.compile(rf"@attribute\s+({_QUOTED}|[^\s{{]++)\s*(\S.*)", re.IGNORECASE)
_TOKEN = re.compile(rf"{_QUOTED}|%.*|[,{{}}]|[^\s,{{}}%][^\s,{{}}]*")
_NEEDS_TOKENS = re.compile(r"""['"%{\s]""")
_ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
_CELLS_IN_A_STRETCH = 50_000


@dataclass(frozen=True)
class Attribute:
    """A column as an ARFF file declares it."""

    name: str
    type: ColumnType | None  # None for strings and dates
    default: str  # what a sparse row leaves out


def is_arff(text: str) -> bool:
    """Whether the first line that is not a comment declares a relation."""
    lines = (line.strip() for line in text.split("\n"))
    first = next((line for line in lines if line and not line.startswith("%")), "")
    return re.match(r"@(relation|attribute)(\s|$)", first, re.IGNORECASE) is not None


def arff_records(stretches: Iterable[str]) -> tuple[list[Attribute], Iterator[Records]]:
    """The declarations, and the rows that follow them."""
    lines = _numbered_lines(stretches)
    attributes = []
    for number, line in lines:
        if line.lower().startswith("@data"):
            break
        if not line.lower().startswith("@relation"):
            attributes.append(_attribute(line, number))
    check_column_count(len(attributes))
    if not attributes:
        raise InputError(translate("Reading", "The ARFF file declares no attributes."))
    return attributes, _records(lines, attributes)


def _numbered_lines(stretches: Iterable[str]) -> Iterator[tuple[int, str]]:
    number = 0
    for text in stretches:
        require_text(text.encode(), number + 1)
        for line in map(str.strip, text.split("\n")[:-1]):
            number += 1
            if line and not line.startswith("%"):
                yield number, line


def _attribute(line: str, number: int) -> Attribute:
    declared = _ATTRIBUTE.fullmatch(line)
    if declared:
        name, kind = _unquoted(declared[1]), declared[2]
        if kind.startswith("{"):
            return Attribute(name, ColumnType.DISCRETE, _unquoted([*_tokens(kind), ""][1]))
        if kind.lower().startswith(("numeric", "real", "integer")):
            return Attribute(name, ColumnType.CONTINUOUS, "0")
        if kind.lower().startswith(("string", "date")):
            return Attribute(name, None, "?")
    message = translate(
        "Reading", "Line {line} does not declare a numeric, nominal, string or date attribute."
    )
    raise InputError(message.format(line=number))


def _records(lines: Iterator[tuple[int, str]], attributes: list[Attribute]) -> Iterator[Records]:
    while stretch := list(islice(lines, _CELLS_IN_A_STRETCH // len(attributes))):
        rows = [_cells(line, number, attributes) for number, line in stretch]
        yield records_of(rows, [number for number, _ in stretch])


def _cells(line: str, number: int, attributes: list[Attribute]) -> list[str]:
    if not _NEEDS_TOKENS.search(line):
        return line.split(",")
    tokens = _tokens(line)
    if "{" in tokens[1:]:
        message = translate("Reading", "Line {line} gives its row a weight, which cannot be used.")
        raise InputError(message.format(line=number))
    if tokens[0] == "{":
        return _sparse_cells([t for t in tokens[1:] if t not in (",", "}")], number, attributes)
    if "," not in tokens:
        return [_unquoted(token) for token in tokens]
    cells: list[list[str]] = [[]]
    for token in tokens:
        if token == ",":
            cells.append([])
        else:
            cells[-1].append(_unquoted(token))
    return [" ".join(words) for words in cells]


def _sparse_cells(tokens: list[str], number: int, attributes: list[Attribute]) -> list[str]:
    cells = [attribute.default for attribute in attributes]
    places = tokens[::2]
    known = all(re.fullmatch("[0-9]{1,5}", place) and int(place) < len(cells) for place in places)
    if len(tokens) % 2 or not known:
        message = translate(
            "Reading", "Line {line} is not a sparse row of the declared attributes."
        )
        raise InputError(message.format(line=number))
    for place, value in zip(places, tokens[1::2], strict=True):
        cells[int(place)] = _unquoted(value)
    return cells


def _tokens(line: str) -> list[str]:
    return [token for token in _TOKEN.findall(line) if not token.startswith("%")]


def _unquoted(token: str) -> str:
    if len(token) < 2 or token[0] not in "'\"" or token[-1] != token[0]:
        return token
    return re.sub(r"\\(.)", lambda escape: _ESCAPES.get(escape[1], escape[1]), token[1:-1])
