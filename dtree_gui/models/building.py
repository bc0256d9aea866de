"""From a recipe to a tree, and from a tree back to its table's rows."""

from dataclasses import replace

import numpy as np

from dtree_gui.core.base.arrays import Ints
from dtree_gui.core.base.progress import Progress, no_progress, part
from dtree_gui.core.learning.dataset import Dataset, encode_features, scoring_set, training_set
from dtree_gui.core.learning.growth.one_node import level_at
from dtree_gui.core.learning.learner import learn, training_parts
from dtree_gui.core.table.table import Table
from dtree_gui.core.tree.tree import Tree
from dtree_gui.models.state import Built, Recipe


def build_from(recipe: Recipe, progress: Progress = no_progress, adopted: bool = False) -> Built:
    """Encode the rows, then grow and prune. `adopted` says that the folds chose the method."""
    dataset, validation = encoded_rows(recipe, part(progress, 0, 0.05))
    tree = learn(dataset, recipe.settings, validation, part(progress, 0.05, 1))
    return Built(replace(tree, adopted=adopted), dataset, validation, recipe)


def encoded_rows(recipe: Recipe, progress: Progress) -> tuple[Dataset, Dataset | None]:
    """The table's labelled rows, and the validation file's if there is one."""
    dataset = training_set(recipe.table, recipe.choices, part(progress, 0, 0.8))
    if recipe.validation is None:
        return dataset, None
    second = recipe.validation.table
    return dataset, scoring_set(second, dataset.schema, progress=part(progress, 0.8, 1))


def table_rows_at(built: Built, node: int, progress: Progress = no_progress) -> Ints:
    """The table's rows that the node was grown on, in table order."""
    assert built.dataset is not None
    training, _ = training_parts(built.dataset, built.tree.settings, built.validation)
    return np.sort(training.table_rows[level_at(built.tree, training, node, progress).rows])


def encoded_row(
    tree: Tree, table: Table, row: int, progress: Progress = no_progress
) -> list[float]:
    """One row's cells as the tree reads them. A column that the table lacks is unknown."""
    names, features = set(table.names), tree.schema.features
    present = [index for index in tree.used_features if features[index].name in names]
    return [float(cells[row]) for cells in encode_features(table, tree.schema, present, progress)]
