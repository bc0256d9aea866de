"""Missing marks, spellings, numbers and types."""

import math

import numpy as np
import pytest

from dtree_gui.core.table.cells import CellRules, typed_number
from dtree_gui.core.table.column_facts import not_numbers_note
from dtree_gui.core.table.inference import with_case_reversed
from dtree_gui.formats.reading import read_pasted
from dtree_gui.formats.reading.how_read import ignored_notes
from tests.core.table.tables import column_of, table_of
from tests.formats.reading.tables import notes_of, types_of

TWELVE = [str(3 * n + 2) for n in range(12)]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *[("1.5", 1.5), ("-.5e1", -5), ("+3", 3), ("5.", 5), (" 7 ", 7), ("1,5", 1.5)],
        *[("1,234", 1234), ("1,234,567.5", 1234567.5), ("1.234,5", 1234.5), ("0,123", 0.123)],
        *[("1 234", 1234), ("1\u202f234,5", 1234.5), ("1'234", 1234), ("12,34,567", 1234567)],
        *[("12.3%", 0.123), ("$1,200", 1200), ("-$3", -3), ("$-3", -3), ("3,50 €", 3.5)],
        *[("１２．５", 12.5), ("−4", -4), ("($1,200.50)", -1200.5), ("￥8", 8), ("007", 7)],
        *[(text, None) for text in ("", "-", "inf", "-Infinity", "nan", "1e999", "1_000", "0x1f")],
        *[(text, None) for text in ("3+", "1-2", "$10-$20", "1,2,3", "1.2.3", "(1)", "1 2", "$")],
    ],
)
def test_one_typed_number(text, number):
    assert typed_number(text) == number


def test_the_rules_settle_a_typed_number_that_is_in_doubt():
    commas = CellRules(decimal_mark=",")
    assert [typed_number(t, commas) for t in ("1,234", "1.234", "2.5")] == [1.234, 1234, 2.5]


@pytest.mark.parametrize("stray", [[], ["?"], ["oops"]])
@pytest.mark.parametrize("mark", ".,")
def test_numbers_are_rounded_correctly(mark, stray):
    numbers = np.random.default_rng(0).normal(size=500) * 10.0 ** np.arange(-250, 250)
    numbers = [*numbers.tolist(), 0.1, math.nextafter(0.1, 1), 0.3815, 1e-7, 5e-324]
    column = column_of([repr(number).replace(".", mark) for number in numbers] + stray)
    assert column.numbers()[: len(numbers)].tolist() == numbers


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        ("0 1 2 3+", None),
        ("- 1+ 2+", None),
        ("+ -", None),
        ("007 07 7", None),
        ("02134 10001 94105 60601 30301 73301 98101 33101 80201 02101 19019 85001", None),
        ("None Some Full NA", None),
        ("AA Aa aa", None),
        ("a A b", None),
        ("mW MW kW", None),
        ("$5 €5 $6", None),
        ("1 2 inf", None),
        ("110101199003071234 110101199003071235 5", None),
        ("1 1.0 1.0 2", "1.0 2"),
        ("yes Yes Yes YES no", "Yes no"),
        ("true TRUE True false", "true false"),
        ("café cafe\u0301 tea", "café tea"),
        ("Ａ1 A1 A1 B2", "A1 B2"),
        ("red - ? blue ？", "red blue"),
        ("0 1 NA n/a NaN NULL #DIV/0! -", "0 1"),
    ],
)
def test_discrete_values(cells, values):
    table = table_of(cells.split())
    assert types_of(table)[0] == "d"
    assert table.columns[0].categories().values == tuple((values or cells).split())
    assert table.columns[0].texts() == cells.split()


def test_a_column_of_numbers_keeps_its_spelling_when_made_discrete():
    found = column_of(["0.460", "1e3", "0.46", "0.460", "5"]).categories()
    assert found.values == ("0.460", "1e3", "5")
    assert found.codes.tolist() == [0, 1, 0, 0, 2]
    assert found.other_spellings == {"0.46": "0.460"}


def test_na_is_missing_in_text_only_where_the_numbers_use_it():
    cells = ["red", "NA", "blue", "red"]
    assert not column_of(cells, beside=["1", "2", "3", "?"]).missing.any()
    table = table_of(cells, beside=["1", "2", "3", "NA"])
    assert table.columns[0].missing.tolist() == [False, True, False, False]
    assert "“NA” is read as missing" in notes_of(table)


def test_missing_marks_can_be_set():
    column = column_of(["5", "-999", "-999.0", "7", "9"], missing_marks=("-999",))
    np.testing.assert_array_equal(column.numbers(), [5, np.nan, np.nan, 7, 9])
    assert column_of(["a", "-", "?", ""], missing_marks=()).missing.tolist() == [0, 0, 0, 1]


@pytest.mark.parametrize(
    ("cells", "done", "reversed_values"),
    [("yes Yes no", "one value", ("yes", "Yes", "no")), ("AA Aa aa", "kept apart", ("AA",))],
)
def test_case_merging_is_noted_and_can_be_reversed(cells, done, reversed_values):
    table = table_of(cells.split())
    other = with_case_reversed(table, "x")
    assert done in notes_of(table)
    assert done not in notes_of(other)
    assert other.columns[0].categories().values == reversed_values
    assert other.columns[0].facts.distinct == len(reversed_values)
    assert with_case_reversed(other, "x").notes == table.notes


@pytest.mark.parametrize(
    ("cells", "name", "kind"),
    [
        ([*TWELVE, "oops"], "x", "c"),
        ([*TWELVE * 4, "oops", "inf"], "x", "c"),
        ([*TWELVE * 3, "oops", "inf"], "x", "d"),
        ([*TWELVE[:10] * 3, "oops"], "x", "d"),
        (["1", "2", "1", "2"], "x", "d"),
        (["5%", "10%", "15%"], "x", "c"),
        ([str(year) for year in range(2001, 2020)], "year", "c"),
        (["0", "1", "2", "3"], "x", "i"),
        (["001", "002", "003"], "x", "i"),
        (["17", "4", "9"], "编号", "i"),
        (["17", "4", "9"], "customer_id", "i"),
        (["17", "4", "9"], "paid", "c"),
        (["17", "4", "4", "9"], "ID", "c"),
        (["", "?", ""], "x", "i"),
        (["a", "a", "a"], "x", "i"),
        ([f"name {n}" for n in range(11)], "x", "i"),
        ([f"name {n}" for n in range(10)], "x", "d"),
        ([f"name {n}" for n in range(11)] * 2, "x", "d"),
    ],
)
def test_types(cells, name, kind):
    table = table_of(cells, name)
    assert types_of(table)[0] == kind
    assert any("is ignored: " in note for note in ignored_notes(table, "label")) == (kind == "i")


def test_the_only_feature_is_never_ignored():
    assert types_of(read_pasted("x,y\n1,a\n2,b\n3,a\n").table) == "cd"


def test_stray_text_among_numbers_is_named():
    table = table_of([*TWELVE, "12o"])
    assert "“12o” in row 13 is not a number" in notes_of(table)
    assert np.isnan(table.columns[0].numbers()[-1])
    assert table.columns[0].categories().values[-1] == "12o"


def test_facts_of_text():
    facts = column_of(["1", "3+", "3+", "?", "many"]).facts
    assert (facts.distinct, facts.missing, facts.numeric) == (3, 1, False)
    assert (facts.bars, facts.bar_labels) == ((2, 1, 1), ("3+", "1", "many"))
    assert "3 cells are not numbers and count as missing: “3+”, “many” (rows 2, 3, 5)" in str(
        not_numbers_note("x", facts)
    )


def test_facts_of_numbers():
    facts = column_of([*map(str, range(24, 0, -1)), ""]).facts
    assert (facts.distinct, facts.missing, facts.numeric, facts.not_numbers) == (24, 1, True, 0)
    assert facts.bars == (2,) * 12


@pytest.mark.parametrize(
    ("name", "is_ignored"),
    [
        *((name, True) for name in ("customer_code", "Student No", "userid", "PLZ", "考号", "SKU")),
        *((name, False) for name in ("paid", "Reynolds number", "lines_of_code", "信号")),
    ],
)
def test_many_whole_numbers_under_the_name_of_a_code(name, is_ignored):
    column = column_of([str(10_000 + n * n) for n in range(40)], name=name)
    assert bool(column.ignored_because) == is_ignored


def test_ticks_in_either_case_are_one_value_beside_blank():
    assert column_of(["x", "", "X", "x", ""]).categories().values == ("x", "(blank)")


def test_a_unit_that_is_one_sign():
    assert column_of(["89.5㎡", "120㎡", "64㎡"]).numbers().tolist() == [89.5, 120, 64]
