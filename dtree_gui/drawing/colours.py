"""Tints that colour-blind readers can tell apart, and the neutral colours round them."""

from dataclasses import dataclass
from functools import cache

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.tree.values import SCALE

UNTINTED = -1  # the tint of a grey box

# Okabe and Ito's palette, without its black, and with a yellow dark enough to outline a box.
_FIRST_COLOURS = ("#0072b2", "#e69f00", "#009e73", "#cc79a7", "#56b4e9", "#d55e00", "#d9cf3c")
_PALETTE_SIZES = (len(_FIRST_COLOURS), 64, SCALE.start)
_CLASS_WASH = 0.17  # how much of its class's colour a box takes
# One hue that only darkens, so that it reads in order to any eye, and printed in grey.
_SCALE_COLOURS = ("#f2c48d", "#f2ad62", "#ee9640", "#e67f24", "#db6a12", "#cc5608", "#b84405")
_SCALE_DYE = "#d95f02"
_SCALE_WASHES = (0.04, 0.15, 0.26, 0.38, 0.5, 0.62, 0.74)

# Linear RGB as seen with full colour vision, protanopia and deuteranopia (Viénot et al., 1999).
_VISIONS = np.array(
    [
        [[1, 0, 0], [0, 1, 0], [0, 0, 1]],
        [[0.11238, 0.88762, 0], [0.11238, 0.88762, 0], [0.00401, -0.00401, 1]],
        [[0.29275, 0.70725, 0], [0.29275, 0.70725, 0], [-0.02234, 0.02234, 1]],
    ]
)
# The two steps from linear RGB to Oklab, in which distance follows perceived difference.
_TO_CONES = np.array([[0.4122, 0.5363, 0.0514], [0.2119, 0.6807, 0.1074], [0.0883, 0.2817, 0.63]])
_TO_OKLAB = np.array(
    [[0.2105, 0.7936, -0.0041], [1.978, -2.4286, 0.4506], [0.0259, 0.7828, -0.8087]]
)


@dataclass(frozen=True)
class Theme:
    """The colours of everything but the classes. The greys are mixed from paper and ink."""

    paper: str
    ink: str
    accent: str  # the selected node and the lit path
    found: str  # search results

    def grey(self, ink_share: float) -> str:
        return mix(self.paper, self.ink, ink_share)


LIGHT = Theme(paper="#ffffff", ink="#1b222c", accent="#6a35d9", found="#ffd93b")
PRINT = Theme(paper="#ffffff", ink="#000000", accent="#000000", found="#000000")
DARK = Theme(paper="#1e2126", ink="#eceff3", accent="#b79cff", found="#b8960c")


def tint_colour(tint: int) -> str:
    """A class's colour, or a step's of the scale, as '#rrggbb'. It shows on either theme."""
    if tint in SCALE:
        return _SCALE_COLOURS[SCALE.index(tint)]
    return _palette(next(size for size in _PALETTE_SIZES if tint < size))[tint]


def box_colours(tint: int, theme: Theme = LIGHT) -> tuple[str, str]:
    """The fill and the outline of a box, on which the theme's ink can be read."""
    if tint == UNTINTED:
        return theme.grey(0.04), theme.grey(0.45)
    colour = tint_colour(tint)
    if tint in SCALE:
        return mix(theme.paper, _SCALE_DYE, _SCALE_WASHES[SCALE.index(tint)]), colour
    return mix(theme.paper, colour, _CLASS_WASH), colour


def swatch_colours(tint: int, theme: Theme = LIGHT) -> tuple[str, str]:
    """The fill and the outline of a legend's swatch: solid for a class, as its box for a step."""
    if theme is PRINT and tint != UNTINTED:
        return theme.ink, theme.ink
    fill, outline = box_colours(tint, theme)
    return fill if tint in SCALE else outline, outline


def mix(colour: str, other: str, share: float) -> str:
    """A blend of `colour` with a `share` of `other`."""
    pairs = zip(channels(colour), channels(other), strict=True)
    return "#" + bytes(round(own + (added - own) * share) for own, added in pairs).hex()


def channels(colour: str) -> bytes:
    """A colour's red, green and blue, from 0 to 255."""
    return bytes.fromhex(colour[1:])


def appearances(rgb: Floats) -> Floats:
    """Colours x visions x Oklab: how each colour, in channels from 0 to 255, looks to each eye."""
    seen = np.einsum("vij,cj->cvi", _VISIONS, (rgb / 255) ** 2.2).clip(0, 1)
    oklab: Floats = np.cbrt(seen @ _TO_CONES.T) @ _TO_OKLAB.T
    return oklab


@cache
def _palette(size: int) -> tuple[str, ...]:
    """Class colours, each chosen to differ most from those before it, even to the colour-blind."""
    if size == len(_FIRST_COLOURS):
        return _FIRST_COLOURS
    rgb, looks = _candidates()
    colours = list(_FIRST_COLOURS)
    nearest = np.full(len(rgb), np.inf)
    for index in range(size):
        if index == len(colours):
            colours.append("#" + bytes(rgb[nearest.argmax()].astype(np.uint8)).hex())
        apart = looks - appearances(np.array([list(channels(colours[index]))], dtype=float))
        nearest = np.minimum(nearest, np.einsum("cvi,cvi->vc", apart, apart).min(axis=0))
    return tuple(colours)


def _candidates() -> tuple[Floats, Floats]:
    """Colours that stand out on light and dark paper and are neither grey nor garish."""
    rgb = (np.indices((16, 16, 16)).reshape(3, -1).T * 17).astype(np.float64)
    looks = appearances(rgb)
    lightness, chroma = looks[:, 0, 0], np.hypot(looks[:, 0, 1], looks[:, 0, 2])
    usable = (lightness > 0.45) & (lightness < 0.84) & (chroma > 0.06) & (chroma < 0.18)
    return rgb[usable], looks[usable]
