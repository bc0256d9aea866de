"""The widget behind every chart and plot. It paints with the code that writes picture files."""

from dataclasses import replace
from typing import TYPE_CHECKING, Generic, TypeVar

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from dtree_gui.core.base.progress import no_progress
from dtree_gui.drawing.camera import Pair
from dtree_gui.drawing.colours import Theme
from dtree_gui.views.canvas.viewport import image_of, theme_of

if TYPE_CHECKING:
    from dtree_gui.drawing.pictures.sheet import Paintable

Sheet = TypeVar("Sheet", bound="Paintable")

_PLAIN_FONT_PIXELS = 13
_Event = QEvent.Type
_CHANGES = (_Event.Resize, _Event.PaletteChange, _Event.FontChange, _Event.DevicePixelRatioChange)


class SheetView(QWidget, Generic[Sheet]):
    """Shows a sheet in the palette's colours, and keeps its pixels until something changes."""

    _image: QImage | None = None

    def lay_out(self, size: Pair, theme: Theme) -> Sheet | None:
        """The sheet to show, if any. Import its class here: matplotlib is slow to import."""
        raise NotImplementedError

    @property
    def zoom(self) -> float:
        """The widget's pixels to one of the sheet's, so that its text follows a larger font."""
        return max(self.fontInfo().pixelSize() / _PLAIN_FONT_PIXELS, 1)

    @property
    def sheet(self) -> Sheet | None:
        paper = self.palette().color(self.backgroundRole()).name()
        size = self.width() / self.zoom, self.height() / self.zoom
        return self.lay_out(size, replace(theme_of(self.palette()), paper=paper))

    def redraw(self) -> None:
        self._image = None
        self.update()

    def event(self, event: QEvent) -> bool:
        if event.type() in _CHANGES:
            self.redraw()
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        if self._image is None and (sheet := self.sheet):
            self._image = sheet_image(sheet, self.devicePixelRatioF(), self.zoom)
        with QPainter(self) as painter:
            if self._image:
                painter.drawImage(0, 0, self._image)
            if self.hasFocus() and self.focusPolicy() is Qt.FocusPolicy.StrongFocus:
                painter.setPen(self.palette().highlight().color())
                painter.drawRect(self.rect().adjusted(0, 0, -1, -1))


def sheet_image(sheet: "Paintable", density: float, zoom: float = 1) -> QImage:
    """A sheet's pixels, for a screen of that density."""
    from dtree_gui.drawing.surface import PixelSurface

    scale = density * zoom
    surface = PixelSurface(*(max(1, round(side * scale)) for side in (sheet.width, sheet.height)))
    sheet.paint(surface, scale, no_progress)
    return image_of(surface.rgba, density)
