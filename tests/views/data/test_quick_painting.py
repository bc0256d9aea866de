"""The short cuts in painting give the same pixels as the long way."""

import pytest
from PySide6.QtWidgets import QTableView, QWidget

from dtree_gui.drawing.camera import OVERVIEW_ZOOM, Camera
from dtree_gui.drawing.cards import Cards
from dtree_gui.drawing.layout import lay_out
from dtree_gui.drawing.view import Marks, ViewState, node_mask
from dtree_gui.formats.reading import read_pasted
from dtree_gui.models.table_model import TableModel
from dtree_gui.views.canvas.viewport import TreeImager
from dtree_gui.views.data.rows_view import RowsView
from tests.drawing import trees


class PaintedByQt(RowsView):
    def paintEvent(self, event):
        QTableView.paintEvent(self, event)


@pytest.mark.parametrize("scroll", [0, 35])
def test_rows_look_as_qt_paints_them(qapp, qtbot, scroll):
    qapp.setStyle("Fusion")  # the program's, on every system
    words = ["", "a&b <i>", "西瓜", "long words " * 9]
    lines = [f"{row * 1.5},{words[row % 4]},{row % 3 or ''}" for row in range(40)]
    model, images = TableModel(), []
    model.show_rows(read_pasted("\n".join(["a,b,c", *lines])).table)
    model.mark_columns("b", frozenset("c"))
    for view in (RowsView(model), PaintedByQt(model)):
        qtbot.addWidget(view)
        view.resize(260, 300)
        view.grab()
        view.selectRow(5)
        view.horizontalScrollBar().setValue(scroll)
        view.verticalScrollBar().setValue(scroll // 10)
        images.append(view.grab().toImage())
    assert images[0] == images[1]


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
