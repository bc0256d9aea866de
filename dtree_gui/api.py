"""Building, loading and using a tree from Python."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from pathlib import Path

import numpy as np
import pandas as pd

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import DTreeError, InputError
from dtree_gui.core.base.words import leaves_text, rows_text, translate
from dtree_gui.core.learning.encoding import Choices
from dtree_gui.core.learning.fit import Fit, Recipe, fit
from dtree_gui.core.table.cells import composed, trimmed
from dtree_gui.core.table.column_facts import not_numbers_note
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import PRESETS, Method, Settings, default_method, method_name
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.code.nested import Nested, nested_dict
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.export import export
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.project import load_project
from dtree_gui.formats.project.plain_data import Damaged, from_plain
from dtree_gui.formats.reading import read_table, table_from_frame
from dtree_gui.formats.reading.how_read import ignored_notes
from dtree_gui.formats.tables.predictions import route_table

__all__ = ["DTreeError", "DecisionTree", "build_tree", "load_tree"]

Source = str | os.PathLike[str] | pd.DataFrame

_MOST_NAMES_LISTED = 12


class DecisionTree:
    """A tree from `build_tree` or `load_tree`. Printing it gives indented text."""

    def __init__(
        self, fitted: Fit, title: str, inputs: Iterable[Path] = (), notes: Iterable[str] = ()
    ) -> None:
        self._fit, self._tree, self._title = fitted, fitted.tree, title
        self._inputs = tuple(path.absolute() for path in inputs)
        self.notes = tuple(notes)  # how its table was read, and what was left out

    @property
    def leaf_count(self) -> int:
        return self._tree.leaf_count

    @property
    def depth(self) -> int:
        return self._tree.depth

    @property
    def classes(self) -> tuple[str, ...]:
        return self._tree.schema.label.values

    def predict(self, source: Source) -> list[str | float]:
        """Each row's class, as text and in row order. Columns are matched by name."""
        found: list[str | float] = self._tree.values.outputs.take(self._leaves(source)).tolist()
        return found

    def probabilities(self, source: Source) -> pd.DataFrame:
        """A row for each row of the source, and a column for each class."""
        figures = self._tree.values.figures[self._leaves(source)]
        index = source.index if isinstance(source, pd.DataFrame) else None
        return pd.DataFrame(figures, index=index, columns=list(self.classes))

    def to_dict(self) -> Nested:
        """The nested dict that tutorials print. A one-leaf tree is its class."""
        return nested_dict(self._tree)

    def export(self, path: str | os.PathLike[str]) -> None:
        """Write the tree in the format that the extension names, as `dtree build --out` does."""
        export(Path(path), self._fit, ExportOptions(self._title), self._inputs)

    def __str__(self) -> str:
        return tree_text(self._tree).rstrip("\n")

    def __repr__(self) -> str:
        method = method_name(self._tree.settings.method)
        return f"<DecisionTree: {method}, {leaves_text(self.leaf_count)}>"

    def _leaves(self, source: Source) -> Ints:
        if isinstance(source, pd.DataFrame):
            if len(source) == 0:
                return np.empty(0, dtype=np.intp)
            source = _needed_columns(source, self._tree)
        return route_table(self._tree, _table(source, self._tree.schema)).leaf


def build_tree(
    source: Source,
    label: str | None = None,
    method: str | None = None,
    *,
    discrete: Iterable[str] = (),
    continuous: Iterable[str] = (),
    ignore: Iterable[str] = (),
    **settings: object,
) -> DecisionTree:
    """Build a tree from a file or a DataFrame. `settings` override the method's own."""
    table = _table(source)
    types = {
        ColumnType.DISCRETE: discrete,
        ColumnType.CONTINUOUS: continuous,
        ColumnType.IGNORED: ignore,
    }
    choices = choose_columns(table, label, types)
    fitted = fit(Recipe(table, choices, choose_settings(table, method, settings)))
    inputs = [] if isinstance(source, pd.DataFrame) else [Path(source)]
    return DecisionTree(fitted, inputs[0].name if inputs else "", inputs, notes_on(table, choices))


def load_tree(path: str | os.PathLike[str]) -> DecisionTree:
    """The tree of a .dtree model or project."""
    return DecisionTree(load_fit(Path(path)), Path(path).name, [Path(path)])


def load_fit(path: Path, *, with_rows: bool = False) -> Fit:
    """The tree of a .dtree file. With `with_rows`, also the rows that it was built from."""
    if fitted := load_project(path, tree_only=not with_rows).fit():
        return fitted
    message = translate("Api", "“{name}” holds no tree. Open it, build one and save it again.")
    raise InputError(message.format(name=path.name))


def choose_columns(
    table: Table, label: str | None, types: Mapping[ColumnType, Iterable[str]]
) -> Choices:
    """The inferred choices, changed as asked."""
    choices = Choices.inferred(table)
    if label is not None:
        choices = replace(choices, label=column_name(table, label), label_confirmed=True)
    asked: dict[str, ColumnType] = {}
    for column_type, names in types.items():
        for typed in [names] if isinstance(names, str) else names:
            name = column_name(table, typed)
            if asked.setdefault(name, column_type) is not column_type:
                message = translate("Api", "The column “{name}” was given two types.")
                raise InputError(message.format(name=name))
    if asked.get(choices.label, ColumnType.DISCRETE) is not ColumnType.DISCRETE:
        message = translate(
            "Api", "“{name}” is the label, so it is always discrete. Name another label."
        )
        raise InputError(message.format(name=choices.label))
    return replace(choices, types={**choices.types, **asked})


def choose_settings(table: Table, method: str | None, changes: Mapping[str, object]) -> Settings:
    """The method's preset with `changes`. Failing a method, the table's size picks one."""
    name = default_method(table.row_count) if method is None else method.lower().replace(".", "")
    if name not in list(Method):
        message = translate("Api", "There is no method “{name}”. The methods are {known}.")
        raise InputError(message.format(name=method, known=", ".join(Method)))
    settings = PRESETS[Method(name)]
    for field, value in changes.items():
        plain = value.item() if isinstance(value, np.generic) else value
        try:
            settings = from_plain(Settings, vars(settings) | {field: plain}, field)
        except Damaged:
            message = translate("Api", "{name}={value} is not a setting that a tree can have.")
            raise InputError(message.format(name=field, value=repr(value))) from None
    return settings


def notes_on(table: Table, choices: Choices) -> list[str]:
    """How the table was read, and what the choices leave out of training."""
    still_ignored = tuple(c for c in table.columns if choices.types[c.name] is ColumnType.IGNORED)
    notes = [*map(str, table.notes), *ignored_notes(Table(still_ignored), choices.label)]
    for column in table.columns:
        made_continuous = choices.types[column.name] is ColumnType.CONTINUOUS
        if made_continuous and column.inferred_type is not ColumnType.CONTINUOUS:
            notes += map(str, filter(None, [not_numbers_note(column.name, column.facts)]))
    if unlabelled := int(table.column(choices.label).missing.sum()):
        note = translate("Api", "Left out of training for having no label: {rows}.")
        notes.append(note.format(rows=rows_text(unlabelled)))
    return notes


def _table(source: Source, schema: Schema | None = None) -> Table:
    if isinstance(source, pd.DataFrame):
        return table_from_frame(source, schema=schema)
    return read_table(Path(source), schema=schema).table


def _needed_columns(frame: pd.DataFrame, tree: Tree) -> pd.DataFrame:
    """Only the columns that the tree tests, where they are plainly there: the rest cost time."""
    names = [tree.schema.features[index].name for index in tree.used_features]
    is_plain = names and frame.columns.is_unique and set(names) <= set(frame.columns)
    return frame[names] if is_plain else frame


def column_name(table: Table, typed: object) -> str:
    """The name of the column that the user meant."""
    name = composed(trimmed(str(typed)))
    if name in table.names:
        return name
    listed = ", ".join(table.names[:_MOST_NAMES_LISTED])
    more = ", …" if len(table.names) > _MOST_NAMES_LISTED else ""
    message = translate("Api", "There is no column “{name}”. The columns are: {names}")
    raise InputError(message.format(name=name, names=listed + more))
