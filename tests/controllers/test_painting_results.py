"""A job's result is painted in a later turn of the event loop than the one that delivers it."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication

from tests.window_driver import pause


def test_a_new_tree_is_painted_after_the_turn_that_delivers_it(user, tmp_path):
    path = tmp_path / "table.csv"
    path.write_text("sky,play\nsun,yes\nrain,no\nsun,yes\nrain,no\n")
    user.open(path)
    canvas = user.workspace.tree.canvas
    user.commands.build.trigger()
    # By kind, since on Windows a short timer is a posted event too.
    while not user.jobs.is_idle and user.state.tree is None:
        QApplication.sendPostedEvents(None, QEvent.Type.MetaCall)
    assert user.state.tree, user.prompts.said
    QApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    assert not canvas.has_painted_tree
    user.wait(lambda: canvas.has_painted_tree, seconds=20)

    user.wait()
    pause(20)
    canvas.has_painted_tree = False
    canvas.zoom_by(2)
    QApplication.sendPostedEvents()
    assert canvas.has_painted_tree, "painting does not stay put off"
