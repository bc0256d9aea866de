"""A dialog that shows a page of text, and the escaped pieces that pages are made of."""

from collections.abc import Iterable
from html import escape

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from dtree_gui.views.widgets.controls import MARGIN, STRETCH, close_button, column, row


class PageDialog(QDialog):
    def __init__(self, parent: QWidget, title: str, html: str, size: QSize) -> None:
        super().__init__(parent)
        self.setWindowTitle(title)
        self.page = QTextBrowser()
        self.page.setAccessibleName(title)
        self.page.document().setDocumentMargin(2 * MARGIN)
        self.page.setHtml(html)
        self.setLayout(column(self.page, row(STRETCH, close_button(self)), margin=MARGIN))
        self.resize(size.boundedTo(parent.size()))


def section(title: str) -> str:
    return f"<h3>{escape(title)}</h3>"


def paragraph(text: str) -> str:
    return f'<p style="line-height:120%">{escape(text)}</p>'


def table(rows: Iterable[Iterable[str]]) -> str:
    cell = '<td style="padding:2px 18px 2px 0">{}</td>'
    lines = ("".join(cell.format(escape(text)) for text in cells) for cells in rows)
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"
