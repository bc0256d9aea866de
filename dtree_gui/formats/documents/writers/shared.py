"""What the writers share: colours, fonts, language and charts."""

import math
from collections.abc import Sequence
from datetime import UTC, datetime
from functools import partial
from typing import Any

from dtree_gui.core.base.blocks import Chart, Headline, Mark, Picture
from dtree_gui.core.base.words import list_text, translate
from dtree_gui.formats.plain_text import one_line

INK, QUIET, RULE, SHADE = "1B222C", "59626E", "D3D8DE", "F1F3F6"
# Office has both, on Windows and on macOS.
LATIN_FONT, EAST_ASIAN_FONT = "Arial", "Microsoft YaHei"
EMU_PER_PIXEL = 9525  # Office's unit of length
_LONGEST_TITLE = 255  # in an Office file's properties
_MAX_HEADLINES_ABREAST = 4
_TEMPLATE_PARTS = (
    "thumbnail",
    "extended-properties",
    "printerSettings",
    "customXml",
    "stylesWithEffects",
)


def language() -> str:
    """The code of the user's language, which chooses among Chinese and Japanese glyphs."""
    return translate("HtmlLanguageCode", "en")


def make_own(document: Any, title: str) -> None:
    """Title a new Office file, and drop what it has from its library's template."""
    about = document.core_properties
    about.title = one_line(title)[:_LONGEST_TITLE]
    about.author = about.last_modified_by = about.comments = ""
    about.created = about.modified = datetime.now(UTC)
    package = document.part.package
    for links in (package.rels if hasattr(package, "rels") else package._rels, document.part.rels):
        for key in [key for key, link in links.items() if link.reltype.endswith(_TEMPLATE_PARTS)]:
            links.pop(key)


def describe(shape: Any, text: str) -> None:
    """Give a shape on a slide its alt text."""
    shape.element.xpath(".//p:cNvPr")[0].set("descr", one_line(text))


def headline_rows(figures: Sequence[Headline]) -> list[Sequence[Headline]]:
    """The figures in rows of about equal length."""
    abreast = math.ceil(len(figures) / math.ceil(len(figures) / _MAX_HEADLINES_ABREAST))
    return [figures[start : start + abreast] for start in range(0, len(figures), abreast)]


def chart_description(chart: Chart) -> str:
    """A chart in words, for those who cannot see it: its axes, and each bar or series."""
    shown = [series.name for series in chart.series]
    for bars in (series for series in chart.series if series.mark is Mark.BARS):
        pairs = zip(bars.x[::-1].tolist(), bars.y[::-1].tolist(), strict=True)
        shown = [f"{chart.y.text(y)}: {chart.x.text(x)}" for x, y in pairs]
    text = translate("Report", "A chart of {axes}. It shows: {series}.")
    axes = list_text(filter(None, (chart.y.title, chart.x.title)))
    return one_line(text.format(axes=axes, series=list_text(shown)))


def chart_picture(chart: Chart, size: tuple[int, int] = (500, 290)) -> Picture:
    """The chart without its title, which each format sets as text."""
    from dtree_gui.drawing.pictures.chart import chart_bytes  # matplotlib is slow to import

    return Picture(chart_description(chart), size, partial(chart_bytes, chart, size=size))
