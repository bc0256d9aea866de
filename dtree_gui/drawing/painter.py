"""The one painter of trees, for the screen and for every export."""

import string
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from dtree_gui.core.base.arrays import Bools, Floats, Ints
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.drawing import shapes
from dtree_gui.drawing.camera import OVERVIEW_ZOOM, Camera
from dtree_gui.drawing.cards import BAR_HEIGHT, PADDING_X, PADDING_Y, Role
from dtree_gui.drawing.colours import UNTINTED, Theme, box_colours, mix, swatch_colours
from dtree_gui.drawing.layout import Layout, touching
from dtree_gui.drawing.surface import Line, Pen, Surface
from dtree_gui.drawing.text.glyphs import advance
from dtree_gui.drawing.text.wrapping import BADGE, TextBlock, TextStyle
from dtree_gui.drawing.view import NO_MARKS, Direction, Marks

_VEIL = 0.62  # how much paper lies over a pruned branch
_MIN_ZOOM_FOR_TEXT = 0.42  # farther out, a large tree's words cost much and say little
_SPLIT_RADIUS = 3
_LEAF_RADIUS = 11
_ELBOW_RADIUS = 6
_THICKEST_EDGE = 5
_EDGE_GREY = 0.36
_BORDER_GREY = 0.45
_BADGE_GREY = 0.68
_SPILL = 8  # how far outside its rectangle a node's strokes and rings may reach
_NODES_PER_BATCH = 400
_BORDERS: dict[int, tuple[float, float, tuple[float, ...]]] = {  # radius, width and dashes
    Role.SPLIT: (_SPLIT_RADIUS, 1, ()),
    Role.PENDING: (_SPLIT_RADIUS, 1, (2, 2)),
    Role.LEAF: (_LEAF_RADIUS, 1.2, ()),
    Role.EMPTY: (_LEAF_RADIUS, 1.2, (4, 3)),
}


@dataclass(frozen=True)
class Painter:
    """Paints what `camera` sees of `layout`. The surface has `density` units to a pixel."""

    surface: Surface
    layout: Layout
    camera: Camera
    theme: Theme
    density: float = 1.0
    marks: Marks = NO_MARKS

    def paint(self, progress: Progress = no_progress) -> None:
        left, top, right, bottom = self.camera.visible
        seen = (left - _SPILL, top - _SPILL, right + _SPILL, bottom + _SPILL)
        with_edges = np.flatnonzero(touching(self.layout.reaches, seen))
        rows = with_edges[touching(self.layout.extents[with_edges], seen)]
        with_edges, faint = with_edges[with_edges > 0], self.layout.faint
        if faint.any():
            self._paint(with_edges[faint[with_edges]], rows[faint[rows]], no_progress)
            whole = np.array([[0, 0, self.surface.width, self.surface.height]])
            self.surface.glaze(shapes.rectangles(whole), self.theme.paper, _VEIL)
        self._paint(with_edges[~faint[with_edges]], rows[~faint[rows]], progress)

    def _paint(self, with_edges: Ints, rows: Ints, progress: Progress) -> None:
        if self.camera.zoom < OVERVIEW_ZOOM:
            self._overview(with_edges, rows)
            return
        for batch in _batches(with_edges):
            progress(0)
            self._edges(batch, self.theme.grey(_EDGE_GREY))
        self._edges(self._among(with_edges, self.marks.lit), self.theme.accent, 2)
        for index, batch in enumerate(_batches(rows)):
            progress(index * _NODES_PER_BATCH / len(rows))
            self._nodes(batch)
        self._fold_handle()

    def ring_in_overview(self) -> None:
        """Ring the selected node. An overview ends with this, so it can be added to a kept one."""
        layout, node = self.layout, self.marks.selected
        if node is not None and layout.shows(node):
            rows = layout.row_of[[node]]
            ring = shapes.rectangles(self._blobs(rows, margin=2))
            self.surface.stroke(ring, self.theme.accent, 2 * self.density)

    def _write(self, blocks: list[tuple[TextBlock, float, float]]) -> None:
        """Write blocks of text, each placed by the middle of its top on the surface."""
        unit = self._unit
        lines: dict[TextStyle, list[Line]] = defaultdict(list)
        for block, x, top in blocks:
            style = block.style
            for index, text in enumerate(block.lines):
                y = top + (index * style.line_height + style.baseline) * unit
                lines[style].append(Line(text, x, y))
        for style, own in lines.items():
            self.surface.write(own, Pen(style.size * unit, style.bold, self.theme.grey(style.ink)))

    @property
    def _unit(self) -> float:
        """How many of the surface's units make one pixel of the layout."""
        return self.camera.zoom * self.density

    def _placed(self, points: Floats) -> Floats:
        return self.camera.to_window(points) * self.density

    def _among(self, rows: Ints, nodes: Bools | None) -> Ints:
        return rows[:0] if nodes is None else rows[nodes[self.layout.nodes[rows]]]

    def _selected(self, rows: Ints) -> Ints:
        selected: Ints = rows[self.layout.nodes[rows] == self.marks.selected]
        return selected

    def _edge_points(self, rows: Ints) -> Floats:
        """The edges' points, clamped near the surface, which only shortens a square edge."""
        spill = (_SPILL + _ELBOW_RADIUS) * max(self._unit, 1)
        limits = (self.surface.width + spill, self.surface.height + spill)
        return np.clip(self._placed(self.layout.edges[rows]), -spill, limits)

    def _edges(self, rows: Ints, colour: str, thinnest: float = 1) -> None:
        weights = self.layout.tree.rows
        shares = weights[self.layout.nodes[rows]] / (weights[self.layout.view.top] or 1)
        widths = np.maximum(np.round(2 + 2 * (_THICKEST_EDGE - 1) * shares**0.7) / 2, thinnest)
        points, unit = self._edge_points(rows), self._unit
        empty = self.layout.roles[rows] == Role.EMPTY
        dashed = shapes.elbows(points[empty], _ELBOW_RADIUS * unit)
        self.surface.stroke(dashed, colour, thinnest * unit, dashes=(3 * unit, 3 * unit))
        for width in np.unique(widths[~empty]).tolist():
            path = shapes.elbows(points[(widths == width) & ~empty], _ELBOW_RADIUS * unit)
            self.surface.stroke(path, colour, width * unit)

    def _nodes(self, rows: Ints) -> None:
        layout, theme = self.layout, self.theme
        with_text = self.camera.zoom >= _MIN_ZOOM_FOR_TEXT or len(layout.nodes) <= _NODES_PER_BATCH
        if with_text:
            labels = self._placed(shapes.grown(layout.labels[rows[rows > 0]], 1))
            self.surface.fill(shapes.rectangles(labels), theme.paper)
        self._rings(self._among(rows, self.marks.found), theme.found, margin=2, width=5)
        self._rings(self._selected(rows), mix(theme.paper, theme.accent, 0.3), margin=2, width=5)
        self._boxes(rows)
        if not layout.cards.look.is_shaded:
            has_rows = layout.tree.rows[layout.nodes[rows]] > 0
            self._bars(rows[has_rows & (layout.roles[rows] <= Role.PENDING)])
        elif with_text:
            self._strips(rows)
        self._rings(self._among(rows, self.marks.lit), theme.accent, margin=0, width=2)
        self._rings(self._selected(rows), theme.accent, margin=0, width=2)
        self._badges(self._placed(layout.badges[rows[layout.folded[rows]]]))
        if with_text:
            self._write(list(self._blocks(rows)))

    def _boxes(self, rows: Ints) -> None:
        unit, boxes = self._unit, self._placed(self.layout.boxes[rows])
        tints, roles = self.layout.tints[rows], self.layout.roles[rows]
        for tint, role in sorted(set(zip(tints.tolist(), roles.tolist(), strict=True))):
            radius, width, dashes = _BORDERS[role]
            own = boxes[(tints == tint) & (roles == role)]
            fill, outline = box_colours(tint, self.theme)
            if role == Role.EMPTY or (role == Role.PENDING and tint == UNTINTED):
                fill = self.theme.paper
            path = shapes.rounded_rectangles(own, radius * unit)
            self.surface.stroke(path, outline, width * unit, fill, [unit * d for d in dashes])

    def _bars(self, rows: Ints) -> None:
        bar, starts, ends, tints = self.layout.tree.values.bars(self.layout.nodes[rows])
        left, _, right, bottom = self.layout.boxes[rows[bar]].T
        left, length, bottom = (
            left + PADDING_X,
            right - left - 2 * PADDING_X,
            bottom - PADDING_Y - 1,
        )
        parts = [left + starts * length, bottom - BAR_HEIGHT, left + ends * length, bottom]
        self._fill_by_tint(self._placed(np.column_stack(parts)), tints)

    def _strips(self, rows: Ints) -> None:
        by_ink = defaultdict(list)
        for row, corner in zip(rows.tolist(), np.tile(self.layout.boxes[rows, :2], 2), strict=True):
            for strip, ink in self.layout.card(row).strips():
                by_ink[ink].append(corner + strip)
        for ink, strips in sorted(by_ink.items()):
            path = shapes.rectangles(self._placed(np.array(strips)))
            self.surface.fill(path, self.theme.grey(ink))

    def _fill_by_tint(self, rectangles: Floats, tints: Ints) -> None:
        for tint in np.unique(tints).tolist():
            # Alone, the fill of the scale's lowest step would be lost on the paper.
            colour = mix(*swatch_colours(tint, self.theme), 0.3)
            self.surface.fill(shapes.rectangles(rectangles[tints == tint]), colour)

    def _rings(self, rows: Ints, colour: str, margin: float, width: float) -> None:
        if len(rows) == 0:
            return
        boxes = self._placed(shapes.grown(self.layout.boxes[rows], margin))
        is_leaf = self.layout.roles[rows] >= Role.LEAF
        for own, radius in ((boxes[is_leaf], _LEAF_RADIUS), (boxes[~is_leaf], _SPLIT_RADIUS)):
            path = shapes.rounded_rectangles(own, (radius + margin) * self._unit)
            self.surface.stroke(path, colour, width * max(self._unit, self.density * 0.8))

    def _badges(self, rectangles: Floats) -> None:
        path = shapes.rounded_rectangles(rectangles, BADGE.line_height * self._unit)
        self.surface.fill(path, self.theme.grey(_BADGE_GREY))

    def _fold_handle(self) -> None:
        """Paint the '−' that folds the open split under the pointer."""
        layout, node = self.layout, self.marks.hovered
        if node is None or not layout.shows(node):
            return
        row = layout.row_of[node]
        if layout.roles[row] == Role.SPLIT and not layout.folded[row]:
            handle = layout.badges[row : row + 1]
            self._badges(self._placed(handle))
            dash = self._placed(handle + np.array([4, 6, -4, -6]))
            self.surface.fill(shapes.rectangles(dash), self.theme.paper)

    def _blocks(self, rows: Ints) -> Iterator[tuple[TextBlock, float, float]]:
        layout, unit = self.layout, self._unit
        placed = (self._placed(own[rows]) for own in (layout.boxes, layout.labels, layout.badges))
        anchors = [
            np.column_stack([own[:, ::2].mean(axis=1), own[:, 1]]).tolist() for own in placed
        ]
        for row, (x, top), label_at, badge_at in zip(rows.tolist(), *anchors, strict=True):
            below_top: float = PADDING_Y
            card = layout.card(row)
            for block in card.blocks:
                below_top += card.gap * (block is card.blocks[-1])
                yield block, x, top + below_top * unit
                below_top += block.height
            if row > 0:
                yield layout.label(row), label_at[0], label_at[1]
            if layout.folded[row]:
                yield layout.cards.badge(int(layout.nodes[row])), badge_at[0], badge_at[1]

    def _overview(self, with_edges: Ints, rows: Ints) -> None:
        """Paint a far view: plain blocks and hairlines, at most one to a pixel."""
        layout, theme, surface = self.layout, self.theme, self.surface
        edges = shapes.lines(self._edge_points(self._one_per_pixel(with_edges)))
        surface.stroke(edges, theme.grey(0.25), self.density * 0.7)
        lit = shapes.lines(self._edge_points(self._among(with_edges, self.marks.lit)))
        found = self._one_per_pixel(self._among(rows, self.marks.found))
        surface.fill(shapes.rectangles(self._blobs(found, margin=2.5)), theme.found)
        is_leaf = layout.roles[rows] >= Role.LEAF
        splits, leaves = self._one_per_pixel(rows[~is_leaf]), self._one_per_pixel(rows[is_leaf])
        surface.fill(shapes.rectangles(self._blobs(splits)), theme.grey(_BORDER_GREY))
        self._fill_by_tint(self._blobs(leaves), layout.tints[leaves])
        surface.stroke(lit, theme.accent, 2 * self.density)
        self.ring_in_overview()

    def _blobs(self, rows: Ints, margin: float = 0) -> Floats:
        """The nodes' boxes on the surface, made at least a pixel wide and high."""
        boxes = self._placed(self.layout.boxes[rows])
        boxes[:, 2:] = np.maximum(boxes[:, 2:], boxes[:, :2] + self.density)
        return shapes.grown(boxes, margin * self.density)

    def _one_per_pixel(self, rows: Ints) -> Ints:
        """The rows, less each that falls on the same pixel as its neighbour in the level."""
        across = 0 if self.layout.view.direction is Direction.DOWN else 1
        pixels = np.floor(self.layout.boxes[rows, across] * self.camera.scales[across])
        is_new = np.ones(len(rows), dtype=bool)
        is_new[1:] = (np.diff(pixels) != 0) | (np.diff(self.layout.levels[rows]) != 0)
        return rows[is_new]


def _batches(rows: Ints) -> Iterator[Ints]:
    for start in range(0, len(rows), _NODES_PER_BATCH):
        yield rows[start : start + _NODES_PER_BATCH]


def warm_up() -> None:
    """Measure the commonest glyphs, so that the first tree need not. For a worker thread."""
    for bold in (False, True):
        advance(string.ascii_letters + string.digits + string.punctuation + " ·≤", bold)
