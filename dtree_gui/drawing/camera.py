"""Which part of a layout a window looks at, and how closely."""

from dataclasses import dataclass, replace

import numpy as np

from dtree_gui.core.base.arrays import Floats

Pair = tuple[float, float]

MARGIN = 12
LEGIBLE_ZOOM = 0.8
OVERVIEW_ZOOM = 0.3  # below this only the tree's shape is drawn
DESK_ZOOM, HALL_ZOOM = 1.25, 2.4  # the most that a small tree is enlarged to fit
_LARGEST_ZOOM = 4.0


@dataclass(frozen=True)
class Camera:
    """A view of a layout of size `content` through a `window`, both in pixels."""

    content: Pair
    window: Pair
    zoom: float = 1.0
    centre: Pair = (0.0, 0.0)  # the layout's point in the middle of the window
    largest_fit: float = DESK_ZOOM

    @property
    def scales(self) -> Floats:
        """The zoom across and down. Far out, the short side stops shrinking, to stay visible."""
        scales: Floats = np.maximum(self.zoom, np.minimum(self._fitting_scales, OVERVIEW_ZOOM))
        return scales

    @property
    def fitting_zoom(self) -> float:
        return min(float(self._fitting_scales.min()), self.largest_fit)

    @property
    def visible(self) -> tuple[float, float, float, float]:
        """The layout's rectangle that the window covers."""
        return (*self.to_layout((0, 0)), *self.to_layout(self.window))

    @property
    def shows_all(self) -> bool:
        left, top, right, bottom = self.visible
        return left <= 0 and top <= 0 and right >= self.content[0] and bottom >= self.content[1]

    def to_window(self, points: Floats) -> Floats:
        """Points, or rectangles, of the layout in the window's pixels."""
        pairs = points.reshape(-1, 2)
        moved: Floats = (pairs - self.centre) * self.scales + np.divide(self.window, 2)
        return moved.reshape(points.shape)

    def to_layout(self, point: Pair) -> Pair:
        return _pair(self.centre + (point - np.divide(self.window, 2)) / self.scales)

    def fitted(self) -> "Camera":
        return replace(self, zoom=self.fitting_zoom, centre=_pair(np.divide(self.content, 2)))

    def centred_on(self, point: Pair) -> "Camera":
        """The camera centred on `point`, or as near to it as keeps some of the tree in sight."""
        slack = np.divide(self.window, 4) / self.scales
        return replace(self, centre=_pair(np.clip(point, -slack, self.content + slack)))

    def pinned(self, point: Pair, at: Pair) -> "Camera":
        """The camera moved so that the layout's `point` lies at the window's pixel `at`."""
        return self.centred_on(_pair(np.add(self.centre, point) - self.to_layout(at)))

    def dragged(self, by: Pair) -> "Camera":
        return self.centred_on(_pair(self.centre - by / self.scales))

    def zoomed(self, factor: float, at: Pair) -> "Camera":
        """The camera zoomed by `factor`, keeping what is under the window's pixel `at` in place."""
        farthest = min(self.fitting_zoom, self.zoom, 0.5)
        zoom = min(max(self.zoom * factor, farthest), _LARGEST_ZOOM)
        return replace(self, zoom=zoom).pinned(self.to_layout(at), at)

    def including(self, rectangle: Floats) -> "Camera":
        """The camera moved just enough to show the rectangle, or a large one's top left."""
        half = (np.divide(self.window, 2) - MARGIN) / self.scales
        centre = np.minimum(np.maximum(self.centre, rectangle[2:] - half), rectangle[:2] + half)
        return replace(self, centre=_pair(centre))

    def clear_of_corner(self, rectangle: Floats, corner: Pair) -> "Camera":
        """The camera moved so that an overlay of size `corner` does not hide the rectangle."""
        across, down = self.to_window(rectangle[2:]) - self.window + corner
        if min(across, down) <= 0:
            return self
        return self.dragged((-across, 0) if across < down else (0, -down))

    def filled(self) -> "Camera":
        """The camera moved so that no side is empty while the tree runs off the other."""
        half = (np.divide(self.window, 2) - MARGIN) / self.scales
        middle = np.divide(self.content, 2)
        play = np.maximum(middle - half, 0)
        return replace(self, centre=_pair(np.clip(self.centre, middle - play, middle + play)))

    @property
    def _fitting_scales(self) -> Floats:
        scales: Floats = np.maximum(np.subtract(self.window, 2 * MARGIN), 1) / self.content
        return scales


def _pair(values: Floats) -> Pair:
    return float(values[0]), float(values[1])
