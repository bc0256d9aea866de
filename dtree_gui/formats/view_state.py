"""How a tree is shown."""

from dataclasses import dataclass

from dtree_gui.core.tree import ROOT


@dataclass(frozen=True)
class ViewState:
    """The part of the tree on show, and its direction."""

    folded: frozenset[int] = frozenset()
    top: int = ROOT
    left_to_right: bool = False
