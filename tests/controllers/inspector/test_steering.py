"""Overruling the method, in the whole window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from dtree_gui.core.learning.fit import fit
from dtree_gui.core.table.table import ColumnType
from dtree_gui.core.tree.settings import Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.code.nested import nested_dict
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
    assert pane.verdict.text() == "2 splits tie at 0.275: 色泽, 脐部. Of these, “脐部” was chosen."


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
    assert "would take the branch “密度 > 7”" in user.prompts.said[-1]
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
    user.do(next(each for each in features.actions() if each.text() == "色泽"))
    assert list(nested_dict(user.state.tree)["纹理"]["清晰"]) == ["色泽"]
    assert user.state.tree.edited[node]


def test_a_decimal_comma_is_refused_as_a_threshold(user, pane, build_text, qtbot):
    tree = build_text("months,y\n1.5,n\n10,n\n30,y\n50.5,y\n")
    bar = pane.steering
    bar.field.selectAll()
    qtbot.keyClicks(bar.field, "12,36")
    qtbot.keyClick(bar.field, Qt.Key.Key_Return)
    user.wait()
    assert user.state.tree is tree and not bar.split.isEnabled()
    assert bar.problem.text() == "“12,36” is not one number. For a decimal, type 12.36."


@pytest.mark.parametrize("by", ["button", "keys", "menu"])
def test_a_split_on_offer_does_not_outlive_its_tree(user, pane, choose, build_text, by):
    build_text("a,x,y\nr,1.5,n\nr,4.5,n\ns,2.5,y\ns,6.5,y\n")
    choose("x")
    assert pane.steering.split.text() == "Split on x"
    menu = QMenu(user.window)
    user.workspace.tree.menu_opening.emit(menu, ROOT)
    entry = next(e for each in menu.findChildren(QMenu) for e in each.actions() if e.text() == "x")
    user.document.set_types(["x"], ColumnType.IGNORED)
    user.document.set_fit(fit(user.state.recipe))
    tree = user.state.tree
    keys = user.parts.steering.split_action
    {"button": pane.steering.split.click, "keys": keys.trigger, "menu": entry.trigger}[by]()
    user.wait()
    assert user.state.tree is tree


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
