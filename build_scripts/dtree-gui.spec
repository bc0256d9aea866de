"""PyInstaller's recipe for dist/dtree-gui/: two executables over one set of libraries."""

import sys
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.datastruct import Tree
from PyInstaller.building.osx import BUNDLE
from PyInstaller.config import CONF
from PyInstaller.utils.hooks import collect_data_files, collect_submodules, copy_metadata

HERE = Path(CONF["specpath"])
WORK = Path(CONF["workpath"])
sys.path.insert(0, str(HERE))

import branding
import licences
import system_packages
import trimming

OPTIMIZE = 2  # leaves out docstrings, which would be unpacked at every start

fonts = [system_packages.CJK_FONT_FILE] if sys.platform == "linux" else []

analysis = Analysis(
    [str(HERE / "launcher.py")],
    pathex=[str(HERE.parent)],
    datas=[
        (str(HERE.parent / "resources"), "resources"),
        (str(HERE.parent / "docs"), "docs"),
        *[(str(font), "resources/fonts") for font in fonts],
        *copy_metadata("python-calamine"),  # its version, for the About box
        *copy_metadata("rustpy-xlsxwriter"),  # which it reads as it is imported
        *collect_data_files("docx"),
        *collect_data_files("pptx"),
        # python-docx finds its templates by way of this folder, so it must exist.
        *collect_data_files("docx.parts", include_py_files=True, includes=["__init__.py"]),
    ],
    # fontTools loads a module by name for each table of a font, and sqlglot for each dialect.
    # pyreadstat's compiled modules import the rest of it, and SciPy's array layer its own parts.
    hiddenimports=[
        module
        for package in (
            *("dtree_gui", "fontTools.ttLib.tables", "sqlglot"),
            *("pyreadstat", "scipy._lib.array_api_compat.numpy"),
        )
        for module in collect_submodules(package)
    ],
    hooksconfig={"matplotlib": {"backends": ["agg", "pdf", "svg"]}},
    excludes=trimming.EXCLUDED_MODULES,
    optimize=OPTIMIZE,
)
files = trimming.trimmed([*analysis.binaries, *analysis.datas])

system_files = [
    Path(entry[1])
    for entry in files
    if sys.platform == "linux" and trimming.is_system_library(entry) and "libpython" not in entry[0]
]
sources = [Path(source) for _, source, _ in [*files, *analysis.pure] if source]
licences.write(licences.components(sources, [*system_files, *fonts]), WORK / "licences")

# This hook would make a temporary font cache at every start; the launcher keeps a lasting one.
scripts = [script for script in analysis.scripts if script[0] != "pyi_rth_mplconfig"]
modules = PYZ(analysis.pure)
icon = branding.icon_file(WORK)


def executable(name):
    return EXE(
        modules,
        scripts,
        [("O", None, "OPTION")] * OPTIMIZE,
        name=name,
        exclude_binaries=True,
        console=name == "dtree",
        icon=icon,
        version=branding.version_file(name, WORK) if sys.platform == "win32" else None,
    )


# The window comes last: a macOS bundle takes its console setting from the last executable.
window = executable("dtree-gui")
folder = COLLECT(
    executable("dtree"),
    window,
    files,
    Tree(str(WORK / "licences"), prefix="resources/licences"),
    name="dtree-gui",
)
if sys.platform == "darwin":
    BUNDLE(folder, name="dtree-gui.app", icon=icon, info_plist=branding.bundle_information())
