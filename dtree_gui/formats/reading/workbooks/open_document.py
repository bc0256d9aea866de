"""The looks of each sheet of an OpenDocument workbook."""

import html
import io
import re
import zipfile
from collections.abc import Collection

import python_calamine as calamine

from dtree_gui.formats.reading.workbooks.archives import Parts
from dtree_gui.formats.reading.workbooks.looks import Looks

_CONTENT = "content.xml"
_MANIFEST = "META-INF/manifest.xml"
_TAG = re.compile(
    rb"<table:(table|table-row|(?:covered-)?table-cell)([ /][^>]*)?>(?:\s*<text:p>(0[0-9]+)<)?"
)
_SHEET = re.compile(rb"(<table:table( [^>]*[^/])>).*?(?=</table:table>)", re.DOTALL)
_NAME = re.compile(rb'table:name="([^"]*)"')
_COUNT = re.compile(rb'table:number-([a-z-]+)="([0-9]{1,18})"')
_HIDDEN = re.compile(rb'visibility="(?:collapse|filter)"')


def ods_looks(parts: Parts) -> dict[str, Looks]:
    """The `Looks` of an .ods file's sheets, by name."""
    if b"encryption-data" in parts.whole(_MANIFEST):
        raise calamine.PasswordError
    sheets: dict[str, Looks] = {}
    looks, row, next_row, column = Looks(merged=[]), 0, 0, 0
    for xml in parts.pieces(_CONTENT):
        for tag, attributes, code in _TAG.findall(xml):
            counts = {kind: int(count) for kind, count in _COUNT.findall(attributes)}
            if tag == b"table":
                looks, next_row = sheets.setdefault(_name(attributes), Looks(merged=[])), 0
            elif tag == b"table-row":
                row, next_row, column = next_row, next_row + counts.get(b"rows-repeated", 1), 0
                if _HIDDEN.search(attributes):
                    looks.hidden_rows.append(range(row, next_row))
            else:
                columns = range(column, column + counts.get(b"columns-repeated", 1))
                _add_cells(looks, range(row, next_row), columns, attributes, code)
                down, across = counts.get(b"rows-spanned", 1), counts.get(b"columns-spanned", 1)
                if down * across > 1 and looks.merged is not None:
                    looks.merged.append(((row, column), (row + down - 1, column + across - 1)))
                column = columns.stop
    return sheets


def with_sheets_emptied(parts: Parts, names: Collection[str]) -> bytes:
    """A copy of an .ods archive with the named sheets emptied, since calamine loads every sheet."""
    content = _SHEET.sub(
        lambda sheet: sheet[1] if _name(sheet[2]) in names else sheet[0], parts.whole(_CONTENT)
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as copy:
        for name in ("mimetype", _MANIFEST):
            copy.writestr(name, parts.whole(name))
        copy.writestr(_CONTENT, content)
    return file.getvalue()


def _add_cells(looks: Looks, rows: range, columns: range, attributes: bytes, code: bytes) -> None:
    if b"value" in attributes:
        looks.rows, looks.columns = max(looks.rows, rows.stop), max(looks.columns, columns.stop)
        looks.cells += 1
        for row in rows if code and not looks.is_too_spread_out else ():
            looks.paddings[row].update(dict.fromkeys(columns, "0" * len(code)))
    elif b"formula=" in attributes:
        looks.uncalculated.append((rows.start, columns.start))


def _name(attributes: bytes) -> str:
    found = _NAME.search(attributes)
    return html.unescape(found[1].decode()) if found else ""
