"""The About box: versions, licences and credits."""

import importlib
import platform
from importlib import metadata

from PySide6.QtCore import qVersion

from dtree_gui.bundled import VERSION, resource_path, samples
from dtree_gui.core.base.words import translate
from dtree_gui.views.widgets.page_dialog import paragraph, section, table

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
    ("fontTools", "fontTools", "MIT"),
    ("Pillow", "PIL", "MIT-CMU"),
)


def about_html() -> str:
    libraries = [
        ("Python", platform.python_version(), "PSF-2.0"),
        ("Qt", qVersion(), "LGPL-3.0"),
        *((name, _version(module), licence) for name, module, licence in _LIBRARIES),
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


def _version(module: str) -> str:
    if version := getattr(importlib.import_module(module), "__version__", None):
        return str(version)
    return next((found.version for found in metadata.distributions(name=module)), "")


def _licence_texts() -> str:
    folder = resource_path("licences")
    if not folder.is_dir():
        return ""
    where = translate("About", "The licence texts of everything bundled are in {folder}")
    return paragraph(where.format(folder=folder))
