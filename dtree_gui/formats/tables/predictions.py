"""Predicting every row of a table, and saving the result."""

from collections.abc import Callable, Iterable, Iterator
from functools import lru_cache
from pathlib import Path
from typing import BinaryIO

import numpy as np

from dtree_gui.core.base.arrays import Floats
from dtree_gui.core.base.errors import OutputError
from dtree_gui.core.base.numbers import number_text
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.base.words import percent, rows_text, translate
from dtree_gui.core.learning.encoding import encode_features
from dtree_gui.core.table.table import MISSING, Column, Table
from dtree_gui.core.tree.routing import Routes, route
from dtree_gui.core.tree.rules import Rule, Rules
from dtree_gui.core.tree.tree import Tree
from dtree_gui.formats.atomic import atomic_write, check_target
from dtree_gui.formats.plain_text import with_distinct
from dtree_gui.formats.reading import ReadOptions, read_table
from dtree_gui.formats.tables.spreadsheets import (
    SafeCsv,
    check_sheet_size,
    survives_as_number,
    write_workbook,
)

_AUTOMATIC = ReadOptions()
_MOST_VALUES_IN_A_RULE = 20
_RULES_REMEMBERED = 65_536
_CELLS_AT_ONCE = 20_000
_PROBABILITY_DECIMALS = 10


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


def batch_formats() -> tuple[tuple[str, str], ...]:
    """Each extension that `save_batch` takes, with its title."""
    return (
        (".xlsx", translate("Batch", "Excel workbook")),
        (".csv", translate("Batch", "CSV table")),
    )


def check_batch_target(path: Path, inputs: Iterable[Path] = ()) -> None:
    """Refuse a path that `save_batch` would refuse, before any work is done."""
    if path.suffix.lower() not in dict(batch_formats()):
        message = translate("Batch", "Predictions are saved as .xlsx or .csv, not as “{name}”.")
        raise OutputError(message.format(name=path.name))
    check_target(path, inputs)


def save_batch(
    path: str | Path,
    batch: Batch,
    inputs: Iterable[Path] = (),
    progress: Progress = no_progress,
    *,
    with_rules: bool = True,
) -> list[str]:
    """Save atomically, as the extension says. Returns notes for the user."""
    path = Path(path)
    check_batch_target(path, inputs)
    headers = batch.headers if with_rules else batch.headers[:-1]
    with atomic_write(path) as file:
        if path.suffix.lower() == ".csv":
            return _write_csv(file, batch, headers, progress)
        _write_xlsx(file, batch, headers, progress)
        return []


def _write_csv(
    file: BinaryIO, batch: Batch, headers: tuple[str, ...], progress: Progress
) -> list[str]:
    writer = SafeCsv(file)
    writer.write_rows([headers])
    for rows in _stretches(batch, len(headers), progress):
        writer.write_rows(rows)
    if not writer.guarded_count:
        return []
    note = translate(
        "Batch",
        "Cells that a spreadsheet would run as formulas were given a leading apostrophe "
        "({count:,} in all). An .xlsx file keeps them exactly.",
    )
    return [note.format(count=writer.guarded_count)]


def _write_xlsx(file: BinaryIO, batch: Batch, headers: tuple[str, ...], progress: Progress) -> None:
    check_sheet_size(batch.row_count, len(headers))
    numeric = {
        index
        for index, column in enumerate(batch.table.columns)
        if _holds_plain_numbers(column, part(progress, 0, 0))
    }
    if all(map(survives_as_number, batch.tree.schema.label.values)):
        numeric.add(batch.input_count)
    numeric.update(range(batch.input_count + 1, len(batch.headers) - 1))
    stretches = _stretches(batch, len(headers), part(progress, 0, 0.85))
    rows = (row for stretch in stretches for row in stretch)
    write_workbook(file, headers, rows, numeric, keep_alive=lambda: progress(0.85))


def _holds_plain_numbers(column: Column, progress: Progress) -> bool:
    """Whole columns only: a spreadsheet's sums would skip the odd `1.50` kept as text."""
    for start in range(0, len(column), _CELLS_AT_ONCE):
        progress(start / len(column))
        cells = set(column.texts(start, start + _CELLS_AT_ONCE)) - column.rules.missing_marks
        if not all(map(survives_as_number, cells)):
            return False
    return True


def _stretches(batch: Batch, width: int, progress: Progress) -> Iterator[list[tuple[str, ...]]]:
    """The rows as text, a few at a time, in the first `width` columns."""
    added: dict[tuple[int, bool], tuple[str, ...]] = {}  # alike for all rows that came one way
    step = max(_CELLS_AT_ONCE // width, 1)
    for start in range(0, batch.row_count, step):
        stop = min(start + step, batch.row_count)
        progress(start / batch.row_count)
        leaves, unknown = batch.leaf[start:stop].tolist(), batch.met_unknown[start:stop].tolist()
        ways = list(zip(leaves, unknown, strict=True))
        for row, way in enumerate(ways, start):
            if way not in added:
                added[way] = _added_cells(batch, row, with_rule=width == len(batch.headers))
        cells = zip(*(column.texts(start, stop) for column in batch.table.columns), strict=True)
        yield [typed + added[way] for typed, way in zip(cells, ways, strict=True)]


def _added_cells(batch: Batch, row: int, *, with_rule: bool) -> tuple[str, ...]:
    figures = np.round(batch.figures(row), _PROBABILITY_DECIMALS).tolist()
    rule = [batch.rule_text(row)] if with_rule else []
    return (batch.text(row, batch.input_count), *map(number_text, figures), *rule)
