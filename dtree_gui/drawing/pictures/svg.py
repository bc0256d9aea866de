"""A sheet as an SVG, with real text and the glyphs that it needs embedded."""

import base64
import io
from collections import defaultdict
from collections.abc import Sequence

from fontTools import subset
from fontTools.ttLib import TTFont
from matplotlib.backends.backend_svg import RendererSVG

from dtree_gui.core.base.progress import Progress
from dtree_gui.drawing.pictures.options import NATURAL, PictureOptions
from dtree_gui.drawing.pictures.sheet import Paintable
from dtree_gui.drawing.surface import POINTS_PER_PIXEL, Line, Pen, Surface
from dtree_gui.drawing.text.fonts import CHINESE, Face
from dtree_gui.drawing.text.glyphs import runs

# Word and Inkscape ignore embedded fonts, and look for these on their own machine.
_LOCAL_FAMILIES = ("Segoe UI", "Helvetica Neue", "Arial", *CHINESE[:4])
_TABLES_KEPT = frozenset(
    {"GlyphOrder", "head", "hhea", "maxp", "OS/2", "hmtx", "cmap", "name", "post"}
    | {"loca", "glyf", "CFF ", "GDEF", "GSUB", "GPOS"}
)


class _SvgSurface(Surface):
    """An SVG surface that writes real text, for which matplotlib would need a global setting."""

    def __init__(self, renderer: RendererSVG, width: float, height: float) -> None:
        super().__init__(renderer, width, height)
        self._writer = renderer.writer
        self._characters: dict[Face, set[str]] = defaultdict(set)

    def write(self, lines: Sequence[Line], pen: Pen) -> None:
        used: dict[Face, None] = {}
        for line in lines:
            for run in runs(line.text, pen.bold):
                self._characters[run.face].update(run.text)
                used[run.face] = None
        families = [*map(_embedded_name, used), *(face.family for face in used), *_LOCAL_FAMILIES]
        style = {
            "font-family": "".join(f"'{name}', " for name in dict.fromkeys(families))
            + "sans-serif",
            "font-size": f"{pen.size:g}",
            "font-weight": "bold" if pen.bold else "normal",
            "text-anchor": "middle",
            "fill": pen.colour,
        }
        self._writer.start("g", style)
        for text, x, y in lines:
            place = {"x": f"{x:.2f}", "y": f"{y:.2f}", "xml:space": "preserve"}
            self._writer.element("text", text, place)
        self._writer.end("g")

    def embed_fonts(self) -> None:
        rules = [_font_rule(face, "".join(used)) for face, used in self._characters.items()]
        self._writer.element("style", "\n".join(rules), {"type": "text/css"})


def svg_bytes(sheet: Paintable, progress: Progress, options: PictureOptions = NATURAL) -> bytes:
    density = POINTS_PER_PIXEL * options.scale(sheet.width)
    width, height = sheet.width * density, sheet.height * density
    file = io.TextIOWrapper(content := io.BytesIO(), encoding="utf-8", newline="")
    no_metadata = dict.fromkeys(("Creator", "Date", "Format", "Type"))
    renderer = RendererSVG(width, height, file, metadata=no_metadata)
    surface = _SvgSurface(renderer, width, height)
    sheet.paint(surface, density, progress)
    progress(1)
    surface.embed_fonts()
    renderer.finalize()
    file.flush()
    return content.getvalue()


def _embedded_name(face: Face) -> str:
    return f"dtree {face.family}{' Bold' if face.bold else ''}"


def _font_rule(face: Face, characters: str) -> str:
    """A CSS rule that embeds the font, cut down to the given characters."""
    font = TTFont(face.file, fontNumber=face.index, lazy=True, recalcTimestamp=False)
    with font:
        dropped = sorted(set(font.keys()) - _TABLES_KEPT)
        subsetter = subset.Subsetter(subset.Options(hinting=False, drop_tables=dropped))
        subsetter.populate(text=characters)
        subsetter.subset(font)
        file = io.BytesIO()
        font.save(file)
    source = f"url(data:font/ttf;base64,{base64.b64encode(file.getvalue()).decode()})"
    weight = "bold" if face.bold else "normal"
    name = _embedded_name(face)
    return f"@font-face {{font-family: '{name}'; font-weight: {weight}; src: {source}}}"
