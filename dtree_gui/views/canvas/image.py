"""Where the painter meets Qt: the palette as a theme, and a painted layout as an image."""

from dataclasses import replace
from operator import is_not

import numpy as np
from numpy.typing import NDArray
from PySide6.QtGui import QImage, QPalette
from PySide6.QtWidgets import QWidget

from dtree_gui.drawing.camera import OVERVIEW_ZOOM, Camera
from dtree_gui.drawing.colours import DARK, LIGHT, Theme
from dtree_gui.drawing.layout import Layout
from dtree_gui.drawing.marks import Marks
from dtree_gui.views.widgets.controls import is_dark


def theme_of(palette: QPalette) -> Theme:
    """The palette's paper and ink. Its highlight is often a class's blue, so that is not used."""
    own = DARK if is_dark(palette) else LIGHT
    paper, ink = (
        palette.color(role) for role in (QPalette.ColorRole.Base, QPalette.ColorRole.Text)
    )
    return Theme(paper.name(), ink.name(), own.accent, own.found)


class TreeImager:
    """Paints in a widget's colours and at its screen's density.

    An overview can hold thousands of nodes, so the last is kept, and a new selection only rings it.
    """

    def __init__(self) -> None:
        self.forget()

    def forget(self) -> None:
        self._overview: NDArray[np.uint8] | None = None
        self._subject: tuple[object, ...] = ()
        self._look: tuple[Camera, Theme, float] | None = None

    def image(self, widget: QWidget, layout: Layout, camera: Camera, marks: Marks) -> QImage:
        """What the camera sees."""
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
        borrowed = QImage(surface.rgba.data, width, height, QImage.Format.Format_RGBX8888)
        image = borrowed.convertToFormat(QImage.Format.Format_RGB32)
        image.setDevicePixelRatio(density)
        return image
