"""The small chart."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPalette

from dtree_gui.views.chart import Chart


@pytest.fixture
def chart(qtbot):
    chart = Chart("Chart", "A chart")
    qtbot.addWidget(chart)
    chart.resize(300, 180)
    return chart


@pytest.mark.filterwarnings("error")
def test_users_text_is_drawn_as_typed(chart):
    def paint(axes, theme):
        axes.plot([0, 1], label="$$ 好瓜")
        axes.set_xlabel("$10-$20 密度")
        axes.text(0, 0, "a$^$")

    chart.show_plot(paint)
    assert [text.get_text() for text in chart.axes.get_legend().get_texts()] == ["$$ 好瓜"]


def test_it_paints_again_only_for_a_new_theme_or_size(chart):
    papers = []
    chart.show_plot(lambda axes, theme: papers.append(theme.paper))
    for colour, width in ("white", 300), ("white", 300), ("black", 300), ("black", 320):
        chart.setPalette(QPalette(QColor(colour), QColor(colour)))
        chart.resize(width, 180)
        chart.grab()
    assert papers == ["#ffffff", "#000000", "#000000"]


def test_a_click_gives_the_datas_x(chart, qtbot):
    chart.show_plot(lambda axes, theme: axes.plot([0, 100], [0, 1]))
    with qtbot.waitSignal(chart.picked) as picked:
        qtbot.mouseClick(chart, Qt.LeftButton, pos=chart.position_of(70, 0.5).toPoint())
    assert picked.args[0] == pytest.approx(70, abs=0.5)
