"""Overruling the method, in the whole window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Method, Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.views.inspector.steer_bar import SplitDialog
from tests.shared_data import shared


def change_settings(user, **changes):
    user.document.set_settings(replace(user.state.settings, **changes))


def root_test(user):
    ((feature, branches),) = nested_dict(user.state.tree).items()
    return feature, list(branches)


@pytest.mark.parametrize(
    ("pruning", "with_colour", "with_navel", "leaves"),
    [(Pruning.NONE, 2, 3, 11), (Pruning.PRE, 4, 5, 3), (Pruning.POST, 4, 5, 7)],
)
def test_forcing_the_navel_gives_the_books_figures(
    user, pane, click, choose, pruning, with_colour, with_navel, leaves
):
    user.open(shared("textbook/watermelon_2.0_train.csv"))
    change_settings(user, pruning=Pruning.PRE)
    user.prompts.files.append(shared("textbook/watermelon_2.0_valid.csv"))
    user.setup.settings.validation_file_requested.emit()
    user.wait()
    change_settings(user, pruning=pruning)
    user.build()
    assert f"{with_colour} of 7 right" in pane.accuracy.text()

    choose("脐部")
    assert pane.steering.split.text() == "Split on 脐部"
    click(pane.steering.split)
    assert root_test(user)[0] == "脐部"
    assert user.state.tree.leaf_count == leaves
    assert pane.accuracy.isVisible()
    assert pane.accuracy.text().startswith(f"Validation rows: {with_navel} of 7 right")
    assert pane.verdict.text().startswith("The split on “脐部” was chosen by hand. 2 features tie")


def test_a_threshold_of_ones_own(user, pane, choose, qtbot):
    user.build(shared("textbook/watermelon_3.0.csv"))
    choose("密度")
    field = pane.steering.field
    field.selectAll()
    qtbot.keyClicks(field, "half")
    assert not pane.steering.split.isEnabled()
    field.selectAll()
    qtbot.keyClicks(field, "0.5")
    qtbot.keyClick(field, Qt.Key.Key_Return)
    user.wait()
    assert root_test(user) == ("密度", ["<=0.5", ">0.5"])
    assert pane.title.text() == "密度 ≤ 0.5"
    assert not pane.accuracy.isVisible(), "cross-validation does not score an edited tree"


def test_a_threshold_outside_the_rows_changes_nothing(user, pane, choose, click):
    tree = user.build(shared("textbook/watermelon_3.0.csv"))
    choose("密度")
    pane.steering.field.setText("7")
    click(pane.steering.split)
    assert "either side of 密度 = 7" in user.prompts.said[-1]
    assert user.state.tree is tree


def test_every_change_can_be_undone_and_redone(user, pane, choose, click):
    user.open(shared("textbook/watermelon_2.0.csv"))
    change_settings(user, max_depth=1)
    trees = [user.build()]
    user.select_node(trees[0].children(ROOT)[0])
    assert "depth limit" in pane.outcome.text()
    click(pane.steering.grow)
    trees.append(user.state.tree)
    choose("触感")
    click(pane.steering.split)
    trees.append(user.state.tree)
    click(pane.steering.prune)
    trees.append(user.state.tree)
    assert [tree.leaf_count for tree in trees] == [3, 5, 4, 3]
    assert "pruned by hand" in pane.outcome.text()

    for tree in trees[-2::-1]:
        user.do(user.commands.undo)
        assert user.state.tree is tree
    assert "depth limit" in pane.outcome.text()
    for tree in trees[1:]:
        user.do(user.commands.redo)
        assert user.state.tree is tree


def test_the_context_menu_acts_on_its_own_node(user):
    tree = user.build(shared("textbook/watermelon_2.0.csv"))
    node, menu = tree.children(ROOT)[0], QMenu(user.window)
    user.workspace.tree.menu_opening.emit(menu, node)
    assert user.parts.steering.prune_action in menu.actions()
    features = next(each for each in menu.findChildren(QMenu) if each.title() == "Split on")
    user.do(next(each for each in features.actions() if each.text() == "脐部"))
    assert list(nested_dict(user.state.tree)["纹理"]["清晰"]) == ["脐部"]
    assert user.state.tree.edited[node]


def test_the_dialog_splits_even_a_pure_leaf(user, pane, click):
    tree = user.build(shared("textbook/watermelon_3.0.csv"))
    user.select_node(tree.children(ROOT)[2])
    assert not pane.steering.grow.isEnabled()
    click(pane.steering.split)
    dialog = pane.findChild(SplitDialog)
    assert not dialog.field.isVisible()
    dialog.feature.setCurrentText("密度")
    dialog.field.setText("0.3")
    click(dialog.split)
    assert nested_dict(user.state.tree)["纹理"]["模糊"] == {"密度": {"<=0.3": "否", ">0.3": "否"}}


GRADES = "grade,size,y\n" + "a,1.5,n\na,8.5,n\nb,2.5,n\nb,7.5,y\nc,3.5,y\nc,6.5,y\n"


def test_the_dialog_starts_on_the_selected_candidate(user, pane, choose, build_text):
    build_text(GRADES)
    choose("size")
    user.do(user.parts.steering.split_action)
    dialog = pane.findChild(SplitDialog)
    assert (dialog.feature.currentText(), dialog.field.text()) == ("size", "3")


def test_the_dialog_starts_on_the_selected_candidates_groups(user, pane, build_text):
    build_text(GRADES)
    user.document.set_method(Method.CART)
    user.build()
    user.do(user.parts.steering.split_action)
    dialog = pane.findChild(SplitDialog)
    assert dialog.request.group == user.state.tree.split(ROOT).groups[0]
    assert dialog.split.isDefault()


def test_the_groups_of_a_split_can_be_chosen(user, pane, click, build_text):
    build_text(GRADES)
    click(pane.steering.split)
    dialog = pane.findChild(SplitDialog)
    for place in range(3):
        dialog.values.item(place).setCheckState(Qt.CheckState.Checked)
    assert not dialog.split.isEnabled()
    dialog.values.item(1).setCheckState(Qt.CheckState.Unchecked)
    click(dialog.split)
    assert user.state.tree.split(ROOT).groups == ((0, 2), (1,))
    assert pane.verdict.text().startswith("The split on “grade: a, c” was chosen by hand.")


@pytest.mark.parametrize(("keeps", "below"), [(True, "b"), (False, "x")])
def test_a_threshold_can_move_and_keep_the_splits_below(
    pane, user, click, build_text, keeps, below
):
    build_text("x,b,y\n0.5,r,n\n2,s,n\n3,r,n\n4,s,n\n5,r,y\n6,r,y\n7,s,m\n8,r,y\n9,r,y\n")
    bar = pane.steering
    assert not bar.keep_below.isVisible()
    bar.field.setText("2.5")
    assert bar.keep_below.isVisible()
    bar.keep_below.setChecked(keeps)
    click(bar.split)
    assert list(nested_dict(user.state.tree)["x"][">2.5"]) == [below]


def test_a_date_is_read_and_typed_as_a_date(user, pane, click, build_text, qtbot):
    days = "".join(f"2024-03-{day:02},{'ny'[day > 12]}\n" for day in range(2, 24, 3))
    build_text(f"day,y\n{days}")
    field = pane.steering.field
    assert (pane.title.text(), field.text()) == ("day: up to 2024-03-12", "2024-03-12")
    pane.opener.click()
    user.wait()
    assert "up to 2024-03-03\t" in pane.others.text()
    field.selectAll()
    qtbot.keyClicks(field, "2024/3/6")
    click(pane.steering.split)
    assert pane.title.text() == "day: up to 2024-03-06"


def test_an_ordered_column_is_read_and_typed_as_its_values(user, pane, click, build_text):
    build_text("size,fits\nS,n\nM,n\nL,y\nXL,y\n")
    choices = user.state.choices.with_types(user.state.table, ["size"], ColumnType.ORDERED)
    user.document.set_choices(choices.with_values("size", {}, ("S", "M", "L", "XL")))
    user.build()
    assert pane.steering.field.text() == "M"
    pane.steering.field.setText("huge")
    assert not pane.steering.split.isEnabled()
    pane.steering.field.setText("S")
    click(pane.steering.split)
    assert pane.title.text() == "size: S"
