"""What Debian and Ubuntu must have installed. Run as root, this script installs all of it."""

import os
import re
import shutil
import subprocess
import sys
from collections.abc import Iterable
from pathlib import Path

CJK_FONT = "fonts-wqy-microhei"
CJK_FONT_FILE = Path("/usr/share/fonts/truetype/wqy/wqy-microhei.ttc")

# Any desktop has these, so the executable leaves them out. They must match its graphics drivers.
DESKTOP_LIBRARIES = [
    "libdbus-1-3",
    "libegl1",
    "libfontconfig1",
    "libgl1",
    "libglib2.0-0",
    "libx11-xcb1",
    "libxcb-randr0",
    "libxcb-render0",
    "libxcb-shape0",
    "libxcb-shm0",
    "libxcb-sync1",
    "libxcb-xfixes0",
    "xkb-data",
]
_QT_LIBRARIES = [
    *DESKTOP_LIBRARIES,
    "libxcb-cursor0",
    "libxcb-icccm4",
    "libxcb-image0",
    "libxcb-keysyms1",
    "libxcb-render-util0",
    "libxcb-util1",
    "libxcb-xkb1",
    "libxkbcommon-x11-0",
]
_FOR_EXTRA = {
    "test": [
        "default-jre-headless",  # pypmml's scoring engine
        "desktop-file-utils",
        "git",
        "mmdebstrap",
        "graphviz",
        "mariadb-server",
        "nsis",
        "openbox",
        "pandoc",
        "postgresql",
        "poppler-utils",
        "xauth",
        "xclip",
        "xdotool",
        "xvfb",
    ],
    "package": ["binutils"],
}


def needed(extras: Iterable[str]) -> list[str]:
    """The packages that the window and the given extras of pyproject.toml need."""
    packages = [*_QT_LIBRARIES, CJK_FONT, "fonts-dejavu-core"]
    for extra in extras:
        packages += _FOR_EXTRA.get(extra, [])
    if sys.base_prefix == "/usr":
        # The system's own Python comes without its venv module and shared library.
        python = f"python3.{sys.version_info.minor}"
        packages += [f"{python}-venv", f"lib{python}"]
    return packages


def missing(packages: Iterable[str]) -> list[str]:
    """Those not installed; none on a system without apt."""
    if not (shutil.which("apt-get") and shutil.which("dpkg-query")):
        return []
    listing = subprocess.check_output(
        ["dpkg-query", "--show", "--showformat=${db:Status-Status} ${Package} ${Provides}\n"],
        text=True,
    )
    # A renamed package, such as libglib2.0-0t64, provides its former name.
    present = {
        name
        for line in listing.splitlines()
        if line.startswith("installed ")
        for name in re.split(r"[ ,]+", line)
    }
    return [package for package in packages if package not in present]


def install(packages: list[str]) -> None:
    """Install them as root; for anyone else, print the command that does."""
    if sys.platform == "win32" or not packages:
        return
    update = ["apt-get", "update"]
    add = ["apt-get", "install", "-y", "--no-install-recommends", *packages]
    if os.geteuid() != 0:
        command = f"sudo {' '.join(update)} && sudo {' '.join(add)}"
        print(f"Some system packages are missing. Install them with:\n  {command}", file=sys.stderr)
        return
    # One unreachable source fails the update, although the others may hold all that is needed.
    subprocess.run(update, check=False)
    subprocess.run(add, check=True, env={**os.environ, "DEBIAN_FRONTEND": "noninteractive"})


if __name__ == "__main__":
    install(missing(needed(_FOR_EXTRA)))
