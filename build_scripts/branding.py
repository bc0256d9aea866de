"""The icon and version information, in the forms that Windows and macOS want."""

import sys
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from dtree_gui.bundled import VERSION, resource_path
from dtree_gui.formats.reading import FILE_SUFFIXES

_ICON_SIDE = 1024
_ICON_SUFFIXES = {"win32": ".ico", "darwin": ".icns"}


def icon_file(folder: Path, platform: str = sys.platform) -> str | None:
    """Write the icon for an executable of `platform`; a Linux executable has none."""
    if platform not in _ICON_SUFFIXES:
        return None
    image = QImage(_ICON_SIDE, _ICON_SIDE, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        QSvgRenderer(str(resource_path("icons", "app.svg"))).render(painter)
    file = folder / f"dtree-gui{_ICON_SUFFIXES[platform]}"
    Image.frombytes("RGBA", (_ICON_SIDE, _ICON_SIDE), bytes(image.constBits())).save(file)
    return str(file)


def version_file(program: str, folder: Path) -> str:
    """Write what Windows shows under an executable's Properties, in PyInstaller's notation."""
    numbers = (*map(int, VERSION.split(".")[:3]), 0)
    fields = {
        "FileDescription": program,
        "FileVersion": VERSION,
        "InternalName": program,
        "OriginalFilename": f"{program}.exe",
        "ProductName": "dtree-gui",
        "ProductVersion": VERSION,
    }
    strings = ", ".join(f"StringStruct{field!r}" for field in fields.items())
    file = folder / f"{program}-version.txt"
    # 0409 and 04B0 stand for US English and Unicode.
    file.write_text(
        f"VSVersionInfo(ffi=FixedFileInfo(filevers={numbers}, prodvers={numbers}), kids=["
        f"StringFileInfo([StringTable('040904B0', [{strings}])]), "
        "VarFileInfo([VarStruct('Translation', [0x0409, 0x04B0])])])",
        encoding="utf-8",
    )
    return str(file)


def bundle_information() -> dict[str, object]:
    """The entries of the macOS bundle's Info.plist."""
    return {
        "CFBundleExecutable": "dtree-gui",
        "CFBundleLocalizations": ["en", "zh-Hans"],
        "CFBundleShortVersionString": VERSION,
        "CFBundleVersion": VERSION,
        "LSBackgroundOnly": False,
        "LSMinimumSystemVersion": "14.0",  # as PySide6 needs
        "NSHighResolutionCapable": True,
        "CFBundleDocumentTypes": [
            {
                "CFBundleTypeName": "dtree-gui project",
                "CFBundleTypeExtensions": ["dtree"],
                "CFBundleTypeRole": "Editor",
                "LSHandlerRank": "Owner",
            },
            {
                "CFBundleTypeName": "Table",
                "CFBundleTypeExtensions": [suffix[1:] for suffix in FILE_SUFFIXES],
                "CFBundleTypeRole": "Viewer",
                "LSHandlerRank": "Alternate",  # under Open With, and never the default
            },
        ],
    }
