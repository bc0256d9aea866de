"""Workbooks, ARFF, DataFrames, and tables packed for a project."""

import datetime

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.formats.reading import sheet_names, table_from_frame
from tests.formats.reading.tables import rows_of, types_of, xls, xlsx

ARFF = r"""% comment
@RELATION things
@attribute 'the size' REAL
@attribute grade {1,2,3} % nominal, though digits
@attribute flag numeric
@attribute "say" {'a, b','it\'s',-,A,a}
@data
1.5,1,0,'a, b'
?, 2, 1, 'it\'s' % remark
{0 2.5, 1 3, 3 -}
"""


def test_arff_keeps_its_declared_types(read):
    table = read(ARFF, "things.arff").table
    assert table.names == ("the size", "grade", "flag", "say")
    assert types_of(table) == "cdcd"
    assert rows_of(table) == [
        ["1.5", "1", "0", "a, b"],
        ["?", "2", "1", "it's"],
        ["2.5", "3", "0", "-"],
    ]
    assert [column.facts.missing for column in table.columns] == [1, 0, 0, 0]


@pytest.mark.parametrize("row", ["1,2", "1,2,0,a,{3}", "{9 1}"])
def test_a_bad_arff_row_is_refused_by_its_line(row, read):
    with pytest.raises(InputError, match="Line 11"):
        read(ARFF + row)


@pytest.mark.parametrize("write", [xls, lambda rows: xlsx(Data=rows)], ids=["xls", "xlsx"])
def test_cells_of_a_workbook(write, read):
    rows = [
        ["n", "code", "flag", "day", "text"],
        [1.234, "007", True, datetime.date(2020, 1, 2), "2,5"],
        [3, "07", False, datetime.datetime(2020, 1, 2, 3, 4), "1,234"],
        ["#DIV/0!", "7", True, None, "7"],
    ]
    table = read(write(rows), "named.csv").table
    assert rows_of(table)[0] == ["1.234", "007", "TRUE", "2020-01-02", "2,5"]
    np.testing.assert_array_equal(table.column("n").numbers(), [1.234, 3, np.nan])
    assert table.column("text").numbers().tolist() == [2.5, 1.234, 7]


def test_sheets(read, tmp_path):
    content = xlsx(Empty=[], First=[["a", "b"], [1, 2]], Second=[["c", "d"], [3, 4]])
    assert read(content).used.sheet == "First"
    assert read(content, sheet="Second").table.names == ("c", "d")
    assert sheet_names(tmp_path / "table.csv") == ("Empty", "First", "Second")
    with pytest.raises(InputError, match="It has: Empty, First, Second"):
        read(content, sheet="Third")


FRAME = pd.DataFrame(
    {
        "float": [0.1, np.nan, np.inf, 0.30000000000000004],
        "int": pd.array([5, None, 7, 9], dtype="Int64"),
        "big": [2**60, 2**60 + 1, 2**60, 2**60],
        "category": pd.Categorical([3, 1, 2, 3]),
        "mixed": [True, 1, " a ", None],
        7: ["yes", "?", "Yes", "no"],
    }
)


def test_a_frame():
    table = table_from_frame(FRAME)
    assert table.names == ("float", "int", "big", "category", "mixed", "7")
    assert [column.categories().values for column in table.columns] == [
        ("0.1", "inf", "0.30000000000000004"),
        ("5", "7", "9"),
        (str(2**60), str(2**60 + 1)),
        ("3", "1", "2"),
        ("True", "1", "a"),
        ("yes", "no"),
    ]
    np.testing.assert_array_equal(table.columns[0].numbers(), [0.1, np.nan, np.nan, 0.1 + 0.2])
    assert FRAME["float"][2] == np.inf


def test_a_frames_floats_stay_continuous_beside_infinities():
    frame = pd.DataFrame({"x": [1.5, 2.5, 3.5, np.inf, -np.inf], "z": 0, "y": list("ababa")})
    assert types_of(table_from_frame(frame)) == "cid"


def test_a_frames_floats_are_not_copied():
    frame = pd.DataFrame({"x": np.arange(5.0), "y": list("ababa")})
    assert np.shares_memory(table_from_frame(frame).columns[0].numbers(), frame["x"].to_numpy())


@pytest.mark.parametrize("dtype", ["float32", "Float32", "float16"])
def test_narrow_floats_keep_the_digits_that_they_print(dtype):
    series = pd.Series([2.05, 0.1, None], dtype=dtype)
    table = table_from_frame(pd.DataFrame({"x": series, "kind": series.astype("float32")}))
    assert table.columns[0].texts() == ["2.05", "0.1", ""]
    assert table.columns[0].numbers()[0] == 2.05


def test_narrow_floats_as_categories():
    frame = pd.DataFrame({"x": pd.Categorical(np.float32([2.05, 0.1]))})
    assert table_from_frame(frame).columns[0].texts() == ["2.05", "0.1"]


def test_a_frames_dates_times_and_durations():
    frame = pd.DataFrame(
        {
            "day": pd.to_datetime(["2024-03-01 00:00", "2024-03-01 08:30", None]),
            "clock": [datetime.time(0, 0), datetime.time(8, 30), None],
            "wait": pd.to_timedelta(["26:30:00.5", "-5min", None]),
        }
    )
    assert rows_of(table_from_frame(frame)) == [
        ["2024-03-01", "00:00:00", "26:30:00.5"],
        ["2024-03-01 08:30:00", "08:30:00", "-0:05:00"],
        ["", "", ""],
    ]
