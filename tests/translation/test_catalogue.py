"""The Chinese catalogue is complete and compiled, and the script that keeps it so works."""

import re

import pytest
from PySide6.QtCore import QTranslator

import translations
from translations import CATALOGUE, Message

REMEDY = "run `python3 build_scripts/dev.py translate`"
HAN = "[\u4e00-\u9fff]"
# Each term, and the other spelling that must not creep in.
TERMS = {"结点": "节点", "阈值": "阀值", "增益率": "增益比", "基尼指数": "基尼系数", "撤销": "撤消"}
TERMS |= {"正类": "关注类别", "目标变量": "标签列", "误判代价": "错误代价", "平方误差": "误差平方"}


@pytest.fixture(scope="module")
def extraction():
    return translations.program_texts()


@pytest.fixture(scope="module")
def catalogue():
    return translations.read()


def test_every_marked_text_is_a_literal_looked_up_when_it_is_shown(extraction):
    assert extraction.faults == []


def test_the_catalogue_holds_the_texts_of_the_code_and_no_others(extraction, catalogue):
    assert sorted(extraction.places.keys() ^ catalogue.keys()) == [], REMEDY


def test_every_text_is_translated_with_its_placeholders_and_mnemonic(catalogue):
    faults = {
        message: translations.fault(message.text, catalogue[message]) for message in catalogue
    }
    assert {message: fault for message, fault in faults.items() if fault} == {}


def test_no_text_is_just_its_english(catalogue):
    same = [text for (_, text), chinese in catalogue.items() if chinese == text]
    assert [text for text in same if re.search("[a-z]{2}", re.sub(r"\{.*?\}", "", text))] == []


def test_the_compiled_file_says_what_the_catalogue_says(qapp, catalogue):
    compiled = QTranslator()
    assert compiled.load(str(CATALOGUE.with_suffix(".qm")))
    assert {message: compiled.translate(*message) for message in catalogue} == catalogue, REMEDY


def test_the_chinese_keeps_to_its_terms_and_punctuation(catalogue):
    wrong = re.compile("|".join([*TERMS.values(), f"{HAN}[,.:;?!]", r"(?<!\()&"]))
    assert [chinese for chinese in catalogue.values() if wrong.search(chinese)] == []


@pytest.mark.parametrize(
    ("english", "chinese", "fault"),
    [
        ("{a} of {b:,}", "{b:,} 中的 {a}", ""),
        ("&File", "文件(&F)", ""),
        ("Open", "", "no translation"),
        ("{count} rows", "{rows} 个样本", "the placeholders differ"),
        ("{share:.1%}", "{share}", "the placeholders differ"),
        ("{name}", "{name", "a brace is unmatched"),
        ("&File", "文件", "the mnemonics differ"),
    ],
)
def test_faults_of_a_translation(english, chinese, fault):
    assert translations.fault(english, chinese) == fault


@pytest.fixture
def package(tmp_path):
    """Call it with a module's source to get a package that holds it."""

    def holding(source):
        (tmp_path / "code").mkdir(exist_ok=True)
        (tmp_path / "code" / "pane.py").write_text(source, encoding="utf-8")
        return tmp_path / "code"

    return holding


@pytest.mark.parametrize(
    "source",
    [
        "def show(text): translate('A', text)",
        "def show(n): phrase('A', f'{n} rows')",
        "def show(): translate('A', text='Open')",
        "TITLE = translate('A', 'Open')",
        "class Pane: title = translate('A', 'Open')",
        "def show(title=translate('A', 'Open')): pass",
    ],
)
def test_a_text_that_could_not_follow_the_language_is_refused(package, source):
    (fault,) = translations.extract(package(source)).faults
    assert fault.startswith("code/pane.py:1: ")


def test_updating_adds_moves_drops_and_compiles(qapp, package, tmp_path):
    catalogue = tmp_path / "words.ts"
    translations.write({Message("A", "a<b & c"): "甲 & 乙", Message("A", "Old"): "旧"}, catalogue)
    source = """def show(n): f"{translate('B', 'a<b & c')}", phrase('B', '{n} new', n=n)"""
    found = translations.extract(package(source))
    assert translations.update(found, catalogue) == ["code/pane.py:1: no translation: '{n} new'"]

    typed = catalogue.read_text(encoding="utf-8").replace('"unfinished">', '"unfinished">{n} 新')
    catalogue.write_text(typed, encoding="utf-8")
    assert translations.update(found, catalogue) == []
    expected = {Message("B", "a<b & c"): "甲 & 乙", Message("B", "{n} new"): "{n} 新"}
    assert translations.read(catalogue) == expected
    assert "unfinished" not in catalogue.read_text(encoding="utf-8")
    compiled = QTranslator()
    assert compiled.load(str(catalogue.with_suffix(".qm")))
    assert compiled.translate("B", "{n} new") == "{n} 新"
