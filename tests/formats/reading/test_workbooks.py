"""Workbooks are read as a spreadsheet program shows them."""

import datetime
import io
import struct
import zipfile

import openpyxl
import pytest
import xlsxwriter
import xlwt

from dtree_gui.core.base.errors import InputError, LimitError
from dtree_gui.formats.reading import OpenQuestion
from tests.formats.reading.tables import notes_of, ods, ods_of, rows_of, schema_of, xlsx

SALES = [["region", "sales", "won"], *(["north", 10 + n * n, "yes"] for n in range(3))]
SALES += [["south", 7 + n * n, "no"] for n in range(3)]


def texts(rows):
    return [list(map(str, row)) for row in rows]


def saved(workbook):
    file = io.BytesIO()
    workbook.save(file)
    return file.getvalue()


def covered(merged):
    """The cells under the ranges' first. A range is top, bottom, left and right, from 0."""
    return {
        (row, column)
        for top, bottom, left, right in merged
        for row in range(top, bottom + 1)
        for column in range(left, right + 1)
    } - {(top, left) for top, _, left, _ in merged}


def new_excel(rows, merged=(), hidden=(), pattern="General"):
    workbook = openpyxl.Workbook()
    sheet = workbook.active
    for line, row in enumerate(rows, 1):
        sheet.append(row)
        sheet.cell(line, 1).number_format = pattern
        sheet.row_dimensions[line].hidden = line - 1 in hidden
    for top, bottom, left, right in merged:
        sheet.merge_cells(None, top + 1, left + 1, bottom + 1, right + 1)
    return saved(workbook)


def old_excel(rows, merged=(), hidden=(), pattern="General"):
    workbook = xlwt.Workbook()
    sheet, styles = workbook.add_sheet("Data"), {0: xlwt.easyxf(num_format_str=pattern)}
    for line, row in enumerate(rows):
        sheet.row(line).hidden = line in hidden
        for place, cell in enumerate(row):
            if cell is not None and (line, place) not in covered(merged):
                sheet.write(line, place, cell, styles.get(place, xlwt.Style.default_style))
    for cells in merged:
        sheet.merge(*cells)
    return saved(workbook)


def open_document(rows, merged=(), hidden=(), pattern=""):
    spans = {
        (top, left): f' table:number-rows-spanned="{bottom - top + 1}"'
        f' table:number-columns-spanned="{right - left + 1}"'
        for top, bottom, left, right in merged
    }

    def cell(line, place, value):
        if value is None or (line, place) in covered(merged):
            return "<table:covered-table-cell/>"
        kind, shown = 'office:value-type="string"', value
        if not isinstance(value, str):
            kind = f'office:value-type="float" office:value="{value}"'
            shown = str(value).zfill(0 if place else len(pattern))
        kind += spans.get((line, place), "")
        return f"<table:table-cell {kind}><text:p>{shown}</text:p></table:table-cell>"

    return ods_of(
        "".join(
            ('<table:table-row table:visibility="filter">' if n in hidden else "<table:table-row>")
            + "".join(cell(n, place, value) for place, value in enumerate(row))
            + "</table:table-row>"
            for n, row in enumerate(rows)
        )
    )


@pytest.fixture(params=[new_excel, old_excel, open_document])
def write(request):
    return request.param


def test_a_merged_range_has_its_value_in_every_cell(write, read):
    table = read(write(SALES, [(1, 3, 0, 0), (4, 6, 0, 0), (1, 3, 2, 2)])).table
    assert rows_of(table) == texts(SALES[1:])


def test_ranges_across_rows_are_filled_but_titles_and_remarks_are_not(write, read):
    rows = [["am", "pm", "n"], ["open", "shut", 5], ["shut", "shut", 7], ["shut", "shut", 9]]
    rows = [[None, *row] for row in [[], ["Hours"], *rows, ["Source: the shop"]]]
    table = read(write(rows, [(1, 1, 1, 3), (4, 5, 1, 2), (6, 6, 1, 3)])).table
    assert [list(table.names), *rows_of(table)] == texts(row[1:] for row in rows[2:-1])


MARKS = [["AB"[n % 2], 50 + n * n, 90 - 7 * n, "yes" if n % 3 else "no"] for n in range(8)]


@pytest.mark.parametrize(
    ("header", "merged", "names"),
    [
        (
            [["group", "marks", None, "passed"], [None, "maths", "art", None]],
            [(0, 1, 0, 0), (0, 0, 1, 2), (0, 1, 3, 3)],
            ("group", "maths", "art", "passed"),
        ),
        (
            [["Results"], ["group", "marks", None, "passed"], [None, "maths", "art", None]],
            [(0, 0, 0, 3), (1, 1, 1, 2)],
            ("group", "maths", "art", "passed"),
        ),
        (
            [[2023, None, 2024, None], ["grade", "mark", "mark", "grade"]],
            [(0, 0, 0, 1), (0, 0, 2, 3)],
            ("2023 grade", "2023 mark", "2024 mark", "2024 grade"),
        ),
        (
            [["pupil", None, None, "passed"], ["group", "marks"], [None, "maths", "art"]],
            [(0, 0, 0, 2), (0, 2, 3, 3), (1, 2, 0, 0), (1, 1, 1, 2)],
            ("group", "maths", "art", "passed"),
        ),
    ],
)
def test_names_under_a_heading_keep_their_own_words(header, merged, names, write, read):
    content = write([*header, *MARKS], merged)
    reading = read(content)
    assert (reading.table.names, rows_of(reading.table)) == (names, texts(MARKS))
    assert read(content, header_line=reading.used.header_line).table.names == names
    again = read(content, schema=schema_of(reading.table)).table
    assert (again.names, again.row_count) == (names, len(MARKS))


def test_hidden_rows_are_counted_and_can_be_left_out(write, read):
    content = write([["Title"], *SALES], hidden={0, 3, 4})
    kept, left_out = read(content), read(content, skip_hidden_rows=True)
    assert "hidden rows are read too: 2." in notes_of(kept.table)
    assert (kept.table.row_count, kept.hidden_rows, left_out.hidden_rows) == (6, 2, 2)
    assert rows_of(left_out.table) == texts([SALES[1], *SALES[4:]])
    assert "hidden rows are left out: 2." in notes_of(left_out.table)


CODES = [["code", "n"], [501, 1], [7, 2], [123456, 3]]


def test_a_padded_number_is_the_code_that_is_shown(write, read):
    table = read(write(CODES, pattern="00000")).table
    assert rows_of(table) == [["00501", "1"], ["00007", "2"], ["123456", "3"]]


@pytest.mark.parametrize(
    ("pattern", "shown"),
    [("00\\-000", "00-501"), ('"A"0000', "A0501"), ("0000;@", "0501"), ("0.00", "501")],
)
def test_other_patterns(pattern, shown, read):
    assert read(new_excel(CODES, pattern=pattern)).table.columns[0].text(0) == shown


def test_numbers_have_the_fifteen_digits_that_excel_shows(write, read):
    rows = [["x", "y"], [0.1 + 0.2, "a"], [0.3, "a"], [1.1 * 3, "b"], [1 / 3, "b"]]
    assert read(write(rows)).table.columns[0].texts() == ["0.3", "0.3", "3.3", "0." + "3" * 15]


def test_dates_times_and_durations(read):
    row = [datetime.datetime(2024, 3, 1, 8, 30), datetime.time(8, 30), datetime.timedelta(1, 9000)]
    table = read(xlsx(Data=[["day", "clock", "wait"], row])).table
    assert rows_of(table) == [["2024-03-01 08:30:00", "08:30:00", "26:30:00"]]


def test_numbers_kept_as_text_are_asked_about_and_real_ones_are_not(read):
    content = xlsx(Data=[["text", "real", "y"], ["950", 950, "a"], ["2.400", 2.401, "b"]])
    with pytest.raises(OpenQuestion, match="“text”"):
        read(content)
    columns = read(content, decimal_mark=",").table.columns
    assert [column.numbers()[1] for column in columns[:2]] == [2400, 2.401]


def by_xlsxwriter(rows, result=0):
    file = io.BytesIO()
    with xlsxwriter.Workbook(file) as workbook:
        sheet = workbook.add_worksheet()
        for line, (number, formula) in enumerate(rows):
            sheet.write_row(line, 0, [number, formula])
            if line:
                sheet.write_formula(line, 1, formula, None, result)
    return file.getvalue()


FORMULAS = [["a", "big"], *([n * n, f"=A{n + 2}>20"] for n in range(6))]
NUMBER = '<table:table-cell office:value-type="float" office:value="1"/>'
FORMULA = '<table:table-cell table:formula="of:=1"/>'
UNCALCULATED = f"<table:table-row>{NUMBER}{FORMULA}</table:table-row>"


@pytest.mark.parametrize(
    "content",
    [xlsx(Data=FORMULAS), by_xlsxwriter(FORMULAS), ods_of(UNCALCULATED * 3)],
    ids=["empty", "zeros", "ods"],
)
def test_formulas_without_results_are_refused_as_such(content, read):
    with pytest.raises(InputError, match=r"formulas in B\d, .* have no stored results"):
        read(content)


def test_formulas_with_results_are_read(read):
    table = read(by_xlsxwriter(FORMULAS, "no")).table
    assert (table.columns[1].texts(), table.notes) == (["no"] * 6, ())


def test_one_formula_without_a_result_is_named_and_another_sheets_are_not(read):
    table = read(xlsx(Data=[*SALES, ["north", "=1+1", "no"]], Other=FORMULAS)).table
    assert "The formulas in B8 have no stored results" in notes_of(table)


def repacked(content, extra=b"", change=lambda part: part):
    file = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(content)) as old, zipfile.ZipFile(file, "w") as new:
        for name in old.namelist():
            member = zipfile.ZipInfo(name)
            member.extra = extra
            new.writestr(member, change(old.read(name)))
    return file.getvalue()


def test_a_password_is_named(read):
    plain = old_excel(SALES)
    # The record that follows the workbook's first becomes the one that announces a password.
    old = plain.replace(b"\xe1\x00\x02\x00\xb0\x04", b"\x2f\x00\x02\x00\x00\x00", 1)
    names = ("Workbook", "EncryptedPackage")
    stream, package = (name.encode("utf-16-le").ljust(34, b"\0") for name in names)
    new = plain.replace(stream + bytes(30) + b"\x12", package + bytes(30) + b"\x22")
    manifest = b"<manifest><manifest:encryption-data/></manifest>"
    locked = repacked(ods(SALES), change=lambda part: part.replace(b"<manifest/>", manifest))
    for content in (old, new, locked):
        with pytest.raises(InputError, match="has a password"):
            read(content)


@pytest.mark.parametrize("field", [b"", b"\x07", b"\x01" + bytes(12)])
def test_a_malformed_timestamp_in_the_archive_does_no_harm(field, read):
    extra = struct.pack("<HH", 0x5455, len(field)) + field
    assert rows_of(read(repacked(xlsx(Data=SALES), extra)).table) == texts(SALES[1:])


@pytest.mark.parametrize("place", [0, 1])
def test_a_stray_cell_on_another_sheet_does_not_refuse_this_one(place, read):
    workbook = openpyxl.load_workbook(io.BytesIO(xlsx(Data=SALES)))
    other = workbook.create_sheet("Other", place)
    other["A1"] = other["XFD1000000"] = "x"
    assert read(saved(workbook)).table.row_count == 6
    with pytest.raises(LimitError, match="too many cells"):
        read(saved(workbook), sheet="Other")


def test_nor_does_it_in_an_open_document(read):
    far = '<table:table-cell table:number-columns-repeated="9000"/>' + NUMBER
    other = (
        f'<table:table table:name="Other"><table:table-row>{far}</table:table-row>'
        '<table:table-row table:number-rows-repeated="900000"><table:table-cell/></table:table-row>'
        f"<table:table-row>{NUMBER}</table:table-row></table:table>"
    ).encode()
    end = b"</office:spreadsheet>"
    content = repacked(ods(SALES), change=lambda part: part.replace(end, other + end))
    assert read(content).table.row_count == 6
    with pytest.raises(LimitError, match="too many cells"):
        read(content, sheet="Other")


@pytest.mark.parametrize(("part", "kind"), [("word/document.xml", "Word"), ("table.csv", "ZIP")])
def test_another_kind_of_archive_is_named(part, kind, read):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.writestr(part, "a,b")
    with pytest.raises(InputError, match=f"{kind} format"):
        read(file.getvalue())


@pytest.mark.parametrize("pattern", ["00000_ ", "[$-409]00000", "[<=99999]00000;00000\\-0000"])
def test_a_padding_format_may_have_a_locale_a_condition_or_a_space(pattern, read):
    table = read(new_excel([["code", "ok"], [501, "y"], [72, "n"]], pattern=pattern)).table
    assert table.columns[0].texts() == ["00501", "00072"]


def test_two_headings_over_the_same_names(write, read):
    header = [["group", "2024", None, "ok"], [None, "marks", None, None], [None, "maths", "art"]]
    merged = [(0, 2, 0, 0), (0, 0, 1, 2), (1, 1, 1, 2), (0, 2, 3, 3)]
    table = read(write([*header, *MARKS], merged)).table
    assert (table.names, rows_of(table)) == (("group", "maths", "art", "ok"), texts(MARKS))


def test_formulas_without_results_in_the_old_format(read):
    rows = [["x", "twice"], *([n, xlwt.Formula(f"A{n + 2}*2")] for n in range(4))]
    with pytest.raises(InputError, match=r"B2, B3.*no stored results"):
        read(old_excel(rows))
