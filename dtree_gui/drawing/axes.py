"""Where a chart's axes, ticks and points go, in pixels with y running down."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.drawing.camera import Pair
from dtree_gui.drawing.text.wrapping import BRANCH, DETAIL, Block, wrapped

Rectangle = tuple[float, float, float, float]

TICK_GAP = 5
_TICK_WIDTH = 110
_TICK_ROOM = (90, 42)  # for each, across and up
_SLACK = 0.04


class Ruler(NamedTuple):
    """What one direction measures."""

    title: str
    span: Pair
    text: Callable[[float], str]
    ticks: Callable[[Pair, int], Sequence[float]]  # about so many, within a span

    def share(self, values: Floats) -> Floats:
        """How far along the values lie. They are halved, so that no span overflows."""
        low, high = self.span
        shares: Floats = (values / 2 - low / 2) / (high / 2 - low / 2)
        return shares


def span_of(values: Floats) -> Pair:
    """The range of the known values, with a little room at each end."""
    known = values[np.isfinite(values)]
    low, high = (float(known.min()), float(known.max())) if len(known) else (0.0, 0.0)
    slack = (high * _SLACK - low * _SLACK) or abs(low) * _SLACK or 1
    largest = np.finfo(float).max
    return max(low - slack, -largest), min(high + slack, largest)


def round_ticks(span: Pair, count: int) -> list[float]:
    from matplotlib.ticker import MaxNLocator

    ticks = MaxNLocator(count, steps=[1, 2, 5, 10]).tick_values(span[0] / 10, span[1] / 10)
    return [float(f"{float(tick) * 10:.15g}") for tick in ticks]


class Frame:
    """Two axes that, with their words, fill `bounds`. Points are drawn in `area`."""

    def __init__(self, x: Ruler, y: Ruler, bounds: Rectangle) -> None:
        self._x, self._y, self.bounds = x, y, bounds
        left, top, right, bottom = bounds
        self.x_title = wrapped(x.title, BRANCH, right - left)
        self.y_title = wrapped(y.title, BRANCH, right - left)
        across = _ticks(x, (right - left) / _TICK_ROOM[0])
        right -= across[-1][1].width / 2 if across else 0
        top += self.y_title.height + TICK_GAP
        bottom -= self.x_title.height + max((w.height for _, w in across), default=0) + TICK_GAP
        bottom = max(bottom, top + 1)
        up = _ticks(y, (bottom - top) / _TICK_ROOM[1])
        left += max((words.width for _, words in up), default=0) + TICK_GAP
        right = max(right, left + 1)
        self.area: Rectangle = (left, top, right, bottom)
        self.x_ticks = _apart(
            [(left + share * (right - left), words) for share, words in across],
            lambda words: words.width + 2 * TICK_GAP,
        )
        self.y_ticks = _apart(
            [(bottom - share * (bottom - top), words) for share, words in up],
            lambda words: words.height,
        )

    def place(self, x: Floats, y: Floats) -> Floats:
        """Points x 2. What lies beyond an axis is put at its end."""
        left, top, right, bottom = self.area
        across, up = self._x.share(x).clip(0, 1), self._y.share(y).clip(0, 1)
        return np.stack([left + across * (right - left), bottom - up * (bottom - top)], axis=-1)


def _ticks(ruler: Ruler, count: float) -> list[tuple[float, Block]]:
    """How far along each tick is, and its words. Ticks that read alike are shown once."""
    low, high = ruler.span
    ticks = [tick for tick in ruler.ticks(ruler.span, max(round(count), 2)) if low <= tick <= high]
    shares = dict(zip(map(ruler.text, ticks), ruler.share(np.array(ticks)).tolist(), strict=True))
    return [(share, wrapped(text, DETAIL, _TICK_WIDTH)) for text, share in shares.items()]


def _apart(
    ticks: list[tuple[float, Block]], room: Callable[[Block], float]
) -> list[tuple[float, Block]]:
    """The ticks whose words do not run into those before."""
    kept = ticks[:1]
    for place, words in ticks[1:]:
        if abs(place - kept[-1][0]) >= (room(words) + room(kept[-1][1])) / 2:
            kept.append((place, words))
    return kept
