"""The books' tables, opened with no setting touched, give the books' trees and figures."""

import json
from dataclasses import replace

import numpy as np
import pytest

from dtree_gui import build_tree
from dtree_gui.core.learning.editing import split_node
from dtree_gui.core.learning.encoding import scoring_set
from dtree_gui.core.learning.growth.level import whole_table
from dtree_gui.core.learning.growth.one_node import descend, survey
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree import scores
from dtree_gui.core.tree.settings import PRESETS, Method, Pruning, Settings
from dtree_gui.core.tree.tree import ROOT
from dtree_gui.formats.code.nested import nested_dict
from dtree_gui.formats.reading import read_table
from tests.core.samples import feature_index, predicted, shared_dataset
from tests.shared_data import shared

EXPECTED = json.loads(shared("textbook/expected.json").read_text(encoding="utf-8"))


def root_figures(table, name, method):
    """What the search finds for the feature's best split of the whole table."""
    dataset, settings = shared_dataset(f"textbook/{table}.csv"), PRESETS[method]
    root = whole_table(dataset, settings)
    found, feature = survey(dataset, settings, root), feature_index(dataset, name)
    branches = descend(dataset, root, found.split_on(feature)).sums
    gain = found.candidates.gain[feature, 0]
    return {
        "information gain": gain,
        "intrinsic value": scores.intrinsic_value(branches),
        "gain ratio": found.ranking.score[feature, 0],
        "Gini index": scores.gini(root.sums[0]) - gain,
    }


@pytest.mark.parametrize("name", EXPECTED)
def test_tree(name):
    assert build_tree(shared(f"textbook/{name}")).to_dict() == EXPECTED[name]["tree"]


@pytest.mark.parametrize("name", EXPECTED)
def test_entropy_and_root_gains(name):
    dataset = shared_dataset(f"textbook/{name}")
    root = whole_table(dataset, Settings())
    gains = survey(dataset, Settings(), root).candidates.gain[:, 0]
    names = [feature.name for feature in dataset.schema.features]
    expected = EXPECTED[name]
    assert scores.entropy(root.sums[0]) == pytest.approx(expected["entropy"], abs=1e-6)
    assert dict(zip(names, gains, strict=True)) == pytest.approx(expected["root_gains"], abs=1e-6)


def test_commute_with_each_feature_once_per_path():
    tree = build_tree(shared("textbook/commute.csv"), continuous_once=True)
    assert tree.to_dict() == EXPECTED["commute.csv"]["tree_continuous_once"]


@pytest.mark.parametrize(("name", "leaves"), [("car", 296), ("kr-vs-kp", 49), ("nursery", 839)])
def test_id3_has_as_many_leaves_as_wekas(name, leaves):
    assert build_tree(shared(f"benchmark/{name}.csv"), method="id3").leaf_count == leaves


@pytest.mark.parametrize(
    ("table", "name", "method", "figure", "value"),
    [
        ("watermelon_2.0", "纹理", Method.ID3, "information gain", 0.380592),
        ("watermelon_2.0", "触感", Method.C45, "intrinsic value", 0.873981),
        ("watermelon_2.0", "色泽", Method.C45, "intrinsic value", 1.579863),
        ("watermelon_2.0", "纹理", Method.C45, "gain ratio", 0.263085),
        ("watermelon_2.0", "纹理", Method.CART, "Gini index", 0.285948),
        ("loan", "有自己的房子", Method.C45, "gain ratio", 0.432538),
        ("loan", "有自己的房子", Method.CART, "Gini index", 0.266667),
    ],
)
def test_published_scores(table, name, method, figure, value):
    assert root_figures(table, name, method)[figure] == pytest.approx(value, abs=1e-6)


def test_cart_sets_clear_texture_against_the_rest():
    dataset = shared_dataset("textbook/watermelon_2.0.csv")
    split = learn(dataset, replace(PRESETS[Method.CART], pruning=Pruning.NONE)).split(ROOT)
    texture = dataset.schema.features[split.feature]
    assert (texture.name, [texture.values[value] for value in split.groups[0]]) == (
        "纹理",
        ["清晰"],
    )


def test_c45_on_watermelon_3():
    settings = replace(PRESETS[Method.C45], pruning=Pruning.NONE, least_rows=0)
    tree = nested_dict(learn(shared_dataset("textbook/watermelon_3.0.csv"), settings))
    assert list(tree["含糖率"][">0.126"]["密度"][">0.3815"]["纹理"]["稍糊"]) == ["脐部"]


@pytest.mark.parametrize(
    ("pruning", "by_colour", "by_navel"),
    [(Pruning.NONE, 2, 3), (Pruning.PRE, 4, 5), (Pruning.POST, 4, 5)],
)
def test_pruning_on_the_watermelon_validation_rows(pruning, by_colour, by_navel):
    training = shared_dataset("textbook/watermelon_2.0_train.csv")
    table = read_table(shared("textbook/watermelon_2.0_valid.csv"), schema=training.schema).table
    validation = scoring_set(table, training.schema)
    tree = learn(training, Settings(pruning=pruning), validation)
    forced = split_node(tree, training, ROOT, feature_index(training, "脐部"), validation)
    right = [np.sum(predicted(each, validation) == validation.labels) for each in (tree, forced)]
    assert right == [by_colour, by_navel]
