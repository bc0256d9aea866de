"""Drawing in pixels and in a theme, on a surface of any density: text, legends and axes."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.drawing import shapes
from dtree_gui.drawing.axes import TICK_GAP, Frame
from dtree_gui.drawing.colours import Theme, swatch_colours
from dtree_gui.drawing.legend import SWATCH, Entry
from dtree_gui.drawing.surface import Line, Pen, Surface
from dtree_gui.drawing.text.wrapping import TextBlock, text_width

LEFT, CENTRED, RIGHT = 0.5, 0.0, -0.5  # from a line's anchor to its middle, in its own widths
_MAX_POINTS_MARKED = 50


@dataclass(frozen=True)
class Sketch:
    """Draws in a theme's colours on a surface that has `density` units to a pixel."""

    surface: Surface
    theme: Theme
    density: float

    def write(self, block: TextBlock, x: float, top: float, align: float = LEFT) -> None:
        style, density = block.style, self.density
        lines = [
            Line(
                text,
                (x + align * text_width(text, style)) * density,
                (top + index * style.line_height + style.baseline) * density,
            )
            for index, text in enumerate(block.lines)
        ]
        if lines:
            pen = Pen(style.size * density, style.bold, self.theme.grey(style.ink))
            self.surface.write(lines, pen)

    def lines(self, points: Floats, colour: str, width: float, dashed: bool = False) -> None:
        """A stroke through each row of points."""
        dashes = (5 * self.density, 4 * self.density) if dashed else None
        path = shapes.lines(points * self.density)
        self.surface.stroke(path, colour, width * self.density, dashes=dashes)

    def curve(self, points: Floats, colour: str, width: float) -> None:
        """A smooth stroke through the points, which are marked if they are few."""
        path = shapes.lines(points[None] * self.density)
        self.surface.stroke(path, colour, width * self.density, snap=False)
        if len(points) <= _MAX_POINTS_MARKED:
            self.dots(points, width / 2 + 1.5, colour)

    def boxes(self, rectangles: Floats, outline: str, width: float, fill: str | None) -> None:
        path = shapes.rectangles(rectangles * self.density)
        self.surface.stroke(path, outline, width * self.density, fill)

    def dots(self, points: Floats, radius: float, colour: str, opacity: float = 1) -> None:
        path = shapes.discs(points * self.density, radius * self.density)
        self.surface.glaze(path, colour, opacity)

    def legend(self, entries: Iterable[Entry], left: float, top: float) -> None:
        for entry in entries:
            self.write(entry.words, left + entry.words_left, top + entry.top)
            if entry.tint is not None:
                x = left + entry.left
                y = top + entry.top + (entry.words.style.line_height - SWATCH) / 2
                swatch = np.array([[x, y, x + SWATCH, y + SWATCH]]) * self.density
                fill, outline = swatch_colours(entry.tint, self.theme)
                path = shapes.rounded_rectangles(swatch, 3 * self.density)
                self.surface.stroke(path, outline, self.density, fill)

    def grid(self, frame: Frame) -> None:
        left, top, right, bottom = frame.area
        upright = [((x, top), (x, bottom)) for x, _ in frame.x_ticks]
        level = [((left, y), (right, y)) for y, _ in frame.y_ticks]
        self.lines(_segments(upright + level), self.theme.grey(0.1), 1)

    def axes(self, frame: Frame) -> None:
        """The frame's border, ticks and titles."""
        left, _, right, bottom = frame.area
        self.boxes(np.array([frame.area]), self.theme.grey(0.35), 1, None)
        for x, words in frame.x_ticks:
            self.write(words, x, bottom + TICK_GAP, CENTRED)
        for y, words in frame.y_ticks:
            self.write(words, left - TICK_GAP, y - words.height / 2, RIGHT)
        x_title, y_title = frame.x_title, frame.y_title
        self.write(x_title, (left + right) / 2, frame.bounds[3] - x_title.height, CENTRED)
        self.write(y_title, frame.bounds[0], frame.bounds[1])


def _segments(ends: Sequence[tuple[tuple[float, float], ...]]) -> Floats:
    return np.array(ends, dtype=float).reshape(-1, 2, 2)
