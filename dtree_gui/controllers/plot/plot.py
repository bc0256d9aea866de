"""Keeps the plot in step with the tree, its replay and the selection, while it is in sight."""

from functools import partial

from PySide6.QtCore import QObject
from PySide6.QtGui import QGuiApplication, QImage

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.progress import Progress
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.plot.plot import Plot, plot_of, starting_axes
from dtree_gui.views.plot.pane import PlotPane

PLOT_JOB = "plot"
_COPIED_SIZE = (720, 500)


class PlotController(QObject):
    def __init__(self, pane: PlotPane, context: Context) -> None:
        super().__init__(pane)
        self._pane, self._context, self._document = pane, context, context.document
        self._axes_for: tuple[Schema, bool] | None = None
        self._axes = (0, 1)
        self._chosen: tuple[str, ...] = ()  # by the user, and kept over a Build
        pane.axes_chosen.connect(self._choose)
        pane.appeared.connect(self._refresh)
        pane.view.picked.connect(self._document.select_node)
        pane.copy.triggered.connect(self._copy)
        self._document.replaced.connect(self._forget)
        self._document.tree_changed.connect(self._refresh)
        self._document.steps_changed.connect(self._refresh)
        self._document.selection_changed.connect(self._refresh)
        self._refresh()

    def _forget(self) -> None:
        self._chosen = ()

    def _follow_columns(self, tree: Tree) -> None:
        """Offer a new tree's columns. Ranking them is slow, so call it only when in sight."""
        is_exercise, old = self._document.state.is_exercise, self._axes_for
        if not old or old[0] is not tree.schema or old[1] != is_exercise:
            self._axes_for = tree.schema, is_exercise
            self._pane.show_plot(None)
            names = [column.name for column in tree.schema.columns]
            kept = [names.index(name) for name in self._chosen if name in names]
            still_apply = len(kept) == 2 and kept[0] < len(tree.schema.features)
            # The tree's best two features would give the answers away.
            self._axes = (0, 1) if is_exercise else starting_axes(tree)
            if still_apply:
                self._axes = kept[0], kept[1]
            self._pane.show_columns(names, self._axes)

    def _choose(self, across: int, up: int) -> None:
        self._axes = across, up
        self._chosen = self._pane.across.currentText(), self._pane.up.currentText()
        self._refresh()

    def _refresh(self) -> None:
        state, jobs = self._document.state, self._context.jobs
        fit, stage = state.fit, state.stage
        if not (fit and fit.grown_on and fit.tree.schema.features and self._pane.isVisible()):
            jobs.cancel(PLOT_JOB)
            self._pane.show_plot(None)
            return
        self._follow_columns(fit.tree)
        tree, decided = (stage.tree, stage.decided) if stage else (fit.tree, None)
        where = tree, fit.grown_on, self._axes, state.selected_node
        work = partial(plot_of, *where, decided=decided)
        jobs.run_in_background(PLOT_JOB, "", work, self._pane.show_plot)

    def _copy(self) -> None:
        if plot := self._pane.view.plot:
            self._context.copy(partial(_picture, plot), self._put_on_clipboard)

    def _put_on_clipboard(self, png: bytes) -> None:
        QGuiApplication.clipboard().setImage(QImage.fromData(png))
        self._context.notify(translate("Plot", "Copied the plot"))


def _picture(plot: Plot, progress: Progress) -> bytes:
    from dtree_gui.drawing.pictures.picture import png_bytes  # matplotlib is slow to import
    from dtree_gui.drawing.plot.sheet import PlotSheet

    return png_bytes(PlotSheet(plot, _COPIED_SIZE), progress)
