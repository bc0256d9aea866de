"""Looking into tables, and writing them in the forms that people use."""

import datetime
import io
import zipfile
from xml.sax.saxutils import escape

import openpyxl
import xlwt

from dtree_gui.core.learning.encoding import Choices, training_set


def rows_of(table):
    return [list(row) for row in zip(*(column.texts() for column in table.columns), strict=True)]


def types_of(table):
    """A letter for each column: c, d or i."""
    return "".join(column.inferred_type.value[0] for column in table.columns)


def notes_of(table):
    return " ".join(map(str, table.notes))


def schema_of(table):
    return training_set(table, Choices.inferred(table)).schema


def joined(rows, delimiter=",", end="\n"):
    return "".join(delimiter.join(row) + end for row in rows)


def xlsx(**sheets):
    workbook = openpyxl.Workbook()
    workbook.remove(workbook.active)
    for name, rows in sheets.items():
        sheet = workbook.create_sheet(name)
        for row in rows:
            sheet.append(row)
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def xls(rows):
    workbook, file = xlwt.Workbook(), io.BytesIO()
    sheet = workbook.add_sheet("Data")
    dated, plain = xlwt.easyxf(num_format_str="YYYY-MM-DD"), xlwt.Style.default_style
    for line, row in enumerate(rows):
        for place, cell in enumerate(row):
            sheet.write(line, place, cell, dated if isinstance(cell, datetime.date) else plain)
    workbook.save(file)
    return file.getvalue()


def ods(rows):
    def cell(value):
        if isinstance(value, str):
            text = f"<text:p>{escape(value)}</text:p>"
            return f'<table:table-cell office:value-type="string">{text}</table:table-cell>'
        return f'<table:table-cell office:value-type="float" office:value="{value}"/>'

    return ods_of(
        "".join(f"<table:table-row>{''.join(map(cell, r))}</table:table-row>" for r in rows)
    )


def ods_of(rows_xml):
    spaces = " ".join(
        f'xmlns:{name}="urn:oasis:names:tc:opendocument:xmlns:{name}:1.0"'
        for name in ("office", "table", "text")
    )
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr("mimetype", "application/vnd.oasis.opendocument.spreadsheet")
        archive.writestr("META-INF/manifest.xml", "<manifest/>")
        archive.writestr(
            "content.xml",
            f"<office:document-content {spaces}><office:body><office:spreadsheet>"
            f'<table:table table:name="Data">{rows_xml}</table:table>'
            "</office:spreadsheet></office:body></office:document-content>",
        )
    return file.getvalue()


def zip_bomb(path, megabytes=1100):
    """An archive of zeros that unpacks past the limit."""
    with (
        zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive,
        archive.open("xl/worksheets/sheet1.xml", "w") as member,
    ):
        for _ in range(megabytes):
            member.write(bytes(1_000_000))
