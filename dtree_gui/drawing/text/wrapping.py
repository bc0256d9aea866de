"""Type styles, and wrapping text into measured blocks. Sizes are in pixels at 100% zoom."""

import re
from functools import lru_cache
from typing import NamedTuple

from dtree_gui.drawing.text.glyphs import advance


class TextStyle(NamedTuple):
    size: float
    line_height: float
    ink: float  # how far from the paper's colour towards the ink's
    bold: bool = False

    @property
    def baseline(self) -> float:
        """How far below the top of a line its letters stand."""
        return self.line_height / 2 + self.size * 0.35


FEATURE = TextStyle(14, 17, ink=1)
CLASS = TextStyle(14, 17, ink=1, bold=True)
FIGURE = TextStyle(13, 16, ink=1, bold=True)
TITLE = TextStyle(20, 25, ink=1, bold=True)
BRANCH = TextStyle(12.5, 15, ink=1)
DETAIL = TextStyle(11.5, 14, ink=0.82)
BADGE = TextStyle(10.5, 14, ink=0, bold=True)
HEADING = TextStyle(12.5, 15, ink=1, bold=True)

MAX_LINES = 8
_MAX_CHARACTERS = 600  # more than that many lines can hold
_OVERHANG = 1.45  # a word may be this much too wide before it is broken, so numbers stay whole
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\ufffe\uffff]")
_IDEOGRAPHS = "\u2e80-\u9fff\uf900-\ufaff"
# A sign stays with its number, and the count in "+3 more" with its word.
_AFTER_SPACE = r"(?<=[^≤>] )(?<!\+\d )(?<!\+\d\d )(?<!\+\d\d\d )"
# Where a line may break, best first: between values, between words, inside a name, anywhere.
_BREAKS = (
    re.compile(r"(?<=, )|(?<=[，、])"),
    re.compile(f"{_AFTER_SPACE}|(?<=[{_IDEOGRAPHS}])(?=[{_IDEOGRAPHS}（])(?![。、》」])"),
    re.compile(r"(?<=[_/\\-])"),
    re.compile(""),
)
_BETWEEN_WORDS = 2  # breaks before this one leave every word whole


class TextBlock(NamedTuple):
    """Lines of text in one style."""

    lines: tuple[str, ...]
    style: TextStyle
    width: float

    @property
    def height(self) -> float:
        return len(self.lines) * self.style.line_height

    def cut_to(self, count: int) -> "TextBlock":
        """The block cut to at most `count` lines, ending in '…' if there were more."""
        if len(self.lines) <= count:
            return self
        return self._replace(lines=(*self.lines[: count - 1], self.lines[count - 1][:-2] + "…"))


def text_width(text: str, style: TextStyle) -> float:
    return advance(text, style.bold) * style.size


@lru_cache(maxsize=8192)
def wrapped(text: str, style: TextStyle, width: float) -> TextBlock:
    """`text` in lines of about `width`, keeping its own line breaks. A huge one ends in '…'."""
    if len(text) <= _MAX_CHARACTERS and text.isprintable():
        whole = TextBlock((text,), style, text_width(text, style))
        if whole.width <= width:
            return whole
    lines = []
    for paragraph in text[:_MAX_CHARACTERS].splitlines():
        lines += _fill(_pieces(_UNPRINTABLE.sub(" ", paragraph), style, width), style, width)
    if len(lines) > MAX_LINES or len(text) > _MAX_CHARACTERS:
        *lines, last = lines[:MAX_LINES] or [""]
        lines.append(last + "…")
    return TextBlock(
        tuple(lines), style, max((text_width(line, style) for line in lines), default=0)
    )


def _pieces(paragraph: str, style: TextStyle, width: float) -> list[str]:
    """The paragraph, cut no finer than it must be for each piece to fit a line."""
    pieces = [paragraph]
    for rank, breaks in enumerate(_BREAKS):
        room = width if rank < _BETWEEN_WORDS else width * _OVERHANG
        finer: list[str] = []
        for piece in pieces:
            finer += breaks.split(piece) if text_width(piece.rstrip(), style) > room else [piece]
        pieces = finer
    return pieces


def _fill(pieces: list[str], style: TextStyle, width: float) -> list[str]:
    lines = [""]
    for piece in pieces:
        if lines[-1] and text_width((lines[-1] + piece).rstrip(), style) > width:
            lines.append("")
        lines[-1] += piece
    return [line.strip() for line in lines if line.strip()]
