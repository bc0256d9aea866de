"""The most of a tree that one printed page shows legibly."""

from dtree_gui.core.base.progress import Progress
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.layout import lay_out
from dtree_gui.drawing.view import Direction, ViewState, folded_to_depth

_PAGE = (680, 740)  # in pixels, under the title and over the legend, on A4 and on Letter
_LEAST_SCALE = 0.55
_GOOD_SCALE = 0.8  # at this size the tree stays upright, even if sideways would be larger
_MOST_LEVELS = 30


def view_for_a_page(tree: Tree, progress: Progress) -> ViewState:
    """Unfold a level at a time, in the direction that fits best, until the text gets too small."""
    cards, best = Cards(tree), ViewState()

    def scale(view: ViewState) -> float:
        width, height = lay_out(cards, view, lambda _: progress(depth / _MOST_LEVELS)).size
        return min(_PAGE[0] / width, _PAGE[1] / height, _GOOD_SCALE)

    for depth in range(1, min(tree.depth, _MOST_LEVELS) + 1):
        views = [folded_to_depth(tree, ViewState(direction=way), depth) for way in Direction]
        scales = [scale(view) for view in views]
        if max(scales) < _LEAST_SCALE and depth > 1:
            break
        best = views[scales.index(max(scales))]
    return best
