"""The tree with everything round it: toolbar, breadcrumb, minimap and legend."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QSizePolicy, QToolButton, QWidget

from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.replay import Stage
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.drawing.camera import DESK_ZOOM, HALL_ZOOM, OVERVIEW_ZOOM
from dtree_gui.drawing.finding import branch_description
from dtree_gui.drawing.first_view import MIN_ZOOM_FOR_WHOLE_TREE
from dtree_gui.drawing.layout import Layout
from dtree_gui.drawing.look import Look, look_of
from dtree_gui.drawing.text.coverage import font_note
from dtree_gui.drawing.view import Direction, ViewState
from dtree_gui.views.canvas.canvas import TreeCanvas
from dtree_gui.views.canvas.legend import TreeLegend
from dtree_gui.views.canvas.minimap import TreeMinimap
from dtree_gui.views.canvas.scene import TreeScene
from dtree_gui.views.canvas.toolbar import TreeSearch, TreeToolbar
from dtree_gui.views.canvas.viewport import ZOOM_STEP
from dtree_gui.views.widgets.controls import (
    MARGIN,
    STRETCH,
    column,
    context_menu,
    describe,
    hint_label,
    row,
    show_text,
    without_mnemonic,
)

_MAX_CRUMBS = 5  # the whole tree, "…" for the steps left out, and the last three
_WIDEST_CRUMB = 160
_MAX_VALUES = 6


class TreePane(QWidget):
    """The canvas with its toolbar and legend. Setting an unchanged value does nothing."""

    node_selected = Signal(object)  # a node or None, picked by the user in this pane
    view_changed = Signal(object)  # the ViewState, already applied
    opened = Signal()  # a tree that has no view yet
    menu_opening = Signal(object, int)  # a node's QMenu, to which more can still be added

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.toolbar = TreeToolbar()
        self.breadcrumb = TreeBreadcrumb()
        self.canvas = TreeCanvas()
        self.minimap = TreeMinimap(self.canvas)
        self.legend = TreeLegend()
        self.font_note = hint_label()
        self.font_note.setContentsMargins(MARGIN, 2, MARGIN, 2)
        self.font_note.hide()
        self._is_presenting = self._is_exercise = False
        self._search = TreeSearch(self.toolbar.search)
        self._scene = TreeScene(self.canvas)
        parts = self.toolbar, self.breadcrumb, self.canvas, self.legend, self.font_note
        self.setLayout(column(*parts, spacing=0))
        self.setFocusProxy(self.canvas)
        self._connect_toolbar()
        self._connect_canvas()
        self.toolbar.setEnabled(False)
        self.toolbar.pruned.setEnabled(False)

    @property
    def view(self) -> ViewState:
        return self._scene.view

    @property
    def selected(self) -> int | None:
        return self._scene.selected

    @property
    def is_busy(self) -> bool:
        """Whether a large layout is still being worked out."""
        return self._scene.layouter.is_busy

    def set_tree(self, tree: Tree | None, view: ViewState | None = None) -> None:
        """Show a new tree, fitted. Without a view, it is folded to what can be read."""
        if tree is self._scene.finished_tree:
            self.set_view(view or self.view)
            return
        self.toolbar.search.clear()
        self._search.look_in(tree)
        self.toolbar.setEnabled(tree is not None)
        self.toolbar.pruned.setEnabled(tree is not None)
        self._show_key(look_of(tree) if tree else None)
        self.breadcrumb.show_path(None, ROOT)
        self._scene.open(tree, view)
        if tree and view is None:
            self.opened.emit()

    def update_tree(self, tree: Tree) -> None:
        """Show the tree after an edit that kept its node ids, without moving the view."""
        if self._scene.tree is None:
            self.set_tree(tree)
        elif tree is not self._scene.finished_tree:
            self._search.look_in(tree)
            self._scene.replace_tree(tree, self._search.found)

    def set_view(self, view: ViewState) -> None:
        self._scene.set_view(view)

    def select(self, node: int | None) -> None:
        """Mark a node, unfolding and scrolling to it."""
        self._scene.select(node)
        self._update_focus_command()

    def light_path(self, node: int | None) -> None:
        """Light the way down to a node, unfolded for as long as it is lit."""
        self._scene.light_path(node)

    def show_stage(self, stage: Stage | None) -> None:
        """Draw a moment of a replay; with None, the finished tree."""
        self._is_exercise = stage is not None and stage.is_exercise
        self._show_controls()
        self._scene.show_stage(stage)

    def fit(self) -> None:
        self._scene.layouter.when_done(self.canvas.fit)

    def set_presenting(self, presenting: bool) -> None:
        """Do without the controls, and let the tree grow as large as there is room for."""
        self._is_presenting = presenting
        self._show_controls()
        self.canvas.least_fit = OVERVIEW_ZOOM if presenting else MIN_ZOOM_FOR_WHOLE_TREE
        largest = HALL_ZOOM if presenting else DESK_ZOOM
        self.canvas.move_camera(replace(self.canvas.camera, largest_fit=largest))
        self._scene.layouter.when_done(self.canvas.frame)

    def zoom_in(self) -> None:
        self.canvas.zoom_by(ZOOM_STEP)

    def zoom_out(self) -> None:
        self.canvas.zoom_by(1 / ZOOM_STEP)

    def unfold_all(self) -> None:
        self._scene.unfold_below(self.view.top)
        self.fit()

    def set_direction(self, direction: Direction) -> None:
        self._scene.turn(direction)

    def focus_on(self, node: int) -> None:
        """Show only the subtree under a node."""
        self._scene.focus_on(node)

    def focus_search(self) -> None:
        self.toolbar.search.setFocus(Qt.FocusReason.ShortcutFocusReason)
        self.toolbar.search.selectAll()

    def _show_controls(self) -> None:
        """In an exercise, the toolbar's depth and search would give answers away."""
        self.toolbar.setVisible(not (self._is_presenting or self._is_exercise))
        self.minimap.set_wanted(self.toolbar.minimap.isChecked() and not self._is_presenting)

    def _connect_toolbar(self) -> None:
        toolbar = self.toolbar
        toolbar.fit.triggered.connect(self.fit)
        toolbar.zoom_in.triggered.connect(self.zoom_in)
        toolbar.zoom_out.triggered.connect(self.zoom_out)
        toolbar.unfold_all.triggered.connect(self.unfold_all)
        toolbar.sideways.triggered.connect(self._turn)
        toolbar.pruned.triggered.connect(self._show_pruned)
        toolbar.focus.triggered.connect(self._focus_on_selection)
        toolbar.minimap.toggled.connect(self._show_controls)
        toolbar.depth_box.valueChanged.connect(self._scene.fold_to_depth)
        self.breadcrumb.chosen.connect(self.focus_on)
        self._search.changed.connect(self._show_results)
        self._search.reached.connect(self._go_to_result)

    def _connect_canvas(self) -> None:
        self.canvas.picked.connect(self._pick)
        self.canvas.fold_toggled.connect(self._scene.toggle_fold)
        self.canvas.menu_requested.connect(self._open_menu)
        self._scene.view_changed.connect(self.view_changed)
        self._scene.layouter.progressed.connect(self._show_progress)
        self._scene.layouter.finished.connect(self._show_layout)

    def _pick(self, node: int | None) -> None:
        before = self.selected
        if node is None or self._scene.can_show(node):
            self.select(node)
            self._scene.bring_selection_into_sight()
        if self.selected != before:
            self.node_selected.emit(node)

    def _turn(self) -> None:
        self.set_direction(Direction.RIGHT if self.toolbar.sideways.isChecked() else Direction.DOWN)

    def _show_pruned(self) -> None:
        self._scene.show_pruned(self.toolbar.pruned.isChecked())
        self.toolbar.pruned.setChecked(self.view.shows_pruned)

    def _show_key(self, look: Look | None) -> None:
        self.legend.show_key(look)
        show_text(self.font_note, font_note(look.tree) if look else "")

    def _focus_on_selection(self) -> None:
        if self.selected is not None:
            self.focus_on(self.selected)

    def _can_focus_on(self, node: int | None) -> bool:
        return node is not None and node != self.view.top and self._scene.is_split(node)

    def _update_focus_command(self) -> None:
        self.toolbar.focus.setEnabled(self._can_focus_on(self.selected))

    def _show_layout(self, layout: Layout) -> None:
        if self.legend.look is None or self.legend.look.tree is not layout.tree:
            self._show_key(layout.cards.look)
        self.toolbar.show_layout(layout)
        self.toolbar.pruned.setChecked(self.view.shows_pruned)
        self.toolbar.status.setText(self._search.summary)
        self.breadcrumb.show_path(layout.tree, layout.view.top)
        self._update_focus_command()

    def _show_progress(self, done: float) -> None:
        words = translate("TreePane", "Arranging… {done:.0%}")
        self.toolbar.status.setText(words.format(done=done))

    def _show_results(self) -> None:
        self.toolbar.status.setText(self._search.summary)
        self._scene.mark_found(self._search.found)

    def _go_to_result(self, node: int) -> None:
        self._pick(node)
        self._scene.layouter.when_done(partial(self.canvas.make_legible, node))

    def _open_menu(self, node: int, place: QPoint) -> None:
        if not self._scene.can_show(node):
            return
        menu, scene = context_menu(self), self._scene
        if scene.is_split(node):
            fold, unfold = translate("TreePane", "Fold"), translate("TreePane", "Unfold")
            menu.addAction(
                unfold if scene.is_folded(node) else fold, lambda: scene.toggle_fold(node)
            )
            everything = translate("TreePane", "Unfold Everything Below")
            menu.addAction(everything, lambda: scene.unfold_below(node))
        if self._can_focus_on(node):
            menu.addAction(
                translate("TreePane", "Focus on This Subtree"), lambda: self.focus_on(node)
            )
        if self.view.top != ROOT:
            menu.addAction(
                translate("TreePane", "Show the Whole Tree"), lambda: self.focus_on(ROOT)
            )
        if (tree := scene.tree) and tree.pruned[node]:
            menu.addAction(self.toolbar.pruned)
        menu.addSeparator()
        self.menu_opening.emit(menu, node)
        if all(item.isSeparator() for item in menu.actions()):
            menu.deleteLater()
        else:
            menu.popup(place)


class TreeBreadcrumb(QWidget):
    """A button for each step from the root to the top node. Hidden while that is the root."""

    chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self._nodes: list[int] = []
        self.crumbs = [QToolButton() for _ in range(_MAX_CRUMBS)]
        self._arrows = [hint_label("›", wrap=False) for _ in range(_MAX_CRUMBS - 1)]
        items: list[QWidget] = [self.crumbs[0]]
        for arrow, crumb in zip(self._arrows, self.crumbs[1:], strict=True):
            items += [arrow, crumb]
        for place, crumb in enumerate(self.crumbs):
            crumb.setAutoRaise(True)
            crumb.clicked.connect(partial(self._choose, place))
            self._name(crumb, translate("TreeBreadcrumb", "Whole tree"))
        self.setLayout(row(*items, STRETCH, margin=2, spacing=2))
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.hide()

    def show_path(self, tree: Tree | None, top: int) -> None:
        path = tree.path(top) if tree else [ROOT]
        self._nodes = [ROOT, *path[1:][1 - _MAX_CRUMBS :]]
        self.setVisible(len(path) > 1)
        for place in range(1, _MAX_CRUMBS):
            crumb, used = self.crumbs[place], place < len(self._nodes)
            crumb.setVisible(used)
            self._arrows[place - 1].setVisible(used)
            if tree and used:
                self._name(crumb, branch_description(tree, self._nodes[place], _MAX_VALUES))
        if len(path) > _MAX_CRUMBS:
            self.crumbs[1].setText("…")

    def _name(self, crumb: QToolButton, step: str) -> None:
        line = " ".join(step.split())
        shortened = self.fontMetrics().elidedText(line, Qt.TextElideMode.ElideMiddle, _WIDEST_CRUMB)
        crumb.setText(without_mnemonic(shortened))
        describe(crumb, step, translate("TreeBreadcrumb", "Go back to: {step}").format(step=step))

    def _choose(self, place: int, _checked: bool = False) -> None:
        self.chosen.emit(self._nodes[place])
