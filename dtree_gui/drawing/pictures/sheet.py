"""An exported picture before it has a format: the tree, with its legend below."""

import math

import numpy as np

from dtree_gui.core.base.progress import Progress
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing import shapes
from dtree_gui.drawing.camera import Camera
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.colours import LIGHT, tint_colour
from dtree_gui.drawing.layout import Layout, lay_out
from dtree_gui.drawing.legend import SWATCH, legend_entries
from dtree_gui.drawing.painter import Painter
from dtree_gui.drawing.surface import Surface
from dtree_gui.drawing.text.wrapping import wrapped
from dtree_gui.drawing.view import Direction, ViewState, folded_to_depth

_MARGIN = 18
_LEGEND_GAP = 20
_LEGEND_WIDTHS = (420, 1400)  # it is as wide as the tree, within these
_PAGE = (680, 740)  # in pixels, under the title and over the legend, on A4 and on Letter
_LEAST_SCALE = 0.55
_GOOD_SCALE = 0.8  # at this size the tree stays upright, even if sideways would be larger
_MOST_LEVELS = 30


class Sheet:
    """Sizes are in pixels at 100% zoom."""

    def __init__(self, layout: Layout) -> None:
        self._layout = layout
        width, height = layout.size
        self._legend = legend_entries(layout, float(np.clip(width, *_LEGEND_WIDTHS)))
        self._legend_top = _MARGIN + height + _LEGEND_GAP
        self.width = math.ceil(max(width, *(entry.right for entry in self._legend))) + 2 * _MARGIN
        legend_height = max(entry.bottom for entry in self._legend)
        self.height = math.ceil(self._legend_top + legend_height) + _MARGIN

    def paint(self, surface: Surface, density: float, progress: Progress) -> None:
        """Paint on a surface that has `density` units to a pixel."""
        centre = (self._layout.size[0] / 2, self.height / 2 - _MARGIN)
        camera = Camera(self._layout.size, (self.width, self.height), centre=centre)
        painter = Painter(surface, self._layout, camera, LIGHT, density)
        surface.clear(LIGHT.paper)
        painter.paint(progress)
        self._paint_legend(painter)

    def _paint_legend(self, painter: Painter) -> None:
        density, blocks = painter.density, []
        for entry in self._legend:
            top, style = self._legend_top + entry.top, entry.words.style
            # Blocks are centred, so each line becomes one of its own to align on the left.
            for index, text in enumerate(entry.words.lines):
                line = wrapped(text, style, math.inf)
                middle = _MARGIN + entry.words_left + line.width / 2
                blocks.append((line, middle * density, (top + index * line.height) * density))
            if entry.tint is not None:
                left, top = _MARGIN + entry.left, top + (style.line_height - SWATCH) / 2
                swatch = np.array([[left, top, left + SWATCH, top + SWATCH]]) * density
                path = shapes.rounded_rectangles(swatch, 3 * density)
                painter.surface.fill(path, tint_colour(entry.tint))
        painter.write(blocks)


def view_for_a_page(tree: Tree, progress: Progress) -> ViewState:
    """Unfold a level at a time, in the direction that fits best, until the text gets too small."""
    cards, best = Cards(tree), ViewState()

    def scale(view: ViewState) -> float:
        width, height = lay_out(cards, view, lambda _: progress(depth / _MOST_LEVELS)).size
        return min(_PAGE[0] / width, _PAGE[1] / height, _GOOD_SCALE)

    for depth in range(1, min(tree.depth, _MOST_LEVELS) + 1):
        views = [folded_to_depth(tree, ViewState(direction=way), depth) for way in Direction]
        scales = [scale(view) for view in views]
        if max(scales) < _LEAST_SCALE and depth > 1:
            break
        best = views[scales.index(max(scales))]
    return best
