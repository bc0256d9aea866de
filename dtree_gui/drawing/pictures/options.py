"""The style and the size that a picture is asked for in."""

from dataclasses import dataclass
from enum import StrEnum

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate

WIDTHS, DPIS = (20, 1_000), (300, 1_200)
PIXELS_PER_INCH = 96
PIXELS_PER_MM = PIXELS_PER_INCH / 25.4
MIN_POINTS = 6  # the smallest type that journals take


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


NATURAL = PictureOptions()
