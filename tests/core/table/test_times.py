"""Dates, times of day and durations."""

import datetime
import random

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.table.cells import DateOrder
from dtree_gui.core.table.inference import infer_again
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.table.times import DateOrderError, Scale, seconds_of, time_between, time_text
from dtree_gui.core.tree.settings import Method
from dtree_gui.formats.reading import table_from_frame
from tests.core.table.tables import inferred, predictions, rules_of, tree_of
from tests.formats.reading.tables import notes_of

DAYS = [datetime.date(2024, 1, 20) + datetime.timedelta(4 * n) for n in range(20)]
LATE = ["no"] * 10 + ["yes"] * 10


def texts_of(table, name="x"):
    column = table.column(name)
    assert column.inferred_type is ColumnType.DATE
    return [time_text(seconds, column.scale) for seconds in column.times(column.scale)]


@pytest.mark.parametrize(
    "form",
    [
        "{0:%Y-%m-%d}",
        "{0.year}/{0.month}/{0.day}",
        "{0.month}/{0.day}/{0.year}",
        "{0.month}/{0.day}/{0.year} 0:00",
        "{0.day}.{0.month}.{0.year}",
        "{0:%d/%m/%y}",
        "{0.year}年{0.month}月{0.day}日",
        "{0:%b} {0.day} {0.year}",
        "{0:%A, %B} {0.day}, {0.year}",
        "{0:%d-%b-%y}",
        "{0.day}.{0.month}.{0:%y}",
        "{0.day}. {0.month}. {0.year}",
        "{0:%Y-%b-%d}",
        "{0:%Y/%m/%d} 周五",
        "{0:%Y-%m-%d}T00:00:00.000Z",
    ],
)
def test_dates_split_by_their_order_and_a_later_file_may_use_another_form(form):
    tree = tree_of(inferred(opened=map(form.format, DAYS), late=LATE))
    assert rules_of(tree) == ["opened up to 2024-02-27", "opened after 2024-02-27"]
    new = ["2023-06-15", "Jan 20 2025", "2024-02-27 23:59", "28.2.2024"]
    assert predictions(tree, opened=new) == ["no", "yes", "no", "yes"]


@pytest.mark.parametrize(
    ("cells", "scale", "written"),
    [
        ("8:37|16:59|0:05:09", Scale.CLOCK, "08:37|16:59|00:05:09"),
        ("12:10 AM|12:10 pm|下午3:00", Scale.CLOCK, "00:10|12:10|15:00"),
        ("26:30:00|-0:05:00|0:45:00.5", Scale.DURATION, "26:30|-0:05|0:45:00.5"),
        ("1h 30m|45 min|5 days|1小时5分", Scale.DURATION, "1:30|0:45|5 days|1:05"),
        ("59:30|1:02:10|0:09", Scale.STOPWATCH, "59:30|1:02:10|0:09"),
        ("1:23.45|0:59.9", Scale.STOPWATCH, "1:23.45|0:59.9"),
        ("2024-03-01|2024-03-01 8:30 PM", Scale.MOMENT, "2024-03-01 00:00|2024-03-01 20:30"),
        ("1969-12-31 23:59:59.25|2024-03", Scale.MOMENT, "1969-12-31 23:59:59.25|2024-03-01 00:00"),
        (
            "2024年3月1日 8时5分|2024/3/1 4:00 PM GMT+8",
            Scale.MOMENT,
            "2024-03-01 08:05|2024-03-01 08:00",
        ),
        ("Mar-24|04/2024", Scale.DAY, "2024-03-01|2024-04-01"),
        ("13/1/55|13/1/49|0001-01-01", Scale.DAY, "1955-01-13|2049-01-13|0001-01-01"),
        ("Mar 2024|2024年4月|9999-12-31", Scale.DAY, "2024-03-01|2024-04-01|9999-12-31"),
    ],
)
def test_each_scale_is_written_as_it_reads(cells, scale, written):
    table = inferred(x=cells.split("|"))
    assert (table.columns[0].scale, texts_of(table)) == (scale, written.split("|"))
    again = seconds_of(written.split("|"), scale, None)
    assert again.tolist() == table.columns[0].times(scale).tolist()


@pytest.mark.parametrize(
    "cells",
    [
        "1.2.10 1.3.11 2.0.12",
        "10-19 20-29 30-39",
        "2010-11 2012-13 2013-14",
        "3:1 16:9",
        "May June",
        "2024-03-01 yes yes no no",
    ],
)
def test_lookalikes_are_not_dates(cells):
    assert inferred(x=cells.split()).columns[0].inferred_type is ColumnType.DISCRETE


def test_a_frame_s_dtypes():
    steps = np.arange(3)
    frame = pd.DataFrame(
        {
            "day": pd.date_range("2024-03-01", periods=3),
            "zoned": pd.date_range("2024-03-01 09:00", periods=3, tz="+08:00"),
            "wait": pd.to_timedelta(steps * 30 - 1, unit="h"),
        }
    )
    table = table_from_frame(frame)
    assert texts_of(table, "day")[2] == "2024-03-03"
    assert texts_of(table, "zoned")[0] == "2024-03-01 01:00"
    assert texts_of(table, "wait") == ["-1:00", "29:00", "59:00"]
    assert "“zoned”, times are turned into UTC" in notes_of(table)


def test_day_or_month_first_is_settled_by_the_column_then_the_file_then_asked():
    doubtful = ["4/9/2012", "5/9/2012"]
    assert (
        texts_of(inferred(x=[*doubtful, "13/9/2012"], date_order=DateOrder.MDY))[0] == "2012-09-04"
    )
    assert texts_of(inferred(x=doubtful, y=["1/13/2012", "1/14/2012"]))[0] == "2012-04-09"
    assert texts_of(inferred(x=doubtful, date_order=DateOrder.DMY))[0] == "2012-09-04"
    assert texts_of(inferred(x=["1/1/2012", "2/2/2012"]))[1] == "2012-02-02"
    with pytest.raises(DateOrderError) as asked:
        inferred(x=doubtful)
    assert asked.value.readings == {
        "dmy": ["2012-09-04", "2012-09-05"],
        "mdy": ["2012-04-09", "2012-05-09"],
    }


def test_the_year_may_come_first_where_the_last_number_varies_as_days_do():
    cells = [f"{day:%y/%m/%d}" for day in DAYS]
    with pytest.raises(DateOrderError) as asked:
        inferred(x=cells)
    readings = {order: dates[0] for order, dates in asked.value.readings.items()}
    assert readings == {"dmy": "2020-01-24", "ymd": "2024-01-20"}
    tree = tree_of(inferred(opened=cells, late=LATE, date_order=DateOrder.YMD))
    assert rules_of(tree)[0] == "opened up to 2024-02-27"
    assert predictions(tree, opened=["24/03/05"]) == ["yes"]


def test_a_note_says_which_century_a_doubtful_year_is_in():
    assert "1950 to 2049, as in “3/29/45”" in notes_of(inferred(x=["3/29/85", "3/29/45"]))
    assert not inferred(x=["3/29/85", "3/29/24"]).notes


def test_a_doubtful_file_to_predict_on_takes_training_s_order_or_is_asked_about():
    american = tree_of(inferred(opened=[f"{day:%m/%d/%Y}" for day in DAYS], late=LATE))
    assert predictions(american, opened=["1/4/2024"]) == ["no"]
    assert predictions(american, opened=["1/4/2024", "13/1/2024"]) == ["yes", "no"]
    iso = tree_of(inferred(opened=DAYS, late=LATE))
    with pytest.raises(DateOrderError):
        predictions(iso, opened=["1/4/2024"])
    inferred(iso, opened=DAYS[:2], unused=["1/4/2024", "2/4/2024"]).prepare()


def test_editing_into_doubt_asks_nothing_and_says_what_it_took():
    edited = infer_again(
        inferred(x=["a", "b"]),
        inferred(x=["1/2/2024", "3/2/2024"], date_order=DateOrder.MDY).columns,
    )
    assert texts_of(edited) == ["2024-02-01", "2024-02-03"]
    assert "day first" in notes_of(edited)


@pytest.mark.parametrize("strays", [["2024-02-30"], ["pending"] * 9, ["soon", "TBD", "TBD"]])
def test_cells_that_are_no_dates_count_as_missing_with_a_note(strays):
    table = inferred(x=[*DAYS, *strays])
    column = table.columns[0]
    assert np.isnan(column.times(column.scale)).sum() == len(strays)
    assert f"“{strays[0]}”" in notes_of(table) and "from row 21" in notes_of(table)


def test_a_typo_among_a_few_dates_leaves_them_dates():
    column = inferred(x=[*DAYS[:3] * 5, "2024-02-3l"]).columns[0]
    assert column.inferred_type is ColumnType.DATE


def test_doubtful_dates_that_the_user_makes_a_date_are_refused_with_the_remedy():
    table = inferred(x=["1/2/2024", "3/2/2024", "a", "b", "c"], y="uvuvu")
    with pytest.raises(InputError, match=r"2024-02-01.*2024-01-02.*Choose the order"):
        training_set(table, Choices.inferred(table).with_types(table, ["x"], ColumnType.DATE))


def test_a_column_can_be_made_a_date_only_if_it_holds_some():
    table = inferred(x=[f"{day:%Y%m%d}" for day in DAYS], word=["a", "b"] * 10, late=LATE)
    choices = Choices.inferred(table).with_types(table, ["x"], ColumnType.DATE)
    assert rules_of(tree_of(table, choices))[0] == "x up to 2024-02-27"
    with pytest.raises(InputError, match="“word” holds no dates"):
        training_set(table, choices.with_types(table, ["word"], ColumnType.DATE))


@pytest.mark.parametrize("method", [Method.ID3, Method.COMPACT])
def test_times_of_day_are_cut_at_a_round_time(method):
    clock = ["7:19", "8:37", "9:41", "10:22", "11:14", "16:59"] * 4
    tree = tree_of(inferred(clock=clock, busy=[*"nnnyyy"] * 4), method=method)
    assert rules_of(tree) == ["clock up to 10:00", "clock after 10:00"]


def test_a_period_reads_naturally():
    tree = tree_of(inferred(opened=DAYS, late=[*"n" * 5, *"y" * 10, *"n" * 5]))
    assert "opened after 2024-02-07 and up to 2024-03-18" in rules_of(tree)


def test_a_written_threshold_cuts_where_the_threshold_does():
    draw = random.Random(0)
    for scale in (Scale.MOMENT, Scale.DURATION, Scale.STOPWATCH):
        ends = []
        for _ in range(300):
            step, start = draw.choice([0.001, 1, 60, 3600]), draw.randrange(-(10**5), 10**5)
            ends.append(
                (round(start * step, 3), round((start + draw.choice([1, 7, 999])) * step, 3))
            )
        cuts = [time_between(lower, upper) for lower, upper in ends]
        assert all(lower <= cut < upper for cut, (lower, upper) in zip(cuts, ends, strict=True))
        assert seconds_of([time_text(cut, scale) for cut in cuts], scale, None).tolist() == cuts
