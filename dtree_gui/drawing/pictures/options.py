"""The style and the size that a picture is asked for in."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate

WIDTHS, DPIS = (20, 1_000), (300, 1_200)
PIXELS_PER_INCH = 96
PIXELS_PER_MM = PIXELS_PER_INCH / 25.4
_MIN_TYPE = 8  # pixels, or 6 points


class PictureStyle(StrEnum):
    COLOUR = "colour"
    PRINT = "print"


@dataclass(frozen=True)
class PictureOptions:
    """What is left as None suits the format: TIFF is for print, and the others for a screen."""

    style: PictureStyle | None = None
    width: float | None = None  # in millimetres
    dpi: int | None = None

    def __post_init__(self) -> None:
        for value, (low, high), unit in (self.width, WIDTHS, "mm"), (self.dpi, DPIS, "dpi"):
            if value is not None and not low <= value <= high:
                text = translate("Print", "A picture takes from {low:,} to {high:,} {unit}.")
                raise InputError(text.format(low=low, high=high, unit=unit))

    def scale(self, pixels: float) -> float:
        """The factor that brings a picture so many pixels wide to the width."""
        return self.width * PIXELS_PER_MM / pixels if self.width else 1

    def check_type(self, pixels: float, type_size: float, warn: Callable[[str], object]) -> None:
        """Warn if the type of a picture so many pixels wide would be too small for a journal."""
        if type_size * self.scale(pixels) < _MIN_TYPE:
            text = translate(
                "Print", "The tree's type is under 6 points. It needs {width:,} mm, or fewer nodes."
            )
            warn(text.format(width=math.ceil(pixels * _MIN_TYPE / type_size / PIXELS_PER_MM)))


NATURAL = PictureOptions()
