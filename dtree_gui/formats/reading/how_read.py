"""How a table was read, in words."""

from dtree_gui.core.base.words import translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.table import Column, Table
from dtree_gui.formats.reading.options import NO_HEADER, SPACES, Reading

_MAX_NAMES = 8


def how_read(reading: Reading) -> list[str]:
    """A summary of how a file was read: its encoding, delimiter, sheet, header and decimal mark."""
    used = reading.used
    parts = []
    if used.encoding:
        parts.append(encoding_name(used.encoding))
    if used.delimiter:
        parts.append(_separated_by(used.delimiter))
    if used.sheet is not None:
        parts.append(translate("Reading", "sheet “{name}”").format(name=used.sheet))
    if used.header_line == NO_HEADER:
        parts.append(translate("Reading", "no header"))
    elif used.header_line is not None:
        parts.append(translate("Reading", "names on line {line}").format(line=used.header_line))
    if any(c.holds_numbers and c.rules.decimal_mark == "," for c in reading.table.columns):
        parts.append(translate("Reading", "decimal commas"))
    return parts


def encoding_name(encoding: str) -> str:
    """An encoding's everyday name."""
    known = {
        "utf-8-sig": "UTF-8",
        "gb18030": "GBK (GB18030)",
        "cp932": "Shift-JIS",
        "cp950": "Big5",
    }
    return known.get(encoding.lower(), encoding.upper() if encoding.islower() else encoding)


def ignored_columns(table: Table, label: str | None = None) -> list[Column]:
    """The columns that start as ignored, the label aside."""
    ignored = [column for column in table.columns if column.ignored_because]
    label = label or (Choices.inferred(table).label if ignored else None)
    return [column for column in ignored if column.name != label]


def ignored_notes(table: Table, label: str | None = None) -> list[str]:
    """A sentence for each of the first few ignored columns."""
    ignored = ignored_columns(table, label)
    shown = ignored if len(ignored) <= _MAX_NAMES + 1 else ignored[:_MAX_NAMES]
    sentence = translate("Reading", "“{name}” is ignored: {reason}.")
    notes = [sentence.format(name=column.name, reason=column.ignored_because) for column in shown]
    if len(shown) < len(ignored):
        more = translate("Reading", "{count:,} more columns are ignored.")
        notes.append(more.format(count=len(ignored) - len(shown)))
    return notes


def _separated_by(delimiter: str) -> str:
    names = {
        ",": translate("Reading", "comma-separated"),
        ";": translate("Reading", "semicolon-separated"),
        "\t": translate("Reading", "tab-separated"),
        SPACES: translate("Reading", "space-separated"),
    }
    return names.get(delimiter) or translate("Reading", "separated by {sign}").format(
        sign=delimiter
    )
