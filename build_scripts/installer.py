"""Builds the Windows installer with NSIS, on any system, from the folder that PyInstaller made."""

import argparse
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import branding
from dtree_gui.bundled import VERSION
from dtree_gui.formats.reading import FILE_SUFFIXES

_SCRIPT = Path(__file__).resolve().parent / "windows" / "installer.nsi"


def makensis() -> str | None:
    """NSIS's compiler. Its own installer does not put it on the path."""
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS")
    return shutil.which("makensis") or shutil.which("makensis", path=usual)


def build(folder: Path, output: Path) -> Path:
    """Write an installer of `folder` to `output`."""
    if (compiler := makensis()) is None:
        sys.exit("The installer needs NSIS: `winget install NSIS.NSIS` or `apt-get install nsis`.")
    with tempfile.TemporaryDirectory() as work:
        icon = branding.icon_file(Path(work), "win32")
        values = {"VERSION": VERSION, "SOURCE": folder, "ICON": icon, "OUTPUT": output}
        lines = [f'!define {name} "{value}"' for name, value in values.items()]
        each = [f"!insertmacro ${{ACTION}} {suffix}" for suffix in FILE_SUFFIXES]
        lines += ["!macro EACH_TABLE_TYPE ACTION", *each, "!macroend"]
        definitions = Path(work, "definitions.nsi")
        definitions.write_text("\n".join(lines), encoding="utf-8")
        options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8"]
        subprocess.run([compiler, *options, definitions, _SCRIPT], check=True)
    return output


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="holds dtree-gui.exe")
    parser.add_argument("output", type=Path, help="the installer to write")
    arguments = parser.parse_args()
    build(arguments.folder.resolve(), arguments.output.resolve())
