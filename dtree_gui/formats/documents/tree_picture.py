"""The tree as a document shows it."""

from dtree_gui.core.base.blocks import Block, Note, Picture
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.core.base.words import leaves_text, list_text, translate
from dtree_gui.core.evaluation.importance import ranked_features
from dtree_gui.core.tree.tree import Tree


def tree_picture(tree: Tree, progress: Progress) -> list[Block]:
    """The tree's picture, folded until it is legible on a page."""
    from dtree_gui.drawing.pictures.picture import WRITERS  # matplotlib is slow to import
    from dtree_gui.drawing.pictures.sheet import TreeSheet, layout_for_a_page

    sheet = TreeSheet(layout := layout_for_a_page(tree, progress))

    def render(file_format: str) -> bytes:
        return WRITERS[file_format](sheet, no_progress)

    text = translate("Report", "A decision tree with {leaves}. Its questions are about: {columns}.")
    columns = list_text(name for name, _ in ranked_features(tree)) or "–"
    picture = Picture(
        text.format(leaves=leaves_text(tree.leaf_count), columns=columns),
        (sheet.width, sheet.height),
        render,
    )
    folded = Note(translate("Report", "The lower levels are folded to fit the page."), quiet=True)
    return [picture, folded] if layout.folded.any() else [picture]
