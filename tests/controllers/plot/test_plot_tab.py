import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QApplication

from dtree_gui.bundled import resource_path
from dtree_gui.core.explanation.replay import Stage


@pytest.fixture
def pane(user):
    user.build(resource_path("samples", "iris.csv"))
    assert user.workspace.plot.view.plot is None  # nothing is worked out while it is out of sight
    user.do(user.workspace.plot_command)
    return user.workspace.plot


def choose(user, box, index):
    box.setCurrentIndex(index)
    box.activated.emit(index)
    user.wait()


def test_it_follows_the_replay_a_change_of_size_and_the_selection(user, pane, qtbot):
    tree = user.state.tree
    assert len(pane.view.plot.leaves) == tree.leaf_count > 2
    user.document.show_stage(Stage(tree, frozenset({0})))
    user.wait()
    assert sorted(pane.view.plot.leaves) == [1, 2]
    user.document.show_stage(None)
    user.wait()

    pane.grab()
    qtbot.mouseClick(pane.view, Qt.MouseButton.LeftButton, pos=QPoint(pane.view.width() - 40, 40))
    user.wait()
    plot, leaf = pane.view.plot, user.state.selected_node
    assert "virginica" in tree.values[leaf].text
    assert plot.leaves[plot.chosen_areas].tolist() == [leaf]

    user.parts.evaluation_pane.sizes.smaller.click()
    user.wait()
    assert len(pane.view.plot.leaves) == user.state.tree.leaf_count < tree.leaf_count


def test_the_axes_stay_apart_and_outlast_a_build(user, pane):
    def axes():
        return pane.across.currentIndex(), pane.up.currentIndex()

    across, up = axes()
    choose(user, pane.across, up)
    assert axes() == (up, across)
    choose(user, pane.up, 4)
    assert pane.view.plot.has_steps
    choose(user, pane.up, up)
    assert axes() == ((up + 1) % 4, up)
    user.build()
    assert (pane.view.plot.up.name, axes()) == (pane.up.currentText(), ((up + 1) % 4, up))


def test_it_is_copied_as_a_picture(user, pane):
    QApplication.clipboard().clear()
    user.do(pane.copy)
    assert QApplication.clipboard().image().size().toTuple() == (2160, 1500)
    QApplication.clipboard().clear()
