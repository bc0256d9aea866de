"""Edits laid over a table, and carried to another."""

import tracemalloc

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.table.edits.carrying import carried_edits
from dtree_gui.core.table.edits.changes import (
    Comparison,
    DeleteColumns,
    DeleteRows,
    InsertColumn,
    InsertRows,
    LeaveOut,
    LeaveOutWhere,
    RenameColumn,
    SetCells,
    Tick,
    Transpose,
)
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.table import ColumnType
from dtree_gui.formats.reading import read_pasted, table_from_frame

PEOPLE = "name,age,town,buys\nAnn,31,Leeds,yes\nBo,45,York,no\nCy,?,leeds,no\nDi,28,Hull,yes\n"


def opened(text=PEOPLE):
    return Edited.of(read_pasted(text).table)


def cell(row, column, text):
    return SetCells((row,), (column,), ((text,),))


def lines(table):
    rows = zip(*(column.texts() for column in table.columns), strict=True)
    return [",".join(row) for row in (table.names, *rows)]


def test_each_kind_of_edit_and_the_opened_table_stays():
    start = opened()
    edited = start.then(
        [
            InsertRows(1, above=1),
            SetCells((4, 1), ("name", "age"), ((" Ed ", "50"), ("Bob", "46"))),
            DeleteRows((2,)),
            RenameColumn("town", "city"),
            InsertColumn("pet", before="buys"),
            cell(3, "pet", "cat"),
            DeleteColumns(("city",)),
        ]
    )
    expected = ["name,age,pet,buys", "Ann,31,,yes", "Ed,50,,", "Bob,46,,no", "Di,28,cat,yes"]
    assert lines(edited.table) == expected
    assert lines(start.table) == PEOPLE.split()


def test_a_mended_cell_changes_the_inferred_type():
    start = opened("n,y\n1.5,a\n2.5,b\n3.O,a\n4.5,b\n")
    assert start.table.column("n").inferred_type is ColumnType.DISCRETE
    for edit in (cell(2, "n", "3.0"), LeaveOut((2,))):
        assert start.then([edit]).table.column("n").inferred_type is ColumnType.CONTINUOUS


def test_rows_that_are_left_out_ticked_or_blank_are_shown_but_not_built_on():
    edited = opened().then([LeaveOut((0,)), Tick((2,)), InsertRows(1, above=1)])
    assert [t.row_count for t in (edited.whole, edited.table, edited.validation)] == [5, 2, 1]
    assert [edited.table.row_number(row) for row in range(2)] == [3, 5]
    assert edited.validation.row_number(0) == 4
    assert edited.then([LeaveOut((0, 2), False)]).table.column("name").texts() == [
        "Ann",
        "Bo",
        "Di",
    ]


@pytest.mark.parametrize(
    ("condition", "kept"),
    [
        (("age", Comparison.AT_LEAST, "31"), "Cy Di"),
        (("age", Comparison.BELOW, "31"), "Ann Bo Cy"),
        (("age", Comparison.EQUAL, "45.0"), "Ann Cy Di"),
        (("age", Comparison.UNEQUAL, "45"), "Bo Cy"),
        (("age", Comparison.MISSING), "Ann Bo Di"),
        (("town", Comparison.EQUAL, "LEEDS"), "Bo Di"),
    ],
)
def test_rows_are_left_out_by_a_condition(condition, kept):
    assert opened().then([LeaveOutWhere(*condition)]).table.columns[0].texts() == kept.split()


def test_a_condition_compares_dates_by_their_order():
    days = opened("day,y\n9 Mar 2024,a\n10 Feb 2024,b\n1 Apr 2024,a\n")
    kept = days.then([LeaveOutWhere("day", Comparison.BELOW, "2024-03-01")]).table
    assert kept.columns[0].texts() == ["9 Mar 2024", "1 Apr 2024"]


def test_a_sideways_table_is_transposed():
    sideways = opened("x,a,b,b\nsize,1.5,2.5,3.5\ny,u,v,u\n").then([RenameColumn("b (2)", "c")])
    table = sideways.then([Transpose()]).table
    assert lines(table) == ["x,size,y", "a,1.5,u", "b,2.5,v", "c,3.5,u"]
    assert table.column("size").inferred_type is ColumnType.CONTINUOUS
    assert lines(sideways.then([Transpose(with_names=False)]).table)[:2] == ["size,y", "1.5,u"]


@pytest.mark.parametrize(
    ("edit", "message"),
    [
        (RenameColumn("age", "town"), "already a column"),
        (RenameColumn("age", " "), "needs a name"),
        (DeleteColumns(("name", "age", "town", "buys")), "at least one column"),
        (DeleteRows((0, 1, 2, 3)), "no rows"),
        (LeaveOutWhere("buys", Comparison.UNEQUAL, "maybe"), "no rows"),
        (LeaveOutWhere("age", Comparison.ABOVE, "old"), "“old” cannot be compared"),
        (cell(4, "age", "1"), "no longer in the table"),
        (cell(0, "height", "1"), "no column"),
        (InsertRows(10**9), "At most"),
    ],
)
def test_an_edit_that_cannot_be_made_says_why(edit, message):
    with pytest.raises(InputError, match=message):
        opened().then([edit])


def test_editing_a_cell_copies_no_other_column():
    rows, width = 20_000, 40
    frame = pd.DataFrame(np.random.default_rng(0).random((rows, width))).add_prefix("x")
    start = Edited.of(table_from_frame(frame))
    tracemalloc.start()
    once = start.then([cell(7, "x3", "2.5")])
    twice = once.then([cell(7, "x5", "2.5")])
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    pairs = zip(once.table.columns, twice.table.columns, strict=True)
    assert [new.name for old, new in pairs if new is not old] == ["x5"]
    assert twice.table.column("x3").numbers()[7] == 2.5
    assert held < 0.25 * rows * width * 8


def test_edits_follow_their_rows_into_a_changed_file():
    edits = [cell(1, "age", "46"), LeaveOut((2,)), InsertRows(1), cell(4, "name", "Ed")]
    header, ann, bo, cy, di = PEOPLE.split()
    new = read_pasted("\n".join([header, "Al,60,Hull,no", di, cy, bo, ann])).table
    edited, lost = carried_edits(opened().then(edits), new)
    assert lines(edited.table)[1:] == ["Al,60,Hull,no", di, "Bo,46,York,no", ann, "Ed,,,"]
    assert lost == []


def test_what_no_longer_applies_is_named():
    edits = [SetCells((0, 1), ("age",), (("32",), ("46",))), RenameColumn("town", "city")]
    new = read_pasted(PEOPLE.replace("45", "47").replace("town", "place")).table
    edited, lost = carried_edits(opened().then(edits), new)
    assert edited.table.column("age").texts() == ["32", "47", "?", "28"]
    assert lost == [
        "Edit age: Row 2 has changed or gone.",
        "Rename town: There is no column “town”.",
    ]


def test_another_months_rows_take_the_conditions_but_not_an_edit_of_a_row_alike_by_chance():
    edits = [cell(0, "age", "99"), LeaveOutWhere("age", Comparison.ABOVE, "40")]
    june = "name,age,town,buys\nAnn,31,Leeds,yes\nFay,52,York,no\nGus,22,Hull,no\nHal,35,York,no\n"
    edited, lost = carried_edits(opened().then(edits), read_pasted(june).table)
    assert edited.table.column("age").texts() == ["31", "22", "35"]
    assert len(lost) == 1


def test_an_inserted_row_joins_neither_other_cases_nor_its_own_copy():
    row = SetCells((4,), ("name", "age", "town", "buys"), (("Ed", "50", "Hull", "no"),))
    edited = opened().then([InsertRows(1), row])
    june = read_pasted("name,age,town,buys\nFay,52,York,no\nGus,22,Hull,yes\n").table
    carried, lost = carried_edits(edited, june)
    assert (carried.table, lost[0]) == (june, "Insert Rows: This file holds other rows.")

    carried, lost = carried_edits(edited, read_pasted(f"{PEOPLE}Ed,50,Hull,no\n").table)
    assert lines(carried.table) == lines(edited.table)
    assert lost == ["Inserted rows that the file now has itself: 1."]
