"""The score at every threshold, drawn over the spread of the classes."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np

from dtree_gui.core.explanation.threshold_scan import Scan
from dtree_gui.drawing.colours import Theme, class_colour, mix

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_MOST_CLASSES_COLOURED = 10
_MOST_POINTS_MARKED = 60
_COLUMNS = 400
_HISTOGRAM_HEIGHT = 0.55  # of the plot's


def paint_scan(scan: Scan, threshold: float | None, axes: Axes, theme: Theme) -> None:
    """Plot a feature's scan, with a line at the threshold that is being worked out."""
    _paint_spread(scan, axes, theme)
    marker = "o" if len(scan.scores) <= _MOST_POINTS_MARKED else ""
    axes.plot(
        *scan.outline(_COLUMNS), color=theme.ink, linewidth=1.2, marker=marker, markersize=2.6
    )
    best = scan.best[0]
    axes.plot(scan.threshold(best), scan.scores[best], "o", color=theme.accent, markersize=6)
    if threshold is not None:
        axes.axvline(threshold, color=theme.accent, linewidth=1, linestyle=(0, (4, 2)))
    axes.margins(x=0.02, y=0.1)
    axes.set_ylabel(scan.score_name)


def _paint_spread(scan: Scan, axes: Axes, theme: Theme) -> None:
    """A stacked histogram on a scale of its own. Past the largest classes, the rest are grey."""
    totals = scan.spread.sum(axis=1)
    largest = np.argsort(-totals, kind="stable")[:_MOST_CLASSES_COLOURED]
    coloured = np.sort(largest[totals[largest] > 0])
    whole = scan.spread.sum(axis=0)
    tops = [*np.cumsum(scan.spread[coloured], axis=0), whole]
    colours = [mix(theme.paper, class_colour(index), 0.5) for index in coloured.tolist()]
    # The tallest layer goes first, and each lower one is painted over it.
    for top, colour in reversed(list(zip(tops, [*colours, theme.grey(0.2)], strict=True))):
        heights = np.repeat(top, 2) * _HISTOGRAM_HEIGHT / whole.max()
        sides = np.repeat(scan.edges, 2)
        axes.fill(sides, [0, *heights, 0], color=colour, lw=0, transform=axes.get_xaxis_transform())
