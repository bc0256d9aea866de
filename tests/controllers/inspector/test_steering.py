"""Overruling the method, in the whole window."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QMenu

from dtree_gui.core.tree.settings import Pruning
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.views.inspector.steer_bar import SplitDialog
from tests.shared_data import shared

LEFT = Qt.MouseButton.LeftButton


@pytest.fixture
def pane(user):
    return user.parts.node_pane


@pytest.fixture
def click(user, qtbot):
    def click_on(widget, **where):
        assert widget.isVisible() and widget.isEnabled()
        qtbot.mouseClick(widget, LEFT, **where)
        user.wait()

    return click_on


@pytest.fixture
def choose(pane, click):
    def choose_candidate(name):
        view, model = pane.candidates.view, pane.candidates.model
        index = model.match(model.index(0), Qt.ItemDataRole.DisplayRole, name)[0]
        click(view.viewport(), pos=view.visualRect(index).center())

    return choose_candidate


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
    assert f"gets {with_colour} of 7 right" in pane.accuracy.text()

    choose("脐部")
    assert pane.steering.split.text() == "Split on 脐部"
    click(pane.steering.split)
    assert root_test(user)[0] == "脐部"
    assert user.state.tree.leaf_count == leaves
    assert pane.accuracy.isVisible()
    assert pane.accuracy.text().startswith(
        f"Validation rows: the tree gets {with_navel} of 7 right"
    )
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
    assert not dialog.field.isEnabled()
    dialog.feature.setCurrentText("密度")
    dialog.field.setText("0.3")
    click(dialog.split)
    assert nested_dict(user.state.tree)["纹理"]["模糊"] == {"密度": {"<=0.3": "否", ">0.3": "否"}}
