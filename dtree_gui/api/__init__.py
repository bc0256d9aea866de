"""Building, loading and using a tree from Python."""

import os
import warnings
from collections.abc import Collection, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

import numpy as np
import pandas as pd

from dtree_gui.api.choosing import (
    READING_WORDS,
    changed,
    choose_columns,
    choose_settings,
    naming_answers,
    no_effect_notes,
    notes_on,
    typed_names,
    with_focus,
    with_formulas,
    with_names,
)
from dtree_gui.api.planning import set_aside_notes, with_test_plan
from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.errors import DTreeError, InputError
from dtree_gui.core.base.words import leaves_text, translate
from dtree_gui.core.evaluation import wording
from dtree_gui.core.evaluation.assessment import evaluate, on_own_rows
from dtree_gui.core.evaluation.breakdowns import Breakdown
from dtree_gui.core.evaluation.comparison import compare
from dtree_gui.core.evaluation.drift import drift_notes
from dtree_gui.core.evaluation.findings import findings
from dtree_gui.core.evaluation.kinds import outcomes_type
from dtree_gui.core.evaluation.result import Evaluation
from dtree_gui.core.explanation.chaid_notes import chaid_notes
from dtree_gui.core.explanation.options import WorkingOptions
from dtree_gui.core.learning.fit import Fit, Recipe, fit
from dtree_gui.core.table.table import ColumnType, Table
from dtree_gui.core.tree.schema import Schema
from dtree_gui.core.tree.settings import method_name
from dtree_gui.core.tree.tree import Tree
from dtree_gui.drawing.pictures.options import NATURAL
from dtree_gui.formats.code.nested import Nested, nested_dict
from dtree_gui.formats.documents.evaluation_text import comparison_data
from dtree_gui.formats.documents.tree_text import tree_text
from dtree_gui.formats.export import export
from dtree_gui.formats.export_options import ExportOptions
from dtree_gui.formats.project import load_project
from dtree_gui.formats.project.source_table import inputs_behind
from dtree_gui.formats.reading import ReadOptions, read_table, table_from_frame
from dtree_gui.formats.tables.predictions import route_table
from dtree_gui.formats.tables.rule_files import segments_frame

__all__ = ["DTreeError", "DecisionTree", "build_tree", "load_tree"]

Source = str | os.PathLike[str] | pd.DataFrame


class DecisionTree:
    """A tree from `build_tree` or `load_tree`. Printing it gives indented text."""

    def __init__(
        self, fitted: Fit, source: Path | None, options: ExportOptions, notes: Iterable[str] = ()
    ) -> None:
        self._fit, self._tree, self._options = fitted, fitted.tree, options
        self._source, self._notes = source and source.absolute(), tuple(notes)

    @cached_property
    def notes(self) -> tuple[str, ...]:
        """How its table was read, what was left out, and what in it could mislead the tree."""
        return (*self._notes, *wording.warnings(on_own_rows(self._fit)))

    @property
    def leaf_count(self) -> int:
        return self._tree.leaf_count

    @property
    def depth(self) -> int:
        return self._tree.depth

    @property
    def classes(self) -> tuple[str, ...]:
        """The label's classes. A regression tree has none."""
        return self._tree.schema.label.values

    def predict(self, source: Source, **reading: object) -> list[str | float]:
        """Each row's class as text, or its amount, in row order. Columns are matched by name."""
        leaves = self._leaves(source, reading)
        found: list[str | float] = self._tree.values.outputs.take(leaves).tolist()
        return found

    def probabilities(self, source: Source, **reading: object) -> pd.DataFrame:
        """A row for each row of the source, and a column for each class."""
        if not self.classes:
            raise InputError(translate("Api", "An amount has no probabilities. Use predict."))
        figures = self._tree.values.figures[self._leaves(source, reading)]
        index = source.index if isinstance(source, pd.DataFrame) else None
        return pd.DataFrame(figures, index=index, columns=list(self.classes))

    def segments(self, total: str = "") -> pd.DataFrame:
        """A row for each leaf: its rule, its size, its rate or mean, and any column's `total`."""
        found = findings(self._fit, self._evaluation, Breakdown(total))
        for note in found.warnings:
            warnings.warn(note, stacklevel=2)
        return segments_frame(found)

    def compare(self) -> dict[str, object]:
        """The `methods`, `yardsticks` and `stability` of `dtree evaluate --compare --json`.

        Reports that are exported afterwards have them too.
        """
        found = self._options.comparison or compare(self._fit, self._evaluation)
        self._options = replace(self._options, comparison=found)
        return comparison_data(found, outcomes_type(self._tree).measure.key)

    def to_dict(self) -> Nested:
        """The nested dict that tutorials print. A one-leaf tree is its prediction."""
        return nested_dict(self._tree)

    def export(
        self,
        path: str | os.PathLike[str],
        *,
        title: str = "",
        sql_dialect: str | None = None,
        total: str = "",
        chart_by: str = "",
        rows_are: str = "",
        focus_means: str = "",
        style: str | None = None,
        width: float | None = None,
        dpi: int | None = None,
        **working: object,
    ) -> None:
        """Write the tree in the format that the extension names, as `dtree build --out` does."""
        saved, named = self._options.breakdown, with_names(self._fit, rows_are, focus_means)
        options = replace(
            self._options,
            title=str(title) or self._options.title,
            working=changed(WorkingOptions(), working),
            picture=changed(NATURAL, {"style": style, "width": width, "dpi": dpi}),
            sql_dialect=self._options.sql_dialect if sql_dialect is None else str(sql_dialect),
            breakdown=Breakdown(total or saved.total, chart_by or saved.chart_by),
        )
        target = _path(path)
        inputs = inputs_behind(self._source, target) if self._source else []
        for note in export(target, named, options, inputs):
            warnings.warn(note, stacklevel=2)

    def __str__(self) -> str:
        return tree_text(self._tree).rstrip("\n")

    def __repr__(self) -> str:
        method = method_name(self._tree.settings.method)
        return f"<DecisionTree: {method}, {leaves_text(self.leaf_count)}>"

    @cached_property
    def _evaluation(self) -> Evaluation | None:
        return None if self._fit.dataset is None else evaluate(self._fit)

    def _leaves(self, source: Source, reading: Mapping[str, object]) -> Ints:
        if isinstance(source, pd.DataFrame):
            if len(source) == 0:
                return np.empty(0, dtype=np.intp)
            source = _needed_columns(source, self._tree)
        table = _table(source, reading, self._tree.schema)
        leaves = route_table(self._tree, table).leaf
        for note in drift_notes(self._tree, table):
            warnings.warn(note, stacklevel=3)
        return leaves


def build_tree(
    source: Source,
    label: str | None = None,
    method: str | None = None,
    *,
    derive: Mapping[str, str] | None = None,
    discrete: Iterable[str] = (),
    continuous: Iterable[str] = (),
    date: Iterable[str] = (),
    ignore: Iterable[str] = (),
    ordered: Mapping[str, Iterable[object]] | None = None,
    count: str | None = None,
    weight: str | None = None,
    focus: object = None,
    cost: float | None = None,
    test_on: str | None = None,
    test_share: float | None = None,
    **settings: object,
) -> DecisionTree:
    """Build a classification or regression tree from a file or a DataFrame.

    `settings` say how to read the source, such as `date_order`, or override the method's own.
    """
    reading = {word: settings.pop(word) for word in READING_WORDS.values() if word in settings}
    discrete, ignore = typed_names(discrete), typed_names(ignore)
    table = _table(source, reading, undated=discrete | ignore)
    if not isinstance(ordered, Mapping | None):
        raise InputError(translate("Api", "ordered= takes a dict from a column to its values."))
    if not isinstance(derive, Mapping | None):
        raise InputError(translate("Api", "derive= takes a dict from a new name to its formula."))
    table = with_formulas(table, (derive or {}).items())
    types = {
        ColumnType.DISCRETE: discrete,
        ColumnType.CONTINUOUS: continuous,
        ColumnType.DATE: date,
        ColumnType.IGNORED: ignore,
        ColumnType.COUNT: count,
        ColumnType.WEIGHT: weight,
    }
    choices = choose_columns(table, label, types, ordered or {})
    choices = with_test_plan(table, choices, test_on, test_share)
    chosen = choose_settings(table, choices, method, settings)
    fitted = fit(Recipe(table, choices, chosen))
    path = None if isinstance(source, pd.DataFrame) else Path(source)
    options, notes = ExportOptions(path.name if path else ""), notes_on(table, choices, label)
    notes += no_effect_notes(chosen, settings) + set_aside_notes(fitted)
    notes += chaid_notes(fitted)
    return DecisionTree(with_focus(fitted, focus, cost), path, options, notes)


def load_tree(path: str | os.PathLike[str]) -> DecisionTree:
    """The tree of a .dtree model or project."""
    fitted, options = load_fit(_path(path))
    return DecisionTree(fitted, Path(path), options)


def load_fit(path: Path, *, with_rows: bool = False) -> tuple[Fit, ExportOptions]:
    """A .dtree file's tree and saved options. `with_rows` adds the rows that built and test it."""
    project = load_project(path, tree_only=not with_rows)
    if (fitted := project.fit()) is None:
        message = translate("Api", "“{name}” holds no tree. Open it, build one and save it again.")
        raise InputError(message.format(name=path.name))
    with suppress(InputError):  # the test file may be from before the label was changed
        fitted = fitted.tested_on(project.test.table) if project.test else fitted
    saved = ExportOptions(path.name, title=project.title, sql_dialect=project.sql_dialect)
    return fitted, replace(saved, breakdown=project.breakdown.within(fitted))


def _path(given: object) -> Path:
    if not isinstance(given, str | os.PathLike):
        message = translate("Api", "A path, or for a table a DataFrame, is needed: not {kind}.")
        raise InputError(message.format(kind=type(given).__name__))
    return Path(given)


def _table(
    source: Source,
    reading: Mapping[str, object],
    schema: Schema | None = None,
    undated: Collection[str] = (),
) -> Table:
    fields = {word: field for field, word in READING_WORDS.items()}
    options = changed(ReadOptions(), {fields.get(word, word): v for word, v in reading.items()})
    with naming_answers("{}={!r}".format):
        if isinstance(source, pd.DataFrame):
            return table_from_frame(source, schema=schema, options=options, undated=undated)
        return read_table(_path(source), options, schema=schema, undated=undated).table


def _needed_columns(frame: pd.DataFrame, tree: Tree) -> pd.DataFrame:
    """Only the columns that the tree tests, where they are plainly there: the rest cost time."""
    tested = (tree.schema.features[index] for index in tree.used_features)
    names = list(dict.fromkeys(each.name for feature in tested for each in feature.inputs))
    is_plain = names and frame.columns.is_unique and set(names) <= set(frame.columns)
    return frame[names] if is_plain else frame
