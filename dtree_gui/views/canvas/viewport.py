"""A layout seen through a camera: painting, and the camera's moves. Input is the canvas's."""

from dataclasses import replace
from operator import is_not

import numpy as np
from numpy.typing import NDArray
from PySide6.QtCore import QEvent, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QImage, QPainter, QPaintEvent, QPalette, QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from dtree_gui.drawing.camera import LEGIBLE_ZOOM, OVERVIEW_ZOOM, Camera, Pair
from dtree_gui.drawing.colours import DARK, LIGHT, Theme
from dtree_gui.drawing.first_view import MIN_ZOOM_FOR_WHOLE_TREE
from dtree_gui.drawing.layout import Layout, touching
from dtree_gui.drawing.view import NO_MARKS, Marks
from dtree_gui.views.widgets.controls import is_dark

ZOOM_STEP = 1.25


def theme_of(palette: QPalette) -> Theme:
    """A drawing theme from the palette. Its highlight is not used, being often a class's blue."""
    own = DARK if is_dark(palette) else LIGHT
    paper, ink = (
        palette.color(role) for role in (QPalette.ColorRole.Base, QPalette.ColorRole.Text)
    )
    return Theme(paper.name(), ink.name(), own.accent, own.found)


def image_of(rgba: NDArray[np.uint8], density: float) -> QImage:
    """A copy of a surface's pixels as a QImage."""
    height, width, _ = rgba.shape
    borrowed = QImage(rgba.data, width, height, QImage.Format.Format_RGBX8888)
    image = borrowed.convertToFormat(QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(density)
    return image


class TreeImager:
    """Paints a tree in a widget's colours and at its screen's density.

    An overview can hold thousands of nodes, so the last is kept, and a new selection only rings it.
    """

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._overview: NDArray[np.uint8] | None = None
        self._subject: tuple[object, ...] = ()
        self._look: tuple[Camera, Theme, float] | None = None

    def image(self, widget: QWidget, layout: Layout, camera: Camera, marks: Marks) -> QImage:
        """An image of what the camera sees."""
        # Importing matplotlib takes longer than showing the window, so it waits for a tree.
        from dtree_gui.drawing.painter import Painter
        from dtree_gui.drawing.surface import PixelSurface

        density, theme = widget.devicePixelRatioF(), theme_of(widget.palette())
        subject, look = (layout, marks.lit, marks.found), (camera, theme, density)
        if look != self._look or any(map(is_not, subject, self._subject)):
            self._overview, self._subject, self._look = None, subject, look
        width, height = (max(1, round(side * density)) for side in camera.window)
        surface = PixelSurface(width, height)
        surface.clear(theme.paper)
        painter = Painter(surface, layout, camera, theme, density, marks)
        if camera.zoom >= OVERVIEW_ZOOM:
            painter.paint()
        else:
            if self._overview is None:
                replace(painter, marks=replace(marks, selected=None)).paint()
                self._overview = surface.rgba.copy()
            surface.rgba[:] = self._overview
            painter.ring_in_overview()
        return image_of(surface.rgba, density)


class TreeViewport(QWidget):
    """Shows `tree_layout`. Until the user moves the camera, it fits or frames anew on a resize."""

    changed = Signal()  # the layout, camera or marks
    resized = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.tree_layout: Layout | None = None
        self.camera = Camera((1, 1), self.window_size)
        self.marks = NO_MARKS
        self.has_painted_tree = False
        self.covered_corner: Pair = (0, 0)  # the size of what lies over the bottom right
        self.least_fit = MIN_ZOOM_FOR_WHOLE_TREE  # a tree that needs less is shown in part
        self._image: QImage | None = None
        self._imager = TreeImager()
        self._framed: Camera | None = None
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setMinimumSize(200, 80)  # with every panel open at 200%, there is no more

    @property
    def window_size(self) -> Pair:
        return self.width(), self.height()

    @property
    def is_fitted(self) -> bool:
        return self.camera == self.camera.fitted()

    def sizeHint(self) -> QSize:
        return QSize(700, 430)

    def clear(self) -> None:
        self.tree_layout, self.marks, self.has_painted_tree = None, NO_MARKS, False
        self._imager.forget()
        self._invalidate()

    def show_layout(self, layout: Layout, marks: Marks, anchor: int | None = None) -> None:
        """Change the layout, keeping `anchor`, or else a node in sight, where it is on screen."""
        old, camera = self.tree_layout, replace(self.camera, content=layout.size)
        anchor = self._anchor(old, layout, anchor) if old else None
        if old and anchor is not None:
            x, y = self.camera.to_window(np.array(_entrance(old, anchor))).tolist()
            camera = camera.pinned(_entrance(layout, anchor), (x, y))
        else:
            camera = camera.filled()
        self.tree_layout, self.marks = layout, marks
        self.move_camera(camera)

    def set_marks(self, marks: Marks) -> None:
        self.marks = marks
        self._invalidate()

    def move_camera(self, camera: Camera) -> None:
        self.camera = camera
        self._invalidate()

    def fit(self) -> None:
        """Show the whole layout, however small that makes it."""
        self._framed = None
        self.move_camera(self.camera.fitted())

    def fit_if_legible(self) -> bool:
        legible = self.camera.fitting_zoom >= self.least_fit
        if legible:
            self.fit()
            self._framed = self.camera
        return legible

    def frame(self) -> None:
        """Show the whole layout if that can be read, and otherwise its top."""
        if self.tree_layout and not self.fit_if_legible():
            self.look_closely_at(self.tree_layout.view.top)
            self._framed = self.camera

    def look_closely_at(self, node: int) -> None:
        """Put the node in the middle, at a size that can be read."""
        if self.tree_layout and self.tree_layout.shows(node):
            closer = replace(self.camera, zoom=LEGIBLE_ZOOM)
            self.move_camera(closer.centred_on(_entrance(self.tree_layout, node)).filled())

    def make_legible(self, node: int) -> None:
        """Zoom in on the node, unless it can be read already."""
        if self.camera.zoom < MIN_ZOOM_FOR_WHOLE_TREE:
            self.look_closely_at(node)

    def bring_into_sight(self, nodes: list[int]) -> None:
        """Scroll to show as many of the nodes as possible, and certainly the last."""
        layout = self.tree_layout
        rows = [layout.row_of[node] for node in nodes if layout.shows(node)] if layout else []
        if layout and rows and not self.camera.shows_all:
            extents = layout.extents[rows]
            together = np.concatenate([extents[:, :2].min(axis=0), extents[:, 2:].max(axis=0)])
            camera = self.camera.including(together).including(extents[-1])
            self.move_camera(camera.clear_of_corner(extents[-1], self.covered_corner))

    def zoom_by(self, factor: float, at: Pair | None = None) -> None:
        """Zoom about a pixel; by default the selected node's, if in sight, or the middle."""
        middle = self.rect().center()
        chosen = self.position_of(self.marks.selected)
        point = chosen if chosen is not None and self.rect().contains(chosen) else middle
        self.move_camera(self.camera.zoomed(factor, at or (point.x(), point.y())))

    def position_of(self, node: int | None) -> QPoint | None:
        """The middle of a node's box, in this widget; None unless the node is shown."""
        layout = self.tree_layout
        if layout is None or node is None or not layout.shows(node):
            return None
        left, top, right, bottom = self.camera.to_window(layout.boxes[layout.row_of[node]])
        return QPoint(round((left + right) / 2), round((top + bottom) / 2))

    def paintEvent(self, event: QPaintEvent) -> None:
        stale = self._image is None or self._image.devicePixelRatio() != self.devicePixelRatioF()
        if self.tree_layout and stale:
            self._image = self._imager.image(self, self.tree_layout, self.camera, self.marks)
            self.has_painted_tree = True
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), self.palette().base())
            if self._image is not None:
                painter.drawImage(0, 0, self._image)

    def resizeEvent(self, event: QResizeEvent) -> None:
        camera = replace(self.camera, window=self.window_size)
        was_framed = self.camera == self._framed
        self.move_camera(camera.fitted() if self.is_fitted else camera)
        if was_framed:
            self.frame()
            self.bring_into_sight([] if self.marks.selected is None else [self.marks.selected])
            self._framed = self.camera
        self.resized.emit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.PaletteChange:
            self._invalidate()
        super().changeEvent(event)

    def _invalidate(self) -> None:
        self._image = None
        self.update()
        self.changed.emit()

    def _anchor(self, old: Layout, new: Layout, asked: int | None) -> int | None:
        if asked is not None and old.shows(asked) and new.shows(asked):
            return asked
        kept = old.nodes[touching(old.boxes, self.camera.visible) & np.isin(old.nodes, new.nodes)]
        if self.marks.selected is not None and self.marks.selected in kept:
            return self.marks.selected
        return int(kept[0]) if len(kept) else None


def _entrance(layout: Layout, node: int) -> Pair:
    """Where the node's edge meets its box: a point that stays put when the box changes size."""
    x, y = layout.edges[layout.row_of[node], -1].tolist()
    return x, y
