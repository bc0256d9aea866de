"""The public tables: the textbook ones in `tests/data`, and larger ones beside the checkout."""

from pathlib import Path

import pytest

BUNDLED = Path(__file__).resolve().parent / "data"
DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared(relative):
    """The path of a public table. Skips the test, or the module, for an absent larger one."""
    if (BUNDLED / Path(relative).parts[0]).is_dir():
        return BUNDLED / relative
    path = DATA / relative
    if not path.exists():
        pytest.skip(f"../shared/data/{relative} is absent", allow_module_level=True)
    return path
