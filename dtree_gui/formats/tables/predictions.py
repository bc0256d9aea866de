"""Predicting every row of a table, and saving the result."""

from collections.abc import Callable, Iterable
from functools import lru_cache, partial
from pathlib import Path

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.errors import InputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part, reporting
from dtree_gui.core.base.words import rows_text, translate
from dtree_gui.core.evaluation.drift import drift_notes, new_class_notes
from dtree_gui.core.evaluation.kinds import outcomes_type
from dtree_gui.core.evaluation.outcomes import Predictions
from dtree_gui.core.evaluation.overlap import NO_ORIGINAL, is_training_file, originals
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.encoding import encode_features
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.names import with_distinct
from dtree_gui.core.table.table import Column, Table
from dtree_gui.core.tree.routing import Routes, route
from dtree_gui.core.tree.rules import Rule, Rules
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.tables.table_files import Sheet, SheetColumn, save_sheet

_MAX_VALUES_IN_A_RULE = 20
_RULES_REMEMBERED = 1_024
_figure_text = lru_cache(1_024)(number_text)  # with many classes, most shares are 0


class Batch:
    """A table with its predictions. Only arrays are kept: text is made a cell at a time."""

    def __init__(
        self, tree: Tree, table: Table, routes: Routes, scored: Dataset | None, warnings: list[str]
    ) -> None:
        self.tree = tree
        self.table = table
        self.row_count = table.row_count
        self.notes = [*warnings, *map(str, table.notes)]
        self.leaf = routes.leaf
        self.predicted = tree.values.predictions[routes.leaf]
        self.met_unknown = routes.met_unknown
        self.unknown_count = int(routes.met_unknown.sum())

        self.wrong = np.zeros(table.row_count, dtype=bool)
        self.labelled_count, self._scores = 0, []
        if scored is not None:
            found = Predictions.of(scored, tree, routes.leaf[scored.table_rows])
            outcomes = outcomes_type(tree)(tree, found)
            self.wrong[found.table_rows] = outcomes.wrong
            self.labelled_count = len(scored)
            self._scores = [outcomes.score_text()]
        self.wrong_count = int(self.wrong.sum())

        # Scripts look these up by name, so they are the same in every language.
        added = ["prediction", *tree.values.figure_names, "rule"]
        self.headers = with_distinct([c.heading or c.name for c in table.columns], added)
        self.input_count = len(table.columns)
        self.rules = rules = Rules(tree)
        self._rule: Callable[[int], Rule] = lru_cache(_RULES_REMEMBERED)(
            lambda leaf: rules.rule(int(rules.position[leaf]), _MAX_VALUES_IN_A_RULE)
        )

    def figures(self, row: int) -> Floats:
        """What goes out beside the row's prediction, such as each class's probability."""
        figures: Floats = self.tree.values.figures[self.leaf[row]]
        return figures

    def rule_text(self, row: int) -> str:
        """The rule that fired, with its other cases if the row may be one of them."""
        rule = self._rule(int(self.leaf[row]))
        text = translate("Batch", "Rule {number}: {conditions}").format(
            number=rule.number, conditions=rule.conditions
        )
        return f"{text} ({rule.also_text})" if rule.also and self.met_unknown[row] else text

    def text(self, row: int, column: int) -> str:
        """The cell under `headers[column]`."""
        if column < self.input_count:
            return self.table.columns[column].text(row)
        if column == self.input_count:
            return self.tree.values[int(self.leaf[row])].text
        if column == len(self.headers) - 1:
            return self.rule_text(row)
        return self.tree.values.figure_text(self.figures(row)[column - self.input_count - 1])

    def outputs(self, row: int) -> list[str]:
        """The prediction and its figures as programs get them."""
        values = self.tree.values
        found, figures = values[int(self.leaf[row])].prediction, values.rounded(self.figures(row))
        texts = map(_figure_text, figures.tolist())
        return [found if isinstance(found, str) else number_text(found), *texts]

    def summary(self) -> list[str]:
        """How many rows were predicted, met unknown values, and were right."""
        predicted = translate("Batch", "Predicted {rows}.")
        sentences = [predicted.format(rows=rows_text(self.row_count))]
        if self.unknown_count:
            unknown = translate("Batch", "{rows} met a missing or unseen value on the way.")
            sentences.append(unknown.format(rows=rows_text(self.unknown_count)))
        return [*sentences, *self._scores]


def route_table(tree: Tree, table: Table, progress: Progress = no_progress) -> Routes:
    """Route a table whose columns are matched by name. Only those the tree tests are needed."""
    columns = encode_features(table, tree.schema, tree.used_features, part(progress, 0, 0.5))
    return route(tree, columns, table.row_count, part(progress, 0.5, 1))


def predict_table(
    tree: Tree, table: Table, progress: Progress = no_progress, training: Dataset | None = None
) -> Batch:
    """Predict a table that was read with the tree's schema. `training` is the tree's own rows."""
    routes = route_table(tree, table, part(progress, 0, 0.4))
    scored, warnings = _labelled_rows(tree, table, training, part(progress, 0.4, 0.7))
    warnings += drift_notes(tree, table, part(progress, 0.7, 1))
    return Batch(tree, table, routes, scored, warnings)


def save_batch(
    path: str | Path,
    batch: Batch,
    inputs: Iterable[Path] = (),
    progress: Progress = no_progress,
    *,
    with_rules: bool = True,
) -> list[str]:
    """Save atomically, as the extension says. Returns notes for the user."""
    sheet = batch_sheet(batch, part(progress, 0, 0.2), with_rules)
    return save_sheet(Path(path), sheet, inputs, part(progress, 0.2, 1))


def batch_sheet(batch: Batch, progress: Progress = no_progress, with_rules: bool = True) -> Sheet:
    """The file's own columns, and then the predictions."""
    values = batch.tree.values
    # Rows that came one way are alike. Neighbouring rules share most of the work of wording them.
    ways = batch.rules.position[batch.leaf] * 2 + batch.met_unknown
    _, first_rows, way = np.unique(ways, return_index=True, return_inverse=True)
    added = np.empty((len(values.figure_names) + 1 + with_rules, len(first_rows)), dtype=object)
    for at, row in enumerate(reporting(first_rows.tolist(), progress, every=1)):
        added[:, at] = [*batch.outputs(row), *([batch.rule_text(row)] if with_rules else [])]

    def texts(place: int, start: int, stop: int) -> list[str]:
        cells: list[str] = added[place, way[start:stop]].tolist()
        return cells

    names = batch.headers[batch.input_count :][: len(added)]
    columns = [
        SheetColumn(name, partial(texts, at), are_figures=at <= len(values.figure_names))
        for at, name in enumerate(names)
    ]
    if (label := batch.tree.schema.label).values:  # which may be numbers or codes
        source = Column.of_texts("", label.values, label.rules), batch.predicted
        columns[0] = SheetColumn(names[0], partial(texts, 0), source)
    return Sheet([*Sheet.of_table(batch.table).columns, *columns], batch.row_count)


def _labelled_rows(
    tree: Tree, table: Table, training: Dataset | None, progress: Progress
) -> tuple[Dataset | None, list[str]]:
    """The rows that have a label, unless no score on them would be true; and any warnings."""
    label = tree.schema.label
    if not label.is_in(table):
        return None, []
    column = label.column_in(table)
    if label.is_missing(label.encode(column)).all():
        return None, []
    try:
        rows = Fit(tree).tested_on(table, part(progress, 0, 0.5)).test
    except InputError as error:  # respelt classes, or bad counts
        return None, [str(error)]
    assert rows is not None
    if training is None:
        count = len(rows) * is_training_file(rows, tree, part(progress, 0.5, 1))
    else:
        count = int((originals(rows, training, part(progress, 0.5, 1)) != NO_ORIGINAL).sum())
    trained = translate(
        "Batch",
        "{rows} of this file trained the tree, so it does better here than it will on new rows.",
    )
    notes = [trained.format(rows=rows_text(count))] if count else []
    return rows, notes + new_class_notes(label, column)
