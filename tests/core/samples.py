"""Datasets for the core's tests."""

from dataclasses import replace

import numpy as np
import pandas as pd

from dtree_gui.core.evaluation import assessment
from dtree_gui.core.learning.dataset import Dataset
from dtree_gui.core.learning.encoding import Choices, training_set
from dtree_gui.core.learning.fit import Fit
from dtree_gui.core.table.categories import MISSING
from dtree_gui.core.table.feature import Feature, Kind
from dtree_gui.core.tree.routing import route
from dtree_gui.core.tree.schema import Schema
from dtree_gui.formats.reading import read_table
from tests.shared_data import shared


def shared_dataset(relative):
    table = read_table(shared(relative)).table
    return training_set(table, Choices.inferred(table))


def dataset_of(labels, **columns):
    """Float columns are continuous and the others discrete. None and NaN are missing."""
    features, encoded = [], []
    for name, cells in columns.items():
        if np.asarray(cells).dtype.kind == "f":
            features.append(Feature(name, Kind.CONTINUOUS))
            encoded.append(np.asarray(cells, dtype=np.float64))
        else:
            codes, values = pd.factorize(pd.Series(cells, dtype=object))
            assert codes.min() >= MISSING
            features.append(Feature(name, Kind.DISCRETE, values=tuple(map(str, values))))
            encoded.append(codes.astype(np.int32))
    codes, classes = pd.factorize(pd.Series(labels))
    schema = Schema(
        tuple(features), Feature("label", Kind.DISCRETE, values=tuple(map(str, classes)))
    )
    return Dataset(schema, tuple(encoded), codes.astype(np.int32), np.arange(len(codes)))


def with_amounts(dataset, amounts):
    """The same features, with a label that is an amount."""
    amounts = np.asarray(amounts, dtype=float)
    label = Feature("label", Kind.CONTINUOUS, span=(amounts.min(), amounts.max()))
    return replace(dataset, schema=replace(dataset.schema, label=label), labels=amounts)


def amounts_of(amounts, **columns):
    return with_amounts(dataset_of([0] * len(amounts), **columns), amounts)


def random_amounts(seed, max_rows=60):
    rows = random_dataset(seed, max_rows)
    noise = np.random.default_rng(seed).normal(size=len(rows))
    return with_amounts(rows, (3 * rows.labels + noise).round(seed % 4))


def random_dataset(seed, max_rows=60):
    """A small mixed table with ties, missing values and a label that partly follows from it."""
    random = np.random.default_rng(seed)
    rows = int(random.integers(1, max_rows))
    signal, columns = random.normal(size=rows) * 0.7, {}
    for index in range(random.integers(1, 6)):
        gone = random.random(rows) < random.choice(
            [0, 0, 0.1, 0.4, 1], p=[0.3, 0.2, 0.3, 0.18, 0.02]
        )
        if random.random() < 0.5:
            cells = random.normal(size=rows).round(random.choice([0, 1, 6]))
            signal += cells
            columns[f"x{index}"] = np.where(gone, np.nan, cells)
        else:
            cells = random.integers(random.choice([1, 2, 3, 5, 12]), size=rows)
            signal += np.sin(cells * 2.0)
            columns[f"x{index}"] = np.where(gone, None, cells)
    class_count = random.choice([2, 2, 3, 6])
    return dataset_of(np.floor(signal).astype(int) % class_count, **columns)


def evaluate(tree, dataset, validation=None, test=None, **options):
    """The evaluation of a tree that was learnt from these rows."""
    rows = Fit(tree) if dataset is None else Fit.of(tree, dataset, validation)
    return assessment.evaluate(replace(rows, test=test), **options)


def rows_to_test(table, tree):
    return Fit(tree).tested_on(table).test


def feature_index(dataset, name):
    return [feature.name for feature in dataset.schema.features].index(name)


def predicted(tree, dataset):
    """Each row's predicted class, as an index."""
    return tree.values.predictions[route(tree, dataset.columns, len(dataset)).leaf]
