"""The looks of each sheet of an Excel workbook, new or old."""

import io
import posixpath
import re
from collections.abc import Iterable, Mapping
from xml.etree import ElementTree

import python_calamine as calamine

from dtree_gui.formats.reading.workbooks.archives import Parts, too_spread_out
from dtree_gui.formats.reading.workbooks.looks import Looks, Place, padding_of

# Patterns run over a large sheet many times faster than an XML parser's callbacks do.
_CELL = re.compile(rb' r="([A-Z]{1,3})([0-9]{1,8})"[^>/]*>')
_HIDDEN_ROW = re.compile(rb'row(?=[^<>]* hidden="(?:1|true)")[^<>]* r="([0-9]{1,8})"')
_PLACE = rb'(?=[^<>]*? r="([A-Z]{1,3})([0-9]{1,8})")'
_STYLED_CELL = re.compile(rb"[<:]c" + _PLACE + rb'[^<>]*? s="([0-9]{1,8})"')
_FORMULA_CELL = re.compile(
    rb"[<:]c" + _PLACE + rb"([^<>]*)>\s*<(?:\w+:)?f\b(?:[^<>]*/>|[^<>]*>[^<]*<[^<>]*>)\s*"
    rb"(<(?:\w+:)?(?:v|is)\b[^<>]*>)?([^<]*)"
)
# Its record of the author. It stores empty text as every formula's result, and in no other cell.
_WRITTEN_BY_XLWT = b"\x5c\x00\x70\x00None "
_ENCRYPTED = "EncryptedPackage".encode("utf-16-le")


def xlsx_looks(parts: Parts) -> dict[str, Looks]:
    """The `Looks` of an .xlsx file's sheets. Every other part is checked too, for calamine."""
    book, links = _parsed(parts, "xl/workbook.xml"), _parsed(parts, "xl/_rels/workbook.xml.rels")
    targets = {link.get("Id"): link.get("Target", "") for link in links}
    sheet_names = {
        posixpath.join("/xl", targets.get(link, ""))[1:]: sheet.get("name", "")
        for sheet in book.iterfind("{*}sheets/{*}sheet")
        for key, link in sheet.items()
        if key.endswith("}id")
    }
    paddings = _paddings(_parsed(parts, "xl/styles.xml"))
    recalculates = book.find("{*}calcPr[@fullCalcOnLoad]") is not None
    sheets = {}
    for part in parts.names:
        looks = _sheet_looks(parts.pieces(part), paddings, recalculates)
        if part in sheet_names:
            sheets[sheet_names[part]] = looks
        elif looks.is_too_spread_out:
            raise too_spread_out()
    return sheets


def xls_looks(data: bytes) -> dict[str, Looks]:
    """The `Looks` of an .xls file's sheets. Any workbook with a password is refused here."""
    import xlrd  # would slow every start

    try:
        book = xlrd.open_workbook(
            file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
        )
    except Exception as error:
        if _ENCRYPTED in data or "encrypted" in str(error):
            raise calamine.PasswordError from error
        return {}  # whether the values can be read is for calamine to say
    formats = {key: padding_of(found.format_str or "") for key, found in book.format_map.items()}
    paddings = [formats.get(style.format_key) for style in book.xf_list]
    is_from_xlwt = _WRITTEN_BY_XLWT in data
    sheets = {}
    for sheet in book.sheets():
        looks = sheets[sheet.name] = Looks()
        looks.hidden_rows = [range(r, r + 1) for r, row in sheet.rowinfo_map.items() if row.hidden]
        for row in range(sheet.nrows if is_from_xlwt or any(paddings) else 0):
            for column, cell in enumerate(sheet.row(row)):
                if is_from_xlwt and cell.ctype == xlrd.XL_CELL_TEXT and not cell.value:
                    looks.uncalculated.append((row, column))
                if pattern := paddings[cell.xf_index]:
                    looks.paddings[row][column] = pattern
    return sheets


def _parsed(parts: Parts, name: str) -> ElementTree.Element:
    return ElementTree.fromstring(parts.whole(name).strip() or b"<absent/>")


def _paddings(styles: ElementTree.Element) -> dict[bytes, str]:
    """The pattern of each cell style that pads numbers."""
    formats = {
        entry.get("numFmtId"): padding_of(entry.get("formatCode", ""))
        for entry in styles.iterfind("{*}numFmts/{*}numFmt")
    }
    found = (formats.get(style.get("numFmtId")) for style in styles.iterfind("{*}cellXfs/{*}xf"))
    return {b"%d" % index: pattern for index, pattern in enumerate(found) if pattern}


def _sheet_looks(
    pieces: Iterable[bytes], paddings: Mapping[bytes, str], recalculates: bool
) -> Looks:
    looks = Looks()
    # XlsxWriter stores 0 for every result, and tells Excel to recalculate on opening.
    zeros: list[Place] = []
    only_zeros = recalculates
    for xml in pieces:
        if places := _CELL.findall(xml):
            letters, numbers = zip(*places, strict=True)
            looks.rows = max(looks.rows, *map(int, set(numbers)))
            looks.columns = max(looks.columns, *map(_column_number, set(letters)))
            looks.cells += len(places)
        if b" hidden=" in xml:
            looks.hidden_rows += [range(int(n) - 1, int(n)) for n in _HIDDEN_ROW.findall(xml)]
        for column, row, style in _STYLED_CELL.findall(xml) if paddings else ():
            if style in paddings:
                looks.paddings[int(row) - 1][_column_number(column) - 1] = paddings[style]
        formulas = _FORMULA_CELL.findall(xml) if b"<f" in xml or b":f" in xml else ()
        for column, row, attributes, result_tag, result in formulas:
            place = int(row) - 1, _column_number(column) - 1
            is_text = b'tr"' in attributes.lower()  # str or inlineStr, which may well be empty
            if not result_tag or not (result.strip() or is_text):
                looks.uncalculated.append(place)
            elif only_zeros := only_zeros and result == b"0":
                zeros.append(place)
    looks.uncalculated += zeros if only_zeros else []
    return looks


def _column_number(letters: bytes) -> int:
    return sum((letter - 64) * 26**place for place, letter in enumerate(reversed(letters)))
