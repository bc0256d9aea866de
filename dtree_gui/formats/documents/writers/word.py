"""Blocks as a Word document, set in named styles, with formulas as Word's own equations."""

from collections.abc import Sequence
from datetime import UTC, datetime
from io import BytesIO
from typing import Any, NamedTuple

import docx
from docx.enum.style import WD_STYLE_TYPE
from docx.enum.text import WD_ALIGN_PARAGRAPH
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls, qn
from docx.oxml.xmlchemy import BaseOxmlElement
from docx.shared import Emu, Mm, Pt, RGBColor
from docx.text.paragraph import Paragraph

from dtree_gui.core.base.blocks import (
    Block,
    Bullets,
    Chart,
    Equation,
    Grid,
    Heading,
    Headline,
    Headlines,
    Listing,
    Note,
    Picture,
)
from dtree_gui.core.base.progress import Progress, no_progress
from dtree_gui.formats.documents.writers import shared
from dtree_gui.formats.documents.writers.fitting import equation_lines, fitted_grids
from dtree_gui.formats.documents.writers.formulas import omml
from dtree_gui.formats.plain_text import one_line

_PAGE, _MARGIN = (Mm(210), Mm(297)), Mm(20)
_WIDTH = _PAGE[0] - 2 * _MARGIN
# A picture shrinks to share its page with some text, while its words stay legible.
_SHARED_HEIGHT, _WHOLE_HEIGHT, _LEGIBLE_SCALE = Mm(168), Mm(225), 0.68
_MOST_ROWS_KEPT_TOGETHER = 20


class _Style(NamedTuple):
    """Sizes are in points."""

    size: float
    before: float = 0
    after: float = 6
    bold: bool = False
    colour: str = shared.INK
    indent: float = 0
    font: str = shared.LATIN_FONT


_STYLES = {
    "Normal": _Style(10.5),
    "Title": _Style(20, bold=True),
    "Heading 1": _Style(14, 18, bold=True),
    "Heading 2": _Style(11.5, 12, 4, bold=True),
    "Caption": _Style(10, 8, 4, bold=True),
    "List Bullet": _Style(10.5, after=4),
    "Footer": _Style(9, colour=shared.QUIET),
    "Small Print": _Style(9, colour=shared.QUIET),
    "Formula": _Style(10.5, after=4, indent=12),
    "Formula Continued": _Style(10.5, after=4, indent=40),
    "Listing": _Style(9, after=0, font="Courier New"),
    "Table Text": _Style(9, 2, 2),
    "Table Strong": _Style(9, 2, 2, bold=True),
    "Table End": _Style(4, after=2),
    "Large Figure": _Style(18, after=0, bold=True),
}
_TABLE_STYLE = f"""
<w:style {nsdecls("w")} w:type="table" w:customStyle="1" w:styleId="Ruled">
  <w:name w:val="Ruled"/><w:basedOn w:val="TableNormal"/>
  <w:tblPr><w:tblBorders>
    <w:top w:val="single" w:sz="8" w:color="{shared.QUIET}"/>
    <w:bottom w:val="single" w:sz="8" w:color="{shared.QUIET}"/>
    <w:insideH w:val="single" w:sz="4" w:color="{shared.RULE}"/>
  </w:tblBorders></w:tblPr>
  <w:tblStylePr w:type="firstRow">
    <w:tcPr><w:shd w:val="clear" w:color="auto" w:fill="{shared.SHADE}"/></w:tcPr>
  </w:tblStylePr>
</w:style>"""


def word_bytes(blocks: Sequence[Block], progress: Progress = no_progress) -> bytes:
    """An A4 document, which its first block names."""
    writer = _Writer(str(blocks[0]), progress)
    for block in shared.counted(blocks, progress):
        writer.add(block)
    file = BytesIO()
    writer.document.save(file)
    return file.getvalue()


class _Writer:
    def __init__(self, title: str, progress: Progress) -> None:
        self.document = document = docx.Document()
        self._progress = progress
        about = document.core_properties
        about.title, about.author, about.comments = one_line(title)[: shared.LONGEST_TITLE], "", ""
        about.created = about.modified = datetime.now(UTC)
        for name, style in _STYLES.items():
            self._define(name, style)
        document.styles.element.append(parse_xml(_TABLE_STYLE))
        for language in document.styles.element.xpath("w:docDefaults//w:lang"):
            language.set(qn("w:eastAsia"), "zh-CN")
        # Word would else open it in the compatibility mode of 2010.
        for mode in document.settings.element.xpath("//*[@w:name='compatibilityMode']"):
            mode.set(qn("w:val"), "15")
        page = document.sections[0]
        page.page_width, page.page_height = _PAGE
        page.left_margin = page.right_margin = page.top_margin = page.bottom_margin = _MARGIN
        page.footer_distance = _MARGIN // 2
        footer = page.footer.paragraphs[0]
        footer.alignment = WD_ALIGN_PARAGRAPH.CENTER
        footer._p.append(_xml("w:fldSimple", "<w:r><w:t>1</w:t></w:r>", 'w:instr="PAGE"'))

    def add(self, block: Block) -> None:
        match block:
            case Heading(text, level):
                self._paragraph(text, "Title" if level == 1 else f"Heading {level - 1}")
            case Note(text, symbol, quiet):
                paragraph = self._paragraph("", "Small Print" if quiet else "Normal")
                if symbol:
                    paragraph._p.append(_xml("m:oMath", omml(symbol)))
                    paragraph.paragraph_format.keep_with_next = True  # with its formula
                paragraph.add_run(one_line(f": {text}" if symbol else text))
            case Bullets(points):
                for point in points:
                    self._paragraph(point, "List Bullet")
            case Headlines(figures):
                self._headlines(figures)
            case Listing(text):
                for line in text.splitlines():
                    self._paragraph(line, "Listing")
            case Equation():
                self._equation(block)
            case Grid():
                em = Pt(_STYLES["Table Text"].size)
                for part, widths in fitted_grids(block, _WIDTH / em):
                    self._grid(part, [width * em for width in widths])
            case Chart():
                # In one paragraph: LibreOffice parts a caption from a picture that follows it.
                paragraph = self._paragraph(block.title, "Caption")
                paragraph.paragraph_format.keep_together = True
                paragraph.add_run().add_break()
                _add_picture(paragraph, shared.chart_picture(block))
            case Picture():
                paragraph = self._paragraph("", "Normal")
                paragraph.alignment = WD_ALIGN_PARAGRAPH.CENTER
                _add_picture(paragraph, block)

    def _define(self, name: str, wanted: _Style) -> None:
        styles = self.document.styles
        if name not in styles:
            styles.add_style(name, WD_STYLE_TYPE.PARAGRAPH).base_style = styles["Normal"]
        style = styles[name]
        for unwanted in style.element.xpath("w:rPr | w:pPr/w:pBdr | w:pPr/w:contextualSpacing"):
            unwanted.getparent().remove(unwanted)
        font, spacing = style.font, style.paragraph_format
        font.name, font.size, font.bold = wanted.font, Pt(wanted.size), wanted.bold
        font.color.rgb = RGBColor.from_string(wanted.colour)
        style.element.rPr.rFonts.set(qn("w:eastAsia"), shared.EAST_ASIAN_FONT)
        spacing.space_before, spacing.space_after = Pt(wanted.before), Pt(wanted.after)
        spacing.line_spacing = 1
        if wanted.indent:
            spacing.left_indent = Pt(wanted.indent)

    def _paragraph(self, text: str, style: str) -> Paragraph:
        return _fill(self.document.add_paragraph(), text, style)

    def _equation(self, equation: Equation) -> None:
        lines = equation_lines(equation)
        for index, line in enumerate(lines):
            paragraph = self._paragraph("", "Formula Continued" if index else "Formula")
            paragraph.paragraph_format.keep_with_next = index < len(lines) - 1
            on_the_left = '<m:oMathParaPr><m:jc m:val="left"/></m:oMathParaPr>'
            paragraph._p.append(
                _xml("m:oMathPara", f"{on_the_left}<m:oMath>{omml(line)}</m:oMath>")
            )

    def _table(self, widths: Sequence[float]) -> Any:
        table = self.document.add_table(0, len(widths))
        table._tbl.tblStyle_val = "Ruled"
        table.autofit = False
        for column, width in zip(table.columns, widths, strict=True):
            column.width = Emu(round(width))
        self._paragraph("", "Table End")  # two tables that touch become one
        return table

    def _grid(self, grid: Grid, widths: Sequence[float]) -> None:
        if grid.title:
            self._paragraph(grid.title, "Caption").paragraph_format.keep_with_next = True
        table = self._table(widths)
        kept = len(grid.rows) if len(grid.rows) <= _MOST_ROWS_KEPT_TOGETHER else 1
        for index, texts in enumerate([grid.header, *grid.rows]):
            self._progress(0)
            row = table.add_row()
            for flag in ["w:cantSplit"] if index else ["w:cantSplit", "w:tblHeader"]:
                row._tr.get_or_add_trPr().append(_xml(flag))
            style = "Table Strong" if index - 1 in (-1, grid.marked_row) else "Table Text"
            for column, (cell, text) in enumerate(zip(row.cells, texts, strict=True)):
                paragraph = _fill(cell.paragraphs[0], text, style)
                if index < kept:
                    paragraph.paragraph_format.keep_with_next = True
                if column in grid.figure_columns:
                    paragraph.alignment = WD_ALIGN_PARAGRAPH.RIGHT

    def _headlines(self, figures: Sequence[Headline]) -> None:
        row = self._table([_WIDTH / len(figures)] * len(figures)).add_row()
        row._tr.get_or_add_trPr().append(_xml("w:cantSplit"))
        for cell, figure in zip(row.cells, figures, strict=True):
            _fill(cell.paragraphs[0], figure.name, "Table Text")
            _fill(cell.add_paragraph(), figure.value, "Large Figure")
            _fill(cell.add_paragraph(), figure.detail, "Small Print")


def _add_picture(paragraph: Paragraph, picture: Picture) -> None:
    width, height = (side * shared.EMU_PER_PIXEL for side in picture.size)
    scale = min(1, _WIDTH / width, _WHOLE_HEIGHT / height)
    scale = min(scale, max(_SHARED_HEIGHT / height, _LEGIBLE_SCALE))
    png = BytesIO(picture.render("png"))
    shape = paragraph.add_run().add_picture(png, Emu(round(width * scale)))
    shape._inline.docPr.set("descr", one_line(picture.description))


def _fill(paragraph: Paragraph, text: str, style: str) -> Paragraph:
    # By its id: `paragraph.style` searches all the styles each time.
    paragraph._p.style = style.replace(" ", "")
    if text:
        paragraph.add_run(one_line(text))
    return paragraph


def _xml(tag: str, inside: str = "", attributes: str = "") -> BaseOxmlElement:
    return parse_xml(f"<{tag} {nsdecls('w', 'm')} {attributes}>{inside}</{tag}>")
