"""A plot at a given size, for the screen and for the clipboard."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.tree.values import SCALE, KeyEntry
from dtree_gui.drawing.axes import Frame, feature_ruler
from dtree_gui.drawing.camera import Pair
from dtree_gui.drawing.colours import LIGHT, UNTINTED, Theme, box_colours, swatch_colours
from dtree_gui.drawing.layout import touching
from dtree_gui.drawing.legend import arranged
from dtree_gui.drawing.plot.plot import Plot
from dtree_gui.drawing.sketch import Sketch
from dtree_gui.drawing.surface import Surface
from dtree_gui.drawing.text.glyphs import forget_lost_fonts

_MARGIN = 8
_MAX_IN_KEY = 12
_NOTE_SHARE = 0.2  # of the height, at most
_MIN_PICTURE_LINES = 13  # with its axes and key
_MAX_LARGE_DOTS = 300


class PlotSheet:
    """A Paintable."""

    def __init__(self, plot: Plot, size: Pair, theme: Theme = LIGHT) -> None:
        forget_lost_fonts()
        self._plot, self._theme = plot, theme
        self.width, self.height = map(round, size)
        heading = plot.tree.schema.label.name
        used = {*plot.area_tints.tolist(), *plot.dot_tints.tolist()}
        key = [entry for entry in plot.key if entry.tint in used]
        if len(key) > _MAX_IN_KEY:
            key[_MAX_IN_KEY:] = [KeyEntry(UNTINTED, "…")]
        self._legend = arranged(heading, key, filter(None, [plot.note]), self.width - 2 * _MARGIN)
        if plot.note:  # where there is little room, the picture comes first
            note = self._legend[-1]
            room = self.height / note.words.style.line_height
            lines = max(int(min(room * _NOTE_SHARE, room - _MIN_PICTURE_LINES)), 1)
            self._legend[-1] = replace(note, words=note.words.cut_to(lines))
        self._legend_top = self.height - _MARGIN - max(entry.bottom for entry in self._legend)
        self._frame = frame = Frame(
            feature_ruler(plot.across, plot.dots[:, 0]),
            feature_ruler(plot.up, plot.dots[:, 1]),
            (_MARGIN, _MARGIN, self.width - _MARGIN, self._legend_top - 2),
        )
        left, right, bottom, top = plot.areas.T
        self._areas = np.hstack([frame.place(left, top), frame.place(right, bottom)])

    def leaf_at(self, x: float, y: float) -> int | None:
        """The leaf whose region has the pixel."""
        leaves = self._plot.leaves[touching(self._areas, (x, y, x, y))]
        return int(leaves[0]) if len(leaves) else None

    def paint(self, surface: Surface, density: float, progress: Progress = no_progress) -> None:
        plot, theme, sketch = self._plot, self._theme, Sketch(surface, self._theme, density)
        surface.clear(theme.paper)
        if plot.has_steps:
            sketch.grid(self._frame)
        else:
            for tint in np.unique(plot.area_tints).tolist():
                fill = box_colours(tint, theme)[0]
                sketch.boxes(self._areas[plot.area_tints == tint], theme.grey(0.4), 1, fill)
        sketch.axes(self._frame)
        self._paint_dots(sketch)
        if plot.has_steps:
            self._paint_steps(sketch)
        sketch.boxes(self._areas[plot.chosen_areas], theme.accent, 2, None)
        sketch.legend(self._legend, _MARGIN, self._legend_top)

    def _paint_dots(self, sketch: Sketch) -> None:
        """Ringed where there is room, or where they may have the very colour of their region."""
        plot = self._plot
        points, are_large = self._frame.place(*plot.dots.T), len(plot.dots) <= _MAX_LARGE_DOTS
        radius = 3.2 if are_large else 1.8
        # The rarest go on top, where the others cannot bury them.
        tints, counts = np.unique(plot.dot_tints, return_counts=True)
        for dimmed, opacity in ((True, 0.2), (False, 1 if are_large else 0.8)):
            for tint in tints[np.argsort(-counts)].tolist():
                own = points[(plot.dot_tints == tint) & (plot.dimmed_dots == dimmed)]
                if are_large or tint in SCALE:
                    sketch.dots(own, radius + 0.7, self._theme.grey(0.6), opacity)
                sketch.dots(own, radius, swatch_colours(tint, self._theme)[0], opacity)

    def _paint_steps(self, sketch: Sketch) -> None:
        plot = self._plot
        order = np.argsort(plot.areas[:, 0])
        heights = np.repeat(plot.tree.values.predictions[plot.leaves[order]], 2)
        corners = self._frame.place(plot.areas[order, :2].ravel(), heights.astype(float))
        sketch.lines(corners[None], self._theme.grey(0.45), 1)
        sketch.lines(corners.reshape(-1, 2, 2), self._theme.ink, 2)
