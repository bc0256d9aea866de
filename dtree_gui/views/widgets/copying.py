"""Copy, as a key and a context menu, for charts and small tables."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction, QGuiApplication, QImage, QKeySequence
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import action

SHARPNESS = 3  # image pixels to a screen pixel, so that it stays sharp on a slide


def offer_copy(widget: QWidget, text: str, copy: Callable[[], object]) -> QAction:
    """Give a widget a Copy command, which works while it has the focus."""
    tip = translate("Copying", "Copy it, to paste into another program")
    command = action(widget, text, tip, QKeySequence.StandardKey.Copy, "copy")
    command.setShortcutContext(Qt.ShortcutContext.WidgetShortcut)
    command.triggered.connect(copy)
    widget.addAction(command)
    widget.setContextMenuPolicy(Qt.ContextMenuPolicy.ActionsContextMenu)
    widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return command


def copy_picture(widget: QWidget) -> None:
    """Put a picture of the widget on the clipboard."""
    picture = QImage(QSize(widget.size() * SHARPNESS), QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(SHARPNESS)
    widget.render(picture)
    QGuiApplication.clipboard().setImage(picture)
