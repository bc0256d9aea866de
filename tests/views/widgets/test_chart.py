"""The small chart."""

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette

from dtree_gui.views.widgets.chart import Chart, Line, Plot

RED = QColor("red")


@pytest.fixture
def chart(qtbot):
    chart = Chart("Chart", "A chart")
    qtbot.addWidget(chart)
    chart.resize(300, 180)
    return chart


def plot_of(x, y, colour=RED, **options):
    return Plot([Line("line", np.array(x), np.array(y), colour, width=5)], "x", [], **options)


def colour_at(chart, x, y):
    return chart.grab().toImage().pixelColor(chart.position_of(x, y).toPoint())


@pytest.mark.parametrize("count", [1, 3, 100_001])
def test_the_line_passes_through_its_points(chart, count):
    x = np.linspace(0, 1, count)
    y = np.minimum(x * 20, 1)
    chart.show_plot(plot_of(x, y))
    assert [colour_at(chart, x[at], y[at]) for at in (0, count // 20, count // 2)] == [RED] * 3


def test_a_line_follows_the_palette(chart):
    chart.show_plot(plot_of([0, 1], [0, 1], QPalette.Text))
    for paper in "white", "black":
        chart.setPalette(QPalette(QColor(paper), QColor(paper)))
        assert colour_at(chart, 0.5, 0.5) == chart.palette().text().color()


@pytest.mark.parametrize("logarithmic", [False, True])
def test_a_click_gives_the_datas_x(chart, qtbot, logarithmic):
    chart.show_plot(plot_of([1, 100], [0, 1], logarithmic=logarithmic))
    with qtbot.waitSignal(chart.picked) as picked:
        qtbot.mouseClick(chart, Qt.LeftButton, pos=chart.position_of(30, 0.5).toPoint())
    assert picked.args[0] == pytest.approx(30, abs=0.5)
