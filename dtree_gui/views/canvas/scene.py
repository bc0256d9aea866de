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
    """Runs one layout at a time. A new one replaces the old."""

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
        """Call it once the newest layout has been delivered, which may be at once."""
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
    """`view` is the user's own. A lit path or a step-through unfolds more, only while it lasts."""

    view_changed = Signal(object)

    def __init__(self, viewport: TreeViewport) -> None:
        super().__init__(viewport)
        self.layouter = Layouter(self)
        self._viewport = viewport
        self.view = self._shown = ViewState()
        self.selected: int | None = None
        self._finished: Cards | None = None
        self._cards: Cards | None = None  # the finished tree's, or else the stage's
        self._lit: int | None = None
        self._found: Bools | None = None
        self._decided: frozenset[int] | None = None
        self._anchor: int | None = None  # stays in place when the layout under way arrives
        self._folds_are_automatic = False
        self._was_fitted_before_light = False
        self.layouter.finished.connect(self._show)
        viewport.resized.connect(self._reopen)

    @property
    def finished_tree(self) -> Tree | None:
        return self._finished.tree if self._finished else None

    @property
    def tree(self) -> Tree | None:
        """The one that is drawn."""
        return self._cards.tree if self._cards else None

    def can_show(self, node: int) -> bool:
        """Whether the node is in the tree, and in a step-through has been reached."""
        tree, made = self.tree, self._decided
        if tree is None or not views.in_use(tree, node):
            return False
        return made is None or made.issuperset(tree.path(node)[:-1])

    def is_split(self, node: int) -> bool:
        tree, made = self.tree, self._decided
        if tree is None or not self.can_show(node):
            return False
        return not tree.is_leaf[node] and (made is None or node in made)

    def is_folded(self, node: int) -> bool:
        return node in self._shown.folded

    def open(self, tree: Tree | None, view: ViewState | None) -> None:
        self.layouter.stop()
        self._viewport.clear()
        self._cards = self._finished = Cards(tree) if tree else None
        self.selected = self._lit = self._found = self._decided = None
        self.view = replace(self.view, folded=frozenset(), top=ROOT)
        if tree and view:
            self.view, self._folds_are_automatic = views.valid_view(tree, view), False
            self._lay_out(self.view)
            self.layouter.when_done(self._viewport.frame)
        else:
            self._refold(self.view)

    def replace_tree(self, tree: Tree, found: Bools | None) -> None:
        """Take a tree with the same node ids."""
        self._cards = self._finished = Cards(tree)
        self._found, self._lit, self._decided = found, None, None
        if self.selected is not None and not self.can_show(self.selected):
            self.selected = None
        view, old = views.valid_view(tree, self.view), self._viewport.tree_layout
        showed_all = self._viewport.camera.shows_all
        self._change(views.without_sprawl(tree, view, old.nodes) if old else view)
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
        self._mark()
        self.bring_selection_into_sight()

    def bring_selection_into_sight(self) -> None:
        if self.tree and self.selected is not None and self.can_show(self.selected):
            was_fitted, view = self._viewport.is_fitted, self._shown
            if (unfolded := views.revealing(self.tree, view, self.selected)) != view:
                self._change(unfolded)
            self._follow([self.selected], refit=was_fitted and unfolded != view)

    def light_path(self, node: int | None) -> None:
        if self.tree is None or node == self._lit:
            return
        self._lit = node if node is not None and self.can_show(node) else None
        was_fitted, view = self._viewport.is_fitted, self._resting_view()
        path = [] if self._lit is None else self.tree.path(self._lit)
        if path:
            view = views.revealing(self.tree, view, path[-1])
        self._mark()
        if view != self._shown:
            self._was_fitted_before_light |= was_fitted
            self._lay_out(view)
            self._follow(path, refit=self._was_fitted_before_light)
        else:
            self._follow(path, refit=False)
        self._was_fitted_before_light &= bool(path)

    def mark_found(self, found: Bools | None) -> None:
        self._found = found
        self._mark()

    def show_stage(self, stage: Stage | None) -> None:
        tree, decided = (stage.tree, stage.decided) if stage else (self.finished_tree, None)
        if self.tree is None or tree is None or (tree, decided) == (self.tree, self._decided):
            return
        if stage is None:
            self._cards = self._finished
        elif tree is not self.tree or self._decided is None:
            self._cards = Cards(tree, numbers_rules=False)
        self._decided = decided
        if self.selected is not None and not views.in_use(tree, self.selected):
            self.selected = None
        self._lay_out(self._resting_view())
        self.layouter.when_done(self._follow_step if stage else self._viewport.frame)

    def toggle_fold(self, node: int) -> None:
        if self.tree is None or not self.is_split(node):
            return
        if self.is_folded(node):
            self._change(views.unfolded_at(self.tree, self._shown, node), anchor=node)
            self._follow([*self.tree.children(node), node], refit=False)
        else:
            self._change(views.folded_at(self._shown, node), anchor=node)

    def unfold_below(self, node: int) -> None:
        if self.tree:
            self._change(views.unfolded_below(self.tree, self._shown, node), anchor=node)

    def fold_to_depth(self, depth: int) -> None:
        if self.tree:
            self._change(views.folded_to_depth(self.tree, self._shown, depth))
            self.layouter.when_done(self._viewport.fit)

    def turn(self, direction: Direction) -> None:
        if direction is self.view.direction:
            return
        view = replace(self._shown, direction=direction)
        if self._folds_are_automatic:
            self._refold(view)
        else:
            self._change(view)
            self.layouter.when_done(self._viewport.frame)

    def show_pruned(self, wanted: bool) -> None:
        if wanted != self.view.shows_pruned and self._decided is None:
            self._change(replace(self._shown, shows_pruned=wanted))
            self.layouter.when_done(self._viewport.frame)

    def focus_on(self, node: int) -> None:
        if node != self._shown.top and self.can_show(node):
            self._refold(replace(self._shown, top=node))

    def _resting_view(self) -> ViewState:
        if self._decided is None:
            return self.view
        return ViewState(direction=self.view.direction, shows_pruned=True)

    def _refold(self, view: ViewState) -> None:
        """Show the view's top with as much below it as can be read."""
        if self._cards and self._decided is None:
            view = opening_view(self._cards, view, self._viewport.window_size)
        self._change(view)
        self._folds_are_automatic = True
        self.layouter.when_done(self._viewport.frame)

    def _reopen(self) -> None:
        """A tree that was set before the panes settled was folded and framed for the wrong size."""
        if self._viewport.has_painted_tree:
            return
        if self._folds_are_automatic:
            self._refold(self.view)
        else:
            self.layouter.when_done(self._viewport.frame)

    def _change(self, shown: ViewState, anchor: int | None = None) -> None:
        """Show a view and make it the user's; of one in a step-through, only the direction."""
        before, stepping = self.view, self._decided is not None
        self.view = replace(before, direction=shown.direction) if stepping else shown
        self._folds_are_automatic = False
        self._lay_out(shown, anchor)
        if self.tree and (self.view != before or not self._viewport.has_painted_tree):
            self.view_changed.emit(self.view)

    def _lay_out(self, shown: ViewState, anchor: int | None = None) -> None:
        self._shown, self._anchor = shown, anchor
        if self._cards:
            self.layouter.start(layout_steps(self._cards, shown, self._decided))

    def _show(self, layout: Layout) -> None:
        self._viewport.show_layout(layout, self._marks(layout.tree), self._anchor)

    def _mark(self) -> None:
        layout = self._viewport.tree_layout
        if layout and layout.tree is self.tree:
            marks = replace(self._marks(layout.tree), hovered=self._viewport.marks.hovered)
            self._viewport.set_marks(marks)

    def _marks(self, tree: Tree) -> Marks:
        lit = None if self._lit is None else views.node_mask(tree, tree.path(self._lit))
        found = self._found
        if found is not None and self._decided is not None:  # a ring would give the answer away
            found = found & views.node_mask(tree, self._decided)
        return Marks(self.selected, lit=lit, found=found)

    def _follow(self, nodes: list[int], refit: bool) -> None:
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
