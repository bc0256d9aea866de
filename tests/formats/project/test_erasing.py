"""A saved project holds no cell that the user has deleted or typed over."""

import zipfile
from dataclasses import replace

import pytest

from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.learning.evaluation_plan import EvaluationPlan, PlanKind
from dtree_gui.core.learning.fit import fit
from dtree_gui.core.table.edits.carrying import carried_edits
from dtree_gui.core.table.edits.changes import (
    Comparison,
    DeleteColumns,
    DeleteRows,
    InsertColumn,
    InsertRows,
    LeaveOut,
    LeaveOutWhere,
    RenameColumn,
    SetCells,
    Tick,
    Transpose,
)
from dtree_gui.core.table.table import ColumnType
from dtree_gui.drawing.view import ViewState
from dtree_gui.formats.project import Project, save_project
from dtree_gui.formats.project.saving import write_project
from dtree_gui.formats.reading import read_pasted
from dtree_gui.models.projects import open_project, project_of
from dtree_gui.models.source import first_state
from dtree_gui.models.state import SecondTable
from dtree_gui.models.table_changes import after_edits
from tests.core.table.test_edits import cell, lines

HEADER, SECRET_ROW = "name,town,age,seen,buys", 5
ROWS = [
    f"Person{n:02},{('Leeds', 'York', 'Hull')[n % 3]},{20 + n},2024-03-{n + 1:02},"
    f"{'no' if n % 3 else 'yes'}"
    for n in range(24)
]
ROWS[SECRET_ROW] = "Person05,Secretville,98765,secret day,yes"


def table_of(rows):
    return read_pasted("\n".join([HEADER, *rows]))


def worked(*steps):
    """The document after edits, `built`, and functions of the state."""
    state = first_state("people.csv", table_of(ROWS))
    for step in steps:
        if callable(step):
            state = step(state)
        else:
            state = replace(state, **after_edits(state, [step], no_progress).fields)
    return state


def built(state):
    return replace(state, fit=fit(state.recipe))


def lumped(state):
    choices = state.choices.with_values("town", {"Secretville": "Hull"})
    return replace(state, choices=choices.with_values("name", {"Person05": "P"}))


def ordered(state):
    choices = state.choices.with_values("town", {}, ["York", "Secretville", "Hull", "Leeds"])
    return replace(state, choices=choices.with_types(state.table, ["town"], ColumnType.ORDERED))


def with_test_file(state):
    return replace(state, test=SecondTable("test.csv", table_of(ROWS[:4]).table))


def about_towns(state):
    choices = state.choices.with_label(state.table, "town")
    return replace(state, choices=choices, focus="Secretville")


def focused(state):
    return replace(state, fit=replace(state.fit, tree=state.tree.focused("Secretville", 2)))


def reopened(state, tmp_path):
    save_project(tmp_path / "a.dtree", project_of(state))
    return open_project(tmp_path / "a.dtree")


NO_NAME, NO_ROW = DeleteColumns(("name",)), DeleteRows((SECRET_ROW,))
OF_ROW = "secret person05 98765"
CASES = {
    "column": ("person", NO_NAME),
    "column of dates": ("2024 secret_day", built, DeleteColumns(("seen",))),
    "column of numbers": ("98765", built, DeleteColumns(("age",))),
    "ignored column": ("person", lumped, built, NO_NAME),
    "tested column": ("secretville leeds", lumped, built, DeleteColumns(("town",))),
    "renamed column": ("person", built, RenameColumn("name", "who"), DeleteColumns(("who",))),
    "test file's column": ("person", with_test_file, built, NO_NAME),
    "label": ("secretville leeds", about_towns, built, focused, DeleteColumns(("town",))),
    "typed column": ("typed", InsertColumn("x"), cell(0, "x", "typed"), DeleteColumns(("x",))),
    "row": (OF_ROW, NO_ROW, built),
    "row of the tree": (OF_ROW, built, NO_ROW),
    "row with a renamed value": (OF_ROW, lumped, built, NO_ROW),
    "left-out row with a renamed value": (OF_ROW, lumped, LeaveOut((5,)), built, NO_ROW),
    "row in an order": (OF_ROW, ordered, built, NO_ROW),
    "row in an order, rebuilt": (OF_ROW, ordered, NO_ROW, built),
    "row of a class": (OF_ROW, about_towns, built, focused, NO_ROW),
    "typed row": ("typed", InsertRows(1), cell(24, "town", "typed"), built, DeleteRows((24,))),
    "condition on a row": (OF_ROW, LeaveOutWhere("name", Comparison.EQUAL, "Person05"), NO_ROW),
    "condition on a column": (
        "person",
        LeaveOutWhere("name", Comparison.EQUAL, "Person05"),
        NO_NAME,
    ),
    "typed over": ("person05 typed", built, cell(5, "name", "typed"), cell(5, "name", "")),
    "cleared": ("person", built, SetCells(tuple(range(24)), ("name",), (("",),) * 24)),
    "transposed": ("leeds town", Transpose(), DeleteRows((0,)), Tick((1,))),
    "transposed and built": ("leeds", Transpose(), DeleteRows((0,)), built, InsertRows(1)),
    "then transposed": (OF_ROW, built, NO_ROW, Transpose()),
}


@pytest.mark.parametrize("case", CASES)
def test_no_deleted_cell_is_saved_and_all_that_is_shown_is(tmp_path, case):
    secrets, *steps = CASES[case]
    state = worked(*steps)
    saved = reopened(state, tmp_path)
    data = (tmp_path / "a.dtree").read_bytes().lower()
    assert [s for s in secrets.split() if s.replace("_", " ").encode() in data] == []
    for again in (saved, reopened(saved, tmp_path)):
        assert lines(again.edited.whole) == lines(state.edited.whole)
        assert (lines(again.table), again.choices) == (lines(state.table), state.choices)
        assert (again.tree and again.tree.leaf_count) == (state.tree and state.tree.leaf_count)
    name = saved.table.names[0]
    assert saved.edited.then([cell(1, name, "new")]).whole.row_count == saved.edited.whole.row_count


@pytest.mark.parametrize(
    ("steps", "keeps_rows"),
    [
        ((built, NO_NAME), True),
        ((built, cell(0, "town", "York")), True),
        ((LeaveOut((SECRET_ROW,)), built, NO_ROW), True),
        ((built, NO_ROW), False),
    ],
)
def test_an_out_of_date_tree_keeps_its_rows_unless_they_are_deleted(tmp_path, steps, keeps_rows):
    state = worked(*steps)
    with (tmp_path / "b.dtree").open("wb") as file:
        notes = write_project(file, project_of(state))
    saved = reopened(state, tmp_path)
    assert (saved.fit.recipe is not None, not notes) == (keeps_rows, keeps_rows)
    if keeps_rows:
        assert saved.fit.recipe.table.column("town").text(0) == "Leeds"


def test_a_row_deleted_after_reopening_leaves_the_tree_too(tmp_path):
    state = reopened(worked(built, DeleteRows((0,))), tmp_path)
    assert "Secretville" in state.tree.schema.features[0].values
    saved = reopened(replace(state, **after_edits(state, [NO_ROW], no_progress).fields), tmp_path)
    assert saved.tree.schema.features[0].values == ("Leeds", "York", "Hull", "(deleted 4)")


@pytest.mark.parametrize("naming", [lumped, ordered])
def test_a_model_built_after_a_deletion_has_none_of_its_values(tmp_path, naming):
    tree = worked(naming, NO_ROW, built).tree
    assert 0 in tree.used_features
    save_project(tmp_path / "a.dtree", Project.model(tree, ViewState()))
    assert b"Secret" not in (tmp_path / "a.dtree").read_bytes()


NEW = "Newcomer,York,50,2024-04-01,no"
FILES = {
    "unchanged": ROWS,
    "longer": [*ROWS, NEW],
    "longer at the top": [NEW, *ROWS],
    "longer in the middle": [*ROWS[:12], NEW, *ROWS[12:]],
}


@pytest.mark.parametrize("file", FILES)
def test_a_reopened_project_takes_a_changed_file_as_the_open_one_does(tmp_path, file):
    edits = NO_NAME, DeleteRows((5, 6, 23)), cell(2, "age", "7"), cell(15, "town", "Bath")
    state, new = worked(*edits, LeaveOut((9,))), table_of(FILES[file]).table
    carried, lost = carried_edits(reopened(state, tmp_path).edited, new)
    assert lines(carried.table) == lines(carried_edits(state.edited, new)[0].table)
    assert ["only by their place" in line for line in lost] == [True]


def test_a_typed_over_cell_is_found_in_a_sorted_file(tmp_path):
    state = worked(cell(2, "age", "7"), cell(3, "name", "Di"))
    carried, lost = carried_edits(reopened(state, tmp_path).edited, table_of(ROWS[::-1]).table)
    assert (lines(carried.table)[:0:-1], lost) == (lines(state.table)[1:], [])


@pytest.mark.parametrize("rows", [ROWS[:5] + ROWS[6:], [NEW] * 24])
def test_no_other_row_is_deleted_in_the_place_of_one_that_the_file_lacks(tmp_path, rows):
    saved = reopened(worked(NO_ROW), tmp_path)
    carried, lost = carried_edits(saved.edited, table_of(rows).table)
    assert lines(carried.table)[1:] == rows
    assert lost == ["Delete Rows: Row 6 has changed or gone."]


@pytest.mark.parametrize("edit", [DeleteColumns(("town",)), DeleteRows((SECRET_ROW, 6))])
def test_a_test_plan_does_not_quote_a_deleted_value(edit, tmp_path):
    def marked(state):
        plan = EvaluationPlan(PlanKind.WHERE, "town", "Secretville")
        return replace(state, choices=replace(state.choices, test_plan=plan))

    second = SetCells((6,), ("town", "buys"), (("Secretville", "no"),))

    save_project(tmp_path / "a.dtree", project_of(worked(second, marked, built, edit)))
    with zipfile.ZipFile(tmp_path / "a.dtree") as archive:
        assert not any(b"Secretville" in archive.read(name) for name in archive.namelist())
