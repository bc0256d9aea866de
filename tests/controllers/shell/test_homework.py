"""The courses' samples, exercise sets and the books' Chinese, in the window."""

import docx

from dtree_gui import load_tree
from dtree_gui.bundled import resource_path, samples
from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.options import Notation, WorkingOptions
from dtree_gui.models.preferences import Language
from tests.translation.tour import switch_language

MELONS = resource_path("samples", "watermelon-2.0.csv")


def test_an_open_table_gives_a_sheet_and_a_key_without_a_build(user, tmp_path):
    assert not user.parts.exercises.command.isEnabled()
    user.open(MELONS)
    user.do(user.parts.exercises.command, answer="two")
    assert user.prompts.said == ["Type a whole number."]
    user.prompts.files += [tmp_path / "一班.docx", tmp_path / "答案.docx"]
    user.do(user.parts.exercises.command, answer="2")
    assert user.prompts.suggested == ["watermelon-2.0-exercises.docx", "一班-key.docx"]
    assert len(docx.Document(tmp_path / "一班.docx").tables) == 2
    assert len(docx.Document(tmp_path / "答案.docx").inline_shapes) == 2


def test_the_pruning_sample_opens_with_its_validation_rows(user):
    user.open(resource_path("samples", "watermelon-2.0-training.csv"))
    assert not user.document.has_unsaved_work
    tree = user.build()
    assert (len(user.state.fit.grown_on), len(user.state.fit.pruned_on)) == (10, 7)
    assert tree.leaf_count < tree.grown_leaf_count


def test_the_samples_of_the_users_language_come_first(user):
    assert not any(sample.is_chinese for sample in samples()[:6])
    switch_language(user, Language.CHINESE)
    assert all(sample.is_chinese for sample in samples()[:6])


def test_the_working_takes_zhous_words_under_his_notation_only(user):
    switch_language(user, Language.CHINESE)
    assert translate("WorkedSolution", "Feature") == "属性"
    user.document.set_working(WorkingOptions(Notation.LI_HANG))
    assert translate("WorkedSolution", "Feature") == "特征"


def test_columns_named_in_chinese_are_found_in_english(user, tmp_path):
    table = tmp_path / "bare.csv"
    table.write_text("".join(f"{n % 5}.5,{n % 3},{int(n % 5 > 2)}\n" for n in range(20)))
    switch_language(user, Language.CHINESE)
    user.build(table)
    names = user.state.table.names
    assert names == ("列 1", "列 2", "列 3")
    user.do(user.commands.export_model, file=tmp_path / "model.dtree")
    switch_language(user, Language.ENGLISH)
    user.do(user.commands.reload)
    assert user.state.table.names == names and not user.prompts.said
    predicted = load_tree(tmp_path / "model.dtree").predict(table)
    assert list(map(int, predicted)) == [int(n % 5 > 2) for n in range(20)]
