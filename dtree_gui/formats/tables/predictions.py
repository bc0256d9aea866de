"""Predicting every row of a table."""

from collections.abc import Callable
from functools import lru_cache
from pathlib import Path

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import percent, rows_text, translate
from dtree_gui.core.learning.dataset import encode_features
from dtree_gui.core.table.table import MISSING, Table
from dtree_gui.core.tree.prediction import Routes, route
from dtree_gui.core.tree.rules import Rule, Rules
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.plain_text import with_distinct
from dtree_gui.formats.reading import ReadOptions, read_table

_AUTOMATIC = ReadOptions()
_MOST_VALUES_IN_A_RULE = 20
_RULES_REMEMBERED = 65_536


class Batch:
    """A table with its predictions. Only arrays are kept: text is made a cell at a time."""

    def __init__(self, tree: Tree, table: Table, routes: Routes) -> None:
        self.tree = tree
        self.table = table
        self.row_count = table.row_count
        self.notes = table.notes
        self.leaf = routes.leaf
        self.predicted = tree.values.predictions[routes.leaf]
        self.met_unknown = routes.met_unknown
        self.unknown_count = int(routes.met_unknown.sum())

        label = tree.schema.label
        has_labels = label.name in table.names
        labels = (
            label.encode(table.column(label.name)) if has_labels else label.unknown(self.row_count)
        )
        self.wrong = (labels != MISSING) & (labels != self.predicted)
        self.labelled_count = int((labels != MISSING).sum())
        self.correct_count = self.labelled_count - int(self.wrong.sum())

        # Scripts look these up by name, so they are the same in every language.
        added = ["prediction", *tree.values.figure_names, "rule"]
        self.headers = with_distinct(table.names, added)
        self.input_count = len(table.columns)
        rules = Rules(tree)
        self._rule: Callable[[int], Rule] = lru_cache(_RULES_REMEMBERED)(
            lambda leaf: rules.rule(int(rules.position[leaf]), _MOST_VALUES_IN_A_RULE)
        )

    @property
    def accuracy(self) -> float | None:
        """The share of labelled rows predicted right; None where no row has a label."""
        return self.correct_count / self.labelled_count if self.labelled_count else None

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
        return f"{self.figures(row)[column - self.input_count - 1]:.3f}"

    def summary(self) -> list[str]:
        """How many rows were predicted, met unknown values, and were right."""
        predicted = translate("Batch", "Predicted {rows}.")
        sentences = [predicted.format(rows=rows_text(self.row_count))]
        if self.unknown_count:
            unknown = translate("Batch", "{rows} met a missing or unseen value on the way.")
            sentences.append(unknown.format(rows=rows_text(self.unknown_count)))
        if self.accuracy is not None:
            scored = translate("Batch", "Accuracy {accuracy}: {right:,} of {rows} with a label.")
            share, labelled = percent(self.accuracy), rows_text(self.labelled_count)
            sentences.append(scored.format(accuracy=share, right=self.correct_count, rows=labelled))
        return sentences


def route_table(tree: Tree, table: Table, progress: Progress = no_progress) -> Routes:
    """Route a table whose columns are matched by name. Only those the tree tests are needed."""
    columns = encode_features(table, tree.schema, tree.used_features, part(progress, 0, 0.5))
    return route(tree, columns, table.row_count, part(progress, 0.5, 1))


def predict_table(tree: Tree, table: Table, progress: Progress = no_progress) -> Batch:
    """Predict every row of a table that was read with the tree's schema."""
    return Batch(tree, table, route_table(tree, table, progress))


def predict_file(
    tree: Tree,
    path: str | Path,
    options: ReadOptions = _AUTOMATIC,
    progress: Progress = no_progress,
) -> Batch:
    """Read a file with the tree's own types and spellings, and predict it."""
    reading = read_table(path, options, part(progress, 0, 0.8), schema=tree.schema)
    return predict_table(tree, reading.table, part(progress, 0.8, 1))
