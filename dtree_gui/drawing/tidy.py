"""Reingold and Tilford's tidy placement across the page, for nodes of any breadth.

Nodes are numbered level by level, so a parent comes before its children, which are consecutive.
"""

from collections.abc import Generator
from dataclasses import dataclass
from operator import sub

import numpy as np

from dtree_gui.core.base.arrays import Floats, Ints, run_starts

_SIBLING_GAP = 10
_COUSIN_GAP = 16
_NODES_PER_STEP = 1000


@dataclass(slots=True)
class _Side:
    """One contour of a subtree: how far it reaches to that side at each level, deepest first.

    `shift` is added to every entry, so that moving a subtree costs nothing.
    """

    reach: list[float]
    shift: float = 0.0

    def covered_by(self, outer: "_Side") -> "_Side":
        """This contour merged with an outer neighbour's, in time linear in the shallower one."""
        if len(outer.reach) >= len(self.reach):
            return outer
        moved = outer.shift - self.shift
        self.reach[-len(outer.reach) :] = [reach + moved for reach in outer.reach]
        return self


def tidy_centres(breadths: Floats, child_counts: Ints) -> Generator[float, None, Floats]:
    """Each node's centre, relative to the first's. Yields the share done now and then."""
    centres = yield from _packed(breadths, child_counts, direction=1)
    if child_counts.max() <= 2:
        return centres
    # Packing pushes small subtrees to one side of the room between large ones. The mean of the
    # two ways keeps every gap, since each gap is a linear condition that both of them meet.
    mirrored = yield from _packed(breadths, child_counts, direction=-1)
    return (centres - mirrored) / 2


def _packed(breadths: Floats, child_counts: Ints, direction: int) -> Generator[float, None, Floats]:
    halves, counts = (breadths / 2).tolist(), child_counts.tolist()
    firsts = (run_starts(child_counts) + 1).tolist()
    offsets = [0.0] * len(halves)
    sides: dict[int, tuple[_Side, _Side]] = {}
    for node in reversed(range(len(halves))):
        if node % _NODES_PER_STEP == 0:
            yield 1 - node / len(halves)
        children = range(firsts[node], firsts[node] + counts[node])[::direction]
        left, right = _join(children, sides, offsets) if children else (_Side([]), _Side([]))
        left.reach.append(-halves[node] - left.shift)
        right.reach.append(halves[node] - right.shift)
        sides[node] = left, right
    for node, parent in enumerate(np.repeat(np.arange(len(counts)), counts).tolist(), start=1):
        offsets[node] += offsets[parent]
    return np.array(offsets)


def _join(
    children: range, sides: dict[int, tuple[_Side, _Side]], offsets: list[float]
) -> tuple[_Side, _Side]:
    """Set the subtrees side by side as close as they go, and centre them under their parent."""
    left, right = sides.pop(children[0])
    for child in children[1:]:
        near, far = sides.pop(child)
        beside, *below = map(sub, reversed(right.reach), reversed(near.reach))
        overlap = max(beside + _SIBLING_GAP, max(below) + _COUSIN_GAP if below else beside)
        offsets[child] = overlap + right.shift - near.shift
        near.shift += offsets[child]
        far.shift += offsets[child]
        left, right = near.covered_by(left), right.covered_by(far)
    # Over the middle child or the middle gap, so that no edge has a slight kink.
    middle = (
        offsets[children[len(children) // 2]] + offsets[children[(len(children) - 1) // 2]]
    ) / 2
    for child in children:
        offsets[child] -= middle
    left.shift -= middle
    right.shift -= middle
    return left, right
