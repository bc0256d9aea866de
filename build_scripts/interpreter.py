"""Finding a Python for which every pinned library has a wheel, so that pip needs no compiler."""

import shutil
import subprocess
import sys
import sysconfig
from collections.abc import Iterator

VERSIONS = ("3.14", "3.13", "3.12", "3.11")
_PLATFORMS_WITHOUT_WHEELS = ("win-arm64", "win32")
_DESCRIBE = "import sysconfig as s; print(s.get_python_version(), s.get_platform())"

REFUSAL = (
    f"dtree-gui needs 64-bit Python {VERSIONS[-1]} to {VERSIONS[0]}, and none was found. "
    "Install one from python.org, beside the one you have, and run this again. "
    "On Windows for ARM, take the x64 installer."
)


def fits(version: str, platform: str) -> bool:
    """Whether the libraries have wheels for a Python, as sysconfig describes it."""
    return version in VERSIONS and platform not in _PLATFORMS_WITHOUT_WHEELS


def this_one_fits() -> bool:
    return fits(sysconfig.get_python_version(), sysconfig.get_platform())


def another() -> list[str]:
    """The command of the newest installed Python that fits; empty if there is none."""
    for command in _candidates():
        asked = subprocess.run([*command, "-c", _DESCRIBE], capture_output=True, text=True)
        version, _, platform = asked.stdout.strip().partition(" ")
        if fits(version, platform):
            return command
    return []


def _candidates() -> Iterator[list[str]]:
    for version in VERSIONS:
        if sys.platform == "win32" and shutil.which("py"):
            yield ["py", f"-V:{version}"]
        if program := shutil.which(f"python{version}"):
            yield [program]
