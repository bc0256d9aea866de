"""`12,36` never becomes 12.36 or 1236, wherever it is typed."""

import pytest
from PySide6.QtCore import Qt

from dtree_gui.core.table.edits.changes import Comparison
from dtree_gui.views.data.condition_dialog import ConditionDialog

COMPLAINT = "“12,36” is not one number. For a decimal, type 12.36."


@pytest.fixture(autouse=True)
def tree(user, tmp_path):
    (tmp_path / "table.csv").write_text("months,left\n1.5,no\n10,no\n30,yes\n50.5,yes\n40,yes\n")
    return user.build(tmp_path / "table.csv")


def test_in_the_predict_form(user):
    user.do(user.commands.predict)
    dialog = user.parts.predicting.dialog
    dialog.fields[0].edit.setText("12,36")
    assert dialog.fields[0].note.text() == COMPLAINT
    assert dialog.result_view.verdict.text() == "No prediction"


@pytest.mark.parametrize("comparison", [Comparison.ABOVE, Comparison.EQUAL])
def test_in_leave_out_where(user, qtbot, comparison):
    user.do(user.data.commands.leave_out_where)
    dialog = user.window.findChild(ConditionDialog)
    dialog.comparison.setCurrentText(comparison)
    qtbot.keyClicks(dialog.value, "12,36")
    qtbot.keyClick(dialog.value, Qt.Key.Key_Return)
    user.wait()
    assert dialog.isVisible() and dialog.problem.text() == COMPLAINT
    assert user.state.table.row_count == 5


def test_in_an_exercise(user):
    user.do(user.parts.inspector.practise_action)
    card = user.parts.node_pane.practice
    card.choice.setCurrentText("months")
    for threshold, score in ("12,36", ""), ("20", "12,36"):
        card.field.setText(threshold)
        card.score.setText(score)
        assert card.comments.text() == COMPLAINT and not card.check.isEnabled()


def test_as_a_cost(user, qtbot):
    box = user.setup.label.cost_box
    box.selectAll()
    qtbot.keyClicks(box, "12,36")
    qtbot.keyClick(box, Qt.Key.Key_Return)
    assert (box.text(), user.state.cost) == ("Not set", None)
