"""The table of settings, checked against the learner."""

from dataclasses import replace

import numpy as np
import pandas as pd
import pytest

from dtree_gui import DTreeError, build_tree
from dtree_gui.core.learning.learner import learn
from dtree_gui.core.tree.settings import SETTINGS, Problem, Settings
from dtree_gui.formats.documents.tree_text import tree_text
from tests.core.samples import dataset_of, with_amounts

SWITCHES = [key for key in SETTINGS if isinstance(getattr(Settings, key), bool)]
NUMBERS = {"confidence": (0.001, 0.5), "error_margin": (0, 0.5), "validation_share": (0.2, 0.6)}
NUMBERS |= {"alpha": (0.001, 0.5), "ccp_alpha": (0, 0.2), "leaf_cost": (0, 30)}
CONDITIONAL = [
    key for key in SETTINGS if SETTINGS[key].has_effect is not SETTINGS["seed"].has_effect
]


def rows_for(seed, amount):
    """An XOR beside a weak feature, with noise, so that each rule has something to decide."""
    random = np.random.default_rng(seed)
    a, b, c = random.normal(size=(3, 160)).round(1)
    group = random.integers(4, size=160)
    signal = np.sign(a * b) * (seed % 3) + c * (seed % 4) / 3 + (group == 1) * (seed % 2)
    signal += random.normal(size=160) * 0.6
    rows = dataset_of(signal > 0, a=a, b=b, c=np.where(c > 1.5, np.nan, c), group=group)
    return with_amounts(rows, signal) if amount else rows


def random_settings(random, problem):
    def pick(options):
        return options[random.integers(len(options))]

    changes = {key: bool(random.integers(2)) for key in SWITCHES if random.random() < 0.3}
    changes |= {"max_leaves": pick([None, 4]), "least_rows": pick([2, 10]), "max_depth": 4}
    if random.random() < 0.4:
        changes |= {"score": pick(problem.scores), "pruning": pick(problem.prunings)}
    return replace(problem.settings(pick(problem.methods)), **changes | problem.fixed)


def changes_tree(key, has_effect, tries):
    """For random tables and settings under which that is the claim, whether the tree differs."""
    random = np.random.default_rng(0)
    for seed in range(tries):
        suits_regression = Problem(160, True).applies(key) and key != "leaf_cost"
        problem = Problem(160, seed % 4 == 3 and suits_regression)
        drawn = (random_settings(random, problem) for _ in range(1_000))
        settings = next(each for each in drawn if each.has_effect(key) == has_effect)
        rows = rows_for(seed, problem.regression)
        trees = (
            learn(rows, replace(settings, **{key: v})) for v in NUMBERS.get(key, (False, True))
        )
        yield len(set(map(tree_text, trees))) > 1


@pytest.mark.parametrize("key", CONDITIONAL)
def test_a_setting_said_to_have_no_effect_never_changes_the_tree(key):
    assert not any(changes_tree(key, has_effect=False, tries=12))


@pytest.mark.parametrize("key", CONDITIONAL)
def test_a_setting_said_to_have_an_effect_can_change_the_tree(key):
    assert any(changes_tree(key, has_effect=True, tries=100))


@pytest.mark.parametrize(
    ("key", "allowed", "refused"),
    [
        ("confidence", [1e-9, 0.5], [0, 0.51, float("nan")]),
        ("validation_share", [0.001, 0.999], [0, 1]),
        ("error_margin", [0, 1], [-0.1, 1.1]),
        ("max_leaves", [None, 1, 1_000], [0, 1_001]),
        ("max_depth", [None, 0], [-1, 2**31]),
    ],
)
def test_a_number_outside_its_bounds_is_refused_by_name(key, allowed, refused):
    for value in allowed:
        assert getattr(Settings(**{key: value}), key) == value
    for value in refused:
        with pytest.raises(DTreeError, match=str(SETTINGS[key].name)):
            Settings(**{key: value})


def test_a_keyword_without_effect_gets_a_note():
    frame = pd.DataFrame({"sky": ["sun", "rain"], "go": ["yes", "no"]})
    notes = build_tree(frame, method="id3", look_ahead=True, max_depth=3).notes
    assert list(notes) == ["“Look one split ahead” has no effect with the other settings."]
