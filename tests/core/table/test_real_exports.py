"""What ledgers, questionnaires and business systems put in the tables that they export."""

import json
import random
import zipfile
from dataclasses import replace
from datetime import date, datetime, timedelta

import numpy as np
import pandas as pd
import pytest

from dtree_gui.api import build_tree, load_tree
from dtree_gui.api.choosing import missing_count
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.labels import labels_to_offer, other_label_note
from dtree_gui.core.table.names import short_names
from dtree_gui.core.table.ordering import guessed_order
from dtree_gui.core.table.table import Column, ColumnType
from dtree_gui.core.tree.settings import Method
from dtree_gui.drawing.look import look_of
from dtree_gui.formats.project.manifest import parse_manifest
from dtree_gui.formats.project.plain_data import from_plain
from dtree_gui.formats.reading import OpenQuestion, ReadOptions, read_pasted, read_table
from tests.core.table.tables import column_of, inferred, predictions, rules_of, table_of, tree_of
from tests.formats.code.engines import in_duckdb, in_pmml, in_python, in_sqlite
from tests.formats.reading.tables import notes_of
from tests.formats.trees import FIXTURES, column_tree

LEDGERS = [
    (["$ (1,200.50)", "$ -", "$   7.25"], [-1200.5, 0, 7.25]),
    (["1.234,50- €", "- €", "7,25 €"], [-1234.5, 0, 7.25]),
    (["¥5.50-", "￥-", "¥7.25"], [-5.5, 0, 7.25]),
    (["539.71-", "0.00", "7.25"], [-539.71, 0, 7.25]),
    (["1.200,5-", "0", "7,25"], [-1200.5, 0, 7.25]),
]


def ignored(table):
    return [column.name for column in table.columns if column.inferred_type is ColumnType.IGNORED]


@pytest.mark.parametrize(("cells", "numbers"), LEDGERS)
def test_a_ledger_is_read_alike_here_and_in_python(cells, numbers):
    assert column_of(cells).numbers().tolist() == numbers
    tree = column_tree([*cells, None], "abcd")
    assert in_python(tree, pd.DataFrame({"x": [*cells, "-"]})) == list("abcd")


@pytest.mark.parametrize("engine", [in_sqlite, in_duckdb, in_pmml])
@pytest.mark.parametrize("cells", [cells for cells, _ in LEDGERS])
def test_sql_and_pmml_give_no_wrong_class_for_a_ledger(engine, cells):
    tree = column_tree([*cells, None], "abcd")
    for cell, right in zip(cells, "abc", strict=True):
        try:
            found = engine(tree, pd.DataFrame({"x": [cell]}))[0]
        except Exception as error:
            found = None if "cannot read x" in str(error) or "overflow" in str(error) else error
        assert found in (right, None), cell


def test_a_tree_of_an_earlier_release_still_takes_them_as_missing():
    rules = from_plain(CellRules, {}, "rules")
    assert np.isnan(Column.of_texts("x", ["$ -", "5.5-"], rules).numbers()).all()
    tree = column_tree([-1.5, 5.5, 7.5, None], "abcd")
    older = replace(tree.schema, features=(replace(tree.schema.features[0], rules=rules),))
    tree, cells = replace(tree, schema=older), ["$ -", "5.5-"]
    assert predictions(tree, x=cells) == in_python(tree, pd.DataFrame({"x": cells})) == ["d", "d"]


@pytest.mark.parametrize("cells", ["1 2- 2 3- 3", "0- 20- 40- 60-"])
def test_grades_and_age_bands_are_not_negative(cells):
    assert column_of(cells.split() * 2).inferred_type is ColumnType.DISCRETE


@pytest.mark.parametrize("cells", ["1.957e-07 2.380E+03 4.000e0", "1,957E-07 2,380E+03 4,000e0"])
def test_scientific_notation_needs_no_question(cells):
    assert column_of(cells.split()).numbers().tolist() == [1.957e-07, 2380, 4]


@pytest.mark.parametrize("form", ["{0:%m/%d/%Y}", "{0.day}.{0.month}.{0.year}", "{0:%d/%m/%y}"])
def test_firsts_of_the_month_over_years_need_no_question(form):
    days = [date(year, month, 1) for year in (2022, 2023) for month in (1, 4, 7, 10)]
    column = column_of([form.format(day) for day in days])
    assert column.times(column.scale).tolist() == [
        (d - date(1970, 1, 1)).days * 86400 for d in days
    ]
    with pytest.raises(OpenQuestion):  # four days of one January, perhaps
        column_of([form.format(day) for day in days[:4]])


@pytest.mark.parametrize(
    ("form", "texts"),
    [
        ("0:{:02}:{:02}", ["0:05:06", "0:15:06"]),
        ("{}m {}s", ["0:05:06", "0:15:06"]),
        ("{}:{:02}.0", ["5:06", "15:06"]),
    ],
)
def test_a_label_of_durations_is_an_amount(form, texts, tmp_path):
    cells = [form.format(minutes, seconds) for minutes in (5, 15) for seconds in range(13)]
    frame = pd.DataFrame({"team": ["a"] * 13 + ["b"] * 13, "took": cells})
    tree = tree_of(inferred(**frame))
    assert [tree.values[leaf].text for leaf in tree.children(0)] == texts
    built = build_tree(frame)
    assert built.notes == ()
    for ending in ("dtree", "pmml", "sql", "html", "svg", "csv"):
        built.export(tmp_path / f"tree.{ending}")
    assert list(load_tree(tmp_path / "tree.dtree").predict(frame[12:14])) == [306, 906]
    assert in_python(tree, frame[12:14]) == [306, 906]


@pytest.mark.parametrize(
    ("far", "cut"),
    [
        ("9999-12-31", "2022-05-29"),
        ("2099-12-31", "2022-05-29"),
        ("9999-12-31 23:59:59", "2022-05-29"),
        ("1900-01-01", "2020-06-12"),
        ("0001-01-01", "2020-06-12"),
    ],
)
def test_an_open_end_is_cut_at_the_real_dates(far, cut):
    cells = ["2020-06-13", "2022-05-29", far]
    tree = tree_of(inferred(until=cells, state=["ended", "ended", "open"]))
    assert cut in rules_of(tree)[0]
    assert in_python(tree, pd.DataFrame({"until": cells})) == ["ended", "ended", "open"]


def workbook_column(tmp_path, cells, **options):
    pd.DataFrame({"day": cells, "ok": "y"}).to_excel(path := tmp_path / "t.xlsx", index=False)
    table = read_table(path, ReadOptions(**options)).table
    seconds = table.columns[0].times(table.columns[0].scale)
    return [datetime(1970, 1, 1) + timedelta(seconds=each) for each in seconds], notes_of(table)


@pytest.mark.parametrize(("form", "other"), [("%d/%m/%Y", "mdy"), ("%m/%d/%Y %H:%M", "dmy")])
def test_dates_that_excel_half_converted_are_put_right(form, other, tmp_path):
    days = [datetime(2024, 2, 1, 9 * ("H" in form)) + timedelta(3 * n) for n in range(30)]
    cells = [d.replace(month=d.day, day=d.month) if d.day < 13 else f"{d:{form}}" for d in days]
    found, notes = workbook_column(tmp_path, cells)
    assert found == days and "changed back" in notes
    assert workbook_column(tmp_path, cells, date_order=other)[0][0] == cells[0]


def test_date_cells_that_fit_among_the_text_stay(tmp_path):
    days = [datetime(2024, 3, day) for day in range(1, 32)]
    cells = [day if day.day < 13 else f"{day:%d/%m/%Y}" for day in days]
    assert workbook_column(tmp_path, cells)[0] == days


@pytest.mark.parametrize(
    ("values", "each", "is_ignored"), [(101, 19, 1), (101, 20, 0), (100, 7, 0)]
)
def test_a_long_list_of_titles_starts_ignored(values, each, is_ignored):
    table = table_of([f"cream {n}" for n in range(values)] * each)
    assert ignored(table) == ["x"] * is_ignored


@pytest.mark.parametrize(
    ("own", "asked"),
    [
        ("提交答卷时间|所用时间|来源|来源详情", "性别|总分"),
        ("开始答题时间|答题时长|地理位置省", "1.您的性别|2.您的年级"),
        ("StartDate|Status|Duration (in seconds)|Finished|RecordedDate", "Q1|Q2"),
        ("Start time|Completion time", "Do you cook?|How often do you eat out each week"),
        ("Timestamp", "Do you cook?|Rate these [The food we serve]"),
        ("", "Timestamp|Status|pressure"),
        ("", "Start time|Completion time|machine|failed?"),
        ("", "StartDate|EndDate|Status|Progress|Finished"),
    ],
)
def test_a_questionnaire_s_own_columns_start_ignored(own, asked):
    own = own.split("|") if own else []
    assert ignored(inferred(**dict.fromkeys([*own, *asked.split("|")], "abab"))) == own


def test_qualtrics_names_are_on_the_first_of_its_three_lines():
    names = ["StartDate", "Progress", "Finished", "RecordedDate", "Q1", "Q2"]
    questions = ["Start Date", "Progress", "Finished", "Recorded Date", "Age?", "Will you leave?"]
    ids = [f'{{"ImportId":"{name.lower()}"}}' for name in names]
    rows = [["3/4/2024", 100, True, "3/4/2024", 20 + n * 3, "yn"[n % 2]] for n in range(12)]
    table = read_pasted(
        pd.DataFrame([questions, ids, *rows], columns=names).to_csv(index=False)
    ).table
    assert (list(table.names), table.row_count, ignored(table)) == (names, 12, names[:4])


def test_skip_marks_are_missing_but_a_scale_below_zero_is_not():
    answers = {
        "1、几次？": [1, -3, 3, -2, 2, 2],
        "2、为何？": ["远", "(跳过)", "贵", "（空）", "远", "贵"],
        "3、感受？": [-3, -1, 0, 3, -2, 1],
        "4、多少？": [5, "(跳过)", 8, "(空)", 9, 9],
        "5、离职？": "abcbaa",
    }
    table = inferred(提交答卷时间=["1/2/2024"] * 6, **answers)
    assert [int(column.missing.sum()) for column in table.columns] == [0, 2, 2, 0, 2, 0]
    assert "“-2”, “-3”" in notes_of(table) and table.columns[4].holds_numbers
    assert not inferred(**answers).columns[0].missing.any()
    choices = Choices.inferred(table).with_types(table, [*answers][1:], ColumnType.IGNORED)
    tree = tree_of(table, choices, Method.CART)
    new = {"1、几次？": ["-3", "1"]}
    assert predictions(tree, **new) == in_python(tree, pd.DataFrame(new)) == ["b", "a"]


@pytest.mark.parametrize(
    ("start", "ends", "short"),
    [
        ("5、请评价您对以下各方面的满意程度—", "工作环境|工作强度", "5、请…工作环境"),
        ("Q5 How satisfied are you with - ", "The pay|The people", "Q5 How s…The pay"),
        ("Please rate each of these ", "[Pay]|[Hours]", "Please r…[Pay]"),
        ("I feel that my manager is ", "fair|fast", "I feel t…fair"),
        ("petal ", "length in centimetres|width in centimetres", None),
    ],
)
def test_long_names_are_shortened_at_their_shared_part(start, ends, short):
    names = [start + end for end in ends.split("|")]
    assert short_names([*names, "Another question, which is as long"]).get(names[0]) == short
    tree = tree_of(inferred(**{names[0]: "abab", names[1]: "aabb", "y": "uvuv"}))
    assert look_of(tree).name(0) == (short or names[0])


@pytest.mark.parametrize(
    "order",
    [
        "完全不同意|不同意|一般|同意|完全同意",
        "非常不重要|不太重要|不确定|比较重要|非常重要",
        "完全不符合|比较不符合|有点不符合|有点符合|比较符合|完全符合",
        "完全没有帮助|没有帮助|有点帮助|有帮助|很有帮助",
        "非常困难|比较困难|一般|比较容易|非常容易",
        "非常差|比较差|一般|比较好|非常好",
        "不满意|一般|满意",
        "Very unlikely|Somewhat unlikely|Neither likely nor unlikely|Likely|Very likely|N/A",
        "Not at all interested|Slightly interested|Moderately interested|Extremely interested",
        "Very dissatisfied|Dissatisfied|Neutral|Satisfied|Very satisfied",
        "Disagree strongly|Disagree|Agree|Agree strongly",
        "Strongly oppose|Somewhat oppose|Somewhat support|Strongly support",
        "小学及以下|初中|高中/中专|大学专科|大学本科|硕士研究生|博士研究生",
        "本科以下|本科|硕士及以上",
        "Less than high school|High school graduate|Some college|Bachelor's degree|Graduate degree",
        "none|primary|secondary|tertiary",
        "1 - Very good|2 - Good|3 - Bad",
    ],
)
def test_the_guessed_order_of_a_scale(order):
    values = order.split("|")
    assert list(guessed_order(values[::-1])) == values
    assert list(guessed_order(random.Random(0).sample(values, len(values)))) == values


def test_inspect_counts_as_missing_what_build_does():
    days = [f"2024-03-{day}" for day in range(10, 24)]
    table = inferred(x=[*range(0, 42, 3), "--", "--"], day=[*days, "tbc", ""], y=[*range(15), "--"])
    assert [missing_count(c, Choices.inferred(table)) for c in table.columns] == [2, 2, 1]


CELLS = {
    "two": ["yes", "no", "no"] * 50,
    "few": list("abcde") * 30,
    "amount": [n * 37 % 101 / 101 for n in range(150)],
    "text": [f"said {n} times" for n in range(150)],
    "date": ["2024-03-01", "2024-03-02"] * 75,
    "same": ["v1"] * 150,
}


@pytest.mark.parametrize(
    ("columns", "start", "offered"),
    [
        ("age:amount smoker:two comment:text", "smoker", "smoker age"),
        ("price:amount town:few created:date version:same", "price", "price town"),
        ("Churn:two plan:few churnScore:amount", "Churn", ""),
        ("Churn_Label:two plan:few Churn_Reason:few", "Churn_Label", ""),
        ("fraud:two plan:few fraud_probability:amount", "fraud", "fraud fraud_probability plan"),
        ("是否流失:two 套餐:few 流失概率:amount", "是否流失", ""),
        ("class:few is_deleted:two size:amount", "is_deleted", "is_deleted class size"),
        ("class:few size:amount isCancelled:two", "isCancelled", "isCancelled class size"),
        ("is_red:two size:amount class:few", "class", ""),
        ("hours:amount exam:few exam_score:amount", "exam_score", ""),
        ("sales:amount profit:amount", "profit", "profit sales"),
        ("profit:amount member:two region:few", "region", "region profit member"),
    ],
)
def test_the_starting_label_and_the_likeliest_others(columns, start, offered):
    table = inferred(**{c.split(":")[0]: CELLS[c.split(":")[1]] for c in columns.split()})
    assert (Choices.suggested(table).label, labels_to_offer(table)) == (start, offered.split())
    assert (f"“{start}”" in str(other_label_note(table))) == (start != table.names[-1])


@pytest.mark.parametrize(("rows", "start"), [(2, "checked"), (3, "went")])
def test_a_constant_last_column_is_the_label_only_while_a_table_is_being_typed(rows, start):
    table = inferred(sky="aabb" * rows, went="yn" * 2 * rows, checked="x" * 4 * rows)
    assert Choices.suggested(table).label == start


def test_an_older_project_keeps_the_order_that_was_guessed_then():
    with zipfile.ZipFile(FIXTURES / "project-v2.dtree") as archive:
        manifest = json.loads(archive.read("project.json"))
    manifest["tree_choices"]["orders"] = {}
    manifest["tree"]["schema"]["features"][1]["values"] = ["不同意", "同意", "完全不同意"]
    assert parse_manifest(manifest).tree_choices.orders == {
        "size": ("不同意", "同意", "完全不同意")
    }
