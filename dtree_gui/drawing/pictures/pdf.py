"""A sheet as a PDF, with text that can be selected and searched."""

import io
from collections.abc import Sequence
from contextlib import closing

from matplotlib.backends.backend_pdf import Op, PdfFile, RendererPdf

from dtree_gui.core.base.progress import Progress
from dtree_gui.drawing.pictures.sheet import Sheet
from dtree_gui.drawing.surface import (
    POINTS_PER_INCH,
    POINTS_PER_PIXEL,
    Line,
    Pen,
    Surface,
    glyph_paths,
)
from dtree_gui.drawing.text.glyphs import advance, font_properties, runs

_LONGEST_PAGE_SIDE = 14_400  # points; Acrobat cuts off what lies beyond


class _PdfSurface(Surface):
    def write(self, lines: Sequence[Line], pen: Pen) -> None:
        if pen.bold and (too_light := glyph_paths(lines, pen).get(True)):
            self.draw_glyphs(too_light, pen, embolden=True)
        context = self.renderer.new_gc()
        context.set_foreground(pen.colour)
        for text, x, y in lines:
            left = x - advance(text, pen.bold) * pen.size / 2
            for run in runs(text, pen.bold):
                font, start = font_properties(run.face, pen.size), left + run.start * pen.size
                self.renderer.draw_text(context, start, self.height - y, run.text, font, 0)
        context.restore()


def pdf_bytes(sheet: Sheet, progress: Progress) -> bytes:
    scale = min(POINTS_PER_PIXEL, _LONGEST_PAGE_SIDE / max(sheet.width, sheet.height))
    inches = sheet.width / POINTS_PER_INCH, sheet.height / POINTS_PER_INCH
    buffer = io.BytesIO()
    with closing(PdfFile(buffer, {"Creator": "dtree-gui", "CreationDate": None})) as file:
        file.newPage(inches[0] * scale, inches[1] * scale)
        # Scale the whole page, since matplotlib sets no font under one point. It clips lines
        # to the file's size, which from here on is therefore the unscaled one.
        file.output(scale, 0, 0, scale, 0, 0, Op.concat_matrix)
        file.width, file.height = inches
        renderer = RendererPdf(file, POINTS_PER_INCH, inches[1], inches[0])
        sheet.paint(_PdfSurface(renderer, sheet.width, sheet.height), 1, progress)
        renderer.finalize()
        file.finalize()
    return buffer.getvalue()
