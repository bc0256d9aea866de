"""Measures the tree at every size, and puts the size that the user picks on the canvas."""

from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.controllers.setup.building import TREE_JOB
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import phrase, translate
from dtree_gui.core.evaluation.folds import CrossValidation, can_fold, cross_validate
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.evaluation.sizes import SizeCurve
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.tree import Tree
from dtree_gui.views.evaluation.sizes import SizeSection

JOB = "tree sizes"


class SizeController(QObject):
    """Keeps the folds and the curve for as long as the tree comes from the same Build.

    The curve always comes from the folds, so that picking a size never spends a test file.
    """

    def __init__(self, section: SizeSection, context: Context) -> None:
        super().__init__(section)
        self._section, self._context = section, context
        self._fit: Fit | None = None
        self._curve: SizeCurve | None = None
        self.folds: CrossValidation | None = None
        section.size_picked.connect(self._resize)

    def follow(self, fit: Fit | None) -> None:
        """Show the size curve of this tree, if it is known already."""
        self._context.jobs.cancel(JOB)
        self._fit = fit
        dataset = fit.dataset if fit else None
        if self.folds and self.folds.dataset is not dataset:
            self.folds = self._curve = None
        if self._curve:
            self.measure()
        else:
            self._section.hide()

    def learn_from(self, evaluation: Evaluation) -> None:
        """Keep an evaluation's folds, so that they need not be grown again."""
        self.folds = evaluation.folds or self.folds

    def measure(self) -> None:
        """Show the curve, working it out first if need be."""
        fit, section = self._fit, self._section
        if fit is None or fit.dataset is None or not can_fold(fit.dataset):
            return
        if fit.tree.is_edited:
            text = translate("Evaluation", "Sizes cannot be compared once the tree is edited.")
            section.show_message(text)
        elif self._curve:
            section.show_curve(self._curve, fit.tree)
        else:
            title = translate("Evaluation", "Measuring other sizes…")
            section.show_message(title, is_coming=True)
            work = partial(_measure, fit, self.folds)
            self._context.jobs.run_in_background(
                JOB, title, work, self._keep, self._fail, section.hide
            )
        section.setVisible(fit.tree.grown_leaf_count > 1)

    def _keep(self, measured: tuple[CrossValidation, SizeCurve]) -> None:
        self.folds, self._curve = measured
        self.measure()

    def _fail(self, error: DTreeError) -> None:
        self._section.show_message(str(error))

    def _resize(self, size: int) -> None:
        fit, curve = self._fit, self._curve
        if fit is None or curve is None:
            return

        def show(tree: Tree) -> None:
            self._context.document.alter_tree(fit, tree, phrase("Evaluation", "Pick a size"))

        title = translate("Evaluation", "Resizing the tree…")
        self._context.jobs.run(TREE_JOB, title, lambda _: curve.resized(fit.tree, size), show)


def _measure(
    fit: Fit, folds: CrossValidation | None, progress: Progress
) -> tuple[CrossValidation, SizeCurve]:
    assert fit.dataset is not None
    if folds is None:
        settings, folding = fit.tree.settings, part(progress, 0, 0.9)
        folds = cross_validate(fit.dataset, settings, fit.validation, folding)
    return folds, folds.size_curve(fit, part(progress, 0.9, 1))
