"""A sheet as a PNG."""

import io
import math
from typing import TYPE_CHECKING

from PIL import Image

from dtree_gui.core.base.errors import LimitError
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.drawing.pictures.sheet import Sheet
from dtree_gui.drawing.surface import PixelSurface

if TYPE_CHECKING:
    from _typeshed import ReadableBuffer

MOST_PIXELS = 100_000_000
_DENSITIES = (3, 2, 1.5)  # the first that keeps the picture comfortable to open, else 1
_COMFORTABLE_PIXELS = 25_000_000
_PIXELS_PER_INCH = 96


class _CancellableBuffer(io.BytesIO):
    """Reports at every write, the only moment at which the encoder can be stopped."""

    def __init__(self, progress: Progress) -> None:
        super().__init__()
        self._progress = progress

    def write(self, chunk: "ReadableBuffer", /) -> int:
        self._progress(0)
        return super().write(chunk)


def png_bytes(sheet: Sheet, progress: Progress) -> bytes:
    pixels = sheet.width * sheet.height
    if pixels > MOST_PIXELS:
        message = translate(
            "Drawing",
            "As a PNG this tree would take {size:,} megapixels; the limit is {limit}. "
            "Export it as SVG or PDF, or fold some branches.",
        )
        size, limit = math.ceil(pixels / 1e6), MOST_PIXELS // 1_000_000
        raise LimitError(message.format(size=size, limit=limit))
    density = next((own for own in _DENSITIES if pixels * own**2 <= _COMFORTABLE_PIXELS), 1)
    width, height = round(sheet.width * density), round(sheet.height * density)
    surface = PixelSurface(width, height)
    sheet.paint(surface, density, part(progress, 0, 0.6))
    file = _CancellableBuffer(part(progress, 0.6, 1))
    image = Image.fromarray(surface.rgba)
    image.save(file, "PNG", dpi=(_PIXELS_PER_INCH * density,) * 2)
    return file.getvalue()
