"""A chart of lying bars as PowerPoint's own, with its figures in a workbook that can be edited."""

from collections.abc import Sequence
from typing import Any

from pptx.chart.data import CategoryChartData
from pptx.enum.chart import XL_CHART_TYPE, XL_TICK_LABEL_POSITION, XL_TICK_MARK
from pptx.enum.dml import MSO_THEME_COLOR
from pptx.oxml import parse_xml
from pptx.oxml.ns import nsdecls
from pptx.util import Pt

from dtree_gui.core.base.blocks import Chart
from dtree_gui.core.base.words import rate_text
from dtree_gui.core.evaluation.outcomes import share_tick
from dtree_gui.formats.documents.writers import shared
from dtree_gui.formats.documents.writers.fitting import shortened
from dtree_gui.formats.plain_text import one_line

_SHARES = "[<0.01]0.00%;[<0.1]0.0%;0%"
_WIDEST_LABEL = 120  # in ems: three lines
_PLOT_AT_THE_RIGHT = (
    f'<c:layout {nsdecls("c")}><c:manualLayout><c:layoutTarget val="inner"/>'
    '<c:xMode val="edge"/><c:yMode val="edge"/><c:x val="0.55"/><c:y val="0.01"/>'
    '<c:w val="0.44"/><c:h val="0.98"/></c:manualLayout></c:layout>'
)


def add_bars(shapes: Any, chart: Chart, place: Sequence[int]) -> None:
    """Add a chart of a guide and some bars. The guide becomes a last, grey bar."""
    guide, bars = chart.series
    labels = [guide.name, *map(chart.y.text, bars.y.tolist())]
    levels, is_share = [float(guide.x[0]), *bars.x.tolist()], chart.x.text is share_tick
    data: Any = CategoryChartData()  # type: ignore[no-untyped-call]
    # The space keeps the workbook from taking a name for a formula or a link.
    data.categories = [f" {shortened(one_line(label), _WIDEST_LABEL)}" for label in labels]
    data.add_series(f" {one_line(chart.x.title)}", levels)
    shape = shapes.add_chart(XL_CHART_TYPE.BAR_CLUSTERED, *place, data)
    shared.describe(shape, shared.chart_description(chart))
    drawn = shape.chart
    drawn.has_title = drawn.has_legend = False
    drawn.font.size = Pt(12)
    drawn.value_axis.visible = drawn.value_axis.has_major_gridlines = False
    drawn.value_axis.minimum_scale = 0 if min(levels) >= 0 else None
    drawn.category_axis.major_tick_mark = XL_TICK_MARK.NONE
    drawn.category_axis.tick_label_position = XL_TICK_LABEL_POSITION.LOW
    drawn.element.xpath("//c:plotArea")[0].insert(0, parse_xml(_PLOT_AT_THE_RIGHT))
    plot, series = drawn.plots[0], drawn.series[0]
    plot.gap_width, plot.vary_by_categories, series.invert_if_negative = 50, False, False
    series.data_labels.show_value = series.data_labels.font.bold = True
    series.data_labels.font.size = Pt(14)
    series.data_labels.number_format = _SHARES if is_share else "General"
    for fill, brightness in (series.format.fill, None), (series.points[0].format.fill, 0.65):
        fill.solid()
        fill.fore_color.theme_color = (
            MSO_THEME_COLOR.TEXT_1 if brightness else MSO_THEME_COLOR.ACCENT_1
        )
        fill.fore_color.brightness = brightness or 0
    # Typed labels do not follow an edit, so they are only for what the number format cannot write.
    for point, level in zip(series.points, levels, strict=True):
        text = rate_text(level) if is_share else chart.x.text(level)
        if text != f"{level:.{(level < 0.1) + (level < 0.01)}%}":
            point.data_label.text_frame.text = text
            font = point.data_label.text_frame.paragraphs[0].runs[0].font
            font.bold, font.size = True, Pt(14)
