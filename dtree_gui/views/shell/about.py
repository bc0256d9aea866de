"""The About box: versions, licences and credits."""

import importlib
import platform
from collections.abc import Iterable
from html import escape
from importlib import metadata

from PySide6.QtCore import QSize, qVersion
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from dtree_gui.bundled import VERSION, resource_path, samples
from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.controls import MARGIN, STRETCH, close_button, column, row

# Each library's name, module and licence.
_LIBRARIES = (
    ("Qt for Python (PySide6)", "PySide6", "LGPL-3.0"),
    ("NumPy", "numpy", "BSD-3-Clause"),
    ("pandas", "pandas", "BSD-3-Clause"),
    ("SciPy", "scipy", "BSD-3-Clause"),
    ("Matplotlib", "matplotlib", "Matplotlib License"),
    ("chardet", "chardet", "0BSD"),
    ("CleverCSV", "clevercsv", "MIT"),
    ("python-calamine", "python_calamine", "MIT"),
    ("XlsxWriter", "xlsxwriter", "BSD-2-Clause"),
    ("rustpy-xlsxwriter", "rustpy_xlsxwriter", "MIT"),
    ("xlrd", "xlrd", "BSD"),
    ("pyreadstat", "pyreadstat", "Apache-2.0"),
    ("python-docx", "docx", "MIT"),
    ("python-pptx", "pptx", "MIT"),
    ("lxml", "lxml", "BSD-3-Clause"),
    ("SQLGlot", "sqlglot", "MIT"),
    ("fontTools", "fontTools", "MIT"),
    ("Pillow", "PIL", "MIT-CMU"),
)


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle(translate("About", "About dtree-gui"))
        self.page = QTextBrowser()
        self.page.setAccessibleName(self.windowTitle())
        self.page.document().setDocumentMargin(2 * MARGIN)
        self.page.setHtml(about_html())
        self.setLayout(column(self.page, row(STRETCH, close_button(self)), margin=MARGIN))
        self.resize(QSize(600, 620).boundedTo(parent.size()))


def section(title: str) -> str:
    return f"<h3>{escape(title)}</h3>"


def paragraph(text: str) -> str:
    return f'<p style="line-height:120%">{escape(text)}</p>'


def table(rows: Iterable[Iterable[str]]) -> str:
    cell = '<td style="padding:2px 18px 2px 0">{}</td>'
    lines = ("".join(cell.format(escape(text)) for text in cells) for cells in rows)
    return f"<table>{''.join(f'<tr>{line}</tr>' for line in lines)}</table>"


def about_html() -> str:
    libraries = [
        ("Python", platform.python_version(), "PSF-2.0"),
        ("Qt", qVersion(), "LGPL-3.0"),
        *((name, _version(name, module), licence) for name, module, licence in _LIBRARIES),
    ]
    qt_credit = translate(
        "About",
        "Qt and Qt for Python are by The Qt Company and others, and are used under the GNU Lesser "
        "General Public License, version 3.",
    )
    parts = [
        f"<h2>dtree-gui {VERSION}</h2>",
        paragraph(translate("About", "Decision trees that you can read, check by hand and use.")),
        section(translate("About", "Built with")),
        table(libraries),
        paragraph(qt_credit),
        _licence_texts(),
        section(translate("About", "Samples")),
        table([(sample.title, sample.credit) for sample in samples()]),
        paragraph(translate("About", "The Chinese translation was made by a language model.")),
    ]
    return "".join(parts)


def _version(name: str, module: str) -> str:
    """Importing is slow, but a package keeps the metadata of only some libraries."""
    listed = (found.version for found in metadata.distributions(name=name))
    return next(listed, "") or str(getattr(importlib.import_module(module), "__version__", ""))


def _licence_texts() -> str:
    folder = resource_path("licences")
    if not folder.is_dir():
        return ""
    where = translate("About", "The licence texts of everything bundled are in {folder}")
    return paragraph(where.format(folder=folder))
