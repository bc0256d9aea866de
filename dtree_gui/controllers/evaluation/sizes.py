"""Measures the tree at every size, and puts the size that the user picks on the canvas."""

from functools import partial

from PySide6.QtCore import QObject

from dtree_gui.controllers.context import Context
from dtree_gui.core.base.errors import DTreeError
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import phrase, translate
from dtree_gui.core.evaluation import CrossValidation, Evaluation, SizeCurve, cross_validate
from dtree_gui.core.tree.tree import Tree
from dtree_gui.models.state import Built
from dtree_gui.views.evaluation.sizes import SizeSection

JOB = "tree sizes"


class SizeController(QObject):
    """Keeps the folds and the curve for as long as the tree comes from the same Build.

    The curve always comes from the folds, so that picking a size never spends a test file.
    """

    def __init__(self, section: SizeSection, context: Context) -> None:
        super().__init__(section)
        self._section, self._context = section, context
        self._built: Built | None = None
        self._curve: SizeCurve | None = None
        self.folds: CrossValidation | None = None
        section.size_picked.connect(self._resize)

    def follow(self, built: Built | None) -> None:
        """Show what is already known of this tree."""
        self._context.jobs.cancel(JOB)
        self._built = built
        dataset = built.dataset if built else None
        if self.folds and self.folds.dataset is not dataset:
            self.folds = self._curve = None
        if self._curve:
            self.measure()
        else:
            self._section.hide()

    def learn_from(self, evaluation: Evaluation) -> None:
        """Keep the folds that an evaluation has paid for."""
        self.folds = evaluation.folds or self.folds

    def measure(self) -> None:
        """Show the curve, working it out first if need be."""
        built, section = self._built, self._section
        if built is None or built.dataset is None or len(built.dataset) < 2:
            return
        if built.tree.is_edited:
            text = translate("Evaluation", "Sizes cannot be compared once the tree is edited.")
            section.show_message(text)
        elif self._curve:
            section.show_curve(self._curve, built.tree)
        else:
            title = translate("Evaluation", "Measuring other sizes…")
            section.show_message(title)
            work = partial(_measure, built, self.folds)
            self._context.jobs.run_in_background(
                JOB, title, work, self._keep, self._fail, section.hide
            )
        section.setVisible(built.tree.grown_leaf_count > 1)

    def _keep(self, measured: tuple[CrossValidation, SizeCurve]) -> None:
        self.folds, self._curve = measured
        self.measure()

    def _fail(self, error: DTreeError) -> None:
        self._section.show_message(str(error))

    def _resize(self, size: int) -> None:
        built, curve = self._built, self._curve
        if built is None or curve is None:
            return

        def show(tree: Tree) -> None:
            self._context.document.alter_tree(built, tree, phrase("Evaluation", "Pick a size"))

        title = translate("Evaluation", "Resizing the tree…")
        self._context.jobs.run("tree", title, lambda _: curve.resized(built.tree, size), show)


def _measure(
    built: Built, folds: CrossValidation | None, progress: Progress
) -> tuple[CrossValidation, SizeCurve]:
    assert built.dataset is not None
    if folds is None:
        settings, folding = built.tree.settings, part(progress, 0, 0.9)
        folds = cross_validate(
            built.dataset, settings, built.validation, folding, built.tree.fell_back
        )
    return folds, folds.size_curve(built.tree, part(progress, 0.9, 1))
