"""The tree under the mouse and the keyboard."""

from dataclasses import replace

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt, Signal
from PySide6.QtGui import (
    QContextMenuEvent,
    QHelpEvent,
    QKeyEvent,
    QMouseEvent,
    QNativeGestureEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QToolTip

from dtree_gui.core.base.words import translate
from dtree_gui.drawing.camera import OVERVIEW_ZOOM
from dtree_gui.drawing.finding import neighbour, node_description
from dtree_gui.drawing.view import Direction
from dtree_gui.views.canvas.viewport import ZOOM_STEP, TreeViewport
from dtree_gui.views.widgets.controls import describe, tooltip

Key = Qt.Key

_PINCH = Qt.NativeGestureType.ZoomNativeGesture
_WHEEL_NOTCH = 120
_PAN_STEP = 80
_ARROWS: dict[int, tuple[int, int]] = {
    Key.Key_Left: (-1, 0),
    Key.Key_Right: (1, 0),
    Key.Key_Up: (0, -1),
    Key.Key_Down: (0, 1),
}
_ZOOM_KEYS: dict[int, float] = {
    Key.Key_Plus: ZOOM_STEP,
    Key.Key_Equal: ZOOM_STEP,
    Key.Key_Minus: 1 / ZOOM_STEP,
}


class TreeCanvas(TreeViewport):
    """The tree's mouse and keyboard input. It pans and zooms, and signals selections and folds."""

    picked = Signal(object)  # a node, or None
    fold_toggled = Signal(int)
    menu_requested = Signal(int, QPoint)  # the place is on the screen

    def __init__(self) -> None:
        super().__init__()
        self._pressed_at: QPointF | None = None
        self._dragging = False
        self._clicked_handle = False
        self.setMouseTracking(True)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        tip = translate(
            "TreeCanvas",
            "Drag to move and turn the wheel to zoom. Click a node or use the arrow keys to "
            "select it; double-click it or press Space to fold or unfold it.",
        )
        describe(self, translate("TreeCanvas", "Tree"), tip)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            node = self._node_at(QPointF(event.pos()))
            if self.tree_layout:
                # The tip on how to move about would get in the way over the tree's empty parts.
                text = "" if node is None else node_description(self.tree_layout, node)
                QToolTip.showText(event.globalPos(), tooltip(text), self)
                return True
        elif isinstance(event, QNativeGestureEvent) and event.gestureType() == _PINCH:
            self.zoom_by(1 + event.value(), (event.position().x(), event.position().y()))
            return True
        return super().event(event)

    def wheelEvent(self, event: QWheelEvent) -> None:
        across, down = event.angleDelta().x() / _WHEEL_NOTCH, event.angleDelta().y() / _WHEEL_NOTCH
        if event.modifiers() & Qt.KeyboardModifier.ShiftModifier or abs(across) > abs(down):
            self.move_camera(self.camera.dragged(((across or down) * _PAN_STEP, 0)))
        else:
            self.zoom_by(ZOOM_STEP**down, (event.position().x(), event.position().y()))

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() in (Qt.MouseButton.LeftButton, Qt.MouseButton.MiddleButton):
            self._pressed_at, self._dragging = event.position(), False

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed_at is None:
            self._hover(event.position())
            return
        moved = event.position() - self._pressed_at
        if self._dragging or moved.manhattanLength() >= QApplication.startDragDistance():
            self._pressed_at, self._dragging = event.position(), True
            self.setCursor(Qt.CursorShape.ClosedHandCursor)
            self.move_camera(self.camera.dragged((moved.x(), moved.y())))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed_at is not None and not self._dragging
        self._pressed_at = None
        if clicked and event.button() == Qt.MouseButton.LeftButton:
            handle = self._handle_at(event.position())
            self._clicked_handle = handle is not None
            if handle is None:
                self.picked.emit(self._node_at(event.position()))
            else:
                self.fold_toggled.emit(handle)
        self._hover(event.position())

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.button() != Qt.MouseButton.LeftButton or self._clicked_handle:
            return
        at = event.position()
        if self.camera.zoom < OVERVIEW_ZOOM:
            self.zoom_by(1 / self.camera.zoom, (at.x(), at.y()))
        elif (node := self._node_at(at)) is not None:
            self.fold_toggled.emit(node)

    def leaveEvent(self, event: QEvent) -> None:
        self._set_hovered(None)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        by_mouse = event.reason() == QContextMenuEvent.Reason.Mouse
        node = self._node_at(QPointF(event.pos())) if by_mouse else self._current()
        if node is not None:
            self.picked.emit(node)
            place = event.pos() if by_mouse else self.position_of(node) or event.pos()
            self.menu_requested.emit(node, self.mapToGlobal(place))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, layout, current = event.key(), self.tree_layout, self._current()
        if layout is None:
            event.ignore()
        elif key in _ARROWS and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            right, down = _ARROWS[key]
            self.move_camera(self.camera.dragged((-right * _PAN_STEP, -down * _PAN_STEP)))
        elif key == Key.Key_Home or (key in _ARROWS and current is None):
            self.picked.emit(layout.view.top)
        elif key in _ARROWS and current is not None:
            step = _ARROWS[key] if layout.view.direction is Direction.DOWN else _ARROWS[key][::-1]
            self.picked.emit(neighbour(layout, current, *step))
        elif key in (Key.Key_Space, Key.Key_Return, Key.Key_Enter) and current is not None:
            self.fold_toggled.emit(current)
        elif key in _ZOOM_KEYS:
            self.zoom_by(_ZOOM_KEYS[key])
        elif key == Key.Key_0:
            self.fit()
        elif key == Key.Key_Escape and self.marks.selected is not None:
            self.picked.emit(None)
        else:
            event.ignore()

    def _current(self) -> int | None:
        """The selected node, or the fold that hides it."""
        layout, selected = self.tree_layout, self.marks.selected
        if layout is None or selected is None:
            return None
        return next(filter(layout.shows, reversed(layout.tree.path(selected))), None)

    def _node_at(self, at: QPointF) -> int | None:
        layout = self.tree_layout
        return layout.node_at(*self.camera.to_layout((at.x(), at.y()))) if layout else None

    def _handle_at(self, at: QPointF) -> int | None:
        if self.tree_layout is None or self.camera.zoom < OVERVIEW_ZOOM:
            return None
        return self.tree_layout.fold_handle_at(*self.camera.to_layout((at.x(), at.y())))

    def _hover(self, at: QPointF) -> None:
        handle = self._handle_at(at)
        node = self._node_at(at) if handle is None else handle
        shapes = Qt.CursorShape
        self.setCursor(shapes.ArrowCursor if node is None else shapes.PointingHandCursor)
        self._set_hovered(node)

    def _set_hovered(self, node: int | None) -> None:
        if node != self.marks.hovered:
            QToolTip.hideText()
            self.set_marks(replace(self.marks, hovered=node))
