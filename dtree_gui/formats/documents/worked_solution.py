"""The worked solution: a title, the working, and the finished tree."""

from collections.abc import Iterator
from functools import partial

from dtree_gui.core.base.blocks import Block, Heading, Listing, Note
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import sentences_text, translate
from dtree_gui.core.explanation.solution import solution_blocks
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.documents.preparation import preparation
from dtree_gui.formats.documents.tree_picture import tree_picture
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.export_options import ExportOptions


def worked_solution(
    fit: Fit, options: ExportOptions, progress: Progress = no_progress
) -> Iterator[Block]:
    """The blocks of a worked solution, each computed as it is asked for."""
    title = translate("WorkedSolution", "Worked solution")
    if options.source:
        title = translate("WorkedSolution", "Worked solution: {title}").format(title=options.source)
    yield Heading(options.title or title, 1)
    if prepared := preparation(fit):
        yield Note(sentences_text(prepared), quiet=True)
    drawn = partial(_drawn, progress=part(progress, 1, 1))
    yield from solution_blocks(fit, options.working, progress, drawn)
    yield Heading(translate("WorkedSolution", "The tree"))
    yield from drawn(fit.tree)


def _drawn(tree: Tree, progress: Progress) -> list[Block]:
    return [*tree_picture(tree, progress), Listing(tree_text(tree, progress))]
