"""What the executable leaves out of all that PyInstaller finds."""

import sys
from collections.abc import Iterable
from fnmatch import fnmatchcase
from pathlib import Path, PurePath

from PyInstaller.depend.bindepend import get_imports

# PyInstaller's record of a file: where it goes in the build, where it comes from, and its kind.
Entry = tuple[str, str, str]

# Only scipy.special is used. It imports all of NumPy, even numpy.f2py and numpy.testing.
_REST_OF_SCIPY = [
    *["cluster", "constants", "datasets", "differentiate", "fft", "fftpack", "integrate"],
    *["interpolate", "io", "linalg", "misc", "ndimage", "odr", "optimize", "signal", "sparse"],
    *["spatial", "stats"],
]
EXCLUDED_MODULES = [
    *[f"scipy.{name}" for name in _REST_OF_SCIPY],
    # Optional companions of pandas and matplotlib, which a developer's environment may hold.
    *["duckdb", "google", "hypothesis", "IPython", "jinja2", "odf", "openpyxl", "pyarrow"],
    *["pygments", "pytest", "_pytest", "rich", "setuptools", "sklearn", "mypy", "polars"],
    *["matplotlib.pyplot", "matplotlib.testing"],
    "pandas.plotting._matplotlib",
    *["lxml.builder", "lxml.html", "lxml.isoschematron", "lxml.objectify", "lxml.sax"],
    # The program has no network, database or terminal interface. hashlib works without OpenSSL.
    *["_hashlib", "_ssl", "ssl", "sqlite3", "curses", "readline", "tkinter", "pydoc_data"],
    *["PIL._avif", "PIL._imagingcms", "PIL._imagingft", "PIL._imagingtk", "PIL._webp"],
    *["PySide6.QtDBus", "PySide6.QtNetwork", "PySide6.QtOpenGL", "PySide6.QtTest"],
]

_QT_PLUGINS = [
    "iconengines/*",
    "imageformats/*qsvg.*",
    "platforminputcontexts/*compose*",
    "platforminputcontexts/*ibus*",  # typing Chinese on Linux
    *[f"platforms/*q{name}.*" for name in ("cocoa", "offscreen", "wayland", "windows", "xcb")],
    "platformthemes/*",
    "styles/*",
    "wayland-decoration-client/*",
    "wayland-shell-integration/*xdg-shell*",
]
_QT_TRANSLATIONS = ["qtbase_zh_CN.qm"]
_UNUSED_FILES = [
    "matplotlib/mpl-data/sample_data/*",
    "matplotlib/mpl-data/fonts/afm/*",
    "matplotlib/mpl-data/fonts/ttf/DejaVuSerif*",
    "lxml/isoschematron/*",
    "PySide6/opengl32sw.dll",
]
# Libraries of the build machine that not every Linux desktop has, or has under the same name.
_CARRIED_LIBRARIES = [
    *["libbz2.*", "libffi.*", "libpython3*", "libxkbcommon*"],
    *[f"libxcb-{name}.*" for name in ("cursor", "icccm", "image", "keysyms", "util", "xkb")],
    "libxcb-render-util.*",
]


def trimmed(entries: Iterable[Entry]) -> list[Entry]:
    """The files that the program uses."""
    kept = [entry for entry in entries if is_wanted(entry)]
    if sys.platform == "linux":
        kept = [entry for entry in kept if not _is_left_to_the_desktop(entry)]
    return _without_unlinked_libraries(kept)


def is_wanted(entry: Entry) -> bool:
    """False for the Qt plugins, translations and data that nothing loads."""
    place = PurePath(entry[0]).as_posix()
    if place.startswith("PySide6/"):
        for folder, wanted in (("/plugins/", _QT_PLUGINS), ("/translations/", _QT_TRANSLATIONS)):
            if folder in place:
                return _matches(place.partition(folder)[2], wanted)
    return not _matches(place, _UNUSED_FILES)


def is_system_library(entry: Entry) -> bool:
    """Whether it is a library from outside the Python environment."""
    _, source, kind = entry
    return kind == "BINARY" and not Path(source).is_relative_to(sys.prefix)


def _is_left_to_the_desktop(entry: Entry) -> bool:
    return is_system_library(entry) and not _matches(entry[0], _CARRIED_LIBRARIES)


def _without_unlinked_libraries(entries: list[Entry]) -> list[Entry]:
    """Drop the Qt libraries that only dropped plugins used, and the links to them."""
    unlinked = {entry for entry in entries if entry[2] == "BINARY" and _qt_library(entry[0])}
    waiting = [e for e in entries if e[2] in ("BINARY", "EXTENSION") and e not in unlinked]
    while waiting:
        place, source, _ = waiting.pop()
        if place.startswith("PySide6"):
            linked = {PurePath(name).name.lower() for name, _ in get_imports(source)}
            found = {entry for entry in unlinked if PurePath(entry[0]).name.lower() in linked}
            unlinked -= found
            waiting += found
    dropped = {_qt_library(entry[0]) for entry in unlinked}
    return [entry for entry in entries if _qt_library(entry[0]) not in dropped]


def _qt_library(place: str) -> str | None:
    """The Qt library that a file is or belongs to: a macOS framework is a folder of files."""
    path = PurePath(place)
    for part in path.parts:
        if _matches(part, ["libQt6*", "Qt6*.dll", "Qt*.framework"]):
            return part.removesuffix(".framework")
    # PyInstaller links to each framework's library from the top folder, by its bare name.
    return place if place.startswith("Qt") and place.isalnum() else None


def _matches(name: str, patterns: Iterable[str]) -> bool:
    return any(fnmatchcase(name, pattern) for pattern in patterns)
