"""What the writers share: colours, fonts, language and charts."""

from functools import partial

from dtree_gui.core.base.blocks import Chart, Picture
from dtree_gui.core.base.words import translate

INK, QUIET, RULE, SHADE = "1B222C", "59626E", "D3D8DE", "F1F3F6"
# Office has both, on Windows and on macOS.
LATIN_FONT, EAST_ASIAN_FONT = "Arial", "Microsoft YaHei"
EMU_PER_PIXEL = 9525  # Office's unit of length
LONGEST_TITLE = 255  # in an Office file's properties


def language() -> str:
    """The code of the user's language, which chooses among Chinese and Japanese glyphs."""
    return translate("HtmlLanguageCode", "en")


def chart_picture(chart: Chart, size: tuple[int, int] = (500, 290)) -> Picture:
    """The chart without its title, which each format sets as text."""
    from dtree_gui.drawing.pictures.chart import chart_bytes  # matplotlib is slow to import

    return Picture(chart.title, size, partial(chart_bytes, chart, size=size))
