"""The public tables beside the checkout, read in place."""

from pathlib import Path

import pytest

DATA = Path(__file__).resolve().parents[2] / "shared" / "data"


def shared(relative):
    """The path of a shared file. Skips the test, or the module, where it is absent."""
    path = DATA / relative
    if not path.exists():
        pytest.skip(f"../shared/data/{relative} is absent", allow_module_level=True)
    return path
