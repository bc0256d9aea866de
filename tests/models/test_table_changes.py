"""Seeded runs of edits, against the same edits made to plain lists and read from a file."""

import csv
import random
from dataclasses import replace

import pytest

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.base.words import set_translator
from dtree_gui.core.learning.fit import fit
from dtree_gui.core.table.cells import CellRules, value_key
from dtree_gui.core.table.edits import changes
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.formats.project import save_project
from dtree_gui.formats.project.table_parts import describe_table
from dtree_gui.formats.tables.table_files import Sheet, save_sheet
from dtree_gui.models.projects import open_project, project_of
from dtree_gui.models.table_changes import after_edits
from tests.formats.trees import FIXTURES

KINDS = [
    ["sun", "rain", "Sun", "fog, thick", "晴", "?"],
    ["1", "2", "3", "4", "1.0", "NA"],
    ["0.5", "12.25", "7", "-3", "1e3", "8.5", "40", "", "9%"],
    ["2024-03-01", "2024-11-20", "2023-01-15", "2025-06-30", ""],
    ["yes", "no"],
]


class Plain:
    """A table as lists, which makes each random edit to itself and hands it over."""

    def __init__(self, seed):
        self.random = random.Random(seed)
        self.names = ["sky", "size", "rate", "day", "go"]
        self.rows = {row: list(map(self.random.choice, KINDS)) for row in range(24)}
        self.next_id, self.left_out = len(self.rows), set()

    def some_rows(self):
        return tuple(self.random.sample(list(self.rows), self.random.randint(1, 2)))

    def edit(self, step):
        kinds = [self.set_cells] * 4 + [self.insert_row, self.delete_rows, self.leave_out]
        return self.random.choice([*kinds, self.insert_column, self.rename, self.delete_column])(
            step
        )

    def set_cells(self, _):
        rows, place = self.some_rows(), self.random.randrange(len(self.names))
        for row in rows:
            self.rows[row][place] = self.random.choice(self.random.choice(KINDS))
        cells = tuple((self.rows[row][place],) for row in rows)
        return [changes.SetCells(rows, (self.names[place],), cells)]

    def insert_row(self, _):
        above, new, self.next_id = (
            self.random.choice(list(self.rows)),
            self.next_id,
            self.next_id + 1,
        )
        pairs = list(self.rows.items())
        pairs.insert(list(self.rows).index(above), (new, list(self.random.choice(pairs)[1])))
        self.rows = dict(pairs)
        cells = changes.SetCells((new,), tuple(self.names), (tuple(self.rows[new]),))
        return [changes.InsertRows(1, above), cells]

    def delete_rows(self, _):
        rows = self.some_rows()
        self.rows = {row: cells for row, cells in self.rows.items() if row not in rows}
        return [changes.DeleteRows(rows)]

    def leave_out(self, _):
        self.left_out.update(rows := self.some_rows())
        return [changes.LeaveOut(rows)]

    def insert_column(self, step):
        place, kind = self.random.randrange(len(self.names)), self.random.choice(KINDS)
        self.names.insert(place, name := f"new {step}")
        for cells in self.rows.values():
            cells.insert(place, self.random.choice(kind))
        column = tuple((cells[place],) for cells in self.rows.values())
        cells = changes.SetCells(tuple(self.rows), (name,), column)
        return [changes.InsertColumn(name, self.names[place + 1]), cells]

    def rename(self, step):
        place = self.random.randrange(len(self.names))
        old, self.names[place] = self.names[place], f"名 {step}"
        return [changes.RenameColumn(old, self.names[place])]

    def delete_column(self, step):
        if len(self.names) <= 3:
            return self.set_cells(step)
        place = self.random.randrange(len(self.names) - 1)
        for cells in self.rows.values():
            del cells[place]
        return [changes.DeleteColumns((self.names.pop(place),))]

    def write(self, path):
        with path.open("w", encoding="utf-8", newline="") as file:
            kept = (cells for row, cells in self.rows.items() if row not in self.left_out)
            csv.writer(file).writerows([self.names, *kept])
        return path


def cells_of(table):
    return {column.name: column.texts() for column in table.columns}


def values_of(table):
    """A workbook holds the number 1 for both `1` and `1.0`."""
    return {c.name: [value_key(text, CellRules()) for text in c.texts()] for c in table.columns}


def outcome(state):
    tree = fit(state.recipe).tree
    return cells_of(state.table), state.choices, state.settings, tree.schema, nested_dict(tree)


@pytest.mark.parametrize("seed", range(12))
def test_any_run_of_edits(document, open_table, build, tmp_path, seed):
    plain = Plain(seed)
    open_table(plain.write(tmp_path / "start.csv"))
    start = document.state
    for step in range(12):
        edits = plain.edit(step)
        document.revise(edits[-1].title, **after_edits(document.state, edits, no_progress).fields)
        if step == seed % 12:
            build()
    edited = document.state

    save_project(tmp_path / "work.dtree", project_of(edited))
    saved = open_project(tmp_path / "work.dtree")
    assert outcome(saved) == outcome(edited)
    assert cells_of(saved.edited.whole) == cells_of(edited.edited.whole)
    if saved.fit.recipe:
        for name in (column.name for column in saved.tree.schema.columns):
            assert cells_of(saved.fit.recipe.table)[name] == cells_of(edited.fit.recipe.table)[name]
    else:
        later = edited.edited.edits[len(edited.fit.recipe.table.edits) :]
        assert {changes.DeleteRows, changes.DeleteColumns} & set(map(type, later))
    assert saved.out_of_date == edited.out_of_date == (seed % 12 < 11)

    while document.state.past:
        document.undo()
    undone = document.state
    assert undone.table is start.table and undone.recipe == start.recipe
    assert not document.has_unsaved_work

    save_sheet(tmp_path / "saved.xlsx", Sheet.of_table(edited.table))
    open_table(plain.write(tmp_path / "plain.csv"))
    # Cells, choices and settings. Missing marks may differ: no edit changes another column's.
    assert outcome(document.state)[:3] == outcome(edited)[:3]
    open_table(tmp_path / "saved.xlsx")
    assert values_of(document.state.table) == values_of(edited.table)
    assert outcome(document.state)[1:3] == outcome(edited)[1:3]


def test_leaving_rows_out_does_not_turn_regression_into_classification(document, open_table):
    open_table("x,y\n" + "".join(f"{'ab'[n % 2]},{n * n}\n" for n in range(6)))
    change = after_edits(document.state, [changes.LeaveOut((2,))], no_progress)
    assert document.state.choices.regression and change.fields["choices"].regression


@pytest.mark.parametrize(
    "edit", [changes.SetCells((0,), ("grew",), (("是",),)), changes.DeleteRows((3,))]
)
def test_a_version_1_project_keeps_its_types_and_rules_through_an_edit(edit):
    state = open_project(FIXTURES / "project-v1.dtree")
    fields = after_edits(state, [edit], no_progress).fields
    assert fields["choices"] == state.choices
    records = (describe_table(each.table).columns[:-1] for each in (state, fields["edited"]))
    assert next(records) == next(records)


@pytest.mark.parametrize("is_out_of_date", [False, True])
def test_nothing_is_inferred_as_an_edited_table_opens(
    document, open_table, build, tmp_path, is_out_of_date
):
    """Another language, like another release, infers otherwise: it names a blank in its words."""

    def edit(change):
        document.revise(change.title, **after_edits(document.state, [change], no_progress).fields)

    open_table("member,paid,y\n" + "x,x,no\n,x,yes\nx,,no\n,x,yes\n" * 2)
    edit(changes.LeaveOutWhere("paid", changes.Comparison.EQUAL, "(blank)"))
    assert len(build().dataset) == 6
    if is_out_of_date:
        edit(changes.SetCells((0,), ("y",), (("yes",),)))
    save_project(tmp_path / "work.dtree", project_of(document.state))
    set_translator(lambda context, text: text.upper())
    try:
        saved = open_project(tmp_path / "work.dtree")
    finally:
        set_translator(None)
    assert describe_table(saved.table) == describe_table(document.state.table)
    assert (len(saved.fit.dataset), saved.out_of_date) == (6, is_out_of_date)


def test_a_project_whose_edits_do_not_apply_is_damaged(document, open_table, tmp_path):
    open_table("a,y\nx,no\nz,yes\n")
    edited = document.state.edited
    edited = edited.with_overlay(edited.overlay, [changes.DeleteRows((7,))], no_progress)
    save_project(tmp_path / "work.dtree", project_of(replace(document.state, edited=edited)))
    with pytest.raises(InputError, match="is damaged"):
        open_project(tmp_path / "work.dtree")
