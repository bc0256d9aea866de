"""A document's chart as a picture file."""

from collections.abc import Sequence

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.blocks import Axis, Chart, Mark
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.tree.values import KeyEntry
from dtree_gui.drawing.axes import Frame, Ruler, round_ticks, span_of
from dtree_gui.drawing.camera import Pair
from dtree_gui.drawing.colours import LIGHT, UNTINTED, swatch_colours
from dtree_gui.drawing.legend import arranged
from dtree_gui.drawing.pictures.picture import WRITERS
from dtree_gui.drawing.sketch import Sketch
from dtree_gui.drawing.surface import Surface
from dtree_gui.drawing.text.glyphs import forget_lost_fonts

_MARGIN = 8


def chart_bytes(chart: Chart, file_format: str, size: Pair = (560, 320)) -> bytes:
    """On white, with its legend but not its title. Safe to call from any thread."""
    forget_lost_fonts()
    return WRITERS[file_format](_ChartSheet(chart, size), no_progress)


class _ChartSheet:
    def __init__(self, chart: Chart, size: Pair) -> None:
        self._chart = chart
        self.width, self.height = map(round, size)

    def paint(self, surface: Surface, density: float, progress: Progress) -> None:
        chart, sketch = self._chart, Sketch(surface, LIGHT, density)
        colours = iter(range(len(chart.series)))
        tinted = [(UNTINTED if s.mark is Mark.GUIDE else next(colours), s) for s in chart.series]
        key = [KeyEntry(tint, series.name) for tint, series in tinted if series.name]
        legend = arranged("", key, (), self.width - 2 * _MARGIN)
        legend_top = self.height - _MARGIN - max(entry.bottom for entry in legend)
        frame = Frame(
            _ruler(chart.x, [series.x for series in chart.series]),
            _ruler(chart.y, [series.y for series in chart.series]),
            (_MARGIN, _MARGIN, self.width - _MARGIN, legend_top - _MARGIN * bool(key)),
        )
        surface.clear(LIGHT.paper)
        sketch.grid(frame)
        sketch.axes(frame)
        for tint, series in reversed(tinted):
            points, colour = frame.place(series.x, series.y), swatch_colours(tint)[1]
            points = points[~np.isnan(points).any(axis=1)]
            if series.mark is Mark.DOTS:
                sketch.dots(points, 2.2, colour, opacity=0.7)
            elif len(points):
                is_guide = series.mark is Mark.GUIDE
                sketch.lines(points[None], colour, 1.2 if is_guide else 2, dashed=is_guide)
        sketch.legend(legend, _MARGIN, legend_top)


def _ruler(axis: Axis, values: Sequence[Floats]) -> Ruler:
    ends = np.concatenate([np.empty(0), *values]) if axis.span is None else np.array(axis.span)
    span = axis.span if axis.span and axis.span[0] < axis.span[1] else span_of(ends)
    return Ruler(axis.title, span, axis.text, round_ticks)
