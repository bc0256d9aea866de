"""Many rectangles or edges as one matplotlib path, which draws far faster than one each."""

import numpy as np
from matplotlib.path import Path

from dtree_gui.core.base.arrays import Floats

_MOVE, _LINE, _CURVE, _CLOSE = (
    int(code) for code in (Path.MOVETO, Path.LINETO, Path.CURVE3, Path.CLOSEPOLY)
)
_CORNERS = np.array([[0, 1], [2, 1], [2, 3], [0, 3]])  # of a rectangle's row, clockwise
# From each corner, the way to where its curve begins, to itself, and to where the curve ends.
_ROUNDING = np.array(
    [
        [[0, 1], [0, 0], [1, 0]],
        [[-1, 0], [0, 0], [0, 1]],
        [[0, -1], [0, 0], [-1, 0]],
        [[1, 0], [0, 0], [0, -1]],
    ]
)


def rectangles(rows: Floats) -> Path:
    corners = rows[:, _CORNERS[[0, 1, 2, 3, 0]]]
    return _repeated(corners, [_MOVE, _LINE, _LINE, _LINE, _CLOSE])


def rounded_rectangles(rows: Floats, radius: float) -> Path:
    radii = np.minimum(radius, (rows[:, 2:] - rows[:, :2]).min(axis=1) / 2)
    curves = rows[:, _CORNERS][:, :, None] + _ROUNDING * radii[:, None, None, None]
    points = curves.reshape(-1, 12, 2)[:, [*range(12), 0]]
    return _repeated(points, [_MOVE, _CURVE, _CURVE, *[_LINE, _CURVE, _CURVE] * 3, _CLOSE])


def discs(centres: Floats, radius: float) -> Path:
    circle = Path.unit_circle()
    return _repeated(
        centres[:, None] + np.multiply(circle.vertices, radius), np.asarray(circle.codes).tolist()
    )


def lines(points: Floats) -> Path:
    """Straight strokes through each row of points."""
    return _repeated(points, [_MOVE] + [_LINE] * (points.shape[1] - 1))


def elbows(edges: Floats, radius: float) -> Path:
    """Edges of four points, square where they leave the stem and rounded towards the child."""
    start, fork, bend, end = edges.swapaxes(0, 1)
    before = bend + np.clip(fork - bend, -radius, radius)
    after = bend + np.clip(end - bend, -radius, radius)
    points = np.stack([start, fork, before, bend, after, end], axis=1)
    return _repeated(points, [_MOVE, _LINE, _LINE, _CURVE, _CURVE, _LINE])


def grown(rows: Floats, margin: float) -> Floats:
    """Rectangles made larger on every side."""
    larger: Floats = rows + np.array([-margin, -margin, margin, margin])
    return larger


def _repeated(points: Floats, codes: list[int]) -> Path:
    return Path(points.reshape(-1, 2), np.tile(np.array(codes, dtype=np.uint8), len(points)))
