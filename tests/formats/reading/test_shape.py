"""Tables that are not a plain rectangle under one line of names."""

import pickle

import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.table import ColumnType
from dtree_gui.formats.reading import NO_HEADER, OpenQuestion
from dtree_gui.formats.reading.mismatches import find_mismatches
from tests.formats.reading.tables import joined, notes_of, rows_of, schema_of, xlsx

NAMES = ["region", "amount", "won"]
ROWS = [["NS"[n % 2], str(7 * n + n * n), "yes" if n % 3 else "no"] for n in range(12)]


def whole(table):
    return [list(table.names), *rows_of(table)]


@pytest.mark.parametrize("delimiter", ",;\t ")
@pytest.mark.parametrize(
    "kept", [[3, 2] * 6, [2] * 11 + [3], [2] + [3] * 11, [3] * 9 + [2] * 3, [3, 1, 2] * 4], ids=str
)
def test_rows_that_omit_their_last_cells_are_read_with_a_note(kept, delimiter, read):
    rows = [row[:count] for row, count in zip(ROWS, kept, strict=True)]
    table = read(joined([NAMES, *rows], delimiter)).table
    assert whole(table) == [NAMES, *([*row, "", ""][:3] for row in rows)]
    assert "last cells, read as empty" in notes_of(table)


def test_unlabelled_rows_after_a_gap_stay(read):
    assert read(joined([NAMES, *ROWS, [], ["N", "5"], ["S", "9"]])).table.row_count == 14


@pytest.mark.parametrize("row", [["N", "yes"], ["12", "no"], ["yes"], ["N;5;yes"]])
def test_a_row_that_lost_an_earlier_cell_is_refused(row, read):
    with pytest.raises(InputError, match=r"^Line 8 has the wrong number"):
        read(joined([NAMES, *ROWS[:6], row, *ROWS[6:]]))


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("word", ["END", "EOF", "完"])
def test_a_last_line_of_one_word_is_left_out_with_a_note(word, order, read):
    rows = [[*row[:2][::order], row[2]] for row in [NAMES, *ROWS]]
    table = read(joined([*rows, [word]])).table
    assert whole(table) == rows
    assert f"“{word}”" in notes_of(table)


@pytest.mark.parametrize(
    "second",
    [[[*row, "late"] for row in ROWS], [["k", "v"], *([[f"k{n}", "1.5"] for n in range(12)])]],
)
@pytest.mark.parametrize("save", [joined, lambda rows: xlsx(Data=rows)], ids=["csv", "xlsx"])
def test_most_of_a_file_is_never_what_is_left_out(second, save, read):
    content = save([NAMES, *ROWS[:5], [], *second])
    try:
        assert read(content).table.row_count >= 12
    except InputError as error:
        assert "line 8" in str(error).lower()
        assert read(content, header_line=1).table.row_count == 5


@pytest.mark.parametrize(
    "titles",
    [
        [["Sales report", "March 2025", "Draft"]],
        [["Report", "Sales", "Draft"]],
        [["销售报表", "2025年3月1日", "单位：元"]],
        [["Company", "Acme", "Confidential"]],
        [["Sales", "2025", "v2"], ["Made by:", "Ann", "Draft"]],
    ],
)
def test_a_title_as_wide_as_the_table_is_not_the_header(titles, read):
    table = read(joined([*titles, NAMES, *ROWS])).table
    assert whole(table) == [NAMES, *ROWS]
    assert "above the table" in notes_of(table)


def test_a_wide_title_over_text_alone(read):
    rows = [[row[0], row[2]] for row in [NAMES, *ROWS]]
    assert whole(read(joined([["Sales report", "March 2025"], *rows])).table) == rows


def test_a_first_row_with_a_word_among_numbers_is_still_a_row(read):
    rows = [["S", "unknown", "no"], *ROWS]
    assert whole(read(joined([NAMES, *rows])).table) == [NAMES, *rows]
    assert rows_of(read(joined(rows)).table) == rows


def test_a_header_of_two_rows_saved_as_text(read):
    table = read(joined([["sale", "", "won"], ["region", "amount", ""], *ROWS])).table
    assert whole(table) == [NAMES, *ROWS]


@pytest.mark.parametrize(
    "header",
    [
        "play\tid\tsize\nd\ts\tc\nclass\tmeta\t\n",
        "play\tid\tsize\ndiscrete\tdiscrete\tcontinuous\nclass\tignore\n",
        "play\tid\tsize\nno yes\tstring\tcontinuous\nclass\t\tunit=cm\n",
        "cD#play\tmS#id\tC#size\n",
    ],
)
def test_oranges_header_names_the_label_and_the_types(header, read):
    rows = [[row[2], row[0], str(n % 2)] for n, row in enumerate(ROWS)]
    table = read(header + joined(rows, "\t"), "play.tab").table
    assert whole(table) == [["play", "id", "size"], *rows]
    assert Choices.inferred(table).label == "play"
    types = [column.inferred_type for column in table.columns[1:]]
    assert types == [ColumnType.IGNORED, ColumnType.CONTINUOUS]


def test_oranges_line_of_roles_may_be_blank(read):
    assert whole(read(joined([NAMES, "dcd", ["", "", ""], *ROWS], "\t")).table) == [NAMES, *ROWS]


def test_letters_that_are_values_are_not_oranges_types(read):
    assert read("p,q\nc,d\nc,\nd,c\nc,d\nd,d\n").table.row_count == 5


@pytest.fixture
def schema(read):
    return schema_of(read(joined([NAMES, *ROWS])).table)


@pytest.mark.parametrize(
    "rows",
    [
        [["N", "30"], ["", ""], ["S", "70"]],
        [["", ""], ["N", "30"], ["", ""], ["", ""], ["S", "70"]],
        [["N", ""], ["", ""], ["", "70"], ["S", ""]],
    ],
)
@pytest.mark.parametrize("save", [joined, lambda rows: xlsx(Data=rows)], ids=["csv", "xlsx"])
def test_rows_to_predict_line_up_with_the_file(rows, save, schema, read):
    assert rows_of(read(save([NAMES[:2], *rows, ["", ""]]), schema=schema).table) == rows


@pytest.mark.parametrize("units", [["", "USD"], ["-", "(thousands)"], ["", "万元"]])
def test_a_line_of_units_is_not_predicted(units, schema, read):
    table = read(joined([NAMES[:2], units, ["N", "30"]]), schema=schema).table
    assert rows_of(table) == [["N", "30"]]
    assert "Line 2 is skipped" in notes_of(table)


def test_every_row_to_predict_may_omit_the_label(schema, read):
    table = read(joined([NAMES, ["N", "30"], ["S", "7"]]), schema=schema).table
    assert rows_of(table) == [["N", "30", ""], ["S", "7", ""]]


@pytest.mark.parametrize("spelling", [{"yes": "yes.", "no": "no."}, {"yes": "1", "no": "0"}])
def test_a_label_spelt_anew_is_found_without_a_header(spelling, schema, read):
    table = read(joined([*row[:2], spelling[row[2]]] for row in ROWS), schema=schema).table
    assert list(table.names) == NAMES


def test_names_that_recur_as_values_are_asked_about(read):
    rows = [["Male", "Smoker", "ill"], ["Female", "Never", "well"], ["Male", "Never", "well"]] * 4
    text = joined([["Male", "Smoker", "Outcome"], *rows])
    with pytest.raises(OpenQuestion) as asked:
        read(text)
    assert {answer.value for answer in asked.value.answers} == {1, NO_HEADER}
    assert rows_of(read(text, header_line=1).table) == rows


@pytest.mark.parametrize(
    "lines",
    [
        ["city", "New York", "Paris", "San Jose", "New York", "Rome"],
        ["full name", "Ann Lee", "Bo Chen", "Cy Young", "Di Ross"],
        ["price", "1,5", "2,25", "3,5", "10,75"],
    ],
)
def test_one_column_that_could_be_several_is_read_whole_or_asked_about(lines, read):
    text = "\n".join(lines)
    try:
        reading = read(text)
    except OpenQuestion as question:
        reading = read(text, **{question.option: question.answers[0].value})
    assert whole(reading.table) == [[line] for line in lines]


@pytest.mark.parametrize(
    "changes",
    [
        {(1, 0): '"', (6, 0): '"'},
        {(1, 2): '"', (2, 2): '"', (3, 2): '"'},
        {(1, 0): '"', (6, 2): '"'},
        {(4, 0): '"', (4, 1): '"'},
        {(1, 0): '"Big', (6, 0): '12"'},
    ],
    ids=str,
)
@pytest.mark.parametrize("delimiter", ",\t")
def test_two_lone_quotes_do_not_swallow_what_lies_between(changes, delimiter, read):
    rows = [[changes.get((r, c), cell) for c, cell in enumerate(row)] for r, row in enumerate(ROWS)]
    assert whole(read(joined([NAMES, *rows], delimiter)).table) == [NAMES, *rows]


@pytest.mark.parametrize("cell", [",", "a,b,c\nd", "Yes, yes, yes\nno, no, no\nwell", ",\n,"])
def test_a_quoted_cell_that_resembles_rows_is_one_cell(cell, read):
    table = read(joined([NAMES, *ROWS, [f'"{cell}"', "5", "no"], *ROWS])).table
    assert (table.row_count, rows_of(table)[12]) == (25, [cell, "5", "no"])


def test_a_line_of_dashes_for_units_is_no_row(read):
    assert whole(read(joined([NAMES, ["-", "-", ""], *ROWS])).table) == [NAMES, *ROWS]


@pytest.mark.parametrize(
    "second",
    [["Where?", "How much?", "Won?"], ["string", "int", "flag"], ["地区", "金额", "成交"]],
)
def test_questions_types_and_translations_under_the_names_are_skipped(second, read):
    assert whole(read(joined([NAMES, second, *ROWS])).table) == [NAMES, *ROWS]


def test_a_second_table_just_as_wide_is_left_out_but_the_same_table_goes_on(read):
    other = [["shop", "rent", "open"], *ROWS[:5]]
    assert whole(read(joined([NAMES, *ROWS, [], *other])).table) == [NAMES, *ROWS]
    assert read(joined([NAMES, *ROWS, [], NAMES, *ROWS])).table.row_count == 24


COLOURS = [
    [["red", "blue"][n % 2], ["big", "small"][n // 2 % 2], "yn"[n % 3 > 0]] for n in range(12)
]


@pytest.mark.parametrize(
    "above",
    [
        [["Survey", "results", "draft"], ["colour", "size", "ok"]],
        [["colour", "size", "ok"], ["Which colour?", "How big?", "Did it do?"]],
    ],
)
def test_over_text_alone_a_line_of_words_that_never_recur_is_no_row(above, read):
    assert whole(read(joined([*above, *COLOURS])).table) == [["colour", "size", "ok"], *COLOURS]


def test_a_first_row_to_predict_may_hold_only_new_words(read):
    names, new = ["colour", "size", "ok"], ["light green", "very big", "not known"]
    schema = schema_of(read(joined([names, *COLOURS])).table)
    assert rows_of(read(joined([names, new, *COLOURS]), schema=schema).table)[0] == new


def test_a_last_line_that_counts_the_rows_is_left_out(read):
    assert rows_of(read(joined([NAMES, *ROWS, ["12"]])).table) == ROWS


@pytest.mark.parametrize(
    ("last", "kept"),
    [("Average,80.67,", 0), ("合计,968,\n平均分,80.7,\nMax,198,", 0), ("Max,12,yes", 1)],
)
def test_closing_rows_that_sum_the_others_up_are_left_out(last, kept, read):
    assert read(joined([NAMES, *ROWS, [last]])).table.row_count == len(ROWS) + kept


def test_a_quoted_cell_that_takes_in_one_whole_row_is_named(read):
    def notes(first, second):
        return notes_of(read(joined([NAMES, *ROWS[:2], [first], [second], *ROWS[2:]])).table)

    assert "quoted cell on line 4" in notes('"N,5,no', 'S",6,no')
    assert not notes('"North', 'east",6,no')


def test_a_remark_beside_the_table_is_neither_the_label_nor_a_feature(read):
    table = read(xlsx(Data=[NAMES, [*ROWS[0], None, "check this"], *ROWS[1:]])).table
    assert Choices.inferred(table).label == "won"
    assert table.columns[-1].inferred_type is ColumnType.IGNORED


@pytest.mark.parametrize(
    ("kind", "content"),
    [
        ("YAML", "- a: 1\n  ok: y\n- a: 2\n  ok: n\n"),
        ("INI", "[main]\r\na = 1\r\nb = 2\r\n"),
        ("LIBSVM", "1 1:0.5 2:3\n0 1:0.2 2:4\n"),
        ("Python", "import os\n\ndef f(a, b):\n    return a\n"),
        ("LaTeX", "\\begin{tabular}{ll}\na & b\n"),
        ("pickle", pickle.dumps([{"a": 1}])),
    ],
)
def test_what_is_no_table_is_refused_by_name(kind, content, read):
    with pytest.raises(InputError, match=kind):
        read(content)


def test_dates_are_known_by_their_cells_without_a_header_or_under_another_name(read):
    days = [[f"2024-03-{n + 10}", *row[1:]] for n, row in enumerate(ROWS)]
    schema = schema_of(read(joined([["opened", "amount", "won"], *days])).table)
    assert read("7,2024-03-12,40\n8,2024-03-14,8\n", schema=schema).table.names[1] == "opened"
    renamed = read("since,amount,note\n2024-03-12,40,a\n", schema=schema)
    assert [found.match for found in find_mismatches(renamed, schema, ["opened"])] == ["since"]


def test_one_and_zero_are_offered_as_yes_and_no(schema, read):
    coded = read("region,amount,won\nN,7,1\nS,9,0\n", schema=schema)
    found = find_mismatches(coded, schema, ["won"])
    assert {each.value: each.match for each in found} == {"1": "yes", "0": "no"}
