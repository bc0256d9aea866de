"""A table on its way into a project file and out again."""

import json
from dataclasses import replace

import numpy as np
import pytest

from dtree_gui.formats.project.plain_data import Damaged, from_plain, to_plain
from dtree_gui.formats.project.table_parts import (
    TableDescription,
    describe_table,
    pack_cells,
    unpack_table,
)
from dtree_gui.formats.reading import read_pasted, table_from_frame
from tests.formats.reading.tables import rows_of
from tests.formats.reading.test_sources import FRAME

AWKWARD = 'Title\nID;x;t;e;y\n1;0,460;"a\nb";;yes\n2;1.234,5;007;;YES\n3;NA;;;no\n'


def packed(table):
    cells = [b"".join(pack_cells(column)) for column in table.columns]
    return from_plain(
        TableDescription, json.loads(json.dumps(to_plain(describe_table(table)))), ""
    ), cells


@pytest.mark.parametrize("table", [read_pasted(AWKWARD).table, table_from_frame(FRAME)])
def test_packing_loses_nothing(table):
    description, cells = packed(table)
    again = unpack_table(description, cells.__getitem__)
    assert describe_table(again) == description
    assert rows_of(again) == rows_of(table)
    for column, original in zip(again.columns, table.columns, strict=True):
        np.testing.assert_array_equal(column.numbers(), original.numbers())
        assert column.categories().values == original.categories().values


@pytest.mark.parametrize(
    "text", ["{line:999999999}", "{line.__class__}", "{other}", "{", "{text:,}"]
)
def test_a_note_that_could_not_be_shown_is_damage(text):
    description, cells = packed(read_pasted(AWKWARD).table)
    description = replace(description, notes=(replace(description.notes[0], text=text),))
    with pytest.raises((Damaged, ValueError)):
        unpack_table(description, cells.__getitem__)


@pytest.mark.parametrize("cells", [b"", b"a\0", b"a\0b\0c", b"a\0\xff\0c\0", b"a\0b\x1fb\0c\0"])
def test_damaged_cells_are_refused(cells):
    description, _ = packed(read_pasted(AWKWARD).table)
    with pytest.raises((Damaged, ValueError)):
        unpack_table(description, lambda index: cells)
