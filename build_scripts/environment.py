"""The checkout's virtual environment: made on first use, and updated when its recipe changes."""

import hashlib
import subprocess
import sys
import venv
from collections.abc import Iterable
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_FOLDER = ROOT / ".venv"
_STAMP = _FOLDER / "installed-extras.txt"
PROGRAMS = _FOLDER / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")


def prepare(extras: Iterable[str]) -> None:
    """Install the project, editable, with these extras at the versions in constraints.txt."""
    recipe, *installed = _STAMP.read_text().split() if _STAMP.is_file() else [""]
    current = _recipe()
    if PYTHON.exists() and recipe == current and set(extras) <= set(installed):
        return
    if not PYTHON.exists():
        print(f"Making {_FOLDER}", flush=True)
        venv.create(_FOLDER, clear=True, symlinks=sys.platform != "win32")
    if not any(PROGRAMS.glob("pip*")):
        subprocess.run([str(PYTHON), "-m", "ensurepip", "--default-pip"], check=True)
    wanted = sorted({*extras, *installed})
    project = f".[{','.join(wanted)}]" if wanted else "."
    pip = [str(PYTHON), "-m", "pip", "--disable-pip-version-check"]
    subprocess.run([*pip, "install", "-c", "constraints.txt", "-e", project], cwd=ROOT, check=True)
    _STAMP.write_text("\n".join([current, *wanted]))


def _recipe() -> str:
    """A digest of all that decides what is installed; an editable install records its folder."""
    files = [(ROOT / name).read_bytes() for name in ("pyproject.toml", "constraints.txt")]
    return hashlib.sha256(b"".join([bytes(ROOT), *files])).hexdigest()
