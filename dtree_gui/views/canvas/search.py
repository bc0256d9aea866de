"""The search field's results, and the place reached among them."""

import numpy as np
from PySide6.QtCore import QObject, Signal

from dtree_gui.core.base.arrays import Bools, Ints
from dtree_gui.core.base.words import translate
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.finding import search
from dtree_gui.drawing.view import node_mask
from dtree_gui.views.canvas.toolbar import SearchField


class TreeSearch(QObject):
    """Searches as the user types."""

    changed = Signal()
    reached = Signal(int)

    def __init__(self, field: SearchField) -> None:
        super().__init__(field)
        self.found: Bools | None = None  # over all node ids
        self._field = field
        self._tree: Tree | None = None
        self._results: Ints = np.arange(0)
        self._place: int | None = None
        field.textChanged.connect(self._typed)
        field.stepped.connect(self._step)

    @property
    def summary(self) -> str:
        if self.found is None:
            return ""
        count = len(self._results)
        if self._place is None:
            return translate("TreeSearch", "{count:,} found").format(count=count)
        words = translate("TreeSearch", "{place:,} of {count:,}")
        return words.format(place=self._place + 1, count=count)

    def look_in(self, tree: Tree | None) -> None:
        """Search this tree for what is typed, without a signal."""
        query = self._field.text().strip()
        self._tree, self._place = tree, None
        self._results = search(tree, query) if tree else np.arange(0)
        self.found = node_mask(tree, self._results.tolist()) if tree and query else None

    def _typed(self) -> None:
        self.look_in(self._tree)
        self.changed.emit()

    def _step(self, step: int) -> None:
        if len(self._results):
            place = min(step, 0) if self._place is None else self._place + step
            self._place = place % len(self._results)
            self.changed.emit()
            self.reached.emit(int(self._results[self._place]))
