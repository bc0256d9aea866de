from dataclasses import replace

import pytest

from dtree_gui.core.base.progress import no_progress
from dtree_gui.core.base.words import phrase
from dtree_gui.core.learning.editing import prune_here
from dtree_gui.core.table.edits.changes import SetCells
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method, Problem, Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.core.tree.values import Focus
from dtree_gui.models.state import SecondTable
from dtree_gui.models.table_changes import after_edits

XOR = "a,b,y\nx,p,no\nx,q,yes\nz,p,yes\nz,q,no\n"


@pytest.fixture
def fit(open_table, build, tmp_path):
    path = tmp_path / "xor.csv"
    path.write_text(XOR)
    open_table(path)
    return build()


def prune(document, node):
    base = document.state.fit
    document.alter_tree(base, prune_here(base.tree, node), phrase("Test", "Prune"))


def test_the_method_follows_the_size_until_one_is_picked(document, open_table):
    open_table(XOR)
    assert (document.state.settings.method, document.state.method_chosen) == (Method.ID3, False)
    open_table(XOR + "x,p,no\n" * 97)
    assert document.state.settings.method is Method.COMPACT
    document.set_method(Method.CART)
    assert document.state.method_chosen


def test_out_of_date_lasts_only_while_the_setup_differs(document, fit):
    assert not document.state.out_of_date
    document.set_types(["a"], ColumnType.IGNORED)
    assert document.state.out_of_date
    assert document.state.tree is fit.tree
    document.set_types(["a"], ColumnType.DISCRETE)
    assert not document.state.out_of_date


def test_a_validation_file_dates_the_tree_only_if_pruning_reads_it(document, fit, build):
    second = SecondTable("v", document.state.table)
    document.set_validation(second)
    assert not document.state.out_of_date
    build(pruning=Pruning.POST)
    document.set_validation(None)
    assert document.state.out_of_date


def test_undo_and_redo_cover_edits_and_a_build_over_them(document, fit, build):
    prune(document, ROOT)
    build()
    leaves = []
    for step in (document.undo, document.undo, document.undo, document.redo, document.redo):
        step()
        leaves.append(document.state.tree.leaf_count)
    assert leaves == [1, 4, 4, 1, 4]


def test_a_build_over_a_plain_tree_keeps_no_history(document, fit, build):
    build()
    assert document.state.past == ()


def test_an_edit_of_a_replaced_tree_is_dropped(document, fit, build):
    newer = build()
    document.alter_tree(fit, prune_here(fit.tree, ROOT), phrase("Test", "Prune"))
    assert document.state.fit is newer


def test_the_selection_moves_up_to_a_node_that_survives(document, fit):
    parent = fit.tree.children(ROOT)[0]
    document.select_node(fit.tree.children(parent)[0])
    prune(document, parent)
    assert document.state.selected_node == parent


def test_only_work_that_a_click_cannot_redo_is_unsaved(document, fit, open_table):
    assert not document.has_unsaved_work
    prune(document, ROOT)
    assert document.has_unsaved_work
    document.undo()
    assert not document.has_unsaved_work
    document.set_label("a")
    assert document.has_unsaved_work
    open_table(XOR)
    assert document.has_unsaved_work, "pasted cells are in no file"


def test_an_edited_tree_that_build_replaced_is_still_unsaved(document, fit, build, tmp_path):
    prune(document, ROOT)
    build()
    assert document.has_unsaved_work
    document.mark_saved(document.state, tmp_path / "p.dtree")
    assert not document.has_unsaved_work


def test_choices_undo_in_one_history_with_the_tree(document, fit):
    document.set_types(["a"], ColumnType.IGNORED)
    prune(document, ROOT)
    document.set_label("b")
    seen = []
    for _ in range(3):
        document.undo()
        state = document.state
        seen.append((state.choices.label, state.tree.leaf_count, state.out_of_date))
    assert seen == [("y", 1, True), ("y", 4, True), ("y", 4, False)]
    assert not document.has_unsaved_work


def test_changes_made_while_saving_stay_unsaved(document, fit, tmp_path):
    saved = document.state
    document.set_settings(replace(saved.settings, max_depth=1))
    document.mark_saved(saved, tmp_path / "p.dtree")
    assert document.has_unsaved_work
    document.set_settings(saved.settings)
    assert not document.has_unsaved_work


def test_a_late_save_does_not_rename_the_next_document(document, fit, open_table, tmp_path):
    saved = document.state
    open_table(XOR)
    document.mark_saved(saved, tmp_path / "p.dtree")
    assert document.state.project_path is None


def test_only_the_topics_that_changed_are_signalled(document, fit, qtbot):
    with (
        qtbot.assertNotEmitted(document.tree_changed),
        qtbot.waitSignal(document.selection_changed),
    ):
        document.select_node(ROOT)


def test_the_focus_and_cost_change_the_tree_at_once_and_survive_build(document, open_table, build):
    open_table("a,y\n" + "x,no\n" * 3 + "x,yes\n" + "z,no\n" * 9)
    fit = build()
    document.select_node(fit.tree.children(ROOT)[0])
    assert fit.tree.focus == Focus("yes")
    document.set_cost(5)
    state = document.state
    assert state.tree.values[state.selected_node].text == "yes"
    assert not state.out_of_date and not state.past
    document.set_focus("no")
    assert build().tree.focus == Focus("no", 5)
    prune(document, ROOT)
    document.set_focus(None)
    document.undo()
    assert document.state.tree.focus is None


def test_another_label_starts_on_its_own_focus(document, open_table, build):
    open_table("a,y\nno,no\nyes,no\nyes,yes\n")
    document.set_focus("yes")
    document.set_cost(2)
    document.set_label("a")
    assert build().tree.focus == Focus("no")


def test_the_settings_follow_the_kind_of_label(document, open_table):
    open_table("rent,y\n" + "".join(f"{row * 7 % 30}.5,{'uv'[row % 2]}\n" for row in range(30)))
    document.set_method(Method.C45)
    document.set_label("rent")
    assert document.state.settings == Problem(30, regression=True).settings()


def test_undo_brings_back_the_settings_that_a_label_took_away(document, open_table, build):
    open_table("rent,y\n" + "".join(f"{row * 7 % 30}.5,{'uv'[row % 2]}\n" for row in range(30)))
    document.set_method(Method.C45)
    own = build(pruning=Pruning.POST, balance_classes=True, least_rows=4).tree.settings
    document.set_label("rent")
    for_amount = document.state.settings
    document.undo()
    assert document.state.settings == own and not document.state.out_of_date
    document.redo()
    assert document.state.settings == for_amount
    document.set_settings(replace(for_amount, max_depth=2))
    document.undo()
    assert document.state.settings == replace(own, max_depth=2), "what was set since stays"


@pytest.mark.parametrize(("focus", "cost"), [(None, None), (None, 5), ("yes", 5), ("", None)])
def test_the_trees_label_comes_back_with_the_trees_focus_and_cost(
    document, fit, build, focus, cost
):
    if focus is not None:
        document.set_focus(focus)
    document.set_cost(cost)
    tree = document.state.tree
    document.set_label("a")
    document.set_label("y")
    assert (document.state.tree, document.state.cost) == (tree, cost)
    assert build().tree.focus == tree.focus


def test_redo_takes_the_tree_back_to_the_focus_that_it_was_built_with(document, fit, build):
    document.set_focus("yes")
    document.set_label("a")
    build()
    document.set_label("y")
    assert build().tree.focus == Focus("no")
    for step in (document.undo, document.undo, document.redo, document.redo):
        step()
    assert document.state.tree.focus == Focus("no")


def test_an_undone_change_can_be_redone_after_a_plain_build(document, fit, build):
    document.set_label("a")
    document.undo()
    build()
    document.redo()
    assert document.state.choices.label == "a"


def test_the_oldest_steps_give_way_once_undo_holds_too_many_cells(document, fit, monkeypatch):
    monkeypatch.setattr("dtree_gui.models.document.MAX_CELLS_KEPT_FOR_UNDO", 8)
    for text in "12345":
        edit = SetCells((0,), ("a",), ((text,),))
        document.revise(edit.title, **after_edits(document.state, [edit], no_progress).fields)
    while document.state.past:
        document.undo()
    assert document.state.table.column("a").text(0) == "3"


def test_a_focus_that_names_no_class_leaves_no_older_focus_behind(document, fit):
    starting = fit.tree.focus
    document.set_focus("no" if starting.name == "yes" else "yes")
    assert document.state.tree.focus != starting
    document.set_focus("maybe")
    assert document.state.tree.focus == starting
