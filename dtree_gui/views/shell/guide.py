"""The Help menu's pages: the built-in guide and the About box."""

import importlib
import platform
from collections.abc import Iterable
from html import escape
from importlib import metadata

from PySide6.QtCore import QSize, qVersion
from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QDialog, QTextBrowser, QWidget

from dtree_gui.bundled import VERSION, resource_path, samples
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.settings import METHODS, Method, method_name
from dtree_gui.views.widgets.controls import MARGIN, STRETCH, close_button, column, row

# Each library's name, module and licence.
_LIBRARIES = (
    ("Qt for Python (PySide6)", "PySide6", "LGPL-3.0"),
    ("NumPy", "numpy", "BSD-3-Clause"),
    ("pandas", "pandas", "BSD-3-Clause"),
    ("Matplotlib", "matplotlib", "Matplotlib License"),
    ("chardet", "chardet", "0BSD"),
    ("CleverCSV", "clevercsv", "MIT"),
    ("python-calamine", "python_calamine", "MIT"),
    ("XlsxWriter", "xlsxwriter", "BSD-2-Clause"),
    ("rustpy-xlsxwriter", "rustpy_xlsxwriter", "MIT"),
    ("xlrd", "xlrd", "BSD"),
    ("python-docx", "docx", "MIT"),
    ("python-pptx", "pptx", "MIT"),
    ("lxml", "lxml", "BSD-3-Clause"),
    ("SQLGlot", "sqlglot", "MIT"),
    ("fontTools", "fontTools", "MIT"),
    ("Pillow", "PIL", "MIT-CMU"),
)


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


def guide_html(commands: Iterable[QAction]) -> str:
    """The guide, ending in the shortcuts of `commands`."""
    native = QKeySequence.SequenceFormat.NativeText
    keys = [(c.shortcut().toString(native), c.iconText()) for c in commands if c.shortcuts()]
    parts = [
        *(section(title) + paragraph(text) for title, text in _first_steps()),
        section(translate("Guide", "The methods")),
        table((method_name(method), str(METHODS[method].purpose)) for method in Method),
        *(section(title) + paragraph(text) for title, text in _further_steps()),
        section(translate("Guide", "Shortcuts")),
        table(keys),
    ]
    return "".join(parts)


def _first_steps() -> list[tuple[str, str]]:
    return [
        (
            translate("Guide", "From a table to a tree"),
            translate(
                "Guide",
                "Open a table with one example in each row, and click Build. The tree learns to "
                "predict one column, the label, from the others. The bar under the table says how "
                "the file was read; if it looks wrong, click Change there.",
            ),
        ),
        (
            translate("Guide", "Label and types"),
            translate(
                "Guide",
                "The label is the column to predict: classes give a classification tree, and an "
                "amount such as a price gives a regression tree. A discrete column holds "
                "categories; continuous, date and ordered ones are cut at a threshold; an ignored "
                "one is left out. Click a column's type to change it; select several with Ctrl or "
                "Shift to change them together.",
            ),
        ),
        (
            translate("Guide", "Typing and mending a table"),
            translate(
                "Guide",
                "New Table gives a grid to type in, with Tab and Enter as in a spreadsheet. In any "
                "table, type over a cell to mend it. The Table menu adds and deletes rows and "
                "columns, leaves rows out and turns a sideways table. The opened file is never "
                "changed, and Undo takes an edit back.",
            ),
        ),
    ]


def _further_steps() -> list[tuple[str, str]]:
    return [
        (
            translate("Guide", "Reading the tree"),
            translate(
                "Guide",
                "Start at the top and follow the branch that fits your row. A leaf shows its class "
                "and how many of its training rows have that class. Drag to move, turn the wheel "
                "to zoom, and click a +N badge to unfold. Select a node to see its rows in the "
                "table and its arithmetic in the Node tab; select a row to light its path.",
            ),
        ),
        (
            translate("Guide", "Finding groups"),
            translate(
                "Guide",
                "The Findings tab says which groups stand out, how large they are and at what "
                "rate. Right-click a node to save its rows for Excel.",
            ),
        ),
        (
            translate("Guide", "Checking homework"),
            translate(
                "Guide",
                "In the Node tab, click a feature for its arithmetic, and Next to replay the "
                "growth one split at a time. The Tree menu exports every step as a worked "
                "solution. For an exercise on pruning, tick its validation rows in the Table menu, "
                "or choose their file under Validate on. Practise, in the Tree menu, hides the "
                "scores until you have answered. F11 fills the screen for a class.",
            ),
        ),
        (
            translate("Guide", "How good is it?"),
            translate(
                "Guide",
                "The Evaluation tab scores the method on rows that the tree did not learn from. "
                "Trust that figure, not the training accuracy. If the two are far apart, the tree "
                "has learnt noise: prune it, or try Compact.",
            ),
        ),
        (
            translate("Guide", "Changing the tree"),
            translate(
                "Guide",
                "Right-click a node to split it on another feature, prune it or grow it further. "
                "Undo takes any of these back, and also a Build that replaced them.",
            ),
        ),
        (
            translate("Guide", "Predicting"),
            translate(
                "Guide",
                "Predict shows the class and the path as you answer the marked question. If you do "
                "not know a value, mark it as unknown. The Tree menu also predicts every row of a "
                "file.",
            ),
        ),
        (
            translate("Guide", "Saving and exporting"),
            translate(
                "Guide",
                "Save keeps the table, your choices and the tree in one .dtree project. Export "
                "Model writes the tree without any rows, to hand on. Export also writes pictures, "
                "Word documents, slides, rules and code.",
            ),
        ),
    ]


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
