"""Decision trees that a person can read, check by hand and use."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from dtree_gui.api import DecisionTree, build_tree, load_tree
    from dtree_gui.core.base.errors import DTreeError

__all__ = ["DTreeError", "DecisionTree", "build_tree", "load_tree"]


def __getattr__(name: str) -> object:
    """Import the API at its first use, so that the window need not wait for pandas."""
    if name not in __all__:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    from dtree_gui import api

    return getattr(api, name)
