"""Small tables around one column, and the trees that they give."""

from dataclasses import replace

from dtree_gui.core.learning.encoding import Choices, encode_features
from dtree_gui.core.learning.fit import Recipe, fit
from dtree_gui.core.table.cells import CellRules
from dtree_gui.core.table.inference import RawColumn, infer_table
from dtree_gui.core.table.table import Column
from dtree_gui.core.tree.conditions import path_conditions, rule_text
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.settings import Problem
from dtree_gui.formats.reading import ReadOptions, read_pasted
from tests.formats.reading.tables import joined


def table_of(cells, name="x", beside=None, **options):
    """The cells as the first column, beside another feature and a label."""
    beside = beside or ["pq"[n % 2] for n in range(len(cells))]
    labels = ["uv"[n // 2 % 2] for n in range(len(cells))]
    rows = [(name, "other", "label"), *zip(cells, beside, labels, strict=True)]
    options = ReadOptions(delimiter=";", header_line=1, **options)
    return read_pasted(joined(rows, ";"), options).table


def column_of(cells, **more):
    return table_of(cells, **more).columns[0]


def inferred(tree=None, date_order=None, **columns):
    """A table of these cells, read on its own or for a tree."""
    typed = (Column.of_texts(n, list(map(str, c)), CellRules()) for n, c in columns.items())
    raw = [RawColumn(column.name, column.cells, column.contents) for column in typed]
    return infer_table(raw, None, tree.schema.columns if tree else (), date_order=date_order)


def tree_of(table, choices=None, method=None, **settings):
    choices = choices or Choices.inferred(table)
    preset = Problem(table.row_count, choices.regression).settings(method)
    return fit(Recipe(table, choices, replace(preset, **settings))).tree


def rules_of(tree):
    leaves = (node for node in tree.preorder() if tree.is_leaf[node])
    return [rule_text(tree, path_conditions(tree, leaf)) for leaf in leaves]


def predictions(tree, **columns):
    table = inferred(tree, **columns)
    cells = encode_features(table, tree.schema, tree.used_features)
    return [tree.values[leaf].prediction for leaf in route(tree, cells, table.row_count).leaf]
