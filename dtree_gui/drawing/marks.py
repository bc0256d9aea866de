"""What the screen points out on a tree. Exports have none of it."""

from dataclasses import dataclass

from dtree_gui.core.base.arrays import Bools


@dataclass(frozen=True, eq=False)
class Marks:
    """Node ids, and masks over all ids."""

    selected: int | None = None
    hovered: int | None = None
    lit: Bools | None = None  # the path of a prediction
    found: Bools | None = None  # by a search


NO_MARKS = Marks()
