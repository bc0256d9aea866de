"""Where the painter meets Qt: the palette as a theme, and a painted layout as an image."""

from PySide6.QtGui import QImage, QPalette
from PySide6.QtWidgets import QWidget

from dtree_gui.drawing.camera import Camera
from dtree_gui.drawing.colours import DARK, LIGHT, Theme
from dtree_gui.drawing.layout import Layout
from dtree_gui.drawing.marks import Marks
from dtree_gui.views.controls import is_dark


def theme_of(palette: QPalette) -> Theme:
    """The palette's paper and ink. Its highlight is often a class's blue, so that is not used."""
    own = DARK if is_dark(palette) else LIGHT
    paper, ink = (
        palette.color(role) for role in (QPalette.ColorRole.Base, QPalette.ColorRole.Text)
    )
    return Theme(paper.name(), ink.name(), own.accent, own.found)


def tree_image(widget: QWidget, layout: Layout, camera: Camera, marks: Marks) -> QImage:
    """What the camera sees, in the widget's colours and at its screen's density."""
    # Importing matplotlib takes longer than showing the window, so it waits for a tree.
    from dtree_gui.drawing.painter import Painter
    from dtree_gui.drawing.surface import PixelSurface

    density, theme = widget.devicePixelRatioF(), theme_of(widget.palette())
    width, height = (max(1, round(side * density)) for side in camera.window)
    surface = PixelSurface(width, height)
    surface.clear(theme.paper)
    Painter(surface, layout, camera, theme, density, marks).paint()
    borrowed = QImage(surface.rgba.data, width, height, QImage.Format.Format_RGBX8888)
    image = borrowed.convertToFormat(QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(density)
    return image
