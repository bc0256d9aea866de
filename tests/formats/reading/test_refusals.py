"""Files that cannot be read, limits, and Cancel."""

import io
import struct
import threading
import zipfile
from collections import defaultdict

import openpyxl
import pytest

from dtree_gui.core.base.errors import Cancelled, InputError, LimitError
from dtree_gui.formats.reading import read_table
from tests.formats.reading.tables import ods_of, xlsx


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b"\xef\xbb\xbf", "empty"),
        (b" \r\n\n", "empty"),
        (b",,,\n,,,\n", "empty"),
        (b"size,colour,buy\n", "no rows"),
        (b"size,colour,buy\n,,\n", "no rows"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)) * 9, "PNG format"),
        (b'[\n  {\n    "a": 0,\n    "ok": "no"\n  }\n]', "JSON format"),
        (b'{"a": 0, "ok": "no"}\n{"a": 1, "ok": "yes"}\n', "JSON format"),
        ('{"a": [0, 1], "ok": ["否", "是"]}'.encode("utf-16"), "JSON format"),
        (b'[["a", "ok"], [0, "no"]]', "JSON format"),
        (b"%PDF-1.4\n1 0 obj\n", "PDF format"),
        (b"{\\rtf1\\ansi a,b}", "RTF format"),
        (b"-- dump\nCREATE TABLE t (a, b);\n", "SQL format"),
        (b"$FL2@(#) IBM SPSS" + bytes(99), "SPSS file cannot be read"),
        (b"PAR1" + bytes(99), "PARQUET format"),
        (b"<rows>\n<row a='1'/>\n</rows>", "web page or XML"),
        (bytes(5000), "binary"),
        (b"a,b\n" + b"1,x\n" * 500 + b"2,\0\n", "Line 502 holds binary"),
        (b"PK\x03\x04 and then nothing", "damaged workbook"),
        (b"\xd0\xcf\x11\xe0" + bytes(600), "damaged workbook"),
        (b"<html>\n<table><tr><td>a</td></tr>\n<tr><td>1</td></tr></table>", "web page"),
        (b'<?xml version="1.0"?>\n<Workbook>\n</Workbook>', "web page or XML"),
        (xlsx(Empty=[]), "empty"),
        (xlsx(First=[["a", "b"]], Other=[["c", "d"], [1, 2]]), "no rows"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_message_names_the_cause(content, cause, read):
    with pytest.raises(InputError, match=cause):
        read(content)


@pytest.mark.parametrize("source", [None, 42, [[1, 2]], b"a,b"])
def test_a_source_of_the_wrong_type(source):
    with pytest.raises(InputError, match=f"path or a DataFrame, not {type(source).__name__}"):
        read_table(source)


def test_an_absent_file_and_a_folder(tmp_path):
    with pytest.raises(InputError, match="does not exist"):
        read_table(tmp_path / "absent.csv")
    with pytest.raises(InputError, match="folder"):
        read_table(tmp_path)


def test_a_file_that_may_not_be_opened(tmp_path, monkeypatch):
    def refuse(*_):
        raise PermissionError

    monkeypatch.setattr(type(tmp_path), "open", refuse)
    with pytest.raises(InputError, match="permission"):
        read_table(tmp_path / "locked.csv")


def test_a_file_over_the_limit(tmp_path):
    with (tmp_path / "big.csv").open("wb") as file:
        file.truncate(1_000_000_001)
    with pytest.raises(LimitError, match="over 1 GB"):
        read_table(tmp_path / "big.csv")


def test_the_limit_on_columns(read):
    def text(width):
        return ",".join(f"c{n}" for n in range(width)) + "\n" + ",".join("1" * width)

    assert len(read(text(10_000)).table.columns) == 10_000
    with pytest.raises(LimitError, match="10,001 columns"):
        read(text(10_001))


def declaring(size):
    """An archive of a million zeros that says it unpacks to `size`."""
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/worksheets/sheet1.xml", bytes(1_000_000))
    return file.getvalue().replace(struct.pack("<I", 1_000_000), struct.pack("<I", size))


def test_a_zip_bomb_is_refused_unopened(read):
    with pytest.raises(LimitError, match="unpacks to over 1 GB"):
        read(declaring(2_000_000_000), "bomb.xlsx")


def test_an_archive_that_understates_its_size(read):
    with pytest.raises(InputError, match="damaged workbook"):
        read(declaring(100), "bomb.xlsx")


def test_a_sheet_with_one_cell_far_away(read):
    workbook, file = openpyxl.Workbook(), io.BytesIO()
    workbook.active["A1"] = workbook.active["CA1000000"] = "x"
    workbook.save(file)
    with pytest.raises(LimitError, match="too many cells"):
        read(file.getvalue())


def test_a_sheet_that_repeats_one_cell_without_end(read):
    cell = 'office:value-type="float" office:value="1" table:number-columns-repeated="9000"'
    row = '<table:table-row table:number-rows-repeated="9000">'
    row += f"<table:table-cell {cell}/></table:table-row>"
    with pytest.raises(LimitError, match="too many cells"):
        read(ods_of(row))


@pytest.mark.parametrize(
    "content",
    [b"x,y\n" + b"1.5,a\n2.5,b\n" * 30_000, xlsx(S=[["x", "y"], [1, 2]])],
    ids=["csv", "xlsx"],
)
def test_progress_rises_and_cancel_stops_at_any_point(content, tmp_path):
    path = tmp_path / "table"
    path.write_bytes(content)
    by_thread = defaultdict(list)
    read_table(path, progress=lambda done: by_thread[threading.get_ident()].append(done))
    shares = by_thread[threading.get_ident()]
    assert shares == sorted(shares)
    assert 0 <= shares[0] < 0.9 <= shares[-1] <= 1
    for stop in sorted(set(shares))[::2]:

        def cancel(done, stop=stop):
            if done >= stop:
                raise Cancelled

        with pytest.raises(Cancelled):
            read_table(path, progress=cancel)
