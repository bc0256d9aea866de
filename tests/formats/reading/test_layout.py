"""Headers, names, and the lines that are not rows."""

import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.formats.reading import (
    NO_HEADER,
    ReadOptions,
    decoding,
    preview,
    read_pasted,
    records,
)
from tests.formats.reading.tables import notes_of, rows_of, types_of, xlsx

BODY = "1.5,red,yes\n2.5,blue,no\n3.5,red,no\n4.5,blue,yes\n"
TABLE = "size,colour,buy\n" + BODY


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("a,b\nx,y\n", ("a", "b")),
        ("a,b,c\na,b,x\nb,a,y\na,a,x\n", ("a", "b", "c")),
        ("x,y\n1,a\n", ("x", "y")),
        ("A,B,C\nA,x,p\nB,y,q\nA,x,q\nB,y,p\n", ("A", "B", "C")),
        ("land,2019,2020,kind\nFR,1.5,2.5,a\nDE,3.5,4.5,b\n", ("land", "2019", "2020", "kind")),
        ("0,1,2\n0.5,0.7,0.1\n0.2,0.9,0.3\n", ("0", "1", "2")),
        ("0,1,2\n1,1,2\n2,0,1\n", ("Column 1", "Column 2", "Column 3")),
        ("5.1,3.5,rare\n4.9,3.0,a\n4.7,3.2,a\n", ("Column 1", "Column 2", "Column 3")),
        ("?,red,yes\n" + BODY, ("Column 1", "Column 2", "Column 3")),
        ("NA,red,yes\n" + BODY, ("Column 1", "Column 2", "Column 3")),
        ("x,x,x (2)\n" + BODY, ("x", "x (3)", "x (2)")),
        ("size,,buy\n" + BODY, ("size", "Column 2", "buy")),
        ("size,colour,\n" + BODY, ("size", "colour", "Column 3")),
        ('"size\n(cm)", cafe\u0301 ,buy\n' + BODY, ("size (cm)", "café", "buy")),
        ("size,colour\n" + BODY, ("size", "colour", "Column 3")),
        ("x,y\nann,1,a\nbob,2,b\ncy,2,a\n", ("Column 1", "x", "y")),
        ("Made by,me\nOn,Monday\n\n" + TABLE, ("size", "colour", "buy")),
        ("Sales, north, 2020\n\n" + TABLE, ("size", "colour", "buy")),
        ("Date:,today,\n" + TABLE, ("size", "colour", "buy")),
        ("a<b and c>d,{y} & z\n<b>,$10-$20\n&amp;,{0}\n", ("a<b and c>d", "{y} & z")),
        ("a<b and c>d\t{y} & z\n" + "<b>\t$10-$20\n&amp;\t{0}\n" * 3, ("a<b and c>d", "{y} & z")),
        ("Title,\nx,y\n1,a\n2,b\n3,a\n", ("x", "y")),
    ],
)
def test_names(text, names, read):
    assert read(text).table.names == names


@pytest.mark.parametrize(
    ("text", "line"),
    [
        (TABLE + "5.5,no\n" + BODY, 6),
        (TABLE + "5.5,dark,red,no\n" + BODY, 6),
        (TABLE + "red,no", 6),
        ("rgb,n,y\n#f00,1,p\n#0f0,2,q\n#00f,3,4,q\n", 4),
        ("size,colour,buy\n5.5,no\n" + BODY, 2),
        ("size,colour,buy\n5.5,dark,red,no\n" + BODY, 2),
        ("5.5,no\n" + BODY, 1),
        ("5.5,dark,red,no\n" + BODY, 1),
        (TABLE + "\n5.5,no\n" + BODY, 7),
        ((TABLE + "5.5,no\n").replace("\n", "\n\n"), 11),
        ('size,colour,buy\n0.5,"dark\nred",no\n5.5,no\n' + BODY, 4),
        ("size,colour,buy\n" + BODY.replace("\n", ",\n") + "5.5,dark,red,no\n", 6),
        ("size,colour,buy,more\n" + BODY, 1),
    ],
)
def test_a_row_of_another_width_is_refused_by_its_line(text, line, read):
    with pytest.raises(InputError, match=f"^Line {line} has the wrong number of cells"):
        read(text)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        ("Shop\n" + TABLE, "Line 1, above the table, is skipped: “Shop”."),
        (TABLE.replace("no\n", "no\n,,\n", 1), "Line 4 is blank"),
        (TABLE + "\na,b\n1,2\n", "The table ends at line 5. The rest, from line 7"),
        (TABLE + "\n" + "1,2,3,4,5\n" * 4, "The table ends at line 5."),
        (TABLE + "End of report\n", "The table ends at line 5."),
        (TABLE + "Source: me,,\nMay 2020,,\n", "The table ends at line 5."),
        (TABLE.replace("3.5", "size,colour,buy\n3.5"), "Line 4 repeats the header"),
    ],
)
def test_what_is_left_out_gets_a_note(text, note, read):
    table = read(text).table
    assert rows_of(table) == [line.split(",") for line in BODY.split()]
    assert note in notes_of(table)


def test_a_line_of_units_is_skipped_with_a_note(read):
    table = read("h,w,y\ncm,kg,\n170,60,a\n180,80,b\n175,70,a\n").table
    assert types_of(table) == "ccd"
    assert "Line 2" in notes_of(table)


def test_rows_after_a_gap_stay_even_without_labels(read):
    assert read(TABLE + "\n5.5,red,\n6.5,blue,\n").table.row_count == 6


def test_a_second_table_in_a_sheet_is_left_out(read):
    first = [line.split(",") for line in TABLE.split()]
    table = read(xlsx(Data=[*first, [], ["k", "mean"], [1, 2.5], [2, 3.5]])).table
    assert table.row_count == 4
    assert "from line 7" in notes_of(table)


def test_lines_of_a_sheet_are_its_row_numbers(read):
    assert read(xlsx(Data=[[], [], [None, "x", "y"], [None, 1, "a"]])).used.header_line == 3


@pytest.mark.parametrize(
    "cell", ['5" nail', '"Big" Joe', '"unclosed', "won't", "'90s", "C:\\dir\\", "#1", "=1+1"]
)
def test_stray_quotes_and_signs_stay_as_typed(cell, read):
    table = read(f'{TABLE}5.5,"a, b",{cell}\n{BODY}').table
    assert rows_of(table)[4] == ["5.5", "a, b", cell]
    assert table.row_count == 9


def test_quoted_line_breaks_survive_the_edges_of_stretches(read, monkeypatch):
    monkeypatch.setattr(decoding, "FIRST_STRETCH", 100)
    monkeypatch.setattr(decoding, "STRETCH", 7)
    table = read("x,y\r\n" + '1,"a\r\n\r\n""b"",c"\r\n2,d\r\n' * 20).table
    assert rows_of(table) == [["1", 'a\n\n"b",c'], ["2", "d"]] * 20


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "gbk", "utf-16"])
@pytest.mark.parametrize("edge", range(100, 107))
def test_characters_and_line_ends_survive_the_edges_of_stretches(encoding, edge, read, monkeypatch):
    monkeypatch.setattr(decoding, "FIRST_STRETCH", edge)
    monkeypatch.setattr(decoding, "STRETCH", 7)
    monkeypatch.setattr(records, "_BYTES_IN_CACHE", 5)
    content = ("x,y\r\n" + "1,青绿\r\n2,乌黑\r\n" * 20).encode(encoding)
    assert rows_of(read(content, encoding=encoding).table) == [["1", "青绿"], ["2", "乌黑"]] * 20


def test_half_a_byte_order_mark_is_an_empty_file(read):
    with pytest.raises(InputError, match="empty"):
        read(b"\xef\xbb", encoding="utf-8-sig")


def test_options_overrule_what_is_found(read):
    assert read(TABLE, header_line=NO_HEADER).table.row_count == 5
    assert read(TABLE, header_line=2).table.names == ("1.5", "red", "yes")
    assert read("a:b\n1:x\n", delimiter=":").table.names == ("a", "b")
    assert read("é,b\n1,x\n".encode("cp437"), encoding="cp437").table.names == ("é", "b")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"header_line": 9}, "Line 9"),
        ({"delimiter": "ab"}, "cannot be a delimiter"),
        ({"encoding": "nonsense"}, "not a known encoding"),
        ({"encoding": "zlib"}, "not a known encoding"),
        ({"encoding": "ascii"}, "Line 6 is not ascii"),
        ({"decimal_mark": ";"}, "point or a comma"),
    ],
)
def test_a_wrong_option_names_the_cause(options, cause, read):
    with pytest.raises(InputError, match=cause):
        read(TABLE + "5.5,rosé,no\n", **options)


def test_a_preview_reads_only_the_start():
    text = "size,colour,buy\n" + BODY * 20_000
    shown = preview(None, ReadOptions(), text).table
    assert shown.names == ("size", "colour", "buy")
    assert 100 < shown.row_count < read_pasted(text).table.row_count == 80_000
