"""The Predict form, in the whole program."""

import pytest

from dtree_gui.core.tree.tree import ROOT

TABLE = "wind,sky,go\n1,sun,yes\n2,sun,yes\n3,sun,yes\n9,sun,no\n1,rain,no\n2,rain,no\n3,rain,no\n"


@pytest.fixture
def form_for(user, tmp_path):
    def open_form(text):
        (tmp_path / "table.csv").write_text(text, encoding="utf-8")
        user.build(tmp_path / "table.csv")
        user.do(user.commands.predict)
        dialog = user.parts.predicting.dialog
        return dialog, {field.feature.name: field for field in dialog.fields.values()}

    return open_form


def test_until_the_next_question_is_answered_it_shows_the_node_reached(user, form_for):
    dialog, fields = form_for(TABLE)
    result = dialog.result_view
    assert list(fields) == ["sky", "wind"]
    assert result.as_text().startswith("Next: sky?\nno 57.1%, yes 42.9%")
    assert (dialog.fields[dialog.asked], user.state.lit_node) == (fields["sky"], ROOT)

    fields["sky"].box.setCurrentText("sun")
    assert result.as_text().startswith("Next: wind?\nyes 75.0%, no 25.0%\n1. sky = sun")
    assert dialog.fields[dialog.asked] is fields["wind"]

    fields["wind"].edit.setText("9")
    assert (result.verdict.text(), dialog.asked) == ("go = no", None)


def test_a_question_off_the_path_needs_no_answer(form_for):
    dialog, fields = form_for(TABLE)
    fields["sky"].box.setCurrentText("rain")
    assert dialog.result_view.verdict.text() == "go = no"


def test_unknown_is_an_answer(form_for):
    dialog, fields = form_for(TABLE)
    fields["sky"].box.setCurrentText("(unknown)")
    fields["wind"].unknown.click()
    assert dialog.result_view.verdict.text() == "go = yes"
    assert dialog.result_view.path.toPlainText().count("is unknown") == 2
    fields["wind"].edit.setText("2")
    assert not fields["wind"].unknown.isChecked()


def test_a_rows_missing_cell_is_unknown_and_clear_takes_it_back(user, form_for):
    dialog, fields = form_for(TABLE + ",sun,yes\n")
    user.select_row(7)
    assert fields["wind"].unknown.isChecked() and not dialog.unanswered
    dialog.clear.click()
    assert dialog.result_view.verdict.text() == "Next: sky?"
