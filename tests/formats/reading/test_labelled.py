"""SPSS and Stata files."""

import runpy
import sqlite3
import struct
from functools import partial

import numpy as np
import pandas as pd
import pyreadstat
import pytest

from dtree_gui import build_tree, load_tree
from dtree_gui.core.base.errors import Cancelled, InputError, LimitError
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.table.codebook import Codebook
from dtree_gui.core.table.table import ColumnType
from dtree_gui.formats.reading import ReadOptions, preview, read_table
from tests.shared_data import shared

pytestmark = pytest.mark.filterwarnings("ignore:Values are missing")

CODES = pd.DataFrame(
    {
        "sex": [2, 1, 2, 1, 2, 1, 9, 1],
        "pay": [3, 1, 2, 3, 1, 2, 3, 2],
        "age": [31, 45, 999, 28, 52, 39, 61, 33],
        "stays": [1, 0, 1, 1, 0, 0, 1, 0],
    },
    dtype=float,
)
LABELS = {
    "sex": {1: "男", 2: "女", 9: "拒答"},
    "pay": {1: "甲等", 2: "丙等", 3: "乙等"},
    "age": {999: "不详"},
    "stays": {0: "离职", 1: "留任"},
}
STAYS = [LABELS["stays"][code] for code in CODES["stays"]]


def write_sav(path, frame=CODES, labels=LABELS, **more):
    declared = {
        "column_labels": {"sex": "您的性别"},
        "missing_ranges": {"sex": [9], "age": [{"lo": 900, "hi": 1000}]},
        "variable_measure": {"pay": "ordinal", "age": "nominal"},
    }
    pyreadstat.write_sav(frame, path, variable_value_labels=labels, **declared | more)
    return path


@pytest.fixture(scope="module")
def tree(tmp_path_factory):
    return build_tree(write_sav(tmp_path_factory.mktemp("spss") / "a.sav"), ignore=["age"])


def schema_of(path):
    table = read_table(path).table
    return training_set(table, Choices.inferred(table)).schema


@pytest.mark.parametrize("packing", [{"row_compress": True}, {"compress": True}])
def test_an_spss_file_brings_its_codebook(tmp_path, packing):
    schema = schema_of(write_sav(tmp_path / "any name.sav", **packing))
    sex, pay, age = schema.features
    assert (sex.kind, sex.values) == ("discrete", ("男", "女"))
    assert sex.codebook == Codebook("您的性别", {"1": "男", "2": "女", "9": "拒答"}, ("9",))
    assert (pay.kind, pay.values) == ("ordered", ("甲等", "丙等", "乙等"))
    assert (age.kind, age.span, age.codebook.missing) == ("continuous", (28, 61), ("999",))
    assert schema.label.values == ("离职", "留任")


def test_a_number_with_a_label_on_one_value_stays_a_number(tmp_path):
    path = write_sav(tmp_path / "a.sav", labels={"age": {61: "61 or over"}}, variable_measure={})
    assert read_table(path).table.column("age").inferred_type is ColumnType.CONTINUOUS


@pytest.mark.parametrize(
    ("order", "label"),
    [("stays sex age pay", "stays"), ("sex age stays pay", "pay")],
)
def test_a_first_column_of_two_labelled_groups_is_the_label_unless_it_is_sex(
    tmp_path, order, label
):
    table = read_table(write_sav(tmp_path / "a.sav", CODES[order.split()])).table
    assert Choices.suggested(table).label == label


def test_the_sample_of_ibms_tutorial_opens_ready_to_build():
    table = read_table(shared("spss/tree_credit.sav")).table
    schema = training_set(table, Choices.suggested(table)).schema
    assert (schema.label.values, schema.label.codebook.missing) == (("Malo", "Bueno"), ("9",))
    assert (schema.features[1].kind, schema.features[1].values[0]) == ("ordered", "Bajo")


def test_a_wide_missing_range_is_all_missing(tmp_path):
    frame = pd.DataFrame({"age": np.arange(-300.5, 50), "y": 1.0})
    path = write_sav(tmp_path / "a.sav", frame, missing_ranges={"age": [{"lo": -1e9, "hi": 0}]})
    assert read_table(path).table.column("age").missing.sum() == 301


def test_a_stata_file_brings_its_labels_and_lettered_missing_values(tmp_path):
    frame = CODES.assign(sex=[2, 1, 2, 1, 2, 1, "a", 1])
    labels = LABELS | {"sex": {1: "男", 2: "女", "a": "拒答"}, "age": {}}
    pyreadstat.write_dta(
        frame, tmp_path / "a.dta", variable_value_labels=labels, missing_user_values={"sex": ["a"]}
    )
    sex = schema_of(tmp_path / "a.dta").features[0]
    assert (sex.values, sex.codebook.missing, sex.codebook.label(".a")) == (
        ("男", "女"),
        (".a",),
        "拒答",
    )


@pytest.mark.parametrize("version", [114, 117])
def test_an_old_stata_file_in_gbk_is_recognised(tmp_path, version):
    def as_gbk(text):
        return text.encode("gbk").decode("latin-1")

    frame = CODES.astype("int16").assign(age=np.float32(2.05))
    labels = {name: {c: as_gbk(label) for c, label in LABELS[name].items()} for name in LABELS}
    frame.to_stata(tmp_path / "a.dta", version=version, write_index=False, value_labels=labels)
    table = read_table(tmp_path / "a.dta").table
    assert table.column("stays").categories().values == ("留任", "离职")
    assert table.column("age").text(0) == "2.05"


@pytest.mark.parametrize("code_page", [936, 2], ids=["stated", "unstated, as before SPSS 16"])
def test_an_spss_file_in_gbk(tmp_path, code_page):
    """pyreadstat writes only UTF-8, so the words are put in afterwards, in place of others."""
    words = ["您的性别", *(label for each in LABELS.values() for label in each.values())]
    stand_ins = {word: chr(ord("a") + n) * 2 * len(word) for n, word in enumerate(words) if n}
    stand_ins = {word: f"~{text[1:]}" for word, text in stand_ins.items()} | {words[0]: "~" * 8}
    labels = {name: {c: stand_ins[w] for c, w in each.items()} for name, each in LABELS.items()}
    path = write_sav(tmp_path / "a.sav", labels=labels, column_labels={"sex": "~" * 8})
    data = path.read_bytes().replace(struct.pack("<i", 65001), struct.pack("<i", code_page))
    named = struct.pack("<4i", 7, 20, 1, 5) + b"UTF-8"
    data = data.replace(named, named.replace(b"UTF-8", b"CP936") if code_page == 936 else b"")
    for word, stand_in in stand_ins.items():
        data = data.replace(stand_in.encode(), word.encode("gbk"))
    path.write_bytes(data)
    sex = schema_of(path).features[0]
    assert (sex.codebook.description, sex.values) == ("您的性别", ("男", "女"))


def test_the_encoding_can_be_chosen(tmp_path):
    chosen = preview(write_sav(tmp_path / "a.sav"), ReadOptions(encoding="latin1")).table
    assert chosen.column("sex").codebook.label("1") != "男"


def test_codes_and_labels_predict_alike_in_the_program_and_in_exported_code(tree, tmp_path):
    for name in ("model.dtree", "model.py", "model.sql"):
        tree.export(tmp_path / name)
    predict = runpy.run_path(str(tmp_path / "model.py"))["predict"]
    for frame in (CODES, CODES.astype(int).astype(object).replace(LABELS)):
        assert load_tree(tmp_path / "model.dtree").predict(frame) == STAYS
        assert list(map(predict, frame.to_dict("records"))) == STAYS
        database = sqlite3.connect(":memory:")
        frame.to_sql("data", database)
        case = (tmp_path / "model.sql").read_text(encoding="utf-8")
        query = f"SELECT {case} AS prediction FROM data AS t"
        assert pd.read_sql(query, database)["prediction"].tolist() == STAYS


def test_a_file_that_codes_its_labels_otherwise_goes_by_its_labels(tree, tmp_path):
    labels = LABELS | {"pay": {4 - code: label for code, label in LABELS["pay"].items()}}
    other = write_sav(tmp_path / "b.sav", CODES.assign(pay=4 - CODES["pay"]), labels)
    assert tree.predict(other) == STAYS


def test_a_tree_of_bare_codes_takes_a_labelled_file(tmp_path):
    tree = build_tree(CODES, discrete=["sex", "pay"], ignore=["age"])
    assert tree.predict(write_sav(tmp_path / "a.sav")) == tree.predict(CODES)


def test_a_column_is_found_under_its_description(tree):
    assert tree.predict(CODES.rename(columns={"sex": "您的性别"})) == STAYS


@pytest.mark.parametrize(
    "write", [write_sav, partial(write_sav, compress=True), partial(pyreadstat.write_dta, CODES)]
)
def test_a_file_that_is_cut_short_is_refused(tmp_path, write):
    write(path := tmp_path / "a")
    data = path.read_bytes()
    path.write_bytes(data[:-60])
    with pytest.raises(InputError, match="damaged, cut short"):
        read_table(path)


def test_damage_that_crashes_the_library_is_refused_too(tmp_path):
    data = bytearray(write_sav(path := tmp_path / "a.sav").read_bytes())
    data[181] = 1  # the first variable is now a string, with a missing code that is a number
    path.write_bytes(data)
    with pytest.raises(InputError, match="damaged"):
        read_table(path)


def test_a_file_that_states_too_many_rows_is_refused_before_it_is_read(tmp_path):
    frame = pd.concat([CODES] * 222).assign(note="text")
    data = write_sav(path := tmp_path / "a.sav", frame).read_bytes()
    path.write_bytes(data.replace(struct.pack("<i", 1776), struct.pack("<i", 200_000_000)))
    with pytest.raises(LimitError, match="125,000,000 cells"):
        read_table(path)


def test_reading_can_be_cancelled(tmp_path):
    def cancel(done):
        raise Cancelled

    with pytest.raises(Cancelled):
        read_table(write_sav(tmp_path / "a.sav"), progress=cancel)
