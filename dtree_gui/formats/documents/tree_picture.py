"""The tree as a document shows it."""

from dtree_gui.core.base.blocks import Block, Note, Picture
from dtree_gui.core.base.progress import Progress, part
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.tree import ROOT, Tree


def tree_picture(tree: Tree, progress: Progress) -> list[Block]:
    """The picture, folded until it is legible on a page."""
    from dtree_gui.drawing.cards import Cards  # matplotlib is slow to import
    from dtree_gui.drawing.layout import lay_out
    from dtree_gui.drawing.pictures.picture import picture_bytes
    from dtree_gui.drawing.pictures.sheet import Sheet, view_for_a_page

    view = view_for_a_page(tree, progress)
    sheet = Sheet(lay_out(Cards(tree), view, part(progress, 1, 1)))

    def render(file_format: str) -> bytes:
        return picture_bytes(tree, file_format, view.folded, ROOT, view.direction)

    picture = Picture(translate("Report", "The tree"), (sheet.width, sheet.height), render)
    folded = Note(translate("Report", "The lower levels are folded to fit the page."), quiet=True)
    return [picture, folded] if view.folded else [picture]
