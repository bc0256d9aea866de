"""New Column, through the whole window."""

import pandas as pd
import pytest

from dtree_gui.api import build_tree, load_tree
from dtree_gui.core.table.table import ColumnType
from dtree_gui.models.projects import open_project
from dtree_gui.views.data.formula_dialog import FormulaDialog

WAITS = [1, 5, 9, 2, 7, 3] * 20
ORDERED = pd.date_range("2024-01-01", periods=len(WAITS))
ORDERS = pd.DataFrame(
    {
        "ordered": ORDERED.date,
        "shipped": (ORDERED + pd.to_timedelta(WAITS, "D")).date,
        "profit": [(4 - wait) * (10 + row) for row, wait in enumerate(WAITS)],
    }
)
NEW = pd.DataFrame({"ordered": ["2025-02-27"] * 2, "shipped": ["2025-03-01", "2025-03-08"]})


def dialog_for(user, name):
    columns = user.parts.workspace.setup.columns
    columns.selectRow([column.name for column in user.state.table.listed].index(name))
    columns.new_column.trigger()
    (dialog,) = (each for each in user.window.findChildren(FormulaDialog) if each.isVisible())
    user.wait(dialog.add.isEnabled, seconds=5)
    return dialog


@pytest.fixture
def orders(user, tmp_path):
    ORDERS.to_csv(tmp_path / "orders.csv", index=False)
    user.open(tmp_path / "orders.csv")
    for name in ("profit", "shipped"):
        dialog_for(user, name).add.click()
        user.wait()
    user.build()


def test_the_offered_columns_answer_the_question(user, orders):
    choices, tree = user.state.choices, user.state.tree
    assert (choices.label, choices.types["profit"]) == ("profit < 0", ColumnType.IGNORED)
    assert (tree.leaf_count, tree.feature(0).name) == (2, "Days to shipped")
    for _ in range(3):
        user.do(user.commands.undo)
    assert (user.state.table.names, user.state.choices.label) == (tuple(ORDERS), "profit")


def test_a_bad_value_is_explained_and_cannot_be_added(user, orders):
    dialog = dialog_for(user, "profit")
    dialog.value.setText("little")
    user.wait(lambda: "“little” is not a number" in dialog.note.text(), seconds=5)
    assert not dialog.add.isEnabled()
    dialog.reject()


def test_the_form_asks_for_the_sources(user, orders):
    user.do(user.commands.predict)
    form = user.parts.predicting.dialog
    shipped, ordered = form.fields.values()
    shipped.edit.setText("2025-03-08")
    assert form.fields[form.asked] is ordered
    ordered.edit.setText("Feb 27, 2025")
    assert form.result_view.verdict.text() == "profit < 0 = yes"
    user.select_row(0)
    assert (shipped.edit.text(), form.result_view.verdict.text()) == (
        "2024-01-02",
        "profit < 0 = no",
    )


def test_a_project_keeps_formulas_and_ignored_parts_through_a_rename(user, orders, tmp_path):
    user.document.set_types(["ordered (weekday)"], ColumnType.IGNORED)
    user.data.view.name_typed.emit(0, "placed")
    user.build()
    assert user.state.choices.types["placed (weekday)"] is ColumnType.IGNORED
    user.do(user.commands.save, file=tmp_path / "orders.dtree")
    state = open_project(tmp_path / "orders.dtree")
    assert state.choices == user.state.choices and not state.out_of_date
    assert str(state.table.columns[-1].formula) == "[shipped] - [placed]"
    new = NEW.rename(columns={"ordered": "placed"})
    assert load_tree(tmp_path / "orders.dtree").predict(new) == ["no", "yes"]


def test_a_script_derives_the_label_and_predicts_from_the_sources(tmp_path):
    formulas = {"loss": "[profit] < 0", "days": "[shipped] - [ordered]"}
    build_tree(ORDERS, "loss", derive=formulas).export(tmp_path / "model.dtree")
    assert load_tree(tmp_path / "model.dtree").predict(NEW) == ["no", "yes"]
