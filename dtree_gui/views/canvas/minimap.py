"""A small map of the whole tree in the canvas's corner, for when some of it is out of sight."""

from dataclasses import replace
from operator import is_not

import numpy as np
from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.drawing.camera import OVERVIEW_ZOOM, Camera
from dtree_gui.views.canvas.viewport import TreeImager, TreeViewport, theme_of
from dtree_gui.views.widgets.controls import describe

_SIZE = (156, 96)
_INSET = 8
_MIN_FRAME = 3
_MAX_COVERED = 0.1  # of the canvas; on a smaller one the map is more in the way than of use


class TreeMinimap(QWidget):
    """A small overview of the whole tree. A click or a drag moves the canvas there."""

    def __init__(self, viewport: TreeViewport) -> None:
        super().__init__(viewport)
        self._viewport = viewport
        self._wanted = True
        self._image: QImage | None = None
        self._imager = TreeImager()
        self._painted: tuple[object, ...] = ()
        self.setFixedSize(*_SIZE)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        tip = translate("TreeMinimap", "The whole tree. Click or drag to look at another part.")
        describe(self, translate("TreeMinimap", "Minimap"), tip)
        viewport.changed.connect(self._follow)
        self.set_wanted(True)

    def set_wanted(self, wanted: bool) -> None:
        self._wanted = wanted
        self._follow()

    def paintEvent(self, event: QPaintEvent) -> None:
        layout, marks = self._viewport.tree_layout, self._viewport.marks
        if layout is None:
            return
        camera, theme = self._camera(), theme_of(self.palette())
        subject = (layout, marks.selected, marks.lit, marks.found)
        if self._image is None or any(map(is_not, subject, self._painted)):
            self._image = self._imager.image(self, layout, camera, marks)
            self._painted = subject
        seen = camera.to_window(np.array(self._viewport.camera.visible))
        left, top, right, bottom = np.clip(seen, 1, np.tile(_SIZE, 2) - _MIN_FRAME).tolist()
        size = max(right - left, _MIN_FRAME), max(bottom - top, _MIN_FRAME)
        glass = QColor(theme.accent)
        glass.setAlpha(28)
        with QPainter(self) as painter:
            painter.drawImage(0, 0, self._image)
            painter.setPen(QColor(theme.grey(0.3)))
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))
            painter.setPen(QColor(theme.accent))
            painter.setBrush(glass)
            painter.drawRect(QRectF(left, top, *size).toRect())

    def changeEvent(self, event: QEvent) -> None:
        self._image = None
        super().changeEvent(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._look_at(event.position())

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._look_at(event.position())

    def _look_at(self, at: QPointF) -> None:
        point = self._camera().to_layout((at.x(), at.y()))
        self._viewport.move_camera(self._viewport.camera.centred_on(point))

    def _camera(self) -> Camera:
        fitted = Camera(self._viewport.camera.content, _SIZE).fitted()
        return replace(fitted, zoom=min(fitted.zoom, OVERVIEW_ZOOM / 2))

    def _follow(self) -> None:
        viewport = self._viewport
        self.move(viewport.width() - _SIZE[0] - _INSET, viewport.height() - _SIZE[1] - _INSET)
        share = _SIZE[0] * _SIZE[1] / (viewport.width() * viewport.height())
        wanted = self._wanted and share <= _MAX_COVERED
        room = _SIZE[0] + 2 * _INSET, _SIZE[1] + 2 * _INSET
        viewport.covered_corner = room if wanted else (0, 0)
        self.setVisible(wanted and bool(viewport.tree_layout) and not viewport.camera.shows_all)
        self.update()
