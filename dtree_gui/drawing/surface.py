"""What the painter draws on: a matplotlib renderer, with y running down.

Renderers are driven directly, with no Figure. That spares the cost of artists, and the one lock
that all Figures share, which would stall the canvas for as long as an export takes.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.backend_bases import GraphicsContextBase, RendererBase
from matplotlib.backends.backend_agg import RendererAgg
from matplotlib.colors import to_rgb
from matplotlib.path import Path
from matplotlib.transforms import Affine2D
from numpy.typing import NDArray

from dtree_gui.drawing.shapes import rectangles
from dtree_gui.drawing.text.glyphs import Outline, advance, runs

POINTS_PER_INCH = 72  # at this resolution a renderer's line widths are in its own units
POINTS_PER_PIXEL = 0.75
_BAND_PIXELS = 2_000_000
_OVERLAP = 12  # rows: Agg drops a stroke whose middle is off the bitmap, however thick it is
_EMBOLDENING = 0.036  # the stroke, in ems, round a glyph whose font has no bold


class Line(NamedTuple):
    """A line of text, placed by the middle of its baseline."""

    text: str
    x: float
    y: float


class Pen(NamedTuple):
    """The size, weight and colour of text."""

    size: float
    bold: bool
    colour: str


class Surface:
    """A target for drawing. Text is drawn as outlines, unless a format overrides `write`."""

    def __init__(self, renderer: RendererBase, width: float, height: float) -> None:
        self.renderer = renderer
        self.width = width
        self.height = height
        self._upright = Affine2D().scale(1, -1).translate(0, height)

    def clear(self, colour: str) -> None:
        self.fill(rectangles(np.array([[0, 0, self.width, self.height]])), colour)

    def fill(self, path: Path, colour: str) -> None:
        self._draw(path, self._context(colour, 0), colour)

    def glaze(self, path: Path, colour: str, opacity: float) -> None:
        """Fill a path with a translucent colour."""
        context = self._context(colour, 0)
        context.set_alpha(opacity)
        context.set_snap(False)
        self._draw(path, context, colour)

    def stroke(
        self,
        path: Path,
        colour: str,
        width: float,
        fill: str | None = None,
        dashes: Sequence[float] | None = None,
        snap: bool = True,  # to whole pixels, which would make a curve ragged
    ) -> None:
        context = self._context(colour, self.line_width(width))
        context.set_snap(snap)
        if dashes:
            context.set_dashes(0, list(dashes))
        self._draw(path, context, fill)

    def line_width(self, width: float) -> float:
        """The nearest width that comes out sharp."""
        return width

    def write(self, lines: Sequence[Line], pen: Pen) -> None:
        for embolden, path in glyph_paths(lines, pen).items():
            self.draw_glyphs(path, pen, embolden)

    def draw_glyphs(self, path: Path, pen: Pen, embolden: bool) -> None:
        context = self._context(pen.colour, pen.size * _EMBOLDENING if embolden else 0)
        context.set_snap(False)
        self._draw(path, context, pen.colour)

    def _context(self, colour: str, line_width: float) -> GraphicsContextBase:
        context = self.renderer.new_gc()
        context.set_foreground(colour)
        context.set_linewidth(line_width)
        context.set_snap(True)
        return context

    def _draw(self, path: Path, context: GraphicsContextBase, fill: str | None) -> None:
        if len(path):
            self.renderer.draw_path(context, path, self._upright, to_rgb(fill) if fill else None)
        context.restore()


class PixelSurface(Surface):
    """A surface that is a bitmap in memory."""

    def __init__(self, width: int, height: int) -> None:
        self._agg = RendererAgg(width, height, POINTS_PER_INCH)
        super().__init__(self._agg, width, height)

    @property
    def rgba(self) -> NDArray[np.uint8]:
        """The pixels, row by row. They last as long as the surface."""
        return np.asarray(self._agg.buffer_rgba())

    def clear(self, colour: str) -> None:
        pixel = np.array([*(round(255 * part) for part in to_rgb(colour)), 255], dtype=np.uint8)
        self.rgba.view(np.uint32).fill(pixel.view(np.uint32)[0])

    def line_width(self, width: float) -> float:
        return max(1, round(width))

    def write(self, lines: Sequence[Line], pen: Pen) -> None:
        super().write([Line(text, round(x), round(y)) for text, x, y in lines], pen)


class BandedSurface(PixelSurface):
    """A bitmap of any size, drawn a band at a time: Agg keeps the GIL while it clears one."""

    def __init__(self, width: int, height: int, density: float = 1) -> None:
        self._overlap = max(_OVERLAP, round(4 * density))
        self._band_height = min(max(_BAND_PIXELS // width, 1), height)
        super().__init__(width, self._band_height + 2 * self._overlap)
        self.height = height
        self._paper = "white"
        self._drawn: list[tuple[Path, GraphicsContextBase, str | None]] = []

    def clear(self, colour: str) -> None:
        self._paper, self._drawn = colour, []

    def bands(self) -> Iterator[tuple[int, NDArray[np.uint8]]]:
        """Each band's top row, and its pixels, which last until the next is asked for."""
        downs = (np.asarray(path.vertices)[:, 1] for path, _, _ in self._drawn)
        reaches = [(each.min() - self._overlap, each.max() + self._overlap) for each in downs]
        for top in range(0, int(self.height), self._band_height):
            bottom = top + self._band_height
            super().clear(self._paper)
            self._upright = Affine2D().scale(1, -1).translate(0, bottom + self._overlap)
            for drawn, (low, high) in zip(self._drawn, reaches, strict=True):
                if low < bottom and high > top:
                    super()._draw(*drawn)
            yield top, self.rgba[self._overlap : -self._overlap]

    def _draw(self, path: Path, context: GraphicsContextBase, fill: str | None) -> None:
        if len(path):
            self._drawn.append((path, context, fill))


def glyph_paths(lines: Sequence[Line], pen: Pen) -> dict[bool, Path]:
    """The glyphs' outlines as paths, keyed by whether they need a stroke to look bold."""
    placed: dict[bool, list[tuple[Outline, float, float]]] = defaultdict(list)
    for text, x, y in lines:
        left = x - advance(text, pen.bold) * pen.size / 2
        for run in runs(text, pen.bold):
            placed[pen.bold and not run.face.bold].append((run.outline, left, y))
    return {embolden: _joined(outlines, pen.size) for embolden, outlines in placed.items()}


def _joined(placed: list[tuple[Outline, float, float]], size: float) -> Path:
    codes = [outline.codes for outline, _, _ in placed]
    origins = np.repeat([(x, y) for _, x, y in placed], [len(own) for own in codes], axis=0)
    vertices = np.concatenate([outline.vertices for outline, _, _ in placed])
    return Path(vertices * size + origins, np.concatenate(codes))
