"""Runs first in both executables: keeps matplotlib's list of fonts from one start to the next."""

import os
import sys
from pathlib import Path

if sys.platform == "win32":
    caches = Path(os.environ.get("LOCALAPPDATA") or Path.home())
elif sys.platform == "darwin":
    caches = Path.home() / "Library" / "Caches"
else:
    caches = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")

os.environ["MPLCONFIGDIR"] = str(caches / "dtree-gui" / "matplotlib")
