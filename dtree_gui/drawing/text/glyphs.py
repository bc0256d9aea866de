"""Widths and outlines of text, one em high. matplotlib is imported only when first needed."""

import unicodedata
from dataclasses import dataclass
from functools import cache, lru_cache
from itertools import groupby
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from dtree_gui.core.base.arrays import Floats
from dtree_gui.drawing.text.fonts import Face, faces, forget_if_moved

if TYPE_CHECKING:
    from matplotlib.font_manager import FontProperties
    from matplotlib.ft2font import FT2Font

_EM = 100  # the size at which matplotlib's TextToPath gives outlines
_NO_GLYPH = "□"


@dataclass(frozen=True, eq=False)
class Outline:
    """A path in matplotlib's codes, with y running down, and how far it moves the pen."""

    vertices: Floats
    codes: NDArray[np.uint8]
    advance: float


@dataclass(frozen=True, eq=False)
class Run:
    """A stretch of a line that one face can set."""

    text: str
    face: Face
    start: float
    outline: Outline  # from the start of the line


def advance(text: str, bold: bool) -> float:
    """The width of a line of text, in ems."""
    if not _needs_shaping(text):
        return sum(map(_advances(bold).__getitem__, text))
    return sum(run.outline.advance for run in runs(text, bold))


@lru_cache(maxsize=8192)
def runs(text: str, bold: bool) -> tuple[Run, ...]:
    """A line of text, cut into runs wherever the font face has to change."""
    found, pen = [], 0.0
    for face, piece in _pieces("".join(map(_drawable, text)), bold):
        # Shaping is twenty times slower than setting cached glyphs side by side.
        units = [piece] if _needs_shaping(piece) else list(piece)
        outline = _side_by_side([_shaped(unit, face) for unit in units], pen)
        found.append(Run(piece, face, pen, outline))
        pen += outline.advance
    return tuple(found)


def lacks_glyph(character: str) -> bool:
    """Whether the character is drawn as a box, for want of a font."""
    return character != _NO_GLYPH and _drawable(character) == _NO_GLYPH


def forget_lost_fonts() -> None:
    """Before a drawing: stop relying on any font that has been moved or removed."""
    if forget_if_moved():
        for remembered in (runs, _advances, _drawable, _face_for):
            remembered.cache_clear()


@lru_cache(maxsize=256)
def font_properties(face: Face, size: float) -> "FontProperties":
    """matplotlib's name for exactly this face."""
    from matplotlib.font_manager import FontPath, FontProperties

    return FontProperties(fname=FontPath(face.file, face.index), size=size)


class _Advances(dict[str, float]):
    """Each character's width, measured when first asked for."""

    def __init__(self, bold: bool) -> None:
        self._bold = bold

    def __missing__(self, character: str) -> float:
        drawn = _drawable(character)
        self[character] = sum(_shaped(own, _face_for(own, self._bold)).advance for own in drawn)
        return self[character]


@cache
def _advances(bold: bool) -> _Advances:
    return _Advances(bold)


def _needs_shaping(text: str) -> bool:
    """Whether glyphs join, stack or run from right to left, as in Arabic, Hindi and Thai."""
    return not text.isascii() and any(map(_depends_on_neighbours, text))


@cache
def _depends_on_neighbours(character: str) -> bool:
    is_mark = unicodedata.category(character) in ("Mn", "Mc", "Me", "Cf")
    return is_mark or unicodedata.bidirectional(character) in ("R", "AL")


def _pieces(text: str, bold: bool) -> list[tuple[Face, str]]:
    whole = _face_with(text, bold) if _needs_shaping(text) else None
    if whole:
        return [(whole, text)]
    grouped = groupby(text, key=lambda character: _face_for(character, bold))
    return [(face, "".join(characters)) for face, characters in grouped]


@cache
def _drawable(character: str) -> str:
    """The character, or a substitute for one that no font has, so that matplotlib does not warn."""
    if _face_with(character, False):
        return character
    category = unicodedata.category(character)
    if category in ("Zs", "Zl", "Zp", "Cc"):
        return " "
    is_unseen = category == "Cf" or "VARIATION SELECTOR" in unicodedata.name(character, "")
    return "" if is_unseen else _NO_GLYPH


@cache
def _face_for(character: str, bold: bool) -> Face:
    """The face that draws a character. Where no bold face has it, a regular one is used."""
    return _face_with(character, bold) or _face_with(character, False) or next(faces("", bold))


def _face_with(text: str, bold: bool) -> Face | None:
    for face in faces(text, bold):
        font = _font(face)
        if all(font.get_char_index(ord(character)) for character in text):
            return face
    return None


def _font(face: Face) -> "FT2Font":
    """The calling thread's own copy of the font: FreeType's objects cannot be shared."""
    from matplotlib.font_manager import FontPath, get_font

    return get_font(FontPath(face.file, face.index))


@lru_cache(maxsize=16384)
def _shaped(text: str, face: Face) -> Outline:
    from matplotlib.ft2font import LoadFlags
    from matplotlib.textpath import text_to_path

    points, codes = text_to_path.get_text_path(font_properties(face, _EM), text)
    vertices = np.array(points, dtype=float).reshape(-1, 2) * (1 / _EM, -1 / _EM)
    if len(text) == 1:
        font = _font(face)
        font.set_size(_EM, 72)
        width = font.load_char(ord(text), LoadFlags.NO_HINTING).linearHoriAdvance / 65536 / _EM
    else:
        width = float(vertices[:, 0].max(initial=0))
    return Outline(vertices, np.array(codes, dtype=np.uint8), width)


def _side_by_side(outlines: list[Outline], start: float) -> Outline:
    pens = np.cumsum([start, *(outline.advance for outline in outlines)])
    vertices = np.concatenate([outline.vertices for outline in outlines])
    vertices[:, 0] += np.repeat(pens[:-1], [len(outline.codes) for outline in outlines])
    codes = np.concatenate([outline.codes for outline in outlines])
    return Outline(vertices, codes, float(pens[-1] - start))
