"""No command, click or finished job gets ahead of an edit, on a table large enough for jobs."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QCheckBox, QMenu

from dtree_gui.controllers.data import editing, taking_out
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.project import load_project
from dtree_gui.formats.reading import read_table
from dtree_gui.models.preferences import Language
from dtree_gui.views.widgets.controls import action, push_button
from tests.translation.tour import switch_language

NAMES = (*"abcdefghi", "y")


@pytest.fixture(autouse=True)
def table(user, tmp_path):
    lines = [NAMES, *([f"{name}{row % 3}" for name in NAMES] for row in range(600))]
    path = tmp_path / "large.csv"
    path.write_text("".join(",".join(line) + "\n" for line in lines))
    user.window.activateWindow()
    user.wait(user.window.isActiveWindow, seconds=5)
    user.open(path)
    return path


def type_two_cells(user):
    """The first is still a job, and the second is still being typed."""
    user.select_cells((0, 0))
    user.press("good", "<Return>", "oops", wait=False)
    assert user.jobs.is_running(editing.EDIT_JOB) and not user.state.edited.edits


def top_cells(table, name="a"):
    return table.column(name).texts()[:2]


def test_undo_takes_back_the_cell_being_typed_and_redo_brings_it_back(user):
    type_two_cells(user)
    user.do(user.commands.undo)
    assert top_cells(user.state.table) == ["good", "a1"]
    user.do(user.commands.redo)
    assert top_cells(user.state.table) == ["good", "oops"]


def test_save_and_save_table_as_write_every_cell(user, tmp_path):
    type_two_cells(user)
    user.do(user.commands.save, file=tmp_path / "work.dtree")
    assert top_cells(load_project(tmp_path / "work.dtree").table) == ["good", "oops"]
    assert not user.document.has_unsaved_work
    user.select_cells((0, 0))
    user.press("late", wait=False)
    user.do(user.data.commands.save_table, file=tmp_path / "out.csv")
    assert top_cells(read_table(tmp_path / "out.csv").table) == ["late", "oops"]


def test_build_reads_every_cell(user):
    type_two_cells(user)
    user.build()
    assert top_cells(user.state.fit.recipe.table) == ["good", "oops"]


@pytest.mark.parametrize("kind", ["action", "button", "any widget"])
def test_a_command_that_knows_nothing_of_the_gate_passes_it(user, kind):
    seen = []

    def read():
        seen.append(top_cells(user.state.table))

    type_two_cells(user)
    if kind == "action":
        command = action(user.window, "New", "")
        command.triggered.connect(read)
        command.trigger()
    elif kind == "button":
        push_button("New", "", read).click()
    else:
        box = QCheckBox("New", user.window, focusPolicy=Qt.FocusPolicy.NoFocus, clicked=read)
        box.move(0, 100)
        box.adjustSize()
        box.show()
        place = box.geometry().center()
        QTest.mouseClick(user.window.windowHandle(), Qt.MouseButton.LeftButton, pos=place)
    assert seen == [["good", "oops"]]


def test_typing_runs_on_and_cancel_does_not_wait(user):
    user.select_cells((0, 0))
    for key in (Qt.Key.Key_1, Qt.Key.Key_Return, Qt.Key.Key_2):
        QTest.keyClick(user.window.windowHandle(), key)
    assert user.window.focusWidget().text() == "2"
    user.press("<Escape>")
    assert top_cells(user.state.table) == ["1", "a1"], "Esc gives up only the cell being typed"
    user.press("3", "<Return>", wait=False)
    user.do(user.commands.cancel)
    assert top_cells(user.state.table) == ["1", "a1"]


def test_a_new_language_keeps_the_edits(user):
    type_two_cells(user)
    switch_language(user, Language.CHINESE)
    assert top_cells(user.state.table) == ["good", "oops"]


def test_a_reload_that_ends_meanwhile_keeps_the_edits(user, table):
    table.write_text(table.read_text() + ",".join("z" * 10) + "\n")
    user.commands.reload.trigger()
    type_two_cells(user)
    user.wait()
    assert (user.state.table.row_count, top_cells(user.state.table)) == (601, ["good", "oops"])


def test_a_sort_that_ends_meanwhile_keeps_the_cell_being_typed(user):
    user.data.view.horizontalHeader().setSortIndicator(1, Qt.SortOrder.DescendingOrder)
    user.select_cells((0, 0))
    user.press("good")
    assert top_cells(user.state.table) == ["good", "a1"]


def test_a_cell_stays_in_its_column_when_an_earlier_edit_moves_that(user):
    user.select_cells((0, 0))
    user.data.commands.delete_columns.trigger()
    user.select_cells((0, 1))
    user.press("good", "<Return>", wait=False)
    user.wait()
    assert top_cells(user.state.table, "b") == ["good", "b1"]


def test_an_edit_that_fails_is_explained_and_the_next_is_still_made(user):
    user.select_cells((0, 0))
    user.data.commands.delete_rows.trigger()
    user.press("gone", "<Return>", "good", "<Return>", wait=False)
    user.wait()
    assert user.prompts.said == ["That row is no longer in the table."]
    assert top_cells(user.state.table) == ["good", "a2"]


def test_typing_after_add_row_goes_into_the_new_row(user):
    user.data.commands.add_row.trigger()
    user.press("new", "<Return>")
    assert user.shown_column("a")[-2:] == ["a2", "new"]


def test_typing_after_insert_rows_goes_into_the_new_row(user):
    user.select_cells((0, 0))
    user.data.commands.insert_rows.trigger()
    for key in (Qt.Key.Key_1, Qt.Key.Key_Return):
        QTest.keyClick(user.window.windowHandle(), key)
    user.wait()
    assert top_cells(user.state.table) == ["1", "a0"]


@pytest.mark.parametrize("command", ["paste", "rename_column"])
def test_a_command_whose_selection_goes_while_it_waits_does_nothing(user, command):
    QGuiApplication.clipboard().setText("5")
    user.select_cells((0, 0))
    user.data.commands.clear.trigger()
    user.document.table_changed.connect(user.data.view.clearSelection)
    user.do(getattr(user.data.commands, command))
    assert len(user.state.past) == 1


def test_a_typed_in_table_grows_by_one_row_for_each_row_typed(user, monkeypatch):
    monkeypatch.setattr(editing, "MAX_CELLS_WITHOUT_A_JOB", 0)
    user.do(user.commands.new_table)
    for first, second in ("xy", "pq", "rs", "tu"):
        user.press(first, "<Tab>", second, "<Return>", wait=False)
    user.wait()
    assert [column.texts() for column in user.state.table.columns] == [list("prt"), list("qsu")]


@pytest.mark.parametrize("cells_at_once", [0, 10_000])
def test_cutting_and_pasting_everything_changes_nothing(user, monkeypatch, cells_at_once):
    monkeypatch.setattr(taking_out, "CELLS_AT_ONCE", cells_at_once)
    before = user.state
    user.select_cells((0, 0))
    user.press("<Ctrl+A>", "<Ctrl+X>", "<Ctrl+V>", wait=False)
    user.wait()
    assert len(user.state.past) == 2 and user.state.choices == before.choices
    assert [c.texts() for c in user.state.table.columns] == [
        c.texts() for c in before.table.columns
    ]


def test_a_whole_table_pasted_into_a_new_one_brings_its_names(user):
    user.select_cells((0, 0))
    user.press("<Ctrl+A>", "<Ctrl+C>", "<Ctrl+N>", "<Escape>", "<Ctrl+V>")
    assert (user.state.table.names, user.state.table.row_count) == (NAMES, 600)


def test_a_nodes_rows_are_copied_as_they_are_now(user):
    user.build()
    user.parts.taking_out.add_node_items(menu := QMenu(user.window), ROOT)
    type_two_cells(user)
    user.do(menu.actions()[-1])
    lines = QGuiApplication.clipboard().text().splitlines()
    assert [line.split("\t")[0] for line in lines[:4]] == ["a", "good", "oops", "a2"]
