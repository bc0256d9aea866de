"""Whatever the csv module writes is cut into the same cells, wherever a stretch ends."""

import csv
import io
import random
from itertools import accumulate

import pytest

from dtree_gui.formats.reading.delimited import delimited_records
from dtree_gui.formats.reading.quoting import Dialect
from dtree_gui.formats.reading.records import RecordGrid

DIALECTS = [
    Dialect(","),
    Dialect("\t", "'"),
    Dialect("，"),
    Dialect(";", escape="\\"),
    Dialect(" "),
]


def cut(stretches, dialect):
    grid = RecordGrid(delimited_records([text.encode() for text in stretches], dialect, 1))
    return [grid.cells(record) for record in range(len(grid.lines))], grid.lines.tolist()


@pytest.mark.parametrize("dialect", DIALECTS, ids=lambda dialect: dialect.delimiter)
@pytest.mark.parametrize("seed", range(10))
def test_written_cells_come_back(seed, dialect):
    chance = random.Random(seed)
    signs = [dialect.delimiter, dialect.quote, dialect.quote, "\n", "a", "青", "\\"]
    rows = [
        ["".join(chance.choices(signs, k=chance.randint(0, 4))) for _ in range(5)] for _ in range(9)
    ]
    file = io.StringIO()
    csv.writer(
        file,
        delimiter=dialect.delimiter,
        quotechar=dialect.quote,
        escapechar=dialect.escape,
        doublequote=not dialect.escape,
        lineterminator="\n",
        quoting=csv.QUOTE_ALL if seed % 2 or dialect.delimiter == " " else csv.QUOTE_MINIMAL,
    ).writerows(rows)
    lines = list(accumulate([1, *(1 + "".join(row).count("\n") for row in rows[:-1])]))
    expected = [[cell.strip() for cell in row] for row in rows], lines
    assert cut([file.getvalue()], dialect) == expected
    assert cut(file.getvalue().splitlines(keepends=True), dialect) == expected


@pytest.mark.parametrize(
    ("text", "delimiter", "cells"),
    [
        ('  "a b" \t ""  c  \n', " ", ["a b", "", "c"]),
        (' "a,b"\t, "c" ,d"e\n', ",", ["a,b", "c", 'd"e']),
        ('"a"b,"c\n', ",", ['"a"b', '"c']),
    ],
)
def test_padding_and_stray_quotes(text, delimiter, cells):
    assert cut([text], Dialect(delimiter)) == ([cells], [1])


def test_long_padding_round_a_quoted_cell():
    pad = " " * 1000
    assert cut([f'{pad}"a,b"{pad},{pad}x"c",d\n'], Dialect(",")) == ([["a,b", 'x"c"', "d"]], [1])


@pytest.mark.parametrize("longest", [1, 8, 9, 40, 60])
def test_cells_that_differ_in_any_byte_get_their_own_codes(longest):
    chance = random.Random(longest)
    cells = ["a" * chance.randrange(longest) + chance.choice(["", "b", "青"]) for _ in range(300)]
    (records,) = delimited_records(["".join(f"1,{c}\n" for c in cells).encode()], Dialect(","), 1)
    codes, texts = records.block.factorized(1)
    assert (texts, [texts[code] for code in codes]) == (list(dict.fromkeys(cells)), cells)
