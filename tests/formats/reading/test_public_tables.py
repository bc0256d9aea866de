"""Files from the wild, and the benchmark tables, with no option set."""

import json

import numpy as np
import pandas as pd
import pytest

from dtree_gui.core.table.table import ColumnType
from dtree_gui.formats.reading import NO_HEADER, ReadOptions, read_table
from tests.formats.reading.tables import notes_of, rows_of
from tests.shared_data import shared

WILD = json.loads(shared("wild/expected.json").read_text(encoding="utf-8"))


@pytest.mark.parametrize("name", WILD)
def test_a_wild_file_reads_as_expected(name):
    expected, reading = WILD[name], read_table(shared(f"wild/{name}"))
    table, rows = reading.table, rows_of(reading.table)
    assert (table.row_count, len(table.columns)) == (expected["rows"], expected["columns"])
    assert (rows[0], rows[-1]) == (expected["first_row"], expected["last_row"])
    if expected["header"] is None:
        assert reading.used.header_line == NO_HEADER
    else:
        assert list(table.names[: len(expected["header"])]) == expected["header"]
    numeric = [place for place, column in enumerate(table.columns, 1) if column.holds_numbers]
    assert numeric == expected["numeric_columns_from_1"]
    assert sum(column.facts.missing for column in table.columns) == expected["missing_cells"]


def test_the_second_table_of_a_file_is_said_to_be_left_out():
    notes = notes_of(read_table(shared("wild/title_line_two_tables.txt")).table)
    assert "ends at line 19" in notes
    assert "left out" in notes


def test_another_sheet_can_be_chosen():
    reading = read_table(shared("wild/cyrillic.xlsx"), ReadOptions(sheet="real"))
    assert reading.used.sheet == "real"
    assert reading.sheets == ("Лист1", "real", "smth", "old old values ", "Лист5")


IGNORED = {
    "titanic-raw": ["PassengerId", "Name", "Ticket", "Cabin"],
    "credit-a": ["A14"],  # 170 codes such as 00202
    "hypothyroid": ["TBG measured", "TBG"],
    "ionosphere": ["a02"],
    "mushroom": ["veil-type"],
    "segment": ["region-pixel-count"],
}


@pytest.mark.parametrize("path", sorted(shared("benchmark").glob("*.csv")), ids=lambda p: p.stem)
def test_a_benchmark_table_keeps_every_cell(path):
    table = read_table(path).table
    typed = pd.read_csv(path, dtype=str, na_filter=False)
    assert table.names == tuple(typed.columns)
    assert table.notes == ()
    for column in table.columns:
        cells = typed[column.name].str.strip()
        assert column.texts() == cells.tolist()
        assert np.array_equal(column.missing, cells == "")
        if column.holds_numbers:
            np.testing.assert_array_equal(column.numbers(), [float(c or "nan") for c in cells])
    ignored = [c.name for c in table.columns if c.inferred_type is ColumnType.IGNORED]
    assert ignored == IGNORED.get(path.stem, [])


def test_credit_a_keeps_its_plus_and_minus_classes():
    assert read_table(shared("benchmark/credit-a.csv")).table.columns[-1].categories().values == (
        "+",
        "-",
    )
