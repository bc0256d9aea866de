"""What is on the canvas: the tree, its folds and marks, and how the camera follows a change."""

import time
from collections.abc import Callable, Generator
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from dtree_gui.core.base.arrays import Bools
from dtree_gui.core.explanation.replay import Stage
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.drawing import view as views
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.first_view import opening_view
from dtree_gui.drawing.layout import Layout, layout_steps
from dtree_gui.drawing.view import Direction, Marks, ViewState
from dtree_gui.views.canvas.viewport import TreeViewport

_FIRST_SLICE = 0.05  # seconds; all but the largest layouts are done within the call
_LATER_SLICE = 0.02


class Layouter(QObject):
    """Lays a tree out in slices on the GUI thread. A new layout replaces the one under way."""

    progressed = Signal(float)
    finished = Signal(object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._steps: Generator[float, None, Layout] | None = None
        self._waiting: list[Callable[[], object]] = []
        self._timer = QTimer(self)
        self._timer.timeout.connect(self._resume)

    @property
    def is_busy(self) -> bool:
        return self._steps is not None

    def start(self, steps: Generator[float, None, Layout]) -> None:
        self._steps = steps
        self._timer.start()
        self._work(_FIRST_SLICE)

    def when_done(self, callback: Callable[[], object]) -> None:
        """Call back once the newest layout has been delivered, which may be at once."""
        if self.is_busy:
            self._waiting.append(callback)
        else:
            callback()

    def stop(self) -> None:
        self._timer.stop()
        self._steps, self._waiting = None, []

    def _resume(self) -> None:
        self._work(_LATER_SLICE)

    def _work(self, seconds: float) -> None:
        steps, done, until = self._steps, 0.0, time.perf_counter() + seconds
        try:
            while steps and time.perf_counter() < until:
                done = next(steps)
        except StopIteration as result:
            waiting = self._waiting
            self.stop()
            self.finished.emit(result.value)
            for callback in waiting:
                callback()
        except BaseException:
            self.stop()
            raise
        else:
            self.progressed.emit(done)


class TreeScene(QObject):
    """The state of the canvas, and the commands that change it.

    `view` holds the folds that the user chose, and is what a project saves. `_drawn_view` is what
    is on screen: it differs while a row's path is lit, or the growth is stepped through.
    """

    view_changed = Signal(object)

    def __init__(self, viewport: TreeViewport) -> None:
        super().__init__(viewport)
        self.layouter = Layouter(self)
        self._viewport = viewport
        self.view = self._drawn_view = ViewState()
        self.selected: int | None = None
        self._finished_cards: Cards | None = None
        self._cards: Cards | None = None  # of the tree drawn, which may be a step's
        self._lit_node: int | None = None
        self._found: Bools | None = None  # the nodes that match the search
        self._splits_made: frozenset[int] | None = None  # None unless stepping through
        self._anchor: int | None = None  # stays in place when the layout under way arrives
        self._folds_are_automatic = False
        self._was_fitted_before_light = False
        self.layouter.finished.connect(self._show)
        viewport.resized.connect(self._refit_before_first_paint)

    @property
    def finished_tree(self) -> Tree | None:
        return self._finished_cards.tree if self._finished_cards else None

    @property
    def tree(self) -> Tree | None:
        """The tree that is drawn: the finished one, or that of the present step."""
        return self._cards.tree if self._cards else None

    def can_show(self, node: int) -> bool:
        """Whether the node is in the tree, and in a step-through has been reached."""
        tree, made = self.tree, self._splits_made
        if tree is None or not views.in_use(tree, node):
            return False
        return made is None or made.issuperset(tree.path(node)[:-1])

    def is_split(self, node: int) -> bool:
        tree, made = self.tree, self._splits_made
        if tree is None or not self.can_show(node):
            return False
        return not tree.is_leaf[node] and (made is None or node in made)

    def is_folded(self, node: int) -> bool:
        return node in self._drawn_view.folded

    def open(self, tree: Tree | None, view: ViewState | None) -> None:
        """Show a new tree with a saved view, or else folded to fit the window."""
        self.layouter.stop()
        self._viewport.clear()
        self._cards = self._finished_cards = Cards(tree) if tree else None
        self.selected = self._lit_node = self._found = self._splits_made = None
        self.view = replace(self.view, folded=frozenset(), top=ROOT)
        if tree and view:
            self.view, self._folds_are_automatic = views.valid_view(tree, view), False
            self._lay_out(self.view)
            self.layouter.when_done(self._viewport.frame)
        else:
            self._fold_to_fit(self.view)

    def replace_tree(self, tree: Tree, found: Bools | None) -> None:
        """Show an edited or pruned tree. Its node ids are the same, so folds and selection stay."""
        self._cards = self._finished_cards = Cards(tree)
        self._found, self._lit_node, self._splits_made = found, None, None
        if self.selected is not None and not self.can_show(self.selected):
            self.selected = None
        view, old = views.valid_view(tree, self.view), self._viewport.tree_layout
        showed_all = self._viewport.camera.shows_all
        self._adopt(views.without_sprawl(tree, view, old.nodes) if old else view)
        if showed_all:
            self.layouter.when_done(self._keep_all_in_sight)

    def set_view(self, view: ViewState) -> None:
        tree = self.finished_tree
        if tree is None or (view := views.valid_view(tree, view)) == self.view:
            return
        moved = (view.top, view.direction) != (self.view.top, self.view.direction)
        self.view, self._folds_are_automatic = view, False
        self._lay_out(self._resting_view())
        if moved:
            self.layouter.when_done(self._viewport.frame)

    def select(self, node: int | None) -> None:
        if node == self.selected:
            return
        in_tree = self.tree and node is not None and views.in_use(self.tree, node)
        self.selected = node if in_tree else None
        self._update_marks()
        self.bring_selection_into_sight()

    def bring_selection_into_sight(self) -> None:
        if self.tree and self.selected is not None and self.can_show(self.selected):
            was_fitted, view = self._viewport.is_fitted, self._drawn_view
            if (unfolded := views.revealing(self.tree, view, self.selected)) != view:
                self._adopt(unfolded)
            self._follow([self.selected], refit=was_fitted and unfolded != view)

    def light_path(self, node: int | None) -> None:
        """Highlight the path to a node, unfolding it only for as long as it is lit."""
        if self.tree is None or node == self._lit_node:
            return
        self._lit_node = node if node is not None and self.can_show(node) else None
        was_fitted, view = self._viewport.is_fitted, self._resting_view()
        path = [] if self._lit_node is None else self.tree.path(self._lit_node)
        if path:
            view = views.revealing(self.tree, view, path[-1])
        self._update_marks()
        if view != self._drawn_view:
            self._was_fitted_before_light |= was_fitted
            self._lay_out(view)
            self._follow(path, refit=self._was_fitted_before_light)
        else:
            self._follow(path, refit=False)
        self._was_fitted_before_light &= bool(path)

    def mark_found(self, found: Bools | None) -> None:
        self._found = found
        self._update_marks()

    def show_stage(self, stage: Stage | None) -> None:
        """Show one step of the growth or pruning, or with None the finished tree."""
        tree, decided = (stage.tree, stage.decided) if stage else (self.finished_tree, None)
        if self.tree is None or tree is None or (tree, decided) == (self.tree, self._splits_made):
            return
        if stage is None:
            self._cards = self._finished_cards
        elif tree is not self.tree or self._splits_made is None:
            self._cards = Cards(tree, numbers_rules=False)
        self._splits_made = decided
        if self.selected is not None and not views.in_use(tree, self.selected):
            self.selected = None
        self._lay_out(self._resting_view())
        self.layouter.when_done(self._follow_step if stage else self._viewport.frame)

    def toggle_fold(self, node: int) -> None:
        if self.tree is None or not self.is_split(node):
            return
        if self.is_folded(node):
            self._adopt(views.unfolded_at(self.tree, self._drawn_view, node), anchor=node)
            self._follow([*self.tree.children(node), node], refit=False)
        else:
            self._adopt(views.folded_at(self._drawn_view, node), anchor=node)

    def unfold_below(self, node: int) -> None:
        if self.tree:
            self._adopt(views.unfolded_below(self.tree, self._drawn_view, node), anchor=node)

    def fold_to_depth(self, depth: int) -> None:
        if self.tree:
            self._adopt(views.folded_to_depth(self.tree, self._drawn_view, depth))
            self.layouter.when_done(self._viewport.fit)

    def turn(self, direction: Direction) -> None:
        if direction is self.view.direction:
            return
        view = replace(self._drawn_view, direction=direction)
        if self._folds_are_automatic:
            self._fold_to_fit(view)
        else:
            self._adopt(view)
            self.layouter.when_done(self._viewport.frame)

    def show_pruned(self, wanted: bool) -> None:
        if wanted != self.view.shows_pruned and self._splits_made is None:
            self._adopt(replace(self._drawn_view, shows_pruned=wanted))
            self.layouter.when_done(self._viewport.frame)

    def focus_on(self, node: int) -> None:
        if node != self._drawn_view.top and self.can_show(node):
            self._fold_to_fit(replace(self._drawn_view, top=node))

    def _resting_view(self) -> ViewState:
        """The view to return to when no path is lit."""
        if self._splits_made is None:
            return self.view
        return ViewState(direction=self.view.direction, shows_pruned=True)

    def _fold_to_fit(self, view: ViewState) -> None:
        """Show the view's top node, with as much unfolded below it as can be read."""
        if self._cards and self._splits_made is None:
            view = opening_view(self._cards, view, self._viewport.window_size)
        self._adopt(view)
        self._folds_are_automatic = True
        self.layouter.when_done(self._viewport.frame)

    def _refit_before_first_paint(self) -> None:
        """Fold and frame again, since the panes may settle their sizes after a tree is set."""
        if self._viewport.has_painted_tree:
            return
        if self._folds_are_automatic:
            self._fold_to_fit(self.view)
        else:
            self.layouter.when_done(self._viewport.frame)

    def _adopt(self, shown: ViewState, anchor: int | None = None) -> None:
        """Draw a view and keep it as the user's. While stepping, only its direction is kept."""
        before, stepping = self.view, self._splits_made is not None
        self.view = replace(before, direction=shown.direction) if stepping else shown
        self._folds_are_automatic = False
        self._lay_out(shown, anchor)
        if self.tree and (self.view != before or not self._viewport.has_painted_tree):
            self.view_changed.emit(self.view)

    def _lay_out(self, shown: ViewState, anchor: int | None = None) -> None:
        self._drawn_view, self._anchor = shown, anchor
        if self._cards:
            self.layouter.start(layout_steps(self._cards, shown, self._splits_made))

    def _show(self, layout: Layout) -> None:
        self._viewport.show_layout(layout, self._marks(layout.tree), self._anchor)

    def _update_marks(self) -> None:
        layout = self._viewport.tree_layout
        if layout and layout.tree is self.tree:
            marks = replace(self._marks(layout.tree), hovered=self._viewport.marks.hovered)
            self._viewport.set_marks(marks)

    def _marks(self, tree: Tree) -> Marks:
        lit = None if self._lit_node is None else views.node_mask(tree, tree.path(self._lit_node))
        found = self._found
        if found is not None and self._splits_made is not None:  # a ring would give the answer away
            found = found & views.node_mask(tree, self._splits_made)
        return Marks(self.selected, lit=lit, found=found)

    def _follow(self, nodes: list[int], refit: bool) -> None:
        """Scroll to the nodes once they are laid out. `refit` first tries to show everything."""
        if refit:
            self.layouter.when_done(self._viewport.fit_if_legible)
        self.layouter.when_done(partial(self._viewport.bring_into_sight, nodes))

    def _keep_all_in_sight(self) -> None:
        if self._viewport.camera.shows_all:
            return
        if self.selected is None:  # no place to keep, as when a size is picked
            self._viewport.frame()
        else:
            self._viewport.fit_if_legible()

    def _follow_step(self) -> None:
        if not self._viewport.fit_if_legible() and self.tree and self.selected is not None:
            self._viewport.bring_into_sight([*self.tree.children(self.selected), self.selected])
