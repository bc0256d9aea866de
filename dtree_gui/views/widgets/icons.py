"""Icons drawn from SVG at the size asked for, in the theme's text colour."""

from functools import cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QGuiApplication, QIcon, QIconEngine, QPainter, QPalette, QPixmap
from PySide6.QtSvg import QSvgRenderer

from dtree_gui.bundled import resource_path


class _TintedEngine(QIconEngine):
    def __init__(self, svg: bytes) -> None:
        super().__init__()
        self._svg = svg
        self._renderers: dict[str, QSvgRenderer] = {}

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        groups = QPalette.ColorGroup
        group = groups.Disabled if mode is QIcon.Mode.Disabled else groups.Active
        colour = QGuiApplication.palette().color(group, QPalette.ColorRole.WindowText).name()
        if colour not in self._renderers:
            tinted = self._svg.replace(b"currentColor", colour.encode())
            self._renderers[colour] = QSvgRenderer(tinted)
        self._renderers[colour].render(painter, rect)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        pixmap = QPixmap(size)
        pixmap.fill(Qt.GlobalColor.transparent)
        with QPainter(pixmap) as painter:
            self.paint(painter, pixmap.rect(), mode, state)
        return pixmap

    def clone(self) -> QIconEngine:
        return _TintedEngine(self._svg)


@cache
def icon(name: str) -> QIcon:
    """The icon resources/icons/NAME.svg. It follows a change of theme by itself."""
    return QIcon(_TintedEngine(resource_path("icons", f"{name}.svg").read_bytes()))
