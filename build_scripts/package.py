"""Builds the wheel, the executable and this system's archive into dist/."""

import argparse
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path

import installer
from dtree_gui.bundled import VERSION
from environment import ROOT

HERE = Path(__file__).resolve().parent
DIST = ROOT / "dist"
FOLDER = DIST / "dtree-gui"
# Qt's libraries stay as their makers built them, and strip breaks those that a wheel renamed.
_NOT_STRIPPED = {"PySide6", "shiboken6", "numpy.libs", "pillow.libs", "scipy.libs"}


def _run(*command: str | Path) -> None:
    subprocess.run(command, cwd=ROOT, check=True)


def _archive_name(system: str) -> str:
    return f"dtree-gui-{VERSION}-{system}-{platform.machine().lower()}"


def _without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def _strip_symbols(libraries: Path) -> None:
    files = [
        file
        for file in libraries.rglob("*.so*")
        if not file.is_symlink() and file.relative_to(libraries).parts[0] not in _NOT_STRIPPED
    ]
    _run("strip", "--strip-unneeded", *files)


def linux_archive() -> Path:
    """A .tar.gz of the folder, with a desktop entry and the script that installs it."""
    _strip_symbols(FOLDER / "_internal")
    for name in ("dtree-gui.desktop", "add-to-menu.sh"):
        shutil.copy(HERE / "linux" / name, FOLDER)
    archive = DIST / f"{_archive_name('linux')}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(FOLDER, FOLDER.name, filter=_without_owner)
    return archive


def windows_archive() -> Path:
    """A .zip of the folder, with an installer beside it."""
    installer.build(FOLDER, DIST / f"{_archive_name('windows')}-setup.exe")
    return Path(shutil.make_archive(str(DIST / _archive_name("windows")), "zip", DIST, FOLDER.name))


def macos_archive() -> Path:
    """A disk image of the .app, beside a link to Applications to drag it onto."""
    volume = ROOT / "build" / "volume"
    shutil.rmtree(volume, ignore_errors=True)
    _run("ditto", DIST / "dtree-gui.app", volume / "dtree-gui.app")
    (volume / "Applications").symlink_to("/Applications")
    image = DIST / f"{_archive_name('macos')}.dmg"
    _run(
        "hdiutil", "create", "-volname", "dtree-gui", "-srcfolder", volume, "-format", "UDZO", image
    )
    return image


def main() -> None:
    """Build afresh, so that dist/ holds nothing from an earlier version."""
    argparse.ArgumentParser(prog="dev.py package", description=__doc__).parse_args()
    if sys.platform == "linux" and not shutil.which("dpkg-query"):
        sys.exit("Build the Linux package on Debian or Ubuntu: its font comes from their packages.")
    shutil.rmtree(DIST, ignore_errors=True)
    _run(sys.executable, "-m", "build", "--wheel")
    _run(sys.executable, "-m", "PyInstaller", "--clean", "--noconfirm", HERE / "dtree-gui.spec")
    archive = {"win32": windows_archive, "darwin": macos_archive}.get(sys.platform, linux_archive)()
    size = sum(file.lstat().st_size for file in FOLDER.rglob("*"))
    print(f"{FOLDER}: {size / 1e6:.0f} MB\n{archive}: {archive.stat().st_size / 1e6:.0f} MB")


if __name__ == "__main__":
    main()
