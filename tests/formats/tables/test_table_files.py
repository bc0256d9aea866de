"""Any table, or some of its rows, goes out with its text staying text."""

import math
from io import BytesIO

import numpy as np
import openpyxl
import pytest

from dtree_gui.core.base.errors import OutputError
from dtree_gui.formats.reading import read_pasted
from dtree_gui.formats.tables.table_files import Sheet, save_sheet, sheet_bytes

TEXT = "code,size,note\n00501,1.5,=1+1\n00502,2,b\n00503,?,c\n"


def workbook_rows(sheet):
    return list(openpyxl.load_workbook(BytesIO(sheet_bytes(".xlsx", sheet))).active.values)


def test_some_rows_go_out_in_the_order_asked_with_every_column():
    sheet = Sheet.of_table(read_pasted(TEXT).table, np.array([2, 0]))
    assert workbook_rows(sheet) == [
        ("code", "size", "note"),
        ("00503", "?", "c"),
        ("00501", 1.5, "=1+1"),
    ]


def test_csv_says_what_it_guarded(tmp_path):
    notes = save_sheet(tmp_path / "rows.CSV", Sheet.of_table(read_pasted(TEXT).table))
    assert (tmp_path / "rows.CSV").read_text("utf-8-sig") == TEXT.replace("=", "'=")
    assert "(1 in all)" in notes[0]


def test_no_rows_give_the_header():
    sheet = Sheet.of_table(read_pasted(TEXT).table, np.empty(0, dtype=int))
    assert workbook_rows(sheet) == [("code", "size", "note")]


def test_figures_are_numbers_whatever_their_digits():
    sheet = Sheet.of_rows(["rule", "rate"], [("007", 1e-7), ("=A1", math.nan), ("x", 1 / 3)])
    assert workbook_rows(sheet)[1:] == [("007", 1e-7), ("=A1", None), ("x", 1 / 3)]


def test_a_point_between_thousands_does_not_become_a_decimal_point():
    table = read_pasted("price;share\n1.234;0,5\n950;0,25\n2.345;0,75\n").table
    assert table.column("price").numbers().tolist() == [1234, 950, 2345]
    assert [row[0] for row in workbook_rows(Sheet.of_table(table))[1:]] == ["1.234", "950", "2.345"]


def test_a_workbook_holds_a_figure_to_the_last_bit():
    assert workbook_rows(Sheet.of_rows(["mean"], [(0.1 + 0.2,)]))[1] == (0.1 + 0.2,)


def test_a_name_that_looks_like_the_files_own_markup_stays_text():
    names = ["<r><t>&</r>", "=1+1"]
    assert workbook_rows(Sheet.of_rows(names, [names])) == [tuple(names)] * 2


def test_a_failing_temporary_folder_is_an_error_for_the_user(tmp_path, monkeypatch):
    for variable in ("TMPDIR", "TMP"):  # the second is Windows'
        monkeypatch.setenv(variable, str(tmp_path / "gone"))
    with pytest.raises(OutputError, match="temporary folder"):
        save_sheet(tmp_path / "rows.xlsx", Sheet.of_rows(["a"], [["b"]]))
    assert list(tmp_path.iterdir()) == []
