"""Seeded random tables in random dialects, whole and damaged."""

import csv
import io
import random
from contextlib import suppress

import pytest

from dtree_gui.core.base.errors import DTreeError
from dtree_gui.formats.reading.how_read import ignored_notes
from tests.formats.reading.tables import joined, ods, rows_of, schema_of, xlsx
from tests.formats.reading.test_sources import ARFF

WORDS = ["red", "no lenses", "青绿", "乌黑色", "won't", 'say "hi"', "a,b", "x;y", "two\nlines"]
WORDS += ["$10-$20", "a<b and c>d", "None", "007", "3+", "=1+1", "p|q", "naïve"]


def random_rows(generator, mark="."):
    """A header, then rows. Gives the numbers of the first column too."""
    count = generator.randint(4, 25)
    numbers = [generator.randint(-9999, 9999) / 100 for _ in range(count)]
    columns = [[f"{number:.2f}".replace(".", mark) for number in numbers]]
    for _ in range(generator.randint(1, 5)):
        pool = generator.choice([generator.sample(WORDS, 3), ["1", "20", "300"]])
        pool += generator.choice([[], [""], ["?"]])
        columns.append([generator.choice(pool) for _ in range(count)])
    names = [f"{generator.choice(['size', '色泽', 'my col'])}{n}" for n in range(len(columns))]
    return [names, *map(list, zip(*columns, strict=True))], numbers


def random_file(generator):
    rows, numbers = random_rows(generator, generator.choice(".,"))
    text = io.StringIO()
    end = generator.choice(["\n", "\r\n", "\r"])
    text.write(generator.choice(["", "", "Results\r\n\r\n"]))
    csv.writer(
        text,
        delimiter=generator.choice(",;\t|"),
        lineterminator="\r\n",
        quoting=generator.choice([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    ).writerows(rows)
    encoding = generator.choice(["utf-8", "utf-8-sig", "utf-16"])
    return text.getvalue().replace("\r\n", end).encode(encoding), rows, numbers


@pytest.mark.parametrize("seed", range(150))
def test_a_random_table_reads_back_equal(seed, read):
    content, rows, numbers = random_file(random.Random(seed))
    table = read(content).table
    assert [list(table.names), *rows_of(table)] == rows
    assert table.columns[0].numbers().tolist() == numbers


def damaged(content, generator):
    data = bytearray(content)
    for _ in range(generator.randint(1, 6)):
        start = generator.randrange(len(data) + 1)
        noise = generator.choice([generator.randbytes(2), b"", b'"', b"\n", b",", b"\n\n", b" "])
        data[start : start + generator.choice([0, 1, 1, 30, len(data)])] = noise
    return bytes(data)


@pytest.mark.parametrize("seed", range(40))
def test_damaged_bytes_give_a_table_or_the_products_own_error(seed, read):
    generator = random.Random(seed)
    content, rows, _ = random_file(generator)
    schema = schema_of(read(content).table)
    for whole in (
        content,
        content,
        joined(rows, " ").encode(),
        ARFF.encode(),
        xlsx(S=rows),
        ods(rows),
    ):
        with suppress(DTreeError):
            table = read(damaged(whole, generator), schema=generator.choice([None, schema])).table
            assert len(rows_of(table)) == table.row_count > 0
            assert len(set(table.names)) == len(table.columns)
            assert all([*map(str, table.notes), *ignored_notes(table)])
