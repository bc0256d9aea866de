"""A tree as a PNG, SVG or PDF file."""

from collections.abc import Callable, Collection

from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.tree.tree import ROOT, Tree
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.layout import lay_out
from dtree_gui.drawing.pictures.pdf import pdf_bytes
from dtree_gui.drawing.pictures.png import png_bytes
from dtree_gui.drawing.pictures.sheet import Sheet
from dtree_gui.drawing.pictures.svg import svg_bytes
from dtree_gui.drawing.view import Direction, ViewState, valid_view

_WRITERS: dict[str, Callable[[Sheet, Progress], bytes]] = {
    "png": png_bytes,
    "svg": svg_bytes,
    "pdf": pdf_bytes,
}


def picture_bytes(
    tree: Tree,
    file_format: str,
    folded: Collection[int] = frozenset(),
    top: int = ROOT,
    direction: Direction = Direction.DOWN,
    progress: Progress = no_progress,
) -> bytes:
    """The tree from `top` down, on white and with its legend. Safe to call from any thread."""
    write = _WRITERS[file_format]
    view = valid_view(tree, ViewState(frozenset(folded), top, Direction(direction)))
    layout = lay_out(Cards(tree), view, part(progress, 0, 0.2))
    return write(Sheet(layout), part(progress, 0.2, 1))
