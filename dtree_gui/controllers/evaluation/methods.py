"""Compares the methods when asked, and adopts the one that the user chooses."""

from functools import partial

from PySide6.QtCore import QObject, Signal

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.words import translate
from dtree_gui.core.evaluation.comparison import MethodResult, compare_methods, ranked
from dtree_gui.core.evaluation.folds import can_fold
from dtree_gui.core.learning.fit import Fit, Recipe
from dtree_gui.core.tree.settings import Method
from dtree_gui.core.tree.values import Focus
from dtree_gui.views.evaluation.details import ComparisonSection

JOB = "comparison"


class ComparisonController(QObject):
    """Keeps a comparison until something that it depends on changes; adopting a method does not."""

    build_requested = Signal()

    def __init__(self, section: ComparisonSection, context: Context) -> None:
        super().__init__(section)
        self._section, self._context = section, context
        self._basis: tuple[Recipe, Focus | None] | None = None
        self._results: tuple[MethodResult, ...] = ()
        context.document.tree_changed.connect(self._follow_tree)
        section.comparison_requested.connect(self._compare)
        section.method_adopted.connect(self._adopt)
        context.jobs.cancel(JOB)
        self._follow_tree()

    def _follow_tree(self) -> None:
        fit = self._context.document.state.fit
        basis = _basis(fit)
        self._section.setVisible(basis is not None)
        if basis != self._basis:
            self._basis, self._results = basis, ()
            self._context.jobs.cancel(JOB)
            self._section.show_ready()
        elif fit and self._results:
            in_use = None if fit.is_altered else fit.tree.settings
            self._section.show_results(self._results, in_use)

    def _compare(self) -> None:
        fit = self._context.document.state.fit
        if fit and fit.dataset:
            self._section.show_running()
            title = translate("Evaluation", "Comparing methods…")
            work = partial(compare_methods, fit.dataset, fit.tree.settings, focus=fit.tree.focus)
            self._context.jobs.run_in_background(
                JOB, title, work, self._keep, self._fail, self._section.show_ready
            )

    def _keep(self, results: tuple[MethodResult, ...]) -> None:
        self._results = ranked(results)
        self._follow_tree()

    def _fail(self, error: DTreeError) -> None:
        self._section.show_ready(str(error))

    def _adopt(self, index: int) -> None:
        self._context.document.adopt_method(self._results[index].settings.method)
        self.build_requested.emit()


def _basis(fit: Fit | None) -> tuple[Recipe, Focus | None] | None:
    """What a comparison depends on, of the recipe and the focus; None if there can be none."""
    if fit is None or fit.recipe is None or fit.dataset is None or not can_fold(fit.dataset):
        return None
    settings = fit.recipe.settings.with_method(Method.ID3)
    return fit.recipe._replace(settings=settings, validation=None), fit.tree.focus
