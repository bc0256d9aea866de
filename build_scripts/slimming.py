"""Makes the Linux build's files smaller, once PyInstaller has collected them."""

import subprocess
import tempfile
from pathlib import Path

# Qt sorts and decodes text with ICU, but has its own rules for line breaks and formatting.
_UNUSED_ICU_DATA = ["brkitr", "curr", "lang", "rbnf", "region", "translit", "unit", "zone"]
# Qt's libraries stay as their makers built them, and strip breaks those that a wheel renamed.
_NOT_STRIPPED = {"PySide6", "shiboken6", "numpy.libs", "pillow.libs"}


def slim(folder: Path) -> None:
    """Shrink the build in `folder`."""
    libraries = folder / "_internal"
    _share_modules(folder)
    _strip_symbols(libraries)
    for data in libraries.glob("PySide6/Qt/lib/libicudata.so.*"):
        _drop_unused_icu_data(data)


def _share_modules(folder: Path) -> None:
    """Each executable reads its Python modules from NAME.pkg, and the two are alike."""
    (folder / "dtree.pkg").unlink()
    (folder / "dtree.pkg").symlink_to("dtree-gui.pkg")


def _strip_symbols(libraries: Path) -> None:
    files = [
        file
        for file in libraries.rglob("*.so*")
        if not file.is_symlink() and file.relative_to(libraries).parts[0] not in _NOT_STRIPPED
    ]
    subprocess.run(["strip", "--strip-unneeded", *files], check=True)


def _drop_unused_icu_data(library: Path) -> None:
    """The library is one exported array, an ICU data package: unwrap, filter and wrap it again."""
    major = library.suffix.lstrip(".")
    package, symbol = f"icudt{major}l.dat", f"icudt{major}_dat"
    with tempfile.TemporaryDirectory() as work:
        Path(work, "unused.txt").write_text("".join(f"{part}/*\n" for part in _UNUSED_ICU_DATA))
        Path(work, "data.s").write_text(
            f".section .rodata\n.balign 16\n.globl {symbol}\n.type {symbol}, %object\n"
            f'{symbol}: .incbin "{package}"\n.size {symbol}, . - {symbol}\n'
        )
        for command in (
            ["objcopy", "--output-target=binary", "--only-section=.rodata", str(library), package],
            ["icupkg", "--remove", "unused.txt", package],
            ["as", "--noexecstack", "-o", "data.o", "data.s"],
            ["ld", "-shared", "-soname", library.name, "-o", str(library), "data.o"],
        ):
            subprocess.run(command, cwd=work, check=True)
