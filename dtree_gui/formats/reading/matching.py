"""Matching the columns of a file to predict on with the tree's own."""

from collections import Counter
from collections.abc import Callable, Sequence

from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.words import translate
from dtree_gui.core.table.cells import folded, typed_number, value_key
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.table.names import MADE_UP_NAME, in_english, made_up_name, spelt_like
from dtree_gui.core.table.times import is_time
from dtree_gui.core.tree.schema import Schema

# The first cells of each column of a file.
Samples = Sequence[Sequence[str]]

_MAX_EXTRA_COLUMNS = 2


def name_key(name: str) -> str:
    """A column name in a normal form, under which spellings of one name are equal."""
    return " ".join(folded(in_english(name)).casefold().replace("_", " ").split())


def schema_odds(row: Sequence[str], schema: Schema) -> float:
    """Evidence that a row is a header: above 0 for the tree's names, below 0 for its values."""
    cells = set(map(name_key, row))
    names = cells.intersection(name_key(feature.name) for feature in schema.columns)
    values = cells.intersection(
        name_key(value) for feature in schema.columns for value in feature.values[:100]
    )
    features = {name_key(feature.name) for feature in schema.features}
    if len(names) == len(schema.features) + 1 or (features <= names and not names & values):
        return 3.0 * len(names)
    numbers = sum(typed_number(cell) is not None for cell in cells - names - values)
    return 3.0 * (len(names) - len(values - names) - numbers) - 2.0 * len(names & values)


def with_tree_spellings(names: Sequence[str], schema: Schema) -> list[str]:
    """The names, spelt as the tree spells them if they differ only in form, or are descriptions."""
    absent = [feature.name for feature in schema.columns if feature.name not in names]
    taken = {feature.name for feature in schema.columns}
    keys = [None if name in taken else name_key(name) for name in names]
    absent_keys = list(map(name_key, absent))
    spelling = {
        key: name
        for key, name in zip(absent_keys, absent, strict=True)
        if keys.count(key) == absent_keys.count(key) == 1
    }
    described = [(name_key(f.codebook.description), f.name) for f in schema.columns]
    counts = Counter(key for key, _ in described)
    by_description = {
        key: name
        for key, name in described
        if name in absent
        and name not in spelling.values()
        and key
        and keys.count(key) == counts[key] == 1
    }
    spelling = by_description | spelling
    return [spelling.get(key or "", name) for key, name in zip(keys, names, strict=True)]


def agreement(names: Sequence[str | None], samples: Samples, schema: Schema) -> float:
    """How many of the columns, so named, hold what the tree saw under those names."""
    features = {feature.name: feature for feature in schema.columns}
    pairs = zip(names, samples, strict=True)
    return sum(_fit(features[name], cells) for name, cells in pairs if name in features)


def names_by_place(samples: Samples, schema: Schema) -> list[str]:
    """The tree's names for a file without a header, if one arrangement fits best."""
    scored = sorted(
        (
            (agreement(names, samples, schema) + _respelt_label(names, samples, schema), names)
            for names in dict.fromkeys(_arrangements(len(samples), schema))
        ),
        key=lambda pair: -pair[0],
    )
    if scored:
        best, names = scored[0]
        places = _feature_places(names, schema)
        rivals = (score for score, other in scored if _feature_places(other, schema) != places)
        if best - next(rivals, 0) > 0.1 and 2 * best >= len(schema.features):
            return [name or "" for name in names]
    raise InputError(
        translate(
            "Reading",
            "The file has no header, and it is not clear which column is which of the tree's. "
            "Add a line with the columns' names.",
        )
    )


def _respelt_label(names: Sequence[str | None], samples: Samples, schema: Schema) -> float:
    """A bonus for a last column that could be the label with its classes spelt differently."""
    label = schema.label
    if names[-1] != label.name or not 1 < len(set(samples[-1])) <= len(label.values):
        return 0
    return max(0.05 - _fit(label, samples[-1]), 0)


def _feature_places(names: Sequence[str | None], schema: Schema) -> list[str | None]:
    features = {feature.name for feature in schema.features}
    return [name if name in features else None for name in names]


def _arrangements(width: int, schema: Schema) -> list[tuple[str | None, ...]]:
    """The ways in which the tree's columns could lie in a file that has no header."""
    numbered = [MADE_UP_NAME.fullmatch(feature.name) for feature in schema.columns]
    found: list[tuple[str | None, ...]] = []
    if all(numbered):
        needed = {feature.name for feature in schema.features}
        own = spelt_like(map(made_up_name, range(width + 1)), (f.name for f in schema.columns))
        without_label = [name for name in own if name != schema.label.name][:width]
        found += [tuple(names) for names in (own[:width], without_label) if needed <= set(names)]
        if found and schema.label.name in found[0] and width > len(needed) + 1:
            return found
    names = [feature.name for feature in schema.features]
    spare = width - len(names)
    for before in range(spare + 1 if spare <= _MAX_EXTRA_COLUMNS else 0):
        arrangement: list[str | None] = [*[None] * before, *names, *[None] * (spare - before)]
        found.append(tuple(arrangement))
        for place in (place for place, name in enumerate(arrangement) if name is None):
            found.append((*arrangement[:place], schema.label.name, *arrangement[place + 1 :]))
    return found


def _fit(feature: Feature, cells: Sequence[str]) -> float:
    """How well cells suit a feature, from 1 if the tree saw such cells to -1 if it saw none."""
    present = [cell for cell in cells if cell not in feature.rules.missing_marks]
    # A model without rows keeps no values for the features that it never tests.
    if not present or not (feature.is_numeric or feature.values):
        return 0.5
    return sum(map(_cell_fit(feature), present)) / len(present)


def _cell_fit(feature: Feature) -> Callable[[str], float]:
    if feature.values:
        keys = {value_key(value, feature.rules) for value in feature.values}
        return lambda cell: 1.0 if value_key(cell, feature.rules) in keys else -1.0
    if feature.kind is Kind.DATE:
        return lambda cell: 1.0 if is_time(cell) else -1.0
    lowest, highest = feature.span or (0.0, 0.0)

    def fit(cell: str) -> float:
        number = typed_number(cell, feature.rules)
        return -1.0 if number is None else 1.0 if lowest <= number <= highest else 0.5

    return fit
