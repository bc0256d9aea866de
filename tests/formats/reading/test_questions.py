"""What the file leaves open is asked, and nothing else is."""

import pandas as pd
import pytest

from dtree_gui.core.base.words import set_translator
from dtree_gui.formats.reading import (
    OpenQuestion,
    ReadOptions,
    encodings,
    read_pasted,
    table_from_frame,
)
from tests.formats.reading.tables import joined, schema_of


def question_of(read, *arguments, **options):
    with pytest.raises(OpenQuestion) as asked:
        read(*arguments, **options)
    return asked.value


def examples(question):
    return {answer.value: list(answer.cells) for answer in question.answers}


def labelled(cells, delimiter=";"):
    return joined([("x", "ok"), *((c, "ab"[n % 2]) for n, c in enumerate(cells))], delimiter)


def column_of(cells, beside=None):
    rows = zip(cells, beside or ["p"] * len(cells), strict=True)
    text = joined([("x", "other"), *rows], ";")
    return read_pasted(text, ReadOptions(delimiter=";", header_line=1)).table.columns[0]


@pytest.mark.parametrize(
    ("cells", "beside", "first"),
    [
        ("1,234 2,5 3", None, 1.234),
        ("1,234 2.5 3", None, 1234),
        ("1,234 1,000,000 3", None, 1234),
        ("1,234 0,500 3", None, 1.234),
        ("1,234 2 3", "0,5 1 2", 1.234),
        ("1,234 2 3", "0.5 1 2", 1234),
        ("1,234 2,5 3", "0.5 1 2", 1.234),
        ("1.234 2 3", "0,5 1 2", 1234),
        ("1.234 2.5 3", "0,5 1 2", 1.234),
        ("1.234 2.5 3", "1,2 1,2,3 none", 1.234),
        ("1.234 1.234.567 3", None, 1234),
    ],
)
def test_a_mark_is_settled_by_the_column_then_the_file(cells, beside, first):
    assert column_of(cells.split(), beside=beside and beside.split()).numbers()[0] == first


def test_a_clue_far_down_the_file_counts():
    assert column_of(["1.234"] * 3000 + ["2,5"]).numbers()[[0, -1]].tolist() == [1234, 2.5]


@pytest.mark.parametrize(
    ("cells", "delimiter", "grouping", "numbers"),
    [
        ("900 1,234 2,500", ";", ".", [900, 1234, 2500]),
        ("950 2.400 3.999", ";", ",", [950, 2400, 3999]),
        ("950 2.400 3.999", ",", ",", [950, 2400, 3999]),
        ("950 2.000 3.000", "\t", ",", [950, 2000, 3000]),
        ("1.250 2.475 13.999", ";", ",", [1250, 2475, 13999]),
        ("1.200 2.400 13.900", ",", ",", [1200, 2400, 13900]),
        ("€1.250 €2.475 €13.999", ",", ",", [1250, 2475, 13999]),
    ],
)
def test_a_mark_that_nothing_settles_is_asked_about(cells, delimiter, grouping, numbers, read):
    text = labelled(cells.split(), delimiter)
    question = question_of(read, text)
    assert question.option == "decimal_mark"
    assert examples(question)[grouping][-1] == str(numbers[-1])
    assert f"“{cells.split()[-1]}”" in str(question)
    assert read(text, decimal_mark=grouping).table.columns[0].numbers().tolist() == numbers


@pytest.mark.parametrize(
    ("cells", "delimiter"),
    [("1.234 2.5 3", ";"), ("1.234 0.697 3", ";"), ("1.234 2.350 0", ","), ("1.234 7.001", " ")],
)
def test_a_decimal_point_that_the_file_shows_is_not_asked_about(cells, delimiter, read):
    assert read(labelled(cells.split(), delimiter)).table.columns[0].numbers()[0] == 1.234


@pytest.mark.parametrize("training", ["841 3999 2503", "841,5 3.999,5 2.503", "841.5 3999.5 2503"])
def test_the_training_range_says_that_a_point_groups_thousands(training, read):
    schema = schema_of(read(labelled(training.split())).table)
    table = read("x;desk\n950;a\n3.600;a\n", schema=schema).table
    assert table.columns[0].numbers().tolist() == [950, 3600]


def test_a_frames_text_is_asked_about_and_its_numbers_are_not():
    frame = pd.DataFrame({"text": ["950", "2.400"], "real": [950, 2.401]})
    assert "“text”" in str(question_of(table_from_frame, frame))
    table = table_from_frame(frame, options=ReadOptions(decimal_mark=","))
    assert [column.numbers()[1] for column in table.columns] == [2400, 2.401]


@pytest.mark.parametrize("rows", [40, 10_000])
@pytest.mark.parametrize(
    ("encoding", "cells"),
    [
        ("gb18030", ["是", "否"]),
        ("gb18030", ["男", "女"]),
        ("cp950", ["是", "否"]),
        ("cp932", ["○", "×"]),
        ("cp1252", ["bis 12 €", "ab 30 €"]),
        ("cp1252", ["£5", "£7"]),
        ("cp1252", ["20°C", "25°C"]),
        ("cp1252", ["it’s", "isn’t"]),
    ],
)
def test_a_few_foreign_letters_are_read_rightly_or_asked_about(encoding, cells, rows, read):
    lines = [(str(18 + 7 * n % 60), cells[n % 3 > 0]) for n in range(rows)]
    content = joined([("age", "result"), *lines]).encode(encoding)
    try:
        reading = read(content)
    except OpenQuestion as question:
        right = next(answer for answer in question.answers if answer.cells == cells)
        reading = read(content, **{question.option: right.value})
    assert reading.table.columns[1].texts(0, 2) == cells


def test_the_likeliest_answer_follows_the_language(read):
    content = labelled(["是", "否"] * 20).encode("gbk")
    assert question_of(read, content).answers[0].value == "cp1252"
    set_translator(lambda context, text: "gb18030" if context == "Likeliest answers" else text)
    try:
        assert question_of(read, content).answers[0].cells == ["是", "否"]
    finally:
        set_translator(None)


@pytest.mark.parametrize("encoding", ["utf-8", "gbk"])
def test_foreign_letters_far_down_a_file_are_found(encoding, read, monkeypatch):
    monkeypatch.setattr(encodings, "_DETECTED_BYTES", 100)
    text = "x,kind\n" + "1.5,plain\n" * 54 + "2.5,北京上海广州\n"
    assert read(text.encode(encoding)).table.columns[1].text(54) == "北京上海广州"


@pytest.mark.parametrize(
    ("cells", "day_first", "month_first"),
    [
        ("3/4/2024 5/6/2024 1/2/2024", "2024-04-03", "2024-03-04"),
        ("03-04-2024 05-06-2024 01-02-2024", "2024-04-03", "2024-03-04"),
        ("1/12/24 2/11/24 3/10/24", "2024-12-01", "2024-01-12"),
    ],
)
def test_day_or_month_first_is_asked_about(cells, day_first, month_first, read):
    text = labelled(cells.split())
    question = question_of(read, text)
    firsts = {value: shown[0] for value, shown in examples(question).items()}
    assert (question.option, firsts) == ("date_order", {"dmy": day_first, "mdy": month_first})
    for order, first in firsts.items():
        table = read(text, date_order=order).table
        feature = schema_of(table).features[0]
        assert feature.text(feature.encode(table.columns[0])[0]) == first


def test_the_mark_before_a_unit_is_asked_about_too(read):
    text = labelled(["950 kg", "2.400 kg", "3.125 kg"])
    assert examples(question_of(read, text))[","] == ["2400", "3125"]
    assert read(text, decimal_mark=",").table.columns[0].numbers().tolist() == [950, 2400, 3125]


def test_a_comma_in_dollars_groups_thousands(read):
    assert read(labelled(["$950", "$1,060"])).table.columns[0].numbers().tolist() == [950, 1060]


def test_the_trees_own_words_settle_the_encoding(read):
    text = labelled(["是", "否"] * 20)
    schema = schema_of(read(text).table)
    assert read(text.encode("gbk"), schema=schema).table.columns[0].text(0) == "是"


def test_a_point_in_another_column_does_not_settle_what_looks_like_thousands(read):
    text = "rate,x,ok\n0.5,950,a\n1.5,2.400,b\n2.5,3.150,a\n"
    assert examples(question_of(read, text))[","] == ["2400", "3150"]
    assert read(text.replace("950", "9")).table.columns[1].numbers()[1] == 2.4
    schema = schema_of(read("rate,x,ok\n1,950,a\n2,2400,b\n3,5000,a\n").table)
    assert read("rate,x\n0.5,2.400\n", schema=schema).table.columns[1].numbers()[0] == 2400
