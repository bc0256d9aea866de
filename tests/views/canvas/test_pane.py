import subprocess
import sys
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QContextMenuEvent,
    QHelpEvent,
    QPalette,
    QTextDocument,
    QWheelEvent,
)
from PySide6.QtWidgets import QAbstractButton, QApplication, QLineEdit, QSpinBox, QToolTip

from dtree_gui.core.explanation.replay import Stage
from dtree_gui.core.learning.editing import prune_here
from dtree_gui.drawing.camera import LEGIBLE_ZOOM
from dtree_gui.drawing.cards import Role
from dtree_gui.drawing.colours import LIGHT
from dtree_gui.drawing.view import Direction, ViewState
from dtree_gui.views.canvas import scene
from dtree_gui.views.canvas.pane import TreePane
from tests.core.samples import dataset_of
from tests.drawing import trees

LEFT = Qt.MouseButton.LeftButton
Key = Qt.Key


@pytest.fixture
def pane(qtbot, monkeypatch):
    """Shows the melon tree, and keeps its signals in `picks` and `views`."""
    monkeypatch.setattr(scene, "_FIRST_SLICE", 60)
    pane = TreePane()
    qtbot.addWidget(pane)
    pane.resize(700, 490)
    with qtbot.waitExposed(pane):
        pane.show()
    pane.set_tree(trees.melon_tree())
    pane.grab()
    pane.picks, pane.views = [], []
    pane.node_selected.connect(pane.picks.append)
    pane.view_changed.connect(pane.views.append)
    return pane


def shown(pane):
    return pane.canvas.tree_layout.nodes.tolist()


def in_sight(pane, node):
    at = pane.canvas.position_of(node)
    return pane.canvas.rect().contains(at) and pane.canvas.childAt(at) is None


def pixels_of(pane, colour):
    image = pane.canvas.grab().toImage()
    return int((np.frombuffer(image.constBits(), np.uint32) == QColor(colour).rgb()).sum())


def turn_wheel(pane, at, notches):
    plain = Qt.MouseButton.NoButton, Qt.KeyboardModifier.NoModifier, Qt.ScrollPhase.NoScrollPhase
    event = QWheelEvent(QPointF(at), QPointF(at), QPoint(), QPoint(0, 120 * notches), *plain, False)
    QApplication.sendEvent(pane.canvas, event)


def test_an_empty_pane_does_not_import_matplotlib():
    script = (
        "import sys; from PySide6.QtWidgets import QApplication;"
        "from dtree_gui.views.canvas.pane import TreePane;"
        "app = QApplication(['', '-platform', 'offscreen']); pane = TreePane(); pane.grab();"
        "print('matplotlib' in sys.modules)"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "False"


def test_a_new_tree_opens_fitted_and_reports_its_folds(pane):
    pane.set_tree(trees.noisy_tree())
    assert pane.views == [pane.view] and pane.view.folded
    assert pane.canvas.camera.shows_all and pane.canvas.camera.zoom >= LEGIBLE_ZOOM
    assert not pane.minimap.isVisible()


def test_a_tree_set_while_hidden_is_folded_for_the_size_it_gets(qtbot):
    pane = TreePane()
    qtbot.addWidget(pane)
    pane.set_tree(trees.noisy_tree())
    pane.resize(520, 300)
    with qtbot.waitExposed(pane):
        pane.show()
    qtbot.waitUntil(lambda: not pane.is_busy)
    assert pane.canvas.camera.shows_all and pane.canvas.camera.zoom >= LEGIBLE_ZOOM


def test_a_saved_view_is_restored_in_silence(pane):
    pane.set_tree(replace(trees.melon_tree()), ViewState(frozenset({1}), 999, Direction.RIGHT))
    assert shown(pane) == [0, 1, 2, 3] and pane.toolbar.sideways.isChecked()
    assert pane.views == []


@pytest.mark.parametrize("make", trees.HARD_TREES)
def test_hard_trees_paint_at_every_zoom(pane, make):
    pane.set_tree(make())
    pane.unfold_all()
    assert len(shown(pane)) == len(make().live)
    for _ in range(8):
        assert pixels_of(pane, "#ffffff") < pane.canvas.width() * pane.canvas.height() - 300
        turn_wheel(pane, pane.canvas.position_of(0), 5)
    assert pane.canvas.camera.zoom == 4


def test_a_click_selects_and_one_on_the_paper_deselects(pane, qtbot):
    qtbot.mouseClick(pane.canvas, LEFT, pos=pane.canvas.position_of(2))
    assert pixels_of(pane, LIGHT.accent) > 100
    qtbot.mouseClick(pane.canvas, LEFT, pos=QPoint(3, 3))
    assert pane.picks == [2, None] and pixels_of(pane, LIGHT.accent) == 0


def test_a_drag_moves_the_tree_and_selects_nothing(pane, qtbot):
    start = pane.canvas.position_of(0)
    qtbot.mousePress(pane.canvas, LEFT, pos=start)
    qtbot.mouseMove(pane.canvas, start + QPoint(60, 40))
    qtbot.mouseRelease(pane.canvas, LEFT, pos=start + QPoint(60, 40))
    assert pane.canvas.position_of(0) == start + QPoint(60, 40) and pane.picks == []
    pane.toolbar.fit.trigger()
    assert pane.canvas.position_of(0) == start


def test_the_wheel_zooms_about_the_pointer(pane):
    at, zoom = pane.canvas.position_of(1), pane.canvas.camera.zoom
    turn_wheel(pane, at, 3)
    assert pane.canvas.camera.zoom > 1.9 * zoom
    assert (pane.canvas.position_of(1) - at).manhattanLength() <= 2


def test_a_double_click_folds_and_the_badge_unfolds_in_place(pane, qtbot):
    canvas, at = pane.canvas, pane.canvas.position_of(1)
    qtbot.mouseDClick(canvas, LEFT, pos=at)
    assert shown(pane) == [0, 1, 2, 3] and canvas.position_of(1) == at
    left, top, right, bottom = canvas.camera.to_window(canvas.tree_layout.badges[1])
    qtbot.mouseClick(canvas, LEFT, pos=QPoint(int(left + right) // 2, int(top + bottom) // 2))
    assert [view.folded for view in pane.views] == [{1}, set()]


@pytest.mark.parametrize(
    ("direction", "keys"),
    [
        (Direction.DOWN, [Key.Key_Down, Key.Key_Down, Key.Key_Left, Key.Key_Down, Key.Key_Up]),
        (Direction.RIGHT, [Key.Key_Up, Key.Key_Right, Key.Key_Up, Key.Key_Right, Key.Key_Left]),
    ],
)
def test_arrow_keys_walk_the_tree_and_unfold_it(pane, qtbot, direction, keys):
    pane.set_view(ViewState(frozenset({1}), direction=direction))
    for key in [*keys, Key.Key_Escape]:
        qtbot.keyClick(pane.canvas, key)
    assert pane.picks == [0, 2, 1, 5, 1, None] and pane.view.folded == set()


def test_selecting_from_outside_unfolds_and_scrolls_without_an_echo(pane):
    tree = trees.noisy_tree()
    pane.set_tree(tree)
    for node in tree.live[::-37].tolist():
        pane.select(node)
        assert in_sight(pane, node)
    assert pane.picks == []


def test_a_lit_path_is_unfolded_only_while_it_is_lit(pane):
    tree = trees.noisy_tree()
    pane.set_tree(tree)
    before, view = shown(pane), pane.view
    pane.light_path(int(tree.live[-1]))
    assert in_sight(pane, int(tree.live[-1])) and pixels_of(pane, LIGHT.accent) > 500
    pane.light_path(None)
    assert (shown(pane), pane.view) == (before, view) and pane.canvas.is_fitted


def test_the_depth_control_folds(pane):
    pane.toolbar.depth_box.setValue(1)
    assert shown(pane) == [0, 1, 2, 3] and pane.views[-1].folded == {1}
    pane.toolbar.unfold_all.trigger()
    assert pane.toolbar.depth_box.text() == "2 / 2"


def test_focus_and_the_breadcrumb_back(pane):
    pane.select(1)
    pane.toolbar.focus.trigger()
    assert shown(pane) == [1, 4, 5, 6]
    crumbs = [crumb for crumb in pane.breadcrumb.crumbs if crumb.isVisible()]
    assert [crumb.text() for crumb in crumbs] == ["Whole tree", "纹理 = 清晰"]
    crumbs[0].click()
    assert [view.top for view in pane.views] == [1, 0] and not pane.breadcrumb.isVisible()


def test_search_marks_and_steps_through_its_results(pane, qtbot):
    pane.toolbar.search.setText("否")
    assert pane.toolbar.status.text() == "3 found" and pixels_of(pane, LIGHT.found) > 300
    for _ in range(4):
        qtbot.keyClick(pane.toolbar.search, Key.Key_Return)
    assert pane.picks == [2, 3, 5, 2] and pane.toolbar.status.text() == "1 of 3"
    qtbot.keyClick(pane.toolbar.search, Key.Key_Escape)
    assert pixels_of(pane, LIGHT.found) == 0


def test_the_minimap_moves_the_view(pane, qtbot):
    pane.set_tree(trees.noisy_tree(), ViewState())
    assert pane.minimap.isVisible()
    qtbot.mouseClick(pane.minimap, LEFT, pos=pane.minimap.rect().center())
    camera = pane.canvas.camera
    assert camera.centre == pytest.approx(np.divide(camera.content, 2), rel=0.05)
    assert pane.picks == []


def test_an_edit_leaves_the_view_where_it_was(pane):
    pane.select(1)
    pane.zoom_in()
    zoom, at = pane.canvas.camera.zoom, pane.canvas.position_of(1)
    pane.update_tree(prune_here(trees.melon_tree(), 1))
    assert shown(pane) == [0, 1, 2, 3] and pane.selected == 1 and pane.views == []
    assert pane.canvas.camera.zoom == zoom and pane.canvas.position_of(1).x() == at.x()


def test_a_tree_that_was_all_in_sight_stays_so_when_it_grows(pane):
    pane.set_tree(prune_here(trees.melon_tree(), 0))
    pane.update_tree(trees.melon_tree())
    assert len(shown(pane)) == 7 and pane.canvas.camera.shows_all


def test_an_edit_that_grows_a_large_branch_folds_it(pane):
    pane.set_tree(prune_here(trees.noisy_tree(), 0))
    pane.update_tree(trees.noisy_tree())
    assert shown(pane) == [0, 1, 2]


def test_splits_not_yet_made_are_pending(pane):
    pane.set_view(ViewState(frozenset({0})))
    pane.show_stage(Stage(trees.melon_tree(), frozenset()))
    assert pane.canvas.tree_layout.roles.tolist() == [Role.PENDING]
    pane.show_stage(Stage(trees.melon_tree(), frozenset({0, 2, 3})))
    assert pane.canvas.tree_layout.roles.tolist()[:3] == [Role.SPLIT, Role.PENDING, Role.LEAF]
    pane.show_stage(None)
    assert shown(pane) == [0] and pane.views == []


def test_others_can_add_to_a_nodes_menu(pane):
    menus = []
    pane.menu_opening.connect(lambda menu, node: menus.append((menu, node)))
    at = pane.canvas.position_of(1)
    QApplication.sendEvent(pane.canvas, QContextMenuEvent(QContextMenuEvent.Reason.Mouse, at, at))
    [(menu, node)] = menus
    menu.actions()[0].trigger()
    menu.close()
    assert (node, pane.picks, pane.view.folded) == (1, [1], {1})


def test_a_tooltip_shows_text_as_typed(pane):
    pane.set_tree(trees.typed_tree())
    at = pane.canvas.position_of(3)
    QApplication.sendEvent(pane.canvas, QHelpEvent(QEvent.Type.ToolTip, at, at))
    tip = QTextDocument()
    tip.setHtml(QToolTip.text())
    QToolTip.hideText()
    assert tip.toPlainText().startswith("$价格$ <b> = a<b and c>d")


def test_the_canvas_follows_the_palette(pane):
    palette = QPalette(QColor("#303030"))
    palette.setColor(QPalette.ColorRole.Base, QColor("#101214"))
    pane.setPalette(palette)
    assert pixels_of(pane, "#101214") > pane.canvas.width() * pane.canvas.height() / 2


def test_a_large_layout_arrives_between_events(pane, qtbot, monkeypatch):
    tree = trees.noisy_tree()
    pane.set_tree(tree)
    monkeypatch.setattr(scene, "_FIRST_SLICE", 0)
    pane.unfold_all()
    pane.select(int(tree.live[-1]))
    assert pane.is_busy and pane.toolbar.status.text().startswith("Arranging")
    qtbot.waitUntil(lambda: not pane.is_busy)
    assert len(shown(pane)) == len(tree.live) and pane.canvas.is_fitted
    assert pane.canvas.marks.selected == tree.live[-1] and pane.toolbar.status.text() == ""


def test_every_control_is_named(pane):
    controls = [pane.canvas, pane.minimap, pane.legend, pane.toolbar.search]
    controls += pane.findChildren(QSpinBox)
    buttons = pane.findChildren(QAbstractButton)
    controls += [button for button in buttons if not isinstance(button.parent(), QLineEdit)]
    assert all(control.accessibleName() and control.toolTip() for control in controls)


def test_pruned_branches_are_shown_on_request_and_always_in_a_replay(pane):
    pruned = prune_here(trees.melon_tree(), 1)
    pane.update_tree(pruned)
    pane.toolbar.pruned.trigger()
    assert shown(pane) == [0, 1, 2, 3, 4, 5, 6] and pane.views[-1].shows_pruned
    pane.toolbar.pruned.trigger()
    assert shown(pane) == [0, 1, 2, 3]

    pane.show_stage(Stage(pruned.unpruned(), frozenset(range(7))))
    pane.select(5)
    assert pane.selected == 5 and not pane.canvas.tree_layout.faint.any()
    pane.show_stage(Stage(pruned, frozenset(range(7))))
    assert pane.canvas.tree_layout.faint.sum() == 3 and pane.selected is None
    pane.show_stage(None)
    assert shown(pane) == [0, 1, 2, 3] and not pane.view.shows_pruned


def test_the_legend_follows_the_focus(pane):
    pane.set_tree(trees.churn_tree().focused(None))
    assert pane.legend.accessibleDescription() == "label: Yes, No"
    pane.update_tree(trees.churn_tree())
    assert pane.legend.accessibleDescription().startswith("Rate of label = Yes: 0–10%")


def test_a_note_names_what_no_font_can_draw(pane):
    assert not pane.font_note.isVisible()
    pane.set_tree(trees.grown(dataset_of(["\U00016e40", "b"], x=[1.0, 2.0])))
    assert pane.font_note.isVisible() and "Noto Sans Medefaidrin" in pane.font_note.text()


def test_a_search_does_not_mark_a_node_that_is_still_a_question(pane):
    pane.show_stage(Stage(trees.melon_tree(), frozenset({0})))
    pane.toolbar.search.setText("根蒂")
    assert not pane.canvas.marks.found.any()
    pane.show_stage(None)
    assert pane.canvas.marks.found[1]


def test_a_tree_stays_legible_while_its_room_is_taken_and_fits_again_after(pane):
    pane.set_tree(trees.noisy_tree())
    pane.grab()
    before = pane.canvas.camera
    pane.resize(700, 230)
    assert pane.canvas.camera.zoom == LEGIBLE_ZOOM and in_sight(pane, 0)
    assert not pane.minimap.isVisible()
    pane.resize(700, 490)
    assert pane.canvas.camera == before
