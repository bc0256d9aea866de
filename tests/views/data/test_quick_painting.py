"""A kept overview has the same pixels as one painted afresh."""

from PySide6.QtWidgets import QWidget

from dtree_gui.drawing.camera import OVERVIEW_ZOOM, Camera
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.layout import lay_out
from dtree_gui.drawing.view import Marks, ViewState, node_mask
from dtree_gui.views.canvas.viewport import TreeImager
from tests.drawing import trees


def test_a_kept_overview_follows_its_marks_and_camera(qtbot):
    widget, tree, kept = QWidget(), trees.melon_tree(), TreeImager()
    layout = lay_out(Cards(tree), ViewState())
    far, farther = (Camera(layout.size, (side, side)).fitted() for side in (80, 60))
    assert far.zoom < OVERVIEW_ZOOM
    lit = node_mask(tree, tree.path(2))
    scenes = [(far, Marks()), (far, Marks(1)), (far, Marks(2)), (far, Marks(2, lit=lit))]
    earlier = []
    for camera, marks in [*scenes, (farther, Marks(2, lit=lit))]:
        image = kept.image(widget, layout, camera, marks)
        assert image == TreeImager().image(widget, layout, camera, marks)
        assert image not in earlier
        earlier.append(image)
