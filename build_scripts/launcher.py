"""What both executables run: the window or the command line, by the executable's name."""

import os
import sys
from pathlib import Path


def cache_folder() -> Path:
    """Where this system keeps a user's caches."""
    if sys.platform == "win32":
        return Path(os.environ.get("LOCALAPPDATA") or Path.home())
    if sys.platform == "darwin":
        return Path.home() / "Library" / "Caches"
    return Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")


if __name__ == "__main__":
    # Keeps matplotlib's list of fonts from one start to the next.
    os.environ["MPLCONFIGDIR"] = str(cache_folder() / "dtree-gui" / "matplotlib")
    if sys.argv[-2:-1] == ["--readstat"]:  # the program has started itself, in place of Python
        from dtree_gui.formats.reading import readstat_process

        sys.exit(readstat_process.main())
    if Path(sys.executable).stem.lower() == "dtree":
        from dtree_gui import cli

        sys.exit(cli.main())
    from dtree_gui import app

    sys.exit(app.main())
