"""Where a chart's axes, ticks and points go, in pixels with y running down."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.times import Scale
from dtree_gui.drawing.camera import Pair
from dtree_gui.drawing.text.wrapping import BRANCH, DETAIL, TextBlock, wrapped

Rectangle = tuple[float, float, float, float]

TICK_GAP = 5
_TICK_WIDTH = 110
_TICK_ROOM = (90, 42)  # for each, across and up
_MIN_TICKS = 6  # asked for on the shortest axis; those that would overlap are dropped
_SLACK = 0.04
_MAX_CATEGORY_TICKS = 60
# Round stretches of time, in NumPy's units.
_CLOCK_STEPS = {"s": (1, 5, 15), "m": (1, 5, 15), "h": (1, 3, 6, 12)}
_DAY_STEPS = {"D": (1, 2, 7, 14)}
_CALENDAR_STEPS = {"M": (1, 2, 3, 6), "Y": (1, 2, 5, 10, 20, 50, 100, 1000)}


class Ruler(NamedTuple):
    """One axis: its title and range, and how its ticks are chosen and written."""

    title: str
    span: Pair
    text: Callable[[float], str]
    ticks: Callable[[Pair, int], Sequence[float]]  # about so many, within a span

    def share(self, values: Floats) -> Floats:
        """How far along the axis the values lie. They are halved, so that no span overflows."""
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


def feature_ruler(feature: Feature, values: Floats) -> Ruler:
    """An axis over a feature's encoded values, with ticks for numbers, times or categories."""
    if count := len(feature.values):
        codes = range(0, count, math.ceil(count / _MAX_CATEGORY_TICKS))
        return Ruler(feature.name, (-0.5, count - 0.5), feature.text, lambda *_: codes)
    ticks = partial(_time_ticks, feature) if feature.kind is Kind.DATE else round_ticks
    return Ruler(feature.name, span_of(values), feature.text, ticks)


def _time_ticks(feature: Feature, span: Pair, count: int) -> list[float]:
    """Ticks at round times. They stay within the feature's range, so each is a real date."""
    units = ({} if feature.scale is Scale.DAY else _CLOCK_STEPS) | _DAY_STEPS
    units |= _CALENDAR_STEPS if feature.scale.is_calendar else {"D": (1, 2, 7, 30, 100, 1000)}
    low, high = feature.span or span
    ends = np.array([low, high]).astype(np.int64).astype("datetime64[s]")
    for unit, steps in units.items():
        first, last = ends.astype(f"datetime64[{unit}]").astype(np.int64).tolist()
        for step in steps:
            if last - first <= step * count:
                times = np.arange(first - first % step, last + 1, step).astype(
                    f"datetime64[{unit}]"
                )
                seconds = times.astype("datetime64[s]").astype(np.int64).tolist()
                return [time for time in seconds if time >= low] or [low]
    return [low, high]


class Frame:
    """Two axes that fill `bounds` with their titles and ticks. Points are drawn in `area`."""

    def __init__(self, x: Ruler, y: Ruler, bounds: Rectangle) -> None:
        self._x, self._y, self.bounds = x, y, bounds
        left, top, right, bottom = bounds
        self.x_title, self.y_title = (wrapped(each.title, BRANCH, right - left) for each in (x, y))
        across = _ticks(x, (right - left) / _TICK_ROOM[0])
        right -= across[-1][1].width / 2 if across else 0
        top += self.y_title.height + TICK_GAP if y.title else 0
        bottom -= max((words.height for _, words in across), default=0) + TICK_GAP
        bottom -= self.x_title.height if x.title else 0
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
        """The points' pixels, as points x 2. What lies beyond an axis is put at its end."""
        left, top, right, bottom = self.area
        across, up = self._x.share(x).clip(0, 1), self._y.share(y).clip(0, 1)
        return np.stack([left + across * (right - left), bottom - up * (bottom - top)], axis=-1)

    def x_at(self, pixel: float) -> float:
        """The x that lies so many pixels across, or the nearest end of the axis."""
        (low, high), (left, _, right, _) = self._x.span, self.area
        along = min(max((pixel - left) / (right - left), 0), 1)
        return low * (1 - along) + high * along


def _ticks(ruler: Ruler, count: float) -> list[tuple[float, TextBlock]]:
    """How far along each tick is, and its words. Ticks that read alike are shown once."""
    low, high = ruler.span
    wanted = max(round(count), _MIN_TICKS)
    ticks = [tick for tick in ruler.ticks(ruler.span, wanted) if low <= tick <= high]
    shares = dict(zip(map(ruler.text, ticks), ruler.share(np.array(ticks)).tolist(), strict=True))
    return [(share, wrapped(text, DETAIL, _TICK_WIDTH)) for text, share in shares.items()]


def _apart(
    ticks: list[tuple[float, TextBlock]], room: Callable[[TextBlock], float]
) -> list[tuple[float, TextBlock]]:
    """The ticks whose words do not run into those before."""
    kept = ticks[:1]
    for place, words in ticks[1:]:
        if abs(place - kept[-1][0]) >= (room(words) + room(kept[-1][1])) / 2:
            kept.append((place, words))
    return kept
