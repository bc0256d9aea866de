"""What must be asked to predict one row: the tested features, or the sources of derived ones."""

from dtree_gui.core.table.feature import Feature
from dtree_gui.core.table.times import Scale
from dtree_gui.core.tree.tree import Tree

_BY_DETAIL = {Scale.MOMENT: 1, Scale.LOCAL: 2}


class Questions:
    """A question is an index into `features`: the schema's, followed by the `sources`."""

    def __init__(self, tree: Tree) -> None:
        own = tree.schema.features
        tested = {at: own[at] for at in tree.nodes.feature[tree.splits].tolist()}
        readings = [each for feature in tested.values() for each in feature.inputs]
        keys = {_key(each) for f in tested.values() if f.formula for each in f.inputs}
        # A column that is read in several ways is asked for once, in the most detailed.
        readings.sort(key=lambda each: _BY_DETAIL.get(each.scale, 0))
        shared = {_key(each): each for each in readings if _key(each) in keys}
        places = {key: place for place, key in enumerate(shared, len(own))}
        self.sources = tuple(shared.values())
        self.features = (*own, *self.sources)
        # For each tested feature, as first asked: the question behind each of its inputs.
        self.behind = {
            at: {each.name: places.get(_key(each), at) for each in feature.inputs}
            for at, feature in tested.items()
        }


def _key(column: Feature) -> tuple[object, ...]:
    return column.name, column.kind, column.values, column.scale.is_calendar
