"""Text and frames give the float nearest to what was typed."""

import math
import random

import pandas as pd
import pytest

from dtree_gui.formats.project.table_parts import unpack_table
from dtree_gui.formats.reading import table_from_frame
from tests.formats.project.test_table_parts import packed
from tests.formats.reading.tables import joined

_random = random.Random(0)
NUMBERS = [_random.uniform(-1, 1) * 10.0 ** _random.randint(-30, 15) for _ in range(500)]
NUMBERS += [1.0, math.nextafter(1, 2), 0.1 + 0.2, 1e-7, 5e-324, 1e23]
TEXTS = [*map(repr, NUMBERS), *(f"{number:.25f}" for number in NUMBERS), "1234567890123456789"]
ROWS = [["x", "y"], *([text, "a"] for text in TEXTS)]
FLOATS = [["x", "y"], *([float(text), "a"] for text in TEXTS)]

SOURCES = {
    "csv": lambda read: read(joined(ROWS)).table,
    "decimal commas": lambda read: read(joined(ROWS, ";").replace(".", ",")).table,
    "frame": lambda read: table_from_frame(pd.DataFrame(FLOATS[1:])),
    "frame of text": lambda read: table_from_frame(pd.DataFrame(ROWS[1:])),
}


@pytest.mark.parametrize("source", SOURCES)
def test_numbers_are_rounded_correctly_and_saved_exactly(source, read):
    table = SOURCES[source](read)
    description, cells = packed(table)
    for copy in (table, unpack_table(description, cells.__getitem__)):
        assert copy.columns[0].numbers().tolist() == list(map(float, TEXTS))


@pytest.mark.parametrize("first", [1234567890123456789, -1234567890123456789])
def test_whole_numbers_too_long_for_a_float_stay_apart(first, read):
    ids = [first, first + 1, first + 2]
    from_file = read("x,y\n" + "".join(f"{number},a\n" for number in ids)).table
    for table in (from_file, table_from_frame(pd.DataFrame({"x": ids, "y": "a"}))):
        assert table.columns[0].categories().values == tuple(map(str, ids))
