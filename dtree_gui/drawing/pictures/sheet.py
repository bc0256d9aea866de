"""An exported picture before it has a format: the tree, between its title and its legend."""

import math
from typing import Protocol

import numpy as np

from dtree_gui.core.base.progress import Progress
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.camera import Camera
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.colours import LIGHT
from dtree_gui.drawing.first_view import opening_view
from dtree_gui.drawing.layout import Layout, lay_out
from dtree_gui.drawing.legend import legend_entries
from dtree_gui.drawing.painter import Painter
from dtree_gui.drawing.sketch import Sketch
from dtree_gui.drawing.surface import Surface
from dtree_gui.drawing.text.wrapping import DETAIL, TITLE, wrapped
from dtree_gui.drawing.view import Direction, ViewState

_MARGIN = 18
_LEGEND_GAP = 20
_LEGEND_WIDTHS = (420, 1400)  # it is as wide as the tree, within these
_PAGE = (680, 740)  # in pixels, under the title and over the legend, on A4 and on Letter
_SHRINKING = 1.27  # print is legible this much smaller than the screen is
_GOOD_SCALE = 0.8  # at this size the tree stays upright, even if sideways would be larger


class Paintable(Protocol):
    """Anything that can be written as a picture file. Sizes are in pixels at 100% zoom."""

    width: int
    height: int

    def paint(self, surface: Surface, density: float, progress: Progress) -> None:
        """Paint on a surface that has `density` units to a pixel."""


class TreeSheet:
    """A tree with its title and legend, ready to be written as a picture."""

    type_size = DETAIL.size

    def __init__(self, layout: Layout, title: str = "") -> None:
        self._layout = layout
        width, height = layout.size
        room = float(np.clip(width, *_LEGEND_WIDTHS))
        self._title, self._legend = wrapped(title, TITLE, room), legend_entries(layout, room)
        self._tree_top = _MARGIN + (self._title.height + _LEGEND_GAP if title.strip() else 0)
        self._legend_top = self._tree_top + height + _LEGEND_GAP
        widest = max(width, self._title.width, *(entry.right for entry in self._legend))
        self.width = math.ceil(widest) + 2 * _MARGIN
        legend_height = max(entry.bottom for entry in self._legend)
        self.height = math.ceil(self._legend_top + legend_height) + _MARGIN

    def paint(self, surface: Surface, density: float, progress: Progress) -> None:
        centre = (self._layout.size[0] / 2, self.height / 2 - self._tree_top)
        camera = Camera(self._layout.size, (self.width, self.height), centre=centre)
        surface.clear(LIGHT.paper)
        Painter(surface, self._layout, camera, LIGHT, density).paint(progress)
        sketch = Sketch(surface, LIGHT, density)
        if self._title.width:
            sketch.write(self._title, _MARGIN, _MARGIN)
        sketch.legend(self._legend, _MARGIN, self._legend_top)


def layout_for_a_page(tree: Tree, progress: Progress) -> Layout:
    """The layout for a page: as much as is legible, in the direction that shows most."""
    cards, room = Cards(tree), (_PAGE[0] * _SHRINKING, _PAGE[1] * _SHRINKING)

    def merit(layout: Layout) -> tuple[int, float]:
        return len(layout.nodes), min(*np.divide(_PAGE, layout.size), _GOOD_SCALE)

    views = (opening_view(cards, ViewState(direction=way), room) for way in Direction)
    return max((lay_out(cards, view, progress) for view in views), key=merit)
