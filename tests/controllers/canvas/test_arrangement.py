import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton

from dtree_gui.bundled import resource_path

WEATHER = resource_path("samples", "weather.csv")
Key = Qt.Key


def area(widget):
    return widget.width() * widget.height()


def resize_beyond_the_screen(user, size):
    """Windows keeps a window within the screen, unless the window states a larger maximum."""
    user.window.setMaximumSize(*size)
    user.window.resize(*size)


@pytest.fixture
def press(user, qtbot):
    with qtbot.waitActive(user.window):
        user.window.activateWindow()

    def press(key):
        qtbot.keyClick(user.window.focusWidget() or user.window, key)
        user.wait()

    return press


@pytest.mark.parametrize(
    ("size", "has_setup", "has_table"),
    [((960, 500), False, False), ((1366, 700), True, False), ((1920, 1040), True, True)],
)
def test_after_a_build_the_tree_has_two_fifths_of_the_window(user, size, has_setup, has_table):
    resize_beyond_the_screen(user, size)
    user.build(WEATHER)
    assert user.window.size().toTuple() == size
    assert area(user.workspace.tree) >= 0.4 * area(user.window)
    assert (user.setup.isVisible(), user.data.isVisible()) == (has_setup, has_table)


def test_a_later_tree_has_two_fifths_too_and_the_setup_stays(user):
    user.build(WEATHER)
    user.workspace.show_table()
    user.build()
    assert area(user.workspace.tree) >= 0.4 * area(user.window) and user.setup.isVisible()


def test_every_panel_fits_a_screen_at_200_percent_and_the_toolbar_takes_two_lines(user):
    user.window.resize(960, 500)
    user.build(WEATHER)
    toolbar = user.workspace.tree.toolbar
    one_line = toolbar.height()
    for toggle in user.workspace.panels:
        toggle.setChecked(True)
    user.wait(lambda: toolbar.height() > 1.5 * one_line, seconds=5)
    assert user.window.size().toTuple() == (960, 500)
    buttons = toolbar.findChildren(
        QAbstractButton, options=Qt.FindChildOption.FindDirectChildrenOnly
    )
    assert all(toolbar.rect().contains(button.geometry()) for button in buttons)
    assert all(button.width() >= button.sizeHint().width() for button in buttons)


def test_each_panel_hides_with_one_key_and_all_return_for_the_next_table(user, press):
    resize_beyond_the_screen(user, (1920, 1040))
    user.build(WEATHER)
    panes = {Key.Key_F7: user.setup, Key.Key_F8: user.data, Key.Key_F9: user.workspace.tabs}
    for key, pane in panes.items():
        before = area(user.workspace.tree)
        press(key)
        assert not pane.isVisible() and area(user.workspace.tree) > before
    user.open(resource_path("samples", "iris.csv"))
    assert user.setup.isVisible() and user.data.isVisible()
    assert not user.workspace.drawer.bar.isVisible()


def test_a_click_on_a_tab_opens_the_drawer_and_another_shuts_it(user, qtbot):
    user.build(WEATHER)
    bar, plot = user.workspace.drawer.bar, user.workspace.plot
    for tab, shown in ((0, [user.data]), (1, [plot]), (1, []), (0, [user.data])):
        qtbot.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(tab).center())
        user.wait()
        assert [page for page in (user.data, plot) if page.isVisible()] == shown
        assert all(page.height() > 150 for page in shown)


def test_a_presentation_is_large_steps_by_arrows_and_leaves_all_as_it_was(user, press):
    user.build(WEATHER)
    workspace, window = user.workspace, user.window

    def looks():
        shown = [part.isVisible() for part in (user.setup, window.menuBar(), window.statusBar())]
        return shown, window.isFullScreen(), user.parts.node_pane.fontInfo().pixelSize()

    before = looks()
    press(Key.Key_F11)
    assert looks()[:2] == ([False] * 3, True) and looks()[2] > 1.3 * before[2]
    press(Key.Key_Right)
    first = user.state.stage.decided
    press(Key.Key_Right)
    assert user.state.stage.decided > first
    press(Key.Key_Left)
    assert user.state.stage.decided == first
    press(Key.Key_Escape)
    assert looks() == before and workspace.tree.toolbar.isVisible()
    press(Key.Key_Right)
    assert user.state.stage.decided == first


def test_closing_the_document_ends_a_presentation(user):
    user.build(WEATHER)
    user.do(user.parts.presentation.present)
    user.do(user.commands.close)
    assert not user.window.isFullScreen() and user.window.menuBar().isVisible()
