"""The small chart."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QGuiApplication, QPalette

from dtree_gui.core.base.blocks import Axis, Chart, Mark, Series
from dtree_gui.drawing.colours import tint_colour
from dtree_gui.views.widgets.chart import ChartView

LINE = tint_colour(0)


@pytest.fixture
def view(qtbot):
    view = ChartView("Chart", "A chart", lines=11)
    qtbot.addWidget(view)
    view.setPalette(QPalette(QColor("white")))
    view.resize(300, 180)
    return view


def chart_of(x, y, mark=Mark.LINE):
    return Chart("Title", Axis("x"), Axis("y"), [Series("", np.array(x), np.array(y), mark)])


def is_near(view, x, y, hue):
    """Whether some pixel round the point clearly has the hue, however the edges are smoothed."""
    picture, point = view.grab().toImage(), view.position_of(x, y)
    centre = (point * picture.devicePixelRatio()).toPoint()
    steps = range(-2, 3)
    pixels = [picture.pixelColor(centre.x() + a, centre.y() + b) for a in steps for b in steps]
    return any(p.saturationF() > 0.4 and abs(p.hue() - QColor(hue).hue()) < 20 for p in pixels)


@pytest.mark.parametrize("count", [1, 3, 100_001])
def test_the_line_passes_through_its_points(view, count):
    x = np.linspace(0, 1, count)
    y = np.minimum(x * 20, 1)
    view.show_chart(chart_of(x, y))
    assert all(is_near(view, x[at], y[at], LINE) for at in (0, count // 20, count // 2))


def test_dots_are_not_joined(view):
    view.show_chart(chart_of([0, 1], [0, 1], Mark.DOTS))
    assert [is_near(view, at, at, LINE) for at in (0, 0.5, 1)] == [True, False, True]


def test_a_chart_is_redrawn_for_a_new_palette(view):
    view.show_chart(chart_of([0, 1], [0, 1]))
    for paper in map(QColor, ("white", "black")):
        view.setPalette(QPalette(paper, paper))
        assert view.grab().toImage().pixelColor(2, 2) == paper
        assert is_near(view, 0.5, 0.5, LINE)


@pytest.mark.parametrize("pixels", [12, 20])
def test_a_click_gives_the_datas_x(view, qtbot, pixels):
    font = view.font()
    font.setPixelSize(pixels)
    view.setFont(font)
    view.show_chart(chart_of([1, 100], [0, 1]))
    assert is_near(view, 50.5, 0.5, LINE)
    with qtbot.waitSignal(view.picked) as picked:
        qtbot.mouseClick(view, Qt.LeftButton, pos=view.position_of(30, 0.5).toPoint())
    assert picked.args[0] == pytest.approx(30, abs=0.5)


def test_a_copy_is_on_white_whatever_the_theme(view):
    view.show_chart(chart_of([0, 1], [0, 1]))
    view.setPalette(QPalette(QColor("black")))
    view.copy.trigger()
    assert QGuiApplication.clipboard().image().pixelColor(1, 1) == QColor("white")
