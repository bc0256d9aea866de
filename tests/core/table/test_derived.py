"""Derived columns: their formulas, the parts that dates bring, and how they follow edits."""

import pandas as pd
import pytest

from dtree_gui.api.choosing import with_formulas
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import set_translator
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.table.derived import checked
from dtree_gui.core.table.edits import changes
from dtree_gui.core.table.edits.carrying import carried_edits
from dtree_gui.core.table.edits.edited import Edited
from dtree_gui.core.table.formula import parse_formula
from dtree_gui.core.table.table import ColumnType
from dtree_gui.formats.reading import table_from_frame

CELLS = {
    "at": ["2024-03-31 23:30+08:00", "1969-12-31 00:05", "", "2024-01-01 01:00-05:00"],
    "from": ["2024-02-27", "2023-02-27", "2024-01-01", "2024-01-01"],
    "to": ["2024-03-01", "2023-03-01", "", "2023-12-31"],
    "a": ["0.4", "12", "36.5", ""],
    "b [kg]": ["0.1", "0", "-2", "3"],
    "town": ["York", "Hull", "york", ""],
}


def table_of(**changed):
    return table_from_frame(pd.DataFrame(CELLS | changed))


def edited_with(**formulas):
    edited = Edited.of(table_of())
    for name, text in formulas.items():
        formula = checked(parse_formula(text), edited.table)
        edited = edited.then([changes.DeriveColumn(name, formula)])
    return edited


def dated(first, step, rows=120):
    dates = pd.date_range(first, periods=rows, freq=step).astype(str)
    return table_from_frame(pd.DataFrame({"t": dates, "y": [1, 2, 3] * (rows // 3)}))


@pytest.mark.parametrize(
    ("formula", "cells"),
    [
        ("year([at])", "2024|1969||2024"),
        ("MONTH( [at] )", "Mar|Dec||Jan"),
        ("weekday([at])", "Sun|Wed||Mon"),
        ("hour([at])", "23|0||1"),
        ("[to] - [from]", "3|2||-1"),
        ("[a] - [b [kg]]]", "0.3|12|38.5|"),
        ("[a]+[b [kg]]]", "0.5|12|34.5|"),
        ("[a] * [b [kg]]]", "0.04|0|-73|"),
        ("[a] / [b [kg]]]", "4||-18.25|"),
        ("bands([a], 36, 12)", "up to 12|up to 12|over 36|"),
        ("[a] <= 12", "yes|yes|no|"),
        ("[a] != 12", "yes|no|yes|"),
        ("[town] = 'YORK'", "yes|no|yes|"),
        ("[town] is missing", "no|no|no|yes"),
        ("[to] > 2024-01-31", "yes|no||no"),
    ],
)
def test_each_formula_gives_its_cells_and_reads_back(formula, cells):
    made = with_formulas(table_of(), [("x", formula)]).column("x")
    assert "|".join(made.texts()) == cells
    assert with_formulas(table_of(), [("x", made.formula)]).column("x").formula == made.formula


@pytest.mark.parametrize(
    ("formula", "reason"),
    [
        ("__import__('os')", "none of these"),
        ("[a] + [a] + [a]", "none of these"),
        ("[a] < [to]", "none of these"),
        ("[c] < 0", "no column “c”"),
        ("month([a])", "“a” does not hold dates"),
        ("hour([to])", "no time of day"),
        ("[to] - [a]", "“a” does not hold dates"),
        ("[to] + [from]", "“to” does not hold numbers"),
        ("[town] < 3", "neither numbers nor dates"),
        ("[town] = Leeds", "No row"),
        ("[a] < many", "not a number"),
        ("bands([a], 3, 3)", "twice"),
    ],
)
def test_a_bad_formula_is_named(formula, reason):
    with pytest.raises(InputError) as refusal:
        with_formulas(table_of(), [("x", formula)])
    assert all(part in str(refusal.value) for part in ("“x”", formula, reason))


def test_dates_that_are_written_as_numbers_differ_by_days():
    table = table_of(a=[20240301, 20230301, 20240101, None], town=[20240228, 20230228] * 2)
    made = with_formulas(table, [("x", "[a] - [town]")]).column("x")
    assert made.texts() == ["2", "1", "-58", ""]


def test_it_follows_edits_and_renames_of_its_sources():
    edited = edited_with(days="[to] - [from]", late="[days] > 2")
    typed = changes.SetCells((1,), ("to", "wait"), (("2023-03-09", "0"),))
    edited = edited.then([changes.RenameColumn("days", "wait"), typed])
    assert edited.table.column("wait").texts() == ["3", "10", "", "-1"]
    assert edited.table.column("late").texts() == ["yes", "yes", "", "no"]
    edited = edited.then([changes.LeaveOutWhere("wait", changes.Comparison.ABOVE, "5")])
    assert edited.table.column("wait").texts() == ["3", "", "-1"]
    assert edited.whole.column("wait").texts() == ["3", "10", "", "-1"]


def test_a_source_is_deleted_only_with_what_is_made_from_it():
    edited = edited_with(days="[to] - [from]")
    with pytest.raises(InputError, match="“days” is worked out from “to”"):
        edited.then([changes.DeleteColumns(("to",))])
    assert "to" not in edited.then([changes.DeleteColumns(("to", "days"))]).table.names


def test_read_again_it_is_worked_out_again_or_says_why_not():
    edited = edited_with(days="[to] - [from]")
    carried, lost = carried_edits(edited, table_of(to=["2024-03-02"] * 3 + ["2024-01-02"]))
    assert (carried.table.column("days").texts(), lost) == (["4", "369", "61", "1"], [])
    carried, _ = carried_edits(edited, table_of(to=list("wxyz")))
    assert "“to” does not hold dates" in str(carried.table.column("days").ignored_because)
    _, lost = carried_edits(edited, table_from_frame(pd.DataFrame(CELLS).drop(columns="to")))
    assert lost == ["New Column days: There is no column “to”."]


def test_what_would_give_a_label_away_is_ignored_while_it_is_the_label():
    table = edited_with(big="[a] > 10", ratio="[a] / [b [kg]]]").table
    start = Choices.inferred(table)
    assert start.label == "town"
    choices = start.with_label(table, "big")
    assert {n for n in table.names if choices.types[n] is not start.types[n]} == {"a", "ratio"}
    assert choices.carried(table, table) == choices
    assert choices.with_label(table, "town") == start


@pytest.mark.parametrize(
    ("step", "rows", "parts"),
    [
        ("h", 120, ["hour"]),
        ("h", 99, []),
        ("min", 120, []),
        ("D", 120, ["weekday"]),
        ("D", 732, ["weekday", "month"]),
        ("7D", 120, ["month"]),
        ("MS", 120, ["month"]),
        ("199h", 120, ["hour", "weekday", "month"]),
    ],
)
def test_a_date_brings_the_parts_that_it_spans_twice(step, rows, parts):
    names = [column.name for column in dated("2023-01-01", step, rows).listed]
    assert names == ["t", *(f"t ({part})" for part in parts), "y"]


def test_parts_are_named_in_the_users_language_and_go_with_their_date():
    table = dated("2023-01-01", "D")
    set_translator(lambda _, text: "一 二 三 四 五 六 日" if text.startswith("Mon Tue") else text)
    try:
        choices = Choices.inferred(table)
    finally:
        set_translator(None)
    assert training_set(table, choices).schema.features[1].values == tuple("一二三四五六日")
    assert not training_set(table, choices.with_types(table, ["t"], ColumnType.IGNORED)).columns


def test_the_choices_of_an_older_project_gain_no_parts():
    table = dated("2023-01-01", "D")
    older = Choices("y", {"t": ColumnType.DATE, "y": ColumnType.CONTINUOUS})
    assert len(training_set(table, older).columns) == 1
    assert older.carried(table, table) == older
