"""Files that are not tables, refused by the name of what they are."""

import re

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate

OPENING_BYTES = 4096
_SPACE = rb"(?:\xef\xbb\xbf)?\s*+"
# What chardet takes for text, or knows only as binary.
_OPENINGS = {
    "JSON": _SPACE + rb"""(?:\[\s*+)?\{\s*+(?:"[^"\n]*+"|'[^'\n]*+')\s*+:"""
    rb"|" + _SPACE + rb"(?:\[\s*+\[|\[[ \t]*+[\r\n]|\[[^\n\]]*+\]\s*+\Z)",
    "PDF": rb"%PDF-\d",
    "RTF": rb"\{\\rtf",
    "SQL": _SPACE + rb"(?i:(?:--[^\n]*+\s*+)*+(?:(?:create|drop) table|insert into) \S+ ?[(;vin])",
    "YAML": _SPACE + rb"(?:---\s*+)?(?:\w++: *+\r?\n *+)?- \w++: [^\n]*+\n +\w++:\s",
    "INI": _SPACE + rb"\[[^\n\],;\t]++\] *+[\r\n]++[\w.-]++ ?=",
    "LaTeX": _SPACE + rb"\\(?:documentclass|begin\{)",
    "LIBSVM": rb"[-+]?[0-9.]++ 1:\S++ 2:\S++\s",
    "Python": _SPACE + rb"(?:#[^\n]*+\s*+)*+(?:from [\w.]++ )?import [\w.]++(?: as \w++)?\r?\n\s*+"
    rb"(?:import|from|def|class|\w++ =) ",
    "pickle": rb"\x80[\x02-\x05][\x95\]}c]",
    "SAS": rb"\0{12}\xc2\xea\x81\x60|HEADER RECORD\*{7}",
    "MATLAB": rb"MATLAB \d\.\d MAT-file",
}
# Many systems export these under the name .xls.
_MARKUP = re.compile(
    _SPACE + rb"(?:<(?:\?xml|!doctype|html|meta|table)[\s>]|<\w++(?: [^<>]*+)?>\s*+<\w)", re.I
)


def require_table(opening: bytes) -> None:
    """Refuse a file that starts as a document, a script or another program's data does."""
    opening = opening[:OPENING_BYTES]
    for kind, pattern in _OPENINGS.items():
        if re.match(pattern, opening):
            raise other_kind(kind)
    if _MARKUP.match(opening):
        message = translate(
            "Reading",
            "The file is a web page or XML, whatever it is called. "
            "Open it in a spreadsheet program and save it as .xlsx or CSV.",
        )
        raise InputError(message)


def other_kind(kind: str) -> InputError:
    """The error for a file in a format that is known, but is not read."""
    message = translate(
        "Reading",
        "The file is in {kind} format, which cannot be read as a table. "
        "Save or export the table as CSV or .xlsx.",
    )
    return InputError(message.format(kind=kind))


def not_a_table(mime_type: str | None) -> InputError:
    """The error for binary data, naming its kind if chardet knew it."""
    if mime_type in (None, "application/octet-stream"):
        return InputError(
            translate("Reading", "The file holds binary data: it is neither text nor a workbook.")
        )
    return other_kind(re.split(r"[/.]", str(mime_type))[-1].removeprefix("x-").upper())
