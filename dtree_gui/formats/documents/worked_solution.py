"""The worked solution: a title, the working, and the finished tree."""

from dtree_gui.core.base.blocks import Block, Heading, Listing
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.explanation.solution import solution_blocks
from dtree_gui.core.learning.fit import Fit
from dtree_gui.formats.documents.tree_picture import tree_picture
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.export_options import ExportOptions


def worked_solution(
    fit: Fit, options: ExportOptions, progress: Progress = no_progress
) -> list[Block]:
    """The whole document."""
    title = translate("WorkedSolution", "Worked solution")
    if options.source:
        title = translate("WorkedSolution", "Worked solution: {title}").format(title=options.source)
    return [
        Heading(options.title or title, 1),
        *solution_blocks(fit, options.working, progress),
        Heading(translate("WorkedSolution", "The tree")),
        *tree_picture(fit.tree, part(progress, 1, 1)),
        Listing(tree_text(fit.tree)),
    ]
