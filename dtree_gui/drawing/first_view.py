"""The folds with which a tree first appears: as much as fits the window at a legible size."""

import heapq
from collections.abc import Callable
from dataclasses import replace
from functools import partial

import numpy as np

from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.camera import LEGIBLE_ZOOM, Camera, Pair
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.layout import lay_out
from dtree_gui.drawing.view import ViewState, folded_to_depth, shown_levels

MIN_ZOOM_FOR_WHOLE_TREE = 0.68  # seeing all of a small tree is worth slightly smaller type
_NODE_AREA = 2500  # square pixels: no node takes less at a legible size
_MAX_TRIES = 12
_TRIFLING_SHARE = 0.3
_SLIVER = 0.02  # of the rows


def opening_view(cards: Cards, view: ViewState, window: Pair) -> ViewState:
    """The view folded to fit the window: whole levels first, then the most important branches."""
    tree, max_nodes = cards.tree, int(window[0] * window[1] / _NODE_AREA)

    def fits(tried: ViewState, zoom: float = LEGIBLE_ZOOM) -> bool:
        shown = 0
        for level in shown_levels(tree, tried):
            shown += len(level)
            if shown > max_nodes:
                return False
        return Camera(lay_out(cards, tried).size, window).fitting_zoom >= zoom

    whole = replace(view, folded=frozenset())
    if fits(whole, MIN_ZOOM_FOR_WHOLE_TREE):
        return whole
    depth = 1
    while fits(folded_to_depth(tree, view, depth + 1)):
        depth += 1
    return _without_slivers(
        tree, _with_heavy_branches(tree, folded_to_depth(tree, view, depth), fits)
    )


def _without_slivers(tree: Tree, view: ViewState) -> ViewState:
    """Fold each split that parts only a few rows from the rest and has no larger split below."""
    folded, leads_on = set(view.folded), set[int]()
    for level in list(shown_levels(tree, view))[::-1]:
        for node in set(level[~tree.is_leaf[level]].tolist()) - view.folded:
            children = tree.children(node)
            parted = tree.rows[node] - tree.rows[children].max()
            is_sliver = parted < _SLIVER * tree.rows[view.top] and leads_on.isdisjoint(children)
            (folded if is_sliver else leads_on).add(node)
    return view if view.top in folded else replace(view, folded=frozenset(folded))


def _weight(tree: Tree, node: int) -> float:
    """A split's importance: its rows, or in a shaded tree its between-branch sum of squares."""
    values, children = tree.values, tree.children(node)
    if values.rates is None or not values.on_scale:
        return float(tree.rows[node])
    return float(tree.rows[children] @ (values.rates[children] - values.rates[node]) ** 2)


def _with_heavy_branches(
    tree: Tree, view: ViewState, fits: Callable[[ViewState], bool]
) -> ViewState:
    """Unfold the most important splits that fit, but none far below one that did not fit."""
    weight = partial(_weight, tree)
    below_top = np.concatenate(list(shown_levels(tree, view)))
    waiting = sorted((-weight(n), n) for n in view.folded.intersection(below_top.tolist()))
    min_weight = 0.0
    for _ in range(_MAX_TRIES):
        if not waiting or -waiting[0][0] < min_weight:
            break
        _, node = heapq.heappop(waiting)
        splits = [child for child in tree.children(node) if not tree.is_leaf[child]]
        tried = replace(view, folded=(view.folded - {node}).union(splits))
        if fits(tried):
            view = tried
            for child in splits:
                heapq.heappush(waiting, (-weight(child), child))
        else:
            min_weight = max(min_weight, weight(node) * _TRIFLING_SHARE)
    return view
