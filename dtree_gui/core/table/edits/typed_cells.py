"""The cells typed into one column, stored so that each edit shares the earlier ones."""

from dataclasses import dataclass


@dataclass(frozen=True, eq=False)
class TypedCells:
    """An immutable map from row id to text, as layers of dicts of which the last wins.

    A layer is merged only into one of about its own size, so there are O(log n) of them,
    and a small edit never copies a large paste.
    """

    layers: tuple[dict[int, str], ...] = ()

    def __bool__(self) -> bool:
        return bool(self.layers)

    def get(self, row_id: int) -> str | None:
        for layer in reversed(self.layers):
            if row_id in layer:
                return layer[row_id]
        return None

    def updated(self, cells: dict[int, str]) -> "TypedCells":
        layers = list(self.layers)
        while layers and len(layers[-1]) <= 2 * len(cells):
            cells = layers.pop() | cells
        return TypedCells((*layers, cells)) if cells else self

    def as_dict(self) -> dict[int, str]:
        merged: dict[int, str] = {}
        for layer in self.layers:
            merged |= layer
        return merged
